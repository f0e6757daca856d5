"""Verifies, compiles and runs one HLO or StableHLO file."""

from __future__ import annotations

import argparse
import functools
import os
import re
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NoReturn

import jaxlib
import module_compare
import numpy as np
from arguments import argument, save_outputs
from jaxlib import _jax, xla_client
from jaxlib.mlir import ir
from notes import note
from xla_module import Compiler, Module, leaves, plugin_name

# On the CPU, the reference is the same compiler with its libraries and LLVM's optimiser off.
PLAIN_CPU: dict[str, object] = {"xla_cpu_experimental_ynn_fusion_type": "", "xla_backend_optimization_level": 0}
GPU_ONLY = r'__cublas\$|__cudnn\$|__triton|"operation_queue_id"|kind=kInput'


def give_up(advice: str) -> NoReturn:
    note("harness", advice)
    sys.exit(2)


def load_jax() -> Any:
    """Importing jax takes longer than most compilations, and HLO compiles on the CPU without it."""
    import jax

    note("jax", "loaded")
    jax.config.update("jax_enable_x64", True)
    return jax


def cpu_client(devices: int) -> Any:
    return xla_client.make_cpu_client(asynchronous=False, num_devices=devices)


def open_client(device: str, module: Module) -> Any:
    devices = module.partitions * module.replicas
    if device != "cpu":
        try:
            client = load_jax().devices("gpu" if device == "auto" else device)[0].client
        except RuntimeError as error:
            if device != "auto":
                give_up(f"this jaxlib cannot use {device}; install jax[cuda13] or jax[rocm] ({error})")
        else:
            if len(client.devices()) >= devices:
                note("device", plugin_name(client))
                return client
            if device != "auto":
                give_up(f"the module needs {devices} devices; see --gpus-per-run, or use --device cpu")
    if module.scheduled and re.search(GPU_ONLY, module.text):
        give_up("this dump was optimised for a GPU; run it on one, or use the before_optimizations dump")
    note("device", "cpu")
    return cpu_client(devices)


def register_kernels(text: str) -> None:
    """jaxlib registers its own custom calls only when JAX is loaded, and lowers an op that needs them."""
    if "custom_call" in text:
        load_jax()
    if "lapack_" in text or "blas_" in text:
        from jaxlib import lapack

        lapack._lapack.initialize()
        note("kernels", "lapack")


def make_arguments(file: Path, executable: Any) -> list[Any]:
    module = executable.hlo_modules()[0].as_serialized_hlo_module_proto()
    shapes = xla_client.XlaComputation(module).program_shape().parameter_shapes()
    arguments = []
    for number, shape in enumerate(leaf for parameter in shapes for leaf in leaves(parameter)):
        try:
            is_token = shape.is_token()
            arguments.append(
                np.zeros(0, bool) if is_token else argument(file, number, shape.dimensions(), shape.numpy_dtype())
            )
        except (MemoryError, RuntimeError, TypeError, ValueError) as error:
            give_up(f"cannot make argument {number}, {shape} ({error}); give a command of your own after --")
    return arguments


def execute(executable: Any, arguments: Sequence[Any]) -> list[Any]:
    """Gives every device the same arguments, and returns the first device's results. A token is None."""
    jax = load_jax()
    mesh = jax.sharding.Mesh(np.array(executable.local_devices()), ("devices",))
    everywhere = jax.sharding.NamedSharding(mesh, jax.sharding.PartitionSpec())
    placed = [jax.device_put(np.array(data), everywhere) for data in arguments]  # a copy, as it may be donated
    results = executable.execute_sharded(placed).disassemble_into_single_device_arrays()
    module = executable.hlo_modules()[0].as_serialized_hlo_module_proto()
    shapes = leaves(xla_client.XlaComputation(module).program_shape().result_shape())
    outputs = []
    for shards, shape in zip(results, shapes):
        for shard in shards:
            shard.block_until_ready()
        # What lies past the end of a dynamic result is undefined.
        outputs.append(np.asarray(shards[0]) if not shape.is_token() and shape.is_static() else None)
    return outputs


def parse_flags(flags: Sequence[str]) -> dict[str, object]:
    parsed: dict[str, object] = {}
    for flag in flags:
        name, has_value, value = flag.lstrip("-").partition("=")
        if not has_value or value.lower() in ("true", "false"):
            parsed[name] = value.lower() != "false"
        else:
            parsed[name] = int(value) if re.fullmatch(r"-?\d+", value) else value
    return parsed


def disabling(flags: dict[str, object], passes: str) -> dict[str, object]:
    """A compile option replaces the same flag in XLA_FLAGS, so that one is carried over."""
    key = "xla_disable_hlo_passes"
    already = [str(flags.get(key, "")), *re.findall(rf"--{key}=(\S+)", os.environ.get("XLA_FLAGS", ""))]
    return {**flags, key: ",".join(filter(None, [*already, passes]))} if passes else flags


def runnable(module: Module) -> Module:
    """jaxlib cannot pass an array of bounded dynamic shape."""
    if "<=" not in module.text and "bounds" not in module.text:
        return module
    hlo = module if module.is_hlo else module.as_hlo()
    dynamic = any("<=" in str(shape) for shape in hlo.signature().parameter_shapes())
    return hlo.with_plain_parameters() if dynamic and not module.scheduled else module


def with_main(text: str) -> str:
    """XLA starts at @main, and test files often have no such function."""
    if re.search(r'func(?:\s+\w+)?\s+@"?main\b|sym_name = "main"', text):
        return text
    first = re.search(r"func\.func\s+(?:public\s+)?(@[\w$.-]+)", text)
    if not first and "sym_name" in text:
        return text
    if not first:
        give_up("the module has no public function; make one public, or name it @main")
    note("main", first[1])
    return re.sub(re.escape(first[1]) + r"(?![\w$.-])", "@main", text)


def run(options: argparse.Namespace) -> None:
    file = Path(options.file)
    module = Module(file.read_text(encoding="utf-8", errors="replace"), options.format == "hlo")
    note("stage", "verify")
    if options.step != "trace":
        Compiler(cpu_client(1) if module.is_hlo else None, {}).verify(module)
    if options.step == "verify":
        return
    if "jax.uses_shape_polymorphism = true" in module.text and "?x" in module.text:
        give_up("the module has symbolic shapes, which JAX fills in before XLA sees it; lower it with concrete ones")
    register_kernels(module.text)
    if not module.is_hlo:
        module.text = with_main(module.text)
    flags = parse_flags(options.flag)
    note("flags", repr(list(flags.items())))
    if module.partitions * module.replicas > 1:
        note("partitions", str(module.partitions))
        note("replicas", str(module.replicas))
    compiler = Compiler(open_client(options.device, module), disabling(flags, options.disable_pass))
    note("stage", "convert")
    module = runnable(module)

    def compile_reference() -> Any:
        plain = disabling(PLAIN_CPU, options.optional_passes) if compiler.client.platform == "cpu" else {}
        note("reference", repr(list(plain.items())))
        return Compiler(cpu_client(module.partitions * module.replicas), plain).compile(module)

    executable = compile_reference() if options.step == "record" else compiler.compile(module)
    if options.step in ("compile", "trace"):
        return
    if re.search(r"xla_\w*python_\w*callback", module.text):
        give_up("the module compiles, and cannot run without its Python callbacks; reduce the script, or take them out")
    note("stage", "run")
    arguments = make_arguments(file, executable)
    outputs = execute(executable, arguments)
    if options.step == "record":
        save_outputs(outputs)
    elif options.step == "compare":
        reference = functools.partial(execute, compile_reference())
        note("stage", "reference")
        module_compare.compare(outputs, reference(arguments), reference, arguments, options.rtol, options.atol)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--step", choices=["verify", "compile", "run", "compare", "record", "trace"], default="run")
    parser.add_argument("--format", choices=["hlo", "mlir"], default="hlo")
    parser.add_argument("--device", default="cpu")
    parser.add_argument("--rtol", type=float)
    parser.add_argument("--atol", type=float)
    parser.add_argument("--disable-pass", default="")
    parser.add_argument("--optional-passes", default="")
    parser.add_argument("--flag", action="append", default=[])
    parser.add_argument("file")
    note("version", f"jaxlib {jaxlib.__version__}")
    try:
        run(parser.parse_args())
    except (_jax.JaxRuntimeError, ir.MLIRError) as error:
        sys.exit(str(error))
    except (AttributeError, TypeError) as error:
        give_up(f"jaxlib {jaxlib.__version__} is not one that opreduce can drive ({error}); install 0.10.2 or later")


if __name__ == "__main__":
    main()
