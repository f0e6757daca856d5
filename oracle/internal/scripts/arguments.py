"""Makes the arguments of a module, and saves values for later cuts."""

from __future__ import annotations

import itertools
import warnings
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from saving import is_integer, save

RECORDING_BUDGET = 128 << 20


def seeded(number: int, dims: Sequence[int], dtype: Any) -> Any:
    """Integers are small, so that they serve as indices and trip counts."""
    rng = np.random.default_rng(number)
    data = rng.integers(0, 4, dims) if is_integer(dtype) else rng.uniform(-1, 1, dims)
    if dtype.kind == "c":
        data = data + 1j * rng.uniform(-1, 1, dims)
    return np.asarray(data).astype(dtype)


def cropped(data: Any, dims: Sequence[int]) -> Any:
    """Fits data to an argument whose axes have since been shortened or dropped. Returns None if it cannot."""
    fits = [
        axes
        for axes in itertools.combinations(range(data.ndim), len(dims))
        if all(data.shape[axis] >= size for axis, size in zip(axes, dims))
    ]
    if not fits or (0 in data.shape and data.ndim != len(dims)):
        return None
    sizes = dict(zip(max(fits, key=lambda axes: sum(data.shape[a] == size for a, size in zip(axes, dims))), dims))
    return np.asarray(data[tuple(slice(sizes[axis]) if axis in sizes else 0 for axis in range(data.ndim))])


def argument(module: Path, number: int, dims: Sequence[int], dtype: Any) -> Any:
    """Takes NAME.inputs/NUMBER.npy from beside the module if it is there, and saves it as it was used."""
    file = module.with_suffix(".inputs") / f"{number}.npy"
    data = cropped(np.load(file), dims) if file.exists() else None
    if data is None:
        return seeded(number, dims, dtype)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # its element type may have been made plainer
        data = data.astype(dtype)
    save(f"argument.{number}", data)
    return data


def save_outputs(outputs: Sequence[Any]) -> None:
    """Saves the smallest first, as far as the budget goes."""
    room = RECORDING_BUDGET
    for size, number in sorted((data.nbytes, i) for i, data in enumerate(outputs) if data is not None):
        if (room := room - size) >= 0:
            save(str(number), outputs[number])
