"""Replaces a compound statement by one of its bodies, and drops decorators and base classes."""

from __future__ import annotations

import ast
from collections.abc import Sequence

from ..facts import fact
from ..kernels import is_kernel_decorator
from ..script import Script
from ..tree import DEFINITIONS, SEQUENCES, assignment, expression, last_name, name, walk
from .edit import Edit, removing, replacing

BINDING_DECORATORS = ("property", "staticmethod", "classmethod")


def edits(script: Script, level: int) -> list[Edit] | None:
    """Level 0 has each statement's likeliest body, and level 1 the other."""
    found = []
    for node in script.scopes.nodes:
        bodies = [] if node in script.steering else _bodies(node, script)
        if level < len(bodies) and bodies[level]:
            found.append(replacing(node, *bodies[level]))
        if level == 1 and isinstance(node, DEFINITIONS):
            optional = [part for part in node.decorator_list if last_name(part) not in BINDING_DECORATORS]
            optional = [part for part in optional if not is_kernel_decorator(part, script.scopes)]
            found += map(removing, [*optional, *getattr(node, "bases", ())])
    return found if level < 2 else None


def _bodies(node: ast.AST, script: Script) -> list[Sequence[ast.AST]]:
    if isinstance(node, (ast.If, ast.IfExp)):
        arms = [node.body, node.orelse] if isinstance(node, ast.If) else [[node.body], [node.orelse]]
        is_false = fact(node.test).constant in ("False", "None", "0") or fact(arms[0][0]).unreached
        return list(arms[::-1] if is_false else arms)
    if cases := getattr(node, "cases", None):
        return sorted((case.body for case in cases), key=lambda body: fact(body[0]).unreached)
    if isinstance(node, ast.Try):
        return [[*node.body, *node.orelse, *node.finalbody], [part for h in node.handlers[:1] for part in h.body]]
    if isinstance(node, ast.With):
        return [node.body]
    if isinstance(node, ast.While):
        return [_straight(node.body)]
    if isinstance(node, ast.For):
        return [[*_turn(node.target, node.iter, i, script), *_straight(node.body)] for i in (0, -1)]
    return []


def _straight(body: list[ast.stmt]) -> list[ast.stmt]:
    return [node for node in body if not any(isinstance(part, (ast.Break, ast.Continue)) for part in walk(node))]


def _turn(target: ast.expr, items: ast.expr, position: int, script: Script) -> list[ast.stmt]:
    """Returns what gives the loop's variables their first or last values."""
    bindings = [script.scopes.binding.get(node) for node in walk(target)]
    if not any(binding and binding.loads for binding in bindings):
        return []
    callee = last_name(items.func) if isinstance(items, ast.Call) else ""
    if isinstance(items, SEQUENCES) and items.elts:
        return [assignment(target, items.elts[position])]
    if callee in ("range", "static_range") and position == 0 and isinstance(items, ast.Call):
        return [assignment(target, items.args[0] if len(items.args) > 1 else expression("0"))]
    if callee == "zip" and isinstance(items, ast.Call) and isinstance(target, SEQUENCES):
        return [part for pair in zip(target.elts, items.args) for part in _turn(*pair, position, script)]
    is_iterator = callee and callee not in ("range", "flatten", "leaves", "list", "sorted", "split")
    sequence = ast.Call(name("list"), [items], []) if is_iterator else items
    return [assignment(target, ast.Subscript(sequence, expression(str(position)), ast.Load()))]
