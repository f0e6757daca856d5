"""Looks for a NaN or an infinity that a script's compiled call gives, and an eager one does not."""

from __future__ import annotations

from typing import Any

from findings import find_not_finite
from frameworks.compare import is_finite
from python_compare import Comparison, Reference


class NaNSearch(Comparison):
    """Repeats only the calls whose results are not finite, since an eager run is slow."""

    made_its_own = False

    def hold_against_reference(self, reference: Reference, got: list[Any]) -> bool:
        if not is_finite(got):
            self.look_for_nan(reference, got, self.eager_outputs(reference, got))
        return True

    def look_for_nan(self, reference: Reference, got: list[Any], want: list[Any]) -> None:
        name, is_first = reference.call.output_name, not self.made_its_own
        if find_not_finite(got, want, reference.numbers(), self.skip, name, is_first):
            self.found()
        self.made_its_own |= not is_finite(got)
