"""What is known of a node beyond its text. Facts sit on nodes, so they follow them through edits."""

from __future__ import annotations

import ast
import dataclasses
import math
from collections.abc import Iterable
from typing import Any

from .tree import Node


@dataclasses.dataclass(frozen=True)
class Tensor:
    library: str  # the name of the package
    dtype: str
    shape: tuple[int, ...]
    traits: tuple[str, ...] = ()  # "variable", or the keyword arguments that PyTorch needs
    values: tuple[str, ...] | None = None  # as source text, row by row
    span: tuple[float, float] | None = None  # the least and greatest value, where there are too many to keep

    @property
    def size(self) -> int:
        return math.prod(self.shape)

    @property
    def type(self) -> str:
        return f"{self.library} {self.dtype}{list(self.shape)}"

    @property
    def is_inexact(self) -> bool:
        return "float" in self.dtype or "complex" in self.dtype

    def but(self, **fields: Any) -> Tensor:
        return dataclasses.replace(self, **fields)


@dataclasses.dataclass(frozen=True, eq=False)
class Fact:
    tensor: Tensor | None = None
    bundle: bool = False  # the value is a container with tensors in it
    spelled: bool = False  # the node is the tensor as `literals` writes it
    constant: str | None = None  # the value as source text, if it was plain and always the same
    varies: bool = False  # the tensor had other types at other times
    callees: tuple[str, ...] = ()  # as Class.method: the methods that a call ran, or a method's own name
    block: tuple[str, ...] = ()  # in a Triton kernel: the value's dtype and sizes
    launch: str | None = None  # of a Triton kernel whose launch failed: the arguments
    unreached: bool = False  # the statement did not run
    mark: int = 0  # as in the Go package graph

    def but(self, **fields: Any) -> Fact:
        return dataclasses.replace(self, **fields)


NOTHING = Fact()
SUSPECT, NAMED = 1, 2

# Printing and parsing again keeps the number and the order of these nodes.
CARRIERS = (ast.stmt, ast.arg, ast.Name, ast.Attribute, ast.Call, ast.Subscript, ast.BinOp, ast.UnaryOp, ast.Compare)


def fact(node: ast.AST) -> Fact:
    found: Fact = node.__dict__.get("fact", NOTHING)
    return found


def with_fact(node: Node, known: Fact) -> Node:
    node.__dict__["fact"] = known
    return node


def facts_of(nodes: Iterable[ast.AST]) -> list[Fact]:
    return [fact(node) for node in nodes if isinstance(node, CARRIERS)]


def attach(nodes: Iterable[ast.AST], facts: list[Fact]) -> None:
    carriers = [node for node in nodes if isinstance(node, CARRIERS)]
    if len(carriers) == len(facts):
        for node, known in zip(carriers, facts):
            if known is not NOTHING:
                with_fact(node, known)


def with_tuples(fields: dict[str, Any]) -> dict[str, Any]:
    """Returns the fields of a Tensor or a Fact as they were before JSON turned their tuples into lists."""
    return {key: tuple(value) if isinstance(value, list) else value for key, value in fields.items()}
