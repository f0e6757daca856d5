"""Records what Triton's front end finds in a script's kernels, as events of sites.

A summary may also be {"block": [dtype, size...]}, or {"launch": arguments} for a kernel while it is being launched.
"""

from __future__ import annotations

import contextlib
import sys
from collections.abc import Callable
from typing import Any

from .log import Log, Unspellable


def constant(value: Any) -> str:
    language = sys.modules["triton.language"]
    value = value.value if isinstance(value, language.constexpr) else value
    if isinstance(value, language.dtype):
        return f"triton.language.{dtype_name(value)}"
    if value is None or type(value) in (bool, int, str) or type(value) is float and abs(value) < float("inf"):
        return repr(value)
    raise Unspellable


def dtype_name(dtype: Any) -> str:
    if dtype.is_ptr():
        return "*" + dtype_name(dtype.element_ty)
    return next(
        name
        for name, known in vars(sys.modules["triton.language"]).items()
        if known is dtype or (type(known) is type(dtype) and known == dtype)
    )


def summary(value: Any) -> dict[str, Any]:
    with contextlib.suppress(Exception):
        if isinstance(value, sys.modules["triton.language"].tensor):
            return {"block": [dtype_name(value.dtype), *map(constant, value.shape)]}
        return {"constant": constant(value)}
    return {}


def argument(value: Any) -> str:
    """A kernel's warmup takes a dtype in the place of a tensor."""
    torch = sys.modules.get("torch")
    if torch and hasattr(value, "data_ptr") and isinstance(value.dtype, torch.dtype):
        return str(value.dtype)
    return constant(value)


class KernelRecorder:
    """It passes for one of Triton's built-in functions, so that a kernel may call it."""

    __triton_builtin__ = True

    def __init__(self, _needs_values: bool) -> None:
        self.log = Log()
        self.seen: dict[int, dict[str, Any]] = {}

    def __call__(self, site: Any, value: Any) -> Any:
        site, found = int(constant(site)), summary(value)
        if site not in self.seen:
            self.seen[site] = found
            self.log.write("site", site, found)
        elif found != self.seen[site]:
            self.log.write("site", site, {})
        return value

    def watching(self, site: int) -> Callable[[Any], Any]:
        """Returns a decorator that logs each launch of a kernel, and takes it back once it has come through."""

        def decorate(kernel: Any) -> Any:
            run = kernel.run

            def logged_run(*args: Any, grid: Any, warmup: bool, **keywords: Any) -> Any:
                self.seen.clear()  # the last launch is the one that matters
                with contextlib.suppress(Exception):
                    own = {name: value for name, value in keywords.items() if name in kernel.arg_names}
                    bound = kernel.signature.bind(*args, **own)
                    bound.apply_defaults()
                    options = [f"{name}={constant(value)}" for name, value in keywords.items() if name not in own]
                    given = [*map(argument, bound.arguments.values()), "grid=(1,)", *options]
                    self.log.write("site", site, {"launch": ", ".join(given)})
                result = run(*args, grid=grid, warmup=warmup, **keywords)
                self.log.write("site", site, {})
                return result

            kernel.run = logged_run
            return kernel

        return decorate
