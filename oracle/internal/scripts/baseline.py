"""Hands results from the baseline's run of a candidate to the run under test, which has another interpreter."""

from __future__ import annotations

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from saving import save


def save_arrays(name: str, arrays: Sequence[Any]) -> None:
    """backend/plan_baseline.go passes the files on, by the start of their names."""
    for number, data in enumerate(arrays):
        if data is not None and not data.dtype.hasobject:
            save(f"baseline.{name}.{number}", data.view(data.dtype.str) if data.dtype.metadata else data)


def load_arrays(candidate: str, name: str, ours: Sequence[Any]) -> list[Any]:
    """Returns the baseline's counterpart of each of our arrays, or None where either has none."""
    import numpy as np  # late, so that a script can be the first

    folder = Path(os.path.splitext(candidate)[0] + ".inputs")
    theirs = []
    for number, like in enumerate(ours):
        file = folder / f"baseline.{name}.{number}.npy"
        data = np.load(file) if like is not None and file.exists() else None
        # A file has no name for a narrow type, whose tolerance it is to be held to.
        is_narrow = data is not None and (like.dtype.type.__module__ != "numpy" or like.dtype.metadata)
        theirs.append(data.astype(like.dtype) if data is not None and is_narrow else data)
    return theirs
