"""TensorFlow: tf.function and its concrete functions."""

from __future__ import annotations

import functools
import sys
import weakref
from collections.abc import Callable
from typing import Any

from .base import Arguments, BodyWrapper, Change, CompiledCall, Compiler, Framework, Handler, Replacement

RANDOM_OPS = ("Random", "TruncatedNormal", "Multinomial", "StatefulUniform", "StatefulStandardNormal", "Shuffle")


class TensorFlowCall(CompiledCall):
    def __init__(self, framework: Framework, source: Any, function: Any, arguments: Arguments) -> None:
        """The source is a tf.function, and function calls it without being intercepted."""
        compiler = Compiler("tensorflow.function", {"jit_compile": True} if source._jit_compile else {})
        super().__init__(framework, compiler, source.python_function, function, arguments)
        self.tf, self.source = framework.module, source

    def converted(self, arguments: Arguments) -> Arguments:
        np = sys.modules["numpy"]

        def convert(value: Any) -> Any:
            return self.tf.constant(value) if isinstance(value, np.ndarray) else value

        return tuple(map(convert, arguments[0])), {name: convert(value) for name, value in arguments[1].items()}

    def eager(self, arguments: Arguments) -> Any:
        before = self.tf.config.functions_run_eagerly()
        self.tf.config.run_functions_eagerly(True)
        try:
            return super().eager(arguments)
        finally:
            self.tf.config.run_functions_eagerly(before)

    def is_traced(self) -> bool:
        return not self.tf.executing_eagerly()

    def is_outer_loop(self) -> bool:
        # Keras loops over its data in one tf.function, which calls another for each batch.
        return any(isinstance(leaf, self.tf.data.Iterator) for leaf in self.tf.nest.flatten(self.arguments))

    def trace_if_kernel_is_missing(self, error: Exception, body: Callable[..., Any]) -> None:
        if isinstance(error, (self.tf.errors.NotFoundError, self.tf.errors.UnimplementedError)):
            args, kwargs = self.converted(self.arguments)
            self.tf.function(body, autograph=False).get_concrete_function(*args, **kwargs)

    def graph(self) -> Any:
        return self.source.get_concrete_function(*self.arguments[0], **self.arguments[1]).graph

    def snapshot(self) -> Callable[[], None]:
        saved = [(variable, variable.numpy()) for variable in self.graph().variables]

        def restore() -> None:
            for variable, value in saved:
                variable.assign(value)

        return restore

    def random_outputs(self) -> set[int]:
        def draws(kind: str) -> bool:
            return any(word in kind for word in RANDOM_OPS)

        graph = self.graph()
        callees_draw = any(draws(node.op) for f in graph.as_graph_def().library.function for node in f.node_def)
        drawn = set()
        for op in graph.get_operations():
            calls = any(value.HasField("func") for value in op.node_def.attr.values())
            if draws(op.type) or calls and callees_draw or any(tensor.op.name in drawn for tensor in op.inputs):
                drawn.add(op.name)
        outputs = self.framework.leaves(graph.structured_outputs)
        return {i for i, output in enumerate(outputs) if hasattr(output, "op") and output.op.name in drawn}


class TensorFlow(Framework):
    tensor_classes = ("Tensor", "Variable")

    def has_started(self) -> bool:
        context = getattr(sys.modules.get("tensorflow.python.eager.context"), "_context", None)
        return bool(getattr(context, "_initialized", False))

    def device(self) -> str | None:
        tf = self.module
        if not tf.test.is_built_with_gpu_support():
            return "cpu"
        if not self.has_started():
            return None
        if not tf.config.get_visible_devices("GPU"):
            return "cpu"
        return "rocm" if tf.test.is_built_with_rocm() else "cuda"

    def turn_compilation_off(self) -> None:
        self.module.config.run_functions_eagerly(True)

    def _function_class(self) -> Any:
        return type(self.module.function(lambda: None))

    def intercept(self, handler: Handler, wrap_body: BodyWrapper | None = None) -> list[Replacement]:
        kind = self._function_class()
        original = kind.__call__

        @functools.wraps(original)
        def call(function: Any, /, *args: Any, **kwargs: Any) -> Any:
            return handler(TensorFlowCall(self, function, functools.partial(original, function), (args, kwargs)))

        kind.__call__ = call
        return []

    def intercept_indirect_calls(self, handler: Handler) -> None:
        kind = self._function_class()
        get_concrete_function = kind.get_concrete_function
        sources: weakref.WeakKeyDictionary[Any, Any] = weakref.WeakKeyDictionary()
        concrete_class = sys.modules["tensorflow.python.eager.function"].ConcreteFunction  # it has no public name
        call_concrete = concrete_class.__call__

        @functools.wraps(get_concrete_function)
        def remembering(function: Any, /, *args: Any, **kwargs: Any) -> Any:
            concrete = get_concrete_function(function, *args, **kwargs)
            sources[concrete] = function
            return concrete

        @functools.wraps(call_concrete)
        def call(concrete: Any, /, *args: Any, **kwargs: Any) -> Any:
            function = functools.partial(call_concrete, concrete)
            if concrete not in sources:
                return function(*args, **kwargs)
            return handler(TensorFlowCall(self, sources[concrete], function, (args, kwargs)))

        kind.get_concrete_function, concrete_class.__call__ = remembering, call

    def wait_for(self, result: Any) -> Any:
        if sync_devices := getattr(self.module.test.experimental, "sync_devices", None):
            sync_devices()
        return result

    def leaves(self, tree: Any) -> list[Any]:
        return list(self.module.nest.flatten(tree, expand_composites=True))

    def to_numpy(self, leaf: Any) -> Any:
        np = sys.modules["numpy"]
        return np.array(leaf) if isinstance(leaf, (self.module.Tensor, np.ndarray)) else None

    def map_tensors(self, change: Change, tree: Any) -> Any:
        def renewed(leaf: Any) -> Any:
            values = self.to_numpy(leaf)
            return leaf if values is None else self.module.constant(change(values), leaf.dtype)

        return self.module.nest.map_structure(renewed, tree)

    @staticmethod
    def traits(tensor: Any) -> list[str]:
        return ["variable"] if hasattr(tensor, "assign") else []


FRAMEWORK = TensorFlow
