"""Answers the tests' questions to XLA, one JSON line each, in a child that may abort.

A request is {"mode", "text"}. The mode is "convert", from StableHLO to HLO, or a flag of the
cases' run_xla.py. The answer is {"status", "output"}.
"""

import importlib
import json
import os
import signal
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[3] / "testdata" / "cases"))
sys.dont_write_bytecode = True
run_xla = importlib.import_module("run_xla")
importlib.import_module("jax")


def run(mode: str, path: Path) -> int:
    if mode != "convert":
        return int(run_xla.main(str(path), mode))
    computation = run_xla._jax.mlir.mlir_module_to_xla_computation(path.read_text())
    print(computation.as_hlo_text(True), flush=True)
    return 0


def answer(mode: str, text: str, folder: Path) -> dict[str, object]:
    source, log = folder / "input", folder / "log"
    source.write_text(text)
    with log.open("w") as output:
        child = os.fork()
        if child == 0:
            os.dup2(output.fileno(), 1)
            os.dup2(output.fileno(), 2)
            signal.alarm(30)
            status = 1
            try:
                status = run(mode, source)
            except Exception as error:
                print(error, file=sys.stderr)
            finally:
                os._exit(status)
    status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    return {"status": status, "output": log.read_text(errors="replace")}


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        for line in sys.stdin:
            request = json.loads(line)
            print(json.dumps(answer(request["mode"], request["text"], Path(scratch))), flush=True)
