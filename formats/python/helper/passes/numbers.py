"""Makes the numbers and strings in the source smaller."""

from __future__ import annotations

import ast
import collections

from ..facts import fact
from ..resize import shape_arguments
from ..script import Script
from .edit import Edit, editable, replacing, together

BITS = 40
PLAIN = 4  # numbers up to this are left alone


def edits(script: Script, level: int) -> list[Edit] | None:
    """Tries 1 and 2, then bisects by taking away one power of two a level. Equal numbers change together."""
    equal = collections.defaultdict(list)
    for node in editable(script):
        if isinstance(node, ast.Constant) and type(node.value) in (int, float, str) and not _is_fixed(node, script):
            equal[type(node.value), node.value].append(node)
    if level > 2 + BITS or level > 1 and not any(isinstance(value, int) and value > PLAIN for _, value in equal):
        return None
    targets = {key: _smaller(key[1], level, script.traits.slow) for key in equal}
    return [
        together(replacing(n, ast.Constant(new)) for n in equal[key]) for key, new in targets.items() if new is not None
    ]


def _smaller(value: object, level: int, coarsely: bool) -> int | str | None:
    if isinstance(value, str):
        return "" if level == 0 and value else None
    if isinstance(value, float):
        return level + 1 if level < 2 else None
    assert isinstance(value, int)
    if level < 2:
        return level + 1 if value > level + 1 else None
    less = value - (1 << (BITS + 2 - level))
    if coarsely and 4 * less > 3 * value:
        return None  # a slow run for each bit would only find the edge of what is accepted, where noise decides
    return less if less >= PLAIN else None


def _is_fixed(node: ast.Constant, script: Script) -> bool:
    """Whether it is a size that follows the shapes of tensors, or a string that a library interprets."""
    if isinstance(node.value, str):
        return script.uses_framework
    call = next((owner for owner in script.scopes.ancestors(node) if isinstance(owner, ast.Call)), None)
    tensor = fact(call).tensor if call else None
    return bool(call and tensor and node in (shape_arguments(call, tensor.shape) or ()))
