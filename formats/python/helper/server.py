"""Answers the Go package's requests, one JSON object a line, until standard input closes."""

from __future__ import annotations

import ast
import dataclasses
import functools
import gc
import json
import sys
import threading
import traceback
import warnings
from typing import Any

from . import graph, trace
from .annotate import annotate
from .cache import Cache
from .cost import cost
from .expose import exposed
from .fact_table import FactTable
from .facts import NOTHING, Fact, fact, facts_of, with_fact
from .flatten import flattened, variants
from .guess import guess_facts
from .instrument import instrumented, with_tracer
from .libraries import hides_ops
from .passes import PASSES
from .passes.edit import Edit
from .printing import printed
from .recording import Recording
from .resize import leading, resize
from .rewrite import Rewrite
from .script import Script, Traits
from .tree import free_young_trees

# Only the nesting of the source is followed by recursion, and the parser bounds that.
RECURSION_LIMIT = 50_000
STACK_BYTES = 512 << 20

Program = dict[str, Any]

# Several requests in a row are about one log.
read_recording = functools.lru_cache(maxsize=1)(Recording)
read_trace = functools.lru_cache(maxsize=1)(trace.Trace)


class Server:
    """Its public methods are the requests. A program travels as its text and a state that Go does not look into."""

    def __init__(self, sources: dict[str, str]) -> None:
        self.sources = sources
        self.facts = FactTable()
        self.cache = Cache()

    def restore(self, facts: list[Any] | None) -> None:
        """Takes over from a helper that died, from the facts of all its replies."""
        for exported in facts or ():
            self.facts.restore(exported)

    def parse(self, text: str, failure: dict[str, Any]) -> dict[str, Any]:
        double_quotes = text.count('"') >= text.count("'")
        traits = Traits(**failure, double_quotes=double_quotes, keeps_data=failure["wrong_result"])
        try:
            script = Script(text, traits, [])
        except SyntaxError as error:
            return {"syntaxError": {"line": error.lineno or 1, "column": error.offset or 1, "message": error.msg}}
        except ValueError as error:
            return {"syntaxError": {"line": 1, "column": 1, "message": str(error)}}
        except (RecursionError, MemoryError):
            return {"syntaxError": {"line": 1, "column": 1, "message": "too deep for Python's parser", "tooDeep": True}}
        return {
            "program": self._handle(script),
            "printed": printed(script.tree, traits.double_quotes),
            "usesFramework": script.uses_framework,
            "hidesOps": hides_ops(script),
        }

    def instrument(self, program: Program) -> str:
        return instrumented(self._script(program), self.sources)

    def with_tracer(self, program: Program) -> str:
        return with_tracer(self._script(program), self.sources)

    def annotate(self, program: Program, log: str) -> Program | None:
        """Returns the program with facts from the log of its instrumented run, and with guessed ones for the rest."""
        (traits, facts), recording = self._unpacked(program), read_recording(log)
        kept = [known if known.spelled or known.mark else NOTHING for known in facts]
        self.cache.make_room(len(kept))
        script = Script(program["text"], dataclasses.replace(traits, recorded=bool(recording.sites)), kept)
        annotate(script, recording)
        guess_facts(script)
        return self._program(script)

    def labels(self, program: Program) -> list[dict[str, Any]]:
        return graph.labels(self._script(program))

    def mark(self, program: Program, marks: list[int]) -> Program | None:
        script = self._script(program)
        self.cache.remove((program["text"], program["state"]))  # the script changes
        for op, mark in zip(script.flow.ops, marks):
            if mark and isinstance(op.node, ast.expr):
                with_fact(op.node, fact(op.node).but(mark=mark))
        return self._program(script)

    def count_flattenings(self, program: Program, log: str) -> int:
        return len(variants(self._script(program), read_recording(log)))

    def flatten(self, program: Program, log: str, choice: int) -> Program | None:
        script, recording = self._script(program), read_recording(log)
        return self._program(flattened(script, recording, *variants(script, recording)[choice]))

    def expose(self, program: Program) -> dict[str, Any]:
        text, ops = exposed(self._script(program))
        return {"text": text, "ops": ops}

    def count_rebuildings(self, program: Program, log: str) -> int:
        return len(trace.variants(read_trace(log), self._script(program).traits))

    def rebuild(self, program: Program, log: str, choice: int) -> Program | None:
        script, traced = self._script(program), read_trace(log)
        return self._program(trace.rebuilt(script, traced, trace.variants(traced, script.traits)[choice]))

    def graph(self, program: Program) -> dict[str, Any]:
        return graph.graph(self._script(program))

    def identities(self, program: Program) -> list[str]:
        return graph.identities(self._script(program))

    def rewrite(
        self, program: Program, forward: dict[str, int] | None, cut: list[int] | None, **fillers: bool
    ) -> Program | None:
        script = self._script(program)
        if fillers["with_data"] and (script.traits.keeps_data or not script.traits.recorded):
            return None  # it would be the same as a plain cut
        change, values = Rewrite(script, **fillers), script.flow.values
        replacements = {values[int(old)]: values[new] for old, new in (forward or {}).items()}
        bypassed = {value.op for value in replacements}
        ops = [script.flow.ops[i] for i in cut or () if script.flow.ops[i] not in bypassed]
        possible = change.forward(replacements) and (not ops or change.cut(ops))
        return self._program(change.finish()) if possible else None

    def resize(self, program: Program, shapes: dict[str, list[int]]) -> Program | None:
        change = Rewrite(self._script(program))
        resize(change, {change.flow.values[int(value)]: leading(sizes) for value, sizes in shapes.items()})
        return self._program(change.finish())

    def offer(self, program: Program, name: str, level: int) -> list[int] | None:
        edits = self._edits(self._script(program), name, level)
        return None if edits is None else [edit.weight for edit in edits]

    def apply(self, program: Program, name: str, level: int, chosen: list[int]) -> Program | None:
        change = Rewrite(self._script(program))
        edits = self._edits(change.script, name, level) or []
        for i in chosen:
            edits[i].make(change)
        script = change.finish()
        return self._program(script) if script and script.compiles() else None

    def _program(self, script: Script | None) -> Program | None:
        return {**self._handle(script), "cost": cost(script)} if script else None

    def _handle(self, script: Script) -> Program:
        numbers = map(self.facts.number, facts_of(script.scopes.nodes))
        state = json.dumps([dataclasses.astuple(script.traits), *numbers], separators=(",", ":"))
        self.cache.offer((script.text, state), script)
        return {"text": script.text, "state": state}

    def _script(self, program: Program) -> Script:
        key = program["text"], program["state"]
        script = self.cache.get(key)
        if script is None:
            traits, facts = self._unpacked(program)
            self.cache.make_room(len(facts))
            script = Script(program["text"], traits, facts)
            self.cache.put(key, script)
        return script

    def _unpacked(self, program: Program) -> tuple[Traits, list[Fact]]:
        traits, *numbers = json.loads(program["state"])
        return Traits(*traits), [self.facts[number] for number in numbers]

    def _edits(self, script: Script, name: str, level: int) -> list[Edit] | None:
        if (name, level) not in script.listed:
            script.listed = {(name, level): PASSES[name](script, level)}
        edits: list[Edit] | None = script.listed[name, level]
        return edits


def serve(sources: dict[str, str]) -> None:
    def loop() -> None:
        server = Server(sources)
        for line in sys.stdin.buffer:
            request = json.loads(line)
            try:
                reply = {"result": getattr(server, request.pop("method"))(**request)}
            except MemoryError:
                raise  # a fresh helper may have enough
            except Exception:
                reply = {"error": traceback.format_exc()}
            print(json.dumps({**reply, "facts": server.facts.export_new()}), flush=True)
            free_young_trees()

    warnings.simplefilter("ignore")  # those of the compiler are about the user's code
    gc.disable()  # see free_young_trees
    sys.setrecursionlimit(RECURSION_LIMIT)
    threading.stack_size(STACK_BYTES)
    threading.Thread(target=loop).start()
