"""Removes statements, the outer ones first."""

from __future__ import annotations

import ast

from ..facts import fact
from ..rewrite import Rewrite
from ..script import Script
from ..tree import DEFINITIONS, IMPORTS, blocks, expression, weight
from .edit import Edit, removing


def edits(script: Script, level: int) -> list[Edit] | None:
    nodes: list[ast.AST] = [script.tree]
    for _ in range(level + 1):
        nodes = [inner for node in nodes for block in blocks(node) for inner in block]
    return [edit for node in nodes if (edit := _removal(node, script))] if nodes else None


def _removal(node: ast.AST, script: Script) -> Edit | None:
    scopes = script.scopes
    if isinstance(node, (ast.Pass, *IMPORTS)):
        return None
    if isinstance(node, DEFINITIONS):
        return removing(node) if scopes.is_method(node) or not scopes.binding[node].definition else None
    if isinstance(node, ast.Return) and (script.traits.traced or script.entry_around(node)):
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
