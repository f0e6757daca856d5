"""Saves arrays for opreduce. It imports numpy late, so that a script can be the first."""

from __future__ import annotations

import os
from pathlib import Path
from typing import Any


def is_integer(dtype: Any) -> bool:
    return bool(dtype.kind in "biu" or "int" in dtype.name)  # numpy does not know that int4 is one


def save(name: str, data: Any) -> None:
    import numpy as np

    if "OPREDUCE_OUT" in os.environ:
        if data.dtype.type.__module__ != "numpy":  # .npy has no name for it
            data = data.astype(np.int8 if is_integer(data.dtype) else np.float32)
        np.save(Path(os.environ["OPREDUCE_OUT"], f"{name}.npy"), np.array(data, order="C"))
