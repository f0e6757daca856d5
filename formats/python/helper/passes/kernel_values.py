"""Cuts the values of a Triton kernel, by their recorded types.

A kernel has no results, and its arguments are scalars. So a value that is cut is loaded, and one that loses its user is
stored, through a pointer that is a parameter.
"""

from __future__ import annotations

import ast
from collections.abc import Iterator

from ..facts import Fact, fact, with_fact
from ..kernels import OPERATIONS, Block, block_of, has_effect
from ..scopes import Binding
from ..script import Script
from ..tree import blocks, children, integers, last_name, name, walk
from .edit import Edit, one_level, removing, replacing, together

# How many arguments an access has before its mask.
ACCESSES = {"load": 1, "store": 2}
ADDRESSING = ("arange", "program_id", "num_programs", "cdiv", "min", "minimum", "multiple_of", "max_contiguous", "to")
MOST_STATEMENTS = 1 << 12


def _typed(node: ast.expr, block: Block) -> ast.expr:
    return with_fact(node, Fact(block=(block.dtype, *map(str, block.shape))))


def _pointers(at: ast.AST, block: Block, script: Script) -> ast.expr | None:
    """Returns a parameter in the block's shape. It points to the block's dtype, if one does."""
    found: list[tuple[bool, int, str, Block]] = []
    for parameter in script.kernels.owner[at].args.args:
        loads = script.scopes.binding[parameter].loads
        known = {block_of(node) for node in [parameter, *loads]} - {None}
        if len(known) == 1 and (pointer := known.pop()) and pointer.is_pointer and not pointer.shape:
            found.append((pointer.dtype[1:] != block.dtype.lstrip("*"), len(found), parameter.arg, pointer))
    if not found:
        return None
    *_, parameter_name, pointer = min(found)
    base = _typed(name(parameter_name), pointer)
    call = ast.Call(ast.Attribute(base, "broadcast_to", ast.Load()), [ast.Constant(n) for n in block.shape], [])
    return _typed(call, Block(pointer.dtype, block.shape)) if block.shape else base


def _stand_in(node: ast.AST, block: Block, script: Script) -> ast.expr:
    """A load, since the compiler would fold a constant."""
    spelled, pointers = script.kernels.spelled, _pointers(node, block, script)
    if not pointers:
        return _typed(spelled(f"triton.language.full({block.shape}, 1, triton.language.{block.dtype})"), block)
    load: ast.expr = ast.Call(spelled("triton.language.load"), [pointers], [])
    if fact(pointers).block[0] != "*" + block.dtype:
        load = ast.Call(ast.Attribute(load, "to", ast.Load()), [spelled(f"triton.language.{block.dtype}")], [])
    return _typed(load, block)


@one_level
def accesses(script: Script) -> Iterator[Edit]:
    """Takes the pointer arithmetic and the mask from a load or a store. It then reaches only the first element."""
    for call in script.kernels.operations() if script.traits.recorded else ():
        if not isinstance(call, ast.Call) or not call.args or script.scopes.package(call.func) != "triton":
            continue
        needed, block = ACCESSES.get(last_name(call.func), 0), block_of(call.args[0])
        if needed and block and block.is_pointer and (pointers := _pointers(call, block, script)):
            masks = [*call.args[needed:], *(given for given in call.keywords if given.arg != "value")]
            if block_of(pointers) == block and (masks or ast.unparse(pointers) != ast.unparse(call.args[0])):
                yield together([replacing(call.args[0], pointers), removing(*masks)])


def ends(script: Script, level: int) -> list[Edit] | None:
    """Bisects for the last statement that the bug needs. Each level tries to cut one power of two of them."""
    count = MOST_STATEMENTS >> level
    if not count or not script.kernels.functions or not script.traits.recorded:
        return None
    found = []
    for kernel in script.kernels.functions:
        statements = [node for node in walk(kernel) if isinstance(node, ast.stmt) and not blocks(node)]
        starts = [i for i, statement in enumerate(statements) if not _is_sink(statement)]
        if count < len(starts) and not any(isinstance(node, ast.Return) and node.value for node in statements):
            found.append(_without(statements[starts[-count] :], statements[: starts[-count]], script))
    return found


def _is_sink(statement: ast.stmt) -> bool:
    """Whether it only keeps a variable alive."""
    call = statement.value if isinstance(statement, ast.Expr) else None
    is_store = isinstance(call, ast.Call) and last_name(call.func) == "store"
    return is_store and not any(isinstance(node, (ast.BinOp, ast.keyword)) for node in walk(statement))


def _without(gone: list[ast.stmt], kept: list[ast.stmt], script: Script) -> Edit:
    """Puts stores in the place of statements, for the variables that they were the first to read."""
    scopes = script.scopes
    unread: dict[Binding | None, ast.stmt] = {}  # the assignments that nothing kept reads, by variable
    for statement in kept:
        names = [node for node in walk(statement) if isinstance(node, ast.Name)]
        for variable in names:
            unread.pop(scopes.binding.get(variable), None)
        unread.update({scopes.binding[n]: statement for n in names if isinstance(n.ctx, ast.Store)})

    def sinks(statement: ast.stmt) -> Iterator[ast.stmt]:
        for node in walk(statement):
            if isinstance(node, ast.Name) and (block := block_of(node)):
                source, pointers = unread.pop(scopes.binding.get(node), None), _pointers(node, block, script)
                if source and pointers and not _is_address(source, block):
                    yield ast.Expr(ast.Call(script.kernels.spelled("triton.language.store"), [pointers, node], []))

    return together(replacing(statement, *sinks(statement)) for statement in gone)


def _is_address(source: ast.stmt, block: Block) -> bool:
    calls = [last_name(node.func) for node in walk(source) if isinstance(node, ast.Call)]
    return block.is_pointer or "int" in block.dtype and all(callee in ADDRESSING for callee in calls)


def cuts(script: Script, level: int) -> list[Edit] | None:
    """Level 0 has the values of variables, and level 1 those inside expressions."""
    if level > 1 or not script.traits.recorded:
        return None
    computes, found = set(script.kernels.computes()), []
    for node in script.kernels.operations():
        block, is_assigned = block_of(node), isinstance(script.scopes.parent[node], ast.Assign)
        if block and not block.is_pointer and is_assigned != bool(level) and not has_effect(node):
            if not computes.isdisjoint(walk(node)):
                found.append(replacing(node, _stand_in(node, block, script)))
    return found


def bypasses(script: Script, level: int) -> list[Edit] | None:
    """Replaces an op by an operand: first by one of its own type, then by the first and the second of any type."""
    if level > 2:
        return None
    found = []
    for node in script.kernels.operations():
        operands = _operands(node)
        same = [part for part in operands if block_of(part) == block_of(node)][:1]
        choices = same if level == 0 else [part for part in operands if part not in same][level - 1 : level]
        found += [replacing(node, choice) for choice in choices]
    return found


def _operands(node: ast.AST) -> list[ast.AST]:
    """Returns those that might stand in for an op. An op has no type if the front end failed before it."""
    is_reshaping = (
        isinstance(node, ast.Subscript) or isinstance(node, ast.Call) and last_name(node.func) == "broadcast_to"
    )
    if is_reshaping or isinstance(node, ast.stmt) or has_effect(node):
        return []
    parts = [part.value if isinstance(part, (ast.Attribute, ast.keyword)) else part for part in children(node)]
    if block := block_of(node):
        return [part for part in parts if (known := block_of(part)) and known.is_pointer == block.is_pointer]
    return [part for part in parts if isinstance(part, OPERATIONS) or block_of(part)]


@one_level
def scalars(script: Script) -> Iterator[Edit]:
    """Makes scalars of the blocks of one element."""
    edits = []
    for call in script.kernels.operations():
        if isinstance(call, ast.Call) and isinstance(call.func, ast.Attribute) and call.func.attr == "broadcast_to":
            if set(integers(call.args) or ()) == {1}:
                edits.append(replacing(call, call.func.value))
    yield from [together(edits)] if edits else []
