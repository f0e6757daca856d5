"""Makes the changes that the graph passes ask for: cuts and bypasses."""

from __future__ import annotations

import ast
import collections
from collections.abc import Sequence
from typing import NamedTuple

from .dataflow import Kind, Op, Value
from .entries import Entry, arguments
from .facts import Fact, Tensor, fact, with_fact
from .script import Change, Script
from .tree import SEQUENCES, assignment, changed, name


class Input(NamedTuple):
    parameter: str
    literal: ast.expr
    use: ast.AST


class Rewrite(Change):
    def __init__(self, script: Script, to_constants: bool = False, with_data: bool = False) -> None:
        super().__init__(script)
        self.scopes, self.flow = script.scopes, script.flow
        self.to_constants, self.with_data = to_constants, with_data or script.traits.keeps_data
        self._inputs: dict[Entry, list[Input]] = collections.defaultdict(list)

    def forward(self, replacements: dict[Value, Value]) -> bool:
        """Replaces the uses of values. It reports whether all of them could be replaced."""
        spellings: dict[Value, ast.AST] = {}
        for value in self.flow.values:
            source = replacements.get(value)
            if source is None:
                continue
            if not value.tensor or not source.tensor or value.op and len(value.op.results) > 1:
                return False
            is_bypass = value.op is not None and value.op.kind == Kind.COMPUTE
            if is_bypass and self.traits.not_finite and self.traits.flattened and _differ(value.tensor, source.tensor):
                return False  # new values could make another NaN
            text = spellings.get(source) or (name(source.binding.name) if source.binding else source.node)
            is_variable = isinstance(text, ast.Name) and (source in spellings or source.binding)
            if value.binding and is_variable:
                self.substitute(value, text)
            else:
                self.replace(value.node, text)
                self._drop_self_assignment(value.node, text)
            spellings[value] = text if is_variable or not value.binding else name(value.binding.name)
        self._follow_types(replacements)
        return True

    def substitute(self, value: Value, text: ast.AST) -> None:
        assert value.binding
        if value.op:
            self.remove(self.scopes.statement(value.node))
        for load in value.binding.loads:
            self.replace(load, text)

    def _drop_self_assignment(self, node: ast.AST, text: ast.AST) -> None:
        owner = self.scopes.parent[node]
        if isinstance(owner, ast.Assign) and isinstance(text, ast.Name) and ast.unparse(owner.targets[0]) == text.id:
            self.remove(owner)

    def _follow_types(self, replacements: dict[Value, Value]) -> None:
        """Guesses new types after a bypass across types: a result that had an operand's shape or dtype follows it."""
        now: dict[Value, Tensor | None] = {}
        for value in self.flow.values:
            if source := replacements.get(value):
                now[value] = now.get(source, source.tensor)
            elif value.op and value.tensor and value.node is value.op.node:
                tensor = value.tensor
                for operand in reversed(value.op.operands):
                    old, new = operand.tensor, now.get(operand)
                    if old and new and old.shape == value.tensor.shape != new.shape:
                        tensor = tensor.but(shape=new.shape, values=None)
                    if old and new and old.dtype == value.tensor.dtype != new.dtype:
                        tensor = tensor.but(dtype=new.dtype, values=None, span=None)
                if tensor is not value.tensor:
                    now[value] = tensor
                    self.replace(value.node, with_fact(changed(value.node), fact(value.node).but(tensor=tensor)))

    def cut(self, ops: list[Op], also_returned: Sequence[str] = ()) -> bool:
        """Removes ops. It reports whether something is left to run."""
        gone = self._removable(ops)
        for op in self.flow.ops:
            if op in gone:
                self._cut(op, gone)
        touched = dict.fromkeys(self.script.entry_around(op.node) for op in self.flow.ops if op in gone)
        has_results = [self._return_orphans(entry, gone, also_returned) for entry in touched if entry and entry.is_open]
        self._pass_inputs()
        return not self.traits.flattened or any(has_results) or len(has_results) < len(self.script.entries)

    def _removable(self, ops: list[Op]) -> set[Op]:
        """A bundle cannot become an input, so it is removed only together with everything picked from it."""
        gone = set(ops)
        gone.update(op for op in self.flow.ops if op.source in gone)
        for op in reversed(self.flow.ops):
            if op in gone and any(not value.tensor and self._is_needed(value, gone) for value in op.results):
                gone.remove(op)
        return gone

    def _is_needed(self, value: Value, gone: set[Op]) -> bool:
        return any(user not in gone and not self._is_returned(value, user) for user in value.users)

    def _is_returned(self, value: Value, user: Op) -> bool:
        """Whether the user only lists the value among results that nobody depends on."""
        entry = self.script.entry_around(user.node) if isinstance(user.node, ast.Return) else None
        if not entry or not entry.is_open or user.node is not entry.function.body[-1]:
            return False
        load = value.binding.loads[-1] if value.binding and value.binding.loads else value.node
        owner = self.scopes.parent[load]
        return (
            owner is user.node or isinstance(owner, (ast.Dict, *SEQUENCES)) and self.scopes.parent[owner] is user.node
        )

    def _cut(self, op: Op, gone: set[Op]) -> None:
        statement = self.scopes.statement(op.node)
        fillers = {
            value: self.filler(value.tensor, _first_use(value))
            for value in op.results
            if value.tensor and self._is_needed(value, gone)
        }
        if isinstance(statement, ast.Expr) and statement.value is op.node:
            self.remove(statement)
        elif all(value.binding for value in op.results):
            self.remove(statement)
            for value, filler in fillers.items():
                assert value.binding
                if isinstance(filler, ast.Name):
                    self.substitute(value, filler)
                else:
                    self.insert_before(statement, assignment(value.binding.name, filler))
        elif fillers:
            self.replace(op.node, fillers[op.results[0]])

    def filler(self, tensor: Tensor, use: ast.AST) -> ast.expr:
        """Returns a new parameter of the compiled function around the use if there is one, and else a constant."""
        literal = self.script.speller.stand_in(tensor, self.with_data)
        entry = self.script.entry_around(use)
        if self.to_constants or not entry or tensor.library == "numpy":
            return literal
        parameter = self.fresh_name()
        self._inputs[entry].append(Input(parameter, literal, use))
        return name(parameter)

    def _pass_inputs(self) -> None:
        """Adds the parameters that `filler` made to the definitions and their calls."""
        for entry, inputs in self._inputs.items():
            signature, given = entry.function.args, [new.literal for new in inputs]
            if len(entry.holders) > 1:
                first = min(map(self.scopes.statement, entry.holders), key=_position)
                siblings = all(self.scopes.is_inside(holder, self.scopes.parent[first]) for holder in entry.holders)
                variables = (assignment(new.parameter, new.literal) for new in inputs)
                self.insert_before(first if siblings else entry.function, *variables)
                given = [name(new.parameter) for new in inputs]
            # Parameters come in the order of their first uses, whatever the order of the cuts.
            uses = [next(iter(self.scopes.binding[old].loads), old) for old in entry.parameters]
            positions = [_position(use) for use in [*uses, *(new.use for new in inputs)]]
            order = sorted(range(len(positions)), key=lambda i: (0, 0) if i < entry.fixed else positions[i])
            added = [with_fact(ast.arg(new.parameter), Fact(fact(new.literal).tensor)) for new in inputs]
            parameters = [*entry.parameters, *added]
            ordered = [*signature.args[: entry.bound], *(parameters[i] for i in order)]
            self.replace(signature, changed(signature, args=ordered))
            for holder in entry.holders:
                passed, field = [*arguments(holder), *given], "args" if isinstance(holder, ast.Call) else "elts"
                self.replace(holder, changed(holder, **{field: [passed[i] for i in order]}))

    def _return_orphans(self, entry: Entry, gone: set[Op], others: Sequence[str]) -> bool:
        """Makes the entry return the values that lost their users, since a compiler would drop them as dead code."""
        last = entry.function.body[-1]
        returned = last.value if isinstance(last, ast.Return) else None
        items = [returned] if returned else []
        if isinstance(returned, (ast.Dict, *SEQUENCES)):
            items = returned.values if isinstance(returned, ast.Dict) else returned.elts
        results = [item for item in items if not ((value := self.flow.value_at.get(item)) and value.op in gone)]
        for op in self.flow.ops:
            if op.kind != Kind.COMPUTE or op in gone or not is_unconditional(op.node, entry, self.script):
                continue
            users = [user for value in op.results for user in value.users]
            if users and all(user in gone or self._goes_with_callers(user, entry, gone) for user in users):
                value = next(value for value in op.results if value.users)
                variable = value.binding.name if value.binding else self.fresh_name()
                if not value.binding:
                    assert isinstance(op.node, ast.expr)
                    self.insert_before(self.scopes.statement(op.node), assignment(variable, op.node))
                results.append(name(variable))
        results += map(name, others)
        if results != items and isinstance(last, ast.Return):
            self.remove(last)
        if results != items and results:
            self.insert_after(last, ast.Return(results[0] if len(results) == 1 else ast.Tuple(results, ast.Load())))
        return bool(results)

    def _goes_with_callers(self, op: Op, entry: Entry, gone: set[Op]) -> bool:
        """Whether op lies in a nested function that only ops which are gone were using."""
        scope = self.scopes.scope[op.node]
        while scope is not entry.function and self.scopes.scope[scope] is not entry.function:
            scope = self.scopes.scope[scope]
        callee = self.scopes.binding.get(scope) if scope is not entry.function else None
        if callee is None:
            return False
        users = (next(filter(None, map(self.flow.value_at.get, self.scopes.ancestors(n))), None) for n in callee.loads)
        return all(user and user.op in gone for user in users)


def _differ(one: Tensor, other: Tensor) -> bool:
    """Whether two tensors are known to hold different numbers."""
    return one.values is not None and other.values is not None and set(one.values) != set(other.values)


def _first_use(value: Value) -> ast.AST:
    return value.binding.loads[0] if value.binding and value.binding.loads else value.node


def _position(node: ast.AST) -> tuple[int, int]:
    return getattr(node, "lineno", 0), getattr(node, "col_offset", 0)


def is_unconditional(node: ast.AST, entry: Entry, script: Script) -> bool:
    """Whether a node is evaluated exactly once in each call of the entry."""
    for ancestor in script.scopes.ancestors(node):
        if ancestor is entry.function:
            return script.scopes.scope[node] is ancestor
        is_block = hasattr(ancestor, "body") and not isinstance(ancestor, ast.With)
        if is_block or isinstance(ancestor, ast.BoolOp):
            return False
    return False
