"""Puts what a run recorded on the nodes of the script that was instrumented."""

from __future__ import annotations

import ast

from .facts import NOTHING, Fact, Tensor, fact, with_fact
from .literals import MAKERS
from .recorder.hooks import CALLED_METHODS
from .recording import Recording
from .script import Script
from .tree import blocks, last_name, walk


def annotate(script: Script, recording: Recording) -> None:
    nodes, is_kernel_script = script.scopes.nodes, script.kernels.are_all
    for site, summary in recording.sites.items():
        if isinstance(nodes[site], ast.expr) and not fact(nodes[site]).spelled:
            tensor, mark = recording.tensors.get(summary.get("tensor", "")), fact(nodes[site]).mark
            known = Fact(tensor, "bundle" in summary, constant=summary.get("constant"), varies="varies" in summary)
            with_fact(nodes[site], known.but(mark=mark, block=tuple(summary.get("block", ()))))
        elif "launch" in summary:
            with_fact(nodes[site], fact(nodes[site]).but(launch=summary["launch"]))
    for site, methods in recording.callees.items():
        with_fact(nodes[site], fact(nodes[site]).but(callees=tuple(methods)))
    for binding in script.scopes.bindings:
        seen = next((fact(load) for load in binding.loads if fact(load) is not NOTHING), None)
        if binding.definition and seen and isinstance(binding.definition, (ast.arg, ast.Name)):
            with_fact(binding.definition, seen)
    for node in nodes:
        if isinstance(node, ast.Call) and (tensor := fact(node).tensor) and script.scopes.imported(node.func):
            _annotate_if_spelled(node, tensor, script)
        elif isinstance(node, ast.stmt) and recording.sites:
            if isinstance(node, ast.FunctionDef) and node.name in CALLED_METHODS:
                owner = getattr(script.scopes.scope[node], "name", "")
                with_fact(node, fact(node).but(callees=(f"{owner}.{node.name}",)))
            for block in blocks(node):
                # A run records either the kernels, or all else.
                if (block[0] in script.kernels.owner) == is_kernel_script:
                    _annotate_if_unreached(block, script)


def _annotate_if_spelled(call: ast.Call, tensor: Tensor, script: Script) -> None:
    if last_name(call.func) not in MAKERS:
        return
    for variant in (tensor.but(values=None, span=None), tensor):
        if ast.dump(literal := script.speller.literal(variant)) == ast.dump(call):
            with_fact(call, fact(literal))


def _annotate_if_unreached(block: list[ast.stmt], script: Script) -> None:
    variables = [node for node in walk(block[0]) if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load)]
    variables = [node for node in variables if node in script.scopes.binding and not script.scopes.imported(node)]
    if variables and not blocks(block[0]) and all(fact(node) is NOTHING for node in variables):
        for statement in block:
            with_fact(statement, fact(statement).but(unreached=True))
