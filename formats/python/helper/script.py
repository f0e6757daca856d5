"""A version of the script, and a set of edits that makes the next version."""

from __future__ import annotations

import ast
import dataclasses
import itertools
from functools import cached_property
from typing import Any

from frameworks.packages import ALIASES, FRAMEWORK_NAMES, FRONT_ENDS

from . import loops, naming
from .dataflow import Dataflow
from .entries import Entry, find_entries
from .facts import Fact, attach, facts_of
from .kernels import Kernels
from .literals import Speller
from .printing import printed
from .scopes import Scopes
from .seeds import Randomness, without_unused_seeds
from .sweep import swept
from .tree import IMPORTS, Patch, free_young_trees, statement, walk


@dataclasses.dataclass(frozen=True)
class Traits:
    """What a script's text does not tell."""

    wrong_result: bool = False
    wrong_gradient: bool = False
    double_quotes: bool = True
    recorded: bool = False  # a run gave the facts
    keeps_data: bool = False  # tensors that are cut keep their recorded values
    flattened: bool = False
    traced: bool = False  # it was rebuilt from a trace, which also flattens it
    not_finite: bool = False  # the wrong result is a NaN or an infinity
    prints: bool = False  # the result shows the bug when it is printed, and not when it is compared with an eager one
    own_error: str = ""  # what the script itself raises on its wrong result
    failing_call: int = 0  # which compiled call gave that result, from 1; 0 if that is not known
    slow: bool = False


class Script:
    """A text with its facts. It never changes, so what is derived from it is computed once."""

    def __init__(self, text: str, traits: Traits, facts: list[Fact]) -> None:
        self.text, self.traits = text, traits
        self.tree = ast.parse(text)
        self.scopes = Scopes(self.tree)
        attach(self.scopes.nodes, facts)
        self.listed: dict[tuple[str, int], Any] = {}  # the edits last listed, by pass and level

    @cached_property
    def entries(self) -> list[Entry]:
        return find_entries(self.scopes)

    @cached_property
    def kernels(self) -> Kernels:
        return Kernels(self.scopes)

    @cached_property
    def flow(self) -> Dataflow:
        return Dataflow(self.scopes, self.entries)

    @cached_property
    def steering(self) -> set[ast.AST]:
        found = loops.steering(self.scopes)
        if self.traits.own_error and self.traits.flattened:  # without its check, the script raises always or never
            blocks = [node for node in self.scopes.nodes if isinstance(node, (ast.If, ast.For))]
            checks = [node for node in blocks if not self.entry_around(node)]
            found = found.union(checks, *([node.test, *node.body] for node in checks if isinstance(node, ast.If)))
        return found

    @cached_property
    def randomness(self) -> Randomness:
        return Randomness(self.scopes)

    @cached_property
    def needed_seeds(self) -> set[ast.AST]:
        return self.randomness.needed_statements()

    @cached_property
    def attributes_read(self) -> set[str]:
        nodes = self.scopes.nodes
        return {node.attr for node in nodes if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Load)}

    @cached_property
    def speller(self) -> Speller:
        return Speller(self.scopes, self.text)

    @cached_property
    def uses_framework(self) -> bool:
        packages = {self.scopes.package(binding.stores[0]) for binding in self.scopes.bindings}
        return not packages.isdisjoint([*FRAMEWORK_NAMES, *FRONT_ENDS])

    @cached_property
    def untidy(self) -> list[int]:
        """For each group of names, how many are not the canonical ones."""
        return [len(renames) for renames in naming.renamings(self.scopes)]

    @property
    def shebang(self) -> str:
        return self.text.partition("\n")[0] + "\n" if self.text.startswith("#!") else ""

    def compiles(self) -> bool:
        """Finds what the parser lets through, such as a `break` whose loop was unwrapped."""
        try:
            compile(self.text, "", "exec", dont_inherit=True)
        except SyntaxError:
            return False
        return True

    def entry_around(self, node: ast.AST) -> Entry | None:
        scope = self.scopes.scope[node]
        while scope is not self.tree:
            if scope in self._entry_of:
                return self._entry_of[scope]
            scope = self.scopes.scope[scope]
        return None

    @cached_property
    def _entry_of(self) -> dict[ast.AST, Entry]:
        return {entry.function: entry for entry in self.entries}


class Change(Patch):
    """Edits to a script. Definitions that they leave unused are removed, and canonical names stay canonical."""

    def __init__(self, script: Script) -> None:
        super().__init__()
        self.script, self.traits, self.shebang = script, script.traits, script.shebang
        self.tidy = [count == 0 for count in script.untidy]
        self.lines_removed: set[int] = set()  # if set, only these lines go, and the layout is kept
        self._numbers = itertools.count()

    @cached_property
    def _taken(self) -> set[str]:
        return {binding.name for binding in self.script.scopes.bindings} | set(self.script.scopes.unbound)

    def fresh_name(self) -> str:
        return next(name for i in self._numbers if (name := f"t{i}") not in self._taken)

    def finish(self, tree: ast.Module | None = None) -> Script | None:
        """Returns the edited script, or the given tree made into one; None if it cannot run or has lost a seed."""
        built = self._without_lines() if self.lines_removed else self._build(tree)
        free_young_trees()
        try:
            script = Script(built[0], self.traits, built[1]) if built else None
        except SyntaxError:
            return None
        before = self.script.randomness
        has_seeds = before.seeded or before.seeded_by_argument
        return None if script and has_seeds and script.randomness.has_lost_a_seed_of(before) else script

    def _without_lines(self) -> tuple[str, list[Fact]]:
        lines = [line for i, line in enumerate(self.script.text.split("\n")) if i not in self.lines_removed]
        return "\n".join(lines), []

    def _build(self, tree: ast.Module | None) -> tuple[str, list[Fact]] | None:
        before = self.script.scopes
        unused_before = set() if tree else {binding.name for binding in before.bindings if not binding.loads}
        scopes = Scopes(tree or self.applied(self.script.tree))
        if smaller := swept(scopes, unused_before):
            del scopes
            free_young_trees()
            scopes = Scopes(smaller)
        # Flattening added these seeds only for the sake of the draws, so they go together.
        if self.script.traits.flattened and self.script.needed_seeds and (smaller := without_unused_seeds(scopes)):
            scopes = Scopes(swept(Scopes(smaller), unused_before) or smaller)
        missing = set(scopes.unbound) - set(before.unbound)
        if not scopes.module.body or not _import(scopes.module, missing):
            return None
        for wanted, renames in zip(self.tidy, naming.renamings(scopes)):
            if wanted:
                naming.rename(renames)
        text = self.shebang + printed(scopes.module, self.traits.double_quotes)
        facts = facts_of(walk(scopes.module) if missing else scopes.nodes)
        return text, facts


def _import(module: ast.Module, names: set[str]) -> bool:
    """Imports the libraries that new code names, after the settings that precede the script's own imports."""
    lines = {module: f"import {module}" for module in ALIASES}
    lines.update({alias: f"import {module} as {alias}" for module, alias in ALIASES.items() if alias != module})
    if not names <= set(lines):
        return False
    leading = list(itertools.takewhile(lambda node: isinstance(node, (*IMPORTS, ast.Expr, ast.Assign)), module.body))
    start = end = max((i + 1 for i, node in enumerate(leading) if isinstance(node, IMPORTS)), default=0)
    while start and isinstance(module.body[start - 1], ast.Import):
        start -= 1
    if names:
        module.body[start:end] = sorted(
            [*module.body[start:end], *(statement(lines[n]) for n in names)], key=ast.unparse
        )
    return True
