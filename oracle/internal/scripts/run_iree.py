"""Compiles one MLIR file with iree-compile and runs it with iree-run-module. Only comparing needs numpy."""

from __future__ import annotations

import argparse
import contextlib
import functools
import math
import os
import re
import shlex
import signal
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from iree_signature import Function, Type, functions
from report import give_up, not_the_bug, report, report_replay
from saving import save

CPU = ["--iree-hal-target-device=local", "--iree-hal-local-target-device-backends=llvm-cpu"]
REFERENCE = [*CPU, "--iree-llvmcpu-target-cpu=generic", "--iree-opt-level=O0"]
DRIVERS = {"cuda": "cuda", "hip": "hip", "rocm": "hip", "vulkan": "vulkan", "vulkan-spirv": "vulkan", "metal": "metal"}
NUMPY_NAMES = {"i1": "bool", "cf64": "complex64", "cf128": "complex128", "bf16": "bfloat16"}
LONGEST_INLINE = 64
# The commands so far, as a maintainer would type them.
COMMANDS: list[str] = []


def start(command: Sequence[str], **streams: Any) -> subprocess.CompletedProcess[str]:
    try:
        return subprocess.run(command, text=True, check=False, **streams)
    except FileNotFoundError:
        advice = "install it with `pip install iree-base-compiler iree-base-runtime`"
        give_up(f"{command[0]} was not found", advice, missing=True)


def call(command: Sequence[str], replay: Sequence[str] | None) -> None:
    """Ends as the tool did, if it failed. A replay has the second command in place of the first, if there is one."""
    if replay:
        COMMANDS.append(shlex.join(replay))
        report_replay(commands=COMMANDS)
    status = start(command, stdout=subprocess.DEVNULL).returncode
    if status < 0:
        if -status != signal.SIGKILL:
            signal.signal(-status, signal.SIG_DFL)
        os.kill(os.getpid(), -status)
    if status:
        sys.exit(status)


def target_flags(device: str, flags: Sequence[str]) -> tuple[list[str], str]:
    """Returns iree-compile's flags and the driver. A target among the user's flags wins."""
    if "--compile-mode=hal-executable" in flags:  # the file names its target
        return list(flags), "local-task"
    for flag in flags:
        name, _, target = flag.lstrip("-").partition("=")
        if name in ("iree-hal-target-device", "iree-hal-target-backends"):
            return list(flags), DRIVERS.get(re.findall(r"^(?:\w+=)?([\w-]*)", target)[0], "local-task")  # as in hip[0]
    if device in DRIVERS:
        return [f"--iree-hal-target-device={DRIVERS[device]}", *flags], DRIVERS[device]
    host = [] if any("llvmcpu-target-cpu" in flag for flag in flags) else ["--iree-llvmcpu-target-cpu=host"]
    return [*CPU, *host, *flags], "local-task"


def run_flags(binary: str, driver: str, function: Function) -> list[str]:
    return ["iree-run-module", f"--module={binary}", f"--device={driver}", f"--function={function.name}"]


def ones(kind: Type) -> str:
    """Complex, sub-byte and empty tensors take no splat. Without a value they are zeros."""
    splat = kind.dims is None or not (kind.element in ("i1", "i2", "i4", "cf64", "cf128") or 0 in kind.dims)
    return f"--input={kind.prefix()}{'1' if splat else ''}"


def numpy_type(kind: Type) -> Any:
    import numpy as np

    name = NUMPY_NAMES.get(kind.element) or kind.element.replace("si", "i").replace("i", "int").replace("f", "float")
    try:
        if name == "bfloat16":
            import ml_dtypes  # noqa: F401  (it registers the name)
        return np.dtype(name) if kind.dims is not None else None
    except (ImportError, TypeError):
        return None


def input_flags(file: Path, number: int, kind: Type, data: Any) -> tuple[str, str]:
    """Returns the flag to run with, and one for a maintainer's shell."""
    if data is None:
        return ones(kind), ones(kind)
    data.tofile(f"input{number}.bin")
    replay = f"--input=@{file.with_suffix('.inputs')}/{number}.npy"
    if kind.element == "i1" and data.size <= LONGEST_INLINE:
        replay = f"--input={kind.prefix()}{data.tobytes().hex()}"
    elif data.dtype.kind != "c" and data.size <= LONGEST_INLINE:
        replay = f"--input={kind.prefix()}{' '.join(map(str, data.flat))}"
    elif not Path(os.environ.get("OPREDUCE_OUT", ""), f"argument.{number}.npy").exists():
        save(f"argument.{number}", data)
    return f"--input={kind.prefix()}@input{number}.bin", replay


def evaluate(file: Path, tool: list[str], function: Function, flag: str | None, arguments: Sequence[Any]) -> list[Any]:
    """Returns the results that numpy can hold, and None for others. A replay gives each result's file to the flag.
    With an empty flag it prints them, and with None the run is no part of the replay."""
    import numpy as np

    inputs = [input_flags(file, i, kind, data) for i, (kind, data) in enumerate(zip(function.parameters, arguments))]
    types = [numpy_type(kind) for kind in function.results]
    outputs = [f"--output=@output{i}.bin" if dtype else "--output=" for i, dtype in enumerate(types)]
    replay = [*tool, *(shown for _, shown in inputs), *(f"{flag}=@want{i}.npy" for i in range(len(types)) if flag)]
    call([*tool, *(used for used, _ in inputs), *outputs], None if flag is None else replay)
    results = [np.fromfile(f"output{i}.bin", dtype) if dtype else None for i, dtype in enumerate(types)]
    return [
        data.reshape(kind.dims or ()) if data is not None and data.size == math.prod(kind.dims or ()) else data
        for kind, data in zip(function.results, results)
    ]


def in_reference(driver: str) -> contextlib.AbstractContextManager[None]:
    """A failure of the CPU reference is a bug worth having only if the user is after bugs on the CPU."""
    report({"phase": "reference"})
    if driver == "local-task":
        return contextlib.nullcontext()
    return not_the_bug("the reference, which is IREE for the CPU, cannot run the module", "try it with --device cpu")


def report_vulkan_model() -> None:
    listing = start(["iree-run-module", "--dump_devices=vulkan"], capture_output=True).stdout
    for model in re.findall(r"\bname: (.+)", listing)[:1]:
        report({"model": model})


def compare(options: argparse.Namespace, file: Path, driver: str, function: Function) -> None:
    import module_compare
    from arguments import argument, save_outputs

    types = [numpy_type(kind) for kind in function.parameters]
    arguments = [argument(file, i, function.parameters[i].dims or [], t) if t else None for i, t in enumerate(types)]
    run = functools.partial(evaluate, file, run_flags("module.vmfb", driver, function), function)
    if options.baseline:
        again = functools.partial(run, None)
        module_compare.compare_with_baseline(function.name, run("", arguments), again, arguments, options)
        return
    reference = functools.partial(evaluate, file, run_flags("reference.vmfb", "local-sync", function), function)
    with in_reference(driver):
        want = reference("--output", arguments)
    if options.step == "record":
        save_outputs(want)
        return
    report({"phase": "run"})
    got = run("--expected_output", arguments)
    module_compare.compare(got, want, functools.partial(reference, None), arguments, options)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--step", choices=["compile", "run", "compare", "record"], default="run")
    parser.add_argument("--device", default="cpu")
    parser.add_argument("--nan", action="store_true", help="compare only whether results are finite")
    parser.add_argument("--baseline", choices=["is", "has"], help="whether this run is the reference, or has one")
    parser.add_argument("--plain", action="store_true", help="run only the reference, so that it can be timed")
    parser.add_argument("--rtol", type=float)
    parser.add_argument("--atol", type=float)
    parser.add_argument("--flag", action="append", default=[])
    parser.add_argument("file")
    options = parser.parse_args()
    file = Path(options.file)
    flags, driver = (REFERENCE, "local-task") if options.plain else target_flags(options.device, options.flag)
    report({"device": {"local-task": "cpu", "hip": "rocm"}.get(driver, driver), "phase": "compile"})
    binary = "module.vmfb"
    if options.step != "record":
        command = ["iree-compile", *flags, options.file, "-o", binary]
        call(command, command)
    if options.step in ("compare", "record") and not options.baseline:
        binary = "reference.vmfb"
        command = ["iree-compile", *REFERENCE, options.file, "-o", binary]
        with in_reference(driver):
            call(command, command)
    if options.step == "compile":
        return
    if driver == "vulkan":
        report_vulkan_model()
    report({"phase": "run"})
    for function in functions(Path(binary).read_bytes(), file.read_text(encoding="utf-8", errors="replace")):
        if options.step == "run":
            command = [*run_flags(binary, driver, function), *map(ones, function.parameters)]
            call(command, command)
        else:
            compare(options, file, driver, function)


if __name__ == "__main__":
    main()
