"""How a helper tells opreduce what a log cannot. Standard error belongs to the tool under test."""

from __future__ import annotations

import json
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NoReturn, TypedDict


class Problem(TypedDict):
    problem: str
    advice: str
    missing: bool
    in_log: bool


class Mismatch(TypedDict):
    description: str
    excess: float


class NotFinite(TypedDict):
    description: str
    output: int
    clean: bool


class Report(TypedDict, total=False):
    """Go's run.Report has the same fields, and explains them."""

    versions: dict[str, str]
    phase: str
    activity: str
    device: str
    model: str
    setup: Problem | None
    mismatch: Mismatch
    tolerances: list[float]
    not_finite: NotFinite
    call: int
    compared: bool
    uncompared: list[str]
    asserted: bool
    library_raised: bool
    nothing_compiled: bool
    refused: str
    import_env: dict[str, str]
    imports: list[str]
    libraries: list[str]
    replay: dict[str, Any]


# It is opened at once, because a candidate may change the environment or replace os.open.
DESCRIPTOR = os.open(os.environ.get("OPREDUCE_REPORT", os.devnull), os.O_WRONLY | os.O_APPEND | os.O_CREAT, 0o600)
REPLAY: dict[str, Any] = {}


def report(piece: Report) -> None:
    """Writes without a buffer, so that the piece survives an abort."""
    os.write(DESCRIPTOR, json.dumps(piece).encode() + b"\n")


def report_replay(**facts: Any) -> None:
    """Adds to what the back end will need to replay this run."""
    REPLAY.update(facts)
    report({"replay": REPLAY})


def give_up(problem: str, advice: str, missing: bool = False) -> NoReturn:
    """Ends a run that can tell nothing about the candidate."""
    report({"setup": {"problem": problem, "advice": advice, "missing": missing, "in_log": False}})
    sys.exit(2)


@contextmanager
def free_of_cost() -> Iterator[None]:
    """Keeps a module helper's own work out of the cost of the phase."""
    report({"activity": "set-up"})
    yield
    report({"activity": ""})


@contextmanager
def not_the_bug(problem: str, advice: str) -> Iterator[None]:
    """Makes any failure in the block a failure of the set-up. That is said beforehand, so it holds for a crash too."""
    report({"setup": {"problem": problem, "advice": advice, "missing": False, "in_log": True}})
    yield
    report({"setup": None})
