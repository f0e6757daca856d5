"""Replaces an expression that is no tensor op by one of its parts."""

from __future__ import annotations

import ast

from ..entries import is_compilation
from ..facts import NOTHING, fact
from ..script import Script
from ..tree import COMPREHENSIONS, SEQUENCES, changed, expression, last_name
from .edit import Edit, editable, replacing, shows_mismatch

CHOICES = 3


def edits(script: Script, level: int) -> list[Edit] | None:
    if level >= CHOICES:
        return None
    choices = ((node, _parts(node, script)) for node in editable(script))
    return [replacing(node, parts[level]) for node, parts in choices if level < len(parts)]


def _parts(node: ast.AST, script: Script) -> list[ast.AST]:
    flow, owner = script.flow, script.scopes.parent.get(node)
    if isinstance(node, ast.Call) and shows_mismatch(node, script):
        # With one result, the check needs no mapping over a structure.
        is_mapped = not last_name(node.func).startswith("assert")
        return [changed(node, func=node.args[0], args=node.args[1:])] if is_mapped else []
    if isinstance(node, ast.Subscript) and isinstance(owner, ast.Expr):
        return [node.value]
    if flow.is_op(node) or flow.is_driver(node) or not isinstance(getattr(node, "ctx", ast.Load()), ast.Load):
        return []
    if isinstance(node, ast.Call) and is_compilation(node, script.scopes):
        return [] if script.traits.wrong_result else list(node.args[:1])
    if script.uses_framework and not isinstance(owner, ast.Expr) and _gives_object(node):
        return []
    if isinstance(node, ast.Call):
        receiver = [node.func.value] if isinstance(node.func, ast.Attribute) else []
        parts = [part for part in [*receiver, *node.args] if not isinstance(part, ast.Starred)]
        return [part for part in parts if not script.scopes.imported(part) and last_name(part) != "self"]
    if isinstance(node, ast.BinOp):
        return [node.left, node.right]
    if isinstance(node, ast.BoolOp):
        return list(node.values)
    if isinstance(node, ast.Compare):
        return [node.left, *node.comparators]
    if isinstance(node, ast.UnaryOp) and not script.entry_around(node):
        return [node.operand]
    if isinstance(node, (ast.Subscript, ast.Attribute)) and getattr(owner, "func", None) is not node:
        return [node.value] if last_name(node.value) != "self" and node.value not in flow.value_at else []
    if isinstance(node, SEQUENCES) and len(node.elts) == 1 and isinstance(owner, ast.Return):
        return list(node.elts)
    if isinstance(node, COMPREHENSIONS):
        return [
            node.generators[0].iter,
            *([] if isinstance(node, ast.DictComp) else [ast.List([node.elt], ast.Load())]),
        ]
    if isinstance(node, ast.JoinedStr) and not isinstance(owner, ast.FormattedValue):
        return [expression('""'), *(part.value for part in node.values if isinstance(part, ast.FormattedValue))]
    if isinstance(node, ast.Return) and node.value and not script.uses_framework:
        return [ast.Expr(node.value)]
    return []


def _gives_object(node: ast.AST) -> bool:
    """Whether it was recorded to give something like a layer, which none of its parts could stand in for."""
    known = fact(node)
    is_object = known is not NOTHING and not known.bundle and known.constant is None
    return is_object and isinstance(node, (ast.Call, ast.Attribute, ast.Subscript))
