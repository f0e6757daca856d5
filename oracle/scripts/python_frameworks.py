"""What TensorFlow, JAX and PyTorch each mean by a compiled call."""

from __future__ import annotations

import functools
import importlib.util
import inspect
import sys
import types
from collections.abc import Callable
from typing import Any, Protocol

Arguments = tuple[tuple[Any, ...], dict[str, Any]]


class CompiledCall:
    """One call of a compiled function, which can also be made eagerly."""

    def __init__(self, framework: Framework, plain: Any, compiled: Any, arguments: Arguments) -> None:
        self.framework, self.plain, self.function, self.arguments = framework, plain, compiled, arguments

    def compiled(self) -> Any:
        return self.function(*self.arguments[0], **self.arguments[1])

    def eager(self, arguments: Arguments) -> Any:
        return self.plain(*arguments[0], **arguments[1])

    def comparable(self) -> bool:
        """Whether the call has values, and can be repeated."""
        return True

    def snapshot(self) -> Callable[[], None]:
        """Returns a function that restores the state that the call may change."""
        return lambda: None

    def random_outputs(self) -> set[int]:
        """Returns the positions of the outputs that are drawn in another way when compiled."""
        return set()


Handler = Callable[[CompiledCall], Any]


class Framework(Protocol):
    def device(self) -> str | None:
        """Returns the kind of device in use, if that is known without starting a back end."""

    def turn_compilation_off(self) -> None: ...

    def intercept(self, handler: Handler) -> None:
        """Has the handler make every compiled call."""

    def leaves(self, tree: Any) -> list[Any]: ...

    def to_numpy(self, leaf: Any) -> Any:
        """Returns a copy of a tensor's values, or None for anything else."""

    def map_tensors(self, change: Callable[[Any], Any], tree: Any) -> Any:
        """Returns the tree with a fresh tensor for each, made of the changed NumPy array."""


class Intercepted:
    """Stands in for a compiled function, with all its attributes."""

    def __init__(self, compiled: Any, call: Callable[[Arguments], Any]) -> None:
        self._compiled, self._call = compiled, call

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        return self._call((args, kwargs))

    def __get__(self, instance: object, owner: object = None) -> Any:
        is_module = hasattr(self._compiled, "forward")
        return self if instance is None or is_module else types.MethodType(self, instance)

    def __getattr__(self, name: str) -> Any:
        return getattr(object.__getattribute__(self, "_compiled"), name)


def intercepting(compiler: Any, framework: Framework, kind: type[CompiledCall], handler: Handler) -> Any:
    """Wraps a function such as jax.jit, which also serves as a decorator with options."""

    @functools.wraps(compiler)
    def wrapper(plain: Any = None, /, *args: Any, **options: Any) -> Any:
        plain = options.pop("fun", options.pop("model", plain))
        if plain is None:
            return functools.partial(wrapper, **options)
        compiled = compiler(plain, *args, **options)
        return Intercepted(compiled, lambda arguments: handler(kind(framework, plain, compiled, arguments)))

    return wrapper


class TensorFlowCall(CompiledCall):
    RANDOM_OPS = ("Random", "TruncatedNormal", "Multinomial", "StatefulUniform", "StatefulStandardNormal", "Shuffle")

    def takes_iterator(self) -> bool:
        tf = sys.modules["tensorflow"]
        return any(isinstance(leaf, tf.data.Iterator) for leaf in tf.nest.flatten(self.arguments))

    def compiled(self) -> Any:
        # Keras loops over its data in one tf.function, which calls the step that can be compared.
        function = self.plain if self.takes_iterator() else own_call(self.function)
        return function(*self.arguments[0], **self.arguments[1])

    def eager(self, arguments: Arguments) -> Any:
        tf, np = sys.modules["tensorflow"], sys.modules["numpy"]
        before = tf.config.functions_run_eagerly()
        tf.config.run_functions_eagerly(True)
        try:
            args = tuple(tf.constant(a) if isinstance(a, np.ndarray) else a for a in arguments[0])
            return super().eager((args, arguments[1]))
        finally:
            tf.config.run_functions_eagerly(before)

    def comparable(self) -> bool:
        return bool(sys.modules["tensorflow"].executing_eagerly()) and not self.takes_iterator()

    def graph(self) -> Any:
        return self.function.get_concrete_function(*self.arguments[0], **self.arguments[1]).graph

    def snapshot(self) -> Callable[[], None]:
        saved = [(variable, variable.numpy()) for variable in self.graph().variables]

        def restore() -> None:
            for variable, value in saved:
                variable.assign(value)

        return restore

    def random_outputs(self) -> set[int]:
        def draws(kind: str) -> bool:
            return any(word in kind for word in self.RANDOM_OPS)

        graph = self.graph()
        callees_draw = any(draws(node.op) for f in graph.as_graph_def().library.function for node in f.node_def)
        drawn = set()
        for op in graph.get_operations():
            calls = any(value.HasField("func") for value in op.node_def.attr.values())
            if draws(op.type) or calls and callees_draw or any(tensor.op.name in drawn for tensor in op.inputs):
                drawn.add(op.name)
        outputs = self.framework.leaves(graph.structured_outputs)
        return {i for i, output in enumerate(outputs) if hasattr(output, "op") and output.op.name in drawn}


def own_call(function: Any) -> Any:
    """Returns a tf.function's own way of being called."""
    return functools.partial(inspect.getattr_static(function, "__call__").__wrapped__, function)


class TensorFlow:
    def __init__(self, module: Any) -> None:
        self.tf = module

    def device(self) -> str | None:
        if not self.tf.test.is_built_with_gpu_support():
            return "cpu"
        context = getattr(sys.modules.get("tensorflow.python.eager.context"), "_context", None)
        if not getattr(context, "_initialized", False):
            return None
        if not self.tf.config.get_visible_devices("GPU"):
            return "cpu"
        return "rocm" if self.tf.test.is_built_with_rocm() else "cuda"

    def turn_compilation_off(self) -> None:
        self.tf.config.run_functions_eagerly(True)

    def intercept(self, handler: Handler) -> None:
        kind: Any = type(self.tf.function(lambda: None))

        @functools.wraps(kind.__call__)
        def call(function: Any, /, *args: Any, **kwargs: Any) -> Any:
            return handler(TensorFlowCall(self, function.python_function, function, (args, kwargs)))

        kind.__call__ = call

    def leaves(self, tree: Any) -> list[Any]:
        return list(self.tf.nest.flatten(tree, expand_composites=True))

    def to_numpy(self, leaf: Any) -> Any:
        np = sys.modules["numpy"]
        return np.array(leaf) if isinstance(leaf, (self.tf.Tensor, np.ndarray)) else None

    def map_tensors(self, change: Callable[[Any], Any], tree: Any) -> Any:
        def fresh(leaf: Any) -> Any:
            values = self.to_numpy(leaf)
            return leaf if values is None else self.tf.constant(change(values), leaf.dtype)

        return self.tf.nest.map_structure(fresh, tree)


class JaxCall(CompiledCall):
    def eager(self, arguments: Arguments) -> Any:
        jax, np = sys.modules["jax"], sys.modules["numpy"]
        if any(isinstance(leaf, np.ndarray) for leaf in jax.tree_util.tree_leaves(arguments)):
            arguments = jax.tree_util.tree_map(
                lambda leaf: jax.numpy.asarray(leaf) if isinstance(leaf, np.ndarray) else leaf, arguments
            )
        with jax.disable_jit():
            return super().eager(arguments)

    def comparable(self) -> bool:
        tracer = sys.modules["jax"].core.Tracer
        return not any(isinstance(leaf, tracer) for leaf in self.framework.leaves(self.arguments))


class Jax:
    def __init__(self, module: Any) -> None:
        self.jax = module

    def device(self) -> str | None:
        if getattr(sys.modules.get("jax._src.xla_bridge"), "_backends", None):
            client = self.jax.devices()[0].client
            if client.platform == "gpu":
                return "rocm" if "rocm" in client.platform_version.lower() else "cuda"
            return str(client.platform)
        return None if importlib.util.find_spec("jax_plugins") else "cpu"

    def turn_compilation_off(self) -> None:
        self.jax.config.update("jax_disable_jit", True)

    def intercept(self, handler: Handler) -> None:
        self.jax.jit = intercepting(self.jax.jit, self, JaxCall, handler)

    def leaves(self, tree: Any) -> list[Any]:
        return list(self.jax.tree_util.tree_leaves(tree))

    def to_numpy(self, leaf: Any) -> Any:
        np = sys.modules["numpy"]
        if not isinstance(leaf, (self.jax.Array, np.ndarray)) or isinstance(leaf, self.jax.core.Tracer):
            return None
        return np.array(leaf) if isinstance(leaf.dtype, np.dtype) else None  # a random key has no such dtype

    def map_tensors(self, change: Callable[[Any], Any], tree: Any) -> Any:
        def fresh(leaf: Any) -> Any:
            values = self.to_numpy(leaf)
            return leaf if values is None or getattr(leaf, "weak_type", False) else self.jax.numpy.array(change(values))

        return self.jax.tree_util.tree_map(fresh, tree)


class TorchCall(CompiledCall):
    def comparable(self) -> bool:
        return not sys.modules["torch"].compiler.is_compiling()

    def snapshot(self) -> Callable[[], None]:
        module = getattr(self.plain, "__self__", self.plain)
        saved = [(buffer, buffer.clone()) for buffer in getattr(module, "buffers", list)()]

        def restore() -> None:
            for buffer, value in saved:
                buffer.data.copy_(value)

        return restore


class Torch:
    def __init__(self, module: Any) -> None:
        self.torch = module

    def device(self) -> str | None:
        if self.torch.cuda.is_initialized():
            return "rocm" if self.torch.version.hip else "cuda"
        return "cpu"

    def turn_compilation_off(self) -> None:
        self.torch.nn.Module.compile = lambda *args, **options: None

    def intercept(self, handler: Handler) -> None:
        self.torch.compile = intercepting(self.torch.compile, self, TorchCall, handler)

    def leaves(self, tree: Any) -> list[Any]:
        return list(self.torch.utils._pytree.tree_leaves(tree))

    def to_numpy(self, leaf: Any) -> Any:
        if not isinstance(leaf, self.torch.Tensor):
            return None
        values = leaf.detach().cpu().resolve_conj()
        # NumPy has no bfloat16. The narrow type's name keeps the tolerance that suits it.
        if values.dtype == self.torch.bfloat16:
            return values.float().numpy().astype(sys.modules["numpy"].dtype("float32", metadata={"name": "bfloat16"}))
        return values.numpy().copy()

    def map_tensors(self, change: Callable[[Any], Any], tree: Any) -> Any:
        def fresh(leaf: Any) -> Any:
            values = self.to_numpy(leaf)
            if values is None:
                return leaf
            return self.torch.tensor(change(values)).to(leaf).requires_grad_(leaf.requires_grad)

        return self.torch.utils._pytree.tree_map(fresh, tree)


FRAMEWORKS: dict[str, Callable[[Any], Framework]] = {"tensorflow": TensorFlow, "jax": Jax, "torch": Torch}
