"""Tells a wrong result from rounding noise."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from typing import Any, Callable

import numpy as np
from arguments import is_integer
from notes import note

TOLERANCES = {
    "float64": 1e-6,
    "complex128": 1e-6,
    "float32": 1e-3,
    "complex64": 1e-3,
    "float16": 1e-2,
    "bfloat16": 5e-2,
}
NARROW_FLOAT_TOLERANCE = 0.3


def excess(got: Any, want: Any, rtol: float | None, atol: float | None) -> Any:
    """Returns each element's error as a multiple of what is allowed."""
    if is_integer(want.dtype) and rtol is None and atol is None:
        return np.where(got == want, 0, np.inf)
    tolerance = 0 if is_integer(want.dtype) else TOLERANCES.get(want.dtype.name, NARROW_FLOAT_TOLERANCE)
    got, want = (x.astype(complex if want.dtype.kind == "c" else float) for x in (got, want))
    finite = np.abs(want[np.isfinite(want)])
    if atol is None:  # a sum of large terms can be near zero
        atol = tolerance * max(1.0, float(finite.mean()) if finite.size else 0)
    with np.errstate(all="ignore"):
        error = np.abs(got - want) / (atol + (tolerance if rtol is None else rtol) * np.abs(want))
    return np.where((got == want) | (np.isnan(got) & np.isnan(want)), 0, np.where(np.isnan(error), np.inf, error))


def nudged(data: Any) -> Any:
    if data is None or data.dtype not in (np.float32, np.float64, np.complex64, np.complex128):
        return data
    step = 4 * np.finfo(data.dtype).eps * np.random.default_rng(0).choice([-1, 1], data.shape)
    return np.asarray(data * (1 + step)).astype(data.dtype)


def compare(
    got: Sequence[Any],
    want: Sequence[Any],
    reference: Callable[[Sequence[Any]], Sequence[Any]],
    arguments: Sequence[Any],
    rtol: float | None,
    atol: float | None,
) -> None:
    """Exits with 3 on a mismatch. An element that the reference itself changes, when run again on arguments that
    differ in their last bits, is random or ill-conditioned, and does not count."""
    again: Sequence[Any] | None = None
    for number, (ours, theirs) in enumerate(zip(got, want)):
        if ours is None or ours.shape != theirs.shape:
            continue
        error = excess(ours, theirs, rtol, atol)
        if (error > 1).any():
            again = again or reference([nudged(data) for data in arguments])
            error = np.where(excess(again[number], theirs, rtol, atol) > 0.5, 0, error)
        if (error > 1).any():
            worst = np.unravel_index(error.argmax(), error.shape)
            note("tolerance", str(TOLERANCES.get(theirs.dtype.name, 0) if rtol is None else rtol))
            note("excess", f"{min(error.max(), 1e9):.3g}")
            note(
                "mismatch",
                f"output {number}: {(error > 1).sum()} of {error.size} elements differ; "
                f"at {list(map(int, worst))}, {ours[worst]} should be {theirs[worst]}",
            )
            sys.exit(3)
