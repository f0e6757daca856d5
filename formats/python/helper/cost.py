"""Measures a script, so that the Go package can tell which of two is smaller."""

from __future__ import annotations

import ast

from .dataflow import Kind, Op
from .entries import is_assertion, is_compilation
from .facts import fact
from .libraries import is_elaborate
from .script import Script
from .tree import COMPREHENSIONS, blocks, integer, last_name

PLAIN_DTYPES = ("float32", "int32", "bool", "complex64")
LONGEST_COUNTED = 2**40  # keeps the sum of all integers within Go's


def cost(script: Script) -> dict[str, int]:
    ops, nodes = script.flow.ops, script.scopes.nodes
    statements = [node for node in nodes if isinstance(node, ast.stmt)]
    literals = [tensor for _, tensor in script.flow.literals()]
    sizes = [abs(number) for node in nodes if isinstance(node, ast.Constant) and (number := integer(node))]
    odd = [node for node in nodes if isinstance(node, ast.Attribute) and is_odd_dtype(node.attr)]
    structures = sum(bool(blocks(node)) for node in statements) + sum(isinstance(n, COMPREHENSIONS) for n in nodes)
    computes = sum(op.kind == Kind.COMPUTE for op in ops)
    reported = _reported_ops(script) if script.uses_framework else len(statements)
    if script.kernels.are_all:
        computes = reported = 0
    return {
        "hidesMismatch": _hides_mismatch(script),
        "needsFlattening": int(not script.traits.flattened and is_elaborate(script)),
        "stale": script.traits.recorded and not script.traits.flattened,
        "computes": computes + len(script.kernels.computes()),
        "ops": reported + len(script.kernels.operations()),
        "nonInputs": sum(op.kind == Kind.CONSTANT for op in ops) + structures,
        "extent": sum(min(size, LONGEST_COUNTED) for size in [*sizes, *(t.size for t in literals)]),
        "oddTypes": len(odd),
        "untidy": sum(script.untidy),
    }


def is_odd_dtype(name: str) -> bool:
    return (
        name.startswith(("float", "bfloat", "int", "uint", "complex"))
        and name[-1].isdigit()
        and name not in PLAIN_DTYPES
    )


def _hides_mismatch(script: Script) -> int:
    """Returns 0 if a script asserts its result, 1 if it only prints it, and 2 if it shows nothing."""
    nodes = script.scopes.nodes
    traits = script.traits
    if not (traits.wrong_result or traits.prints) or traits.own_error or any(map(is_assertion, nodes)):
        return 0
    prints = [node for node in nodes if isinstance(node, ast.Call) and last_name(node.func) == "print"]
    if all(isinstance(argument, ast.Constant) for call in prints for argument in call.args):
        return 2
    return 0 if traits.prints else 1


def _reported_ops(script: Script) -> int:
    """Counts the tensor ops in functions, and those that are compiled as they are.

    Those at the top level only make inputs, and count if there are no others.
    """

    def computes(op: Op) -> bool:
        tensor = fact(op.node).tensor
        only_fetches = op.source or not op.operands and isinstance(op.node, (ast.Attribute, ast.Subscript))
        return (
            op.kind in (Kind.COMPUTE, Kind.CONSTANT) and not only_fetches and not (tensor and tensor.library == "numpy")
        )

    counted = [op for op in script.flow.ops if computes(op)]
    scopes = script.scopes
    calls = [node for node in scopes.nodes if isinstance(node, ast.Call) and node.args]
    compiled = [call.args[0] for call in calls if is_compilation(call, scopes)]
    inner = sum(scopes.scope[op.node] is not script.tree for op in counted) + sum(
        map(bool, map(scopes.imported, compiled))
    )
    return inner or len(counted)
