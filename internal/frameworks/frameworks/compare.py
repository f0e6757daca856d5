"""Tells a wrong result from rounding. It needs only numpy, and imports that late, so that a script can be the first."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple, Optional

Nudge = Callable[[Any], Any]  # takes an array, and returns it slightly changed


class Precision(NamedTuple):
    tolerance: float
    spacing: float  # the relative distance between neighbouring numbers


EXACT, SINGLE, DOUBLE = Precision(0.0, 0.0), Precision(1e-3, 2**-23), Precision(1e-6, 2**-52)
# From Ampere on, GPUs cut the operands of f32 matmuls and convolutions to TF32, which has 10 bits of mantissa.
TF32 = Precision(5e-3, 2**-10)
# A type has the precision of the first key that starts its name. Other types are exact.
PRECISIONS = {
    "float64": DOUBLE,
    "complex128": DOUBLE,
    "float4": Precision(0.5, 2**-1),
    "float6": Precision(0.5, 2**-1),
    "float8": Precision(0.25, 2**-2),
    "bfloat16": Precision(5e-2, 2**-7),
    "float16": Precision(1e-2, 2**-10),
    "float": SINGLE,
    "complex": SINGLE,
}


def type_name(values: Any) -> str:
    return str((values.dtype.metadata or {}).get("name", values.dtype.name))


def precision(values: Any) -> Precision:
    return next((found for prefix, found in PRECISIONS.items() if type_name(values).startswith(prefix)), EXACT)


def widened(values: Any) -> Any:
    return values.astype("complex128" if values.dtype.kind == "c" else "float64")


def allowance(want: Any, tolerance: float, rtol: Optional[float], atol: Optional[float]) -> Any:
    """Returns how far each element may be off. The default atol grows with the mean size of the elements, because a
    sum of large terms can be near zero."""
    import numpy as np

    size = np.abs(widened(want))
    finite = size[np.isfinite(size)]
    if atol is None:
        atol = tolerance * max(1.0, float(finite.mean()) if finite.size else 0)
    return atol + (tolerance if rtol is None else rtol) * np.nan_to_num(size, posinf=0.0)


def distance(a: Any, b: Any) -> Any:
    """Returns zero where both are NaN or the same infinity, and infinity where only one is."""
    import numpy as np

    if a.dtype.kind in "OSU":
        return np.where(a == b, 0.0, np.inf)
    gap = np.abs(widened(a) - widened(b))
    if precision(a) == EXACT:
        return np.where(a == b, 0.0, np.maximum(gap, 1.0))  # long integers can differ and still widen to one float
    return np.where((a == b) | (a != a) & (b != b), 0.0, np.where(np.isnan(gap), np.inf, gap))


def excess(got: Any, want: Any, allowed: Any) -> Any:
    """Returns each element's error as a multiple of what is allowed. An element is wrong if that is above 1."""
    import numpy as np

    gap = distance(got, want)
    return np.where((gap == 0) | np.isposinf(allowed), 0, gap / allowed)


def nudger(seed: int, spacing: Callable[[Any], float], moves: Sequence[int] = (-2, -1, 1, 2)) -> Nudge:
    """Returns a function that moves each float of an array by a number of spacings that it draws from moves.
    Small whole numbers stay, because they are meant exactly."""
    import numpy as np

    generator = np.random.default_rng(seed)

    def nudge(values: Any) -> Any:
        if values is None or precision(values) == EXACT or not spacing(values):
            return values
        wide = widened(values)
        moved = wide * (1 + spacing(values) * generator.choice(moves, values.shape))
        return np.where((wide == np.round(wide)) & (np.abs(wide) <= 1024), wide, moved).astype(values.dtype)

    return nudge


def tf32_noise(want: Sequence[Any], rerun: Callable[[Nudge], Sequence[Any]]) -> list[Any]:
    """Returns how far TF32 may move each element of each output. rerun gives want again, from nudged arguments."""
    import numpy as np

    def opposites(seed: int, spacing: float, moves: list[int]) -> Iterator[tuple[int, Any, Any]]:
        down, up = (rerun(nudger(seed, lambda _: spacing, [sign * move for move in moves])) for sign in (-1, 1))
        for i, outputs in enumerate(zip(want, down, up)):
            if all(output is not None and output.shape == want[i].shape for output in outputs):
                yield i, down[i], up[i]

    noise: list[Any] = [0.0] * len(want)
    # Each nudge is several times TF32's error, so a near tie in a comparison or an argmax tips in one of two opposite
    # runs. The first pair moves all numbers the same way, as truncation does.
    for seed, moves in enumerate([[4], *[[-4, 4]] * 6]):
        for i, down, up in opposites(seed, TF32.spacing, moves):
            noise[i] = np.maximum(noise[i], np.maximum(distance(down, want[i]), distance(up, want[i])))
    # Large terms may cancel whatever the arguments are. Two slight, opposite nudges cancel too, and leave only the
    # rounding error of f32, which is scaled up to that of TF32.
    for i, down, up in opposites(0, 2**-14, [-1, 1]):
        if precision(want[i]) in (SINGLE, DOUBLE):
            rounding = np.abs(widened(down) + widened(up) - 2 * widened(want[i]))
            rounding = rounding[np.isfinite(rounding)]
            noise[i] += np.median(rounding) * TF32.spacing / SINGLE.spacing if rounding.size else 0
    return noise


def single_at_best(values: Any) -> Precision:
    """Counts doubles as singles, because a script's doubles have often passed through f32."""
    return SINGLE if precision(values) == DOUBLE else precision(values)


def rounding_noise(want: Sequence[Any], rerun: Callable[[Nudge], Sequence[Any]]) -> list[Any]:
    """Returns how far rounding at other points may move each element of each output. rerun is as for tf32_noise."""
    import numpy as np

    noise: list[Any] = [0.0] * len(want)
    for seed in range(3):
        nudged = rerun(nudger(seed, lambda data: single_at_best(data).spacing))
        for i, (plain, moved) in enumerate(zip(want, nudged)):
            if plain is not None and moved is not None and plain.shape == moved.shape:
                # A run has many more roundings than the arguments have, hence the margin.
                noise[i] = np.maximum(noise[i], 8 * distance(moved, plain))
    return noise


class Mismatch(NamedTuple):
    output: int
    description: str
    excess: float  # the worst error, as a multiple of what is allowed
    # The tolerances with which a plain comparison of that output finds this error, and passes what was allowed.
    rtol: float = 0.0
    atol: float = 0.0


def plain_atol(want: Any, allowed: Any, rtol: float, error: Any) -> float:
    """Returns one atol for all elements: the largest that any was allowed, of those that leave the worst one wrong."""
    import numpy as np

    each = np.ravel(np.broadcast_to(allowed, error.shape) - (allowance(want, 0, rtol, 0) if rtol else 0))
    most = each[error.argmax()] * max(min(error.max(), 1e9) / 2, 1)
    return float(each[each <= most].max(initial=0))


def first_mismatch(
    got: Sequence[Any],
    want: Sequence[Any],
    reference: Callable[[Sequence[Any]], Sequence[Any]],
    arguments: Sequence[Any],
    rtol: Optional[float] = None,
    atol: Optional[float] = None,
    tf32: bool = False,
    op_by_op: bool = False,
) -> Optional[Mismatch]:
    """Compares a run's outputs with want, which reference(arguments) gave. An output of None is skipped.

    An element does not count if the reference itself changes it when the last bits of the arguments change. If the run
    may have used TF32 and no tolerance is given, an element may also be off by its tf32_noise.

    op_by_op says that the reference is an eager run, which rounds after each op where compiled code does not. Floats
    are then only as precise as the coarsest argument, and without a tolerance they may be off by their rounding_noise.
    """
    import numpy as np

    def rerun(nudge: Nudge) -> Sequence[Any]:
        return reference([nudge(data) for data in arguments])

    is_default = rtol is None and atol is None
    least_tolerance = TF32.tolerance if tf32 else 0.0
    if op_by_op:
        least_tolerance = max(least_tolerance, SINGLE.tolerance, *(precision(data).tolerance for data in arguments))
    again: Sequence[Any] = []
    rounding: Sequence[Any] = []
    noise: Sequence[Any] = []
    with np.errstate(all="ignore"):
        for number, (ours, theirs) in enumerate(zip(got, want)):
            if ours is None or ours.shape != theirs.shape:
                continue
            tolerance = precision(theirs).tolerance and max(precision(theirs).tolerance, least_tolerance)
            allowed = np.zeros(()) if op_by_op and not tolerance else allowance(theirs, tolerance, rtol, atol)
            if op_by_op:
                if is_default and (excess(ours, theirs, allowed) > 1).any():
                    rounding = rounding or rounding_noise(want, rerun)
                    allowed = np.maximum(allowed, rounding[number])
            elif (excess(ours, theirs, allowed) > 1).any():
                # The spacing of a narrow float is near its tolerance, so nudging it would hide every error.
                again = again or rerun(nudger(0, lambda data: precision(data).spacing * (data.dtype.itemsize >= 4)))
                allowed = np.where(excess(again[number], theirs, allowed) > 0.5, np.inf, allowed)
            if tf32 and is_default and (excess(ours, theirs, allowed) > 1).any():
                noise = noise or tf32_noise(want, rerun)
                allowed = allowed + noise[number]
            error = excess(ours, theirs, allowed)
            if (error > 1).any():
                worst = np.unravel_index(error.argmax(), error.shape)
                count = f"{(error > 1).sum()} of {error.size} elements differ"
                example = f"at {list(map(int, worst))}, {ours[worst]} should be {theirs[worst]}"
                relative = 0.0 if op_by_op and not tolerance else tolerance if rtol is None else rtol
                plain = relative, plain_atol(theirs, allowed, relative, error)
                return Mismatch(number, f"output {number}: {count}; {example}", min(float(error.max()), 1e9), *plain)
    return None


def is_finite(arrays: Sequence[Any]) -> bool:
    import numpy as np

    return all(np.isfinite(widened(data)).all() for data in arrays if data is not None and precision(data) != EXACT)


def holds_nan(arrays: Sequence[Any]) -> bool:
    return any((data != data).any() for data in arrays if data is not None and precision(data) != EXACT)


def first_not_finite(got: Sequence[Any], want: Sequence[Any]) -> Optional[Mismatch]:
    """Finds a NaN where the reference has none, or an infinity where it has a number. An output of None is skipped."""
    import numpy as np

    for number, (ours, theirs) in enumerate(zip(got, want)):
        if ours is None or theirs is None or ours.shape != theirs.shape or precision(ours) == EXACT:
            continue
        here, there = widened(ours), widened(theirs)
        new = np.isnan(here) & ~np.isnan(there) | np.isinf(here) & np.isfinite(there)
        if new.any():
            first = np.unravel_index(new.argmax(), new.shape)
            example = f"at {list(map(int, first))}, {ours[first]} should be {theirs[first]}"
            count = f"{new.sum()} of {new.size} elements are not finite"
            return Mismatch(number, f"output {number}: {count}; {example}", 1e9)
    return None
