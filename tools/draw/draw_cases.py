"""Draws cases for the benchmark: each buries the trigger of a known case in a random model.

usage: draw_cases.py CASES OUT SEED COUNT

A case that is already in OUT is kept. It needs the interpreter and variables of `make bench`.
"""

from __future__ import annotations

import json
import random
import shlex
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Any

from random_model import RUN, model_source
from splice import HloTrigger, MlirTrigger

# The trigger of a module is its case's best repro. That of a script is this expression.
SCRIPT_TRIGGERS = {
    "py-jax-complex-iota-abort": "jnp.abs(jnp.arange(D, dtype=jnp.complex64))",
    "py-jax-int4-dot": (
        "lax.dot(fit(h, (T, D), jnp.int4), fit(-h, (D, 4), jnp.int4), preferred_element_type=jnp.int32)"
    ),
}
TRIGGERS = [
    "hlo-fusion-retcheck",
    "gpu-complex-scatter-segv",
    "py-jax-complex-iota-abort",
    "hlo-dot-wrong",
    "iree-cuda-fp8-truncf",
    "gpu-scheduled-scatter-abort",
    "py-jax-int4-dot",
]
# This bug goes away if another op reads the result.
ONLY_RETURNED = {"hlo-dot-wrong"}
# IREE compiles no such blocks, so it would stop before the trigger.
NOT_FOR_IREE = frozenset({"fourier", "pooling"})
MOST_DRAWS = 5


def buried(rng: random.Random, known: Path, best: Path) -> str:
    if known.name in SCRIPT_TRIGGERS:
        return model_source(rng, SCRIPT_TRIGGERS[known.name], True, frozenset()) + RUN
    trigger = (HloTrigger if best.suffix == ".hlo" else MlirTrigger)(best.read_text())
    model: dict[str, Any] = {}
    without = NOT_FOR_IREE if known.name.startswith("iree") else frozenset()
    exec(model_source(rng, trigger.call(), known.name not in ONLY_RETURNED, without), model)
    return trigger.spliced_into(model["jax"].jit(model["step"]).lower(*model["args"]).as_text(trigger.dialect))


def draw(rng: random.Random, known: Path, folder: Path) -> None:
    """A model may hide the bug or fail for a reason of its own, so only one that `check` accepts is kept."""
    (best,) = known.glob("best.*")
    folder.mkdir(parents=True, exist_ok=True)
    shutil.copy(best, folder)
    check, drawn = folder / "check", folder / f"input{best.suffix}"
    check.write_text(f'#!/bin/sh\nexec {shlex.quote(str(known / "check"))} "$@"\n')
    check.chmod(0o755)
    for _ in range(MOST_DRAWS):
        drawn.write_text(buried(rng, known, best))
        if subprocess.run([check, drawn], capture_output=True).returncode == 0:
            facts = json.loads((known / "case.json").read_text())
            del facts["input_ops"]
            (folder / "case.json").write_text(json.dumps(facts, indent=2))
            return
    print(f"{folder.name} is left out: none of {MOST_DRAWS} models shows the bug on this machine", file=sys.stderr)


def main(cases: str, out: str, seed: str, count: str) -> None:
    for i in range(int(count)):
        name = TRIGGERS[i % len(TRIGGERS)]
        folder = Path(out).resolve() / f"drawn-{seed}-{i:02}-{name}"
        if not (folder / "case.json").exists():
            draw(random.Random(f"{seed} {i}"), Path(cases).resolve() / name, folder)


if __name__ == "__main__":
    main(*sys.argv[1:])
