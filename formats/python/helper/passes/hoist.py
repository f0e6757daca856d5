"""Moves the ops of a loop body, a branch or a differentiated function out, in place of the op that runs them."""

from __future__ import annotations

import ast

from ..dataflow import Op, Value
from ..facts import SUSPECT, fact
from ..rewrite import Rewrite
from ..script import Script
from ..tree import assignment, walk
from .edit import Edit, repeated


@repeated
def edits(script: Script) -> list[Edit]:
    bodies = [node for entry in script.entries if entry.is_open for node in entry.function.body]
    functions = [node for node in bodies if isinstance(node, ast.FunctionDef) and isinstance(node.body[-1], ast.Return)]
    functions.sort(key=lambda function: not any(fact(node).mark & SUSPECT for node in walk(function)))
    return [edit for function in functions if (edit := _hoisting(function, script))]


def _hoisting(function: ast.FunctionDef, script: Script) -> Edit | None:
    scopes, flow = script.scopes, script.flow
    holders = {owner for load in scopes.binding[function].loads for owner in scopes.ancestors(load)}
    users = [op for op in flow.ops if op.node in holders and op.results]
    inside = [value for value in flow.values if scopes.scope[value.node] is function]
    # Tensors that are picked from a parameter become inputs, as do parameters themselves.
    picks: list[Op] = [v.op for v in inside if v.op and isinstance(v.node, ast.Subscript) and not v.op.operands]
    ends: list[Value] = [
        value
        for value in inside
        if value.op and value.op not in picks and any(user.node is function.body[-1] for user in value.users)
    ]
    if not users or not ends:
        return None

    def make(change: Rewrite) -> None:
        kept = [value.binding.name if value.binding else change.fresh_name() for value in ends]
        named = [assignment(n, v.node) for n, v in zip(kept, ends) if not v.binding and isinstance(v.node, ast.expr)]
        for value in inside:
            if isinstance(value.node, ast.arg) and value.tensor and value.binding:
                change.substitute(value, change.filler(value.tensor, function))
        change.replace(function, *function.body[:-1], *named)
        change.cut([*users, *picks], also_returned=kept)

    return Edit(make)
