"""Tells opreduce what a script is spending its time on. opreduce does the measuring, from outside."""

from __future__ import annotations

import importlib
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from frameworks.base import CompiledCall, Framework, Handler
from report import report

# run/cost.go names these. Time that is spent on anything else is free.
IN_SCRIPT, IN_COMPILER, IN_PROGRAM, IN_CALL, FREE = "script", "compile", "run", "call", "set-up"
STARTING = "starting the compiler"  # is free, with the compiles in it


class Activities:
    def __init__(self) -> None:
        self.open = [FREE]  # the last is the current one
        self.lock = threading.RLock()
        self.in_call = False

    def begin(self, activity: str) -> None:
        with self.lock:
            self.open.append(activity)
            self.announce()

    def end(self, activity: str) -> None:
        """Threads may end theirs in any order."""
        with self.lock:
            if activity in self.open[1:]:
                del self.open[-1 - self.open[::-1].index(activity)]
                self.announce()

    def announce(self) -> None:
        report({"activity": FREE if STARTING in self.open else self.open[-1]})

    @contextmanager
    def doing(self, activity: str) -> Iterator[None]:
        self.begin(activity)
        try:
            yield
        finally:
            self.end(activity)

    def make_imports_free(self) -> None:
        """A forked run has done most of them. Every way to import a new module passes through this one function."""
        machinery: Any = importlib.import_module("importlib._bootstrap")
        load = machinery._find_and_load

        def load_for_free(*args: Any) -> Any:
            with self.doing(FREE):
                return load(*args)

        machinery._find_and_load = load_for_free

    def timing(self, framework: Framework, make_call: Handler) -> Handler:
        """Returns a handler that makes a call, and waits for its results."""
        tells_compiles = framework.watch_compiles(lambda: self.begin(IN_COMPILER), lambda: self.end(IN_COMPILER))

        def handle(call: CompiledCall) -> Any:
            if call.is_extra:
                return None
            if self.in_call or call.is_traced():
                return make_call(call)
            self.in_call = True
            try:
                with self.doing(STARTING):
                    framework.start_compiler(call)
                with self.doing(IN_PROGRAM if tells_compiles else IN_CALL):
                    return framework.wait_for(make_call(call))
            finally:
                self.in_call = False

        return handle
