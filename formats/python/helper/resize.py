"""Gives tensors new shapes, and changes the numbers in the source that say those shapes."""

from __future__ import annotations

import ast
import re
from collections.abc import Mapping, Sequence

from .dataflow import Op, Value
from .facts import Tensor, fact, with_fact
from .literals import cropped
from .script import Change
from .tree import SEQUENCES, call_values, changed, expression, integer, integers, last_name

DROPPED = -2  # as in the Go package shapes
AXIS_KEYWORDS = ("axis", "axes", "dim", "dims", "perm", "dimension")
TAKES_AXIS_SECOND = re.compile(r"(arg|cum|reduce_)?(max|min|sum|prod|mean|sort|any|all)|softmax|flip|rev(erse)?")

# For each axis the positions that are kept, or None to drop an axis of size 1.
Window = Sequence["range | None"]


def leading(sizes: Sequence[int]) -> Window:
    return [None if size == DROPPED else range(size) for size in sizes]


def resize(change: Change, windows: Mapping[Value, Window]) -> None:
    flow = change.script.flow
    for value in flow.values:
        if value not in windows or not value.tensor:
            continue
        window = windows[value]
        tensor = cropped(value.tensor, [range(1) if kept is None else kept for kept in window])
        tensor = tensor.but(shape=tuple(len(kept) for kept in window if kept is not None))
        if fact(value.node).spelled:
            change.replace(value.node, change.script.speller.literal(tensor))
            continue
        change.replace(value.node, with_fact(changed(value.node), fact(value.node).but(tensor=tensor)))
        if value.op and value.op.node is value.node:
            _restate_sizes(change, value.op, value.tensor, window)
    for op in flow.ops:
        if isinstance(op.node, ast.Call) and op.operands and None in windows.get(op.operands[0], ()):
            _renumber_axes(change, op.node, windows[op.operands[0]])


def shape_arguments(call: ast.Call, shape: Sequence[int]) -> Sequence[ast.expr] | None:
    """Returns the integers by which a call states the shape of its result."""
    given = call_values(call, skipping=AXIS_KEYWORDS)
    for items in [*(node.elts for node in given if isinstance(node, SEQUENCES)), call.args]:
        sizes = integers(items)
        if sizes and len(sizes) == len(shape) and all(size in (-1, actual) for size, actual in zip(sizes, shape)):
            return items
    return None


def _restate_sizes(change: Change, op: Op, old: Tensor, window: Window) -> None:
    node = op.node
    new_size = {size: len(kept) for size, kept in zip(old.shape, window) if kept is not None and len(kept) != size}
    if isinstance(node, ast.Subscript):
        for part in node.slice.elts if isinstance(node.slice, ast.Tuple) else [node.slice]:
            upper = integer(part.upper) if isinstance(part, ast.Slice) and not part.step else None
            if isinstance(part, ast.Slice) and upper and (size := upper - (integer(part.lower) or 0)) in new_size:
                change.replace(part, ast.Slice(upper=ast.Constant(new_size[size])))
    elif isinstance(node, ast.Call) and (items := shape_arguments(node, old.shape)):
        for item, kept in zip(items, window):
            if kept is None:
                change.remove(item)
            elif integer(item) != -1:
                change.replace(item, ast.Constant(len(kept)))
    elif isinstance(node, ast.Call):
        # A size that no operand has comes from an argument, as in arange(8) or top_k(x, k=8).
        inherited = {size for operand in op.operands if operand.tensor for size in operand.tensor.shape}
        for argument in call_values(node, skipping=AXIS_KEYWORDS):
            if (stated := integer(argument)) and stated in new_size and stated not in inherited:
                change.replace(argument, ast.Constant(new_size[stated]))


def _renumber_axes(change: Change, call: ast.Call, window: Window) -> None:
    stated = [keyword.value for keyword in call.keywords if keyword.arg in AXIS_KEYWORDS]
    if TAKES_AXIS_SECOND.fullmatch(last_name(call.func)):
        stated += call.args[1:2] if change.script.scopes.imported(call.func) else call.args[:1]
    for axes in stated:
        is_list = isinstance(axes, SEQUENCES)
        for item in axes.elts if isinstance(axes, SEQUENCES) else [axes]:
            axis = integer(item)
            if axis is None or not 0 <= axis < len(window):
                continue
            if is_list and window[axis] is None:
                change.remove(item)
            else:
                change.replace(item, expression(str(sum(kept is not None for kept in window[:axis]))))
