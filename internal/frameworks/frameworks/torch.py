"""PyTorch: torch.compile, of functions and of modules, and torch.export."""

from __future__ import annotations

import contextlib
import functools
import importlib
import sys
from collections.abc import Callable
from typing import Any

from . import inductor
from .base import (
    Arguments,
    BodyWrapper,
    Change,
    Compile,
    CompiledCall,
    CompiledFunction,
    Compiler,
    Framework,
    Handler,
    Replacement,
    replace_compiler,
)
from .torch_gradients import handle_gradients

NOT_IN_NUMPY = ("bfloat16", "float8")


class TorchCall(CompiledCall):
    def snapshot(self) -> Callable[[], None]:
        module = getattr(self.plain, "__self__", self.plain)
        saved = [(buffer, buffer.clone()) for buffer in getattr(module, "buffers", list)()]

        def restore() -> None:
            for buffer, value in saved:
                buffer.data.copy_(value)

        return restore


class ExportCall(TorchCall):
    """A module on the example arguments of its export."""

    is_extra = True


class Torch(Framework):
    tensor_classes = ("Tensor",)

    def __init__(self, module: Any) -> None:
        super().__init__(module)
        self.gradient_handler: Handler | None = None
        self.calls_in_progress = 0
        self.watched_compile: Any = None  # torch.compile itself, until the compiler has started

    def has_started(self) -> bool:
        return bool(self.module.cuda.is_initialized())

    def warm_up(self) -> None:
        inductor.warm_up()

    def after_fork(self) -> None:
        inductor.follow_temporary_folder()

    def _gpu_platform(self) -> str:
        return "rocm" if self.module.version.hip else "cuda"

    def device(self) -> str | None:
        return self._gpu_platform() if self.has_started() else "cpu"

    def on_device_change(self, listener: Callable[[str], None]) -> None:
        # PyTorch runs this as it starts the GPU, so a process that later dies there has already said so.
        self.module.cuda._lazy_call(lambda: listener(self._gpu_platform()))

    def turn_compilation_off(self) -> None:
        # Libraries may hold torch.compile from before it was replaced. Older versions lack this switch.
        if set_stance := getattr(self.module.compiler, "set_stance", None):
            set_stance("force_eager")

    def intercept(self, handler: Handler, wrap_body: BodyWrapper | None = None) -> list[Replacement]:
        torch = self.module

        def build(plain: Any, compiler: Compiler, compile: Compile) -> Any:
            compiled = compile(plain)
            is_module = isinstance(compiled, torch.nn.Module)
            function = compiled.forward if is_module else compiled

            def call(arguments: Arguments) -> Any:
                if torch.compiler.is_compiling():  # the handler must not become part of an outer function
                    return function(*arguments[0], **arguments[1])
                return self._handle(handler, TorchCall(self, compiler, plain, function, arguments))

            if not is_module:
                return CompiledFunction(function, call)
            # It must stay a module, to be trained, moved and put into others.
            compiled.forward = CompiledFunction(function, call)
            return compiled

        return [replace_compiler(torch, "compile", build)]

    def _handle(self, handler: Handler, call: CompiledCall) -> Any:
        self.calls_in_progress += 1
        try:
            result = handler(call)
        finally:
            self.calls_in_progress -= 1
        if self.gradient_handler and not self.calls_in_progress and not call.is_extra:
            handle_gradients(call, result, functools.partial(self._handle, self.gradient_handler))
        return result

    def intercept_indirect_calls(self, handler: Handler) -> None:
        self.gradient_handler = handler

        def compare(call: CompiledCall, export: Callable[[], Any]) -> Any:
            program = export()
            call.function = lambda *args, **kwargs: program.module()(*args, **kwargs)
            self._handle(handler, call)
            return program

        self._intercept_export(compare)

    def before_export(self, handler: Handler) -> None:
        def announce(call: CompiledCall, export: Callable[[], Any]) -> Any:
            handler(call)
            return export()

        self._intercept_export(announce)

    def _intercept_export(self, around: Callable[[CompiledCall, Callable[[], Any]], Any]) -> None:
        original = self.module.export.export

        @functools.wraps(original)
        def export(mod: Any, args: Any, kwargs: Any = None, **options: Any) -> Any:
            call = ExportCall(self, Compiler("torch.export.export", options), mod, None, (args, kwargs or {}))
            return around(call, lambda: original(mod, args, kwargs, **options))

        self.module.export.export = export

    def watch_compiles(self, on_start: Callable[[], None], on_end: Callable[[], None]) -> bool:
        handler = getattr(importlib.import_module("torch._dynamo"), "callback_handler", None)
        if handler is None:
            return False
        handler.register_start_callback(lambda *_: on_start())
        handler.register_end_callback(lambda *_: on_end())
        self.watched_compile = self.module.compile
        return True

    def start_compiler(self, call: CompiledCall) -> None:
        # Inductor tests the CPU and builds its headers, which can take a minute.
        compile, self.watched_compile = self.watched_compile, None
        if compile and call.compiler.options.get("backend", "inductor") == "inductor":
            tensors = [leaf for leaf in self.leaves(call.arguments) if isinstance(leaf, self.module.Tensor)]
            with contextlib.suppress(Exception):  # the script's own compile will say what is wrong
                compile(lambda x: x + 1)(self.module.ones(2, device=tensors[0].device if tensors else "cpu"))

    def wait_for(self, result: Any) -> Any:
        if self.has_started():
            self.module.cuda.synchronize()
        return result

    def leaves(self, tree: Any) -> list[Any]:
        return list(self.module.utils._pytree.tree_leaves(tree))

    def to_numpy(self, leaf: Any) -> Any:
        return self.contents(leaf).copy() if isinstance(leaf, self.module.Tensor) else None

    def map_tensors(self, change: Change, tree: Any) -> Any:
        def renewed(leaf: Any) -> Any:
            values = self.to_numpy(leaf)
            if values is None:
                return leaf
            tensor = self.module.tensor(change(values)).to(leaf).requires_grad_(leaf.requires_grad)
            # A leaf of the autograd graph may not be changed in place, so only a leaf becomes one.
            return tensor if leaf.is_leaf else tensor.clone()

        return self.module.utils._pytree.tree_map(renewed, tree)

    @staticmethod
    def contents(tensor: Any) -> Any:
        values = tensor.detach().cpu().resolve_conj()
        if (name := str(values.dtype).removeprefix("torch.")).startswith(NOT_IN_NUMPY):
            # The narrow type's name keeps the tolerance that suits it.
            return values.float().numpy().astype(sys.modules["numpy"].dtype("float32", metadata={"name": name}))
        return values.numpy()

    @staticmethod
    def traits(tensor: Any) -> list[str]:
        return [] if tensor.device.type == "cpu" else [f'device="{tensor.device.type}"']


FRAMEWORK = Torch
