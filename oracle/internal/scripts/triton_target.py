"""Has Triton compile each kernel that is launched for a GPU that need not be present, and run none."""

from __future__ import annotations

import os
import sys
import tempfile
from collections.abc import Callable
from typing import Any


def skip_cache_key() -> None:
    """Triton takes seconds to hash its own library, for a cache that is thrown away here."""
    for name in ("triton.runtime.cache", "triton.compiler.compiler"):
        if hasattr(module := sys.modules.get(name), "triton_key"):
            vars(module)["triton_key"] = lambda: ""


class AbsentGPU:
    """Stands in for Triton's driver."""

    def __init__(self, target: Any) -> None:
        self.target = target

    def get_current_target(self) -> Any:
        return self.target

    def get_current_device(self) -> int:
        return 0

    def get_current_stream(self, device: int) -> int:
        return 0

    def get_active_torch_device(self) -> Any:
        return sys.modules["torch"].device("cpu")

    def get_benchmarker(self) -> Callable[..., list[float]]:
        """The autotuner compiles every configuration, and finds them all as fast."""

        def benchmark(launch: Callable[[], Any], **options: Any) -> list[float]:
            launch()
            return [1.0, 1.0, 1.0]

        return benchmark


class KernelCompiler:
    def __init__(self, backend: str, architecture: int | str, warp_size: int) -> None:
        self.target = backend, architecture, warp_size
        # A kernel that is found in the user's cache would not be compiled.
        self.cache = tempfile.TemporaryDirectory()

    def compile(self, work: Callable[[], Any]) -> Any:
        return work()

    def replace_driver(self, triton: Any) -> None:
        os.environ["TRITON_CACHE_DIR"] = self.cache.name
        skip_cache_key()
        triton.runtime.driver.set_active(AbsentGPU(triton.backends.compiler.GPUTarget(*self.target)))
        run, compile_source = triton.JITFunction.run, triton.compile

        def compile_only(kernel: Any, *args: Any, warmup: bool, **options: Any) -> Any:
            return self.compile(lambda: run(kernel, *args, warmup=True, **options))

        triton.JITFunction.run = compile_only
        triton.compile = lambda *args, **options: self.compile(lambda: compile_source(*args, **options))

    def keep_tensors_on_cpu(self, torch: Any) -> None:
        """A kernel is compiled for the types and alignments of its tensors, wherever they are."""

        def moved(value: Any) -> Any:
            return "cpu" if isinstance(value, (str, torch.device)) and str(value).startswith("cuda") else value

        class OnCPU(torch.overrides.TorchFunctionMode):  # type: ignore[misc]
            def __torch_function__(self, function: Any, types: Any, args: Any = (), options: Any = None) -> Any:
                if function is torch.Tensor.cuda:
                    return args[0]
                if function == torch.Tensor.is_cuda.__get__:
                    return True
                return function(*map(moved, args), **{name: moved(value) for name, value in (options or {}).items()})

        OnCPU().__enter__()
        torch.cuda.synchronize = lambda device=None: None
        if isinstance(architecture := self.target[1], int):
            torch.cuda.get_device_capability = lambda device=None: divmod(architecture, 10)
