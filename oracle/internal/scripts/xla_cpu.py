"""Verifies, compiles and runs on the CPU, where jaxlib takes nothing but StableHLO."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import numpy as np
from jaxlib import _hlo, _jax, _xla, xla_client
from jaxlib.mlir import ir
from pjrt import Settings
from report import free_of_cost, report, report_replay
from shardy import marked_for_shardy
from xla_module import Module, leaves

BEFORE_SCHEDULING, AFTER_SCHEDULING = 0, 1
SCALAR_STUB = """func.func @main() -> tensor<f32> {
  %0 = stablehlo.custom_call @stub() : () -> tensor<f32>
  return %0 : tensor<f32>
}"""
ELEMENT_TYPES = {"pred": "i1", "c64": "complex<f32>", "c128": "complex<f64>", "bf16": "bf16"}


def load_jax() -> Any:
    """Importing jax takes longer than most compilations, and HLO compiles without it."""
    with free_of_cost():
        import jax

    report({"imports": ["jax"]})
    jax.config.update("jax_enable_x64", True)
    return jax


def register_kernels(module: Module) -> None:
    """jaxlib registers its own custom calls only when JAX is loaded, and lowers an op that needs them."""
    if "custom_call" in module.text:
        load_jax()
    if "lapack_" in module.text or "blas_" in module.text:
        from jaxlib import lapack

        lapack._lapack.initialize()
        report_replay(lapack=True)


def mlir_type(shape: Any) -> str:
    if shape.is_token():
        return "!stablehlo.token"
    name = shape.xla_element_type().name.lower()
    element = ELEMENT_TYPES.get(name) or re.sub(r"^s", "i", re.sub(r"^u", "ui", name[0] + name[1:].upper()))
    return f"tensor<{''.join(f'{size}x' for size in shape.dimensions())}{element}>"


@contextmanager
def replacing(moment: int, proto: bytes) -> Iterator[None]:
    """While this lasts, XLA takes proto in place of the module that it compiles, and verifies it."""
    _xla.register_xla_transform("opreduce", moment, lambda _: proto)
    try:
        yield
    finally:
        _xla.clear_xla_transform("opreduce", moment)


def verify(module: Module) -> None:
    """Raises ir.MLIRError or JaxRuntimeError. Unregistered dialects are refused, as the compiler would refuse them."""
    if not module.is_hlo:
        from jax._src.interpreters.mlir import make_ir_context

        with make_ir_context():
            ir.Module.parse(module.text)
        return
    # The parser checks no op's rules, so the verifier sees the module as a callee that is then dropped.
    module.proto()
    holder = module.behind('h = f32[] custom-call(), custom_call_target="h", called_computations={ENTRY}')
    trivial = Module("HloModule t, is_scheduled=true ENTRY t { c = f32[] constant(0) }", True)
    with replacing(BEFORE_SCHEDULING, holder.proto()), replacing(AFTER_SCHEDULING, trivial.proto()):
        Compiler(Settings([])).compile_mlir(SCALAR_STUB)


class Executable:
    def __init__(self, loaded: Any) -> None:
        self.loaded = loaded

    def signature(self) -> Any:
        """Returns the shapes that each device takes and gives, which partitioning may have changed."""
        return _hlo.XlaComputation(self.loaded.hlo_modules()[0].as_serialized_hlo_module_proto()).program_shape()

    def run(self, arguments: Sequence[Any]) -> list[Any]:
        """Gives every device the same arguments, and returns the first device's results. A token is None."""
        jax = load_jax()
        mesh = jax.sharding.Mesh(np.array(self.loaded.local_devices()), ("devices",))
        everywhere = jax.sharding.NamedSharding(mesh, jax.sharding.PartitionSpec())
        placed = [jax.device_put(np.array(data), everywhere) for data in arguments]  # a copy, as it may be donated
        results = self.loaded.execute_sharded(placed).disassemble_into_single_device_arrays()
        outputs = []
        for shards, shape in zip(results, leaves(self.signature().result_shape())):
            for shard in shards:
                shard.block_until_ready()
            # What lies past the end of a dynamic result is undefined.
            outputs.append(np.asarray(shards[0]) if not shape.is_token() and shape.is_static() else None)
        return outputs


class Compiler:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.client = xla_client.make_cpu_client(
            asynchronous=False, num_devices=settings.partitions * settings.replicas
        )

    def compile_mlir(self, mlir: str | bytes) -> Executable:
        settings, devices = self.settings, self.client.devices()
        options = xla_client.CompileOptions()
        options.env_option_overrides = settings.flags
        options.num_partitions, options.num_replicas = settings.partitions, settings.replicas
        options.executable_build_options.use_spmd_partitioning = settings.spmd
        options.executable_build_options.use_shardy_partitioner = settings.shardy
        ids = np.array([device.id for device in devices], np.int32).reshape(settings.replicas, settings.partitions)
        options.device_assignment = xla_client.DeviceAssignment.create(ids)
        return Executable(self.client.compile_and_load(mlir, devices, options))

    def compile_scheduled(self, module: Module) -> Executable:
        """Compiles a stub of the same signature, and swaps the module in after the HLO passes."""
        signature = module.signature()
        result = signature.result_shape()
        parts = result.tuple_shapes() if result.is_tuple() else [result, result]
        if len(parts) == 1 or any(shape.is_tuple() for shape in (*parts, *signature.parameter_shapes())):
            module = module.with_plain_parameters()  # a stub has no way to say tuple
            report_replay(wrapped=repr(module.text))
            signature = module.signature()
        parameters = ", ".join(f"%p{i}: {mlir_type(shape)}" for i, shape in enumerate(signature.parameter_shapes()))
        results = [mlir_type(shape) for shape in leaves(signature.result_shape())]
        types, values = ", ".join(results), ", ".join(f"%r{i}" for i in range(len(results)))
        call = f"stablehlo.custom_call @stub() : () -> ({types})"
        body = f"{values} = {call} return {values} : {types}" if results else f"{call} return"
        stub = f"func.func @main({parameters}) -> ({types}) {{ {body} }}"
        report_replay(stub=stub)
        with replacing(BEFORE_SCHEDULING, module.proto()):
            return self.compile_mlir(stub)

    def compile(self, module: Module) -> Executable:
        if module.scheduled:
            report({"phase": "compile as is"})
            return self.compile_scheduled(module)
        mlir: str | bytes = module.text
        if module.is_hlo:
            report({"phase": "convert"})
            mlir = converted = _jax.mlir.hlo_to_stablehlo(module.proto())
            if self.settings.shardy and self.settings.partitions > 1:
                load_jax()
                mlir = marked_for_shardy(converted)
        report({"phase": "compile"})
        return self.compile_mlir(mlir)
