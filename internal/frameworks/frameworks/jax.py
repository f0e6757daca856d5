"""JAX: jit, pmap, compiling ahead of time, and the transformations around them."""

from __future__ import annotations

import contextlib
import functools
import importlib.util
import inspect
import sys
from collections.abc import Callable, Iterator
from typing import Any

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

# A compiled function under one of these sees only tracers, so the whole transformed call is intercepted.
RETURN_A_FUNCTION = ("grad", "value_and_grad", "vmap", "jacfwd", "jacrev", "jacobian", "hessian", "checkpoint", "remat")
CALL_A_FUNCTION = ("jvp", "lax.scan", "lax.map", "lax.fori_loop", "lax.while_loop", "lax.cond", "lax.switch")


def _as_tuple(value: Any) -> tuple[Any, ...]:
    return () if value is None else tuple(value) if hasattr(value, "__iter__") and type(value) is not str else (value,)


class JaxCall(CompiledCall):
    def static_parameters(self, count: int) -> set[int | str]:
        """Returns the positions, among count positional arguments, and the names of those that are not traced."""
        options = self.compiler.options
        numbers = _as_tuple(options.get("static_argnums", options.get("static_broadcasted_argnums")))
        static: set[int | str] = {n + count if n < 0 else n for n in numbers}
        static.update(_as_tuple(options.get("static_argnames")))
        if static:
            with contextlib.suppress(TypeError, ValueError):  # it has no signature
                for position, (name, parameter) in enumerate(inspect.signature(self.plain).parameters.items()):
                    if parameter.kind == parameter.POSITIONAL_OR_KEYWORD and static & {position, name}:
                        static |= {position, name}
        return static

    def converted(self, arguments: Arguments) -> Arguments:
        jax, np = self.framework.module, sys.modules["numpy"]
        convertible = (np.ndarray, np.generic, bool, int, float, complex)
        static = self.static_parameters(len(arguments[0]))

        def convert(key: int | str, value: Any) -> Any:
            if key in static or not any(isinstance(leaf, convertible) for leaf in self.framework.leaves(value)):
                return value
            return jax.tree_util.tree_map(lambda x: jax.numpy.asarray(x) if isinstance(x, convertible) else x, value)

        args, kwargs = arguments
        return tuple(convert(*item) for item in enumerate(args)), {k: convert(k, v) for k, v in kwargs.items()}

    def eager(self, arguments: Arguments) -> Any:
        with self.framework.module.disable_jit():
            return super().eager(arguments)

    def is_traced(self) -> bool:
        tracer = self.framework.module.core.Tracer
        return any(isinstance(leaf, tracer) for leaf in self.framework.leaves(self.arguments))

    def snapshot(self) -> Callable[[], None]:
        mutable = getattr(self.framework.module, "Ref", ())
        saved = [(leaf, leaf[...]) for leaf in self.framework.leaves(self.arguments) if isinstance(leaf, mutable)]

        def restore() -> None:
            for reference, value in saved:
                reference[...] = value

        return restore


class AheadOfTimeCall(JaxCall):
    """A call of what lower(...).compile() returned, which no longer takes the static arguments."""

    def __init__(self, lowering: JaxCall, executable: Any, given: Arguments) -> None:
        args, kwargs = lowering.arguments
        static, remaining = lowering.static_parameters(len(args)), iter(given[0])
        args = tuple(value if i in static else next(remaining, None) for i, value in enumerate(args))
        kwargs = {**{name: value for name, value in kwargs.items() if name in static}, **given[1]}
        super().__init__(lowering.framework, lowering.compiler, lowering.plain, executable, (args, kwargs))
        self.given = given

    def compiled(self) -> Any:
        return self.function(*self.given[0], **self.given[1])


class TransformedCall(JaxCall):
    always_compiles = False

    def converted(self, arguments: Arguments) -> Arguments:
        return arguments


class AheadOfTime:
    """Stands in for a function that is traced, lowered or compiled ahead of time."""

    def __init__(self, original: Any, lowering: JaxCall, handler: Handler) -> None:
        # These names are mangled, so that they hide none of the original's.
        self.__original, self.__lowering, self.__handler = original, lowering, handler

    @property  # type: ignore[misc]
    def __class__(self) -> Any:
        """Lets isinstance take it for the original."""
        return type(self.__original)

    def __call__(self, /, *args: Any, **kwargs: Any) -> Any:
        return self.__handler(AheadOfTimeCall(self.__lowering, self.__original, (args, kwargs)))

    def __getattr__(self, name: str) -> Any:
        found = getattr(object.__getattribute__(self, "_AheadOfTime__original"), name)
        if name not in ("lower", "compile"):
            return found
        return lambda *args, **options: AheadOfTime(found(*args, **options), self.__lowering, self.__handler)


class JaxFunction(CompiledFunction):
    def __init__(self, jax: Jax, compiler: Compiler, plain: Any, compiled: Any, handler: Handler) -> None:
        self._new_call = functools.partial(JaxCall, jax, compiler, plain, compiled)
        self._handler = handler
        super().__init__(compiled, lambda arguments: handler(self._new_call(arguments)))

    def trace(self, /, *args: Any, **kwargs: Any) -> Any:
        return AheadOfTime(self._original.trace(*args, **kwargs), self._new_call((args, kwargs)), self._handler)

    def lower(self, /, *args: Any, **kwargs: Any) -> Any:
        return AheadOfTime(self._original.lower(*args, **kwargs), self._new_call((args, kwargs)), self._handler)


class Jax(Framework):
    tensor_classes = ("Array",)
    is_slow_eagerly = True

    def has_started(self) -> bool:
        return bool(getattr(sys.modules.get("jax._src.xla_bridge"), "_backends", None))

    def device(self) -> str | None:
        if not self.has_started():
            return None if importlib.util.find_spec("jax_plugins") else "cpu"
        client = self.module.devices()[0].client
        if client.platform == "gpu":
            return "rocm" if "rocm" in client.platform_version.lower() else "cuda"
        return str(client.platform)

    def turn_compilation_off(self) -> None:
        self.module.config.update("jax_disable_jit", True)

    def intercept(self, handler: Handler, wrap_body: BodyWrapper | None = None) -> list[Replacement]:
        def jit(plain: Any, compiler: Compiler, compile: Compile) -> JaxFunction:
            compiled = compile(wrap_body(plain, compiler) if wrap_body else plain)
            return JaxFunction(self, compiler, plain, compiled, handler)

        return [replace_compiler(self.module, "jit", jit)]

    def intercept_indirect_calls(self, handler: Handler) -> None:
        def pmap(plain: Any, compiler: Compiler, compile: Compile) -> JaxFunction:
            # With jit disabled, the mapped function runs op by op, and its collectives still work.
            mapped = compile(plain)
            return JaxFunction(self, compiler, mapped, mapped, handler)

        def handled(name: str, function: Any) -> Any:
            @functools.wraps(function)
            def call(*args: Any, **kwargs: Any) -> Any:
                return handler(TransformedCall(self, Compiler(f"jax.{name}", {}), function, function, (args, kwargs)))

            return call

        def with_handled_result(name: str, transform: Any) -> Any:
            return functools.wraps(transform)(lambda *args, **options: handled(name, transform(*args, **options)))

        if hasattr(self.module, "pmap"):
            replace_compiler(self.module, "pmap", pmap)
        for names, wrap in ((RETURN_A_FUNCTION, with_handled_result), (CALL_A_FUNCTION, handled)):
            for name in names:
                owner = self.module.lax if name.startswith("lax.") else self.module
                if original := vars(owner).get(attribute := name.removeprefix("lax.")):
                    setattr(owner, attribute, wrap(name, original))

    def watch_compiles(self, on_start: Callable[[], None], on_end: Callable[[], None]) -> bool:
        with contextlib.suppress(AttributeError):  # a compile that is found on disk would seem to take no time
            self.module.config.update("jax_enable_compilation_cache", False)
        # JAX times its tracing, its lowering and XLA's compile with this one function.
        dispatch: Any = sys.modules.get("jax._src.dispatch")
        if not (timer := getattr(dispatch, "log_elapsed_time", None)):
            return False

        @contextlib.contextmanager
        def watched(*args: Any, **options: Any) -> Iterator[Any]:
            on_start()
            try:
                with timer(*args, **options) as entered:
                    yield entered
            finally:
                on_end()

        dispatch.log_elapsed_time = watched
        return True

    def wait_for(self, result: Any) -> Any:
        for leaf in self.leaves(result):
            if isinstance(leaf, self.module.Array) and not isinstance(leaf, self.module.core.Tracer):
                leaf.block_until_ready()
        return result

    def leaves(self, tree: Any) -> list[Any]:
        return list(self.module.tree_util.tree_leaves(tree))

    def to_numpy(self, leaf: Any) -> Any:
        jax, np = self.module, sys.modules["numpy"]
        if not isinstance(leaf, (jax.Array, np.ndarray)) or isinstance(leaf, jax.core.Tracer):
            return None
        # A random key has no NumPy type, and the gradient of an integer has no values.
        return np.array(leaf) if isinstance(leaf.dtype, np.dtype) and leaf.dtype != jax.dtypes.float0 else None

    def map_tensors(self, change: Change, tree: Any) -> Any:
        jax = self.module

        def renewed(leaf: Any) -> Any:
            values = self.to_numpy(leaf)
            if not isinstance(leaf, jax.Array):
                return leaf if values is None else change(values)
            if values is None or getattr(leaf, "weak_type", False):
                return leaf.copy()
            is_sharded = len(leaf.sharding.device_set) > 1
            return jax.device_put(change(values), leaf.sharding) if is_sharded else jax.numpy.array(change(values))

        return jax.tree_util.tree_map(renewed, tree)


FRAMEWORK = Jax
