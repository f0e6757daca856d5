"""What opreduce asks for. Go's request has the same fields, and explains them."""

from __future__ import annotations

from typing import NamedTuple


class Request(NamedTuple):
    name: str
    header: list[str]
    program: str
    file: str
    commands: str
    args: list[str] | None
    env: list[str] | None
    has_data: bool
    in_place: bool
    timeout: float
    runs: int
    complaint: str
    status: str
    check: str
    asserts: bool
    rtol: str
    atol: str
    seconds: float
    prints_times: bool
    expected: str
