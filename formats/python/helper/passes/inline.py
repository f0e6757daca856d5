"""Puts the body of a function or method that is called once in place of the call."""

from __future__ import annotations

import ast
from collections.abc import Iterator

from ..facts import fact
from ..rewrite import Rewrite
from ..script import Script
from ..tree import COMPREHENSIONS, assignment, changed, expression, last_name, walk
from .calls import Site, call_sites, defaults
from .edit import Edit, repeated


@repeated
def edits(script: Script) -> Iterator[Edit]:
    scopes = script.scopes
    for function in scopes.nodes:
        if not isinstance(function, ast.FunctionDef) or function.name == "__init__" or not _is_plain(function, script):
            continue
        sites = call_sites(function, script) or []
        if len(sites) != 1 or scopes.is_inside(sites[0].call, function):
            continue
        callee, calls_object = sites[0].call.func, bool(fact(function).callees)
        if not calls_object and last_name(callee) != function.name:
            continue  # it is called through a compiler
        given = {**defaults(function), **sites[0].given}
        parameters = [*function.args.posonlyargs, *function.args.args, *function.args.kwonlyargs]
        if scopes.is_method(function) and not function.decorator_list and parameters:
            given[parameters[0].arg] = (
                callee.value if isinstance(callee, ast.Attribute) and not calls_object else callee
            )
        is_expression = len(function.body) == 1 and isinstance(function.body[0], ast.Return)
        has_room = is_expression or not isinstance(scopes.scope[sites[0].call], (ast.Lambda, *COMPREHENSIONS))
        if has_room and all(parameter.arg in given for parameter in parameters):
            yield _inlining(function, sites[0], given, script)


def _is_plain(function: ast.FunctionDef, script: Script) -> bool:
    if (
        function.args.vararg
        or function.args.kwarg
        or any(last_name(d) != "staticmethod" for d in function.decorator_list)
        and function not in script.kernels.functions
    ):
        return False
    special = (ast.Return, ast.Yield, ast.YieldFrom, ast.Global, ast.Nonlocal)
    exits = [node for node in walk(function) if isinstance(node, special) and script.scopes.scope[node] is function]
    return exits in ([], function.body[-1:]) and "super" not in map(last_name, walk(function))


def _inlining(function: ast.FunctionDef, site: Site, given: dict[str, ast.expr], script: Script) -> Edit:
    scopes = script.scopes

    def make(change: Rewrite) -> None:
        body: list[ast.stmt] = []
        for binding in scopes.bindings:
            if binding.scope is not function or isinstance(binding.stores[0], ast.alias):
                continue
            argument = given[binding.name] if isinstance(binding.stores[0], ast.arg) else None
            is_simple = isinstance(argument, (ast.Name, ast.Constant)) or len(binding.loads) == len(function.body) == 1
            if argument and is_simple and binding.definition:
                for load in binding.loads:
                    change.replace(load, argument)
                continue
            fresh = change.fresh_name()
            if argument:
                body.append(assignment(fresh, argument))
            for node in [*binding.stores, *binding.loads]:
                change.replace(node, changed(node, **{"id" if isinstance(node, ast.Name) else "name": fresh}))
        last, owner = function.body[-1], scopes.statement(site.call)
        result = last.value if isinstance(last, ast.Return) else None
        change.insert_before(owner, *body, *function.body)
        if isinstance(last, ast.Return):
            change.remove(last)  # what other edits insert before it stays
        if result is None and scopes.parent[site.call] is owner and isinstance(owner, ast.Expr):
            change.remove(owner)
        else:
            change.replace(site.call, result or expression("None"))
        change.remove(function)

    return Edit(make, len(function.body))
