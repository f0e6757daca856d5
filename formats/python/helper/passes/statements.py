"""Removes statements, the outer ones first."""

from __future__ import annotations

import ast

from ..facts import fact
from ..rewrite import Rewrite
from ..script import Script
from ..tree import DEFINITIONS, IMPORTS, blocks, expression, weight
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
    # Tensors are cut through the graph. Other values are replaced by what they were, or else by a guess.
    known = fact(node.value)
    if known.tensor or known.bundle or script.traits.recorded and known.constant is None or script.uses_framework:
        return None if known.tensor else removing(node)
    value = expression(known.constant or "0")

    def make(change: Rewrite) -> None:
        change.remove(node)
        for load in binding.loads:
            change.replace(load, value)

    return Edit(make, weight(node))
