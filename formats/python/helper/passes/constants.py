"""Replaces expressions by the plain values that they were recorded to have, the outer ones first."""

from __future__ import annotations

import ast

from ..facts import fact
from ..script import Script
from ..tree import children, expression, is_literal, weight
from .edit import Edit, replacing


def edits(script: Script, level: int) -> list[Edit] | None:
    found = []
    work: list[tuple[ast.AST, int]] = [(script.tree, 0)]
    for node, depth in work:
        text = None if node in script.steering else fact(node).constant or _dtype(node, script)
        is_used = not isinstance(script.scopes.parent.get(node), ast.Expr)
        if text and is_used and not isinstance(node, (ast.Name, ast.arg)) and not is_literal(node):
            value = expression(text)
            if depth == level and not script.scopes.imported(node) and (weight(value) <= 4 * weight(node)):
                found.append(replacing(node, value))
            depth += 1
        if depth <= level:
            work += [(part, depth) for part in children(node)]
    return found or None


def _dtype(node: ast.AST, script: Script) -> str | None:
    tensor = fact(node.value).tensor if isinstance(node, ast.Attribute) and node.attr == "dtype" else None
    return script.speller.dtype(tensor.library, tensor.dtype) if tensor else None
