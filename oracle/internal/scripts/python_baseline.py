"""Compares a script's compiled calls with the same calls under another version."""

from __future__ import annotations

import argparse
import os
from typing import Any

import baseline
from findings import report_mismatch, shape_mismatch
from frameworks.compare import first_mismatch
from python_compare import Incomparable, Reference
from python_nan import NaNSearch

MOST_SAVED_BYTES = 256 << 20
MOST_SAVED_ARGUMENTS = 256  # elements of each, which is enough to tell that they differ


class BaselineComparison(NaNSearch):
    """In the baseline's run it saves each call's results. In the other it holds its own against them."""

    def __init__(self, options: argparse.Namespace) -> None:
        super().__init__(options.rtol, options.atol)
        self.is_baseline, self.wants_nan = options.baseline == "is", options.nan
        self.script = os.path.abspath(options.file)  # it may change its working folder
        self.comparisons, self.room = 0, MOST_SAVED_BYTES

    def hold_against_reference(self, reference: Reference, got: list[Any]) -> bool:
        self.comparisons += 1
        outputs, arguments = f"{self.comparisons}.output", f"{self.comparisons}.argument"
        given = [data.ravel()[:MOST_SAVED_ARGUMENTS] for data in reference.numbers()]
        if self.is_baseline:
            self.room -= sum(data.nbytes for data in [*got, *given] if data is not None)
            if self.room >= 0:
                baseline.save_arrays(outputs, got)
                baseline.save_arrays(arguments, given)
            return True
        want = baseline.load_arrays(self.script, outputs, got)
        got = [None if theirs is None else ours for ours, theirs in zip(got, want)]
        if all(output is None for output in got):
            raise Incomparable(f"the baseline made fewer calls, or its results pass {MOST_SAVED_BYTES >> 20} MiB")
        given_there = baseline.load_arrays(self.script, arguments, given)
        if any(theirs is None for theirs in given_there) or self._mismatch(given, given_there, []):
            raise Incomparable("a call gets other arguments on the baseline; seed the script's random numbers")
        if self.wants_nan:
            self.look_for_nan(reference, got, want)
        elif mismatch := self._mismatch(got, want, reference.arrays):
            report_mismatch(mismatch, reference.call.output_name)
            self.found()
        return True

    def _mismatch(self, got: list[Any], want: list[Any], arguments: list[Any]) -> Any:
        return shape_mismatch(got, want, "on the baseline") or first_mismatch(
            got, want, lambda _: want, arguments, self.rtol, self.atol, op_by_op=True
        )
