"""Runs a script under --target, and tells the failures of its compiles from those that running nothing causes."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from typing import Any

from gpu_target import find_target
from import_hook import after_import
from jax_target import TargetCompiler
from report import give_up, report
from triton_target import KernelCompiler


class Watch:
    """Notes how a script's compiles went. It is given what is compiled, and the advice for two ways to miss that."""

    def __init__(self, compiled: str, if_none: str, if_other_failure: str) -> None:
        self.compiled, self.if_none, self.if_other_failure = compiled, if_none, if_other_failure
        self.has_tried = self.has_failed = False
        self.compiling: Callable[[], AbstractContextManager[None]] = nullcontext  # is put around each compile

    def watched(self, work: Callable[..., Any]) -> Callable[..., Any]:
        def call(*args: Any) -> Any:
            self.has_tried = True
            try:
                with self.compiling():
                    return work(*args)
            except Exception:
                self.has_failed = True
                raise

        return call

    def finish(self, ending: BaseException | None) -> None:
        """Is told the exception that ended the script, if any."""
        failed = bool(ending.code) if isinstance(ending, SystemExit) else ending is not None
        scope = f"--target compiles a script's {self.compiled}"
        if not self.has_tried and not failed:
            give_up(f"{scope}, and this script made none", self.if_none)
        if failed and not self.has_failed and not isinstance(ending, ImportError):
            problem = "the script fails, but not in a compile for the target"
            advice = self.if_other_failure if self.has_tried else f"{scope}; leave it out"
            report({"setup": {"problem": problem, "advice": advice, "missing": False, "in_log": True}})


def compile_for(target: str) -> Watch:
    found = find_target(target)
    compiler = TargetCompiler(found.library, found.platform, found.config)
    watch = Watch(
        "calls of jax.jit",
        "leave it out, or put the work in a function under jax.jit, with any grad or vmap inside it",
        "with --target, jitted functions return zeros; remove the script's checks on values, or run where the GPU is",
    )
    vars(compiler)["compile"] = watch.watched(compiler.compile)
    after_import("jax", compiler.replace_jit)
    return watch


def compile_kernels_for(backend: str, architecture: int | str, warp_size: int) -> Watch:
    compiler = KernelCompiler(backend, architecture, warp_size)
    watch = Watch(
        "launches of Triton kernels",
        "leave it out, or have the script launch its kernel without asking whether a GPU is there",
        "with --target, kernels write nothing; remove the script's checks on values, or run where the GPU is",
    )
    vars(compiler)["compile"] = watch.watched(compiler.compile)
    after_import("torch", compiler.keep_tensors_on_cpu)
    after_import("triton", compiler.replace_driver)
    after_import("triton", lambda triton: report({"versions": {"triton": triton.__version__}}))
    return watch
