"""Flattens a script: rewrites it as the ops that its compiled functions ran, and one call of each."""

from __future__ import annotations

import ast
import dataclasses
from collections.abc import Iterator

from .assertion import comparison, finiteness_check
from .facts import fact
from .flat_function import FlatFunction, Style
from .recorder.log import NAME_PREFIX
from .recording import Record, Recording
from .script import Change, Script
from .tree import IMPORTS, assignment, call_values, changed, expression, is_literal, name, statement, walk

MOST_FUNCTIONS = 8
MOST_GROWTH = 100  # a loop that runs more often than this is better reduced as a loop
MOST_SLOW_GROWTH = 2  # the turns of a loop are often what makes a script slow, so they could not be cut
MANY_OPS = 16  # from here on, AutoGraph takes most of a run


def variants(script: Script, recording: Recording) -> list[tuple[list[Record], Style]]:
    """Returns the ways to flatten the script. The one most likely to keep the bug comes first."""
    styles = [Style(with_data=True, with_layers=True), Style(with_data=True, with_layers=False)]
    if not script.traits.wrong_result:
        styles = [Style(with_data=False, with_layers=True), styles[0], Style(with_data=False, with_layers=False)]
    return [(roots, style) for roots in _root_choices(recording, script) for style in styles if roots]


def flattened(script: Script, recording: Recording, roots: list[Record], style: Style) -> Script | None:
    def assembled(seeds: list[ast.stmt]) -> Script | None:
        functions = [function for root in roots if (function := FlatFunction(script, recording, style, root)).results]
        growth = MOST_SLOW_GROWTH if script.traits.slow else MOST_GROWTH
        if not functions or sum(len(function.body) for function in functions) > growth * len(script.flow.ops):
            return None
        return _assemble(script, [*_preamble(script, recording), *seeds], functions, style)

    # Without its seeds, a script that still draws random numbers is declined.
    seeds = _seeds(script, recording)
    return assembled([]) or (assembled(seeds) if seeds else None)


def _seeds(script: Script, recording: Recording) -> list[ast.stmt]:
    """Returns the calls that seed a library, with the values that their arguments had."""
    lines = [record.text for record in recording.top.body if _is_setting(record) and "seed" in record.text]
    for call in script.randomness.seeds:
        function, seed = ast.unparse(call.func), call_values(call)[0]
        if script.scopes.imported(call.func) and not any(line.startswith(f"{function}(") for line in lines):
            lines.append(f"{function}({ast.unparse(seed) if is_literal(seed) else fact(seed).constant or 0})")
    return [statement(line) for line in dict.fromkeys(lines)]


def _is_setting(record: Record) -> bool:
    return record.kind == "effect" and NAME_PREFIX not in record.text


def _root_choices(recording: Recording, script: Script) -> Iterator[list[Record]]:
    """Yields the blocks that may hold the failure."""
    top = recording.top
    if any(record.kind == "raised" for record in top.body):
        yield [top]
        if any(script.scopes.imported(node) == "jax.jit" for node in script.scopes.nodes):
            yield [dataclasses.replace(top, text="jax.jit")]
    if number := script.traits.failing_call:
        yield recording.compiled[number - 1 : number]
    roots = [root for root in recording.compiled if not root.passed] or recording.compiled
    roots = [root for root in roots if "jit_compile" in root.text] or roots
    distinct = {
        (root.text, *(record.site for record in root.body), *_types(root, recording)): root for root in roots[::-1]
    }
    yield list(distinct.values())[::-1][:MOST_FUNCTIONS]


def _types(root: Record, recording: Recording) -> list[str]:
    return [recording.tensors[argument].type for argument in root.names if argument in recording.tensors]


def _assemble(script: Script, preamble: list[ast.stmt], functions: list[FlatFunction], style: Style) -> Script | None:
    body = list(preamble)
    for i, function in enumerate(functions):
        title = f"{NAME_PREFIX}model{i}"
        body += [*(assignment(*item) for item in function.globals.items()), function.definition(title)]
        body += plain_driver(script, function, title)
    change = Change(script)
    change.traits = dataclasses.replace(script.traits, keeps_data=style.with_data, flattened=True)
    change.tidy = [True] * len(change.tidy)
    return change.finish(changed(script.tree, body=body))


def _preamble(script: Script, recording: Recording) -> list[ast.stmt]:
    """Returns the settings of the libraries, and all imports. The unused ones are swept later."""
    scopes = script.scopes

    def is_setting(node: ast.AST) -> bool:
        names = [part for part in walk(node) if isinstance(part, ast.Name)]
        if not isinstance(node, (ast.Assign, ast.Expr)) or not names or not all(map(scopes.imported, names)):
            return False
        return isinstance(node, ast.Assign) or scopes.package(names[0]) in ("os", "sys")

    imports = [node for node in scopes.nodes if isinstance(node, IMPORTS) and scopes.parent[node] is not script.tree]
    written = [node for node in script.tree.body if isinstance(node, IMPORTS) or is_setting(node)]
    written += [node for node in imports if not isinstance(scopes.parent[node], (ast.Try, ast.ExceptHandler))]
    lines = [ast.unparse(node) for node in written]
    lines += [record.text for record in recording.top.body if _is_setting(record) and "seed" not in record.text]
    return [statement(line) for line in dict.fromkeys(lines)]


def plain_driver(script: Script, function: FlatFunction, title: str) -> list[ast.stmt]:
    library, _, rest = function.root.text.partition(".")
    compiler, comma, options = rest.partition(",")
    if library == "tensorflow" and len(function.body) >= MANY_OPS:
        comma, options = ",", ", ".join(filter(None, [options, "autograph=False"]))
    compiled = expression(f"{script.speller.names[library]}.{compiler}({title}{comma}{options})" if library else title)
    call, traits = ast.Call(compiled, list(function.inputs.values()), []), script.traits
    if traits.own_error and traits.not_finite and library:
        return finiteness_check(script, library, call)
    if traits.prints:
        return [ast.Expr(ast.Call(name("print"), [call], []))]
    if not traits.wrong_result or traits.own_error or not library:
        return [ast.Expr(call)]
    names = {f"{title}{variable}": literal for variable, literal in function.inputs.items()}
    actual, expected = (ast.Call(callee, list(map(name, names)), []) for callee in (compiled, name(title)))
    return [*(assignment(*item) for item in names.items()), comparison(script, library, actual, expected)]
