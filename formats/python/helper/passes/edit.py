"""What a pass offers."""

from __future__ import annotations

import ast
import functools
from collections.abc import Callable, Iterable
from typing import NamedTuple, Optional

from ..entries import is_assertion
from ..facts import fact
from ..rewrite import Rewrite
from ..script import Script
from ..tree import children, last_name, weight

MOST_REPEATS = 16
SCAFFOLDING = ("SingleDeviceSharding", "tree_leaves", "grad", "export")


class Edit(NamedTuple):
    make: Callable[[Rewrite], object]
    weight: int = 1


# Returns the edits of a level, or None past the last level.
Lister = Callable[[Script, int], Optional[list[Edit]]]


def one_level(lister: Callable[[Script], Iterable[Edit]]) -> Lister:
    @functools.wraps(lister)
    def at_level(script: Script, level: int) -> list[Edit] | None:
        return None if level else list(lister(script))

    return at_level


def repeated(lister: Callable[[Script], Iterable[Edit]]) -> Lister:
    """Lists the same kind of edits at every level, since each edit may allow more. Repeated candidates cost no run."""

    @functools.wraps(lister)
    def at_level(script: Script, level: int) -> list[Edit] | None:
        return (list(lister(script)) or None) if level < MOST_REPEATS else None

    return at_level


def replacing(node: ast.AST, *new: ast.AST) -> Edit:
    return Edit(lambda change: change.replace(node, *new), weight(node))


def removing(*nodes: ast.AST) -> Edit:
    return Edit(lambda change: change.remove(*nodes), sum(map(weight, nodes)))


def together(edits: Iterable[Edit]) -> Edit:
    parts = list(edits)
    return Edit(lambda change: [part.make(change) for part in parts], sum(part.weight for part in parts))


def editable(script: Script) -> list[ast.AST]:
    """Returns all nodes but imported names, steering, scaffolding, and spelled tensors, whose facts must stay true.

    Triton kernels and their launches have passes of their own, if their types are known.
    """
    kernels = script.kernels
    is_typed = any(fact(node).block for node in kernels.owner)
    for_triton = {*kernels.functions, *kernels.descriptions()} if is_typed else set()
    found: list[ast.AST] = []
    stack: list[ast.AST] = [script.tree]
    while stack:
        node = stack.pop()
        if (
            not fact(node).spelled
            and node not in for_triton
            and not (isinstance(node, ast.expr) and node in script.steering)
            and not script.scopes.imported(node)
            and not (script.traits.traced and _is_scaffolding(node, script))
        ):
            found.append(node)
            stack += reversed(children(node))
    return found


def _is_scaffolding(node: ast.AST, script: Script) -> bool:
    """Whether it is a part of a trace's driver that needs all its arguments."""
    return isinstance(node, ast.Call) and last_name(node.func) in SCAFFOLDING and not script.entry_around(node)


def shows_mismatch(node: ast.AST, script: Script) -> bool:
    """Whether a node is the check by which a wrong result shows."""
    return script.traits.wrong_result and is_assertion(node)
