"""Compares a script's compiled calls with eager ones on the same arguments."""

from __future__ import annotations

import contextlib
import io
import sys
from collections.abc import Callable
from typing import Any

from notes import note
from python_frameworks import Arguments, CompiledCall

# The relative tolerance and the relative step between neighbouring numbers, by the start of a dtype's name. Doubles
# get the tolerance of singles, through which they have often passed.
PRECISIONS = {
    "float4": (0.5, 2**-1),
    "float8": (0.25, 2**-2),
    "bfloat16": (5e-2, 2**-7),
    "float16": (1e-2, 2**-10),
    "float": (1e-3, 2**-23),
    "complex": (1e-3, 2**-23),
}
NOISE_TRIALS = 3
NOISE_MARGIN = 8  # how many times further than rounding a wrong value lies
EXACT_INTEGERS = 1024  # whole numbers up to here are meant exactly


def name_of(values: Any) -> str:
    return str((values.dtype.metadata or {}).get("name", values.dtype.name))


def precision(values: Any) -> tuple[float, float]:
    return next((found for prefix, found in PRECISIONS.items() if name_of(values).startswith(prefix)), (0.0, 0.0))


def widened(values: Any) -> Any:
    return values.astype("complex128" if values.dtype.kind == "c" else "float64")


def distance(a: Any, b: Any) -> Any:
    """Is zero where both are NaN or the same infinity, and infinite where only one is."""
    np = sys.modules["numpy"]
    if a.dtype.kind in "OSU":
        return np.where(a == b, 0.0, np.inf)
    gap = np.abs(widened(a) - widened(b))
    if not precision(a)[0]:
        return np.where(a == b, 0.0, np.maximum(gap, 1.0))  # long integers can differ and widen alike
    return np.where((a == b) | (a != a) & (b != b), 0.0, np.where(np.isnan(gap), np.inf, gap))


def nudger(seed: int) -> Callable[[Any], Any]:
    """Returns a function that moves numbers as far as rounding might have."""
    np = sys.modules["numpy"]
    generator = np.random.default_rng(seed)

    def nudge(values: Any) -> Any:
        step = precision(values)[1]
        if not step:
            return values
        wide = widened(values)
        exact = (wide == np.round(wide)) & (np.abs(wide) <= EXACT_INTEGERS)
        moved = wide * (1 + step * generator.integers(-2, 3, values.shape))
        return np.where(exact, wide, moved).astype(values.dtype)

    return nudge


class Comparison:
    """Makes compiled calls, and notes the first whose result is wrong."""

    def __init__(self, rtol: float | None, atol: float | None) -> None:
        self.rtol, self.atol = rtol, atol
        self.mismatched = False
        self.busy = False

    def check(self, call: CompiledCall) -> Any:
        if self.busy or self.mismatched or not call.comparable():
            return call.compiled()
        self.busy = True
        try:
            restore = call.snapshot()
            # The call may donate or overwrite its arguments.
            arguments = call.framework.map_tensors(lambda values: values, call.arguments)
            result = call.compiled()
            resume = call.snapshot()
            # A function that cannot run eagerly has nothing to be compared with.
            with contextlib.suppress(Exception), contextlib.redirect_stdout(io.StringIO()):
                with sys.modules["numpy"].errstate(all="ignore"):
                    self.compare(call, arguments, restore, result)
            resume()
            return result
        finally:
            self.busy = False

    def compare(self, call: CompiledCall, arguments: Arguments, restore: Callable[[], None], result: Any) -> None:
        framework = call.framework

        def arrays(tree: Any) -> list[Any]:
            return [framework.to_numpy(leaf) for leaf in framework.leaves(tree)]

        def eager(change: Callable[[Any], Any] = lambda values: values) -> list[Any]:
            restore()
            return arrays(call.eager(framework.map_tensors(change, arguments)))

        actual, expected = arrays(result), eager()
        if len(actual) != len(expected):
            return
        coarsest = max((precision(values)[0] for values in arrays(arguments) if values is not None), default=0.0)
        suspects = [
            i
            for i, (got, want) in enumerate(zip(actual, expected))
            if got is not None and want is not None and self.describe(got, want, coarsest, [])
        ]
        if not suspects:
            return
        drawn, again = call.random_outputs(), eager()
        nudged = []
        if self.rtol is None and self.atol is None:
            with contextlib.suppress(Exception):
                nudged = [eager(nudger(seed)) for seed in range(NOISE_TRIALS)]
        for i in suspects:
            if i in drawn or self.describe(again[i], expected[i], coarsest, []):
                continue
            if mismatch := self.describe(actual[i], expected[i], coarsest, [outputs[i] for outputs in nudged]):
                self.mismatched = True
                note("mismatch", f"output {i}: {mismatch}")
                return

    def describe(self, got: Any, want: Any, coarsest: float, nudged: list[Any]) -> str | None:
        """Says how got differs from want by more than the tolerance, and more than the nudged results do."""
        np = sys.modules["numpy"]
        if got.shape != want.shape:
            return f"shape {list(got.shape)} compiled, {list(want.shape)} eagerly ({name_of(got)})"
        allowed = np.zeros(want.shape)
        if tolerance := precision(got)[0]:
            tolerance = max(tolerance, coarsest)
            rtol = tolerance if self.rtol is None else self.rtol
            atol = tolerance if self.atol is None else self.atol
            allowed = atol + rtol * np.nan_to_num(np.abs(widened(want)), posinf=0.0)
        for other in nudged:
            if other.shape == want.shape:
                allowed = np.maximum(allowed, NOISE_MARGIN * distance(other, want))
        wrong = np.flatnonzero(distance(got, want) > allowed)
        if not wrong.size:
            return None
        first = f"first {got.flat[wrong[0]]} compiled, {want.flat[wrong[0]]} eagerly"
        return f"{wrong.size} of {want.size} elements differ ({name_of(got)}), {first}"
