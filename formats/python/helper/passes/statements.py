"""Removes statements, the outer ones first."""

from __future__ import annotations

import ast

from ..facts import fact
from ..rewrite import Rewrite
from ..script import Script
from ..tree import DEFINITIONS, IMPORTS, blocks, expression, walk, weight
from .calls import call_sites
from .edit import Edit, removing


def edits(script: Script, level: int) -> list[Edit] | None:
    nodes: list[ast.AST] = [script.tree]
    for _ in range(level + 1):
        nodes = [inner for node in nodes for block in blocks(node) for inner in block]
    return [edit for node in nodes if (edit := _removal(node, script))] if nodes else None


def _removal(node: ast.AST, script: Script) -> Edit | None:
    scopes = script.scopes
    if isinstance(node, (ast.Pass, *IMPORTS)) or node in script.steering:
        return None
    if isinstance(node, ast.FunctionDef) and scopes.is_method(node):
        return None if call_sites(node, script) or node.name in script.attributes_read else removing(node)
    if isinstance(node, DEFINITIONS):
        return None if scopes.binding[node].definition else removing(node)
    if isinstance(node, ast.Return) and node.value and scopes.parent[node] is scopes.scope[node]:
        return None
    if isinstance(node, ast.Assign) and isinstance(field := node.targets[0], ast.Attribute):
        namesakes = [n for n in scopes.nodes if isinstance(n, ast.Attribute) and n.attr == field.attr]
        if len(namesakes) > 1 == sum(isinstance(n.ctx, ast.Store) for n in namesakes):
            return None
    binding = scopes.target(node.value) if isinstance(node, ast.Assign) else None
    if not isinstance(node, ast.Assign) or not binding or not binding.loads:
        return removing(node)
    known = fact(node.value)
    if known.tensor:
        return None  # it is cut through the graph
    value = None if known.bundle or script.uses_framework else _stand_in(node.value, script)
    if value is None:
        return removing(node)

    def make(change: Rewrite) -> None:
        change.remove(node)
        latest = change.replacements.get(value, [value])  # an earlier edit may have replaced it in turn
        for load in binding.loads:
            change.replace(load, *latest)

    return Edit(make, weight(node))


def _stand_in(value: ast.expr, script: Script) -> ast.AST | None:
    """Returns what the value was, or else a variable that it is made from, which keeps a chain whole."""
    if constant := fact(value).constant:
        return expression(constant)
    for node in walk(value):
        source = script.scopes.binding.get(node) if isinstance(node, ast.Name) else None
        is_variable = source and isinstance(source.definition, (ast.Name, ast.arg))
        if source and is_variable and not script.scopes.is_inside(source.scope, value):
            return node
    return None if script.traits.recorded else expression("0")
