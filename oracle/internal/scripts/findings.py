"""Reports what is wrong with the outputs of a module or of a script's call."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from frameworks.compare import Mismatch, first_not_finite, holds_nan, is_finite, type_name
from report import report


def report_mismatch(mismatch: Mismatch, output_name: str = "output") -> None:
    description = mismatch.description.replace("output", output_name, 1)
    report({"mismatch": {"description": description, "excess": mismatch.excess}})
    report({"tolerances": [mismatch.rtol, mismatch.atol]})


def shape_mismatch(got: Sequence[Any], want: Sequence[Any], where: str) -> Mismatch | None:
    for i, (ours, theirs) in enumerate(zip(got, want)):
        if ours is not None and ours.shape != theirs.shape:
            shapes = f"shape {list(ours.shape)} compiled, {list(theirs.shape)} {where} ({type_name(ours)})"
            return Mismatch(i, f"output {i}: {shapes}", excess=1e9)
    return None


def find_not_finite(
    got: Sequence[Any],
    want: Sequence[Any],
    arguments: Sequence[Any],
    skip: Callable[[str], None],
    output_name: str = "output",
    is_first: bool = True,
) -> bool:
    """Reports a NaN or an infinity that is the compiler's. skip is told why one is not.

    is_first says that the program has made none of its own before.
    """
    if is_finite(got):
        return False
    if holds_nan(arguments):
        skip("the arguments already hold a NaN")
        return False
    found = first_not_finite(got, want)
    if not found:
        skip("the reference gives the same NaN or infinity")
        return False
    description = found.description.replace("output", output_name, 1)
    is_clean = is_first and is_finite(arguments) and is_finite(want)
    report({"not_finite": {"description": description, "output": found.output, "clean": is_clean}})
    return True
