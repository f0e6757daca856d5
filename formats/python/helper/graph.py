"""Describes the ops of a script to the Go package."""

from __future__ import annotations

import ast
from typing import Any

from .dataflow import Kind, Op
from .facts import fact
from .rewrite import is_unconditional
from .script import Script


def graph(script: Script) -> dict[str, Any]:
    """Each scope is a region. Depth 0 holds the ops of compiled functions that can be cut freely."""
    flow = script.flow
    value_index = {value: i for i, value in enumerate(flow.values)}
    op_index = {op: i for i, op in enumerate(flow.ops)}
    regions: dict[ast.AST, int] = {}
    depths: list[int] = []

    def region(node: ast.AST) -> int:
        scope, entry = script.scopes.scope[node], script.entry_around(node)
        if entry and entry.is_open and is_unconditional(node, entry, script):
            scope = entry.function.args  # any key that no scope has
        if scope not in regions:
            regions[scope] = len(depths)
            depths.append(0 if isinstance(scope, ast.arguments) else 1)
        return regions[scope]

    ops = [
        {
            "code": op.code,
            "operands": [value_index[value] for value in op.operands],
            "results": [value_index[value] for value in op.results],
            "region": region(op.node),
            "kind": op.kind,
            "mark": fact(op.node).mark,
            "steers": op.node in script.steering,
        }
        for op in flow.ops
    ]
    values = [
        {
            "type": value.tensor.type if value.tensor and not fact(value.node).varies else "",
            "shape": value.tensor.shape if value.tensor else [],
            "op": op_index[value.op] if value.op else -1,
            "region": region(value.node),
        }
        for value in flow.values
    ]
    passed = [[value_index[parameter], value_index[argument]] for parameter, argument in flow.passed]
    return {"ops": ops, "values": values, "depths": depths, "passed": passed}


def identities(script: Script) -> list[str]:
    """Ops whose operands are all variables are the same if their text is."""

    def identity(op: Op) -> str:
        if op.kind == Kind.GLUE or not all(value.binding for value in [*op.operands, *op.results]):
            return ""
        return ast.unparse(op.node)

    return [identity(op) for op in script.flow.ops]


def labels(script: Script) -> list[dict[str, Any]]:
    lines = script.text.split("\n")

    def label(op: Op) -> dict[str, Any]:
        first, last = getattr(op.node, "lineno", 0), getattr(op.node, "end_lineno", 0)
        if op.kind == Kind.GLUE:
            return {}
        is_whole_line = first == last and isinstance(script.scopes.parent[op.node], ast.stmt)
        return {"text": lines[first - 1] if is_whole_line else ast.unparse(op.node), "first": first, "last": last}

    return [label(op) for op in script.flow.ops]
