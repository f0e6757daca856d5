"""Takes away what is around a Triton kernel: the code that launches it, its parameters, options and block sizes."""

from __future__ import annotations

import ast
import collections
import dataclasses
import functools
from collections.abc import Iterator

from ..facts import fact
from ..kernels import is_kernel_decorator
from ..rewrite import Rewrite
from ..scopes import Binding
from ..script import Script
from ..tree import IMPORTS, SEQUENCES, integer, last_name, walk
from .edit import Edit, one_level, removing, replacing, together

SMALLEST_DOT = 16  # Triton's front end has always allowed a matrix product with axes this long
HALVINGS = 12


@one_level
def launch(script: Script) -> Iterator[Edit]:
    """Compiles the kernel whose launch failed, with the arguments that it had, in the place of all other code."""
    for kernel in script.kernels.functions:
        if fact(kernel).launch and kernel in script.tree.body and not script.traits.flattened:
            yield Edit(functools.partial(_compile_alone, kernel, script))


def _compile_alone(kernel: ast.FunctionDef, script: Script, change: Rewrite) -> None:
    scopes = script.scopes
    change.remove(*(part for part in kernel.decorator_list if not is_kernel_decorator(part, scopes)))
    needed = [kernel, *(node for node in script.tree.body if _is_setting(node, script))]
    for statement in needed:
        uses = [
            node
            for part in ([kernel.args, *kernel.body] if statement is kernel else [statement])
            for node in walk(part)
        ]
        for binding in filter(None, map(scopes.binding.get, uses)):
            if binding.scope is script.tree:
                tops = {next(n for n in [s, *scopes.ancestors(s)] if n in script.tree.body) for s in binding.stores}
                needed += [top for top in script.tree.body if top in tops and top not in needed]
    change.remove(*(node for node in script.tree.body if node not in needed and not isinstance(node, IMPORTS)))
    call = script.kernels.spelled(f"{kernel.name}.warmup({fact(kernel).launch})")
    change.insert_after(script.tree.body[-1], ast.Expr(call))
    change.traits = dataclasses.replace(change.traits, flattened=True)


def _is_setting(node: ast.stmt, script: Script) -> bool:
    """Whether it sets something in a library, such as an entry of os.environ."""
    target = node.targets[0] if isinstance(node, ast.Assign) else None
    return isinstance(target, (ast.Subscript, ast.Attribute)) and bool(script.scopes.imported(target.value))


@one_level
def constants(script: Script) -> Iterator[Edit]:
    """Puts the values of a kernel's constants in their places, and removes the parameters that it does not use."""
    kernels, scopes = script.kernels, script.scopes
    for binding in scopes.bindings if kernels.functions else ():
        loads = [load for load in binding.loads if load in kernels.owner]
        values = {fact(load).constant for load in loads} - {None}
        value = values.pop() if len(values) == 1 and binding.definition else None
        uses = [replacing(load, kernels.spelled(value)) for load in loads if value]
        if binding.scope not in kernels.functions or not isinstance(binding.stores[0], ast.arg):
            yield from [together(uses)] if uses else []
        elif len(uses) == len(loads) and len(binding.stores) == 1 and (mentions := _mentions(binding, script)):
            yield together([*uses, removing(*mentions)])


def _mentions(parameter: Binding, script: Script) -> list[ast.AST]:
    """Returns a kernel's parameter with all that is given for it, or nothing if that is not known."""
    kernel, scopes, name = parameter.scope, script.scopes, parameter.name
    assert isinstance(kernel, ast.FunctionDef)
    signature, found = kernel.args, [parameter.stores[0]]
    if found[0] not in signature.args:
        return []
    position = [known.arg for known in signature.args].index(name)
    found += signature.defaults[::-1][len(signature.args) - position - 1 :][:1]
    for use in scopes.binding[kernel].loads:
        owner = scopes.parent[use]
        if call := owner if isinstance(owner, ast.Call) and owner.func is use else script.kernels.launch_of(use):
            if any(isinstance(given, ast.Starred) for given in call.args):
                return []
            found += [*call.args[position : position + 1], *(given for given in call.keywords if given.arg == name)]
        elif use in script.kernels.owner:
            return []  # such as the function of a reduction
    # Signatures, configurations and heuristics have it as a key.
    for node in scopes.nodes:
        if isinstance(node, ast.Call) and last_name(node.func) == "dict":
            found += [entry for entry in node.keywords if entry.arg == name]
        elif isinstance(node, ast.Constant) and node.value == name and node not in script.kernels.owner:
            if isinstance(owner := scopes.parent[node], ast.Dict) and node in owner.keys:
                found += [node, owner.values[owner.keys.index(node)]]
            elif isinstance(owner, SEQUENCES):
                found.append(node)
            else:
                return []
    return found


@one_level
def options(script: Script) -> Iterator[Edit]:
    """Removes the options of launches, of compiles and of a kernel's ops, and the last operand of a matrix product."""
    yield from _compile_options(script)
    parameters = {parameter.arg for kernel in script.kernels.functions for parameter in kernel.args.args}
    for call in [*script.kernels.launches(), *script.kernels.operations()]:
        if isinstance(call, ast.Call):
            for keyword in call.keywords:
                if keyword.arg in ("axis", "dtype") and keyword is call.keywords[0] and len(call.args) == 1:
                    yield Edit(functools.partial(_by_position, call))
                elif keyword.arg not in ("grid", "axis", "dtype", *parameters):
                    yield removing(keyword)
            if last_name(call.func) == "dot" and len(call.args) == 3:
                yield removing(call.args[2])


def _compile_options(script: Script) -> Iterator[Edit]:
    for call in script.kernels.compiles() if script.kernels.functions else ():
        if last_name(call.func) == "ASTSource" and len(call.args) > 2:
            yield removing(call.args[-1])
        for given in call.keywords:
            if given.arg == "options" and isinstance(given.value, ast.Dict) and given.value.keys:
                yield from (removing(key, value) for key, value in zip(given.value.keys, given.value.values) if key)
            elif given.arg in ("options", "attrs", "constexprs"):
                yield removing(given)


def _by_position(call: ast.Call, change: Rewrite) -> None:
    change.insert_after(call.args[0], call.keywords[0].value)
    change.remove(call.keywords[0])


def sizes(script: Script, level: int) -> list[Edit] | None:
    """Tries the smallest sizes, and then halves. Sizes are powers of two, and equal ones change together."""
    equal = collections.defaultdict(list)
    launches = [part for call in script.kernels.launches() for given in call.args for part in walk(given)]
    for node in [*script.kernels.owner, *launches]:
        if isinstance(node, ast.Constant) and (integer(node) or 0) > 1 and not _is_axis(node, script):
            equal[integer(node) or 0].append(node)
    if not equal or level > HALVINGS:
        return None
    has_dot = any(last_name(node) == "dot" for node in script.kernels.owner)
    least = SMALLEST_DOT if has_dot else 1

    def resize(old: int, new: int, change: Rewrite) -> None:
        for node in equal[old]:
            change.replace(node, ast.Constant(new))
        change.traits = dataclasses.replace(change.traits, recorded=False)  # the types have changed

    targets = {old: least << level if level < 2 else 1 << (old - 1).bit_length() - 1 for old in equal}
    return [Edit(functools.partial(resize, old, new)) for old, new in targets.items() if least <= new < old]


def _is_axis(node: ast.AST, script: Script) -> bool:
    return getattr(script.scopes.parent[node], "arg", "") == "axis"
