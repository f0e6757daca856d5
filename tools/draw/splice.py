"""Puts the ops of a small module into a large one, in the place of a custom call."""

from __future__ import annotations

import re
from typing import NamedTuple

DTYPES = {
    "f32": "float32",
    "s32": "int32",
    "i32": "int32",
    "complex<f32>": "complex64",
    "f8e8m0fnu": "float8_e8m0fnu",
    "f8E4M3FN": "float8_e4m3fn",
}


class Array(NamedTuple):
    shape: tuple[int, ...]
    dtype: str

    def __str__(self) -> str:
        return f"{self.shape}, jnp.{self.dtype}"


def placeholder(operands: list[Array], result: Array) -> str:
    """Returns the JAX expression that lowers to the custom call."""
    fitted = ", ".join(f"fit(h, {operand})" for operand in operands)
    return f'jax.ffi.ffi_call("trigger", jax.ShapeDtypeStruct({result}))({fitted})'


class HloTrigger:
    dialect = "hlo"

    def __init__(self, text: str) -> None:
        before, entry = text.split("\nENTRY ")
        self.computations, self.lines = before.split("\n", 1)[1], entry.splitlines()[1:-1]
        self.parameters = [line for line in self.lines if " parameter(" in line]

    def call(self) -> str:
        return placeholder([self._array(line) for line in self.parameters], self._array(self.lines[-1]))

    def spliced_into(self, host: str) -> str:
        (call,) = re.finditer(r'  (\S+) = .* custom-call\((.*?)\), custom_call_target="trigger".*', host)
        names = [line.replace("ROOT ", "").split()[0] for line in self.lines]
        renamed = {name: f"{name}.{9000 + i}" for i, name in enumerate(names)}
        renamed.update(zip((line.split()[0] for line in self.parameters), call[2].split(", ")))
        renamed[names[-1]] = call[1]
        body = "\n".join(line.replace("ROOT ", "") for line in self.lines if line not in self.parameters)
        body = re.sub(r"(?<=[ (])\w+(?= =|[,)])", lambda name: renamed.get(name[0], name[0]), body)
        header, rest = host.replace(call[0], body).split("\n", 1)
        first = rest.rindex("\n", 0, rest.index(" {\n"))  # after the tables of stack frames
        return f"{header}\n{rest[:first]}{self.computations}{rest[first:]}"

    @staticmethod
    def _array(line: str) -> Array:
        ((element, sizes),) = re.findall(r"= (\w+)\[([\d,]*)\]", line)
        return Array(tuple(int(size) for size in sizes.split(",") if size), DTYPES[element])


class MlirTrigger:
    dialect = "stablehlo"

    def __init__(self, text: str) -> None:
        self.signature, *self.lines, self.returned, _ = text.splitlines()

    def call(self) -> str:
        *operands, result = [
            Array(tuple(int(size) for size in sizes.split("x") if size), DTYPES[element])
            for sizes, element in re.findall(r"tensor<((?:\d+x)*)(\w+(?:<\w+>)?)>", self.signature)
        ]
        return placeholder(operands, result)

    def spliced_into(self, host: str) -> str:
        (call,) = re.finditer(r" *(%\w+) = stablehlo.custom_call @trigger\((.*?)\).*", host)
        renamed = dict(zip(re.findall(r"%\w+", self.signature), call[2].split(", ")))
        renamed[self.returned.split()[1]] = call[1]
        body = "\n".join("  " + line for line in self.lines)
        return host.replace(call[0], re.sub(r"%(\w+)", lambda name: renamed.get(name[0], "%v" + name[1]), body))
