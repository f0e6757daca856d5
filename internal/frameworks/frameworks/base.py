"""What each framework's module provides. None of them imports its framework: the user's script does that."""

from __future__ import annotations

import abc
import functools
import sys
import types
from collections.abc import Callable
from typing import Any, ClassVar, NamedTuple

Arguments = tuple[tuple[Any, ...], dict[str, Any]]  # positional, and by keyword
Change = Callable[[Any], Any]  # takes a NumPy array, and returns one of the same type and shape


class Compiler(NamedTuple):
    """How the script asked for a function to be compiled."""

    name: str  # in full, such as "jax.jit"
    options: dict[str, Any]


class CompiledCall:
    """One call of a compiled function, which can also be made eagerly."""

    # False for a call such as jax.grad(f)(x), which runs compiled code only if f makes a compiled call.
    always_compiles: ClassVar[bool] = True
    # True for a call that the script does not make. It must change no state, and its failure is not the script's.
    is_extra: ClassVar[bool] = False
    output_name: ClassVar[str] = "output"

    def __init__(
        self, framework: Framework, compiler: Compiler, plain: Any, function: Any, arguments: Arguments
    ) -> None:
        self.framework, self.compiler, self.arguments = framework, compiler, arguments
        self.plain, self.function = plain, function  # before and after compiling

    def compiled(self) -> Any:
        """Makes the call as the script wrote it."""
        return self.function(*self.arguments[0], **self.arguments[1])

    def converted(self, arguments: Arguments) -> Arguments:
        """Returns the arguments as the compiled function's body would see them, with tensors for NumPy arrays."""
        return arguments

    def eager(self, arguments: Arguments) -> Any:
        """Runs the function op by op."""
        args, kwargs = self.converted(arguments)
        return self.plain(*args, **kwargs)

    def is_traced(self) -> bool:
        """Whether the call is part of a trace, so that its tensors have no values."""
        return False

    def is_outer_loop(self) -> bool:
        """Whether the call consumes an iterator, so that only the calls inside it can be repeated."""
        return False

    def trace_if_kernel_is_missing(self, error: Exception, body: Callable[..., Any]) -> None:
        """Traces body on the arguments if the error says that an op cannot run eagerly."""

    def snapshot(self) -> Callable[[], None]:
        """Returns a function that restores the state that the call may change."""
        return lambda: None

    def random_outputs(self) -> set[int]:
        """Returns the positions of the outputs whose random numbers differ between compiled and eager code."""
        return set()


Handler = Callable[[CompiledCall], Any]  # makes the call in some way, and returns its result
Compile = Callable[[Any], Any]  # takes a function, and returns it compiled
BodyWrapper = Callable[[Any, Compiler], Any]  # returns what to compile in place of a function


class Replacement(NamedTuple):
    original: Any
    stand_in: Any


class Framework(abc.ABC):
    tensor_classes: ClassVar[tuple[str, ...]]  # their names at the top level of the package
    is_slow_eagerly: ClassVar[bool] = False

    def __init__(self, module: Any) -> None:
        self.module = module

    @abc.abstractmethod
    def has_started(self) -> bool:
        """Whether the device runtime has started. A process cannot be forked after that."""

    def warm_up(self) -> None:  # noqa: B027 (few frameworks have such work)
        """Does the work that every run would repeat, in a process that is going to fork."""

    def after_fork(self) -> None:  # noqa: B027
        """Makes the framework forget the folders of the parent."""

    @abc.abstractmethod
    def device(self) -> str | None:
        """Returns the kind of device in use so far, or None if only starting the runtime would tell."""

    def on_device_change(self, listener: Callable[[str], None]) -> None:  # noqa: B027 (few frameworks can tell)
        """Calls the listener at the moment when the framework starts to use another kind of device."""

    @abc.abstractmethod
    def turn_compilation_off(self) -> None:
        """Makes the compiled functions that are not intercepted run eagerly."""

    @abc.abstractmethod
    def intercept(self, handler: Handler, wrap_body: BodyWrapper | None = None) -> list[Replacement]:
        """Has the handler make every call of a compiled function. Returns the public functions that it replaced.

        Only a framework that is slow eagerly applies wrap_body, since the others can be watched as they run eagerly.
        """

    def intercept_indirect_calls(self, handler: Handler) -> None:  # noqa: B027 (not every framework has any)
        """Also has the handler make the calls that reach compiled code in other ways, such as a gradient of it."""

    def before_export(self, handler: Handler) -> None:  # noqa: B027 (others export only compiled functions)
        """Gives the handler each call that is about to be traced for another compiler. It can be made only eagerly."""

    def watch_compiles(self, on_start: Callable[[], None], on_end: Callable[[], None]) -> bool:
        """Has the two called around each compile. Returns False if it cannot tell compiling from running."""
        return False

    def start_compiler(self, call: CompiledCall) -> None:  # noqa: B027 (few compilers are slow to start)
        """Does the work that the first compile of a process does, whatever it compiles."""

    def wait_for(self, result: Any) -> Any:
        """Returns a call's result once it has been computed."""
        return result

    @abc.abstractmethod
    def leaves(self, tree: Any) -> list[Any]:
        """Flattens nested containers."""

    @abc.abstractmethod
    def to_numpy(self, leaf: Any) -> Any:
        """Returns a copy of a tensor's values, or None for anything that has none to compare."""

    @abc.abstractmethod
    def map_tensors(self, change: Change, tree: Any) -> Any:
        """Returns the tree with a new tensor for each one, made from its changed values."""

    @staticmethod
    def contents(tensor: Any) -> Any:
        """Returns the values of a tensor or a variable as a NumPy array, which may share its memory."""
        return sys.modules["numpy"].asarray(tensor)

    @staticmethod
    def traits(tensor: Any) -> list[str]:
        """Returns what it takes to make such a tensor again: "variable", or keyword arguments as source text."""
        return []


class CompiledFunction:
    """Stands in for a compiled function, and has all its attributes."""

    def __init__(self, original: Any, call: Callable[[Arguments], Any]) -> None:
        self._original, self._call = original, call

    def __call__(self, /, *args: Any, **kwargs: Any) -> Any:
        return self._call((args, kwargs))

    def __get__(self, instance: object, owner: object = None) -> Any:
        return self if instance is None else types.MethodType(self, instance)

    def __getattr__(self, name: str) -> Any:
        return getattr(object.__getattribute__(self, "_original"), name)


def replace_compiler(module: Any, name: str, build: Callable[[Any, Compiler, Compile], Any]) -> Replacement:
    """Replaces a function such as jax.jit, which also serves as a decorator with options.

    Its result is now build(function, compiler, compile), where compile is the original with the script's options.
    """
    original = getattr(module, name)

    @functools.wraps(original)
    def stand_in(function: Any = None, /, *args: Any, **options: Any) -> Any:
        function = options.pop("fun", options.pop("model", function))  # JAX's and PyTorch's names for it
        if function is None:
            return functools.partial(stand_in, **options)
        compiler = Compiler(f"{module.__name__}.{name}", options)
        return build(function, compiler, lambda body: original(body, *args, **options))

    setattr(module, name, stand_in)
    return Replacement(original, stand_in)
