"""Replaces names that are assigned once by their values, as far as lines stay readable."""

from __future__ import annotations

import ast
from collections.abc import Iterator

from ..facts import fact
from ..printing import LINE_WIDTH
from ..scopes import Binding
from ..script import Script
from ..tree import SEQUENCES, assignment, blocks, integer, is_literal, walk
from .edit import Edit, one_level, removing, replacing, together


@one_level
def edits(script: Script) -> Iterator[Edit]:
    scopes = script.scopes
    growth: dict[ast.AST, int] = {}  # of each statement, if all edits so far are made
    for node in scopes.nodes:
        if isinstance(node, ast.Assign) and (pairs := _pairs(node)):
            yield replacing(node, *pairs)
        elif isinstance(node, ast.Subscript) and isinstance(node.value, SEQUENCES):
            if (index := integer(node.slice)) is not None and -len(node.value.elts) <= index < len(node.value.elts):
                yield replacing(node, node.value.elts[index])
        elif isinstance(node, ast.Starred) and isinstance(node.value, SEQUENCES) and isinstance(node.ctx, ast.Load):
            yield replacing(node, *node.value.elts)
        elif isinstance(node, ast.Assign) and not isinstance(scopes.scope[node], ast.ClassDef):
            targets = [scopes.binding.get(part) for part in walk(node.targets[0]) if not isinstance(part, SEQUENCES)]
            if all(binding and not binding.loads for binding in targets):
                yield replacing(node, ast.Expr(node.value))
            elif (binding := scopes.target(node.value)) and _can_move(node, binding, growth, script):
                yield together([removing(node), *(_use(load, node.value, script) for load in binding.loads)])


def _pairs(node: ast.Assign) -> list[ast.stmt]:
    target, value = node.targets[0], node.value
    if isinstance(target, SEQUENCES) and isinstance(value, SEQUENCES) and len(target.elts) == len(value.elts):
        return [assignment(*pair) for pair in zip(target.elts, value.elts)]
    return []


def _use(load: ast.Name, value: ast.expr, script: Script) -> Edit:
    owner = script.scopes.parent[load]
    if isinstance(owner, ast.Starred) and isinstance(value, SEQUENCES):
        return replacing(owner, *value.elts)
    return replacing(load, value)


def _can_move(node: ast.Assign, binding: Binding, growth: dict[ast.AST, int], script: Script) -> bool:
    scopes, value = script.scopes, node.value
    sources = [scopes.binding.get(part) for part in walk(value) if isinstance(part, ast.Name)]
    if any(source and not source.definition and not scopes.imported(source.stores[0]) for source in sources):
        # The value depends on a variable that changes, so it can only move to the next statement.
        block = next(block for block in blocks(scopes.parent[node]) if node in block)
        if [scopes.statement(load) for load in binding.loads] != block[block.index(node) + 1 :][:1]:
            return False
    if isinstance(value, (ast.Name, ast.Constant)) or scopes.imported(value):
        return True
    unpacked = all(isinstance(scopes.parent[load], ast.Starred) for load in binding.loads)
    if len(binding.loads) > 1 and not unpacked:
        return False
    user = scopes.statement(binding.loads[0])
    is_movable = is_literal(value) or not fact(value).tensor and not script.uses_framework
    if scopes.scope[binding.loads[0]] is not binding.scope and not is_movable:
        return False
    added = len(ast.unparse(value)) + growth.get(node, 0) - len(binding.name)
    width = 0 if blocks(user) else user.col_offset + len(ast.unparse(user))
    if width + growth.get(user, 0) + added > LINE_WIDTH:
        return False
    growth[user] = growth.get(user, 0) + added
    return True
