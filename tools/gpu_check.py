"""Checks that opreduce's reductions really run on this machine's GPUs, in parallel. It needs only JAX.

`python gpu_check.py cpu` rehearses the same steps without a GPU.
"""

from __future__ import annotations

import itertools
import json
import os
import subprocess
import sys
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
DEVICE = sys.argv[1] if len(sys.argv) > 1 else "cuda"

# A simulated compiler bug behind a real computation, which logs where and when it ran.
TOOL = """
import os, sys, time
started = time.time()
import jax
device = next(iter(jax.jit(jax.numpy.sin)(jax.numpy.ones(8)).block_until_ready().devices()))
visible = os.environ.get("CUDA_VISIBLE_DEVICES") or os.environ.get("ROCR_VISIBLE_DEVICES") or "all"
print(device.platform, visible, started, time.time(), file=open(sys.argv[2], "a"))
if "sine(" in open(sys.argv[1]).read():
    sys.exit("INTERNAL: no sines")
"""
DUMP = """
import jax, jax.numpy as jnp
lowered = jax.jit(lambda x: jnp.tanh(x @ x).sum(0)).lower(jnp.eye(64))
open("plain.hlo", "w").write(lowered.as_text(dialect="hlo"))
open("optimised.hlo", "w").write(lowered.compile().as_text())
print(len(jax.devices()))
"""


def opreduce(*args: str) -> Any:
    command = [str(HERE / "opreduce"), "--json", "--python", sys.executable, "--device", DEVICE, *args]
    return json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=False).stdout)


def on_device(result: Any) -> bool:
    return bool(result["confirmed"]) and (result["device"] == "CPU") == (DEVICE == "cpu")


def main() -> int:
    os.chdir(HERE)
    subprocess.run([HERE / "opreduce", "doctor", "--python", sys.executable], check=True)
    devices = int(subprocess.run([sys.executable, "-c", DUMP], stdout=subprocess.PIPE, check=True).stdout)
    checks = {
        "the xla oracle reduces HLO": on_device(opreduce("-j4", "async-convert.hlo")),
        "the python oracle reduces a script": on_device(opreduce("-j4", "complex-iota.py")),
        "an optimised dump runs as it is": opreduce("check", "optimised.hlo")["status"] == "not-reproduced",
        "a sound module compares equal": opreduce("check", "--compare", "plain.hlo")["status"] == "not-reproduced",
    }

    log = HERE / "runs.log"
    log.unlink(missing_ok=True)
    Path("tool.py").write_text(TOOL)
    ops = [f"x{i} = f32[8] {'sine' if i == 40 else 'abs'}(x{i - 1})" for i in range(1, 100)]
    Path("chain.hlo").write_text("\n".join(["ENTRY main {", "x0 = f32[8] parameter(0)", *ops, "}\n"]))
    checks["a command reduces"] = on_device(
        opreduce("-j4", "chain.hlo", "--", sys.executable, "tool.py", "{}", str(log))
    )
    runs = [line.split() for line in log.read_text().splitlines()]
    spans = sorted((float(run[2]), float(run[3])) for run in runs)
    checks["every run computed on the device"] = {run[0] for run in runs} == {"cpu" if DEVICE == "cpu" else "gpu"}
    checks["runs overlapped"] = any(b[0] < a[1] for a, b in itertools.combinations(spans, 2))
    checks["every GPU was used"] = DEVICE == "cpu" or len({run[1] for run in runs[1:]} - {"all"}) >= min(devices, 4)

    for name, passed in checks.items():
        print("ok  " if passed else "FAIL", name)
    return 0 if all(checks.values()) else 1


if __name__ == "__main__":
    sys.exit(main())
