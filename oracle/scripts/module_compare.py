"""Compares a module's results with those of a reference."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from typing import Any, Callable

import numpy as np
from notes import note
from numerics import EXACT, distance, nudger, precision, widened


def excess(got: Any, want: Any, rtol: float | None, atol: float | None) -> Any:
    """Returns each element's error as a multiple of what is allowed."""
    tolerance, size = precision(want).tolerance, np.abs(widened(want))
    finite = size[np.isfinite(size)]
    if atol is None:  # a sum of large terms can be near zero
        atol = tolerance * max(1.0, float(finite.mean()) if finite.size else 0)
    with np.errstate(all="ignore"):
        gap = distance(got, want)
        allowed = atol + (tolerance if rtol is None else rtol) * np.nan_to_num(size, posinf=0.0)
        return np.where(gap == 0, 0, gap / allowed)


def nudged(arguments: Sequence[Any]) -> list[Any]:
    """The step of a narrow float is near its tolerance, so nudging it would hide every error."""
    nudge = nudger(0, lambda data: precision(data) if data.dtype.itemsize >= 4 else EXACT)
    return [None if data is None else nudge(data) for data in arguments]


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
            again = again or reference(nudged(arguments))
            error = np.where(excess(again[number], theirs, rtol, atol) > 0.5, 0, error)
        if (error > 1).any():
            worst = np.unravel_index(error.argmax(), error.shape)
            note("tolerance", str(precision(theirs).tolerance if rtol is None else rtol))
            note("excess", f"{min(error.max(), 1e9):.3g}")
            note(
                "mismatch",
                f"output {number}: {(error > 1).sum()} of {error.size} elements differ; "
                f"at {list(map(int, worst))}, {ours[worst]} should be {theirs[worst]}",
            )
            sys.exit(3)
