"""Reports the first output of a module that differs from the reference's."""

from __future__ import annotations

import argparse
import sys
from collections.abc import Sequence
from typing import Any, Callable

import numpy as np
from baseline import load_arrays, save_arrays
from findings import find_not_finite, report_mismatch, shape_mismatch
from frameworks.compare import distance, first_mismatch
from report import report

Run = Callable[[Sequence[Any]], Sequence[Any]]  # takes arguments, and returns outputs
FOUND_STATUS = 3


def compare(
    got: Sequence[Any],
    want: Sequence[Any],
    reference: Run,
    arguments: Sequence[Any],
    options: argparse.Namespace,
    tf32: bool = False,
) -> None:
    """Exits if it finds the bug."""
    if options.nan:
        if find_not_finite(got, want, arguments, lambda reason: report({"uncompared": [reason]})):
            sys.exit(FOUND_STATUS)
    elif mismatch := first_mismatch(got, want, reference, arguments, options.rtol, options.atol, tf32):
        report_mismatch(mismatch)
        sys.exit(FOUND_STATUS)


def compare_with_baseline(function: str, got: Sequence[Any], run: Run, arguments: Sequence[Any], options: Any) -> None:
    """Saves the outputs if this is the baseline's run, and otherwise holds them against those that it saved."""
    name = function.encode().hex()[:100]  # a symbol may hold any character
    if options.baseline == "is":
        save_arrays(name, got)
        return
    want = load_arrays(options.file, name, got)
    got = [None if theirs is None else ours for ours, theirs in zip(got, want)]
    if not options.nan and (mismatch := shape_mismatch(got, want, "on the baseline")):
        report_mismatch(mismatch)
        sys.exit(FOUND_STATUS)

    def reference(nudged: Sequence[Any]) -> list[Any]:
        """The baseline cannot run again, so its outputs are taken to move as far as ours do."""
        return [
            theirs if ours is None else np.asarray(theirs + distance(moved, ours))
            for ours, theirs, moved in zip(got, want, run(nudged))
        ]

    compare(got, want, reference, arguments, options)
