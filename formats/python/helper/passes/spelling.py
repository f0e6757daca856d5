"""Writes library calls in their shortest usual way."""

from __future__ import annotations

import ast
from collections.abc import Iterator

from ..dataflow import OPERATORS
from ..facts import fact, with_fact
from ..script import Script
from ..tree import call_values, changed, last_name
from .edit import Edit, editable, one_level, replacing

BINARY = {function: operator for operator, function in OPERATORS.items() if issubclass(operator, ast.operator)}
BINARY.update(sub=ast.Sub, mul=ast.Mult, addv2=ast.Add)
# TensorFlow also exports these at its top level.
TOP_LEVEL = """abs acos argmax argmin asin asinh atan cos cosh cumsum exp floor maximum minimum negative pow reduce_all
reduce_any reduce_max reduce_mean reduce_min reduce_prod reduce_sum round sigmoid sign sin sinh sqrt square tan tanh"""


@one_level
def edits(script: Script) -> Iterator[Edit]:
    for node in editable(script):
        path = script.scopes.imported(node.func) if isinstance(node, ast.Call) else None
        if not isinstance(node, ast.Call) or not path or not fact(node).tensor:
            continue
        function, given = path.rpartition(".")[2].lower(), call_values(node)
        if function in BINARY and len(given) == 2:
            yield replacing(node, with_fact(ast.BinOp(given[0], BINARY[function](), given[1]), fact(node)))  # type: ignore[arg-type]
        elif isinstance(node.func, ast.Attribute) and isinstance(node.func.value, ast.Attribute):
            if path.startswith("tensorflow.math.") and function in TOP_LEVEL.split():
                yield replacing(node.func.value, node.func.value.value)
        if last_name(node.func) == "dot_general" and isinstance(node.func, ast.Attribute):
            options = [keyword for keyword in node.keywords if keyword.arg != "dimension_numbers"]
            yield replacing(
                node, changed(node, func=changed(node.func, attr="dot"), args=node.args[:2], keywords=options)
            )
