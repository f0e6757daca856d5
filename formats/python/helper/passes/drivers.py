"""Shortens the code that calls a compiled function, once that function has become simple."""

from __future__ import annotations

import ast
from collections.abc import Iterator

from ..entries import Entry
from ..script import Script
from ..tree import SEQUENCES, Patch, changed, last_name
from .edit import Edit, one_level, removing, repeated, replacing, together


def _result(entry: Entry) -> ast.expr | None:
    last = entry.function.body[-1]
    return last.value if isinstance(last, ast.Return) and not isinstance(last.value, SEQUENCES) else None


@repeated
def losses(script: Script) -> Iterator[Edit]:
    """A sum over all results becomes the sum of the only one, and then that result itself if it is one number."""
    for entry in script.entries if script.traits.traced else ():
        result = _result(entry)
        edits = [edit for call in entry.calls for edit in _shorter_loss(call, result, script)] if result else []
        if edits:
            yield together(edits)


def _shorter_loss(call: ast.Call, result: ast.expr, script: Script) -> Iterator[Edit]:
    user, *outer = script.scopes.ancestors(call)
    tensor = value.tensor if (value := script.flow.value_at.get(result)) else None
    if isinstance(user, ast.Call) and last_name(user.func) == "tree_leaves":
        loss = outer[2]  # around the comprehension and its generator
        yield replacing(loss, ast.Call(ast.Attribute(call, "sum", ast.Load()), [], []))
    elif last_name(user) == "sum" and tensor and tensor.size == 1:
        yield replacing(outer[0], call)


@one_level
def checks(script: Script) -> Iterator[Edit]:
    """The check of every part of a result becomes a check of the only one."""
    for entry in script.entries if script.traits.own_error and script.traits.flattened else ():
        for call in entry.calls if _result(entry) else ():
            loop = script.scopes.statement(call)
            if isinstance(loop, ast.For) and len(uses := script.scopes.binding[loop.target].loads) == 1:
                patch = Patch()
                patch.replace(uses[0], call)
                yield replacing(loop, *patch.applied(loop).body)


@one_level
def gradients(script: Script) -> Iterator[Edit]:
    """The choice of the arguments that have a gradient goes once all have one."""
    calls = [node for node in script.scopes.nodes if script.traits.traced and isinstance(node, ast.Call)]
    edits = [
        replacing(call, changed(call, args=[call.args[0], chosen.generators[0].iter], keywords=[]))
        for call in calls
        if script.scopes.imported(call.func) == "torch.autograd.grad"
        if isinstance(chosen := call.args[1], ast.ListComp)
    ]
    if edits:
        yield together(edits)


@one_level
def wrappers(script: Script) -> Iterator[Edit]:
    """A function that only hands its arguments to a library's function gives way to that function."""
    scopes = script.scopes
    for entry in script.entries if script.traits.traced else ():
        function, call = entry.function, _result(entry)
        if len(function.body) > 1 or scopes.is_method(function) or not isinstance(call, ast.Call) or call.keywords:
            continue
        is_wrapper = [getattr(node, "id", None) for node in call.args] == [node.arg for node in function.args.args]
        if is_wrapper and scopes.imported(call.func):
            yield together([removing(function), *(replacing(use, call.func) for use in scopes.binding[function].loads)])
