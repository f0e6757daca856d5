"""Reads the recorder's log, whose events `recorder.log` lists."""

from __future__ import annotations

import ast
import dataclasses
import json
from typing import Any

from .facts import NOTHING, Fact, Tensor, fact, with_fact
from .literals import MAKERS
from .recorder.hooks import CALLED_METHODS
from .script import Script
from .tree import blocks, last_name, walk


@dataclasses.dataclass(eq=False)
class Step:
    """A library call, or a block of them."""

    kind: str  # an outcome, "pick", or the kind of a block
    name: str
    text: str
    site: int | None = None
    names: list[str] = dataclasses.field(default_factory=list)  # a block's arguments or parameters
    body: list[Step] = dataclasses.field(default_factory=list)
    returned: str | None = None
    passed: bool = False


class Recording:
    def __init__(self, log: str) -> None:
        self.tensors: dict[str, Tensor] = {}
        self.sites: dict[int, dict[str, Any]] = {}
        self.callees: dict[int, list[str]] = {}
        self.top = Step("script", "", "")
        self.compiled: list[Step] = []
        self._blocks = [self.top]
        self._running: list[tuple[Step, Step]] = []  # each with the block that it is in
        for line in log.split("\n")[:-1]:  # the last may be cut short
            event, *fields = json.loads(line)
            getattr(self, f"_{event}")(*fields)
        # These were running when the process died.
        for step, block in reversed(self._running):
            block.body.append(step)

    def _site(self, site: int, summary: dict[str, Any]) -> None:
        self.sites[site] = summary

    def _varies(self, site: int) -> None:
        self.sites.setdefault(site, {}).update(varies=True, constant=None)

    def _callee(self, site: int, method: str) -> None:
        self.callees.setdefault(site, []).append(method)

    def _tensor(self, name: str, description: dict[str, Any]) -> None:
        description.update({key: tuple(value) for key, value in description.items() if isinstance(value, list)})
        self.tensors[name] = Tensor(**description)

    def _begin(self, name: str, text: str, site: int) -> None:
        self._running.append((Step("raised", name, text, site), self._blocks[-1]))

    def _pick(self, name: str, text: str) -> None:
        running = self._running[-1][0] if self._running and self._running[-1][1] is self._blocks[-1] else None
        (running or self._blocks[-1]).body.append(Step("pick", name, text))

    def _end(self, name: str, outcome: str) -> None:
        if self._running and self._running[-1][0].name == name:  # threads may interleave
            step, block = self._running.pop()
            step.kind = outcome
            block.body += [step, *step.body]

    def _open(self, kind: str, name: str, text: str, names: list[str]) -> None:
        block = Step(kind, name, text, names=names)
        self._blocks[-1].body.append(block)
        self._blocks.append(block)
        if kind == "compiled":
            self.compiled.append(block)

    def _close(self, returned: str | None) -> None:
        if len(self._blocks) > 1:
            self._blocks.pop().returned = returned

    def _passed(self) -> None:
        for block in self.compiled:
            block.passed = True

    def annotate(self, script: Script) -> None:
        """Puts what was recorded on the nodes of the script that was instrumented."""
        nodes = script.scopes.nodes
        for site, summary in self.sites.items():
            if isinstance(nodes[site], ast.expr) and not fact(nodes[site]).spelled:
                tensor, mark = self.tensors.get(summary.get("tensor", "")), fact(nodes[site]).mark
                known = Fact(tensor, "bundle" in summary, constant=summary.get("constant"), varies="varies" in summary)
                with_fact(nodes[site], known.but(mark=mark))
        for site, methods in self.callees.items():
            with_fact(nodes[site], fact(nodes[site]).but(callees=tuple(methods)))
        for binding in script.scopes.bindings:
            seen = next((fact(load) for load in binding.loads if fact(load) is not NOTHING), None)
            if binding.definition and seen and isinstance(binding.definition, (ast.arg, ast.Name)):
                with_fact(binding.definition, seen)
        for node in nodes:
            if isinstance(node, ast.Call) and (tensor := fact(node).tensor) and script.scopes.imported(node.func):
                _mark_if_spelled(node, tensor, script)
            elif isinstance(node, ast.stmt) and self.sites:
                if isinstance(node, ast.FunctionDef) and node.name in CALLED_METHODS:
                    owner = getattr(script.scopes.scope[node], "name", "")
                    with_fact(node, fact(node).but(callees=(f"{owner}.{node.name}",)))
                for block in blocks(node):
                    _mark_if_unreached(block, script)


def _mark_if_spelled(call: ast.Call, tensor: Tensor, script: Script) -> None:
    if last_name(call.func) not in MAKERS:
        return
    for variant in (tensor.but(values=None, span=None), tensor):
        if ast.dump(literal := script.speller.literal(variant)) == ast.dump(call):
            with_fact(call, fact(literal))


def _mark_if_unreached(block: list[ast.stmt], script: Script) -> None:
    variables = [node for node in walk(block[0]) if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load)]
    variables = [node for node in variables if node in script.scopes.binding and not script.scopes.imported(node)]
    if variables and not blocks(block[0]) and all(fact(node) is NOTHING for node in variables):
        for statement in block:
            with_fact(statement, fact(statement).but(unreached=True))
