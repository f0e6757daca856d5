#!/bin/sh
# usage: sbatch examples/reduce.sbatch FILE [flags] [-- COMMAND ...]
# One worker for each GPU. A job that is pre-empted and requeued goes on where it stopped.
#SBATCH --job-name=opreduce
#SBATCH --ntasks=8
#SBATCH --gpus-per-task=1
#SBATCH --cpus-per-task=4
#SBATCH --requeue
#SBATCH --signal=B:TERM@60

exec opreduce -j "$SLURM_NTASKS" \
  --launcher "srun --exact -N1 -n1 ${SLURM_GPUS_PER_TASK:+--gpus-per-task=$SLURM_GPUS_PER_TASK} -c ${SLURM_CPUS_PER_TASK:-1} --mem=0 --quiet" \
  "$@"
