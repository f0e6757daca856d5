"""Writes library calls in their shortest usual way, and general functions as their special cases."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from typing import NamedTuple

from ..dataflow import OPERATORS
from ..facts import fact, with_fact
from ..script import Script
from ..tree import SEQUENCES, call_values, changed, integer
from .edit import Edit, editable, one_level, replacing, together

BINARY = {function: operator for operator, function in OPERATORS.items() if issubclass(operator, ast.operator)}
BINARY.update(sub=ast.Sub, mul=ast.Mult, addv2=ast.Add)
# TensorFlow also exports these at its top level.
TOP_LEVEL = """abs acos argmax argmin asin asinh atan cos cosh cumsum exp floor maximum minimum negative pow reduce_all
reduce_any reduce_max reduce_mean reduce_min reduce_prod reduce_sum round sigmoid sign sin sinh sqrt square tan tanh"""


class SpecialCase(NamedTuple):
    """A function of the same module that does the commonest job of a general one."""

    name: str
    operands: slice  # the positional arguments that it takes over
    implied: tuple[str, ...]  # the keywords that it lacks


CONVOLUTION_OPTIONS = ("lhs_dilation", "rhs_dilation", "dimension_numbers", "feature_group_count", "batch_group_count")
SPECIAL_CASES = {
    "dot_general": SpecialCase("dot", slice(2), ("dimension_numbers",)),
    "tensordot": SpecialCase("matmul", slice(2), ("axes", "dims")),
    "einsum": SpecialCase("matmul", slice(1, 3), ("optimize",)),
    "addmm": SpecialCase("mm", slice(1, 3), ("alpha", "beta")),
    "baddbmm": SpecialCase("bmm", slice(1, 3), ("alpha", "beta")),
    "conv_general_dilated": SpecialCase("conv", slice(4), CONVOLUTION_OPTIONS),
    "conv_with_general_padding": SpecialCase("conv", slice(4), CONVOLUTION_OPTIONS),
}


@one_level
def edits(script: Script) -> Iterator[Edit]:
    for node in editable(script):
        path = script.scopes.imported(node.func) if isinstance(node, ast.Call) else None
        if not isinstance(node, ast.Call) or not path or not fact(node).tensor:
            continue
        function, given = path.rpartition(".")[2].lower(), call_values(node)
        if function in BINARY and len(given) == 2:
            yield replacing(node, with_fact(ast.BinOp(given[0], BINARY[function](), given[1]), fact(node)))  # type: ignore[arg-type]
        elif path.startswith("torch.") and (unpacked := list(_unpacked_sizes(given))):
            yield together(unpacked)
        elif isinstance(node.func, ast.Attribute) and isinstance(node.func.value, ast.Attribute):
            if path.startswith("tensorflow.math.") and function in TOP_LEVEL.split():
                yield replacing(node.func.value, node.func.value.value)
        if isinstance(node.func, ast.Attribute) and (special := SPECIAL_CASES.get(function)):
            callee, operands = changed(node.func, attr=special.name), node.args[special.operands]
            options = [keyword for keyword in node.keywords if keyword.arg not in special.implied]
            if len(operands) >= 2:
                yield replacing(node, changed(node, func=callee, args=operands, keywords=options))


def _unpacked_sizes(arguments: list[ast.expr]) -> Iterator[Edit]:
    """PyTorch takes a number for a list of one."""
    for node in arguments:
        if isinstance(node, SEQUENCES) and len(node.elts) == 1 and integer(node.elts[0]) is not None:
            yield replacing(node, node.elts[0])
