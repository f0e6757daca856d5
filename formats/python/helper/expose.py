"""Makes a flat script return every value, so that one run tells which is the first to go wrong."""

from __future__ import annotations

import ast

from .dataflow import Kind
from .rewrite import is_unconditional
from .script import Script
from .tree import Patch, name


def exposed(script: Script) -> tuple[str, list[int]]:
    """Returns the text, and the position in `script.flow.ops` of the op behind each result."""
    if len(script.entries) != 1 or not isinstance(last := script.entries[0].function.body[-1], ast.Return):
        return script.text, []
    variables = {
        i: value.binding.name
        for i, op in enumerate(script.flow.ops)
        if op.kind == Kind.COMPUTE and is_unconditional(op.node, script.entries[0], script)
        for value in op.results[:1]
        if value.binding and value.tensor and value.tensor.is_inexact
    }
    patch = Patch()
    patch.replace(last, ast.Return(ast.Tuple(list(map(name, variables.values())), ast.Load())))
    return ast.unparse(patch.applied(script.tree)) + "\n", list(variables)
