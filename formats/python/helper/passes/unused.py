"""Removes what most likely plays no part: docstrings, annotations, dead definitions and code that never ran."""

from __future__ import annotations

import ast
from collections.abc import Iterator

from ..facts import fact
from ..kernels import is_constexpr
from ..naming import HOOKS
from ..script import Script
from ..tree import DEFINITIONS, FUNCTIONS, IMPORTS, assignment, last_name
from .edit import Edit, removing, repeated, replacing, together


@repeated
def edits(script: Script) -> Iterator[Edit]:
    scopes = script.scopes
    read = script.attributes_read | {node.arg for node in scopes.nodes if isinstance(node, ast.keyword)}

    def is_unused(store: ast.AST) -> bool:
        binding = scopes.binding[store]
        if isinstance(binding.scope, ast.ClassDef) and (binding.name in read or binding.name in HOOKS):
            return False
        return not binding.name.startswith("__") and all(scopes.is_inside(load, store) for load in binding.loads)

    if remarks := list(_remarks(script)):
        yield together(remarks)
    for node in scopes.nodes:
        if isinstance(node, IMPORTS):
            aliases = [alias for alias in node.names if alias.name != "*" and is_unused(alias)]
            if aliases:
                yield removing(node) if aliases == node.names else removing(*aliases)
        elif isinstance(node, DEFINITIONS) and is_unused(node):
            yield removing(node)
        elif fact(node).unreached:
            yield removing(node)
        elif isinstance(node, (ast.Assign, ast.AnnAssign)):
            target = node.targets[0] if isinstance(node, ast.Assign) else node.target
            if isinstance(target, ast.Attribute) and last_name(target.value) == "self" and target.attr not in read:
                yield removing(node)
            elif isinstance(scopes.scope[node], ast.ClassDef) and target in scopes.binding and is_unused(target):
                yield removing(node)


def _remarks(script: Script) -> Iterator[Edit]:
    for node in script.scopes.nodes:
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
            yield removing(node)
        elif script.kernels.functions and is_constexpr(getattr(node, "annotation", None)):
            continue
        elif isinstance(node, ast.arg) and node.annotation:
            yield removing(node.annotation)
        elif isinstance(node, FUNCTIONS) and node.returns:
            yield removing(node.returns)
        elif isinstance(node, ast.AnnAssign) and not isinstance(script.scopes.scope[node], ast.ClassDef):
            yield replacing(node, assignment(node.target, node.value)) if node.value else removing(node)
