"""Canonical names: short, sequential and free of the user's words."""

from __future__ import annotations

import ast
import collections
import itertools
from collections.abc import Iterator

from .kernels import is_kernel
from .scopes import Binding, Scopes
from .tree import DEFINITIONS, FUNCTIONS, last_name

Renames = dict[ast.AST, str]

# The first names of each role, and the prefix of the numbered ones that follow.
ROLES = {
    "parameter": ("x y z w", "x"),
    "local": ("", "v"),
    "global": ("a b c d e", "a"),
    "function": ("model", "model"),
    "kernel": ("kernel", "kernel"),
    "helper": ("f g h", "g"),
    "class": ("Model", "Class"),
    "attribute": ("", "m"),
}
# Methods that libraries call by name.
HOOKS = ("call", "build", "forward", "setup", "setUp")


def renamings(scopes: Scopes) -> list[Renames]:
    """Returns the nodes to rename in each group: variables, definitions and attributes."""
    keywords = {node.arg for node in scopes.nodes if isinstance(node, ast.keyword)}
    keywords |= {node.value for node in scopes.nodes if isinstance(node, ast.Constant) and isinstance(node.value, str)}
    keywords |= {name for node in scopes.nodes if isinstance(node, (ast.Global, ast.Nonlocal)) for name in node.names}
    roles = {binding: _role(binding, keywords, scopes) for binding in scopes.bindings}
    reserved = {binding.name for binding, role in roles.items() if not role} | set(scopes.unbound)
    supplies: dict[tuple[str, ast.AST], Iterator[str]] = {}
    variables: Renames = {}
    definitions: Renames = {}
    for binding, role in roles.items():
        if not role:
            continue
        key = (role, _outermost_function(binding.scope, scopes) if role in ("parameter", "local") else scopes.module)
        for i, version in enumerate(_versions(binding, scopes)):
            key = ("local", key[1]) if i and role == "parameter" else key
            if key not in supplies:
                supplies[key] = _supply(key[0], reserved)
            if (name := next(supplies[key])) != binding.name:
                group = definitions if isinstance(binding.stores[0], DEFINITIONS) else variables
                group.update(dict.fromkeys(version, name))
    return [variables, definitions, _attributes(scopes)]


def rename(renames: Renames) -> None:
    """Renames in place."""
    for node, name in renames.items():
        setattr(node, {ast.Name: "id", ast.arg: "arg", ast.Attribute: "attr"}.get(type(node), "name"), name)


def _supply(role: str, reserved: set[str]) -> Iterator[str]:
    first, prefix = ROLES[role]
    numbered = (f"{prefix}{i}" for i in itertools.count(len(first.split())))
    return (name for name in itertools.chain(first.split(), numbered) if name not in reserved)


def _role(binding: Binding, keywords: set[str | None], scopes: Scopes) -> str | None:
    """Returns None for a name that something other than the script's own loads may depend on."""
    first, name = binding.stores[0], binding.name
    if isinstance(binding.scope, ast.ClassDef) or name in ("self", "cls", "_") or name.startswith(("__", "test")):
        return None
    if not all(isinstance(store, (ast.Name, ast.arg, ast.ExceptHandler, *DEFINITIONS)) for store in binding.stores):
        return None
    if name in keywords and (isinstance(first, ast.arg) or len(binding.stores) > 1):
        return None
    if isinstance(first, ast.ClassDef):
        return "class"
    if is_kernel(first, scopes):
        return "kernel"
    if isinstance(first, FUNCTIONS):
        is_wrapped = any(getattr(scopes.parent[load], "func", None) is not load for load in binding.loads)
        return "function" if binding.scope is scopes.module and (is_wrapped or first.decorator_list) else "helper"
    return "parameter" if isinstance(first, ast.arg) else "global" if binding.scope is scopes.module else "local"


def _outermost_function(scope: ast.AST, scopes: Scopes) -> ast.AST:
    found = scope
    while scope is not scopes.module:
        found = found if isinstance(scope, ast.ClassDef) else scope
        scope = scopes.scope[scope]
    return found


def _versions(binding: Binding, scopes: Scopes) -> list[list[ast.AST]]:
    """Splits a variable that straight-line code assigns again and again, so that the graph can follow it."""
    whole: list[ast.AST] = [*binding.stores, *binding.loads]
    if binding.definition or not isinstance(binding.scope, (ast.Module, *FUNCTIONS)):
        return [whole]
    if any(scopes.scope[node] is not binding.scope for node in whole):
        return [whole]
    position = {part: i for i, part in enumerate(binding.scope.body)}
    events: list[tuple[int, bool, ast.AST]] = []
    for node in whole:
        is_store = not isinstance(getattr(node, "ctx", None), ast.Load)
        if isinstance(node, ast.arg):
            events.append((-1, True, node))
        elif is_store and not (isinstance(scopes.parent[node], ast.Assign) and scopes.parent[node] in position):
            return [whole]
        else:
            events.append((next(position[a] for a in scopes.ancestors(node) if a in position), is_store, node))
    versions: list[list[ast.AST]] = []
    for _, is_store, node in sorted(events, key=lambda event: event[:2]):
        if is_store or not versions:
            versions.append([])
        versions[-1].append(node)
    return versions


def _attributes(scopes: Scopes) -> Renames:
    """Renames the attributes and methods that are defined here and reached only through self."""
    mentions = collections.defaultdict(list)
    for node in scopes.nodes:
        if isinstance(node, ast.Attribute):
            mentions[node.attr].append(node)
    methods: dict[str, list[ast.AST]] = collections.defaultdict(list)
    for binding in scopes.bindings:
        if isinstance(binding.scope, ast.ClassDef):
            methods[binding.name] += binding.stores
    supply, renames = _supply("attribute", set()), {}
    for old, nodes in mentions.items():
        is_own = methods[old] or any(isinstance(node.ctx, ast.Store) for node in nodes)
        is_private = all(last_name(node.value) == "self" for node in nodes) and old not in HOOKS and "__" not in old
        if is_own and is_private and all(isinstance(store, FUNCTIONS) for store in methods[old]):
            if (new := next(supply)) != old:
                renames.update(dict.fromkeys([*nodes, *methods[old]], new))
    return renames
