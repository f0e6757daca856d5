"""Which definition each name refers to."""

from __future__ import annotations

import ast
import builtins
import dataclasses
from collections.abc import Iterator

from .tree import COMPREHENSIONS, DEFINITIONS, FUNCTIONS, children

SCOPES = (*DEFINITIONS, ast.Lambda, *COMPREHENSIONS)
PREDEFINED = {*dir(builtins), "__file__", "__class__"}


@dataclasses.dataclass(eq=False)
class Binding:
    """A variable: one name in one scope."""

    name: str
    scope: ast.AST
    stores: list[ast.AST] = dataclasses.field(default_factory=list)
    loads: list[ast.Name] = dataclasses.field(default_factory=list)

    @property
    def definition(self) -> ast.AST | None:
        """The node that binds the name, if only one does."""
        return self.stores[0] if len(self.stores) == 1 else None


def _bound_name(node: ast.AST) -> str | None:
    if isinstance(node, ast.Name):
        return None if isinstance(node.ctx, ast.Load) else node.id
    if isinstance(node, ast.arg):
        return node.arg
    if isinstance(node, ast.alias):
        return node.asname or node.name.partition(".")[0]
    # Definitions, exception handlers and the captures of patterns.
    found = node.__dict__.get("name") or node.__dict__.get("rest")
    return found if isinstance(found, str) else None


class Scopes:
    def __init__(self, module: ast.Module) -> None:
        self.module = module
        self.nodes: list[ast.AST] = []  # in the order of `walk`
        self.parent: dict[ast.AST, ast.AST] = {}
        self.scope: dict[ast.AST, ast.AST] = {module: module}
        self.binding: dict[ast.AST, Binding] = {}  # of each store and each load that has one
        self.unbound: dict[str, list[ast.Name]] = {}
        self._table: dict[tuple[ast.AST, str], Binding] = {}
        self._survey()
        self._resolve()

    def _survey(self) -> None:
        stack: list[ast.AST] = [self.module]
        while stack:
            node = stack.pop()
            self.nodes.append(node)
            parts = children(node)
            if not parts:
                continue
            outer = self.scope[node]
            inner = node if isinstance(node, SCOPES) else outer
            for part in parts:
                self.parent[part] = node
                self.scope[part] = inner
            if isinstance(node, DEFINITIONS):
                self.scope.update((part, outer) for part in parts if not isinstance(part, (ast.stmt, ast.arguments)))
            elif isinstance(node, ast.arguments):
                self.scope.update((part, self.scope[outer]) for part in parts if not isinstance(part, ast.arg))
            elif isinstance(node, ast.comprehension) and node is getattr(outer, "generators", [None])[0]:
                self.scope[node.iter] = self.scope[outer]
            stack += reversed(parts)

    def _resolve(self) -> None:
        declared = {
            (self.scope[node], name): node
            for node in self.nodes
            if isinstance(node, (ast.Global, ast.Nonlocal))
            for name in node.names
        }
        loads, rebindings = [], []
        for node in self.nodes:
            if (name := _bound_name(node)) is not None:
                scope = self.scope[node]
                while isinstance(scope, COMPREHENSIONS) and isinstance(self.parent[node], ast.NamedExpr):
                    scope = self.scope[scope]
                if (scope, name) in declared:
                    rebindings.append((node, name, declared[scope, name]))
                else:
                    self._store(node, scope, name)
            elif isinstance(node, ast.Name):
                loads.append(node)
        for node, name, declaration in rebindings:
            outer = self._lookup(name, self.scope[node]) if isinstance(declaration, ast.Nonlocal) else None
            self._store(node, outer.scope if outer else self.module, name)
        for load in loads:
            if binding := self._lookup(load.id, self.scope[load]):
                binding.loads.append(load)
                self.binding[load] = binding
            elif load.id not in PREDEFINED:
                self.unbound.setdefault(load.id, []).append(load)

    def _store(self, node: ast.AST, scope: ast.AST, name: str) -> None:
        if (scope, name) not in self._table:
            self._table[scope, name] = Binding(name, scope)
        self.binding[node] = self._table[scope, name]
        self.binding[node].stores.append(node)

    def _lookup(self, name: str, scope: ast.AST) -> Binding | None:
        found = self._table.get((scope, name))
        while found is None and scope is not self.module:
            scope = self.scope[scope]
            if not isinstance(scope, ast.ClassDef):
                found = self._table.get((scope, name))
        return found

    @property
    def bindings(self) -> list[Binding]:
        return list(self._table.values())

    def ancestors(self, node: ast.AST) -> Iterator[ast.AST]:
        while node is not self.module:
            node = self.parent[node]
            yield node

    def is_inside(self, node: ast.AST, outer: ast.AST) -> bool:
        return node is outer or outer in self.ancestors(node)

    def statement(self, node: ast.AST) -> ast.stmt:
        while not isinstance(node, ast.stmt):
            node = self.parent[node]
        return node

    def is_method(self, node: ast.AST) -> bool:
        return isinstance(node, FUNCTIONS) and isinstance(self.scope[node], ast.ClassDef)

    def assignment(self, binding: Binding | None) -> ast.Assign | None:
        """Returns the statement `name = value`, if nothing else binds the name."""
        owner = self.parent[binding.stores[0]] if binding and binding.definition else None
        return owner if isinstance(owner, ast.Assign) and len(owner.targets) == 1 else None

    def target(self, value: ast.AST) -> Binding | None:
        """Returns the variable that is assigned this expression and nothing else."""
        owner = self.parent[value]
        if not isinstance(owner, ast.Assign) or owner.value is not value:
            return None
        binding = self.binding.get(owner.targets[0])
        return binding if binding and self.assignment(binding) and not isinstance(binding.scope, ast.ClassDef) else None

    def imported(self, node: ast.AST) -> str | None:
        """Returns the full name of what a dotted name takes from an import, such as jax.numpy.abs."""
        if isinstance(node, ast.Attribute):
            base = self.imported(node.value)
            return base and f"{base}.{node.attr}"
        binding = self.binding.get(node)
        alias = binding.stores[0] if binding else None
        if not isinstance(alias, ast.alias):
            return None
        owner = self.parent[alias]
        if isinstance(owner, ast.ImportFrom):
            return f"{owner.module}.{alias.name}"
        return alias.name if alias.asname else alias.name.partition(".")[0]

    def package(self, node: ast.AST) -> str:
        """Returns the top-level package that a dotted name is imported from, or nothing."""
        return (self.imported(node) or "").partition(".")[0]
