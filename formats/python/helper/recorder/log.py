"""The recorder's output: one JSON array a line, unbuffered, so that it survives an abort.

["site", site, {"tensor": name} | {"constant": text} | {"bundle": true} | {}]
["varies", site]                    it has now given another constant, or another type of tensor
["callee", site, method]            calling an object ran this method of the script's
["tensor", name, description]
["begin", name, text, site]         a library call starts; text is in terms of earlier names
["end", name, outcome]              "tensor", "bundle", "object", "effect", "nothing" or "raised"
["pick", name, text]                a tensor inside a bundle or a parameter
["open", kind, name, text, names]   a "compiled" function, a "callback" or a "with" block
["close", text]                     what it returns, if that is known
["passed"]                          the last compiled function was really compiled, and ran
"""

from __future__ import annotations

import itertools
import json
import os
import sys
from typing import Any

from . import values

FILE_PREFIX = "python-recording"
NAME_PREFIX = "_r"
# Past these limits a recording costs more than it saves.
MOST_LINES = 400_000
MOST_VALUES = 2_000_000


class Unspellable(Exception):
    """No source text is known for a value."""


class Log:
    """Writes events, and gives names to the values in them."""

    def __init__(self) -> None:
        folder = os.environ["OPREDUCE_OUT"]
        # A user's test may run the script more than once.
        path = os.path.join(folder, f"{FILE_PREFIX}-{len(os.listdir(folder)):04}.jsonl")
        self.file = os.open(path, os.O_WRONLY | os.O_CREAT | os.O_APPEND, 0o600)
        self.spellings = values.Spellings()
        self.numbers = itertools.count()
        self.lines_left, self.values_left = MOST_LINES, MOST_VALUES

    def write(self, *event: Any) -> None:
        os.write(self.file, json.dumps(event).encode() + b"\n")
        self.lines_left -= 1
        if not self.lines_left:
            os._exit(0)

    def new_name(self) -> str:
        return f"{NAME_PREFIX}{next(self.numbers)}"

    def is_named(self, text: str) -> bool:
        return text.startswith(NAME_PREFIX)

    def name_tensor(self, tensor: Any, name: str) -> str:
        description = values.describe(tensor, values.library_of(tensor) or "", self.values_left > 0)
        self.values_left -= len(description.get("values", ()))
        self.write("tensor", name, description)
        self.spellings.set(tensor, name)
        return name

    def name_leaves(self, value: Any, name: str) -> None:
        """Names a result or a parameter, and each tensor in it."""
        for path, tensor in values.leaves(value):
            if path:
                self.write("pick", self.name_tensor(tensor, self.new_name()), name + path)
            else:
                self.name_tensor(tensor, name)

    def spell(self, value: Any) -> str:
        """Returns an expression for the value. A tensor of unknown origin gets a name that nothing defines."""
        if text := values.constant(value) or self.spellings.get(value) or values.devices(value):
            return text
        if values.library_of(value):
            return self.name_tensor(value, self.new_name())
        if isinstance(value, tuple):
            return f"({''.join(f'{self.spell(item)}, ' for item in value)})"
        if isinstance(value, list) or values.is_instance(value, "tensorflow", ["TensorShape"]):
            return f"[{', '.join(map(self.spell, value))}]"
        if isinstance(value, dict):
            return "{" + ", ".join(f"{self.spell(key)}: {self.spell(item)}" for key, item in value.items()) + "}"
        if isinstance(value, slice):
            return f"slice({self.spell(value.start)}, {self.spell(value.stop)}, {self.spell(value.step)})"
        return self._spell_scalar(value)

    def _spell_scalar(self, value: Any) -> str:
        if value is Ellipsis:
            return "..."
        if type(value) is float:
            return f'float("{value}")'
        if any(value is kind for kind in (bool, int, float, complex)):
            return str(value.__name__)
        if values.is_instance(value, "numpy", ["generic"]):
            return self.spell(value.item())
        for package, kind, library in (("tensorflow", "DType", "tensorflow"), ("torch", "dtype", "torch")):
            if values.is_instance(value, package, [kind]):
                return f"{NAME_PREFIX}dtype({library!r}, {values.dtype_name(value)!r})"
        if values.is_instance(value, "numpy", ["dtype"]):
            library = "numpy" if "tensorflow" in sys.modules or "jax" not in sys.modules else "jax"
            return f"{NAME_PREFIX}dtype({library!r}, {value.name!r})"
        raise Unspellable
