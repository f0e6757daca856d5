"""Compiles a file of Triton's IR, whatever its name, from a given stage to a binary. It needs no GPU."""

from __future__ import annotations

import os
import shutil
import tempfile
from typing import Any

import triton
from triton._C.libtriton import ir
from triton.backends.compiler import GPUTarget
from triton.compiler.compiler import make_backend


def parse_kernel(path: str, target: GPUTarget) -> Any:
    """Triton's parser also verifies."""
    context = ir.context()
    ir.load_dialects(context)
    make_backend(target).load_dialects(context)
    module = ir.parse_mlir_module(path, context)
    module.context = context
    return module


def after_first_stage(path: str, target: GPUTarget, options: dict[str, Any]) -> str:
    """Runs the passes that make TTIR of the front end's output. triton.compile skips them for a file."""
    from triton.backends.compiler import Language

    backend = make_backend(target)
    stages: dict[str, Any] = {}
    backend.add_stages(stages, backend.parse_options(dict(options)), Language.TRITON)
    return str(stages["ttir"](parse_kernel(path, target), {}))


def compile_kernel(path: str, stage: str, target: GPUTarget, options: dict[str, Any]) -> None:
    """The stage is source, ttir or ttgir."""
    with tempfile.TemporaryDirectory() as folder:
        os.environ["TRITON_CACHE_DIR"] = folder
        if stage == "source":
            text, path = after_first_stage(path, target, options), os.path.join(folder, "kernel.ttir")
            with open(path, "w", encoding="utf-8") as file:
                file.write(text)
        elif not path.endswith("." + stage):  # Triton goes by the name
            path = shutil.copy(path, os.path.join(folder, "kernel." + stage))
        triton.compile(path, target=target, options=options)
