"""Verifies and compiles HLO and StableHLO through jaxlib, whose only front door takes StableHLO."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np
from jaxlib import _hlo, _jax, _xla, xla_client
from jaxlib.mlir import ir
from notes import note

BEFORE_SCHEDULING, AFTER_SCHEDULING = 0, 1
STRING_OR_COMMENT = r'"(?:[^"\\]|\\.)*"|//[^\n]*|/\*.*?\*/'
SCALAR_STUB = """func.func @main() -> tensor<f32> {
  %0 = stablehlo.custom_call @stub() : () -> tensor<f32>
  return %0 : tensor<f32>
}"""
ELEMENT_TYPES = {"pred": "i1", "c64": "complex<f32>", "c128": "complex<f64>", "bf16": "bf16"}


def verify_mlir(text: str) -> None:
    """Raises ir.MLIRError. Unregistered dialects are refused, as the compiler would refuse them."""
    from jax._src.interpreters.mlir import make_ir_context

    with make_ir_context():
        ir.Module.parse(text)


def leaves(shape: Any) -> list[Any]:
    return [leaf for part in shape.tuple_shapes() for leaf in leaves(part)] if shape.is_tuple() else [shape]


def mlir_type(shape: Any) -> str:
    if shape.is_token():
        return "!stablehlo.token"
    name = shape.xla_element_type().name.lower()
    element = ELEMENT_TYPES.get(name) or re.sub(r"^s", "i", re.sub(r"^u", "ui", name[0] + name[1:].upper()))
    return f"tensor<{''.join(f'{size}x' for size in shape.dimensions())}{element}>"


class Module:
    def __init__(self, text: str, is_hlo: bool) -> None:
        self.text, self.is_hlo = text, is_hlo
        self.scheduled = is_hlo and re.search(r"\bis_scheduled\s*=\s*true", text) is not None
        self.partitions = self.count("num_partitions") or self.devices_in_shardings()
        self.replicas = self.count("replica_count|num_replicas") or 1

    def count(self, attribute: str) -> int:
        found = re.search(rf"\b(?:{attribute})\s*=\s*(\d+)", self.text)
        return int(found[1]) if found else 0

    def devices_in_shardings(self) -> int:
        """JAX's HLO text has shardings or a mesh, and no number of partitions."""
        tilings = [tiling.split(",") for tiling in re.findall(r"\{devices=\[([\d,]+)\]", self.text)]
        meshes = [re.findall(r'"=(\d+)', axes) for axes in re.findall(r"sdy\.mesh\b[^<\n]*<\[(.*?)\]", self.text)]
        return 1 if self.scheduled else max((math.prod(map(int, sizes)) for sizes in tilings + meshes), default=1)

    def proto(self) -> bytes:
        return bytes(_hlo.hlo_module_from_text(self.text).as_serialized_hlo_module_proto())

    def signature(self) -> Any:
        return _hlo.XlaComputation(self.proto()).program_shape()

    def behind(self, entry: str) -> Module:
        """Returns the module with a new entry, in whose text ENTRY stands for the old one."""
        code = re.sub(STRING_OR_COMMENT, lambda m: m[0] if m[0][0] == '"' else " ", self.text, flags=re.DOTALL)
        blanked = re.sub(STRING_OR_COMMENT, lambda m: " " * len(m[0]), code)
        marked = re.search(r"\bENTRY\s+%?([\w.-]+)", blanked)
        if marked:  # renamed, because conversion takes any computation called main for the entry
            name = "entry.0.1"
            code = code[: marked.start()] + name + code[marked.end() :]
        else:
            name = _hlo.hlo_module_from_text(self.text).computations()[-1].name
        header = f"HloModule m, num_partitions={self.partitions}, replica_count={self.replicas}"
        return Module(
            f"{header}\n{code[header_end(blanked) :]}\nENTRY entry.0.0 {{ {entry.replace('ENTRY', name)} }}", True
        )

    def calling_with(self, parameters: list[str], arguments: list[str], result: Any) -> Module:
        """Returns the module behind an entry that makes the arguments, and returns each leaf of the result."""
        lines, outputs = [*parameters, f"r = {result} call({', '.join(arguments)}), to_apply=ENTRY"], []

        def unpack(name: str, shape: Any) -> None:
            if not shape.is_tuple():
                outputs.append(name)
                return
            for i, part in enumerate(shape.tuple_shapes()):
                lines.append(f"{name}.{i} = {part} get-tuple-element({name}), index={i}")
                unpack(f"{name}.{i}", part)

        unpack("r", result)
        lines.append(f"out = tuple({', '.join(outputs)})")
        if len(outputs) == 1:
            lines.append("only = get-tuple-element(out), index=0")
        return self.behind("\n".join(lines))

    def with_plain_parameters(self) -> Module:
        """Returns an equal module that takes only static arrays, which is all that jaxlib can pass."""
        signature = self.signature()
        lines: list[str] = []
        count = 0

        def make(shape: Any) -> str:
            nonlocal count
            if shape.is_tuple():
                parts = [make(part) for part in shape.tuple_shapes()]
                lines.append(f"a.{len(lines)} = tuple({', '.join(parts)})")
                return f"a.{len(lines) - 1}"
            lines.append(f"a.{len(lines)} = {str(shape).replace('<=', '')} parameter({count})")
            count += 1
            for axis, size in enumerate(re.split(r"[\[\]]", str(shape))[1].split(",")):
                if size.startswith("<="):
                    n = len(lines)
                    lines.append(f"a.{n} = s32[] constant({size[2:]})")
                    lines.append(f"a.{n + 1} = set-dimension-size(a.{n - 1}, a.{n}), dimensions={{{axis}}}")
            return f"a.{len(lines) - 1}"

        arguments = [make(shape) for shape in signature.parameter_shapes()]
        return self.calling_with(lines, arguments, signature.result_shape())

    def as_hlo(self) -> Module:
        computation = _jax.mlir.mlir_module_to_xla_computation(self.text, use_tuple_args=False, return_tuple=False)
        converted = Module(computation.as_hlo_text(print_large_constants=True), True)
        converted.partitions, converted.replicas = self.partitions, self.replicas
        return converted


def header_end(blanked: str) -> int:
    """Returns where the HloModule line and its attributes end, in text whose strings are blanked."""
    found = re.compile(r"\s*HloModule\s+[\w.%-]+").match(blanked)
    end = found.end() if found else 0
    while found and (found := re.compile(r"\s*,\s*[\w-]+\s*=(?:[\w.-]+|\s*(?=\{)|)").match(blanked, end)):
        end, depth = found.end(), 0
        while end < len(blanked) and (depth or blanked[end] == "{"):
            depth += {"{": 1, "}": -1}.get(blanked[end], 0)
            end += 1
    return end


class Compiler:
    def __init__(self, client: Any, flags: dict[str, object]) -> None:
        self.client, self.flags = client, flags
        self.shardy = False

    def compile_mlir(self, mlir: str | bytes, partitions: int = 1, replicas: int = 1) -> Any:
        devices = self.client.devices()[: partitions * replicas]
        options = xla_client.CompileOptions()
        options.env_option_overrides = list(self.flags.items())
        options.num_partitions, options.num_replicas = partitions, replicas
        options.executable_build_options.use_spmd_partitioning = partitions > 1
        options.executable_build_options.use_shardy_partitioner = self.shardy
        ids = np.array([device.id for device in devices], np.int32).reshape(replicas, partitions)
        options.device_assignment = xla_client.DeviceAssignment.create(ids)
        return self.client.compile_and_load(mlir, devices, options)

    @contextmanager
    def replacing(self, stage: int, proto: bytes) -> Iterator[None]:
        """While this lasts, XLA takes proto in place of the module that it compiles, and verifies it."""
        on_cpu = self.client.platform == "cpu"
        plugin = [] if on_cpu else [_jax.get_pjrt_plugin(plugin_name(self.client))]
        suffix = "" if on_cpu else "_c_api"
        getattr(_xla, "register_xla_transform" + suffix)(*plugin, "opreduce", stage, lambda _: proto)
        try:
            yield
        finally:
            getattr(_xla, "clear_xla_transform" + suffix)(*plugin, "opreduce", stage)

    def compile_stub(self, module: Module) -> Any:
        signature = module.signature()
        parameters = ", ".join(f"%p{i}: {mlir_type(shape)}" for i, shape in enumerate(signature.parameter_shapes()))
        results = [mlir_type(shape) for shape in leaves(signature.result_shape())]
        types, values = ", ".join(results), ", ".join(f"%r{i}" for i in range(len(results)))
        call = f"stablehlo.custom_call @stub() : () -> ({types})"
        body = f"{values} = {call} return {values} : {types}" if results else f"{call} return"
        stub = f"func.func @main({parameters}) -> ({types}) {{ {body} }}"
        note("stub", stub if len(stub) < 4000 else "")
        with self.replacing(BEFORE_SCHEDULING, module.proto()):
            return self.compile_mlir(stub, module.partitions, module.replicas)

    def verify(self, module: Module) -> None:
        """The parser checks no op's rules, so the verifier sees the module as a callee that is then dropped."""
        if not module.is_hlo:
            verify_mlir(module.text)
            return
        module.proto()
        holder = module.behind('h = f32[] custom-call(), custom_call_target="h", called_computations={ENTRY}')
        trivial = Module("HloModule t, is_scheduled=true ENTRY t { c = f32[] constant(0) }", True)
        with self.replacing(BEFORE_SCHEDULING, holder.proto()), self.replacing(AFTER_SCHEDULING, trivial.proto()):
            self.compile_mlir(SCALAR_STUB)

    def compile(self, module: Module) -> Any:
        if module.scheduled:
            note("stage", "compile as is")
            signature = module.signature()
            result = signature.result_shape()
            parts = result.tuple_shapes() if result.is_tuple() else [result, result]
            if len(parts) == 1 or any(shape.is_tuple() for shape in (*parts, *signature.parameter_shapes())):
                module = module.with_plain_parameters()  # a stub has no way to say tuple
            return self.compile_stub(module)
        # XLA's older partitioner, which is the default, stops at Shardy's ops.
        if re.search(r"\bsdy\.", module.text):
            self.shardy = True
            note("partitioner", "shardy")
        mlir: str | bytes = module.text
        if module.is_hlo:
            note("stage", "convert")
            mlir = _jax.mlir.hlo_to_stablehlo(module.proto())
        note("stage", "compile")
        return self.compile_mlir(mlir, module.partitions, module.replicas)


def plugin_name(client: Any) -> str:
    return "rocm" if "rocm" in client.platform_version.lower() else "cuda"
