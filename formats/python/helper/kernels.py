"""Finds a script's Triton kernels. Triton compiles their source, so Python never runs it."""

from __future__ import annotations

import ast
from typing import NamedTuple

from .entries import is_compiler
from .facts import fact
from .scopes import Scopes
from .tree import call_values, expression, last_name, walk

OPERATIONS = (ast.Call, ast.BinOp, ast.UnaryOp, ast.Compare, ast.Subscript, ast.AugAssign)
# Values that are cut are made of these calls, and so are the stores that keep a value alive.
GLUE = ("load", "store", "broadcast_to", "to", "zeros", "full")
AHEAD_OF_TIME = ("compile", "ASTSource", "GPUTarget")
# Triton has these run for their effect, whatever becomes of their results.
EFFECTS = ("store", "atomic_", "device_", "static_", "debug_", "inline_asm")


class Block(NamedTuple):
    """The type of a value in a kernel. A scalar has no axis."""

    dtype: str  # its name in triton.language, with a star before it for a pointer
    shape: tuple[int, ...]

    @property
    def is_pointer(self) -> bool:
        return self.dtype.startswith("*")


def block_of(node: ast.AST) -> Block | None:
    dtype, *sizes = fact(node).block or [""]
    return Block(dtype, tuple(map(int, sizes))) if dtype else None


def is_kernel_decorator(node: ast.AST, scopes: Scopes) -> bool:
    callee = node.func if isinstance(node, ast.Call) else node
    return last_name(callee) == "jit" and scopes.package(callee) == "triton"


def is_kernel(node: ast.AST, scopes: Scopes) -> bool:
    return isinstance(node, ast.FunctionDef) and any(is_kernel_decorator(d, scopes) for d in node.decorator_list)


def has_effect(node: ast.AST) -> bool:
    return any(isinstance(part, ast.Call) and last_name(part.func).startswith(EFFECTS) for part in walk(node))


def is_constexpr(annotation: ast.AST | None) -> bool:
    return annotation is not None and "constexpr" in ast.unparse(annotation)


class Kernels:
    """The functions under triton.jit, with those that only other kernels call."""

    def __init__(self, scopes: Scopes) -> None:
        self.scopes = scopes
        self.functions = [n for n in scopes.nodes if isinstance(n, ast.FunctionDef) and is_kernel(n, scopes)]
        # The nodes of their bodies, in the order of the text, each with its function.
        self.owner = {node: function for function in self.functions for part in function.body for node in walk(part)}

    @property
    def are_all(self) -> bool:
        """Whether there are some, and the script gives nothing to another compiler."""
        scopes = self.scopes
        return bool(self.functions) and not any(
            is_compiler(node, scopes) and scopes.package(node) != "triton" for node in scopes.nodes
        )

    def operations(self) -> list[ast.AST]:
        return [node for node in self.owner if isinstance(node, OPERATIONS)]

    def computes(self) -> list[ast.AST]:
        return [n for n in self.operations() if not isinstance(n, ast.Call) or last_name(n.func) not in GLUE]

    def launch_of(self, use: ast.AST) -> ast.Call | None:
        """Returns the call `use[grid](...)` or `use.warmup(...)`, if there is one."""
        owner = self.scopes.parent[use]
        call = self.scopes.parent.get(owner)
        is_launcher = isinstance(owner, ast.Subscript) and owner.value is use or last_name(owner) == "warmup"
        return call if is_launcher and isinstance(call, ast.Call) and call.func is owner else None

    def launches(self) -> list[ast.Call]:
        uses = (use for function in self.functions for use in self.scopes.binding[function].loads)
        return list(filter(None, map(self.launch_of, uses)))

    def compiles(self) -> list[ast.Call]:
        """Returns the calls that compile a kernel with no launch, and those that describe it and its target."""
        calls = (node for node in self.scopes.nodes if isinstance(node, ast.Call))
        return [c for c in calls if last_name(c.func) in AHEAD_OF_TIME and self.scopes.package(c.func) == "triton"]

    def descriptions(self) -> list[ast.AST]:
        """Returns the launches and compiles, and what compiles get through variables, such as a signature."""
        variables = (self.scopes.binding.get(given) for call in self.compiles() for given in call_values(call))
        assignments = filter(None, map(self.scopes.assignment, variables))
        return [*self.launches(), *self.compiles(), *(assigned.value for assigned in assignments)]

    def spelled(self, text: str) -> ast.expr:
        """Parses an expression that says triton.language, and gives that the script's name for it."""
        names = (b.name for b in self.scopes.bindings if self.scopes.imported(b.stores[0]) == "triton.language")
        return expression(text.replace("triton.language", next(names, "triton.language")))
