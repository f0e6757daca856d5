"""Removes the definitions whose last use an edit took away."""

from __future__ import annotations

import ast

from .entries import arguments, driving_calls, find_entries, is_compilation
from .facts import SUSPECT, fact
from .kernels import has_effect, is_kernel
from .scopes import Binding, Scopes
from .tree import DEFINITIONS, IMPORTS, Patch, children, walk


def swept(scopes: Scopes, unused_before: set[str]) -> ast.Module | None:
    """Returns the module without them, or None if there are none. The names in unused_before stay."""
    uses = {binding: len(binding.loads) for binding in scopes.bindings}
    entries = find_entries(scopes)
    drivers = driving_calls(entries)
    passed: dict[ast.AST, list[ast.expr]] = {
        parameter: [arguments(holder)[i] for holder in entry.holders]
        for entry in entries
        for i, parameter in enumerate(entry.parameters)
        if i >= entry.fixed
    }

    def is_inert(node: ast.AST) -> bool:
        known = fact(node)
        if known.spelled or isinstance(node, ast.Lambda):
            return True
        if known.mark & SUSPECT or node in drivers:
            return False
        if isinstance(node, ast.Call):
            is_library = known.tensor or known.bundle or known.constant or scopes.imported(node.func)
            if not is_library or is_compilation(node.func, scopes):
                return False
        return all(map(is_inert, children(node)))

    def definitions(binding: Binding) -> list[ast.AST]:
        if binding.definition in passed:
            return [binding.stores[0], *passed[binding.stores[0]]]
        if is_kernel(binding.scope, scopes):
            return _kernel_assignments(binding, scopes)
        if assigned := scopes.assignment(binding):
            return [assigned] if is_inert(assigned.value) else []
        return binding.stores if all(isinstance(store, (ast.alias, *DEFINITIONS)) for store in binding.stores) else []

    patch, gone = Patch(), set()
    unused = [binding for binding, count in uses.items() if count == 0 and binding.name not in unused_before]
    for binding in unused:
        if isinstance(binding.scope, ast.ClassDef):
            continue
        for definition in definitions(binding):
            patch.remove(definition)
            for node in walk(definition):
                if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load) and node not in gone:
                    gone.add(node)
                    if used := scopes.binding.get(node):
                        uses[used] -= 1
                        unused += [used] * (uses[used] == 0)
    for node in list(patch.replacements):
        owner = scopes.parent[node]
        if isinstance(owner, IMPORTS) and all(alias in patch.replacements for alias in owner.names):
            patch.remove(owner)
    return patch.applied(scopes.module) if patch.replacements else None


def _kernel_assignments(binding: Binding, scopes: Scopes) -> list[ast.AST]:
    """Kernels move their pointers on in loops, so a variable is often assigned several times."""
    owners = [scopes.parent[store] for store in binding.stores]
    return [n for n in owners if isinstance(n, (ast.Assign, ast.AugAssign, ast.AnnAssign)) and not has_effect(n)]
