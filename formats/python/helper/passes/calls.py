"""Matches the calls of a script's own functions and methods with their parameters."""

from __future__ import annotations

import ast
from typing import NamedTuple

from ..entries import find_calls
from ..facts import fact
from ..script import Script
from ..tree import last_name


class Site(NamedTuple):
    call: ast.Call
    given: dict[str, ast.expr]  # by parameter


def call_sites(function: ast.FunctionDef, script: Script) -> list[Site] | None:
    """Returns every call, or None if some cannot be found or matched."""
    scopes = script.scopes
    if not scopes.is_method(function):
        calls, _ = find_calls(function, scopes) or (None, None)
    elif function.name == "__init__":
        calls, _ = find_calls(scopes.scope[function], scopes) or (None, None)
    elif own := fact(function).callees:
        calls = [node for node in scopes.nodes if isinstance(node, ast.Call) and own[0] in fact(node).callees]
        calls = calls if calls and all(fact(call).callees == own for call in calls) else None
    else:
        calls = _method_calls(function, script)
    if calls is None:
        return None
    skipped = scopes.is_method(function) and "staticmethod" not in map(last_name, function.decorator_list)
    positional = [parameter.arg for parameter in [*function.args.posonlyargs, *function.args.args]][skipped:]
    sites = []
    for call in calls:
        given = {**dict(zip(positional, call.args)), **{k.arg: k.value for k in call.keywords if k.arg}}
        if len(given) < len(call.args) + len(call.keywords) or any(isinstance(a, ast.Starred) for a in call.args):
            return None
        sites.append(Site(call, given))
    return sites


def _method_calls(method: ast.FunctionDef, script: Script) -> list[ast.Call] | None:
    nodes = script.scopes.nodes
    namesakes = [node for node in nodes if isinstance(node, ast.FunctionDef) and node.name == method.name]
    users = [(n, script.scopes.parent[n]) for n in nodes if isinstance(n, ast.Attribute) and n.attr == method.name]
    calls = [user for node, user in users if isinstance(user, ast.Call) and user.func is node]
    return calls if calls and len(namesakes) == 1 and len(calls) == len(users) else None


def defaults(function: ast.FunctionDef) -> dict[str, ast.expr]:
    signature = function.args
    positional = zip(reversed([*signature.posonlyargs, *signature.args]), reversed(signature.defaults))
    pairs = [*positional, *zip(signature.kwonlyargs, signature.kw_defaults)]
    return {parameter.arg: default for parameter, default in pairs if default}
