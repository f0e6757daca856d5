"""Removes arguments of calls, and elements of lists, tuples, sets and dictionaries."""

from __future__ import annotations

import ast
from collections.abc import Iterator, Sequence

from ..entries import is_compilation
from ..facts import fact
from ..resize import shape_arguments
from ..script import Script
from ..tree import SEQUENCES, integers, last_name
from .edit import Edit, editable, removing, shows_mismatch

# A call of one of these needs the argument after its tensor.
NEEDS_SECOND = ("cast", "astype", "reshape", "broadcast_to", "tile", "pad", "concat", "expand_dims", "split", "one_hot")
ESSENTIAL_KEYWORDS = ("jit_compile", "dtype", "preferred_element_type")


def edits(script: Script, level: int) -> list[Edit] | None:
    """Level 0 has the options that seldom matter, and level 1 the rest."""
    if level > 1:
        return None
    parts = (nodes for owner in editable(script) for nodes in _parts(owner, script))
    return [removing(*nodes) for nodes in parts if _level(nodes[0]) == level and nodes[0] not in script.steering]


def _level(node: ast.AST) -> int:
    return int(not isinstance(node, ast.keyword) or node.arg in ESSENTIAL_KEYWORDS)


def _parts(node: ast.AST, script: Script) -> Iterator[Sequence[ast.AST]]:
    if isinstance(node, ast.Call):
        yield from ([part] for part in _optional_arguments(node, script))
    elif isinstance(node, ast.Dict) and all(node.keys):
        yield from ([key, value] for key, value in zip(node.keys, node.values) if key)
    elif isinstance(node, (ast.Set, *SEQUENCES)) and _has_free_length(node, script):
        # An op seldom accepts a shorter list of numbers, so only the last one is tried.
        is_option = integers(node.elts) and any(map(script.flow.is_op, script.scopes.ancestors(node)))
        yield from ([item] for item in node.elts[-1 if is_option else 0 :])
    elif isinstance(node, ast.comprehension):
        yield from ([test] for test in node.ifs)
    elif isinstance(node, ast.Assert) and node.msg:
        yield [node.msg]
    elif isinstance(node, ast.withitem) and node.optional_vars:
        if (binding := script.scopes.binding.get(node.optional_vars)) and not binding.loads:
            yield [node.optional_vars]


def _optional_arguments(call: ast.Call, script: Script) -> list[ast.AST]:
    flow, callee = script.flow, script.scopes.binding.get(call.func)
    keywords: list[ast.AST] = [keyword for keyword in call.keywords if keyword.value not in flow.value_at]
    is_own = callee and not isinstance(callee.stores[0], ast.alias)
    if fact(call).callees or callee and isinstance(callee.stores[0], ast.FunctionDef):
        return []  # these go with their parameters
    if is_own or flow.is_driver(call) or is_compilation(call, script.scopes) or shows_mismatch(call, script):
        return keywords
    if not flow.is_op(call):
        return [*call.args[len(call.args) == 1 and last_name(call.func) != "print" :], *keywords]
    needs_all = last_name(call.func) in NEEDS_SECOND or (script.scopes.imported(call.func) or "").startswith("jax.lax.")
    last = call.args[-1] if len(call.args) > 1 and not needs_all else None
    return [last, *keywords] if last and last not in flow.value_at else keywords


def _has_free_length(node: ast.Set | ast.Tuple | ast.List, script: Script) -> bool:
    owner = script.scopes.parent[node]
    if not isinstance(getattr(node, "ctx", ast.Load()), ast.Load) or any(node in e.holders for e in script.entries):
        return False
    # In a compiled function, lists of lists are paddings or dimension numbers.
    holds_lists = isinstance(owner, (ast.Call, ast.keyword)) and all(isinstance(item, SEQUENCES) for item in node.elts)
    if (holds_lists or isinstance(owner, SEQUENCES)) and script.entry_around(node):
        return False
    if isinstance(owner, ast.Call) and (tensor := fact(owner).tensor):
        return len(node.elts) > 1 and shape_arguments(owner, tensor.shape) is not node.elts
    is_result = (
        isinstance(owner, ast.Return) and script.traits.flattened and script.entry_around(script.scopes.scope[node])
    )
    return not is_result
