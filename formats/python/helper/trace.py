"""Rebuilds a script from its trace: the graphs that it gave to a compiler, as `tracer.log` lists them."""

from __future__ import annotations

import ast
import dataclasses
import re
from typing import NamedTuple

from frameworks.packages import FRAMEWORK_NAMES

from .flat_function import FlatFunction, Style, all_records
from .flatten import plain_driver
from .recorder.log import NAME_PREFIX
from .recording import Record, Recording
from .script import Change, Script, Traits
from .tracer.log import FUNCTION, INPUTS, MODULE
from .tree import IMPORTS, Patch, changed, last_name, statement, walk

MOST_GRAPHS = 3
SETTER = re.compile(r"\.(config|backends|_dynamo|_inductor)\.|\.(set_(?!seed)|enable_|disable_|use_)")


class Trace(Recording):
    def __init__(self, log: str) -> None:
        self.settings: dict[str, None] = {}
        self.drivers: dict[Record, list[str]] = {}
        super().__init__(log)

    def _setting(self, text: str) -> None:
        self.settings[text] = None

    def _again(self, name: str) -> None:
        self.compiled.sort(key=lambda graph: graph.name == name)
        self.drivers.setdefault(self.compiled[-1], []).append("")

    def _driver(self, text: str) -> None:
        if self.compiled:
            self.drivers.setdefault(self.compiled[-1], []).append(text)


class Variant(NamedTuple):
    """A way to rebuild the script."""

    graph: Record
    driver: str  # empty for a plain call of the compiled function
    with_data: bool


def variants(trace: Trace, traits: Traits) -> list[Variant]:
    """The one most likely to keep the bug comes first."""
    graphs = [graph for graph in trace.compiled if graph.body]
    graphs = [graph for graph in graphs if "jit_compile" in graph.text] or graphs
    by_size = sorted(graphs, key=lambda graph: -len(all_records(graph)))
    if traits.wrong_result:
        return [
            Variant(graph, driver, with_data=True)
            for graph in by_size[:MOST_GRAPHS]
            for driver in sorted({"", *trace.drivers.get(graph, ())}, reverse=traits.wrong_gradient)
        ]
    # The run ended with the graph that failed, unless the failure showed late.
    return [
        Variant(graph, trace.drivers.get(graph, [""])[-1], with_data)
        for with_data in (False, True)
        for graph in dict.fromkeys([*graphs[-1:], *by_size[:1]])
    ]


def rebuilt(script: Script, trace: Trace, variant: Variant) -> Script | None:
    lines = dict.fromkeys([*_settings(script), *trace.settings])
    traits = dataclasses.replace(script.traits, keeps_data=variant.with_data, flattened=True, traced=True)
    preamble = Script(script.shebang + "\n".join(_with_imports_first(list(lines))), traits, [])
    graph = dataclasses.replace(variant.graph, names=list(trace.tensors))  # weights are arguments too
    function = FlatFunction(preamble, trace, Style(variant.with_data, with_layers=False), graph)
    if not function.results:
        return None
    title = f"{NAME_PREFIX}model"
    definition = function.definition(title)
    if MODULE in variant.driver:
        definition = _as_module(definition, title)
    driver = _filled(variant.driver, title, function) if variant.driver else plain_driver(preamble, function, title)
    change = Change(preamble)
    change.tidy = [True] * len(change.tidy)
    return change.finish(changed(preamble.tree, body=[*preamble.tree.body, definition, *driver]))


def _settings(script: Script) -> list[str]:
    """Returns the statements that configure a framework with plain values, and the imports that they use."""
    scopes, found = script.scopes, []
    for node in scopes.nodes:
        if not isinstance(node, (ast.Assign, ast.Expr)):
            continue
        names = [part for part in walk(node) if isinstance(part, ast.Name)]
        paths = [path for part in walk(node) if (path := scopes.imported(part))]
        if not names or not all(map(scopes.imported, names)):
            continue
        if paths[0].startswith("os.environ") or scopes.package(names[0]) in FRAMEWORK_NAMES and SETTER.search(paths[0]):
            for alias in (scopes.binding[name].stores[0] for name in names):
                found.append(ast.unparse(changed(scopes.parent[alias], names=[alias])))
            found.append(ast.unparse(node))
    return found


def _with_imports_first(lines: list[str]) -> list[str]:
    """A framework reads the environment as it is imported, so that is set before."""

    def place(line: str) -> int:
        is_import = isinstance(statement(line), IMPORTS)
        return (0 if re.search(r"\b(os|environ)\b", line) else 2) + (not is_import)

    return sorted(lines, key=place)


def _as_module(definition: ast.stmt, title: str) -> ast.stmt:
    assert isinstance(definition, ast.FunctionDef)
    signature = changed(definition.args, args=[ast.arg("self"), *definition.args.args])
    method = changed(definition, name="forward", args=signature)
    return changed(statement(f"class {title}(torch.nn.Module): pass"), body=[method])


def _filled(driver: str, title: str, function: FlatFunction) -> list[ast.stmt]:
    module, patch = ast.parse(driver), Patch()
    for node in walk(module):
        if isinstance(node, ast.Starred) and last_name(node.value) == INPUTS:
            patch.replace(node, *function.inputs.values())
        elif isinstance(node, ast.Name) and node.id in (FUNCTION, MODULE):
            patch.replace(node, changed(node, id=title))
    return patch.applied(module).body
