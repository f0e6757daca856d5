"""Reports the first output of a module that differs from the reference's."""

from __future__ import annotations

import argparse
import sys
from collections.abc import Sequence
from typing import Any, Callable

from frameworks.compare import first_mismatch
from report import report


def compare(
    got: Sequence[Any],
    want: Sequence[Any],
    reference: Callable[[Sequence[Any]], Sequence[Any]],
    arguments: Sequence[Any],
    options: argparse.Namespace,
    tf32: bool = False,
) -> None:
    """Exits with 3 on a mismatch."""
    if mismatch := first_mismatch(got, want, reference, arguments, options.rtol, options.atol, tf32):
        report({"mismatch": {"description": mismatch.description, "excess": mismatch.excess}})
        report({"tolerances": [mismatch.rtol, mismatch.atol]})
        sys.exit(3)
