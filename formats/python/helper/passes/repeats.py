"""Computes once what a statement computes twice. Merging two inputs leaves such repeats."""

from __future__ import annotations

import ast
import functools
from collections.abc import Iterator

from ..dataflow import Kind
from ..facts import fact, with_fact
from ..rewrite import Rewrite, is_unconditional
from ..script import Script
from ..tree import assignment, changed, name
from .edit import Edit, one_level

# The calls that are spelled alike, by their statement and their spelling.
Repeats = dict[tuple[ast.AST, str], list[ast.Call]]


@one_level
def ops(script: Script) -> Iterator[Edit]:
    repeats: Repeats = {}
    for op in script.flow.ops:
        entry = script.entry_around(op.node)
        if (
            op.kind == Kind.COMPUTE
            and isinstance(op.node, ast.Call)
            and entry
            and is_unconditional(op.node, entry, script)
        ):
            if not isinstance(entry.function, ast.Lambda):  # which has no room for a statement
                repeats.setdefault((script.scopes.statement(op.node), ast.dump(op.node)), []).append(op.node)
    return _shares(repeats)


@one_level
def tensors(script: Script) -> Iterator[Edit]:
    """Makes once a tensor that a statement outside any function makes twice."""
    repeats: Repeats = {}
    for node, _ in script.flow.literals():
        statement = script.scopes.statement(node)
        if isinstance(node, ast.Call) and script.scopes.scope[node] is script.scopes.parent[statement] is script.tree:
            repeats.setdefault((statement, ast.dump(node)), []).append(node)
    return _shares(repeats)


def _shares(repeats: Repeats) -> Iterator[Edit]:
    for (statement, _), calls in repeats.items():
        if len(calls) > 1:
            yield Edit(functools.partial(_share, statement, calls))


def _share(statement: ast.AST, calls: list[ast.Call], change: Rewrite) -> None:
    variable = change.fresh_name()
    change.insert_before(statement, assignment(variable, changed(calls[0])))
    for call in calls:
        change.replace(call, with_fact(name(variable), fact(call)))
