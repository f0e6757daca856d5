"""Runs a Python candidate as `python FILE` would: as it is, eagerly, or comparing compiled calls with eager ones."""

from __future__ import annotations

import argparse
import builtins
import contextlib
import json
import os
import sys
import traceback
import types
from collections.abc import Callable

from frameworks.base import Framework, Handler
from python_activity import IN_COMPILER, IN_SCRIPT, Activities
from python_baseline import BaselineComparison
from python_compare import Comparison
from python_eager import EagerRun
from python_files import FileLog
from python_guard import Guard
from python_imports import ImportWatch
from python_libraries import LibraryLog, is_installed
from python_lower import Capture
from python_nan import NaNSearch
from python_pytest import watch_pytest
from python_shadow import Shadows
from python_target import compile_for, compile_kernels_for
from report import report

HERE = os.path.dirname(os.path.abspath(__file__))
MISMATCH_STATUS = 3


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("--step", choices=["run", "eager", "compare"], default="run")
    parser.add_argument("--rtol", type=float)
    parser.add_argument("--atol", type=float)
    parser.add_argument("--nan", action="store_true", help="compare only whether results are finite")
    parser.add_argument("--baseline", choices=["is", "has"], help="whether this run is the reference, or has one")
    parser.add_argument("--measure", action="store_true", help="report what time is being spent on")
    parser.add_argument("--disable-pass", action="append", default=[], metavar="NAME")
    parser.add_argument("--save", choices=["modules", "arguments"], help="what compilers get, or that and its data")
    parser.add_argument("--target", help="compile JAX's jitted functions for this GPU, and run none")
    parser.add_argument("--triton-target", type=json.loads, help="the same for Triton: the arguments of GPUTarget")
    parser.add_argument("file")
    parser.add_argument("args", nargs=argparse.REMAINDER)
    return parser.parse_args()


def disable_passes(names: list[str]) -> None:
    """Keeps the passes in XLA_FLAGS, also when the script sets that variable itself."""
    flag = "--xla_disable_hlo_passes="

    def extended(flags: str) -> str:
        others = [word for word in flags.split() if not word.startswith(flag)]
        listed = [name for word in flags.split() if word.startswith(flag) for name in word[len(flag) :].split(",")]
        return " ".join([*others, flag + ",".join(dict.fromkeys(filter(None, listed + names)))])

    class Environment(type(os.environ)):  # type: ignore[misc]
        def __setitem__(self, name: str, value: str) -> None:
            super().__setitem__(name, extended(value) if name == "XLA_FLAGS" else value)

    os.environ.__class__ = Environment
    os.environ["XLA_FLAGS"] = os.environ.get("XLA_FLAGS", "")


def is_ours(path: str | None) -> bool:
    return path is not None and os.path.abspath(path).startswith(HERE + os.sep)


def drop_our_frames(error: BaseException | None, seen: set[int]) -> None:
    if error is None or id(error) in seen:
        return
    seen.add(id(error))
    entries = []
    entry = error.__traceback__
    while entry is not None:
        if not is_ours(entry.tb_frame.f_code.co_filename):
            entries.append(entry)
        entry = entry.tb_next
    for kept in reversed(entries):
        entry = types.TracebackType(entry, kept.tb_frame, kept.tb_lasti, kept.tb_lineno)
    error.__traceback__ = entry
    drop_our_frames(error.__cause__, seen)
    drop_our_frames(error.__context__, seen)


def execute(file: str, args: list[str], may_fail: Callable[[], bool]) -> BaseException | None:
    """Runs the file as the main module, and returns the exception that ended it, unless it may fail by then."""
    path = os.path.abspath(file)
    sys.argv = [file, *args]
    sys.path[:] = [os.path.dirname(os.path.realpath(path)), *(p for p in sys.path if os.path.abspath(p) != HERE)]
    # The script may have modules of the same names as ours.
    for name in [name for name, module in sys.modules.items() if is_ours(file_of(module))]:
        del sys.modules[name]
    script = sys.modules["__main__"] = types.ModuleType("__main__")
    vars(script).update(__file__=path, __cached__=None, __builtins__=builtins)
    with open(path, "rb") as source:
        text = source.read()
    try:
        exec(compile(text, path, "exec", dont_inherit=True), vars(script))
    except SystemExit as stop:
        return stop
    except BaseException as error:
        if may_fail():
            return None
        drop_our_frames(error, set())
        sys.excepthook(type(error), error, error.__traceback__)
        return error
    return None


def file_of(module: object) -> str | None:
    # A lazy module would load itself if it were asked for an attribute.
    return vars(module).get("__file__") if type(module) is types.ModuleType else None


def is_failed_assertion(error: BaseException | None) -> bool:
    if error is None:
        return False
    functions = [frame.f_code.co_name for frame, _ in traceback.walk_tb(error.__traceback__)]
    return isinstance(error, AssertionError) or any(name.startswith("assert_") for name in functions)


def is_library_error(error: BaseException | None) -> bool:
    """Compilers fail assertions of their own, which say nothing about results."""
    if not isinstance(error, Exception):
        return False
    codes = [frame.f_code for frame, _ in traceback.walk_tb(error.__traceback__)]
    is_check = any(code.co_name.startswith("assert") for code in codes)
    return bool(codes) and is_installed(codes[-1].co_filename) and not is_check


def comparison_for(options: argparse.Namespace) -> Comparison:
    if options.baseline:
        return BaselineComparison(options)
    return (NaNSearch if options.nan else Comparison)(options.rtol, options.atol)


def main() -> str | int | None:
    options = parse_arguments()
    comparison = comparison_for(options)
    eager = EagerRun()
    activities = Activities()

    def prepare(framework: Framework) -> None:
        if options.measure:
            make_call: Handler = eager.call if options.step == "eager" else lambda call: call.compiled()
            timed = activities.timing(framework, make_call)
            framework.intercept(timed)
            framework.intercept_indirect_calls(timed)
            if options.step == "eager":
                framework.turn_compilation_off()
        elif options.step == "eager":
            framework.turn_compilation_off()
            framework.intercept(eager.call)
            framework.before_export(eager.call_before_export)
        elif options.step == "compare":
            framework.intercept(comparison.check)
            framework.intercept_indirect_calls(comparison.check)
        elif options.save == "arguments":
            framework.intercept(capture.call_and_save_arguments)

    if options.disable_pass:
        disable_passes(options.disable_pass)
    if options.save:
        capture = Capture()
        capture.install()
    target = compile_for(options.target) if options.target else None
    if options.triton_target:
        target = compile_kernels_for(*options.triton_target)
    warm = os.environ.get("OPREDUCE_WARM") == "1"
    watch = ImportWatch(prepare, warm)
    watch.install()
    if not warm:
        LibraryLog().install()
    scratch = os.environ.get("OPREDUCE_SCRATCH") or os.getcwd()
    guard = Guard(scratch)
    files = FileLog(options.file, scratch, guard.roots)
    files.install()
    watch_pytest(files)
    guard.install()
    Shadows(guard, os.path.join(scratch, f"outside-{os.getpid()}")).install()
    if options.measure:
        activities.make_imports_free()
        if target:
            target.compiling = lambda: activities.doing(IN_COMPILER)
    with activities.doing(IN_SCRIPT) if options.measure else contextlib.nullcontext():
        ending = execute(options.file, options.args, lambda: eager.is_past_export)
    watch.report_device()
    if is_library_error(ending):
        report({"library_raised": True})
    if target:
        target.finish(ending)

    if options.step == "compare" and options.baseline != "is":  # on the baseline, the whole script must pass
        comparison.finish(ending)
        if comparison.mismatched and is_failed_assertion(ending) and not options.baseline:
            report({"asserted": True})
        return MISMATCH_STATUS if comparison.mismatched else 0
    if options.step == "eager" and not eager.compiled_any:
        report({"nothing_compiled": True})
    return ending.code if isinstance(ending, SystemExit) else int(ending is not None)


if __name__ == "__main__":
    sys.exit(main())
