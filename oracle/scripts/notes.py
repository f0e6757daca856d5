"""How the scripts tell opreduce what a log cannot."""

from __future__ import annotations

import os


def note(key: str, value: str) -> None:
    """Writes one line that opreduce takes out of the log. It is unbuffered, so it survives an abort."""
    os.write(2, f"[opreduce] {key}: {' '.join(value.splitlines())}\n".encode(errors="replace"))
