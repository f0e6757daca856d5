"""What rounding does to arrays. numpy is only looked up, since a script must be the first to import it."""

from __future__ import annotations

import sys
from collections.abc import Callable
from typing import Any, NamedTuple


class Precision(NamedTuple):
    tolerance: float
    step: float  # the relative distance between neighbouring numbers


EXACT = Precision(0.0, 0.0)
SINGLE = Precision(1e-3, 2**-23)
DOUBLE = Precision(1e-6, 2**-52)
# By the start of a dtype's name.
PRECISIONS = {
    "float4": Precision(0.5, 2**-1),
    "float64": DOUBLE,
    "float6": Precision(0.5, 2**-1),
    "float8": Precision(0.25, 2**-2),
    "bfloat16": Precision(5e-2, 2**-7),
    "float16": Precision(1e-2, 2**-10),
    "complex128": DOUBLE,
    "float": SINGLE,
    "complex": SINGLE,
}
EXACT_INTEGERS = 1024  # whole numbers up to here are meant exactly


def name_of(values: Any) -> str:
    return str((values.dtype.metadata or {}).get("name", values.dtype.name))


def precision(values: Any) -> Precision:
    return next((found for prefix, found in PRECISIONS.items() if name_of(values).startswith(prefix)), EXACT)


def widened(values: Any) -> Any:
    return values.astype("complex128" if values.dtype.kind == "c" else "float64")


def distance(a: Any, b: Any) -> Any:
    """Is zero where both are NaN or the same infinity, and infinite where only one is."""
    np = sys.modules["numpy"]
    if a.dtype.kind in "OSU":
        return np.where(a == b, 0.0, np.inf)
    gap = np.abs(widened(a) - widened(b))
    if precision(a) == EXACT:
        return np.where(a == b, 0.0, np.maximum(gap, 1.0))  # long integers can differ and widen alike
    return np.where((a == b) | (a != a) & (b != b), 0.0, np.where(np.isnan(gap), np.inf, gap))


def nudger(seed: int, precision_of: Callable[[Any], Precision] = precision) -> Callable[[Any], Any]:
    """Returns a function that moves numbers as far as rounding might have."""
    np = sys.modules["numpy"]
    generator = np.random.default_rng(seed)

    def nudge(values: Any) -> Any:
        step = precision_of(values).step
        if not step:
            return values
        wide = widened(values)
        exact = (wide == np.round(wide)) & (np.abs(wide) <= EXACT_INTEGERS)
        moved = wide * (1 + step * generator.choice([-2, -1, 1, 2], values.shape))
        return np.where(exact, wide, moved).astype(values.dtype)

    return nudge
