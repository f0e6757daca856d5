"""Simplifies the contents and the element types of tensors."""

from __future__ import annotations

import ast
from collections.abc import Callable, Iterator

from ..cost import is_odd_dtype
from ..facts import Tensor, fact, with_fact
from ..resize import resize
from ..script import Script
from ..tree import changed
from .edit import Edit, editable, repeated, replacing, together

MOST_HALVINGS = 64


def _rounded(digits: int) -> Callable[[Tensor], Tensor]:
    def simplify(tensor: Tensor) -> Tensor:
        if tensor.values is None or "float" not in tensor.dtype:
            return tensor
        return tensor.but(values=tuple(repr(float(f"{float(value):.{digits}g}")) for value in tensor.values))

    return simplify


SIMPLIFICATIONS: list[Callable[[Tensor], Tensor]] = [
    lambda tensor: tensor.but(values=None, span=None),
    lambda tensor: tensor.but(traits=()),
    _rounded(1),
    _rounded(3),
]


def plain_values(script: Script, level: int) -> list[Edit] | None:
    if level >= len(SIMPLIFICATIONS):
        return None
    simpler = [(node, tensor, SIMPLIFICATIONS[level](tensor)) for node, tensor in script.flow.literals()]
    return [replacing(node, script.speller.literal(new)) for node, old, new in simpler if new != old]


def halves(script: Script, level: int) -> list[Edit] | None:
    """Keeps either half of all the axes of one size, since the value that matters may lie anywhere.

    Each level lists the same edits, so it costs nothing once none of them helps.
    """
    sizes = {size for _, tensor in script.flow.literals() if tensor.values for size in tensor.shape if size > 1}
    if not sizes or level >= MOST_HALVINGS:
        return None

    shapes = {value: value.tensor.shape for value in script.flow.values if value.tensor}

    def keeping(size: int, axis: int | None, kept: range) -> Edit:
        def window(shape: tuple[int, ...]) -> list[range]:
            return [kept if n == size and axis in (None, i) else range(n) for i, n in enumerate(shape)]

        return Edit(lambda change: resize(change, {v: window(shape) for v, shape in shapes.items() if size in shape}))

    # A batch may be as long as another axis by chance, so its axis is also tried alone.
    batches = {t.shape[0] for _, t in script.flow.literals() if t.values and t.shape and t.shape[0] in t.shape[1:]}
    choices = [(size, axis) for axis, found in ((None, sizes), (0, batches & sizes)) for size in sorted(found)[::-1]]
    return [keeping(n, axis, kept) for n, axis in choices for kept in (range((n + 1) // 2), range(n // 2, n))]


@repeated
def batch_axes(script: Script) -> Iterator[Edit]:
    """Drops a leading axis of size 1 from one input. The shape passes miss it if recorded types are out of date."""
    for node, tensor in script.flow.literals():
        if len(tensor.shape) > 2 and tensor.shape[0] == 1:
            yield replacing(node, script.speller.literal(tensor.but(shape=tensor.shape[1:])))


def plain_types(script: Script, level: int) -> list[Edit] | None:
    """Level 0 turns each element type into float32, and level 1 into the plain type of its kind."""
    if level > 1:
        return None
    mentions = [node for node in script.scopes.nodes if isinstance(node, ast.Attribute) and is_odd_dtype(node.attr)]
    dtypes = [*(node.attr for node in mentions), *(tensor.dtype for _, tensor in script.flow.literals())]
    targets = {
        old: "float32" if level == 0 else _plain_kin(old) for old in dtypes if not old.startswith(("key", "str"))
    }
    return [together(_retyped(script, old, new)) for old, new in targets.items() if old != new]


def _plain_kin(dtype: str) -> str:
    return next((plain for kind, plain in (("int", "int32"), ("complex", "complex64")) if kind in dtype), dtype)


def _retyped(script: Script, old: str, new: str) -> Iterator[Edit]:
    for value in script.flow.values:
        if value.tensor and value.tensor.dtype == old:
            tensor = value.tensor.but(dtype=new)
            if tensor.values and new == "float32":
                tensor = tensor.but(values=None if "complex" in old else tuple(map(_as_float, tensor.values)))
            retyped = with_fact(changed(value.node), fact(value.node).but(tensor=tensor))
            yield replacing(value.node, script.speller.literal(tensor) if fact(value.node).spelled else retyped)
    for owner in editable(script):
        for node in ast.iter_child_nodes(owner):
            if isinstance(node, ast.Attribute) and node.attr == old and script.scopes.imported(node):
                yield replacing(node, changed(node, attr=new))


def _as_float(text: str) -> str:
    return repr(float({"True": "1", "False": "0"}.get(text, text)))
