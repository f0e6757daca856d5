"""Notes where compiled functions begin and end, and runs them in the way that tells most for the least time.

TensorFlow and PyTorch run eagerly, which gives values and real sizes. JAX is slow that way and its shapes are static,
so it is traced unless values are needed.
"""

from __future__ import annotations

import contextlib
import functools
import os
import sys
import types
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from . import values

if TYPE_CHECKING:
    from .hooks import Recorder

MOST_CALLS = 200  # a training loop repeats itself
KEPT_OPTIONS = ("compiler_options", "backend", "dynamic", "fullgraph", "mode", "options")


class Compiled:
    """Stands in for the result of jax.jit or torch.compile."""

    def __init__(self, original: Any, call: Callable[..., Any]) -> None:
        self._original, self._call = original, call

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        return self._call(*args, **kwargs)

    def __get__(self, instance: object, owner: object = None) -> Any:
        return self if instance is None or hasattr(self._original, "forward") else types.MethodType(self, instance)

    def __getattr__(self, name: str) -> Any:
        return getattr(object.__getattribute__(self, "_original"), name)


class Compilers:
    def __init__(self, recorder: Recorder, needs_values: bool) -> None:
        self.recorder, self.needs_values = recorder, needs_values
        self.replaced: dict[str, tuple[Any, Any]] = {}  # by package, the original and what stands in for it
        self.active: str | None = None  # the compiler whose function is running
        self.calls_left = MOST_CALLS

    def intercept(self, variables: dict[str, Any]) -> None:
        """Takes over the compilers of the frameworks that are loaded, also under the script's names for them."""
        for package, name, build in (("jax", "jit", self._jit), ("torch", "compile", self._torch_compile)):
            module = sys.modules.get(package)
            if module and package not in self.replaced:
                original = getattr(module, name)
                self.replaced[package] = original, self._decorator(original, build)
                setattr(module, name, self.replaced[package][1])
        if "tensorflow" in sys.modules and "tensorflow" not in self.replaced:
            self._intercept_tensorflow(sys.modules["tensorflow"])
        for original, stand_in in self.replaced.values():
            variables.update({name: stand_in for name, value in variables.items() if value is original})

    def _run(self, compiler: str, function: Any, args: Any, kwargs: Any) -> Any:
        """Logs a call as the body of a compiled function. The compiler is its library and options."""
        if self.active and ("jit_compile" in self.active or "jit_compile" not in compiler):
            return function(*args, **kwargs)
        self.calls_left -= 1
        if not self.calls_left:
            os._exit(0)
        log, arguments = self.recorder.log, []
        with contextlib.suppress(Exception):
            arguments = [log.spell(leaf) for _, leaf in values.leaves((args, kwargs))]
        outer, self.active = self.active, compiler
        try:
            with self.recorder.block("compiled", log.new_name(), compiler, arguments) as results:
                results.append(function(*args, **kwargs))
            return results[0]
        finally:
            self.active = outer

    def _decorator(self, original: Any, build: Callable[..., Any]) -> Any:
        @functools.wraps(original)
        def decorator(function: Any = None, /, **options: Any) -> Any:
            if function is None:
                return functools.partial(decorator, **options)
            kept = [
                f", {key}={text}" for key in KEPT_OPTIONS if key in options and (text := values.constant(options[key]))
            ]
            return build(function, "".join(kept), functools.partial(original, **options))

        return decorator

    def _torch_compile(self, function: Any, options: str, compiler: Any) -> Compiled:
        return Compiled(function, lambda *args, **kwargs: self._run(f"torch.compile{options}", function, args, kwargs))

    def _jit(self, function: Any, options: str, compiler: Any) -> Compiled:
        jax = sys.modules["jax"]

        @functools.wraps(function, updated=())
        def logged(*args: Any, **kwargs: Any) -> Any:
            return self._run(f"jax.jit{options}", function, args, kwargs)

        jitted = compiler(logged)

        def call(*args: Any, **kwargs: Any) -> Any:
            if self.active or any(isinstance(x, jax.core.Tracer) for x in jax.tree_util.tree_leaves((args, kwargs))):
                return function(*args, **kwargs)
            if self.needs_values:
                return logged(*map(functools.partial(_as_tensor, jax.numpy.asarray), args), **kwargs)
            result = jitted(*args, **kwargs)
            self.recorder.log.write("passed")
            return result

        return Compiled(jitted, call)

    def _intercept_tensorflow(self, tf: Any) -> None:
        def call(function: Any, /, *args: Any, **kwargs: Any) -> Any:
            compiler = "tensorflow.function" + ", jit_compile=True" * bool(function._jit_compile)
            args = tuple(_as_tensor(tf.constant, argument) for argument in args)
            try:
                return self._run(compiler, function.python_function, args, kwargs)
            except (tf.errors.NotFoundError, tf.errors.UnimplementedError):
                # Some ops have no eager kernel. Tracing still gives the shapes.
                body = functools.partial(self._run, compiler, function.python_function)
                tf.function(lambda *a, **k: body(a, k), autograph=False).get_concrete_function(*args, **kwargs)
                raise

        kind: Any = type(tf.function(lambda: None))
        self.replaced["tensorflow"] = kind.__call__, call
        kind.__call__ = call


def _as_tensor(convert: Callable[[Any], Any], value: Any) -> Any:
    return convert(value) if values.library_of(value) == "numpy" else value
