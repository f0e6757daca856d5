"""Gives a script that only prints a wrong result a check that fails."""

from __future__ import annotations

import ast
from collections.abc import Iterator

from frameworks.packages import FRAMEWORK_NAMES

from ..assertion import comparison
from ..entries import is_assertion, is_compiler
from ..script import Script
from ..tree import changed, name, walk
from .edit import Edit, one_level


@one_level
def edits(script: Script) -> Iterator[Edit]:
    scopes = script.scopes
    traits = script.traits
    if not traits.wrong_result or traits.prints or traits.own_error or any(map(is_assertion, scopes.nodes)):
        return
    libraries = [scopes.package(node) for node in scopes.nodes if is_compiler(node, scopes)]
    for library in [library for library in libraries if library in FRAMEWORK_NAMES][:1]:
        for entry in script.entries:
            plain: ast.expr = name(entry.function.name)
            if any(is_compiler(node, scopes) for part in entry.function.decorator_list for node in walk(part)):
                plain = ast.Attribute(plain, "__wrapped__", ast.Load())
            for call in entry.calls:
                if ast.dump(call.func) != ast.dump(plain):
                    yield _inserting(
                        scopes.statement(call), comparison(script, library, call, changed(call, func=plain))
                    )


def _inserting(anchor: ast.stmt, check: ast.stmt) -> Edit:
    return Edit(lambda change: change.insert_before(anchor, check))
