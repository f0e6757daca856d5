"""Verifies, compiles and runs one HLO or StableHLO file."""

from __future__ import annotations

import argparse
import os
import re
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import jaxlib
import module_compare
import numpy as np
import xla_cpu
import xla_gpu
from arguments import argument, save_outputs
from frameworks.compare import is_finite
from gpu_target import find_target
from jaxlib import _jax
from jaxlib.mlir import ir
from pjrt import Settings, XlaError
from report import free_of_cost, give_up, not_the_bug, report, report_replay
from xla_module import Module, leaves

# On the CPU, the reference is the same compiler with its libraries and LLVM's optimiser off.
PLAIN_CPU: dict[str, object] = {"xla_cpu_experimental_ynn_fusion_type": "", "xla_backend_optimization_level": 0}
# Syntax that newer releases of XLA print: what finds it in a module, and a module that has it.
NEWER_SYNTAX = {
    r"%[\w.-]+#\d": "ENTRY e { p = (f32[]) parameter(0) n = f32[] negate(%p#0) }",
    r"=\{*mesh\[": "ENTRY e { p = f32[2] parameter(0), sharding={mesh['x'=2], [{'x'}]} }",
}
OWN_COMMAND = "give a command of your own after --"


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


def with_main(text: str) -> str:
    """XLA starts at @main, and test files often have no such function."""
    if re.search(r'func(?:\s+\w+)?\s+@"?main\b|sym_name = "main"', text):
        return text
    first = re.search(r"func\.func\s+(?:public\s+)?(@[\w$.-]+)", text)
    if not first and "sym_name" in text:
        return text
    if not first:
        xla_cpu.verify(Module(text, False))  # it may be malformed instead
        give_up("the module has no public function", "make one public, or name it @main")
    report_replay(main=first[1])
    return re.sub(re.escape(first[1]) + r"(?![\w$.-])", "@main", text)


def settings_for(module: Module, options: argparse.Namespace) -> Settings:
    flags = disabling(parse_flags(options.flag), options.disable_pass)
    # These two are options of the compilation, and not among XLA's flags.
    spmd = bool(flags.pop("use_spmd_partitioning", module.partitions > 1))
    shardy = bool(flags.pop("use_shardy_partitioner", module.needs_shardy))
    # The reference cannot be told where shardings may spread, and both must give results of one shape.
    propagates = options.step != "compare"
    devices = module.partitions, module.replicas
    return Settings(list(flags.items()), *devices, spmd, shardy, module.scheduled, propagates)


def check_syntax(module: Module) -> None:
    """Tells a module that this jaxlib is too old to read from one that is malformed."""
    for pattern, sample in NEWER_SYNTAX.items():
        if module.is_hlo and re.search(pattern, module.text):
            try:
                Module(sample, True).proto()
            except _jax.JaxRuntimeError:
                problem = f"the module was printed by a newer XLA than that of jaxlib {jaxlib.__version__}"
                give_up(problem, "run `pip install -U jax`, or pass --python with the interpreter that dumped it")


def open_compiler(
    module: Module, settings: Settings, options: argparse.Namespace
) -> xla_cpu.Compiler | xla_gpu.Compiler:
    if options.device != "cpu" and options.step != "record":
        try:
            return xla_gpu.open_compiler(options.device, settings)
        except xla_gpu.Unusable as reason:
            if not options.or_cpu or options.for_gpu:
                advice = "install jax[cuda13] or jax[rocm], see --gpus-per-run, or only compile, with --target"
                give_up(str(reason), advice, missing=reason.for_any_module)
    report({"device": "cpu"})
    if options.for_gpu:
        give_up("this dump was optimised for a GPU", "compile it with --target, or use the before_optimizations dump")
    if options.step != "log":
        xla_cpu.verify(module)
    xla_cpu.register_kernels(module)
    return xla_cpu.Compiler(settings._replace(shardy=settings.shardy and not module.scheduled))


def runnable(module: Module, on_gpu: bool) -> Module:
    """Only static arrays can be passed in. On the CPU, the conversion to StableHLO has flattened tuples already."""
    if "<=" not in module.text and "bounds" not in module.text and not (on_gpu and module.is_hlo):
        return module
    hlo = module if module.is_hlo else module.as_hlo()
    parameters, result = hlo.signature().parameter_shapes(), hlo.signature().result_shape()
    dynamic = any("<=" in str(shape) for shape in parameters)
    nested = any(shape.is_tuple() for shape in (*parameters, *(result.tuple_shapes() if result.is_tuple() else [])))
    if not dynamic and not (nested and on_gpu) or module.scheduled and not on_gpu:
        return module
    if module.scheduled:
        give_up("the module compiles, but opreduce cannot pass it tuples or dynamic shapes", OWN_COMMAND)
    return hlo.with_plain_parameters()


def make_arguments(file: Path, signature: Any) -> list[Any]:
    arguments = []
    for number, shape in enumerate(leaf for parameter in signature.parameter_shapes() for leaf in leaves(parameter)):
        try:
            is_token = shape.is_token()
            arguments.append(
                np.zeros(0, bool) if is_token else argument(file, number, shape.dimensions(), shape.numpy_dtype())
            )
        except (MemoryError, RuntimeError, TypeError, ValueError) as error:
            give_up(f"cannot make argument {number}, {shape} ({error})", OWN_COMMAND)
    return arguments


def reference_compiler(settings: Settings, on_gpu: bool, options: argparse.Namespace) -> xla_cpu.Compiler:
    flags = [] if on_gpu else list(disabling(PLAIN_CPU, options.optional_passes).items())
    report_replay(reference_flags=repr(flags))
    return xla_cpu.Compiler(settings._replace(flags=flags))


def compile_and_run(file: Path, module: Module, settings: Settings, options: argparse.Namespace) -> None:
    compiler = open_compiler(module, settings, options)
    on_gpu, settings = isinstance(compiler, xla_gpu.Compiler), compiler.settings
    report_replay(flags=repr(settings.flags), partitions=settings.partitions, replicas=settings.replicas)
    report_replay(spmd=settings.spmd, shardy=settings.shardy)
    if options.step == "record" or options.plain:
        compiler = reference_compiler(settings, on_gpu if options.plain else options.device != "cpu", options)
    try:
        executable = compiler.compile(module)
    except _jax.JaxRuntimeError as error:
        # An older jaxlib has no CPU kernel with which to take a dynamic parameter.
        if "PadToStatic is not implemented" not in str(error):
            raise
        module = runnable(module, on_gpu)
        report_replay(wrapped=repr(module.text))
        executable = compiler.compile(module)
    if options.step in ("compile", "log"):
        return
    if re.search(r"xla_\w*python_\w*callback", module.text):
        give_up("the module compiles, and cannot run without its Python callbacks", "reduce the script instead")
    with not_the_bug("the module compiles, but not behind the entry that would give it arguments", OWN_COMMAND):
        if (wrapped := runnable(module, on_gpu)) is not module:
            module, executable = wrapped, compiler.compile(wrapped)
            report_replay(wrapped=repr(module.text))
    report({"phase": "run"})
    with free_of_cost():
        arguments = make_arguments(file, executable.signature())
    outputs = executable.run(arguments)
    if options.step == "record":
        save_outputs(outputs)
    elif options.baseline:
        report_replay(prints=True)
        module_compare.compare_with_baseline("main", outputs, executable.run, arguments, options)
    elif options.step == "compare" and not (options.nan and is_finite(outputs)):
        if on_gpu and module.scheduled:
            give_up("the CPU cannot be the reference for an optimised GPU dump", "use the before_optimizations dump")
        with not_the_bug("the reference, which is XLA for the CPU, cannot run the module", OWN_COMMAND):
            xla_cpu.register_kernels(module)
            reference = reference_compiler(settings, on_gpu, options).compile(module)
            report({"phase": "reference"})
            wanted = reference.run(arguments)
        # GPUs round the operands of these ops, unless the module asks for the highest precision.
        products = re.findall(r"^.*(?:\b(?:dot|convolution)\(|hlo\.(?:dot|convolution)).*$", module.text, re.MULTILINE)
        tf32 = on_gpu and any("highest" not in line.lower() for line in products)
        report_replay(tolerances=f"{options.rtol}, {options.atol}, {tf32}")
        module_compare.compare(outputs, wanted, reference.run, arguments, options, tf32)


def run(options: argparse.Namespace) -> None:
    file = Path(options.file)
    module = Module(file.read_text(encoding="utf-8", errors="replace"), options.format == "hlo")
    report({"phase": "verify"})
    check_syntax(module)
    if options.step == "verify":
        xla_cpu.verify(module)
        return
    if module.is_hlo:
        if options.target or options.device != "cpu":
            module.proto()  # a syntax error belongs to this phase. On the CPU, the verifier finds it.
    elif "jax.uses_shape_polymorphism = true" in module.text and "?x" in module.text:
        give_up("the module has symbolic shapes, which JAX fills in before XLA sees it", "lower it with concrete ones")
    else:
        module.text = with_main(module.text)
    if options.target and options.step != "record":
        target = find_target(options.target, options.target_config)
        xla_gpu.compile_for_target(target, module, settings_for(module, options))
    else:
        compile_and_run(file, module, settings_for(module, options), options)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--step", choices=["verify", "compile", "run", "compare", "record", "log"], default="run")
    parser.add_argument("--format", choices=["hlo", "mlir"], default="hlo")
    parser.add_argument("--device", choices=["cpu", "cuda", "rocm"], default="cpu")
    parser.add_argument("--or-cpu", action="store_true", help="use the CPU if jaxlib cannot use the device")
    parser.add_argument("--for-gpu", action="store_true", help="the module was optimised for a GPU")
    parser.add_argument("--target", default="", help="compile for this GPU, and run nothing")
    parser.add_argument("--target-config", default="", help="the content of the file that --target names")
    parser.add_argument("--nan", action="store_true", help="compare only whether results are finite")
    parser.add_argument("--baseline", choices=["is", "has"], help="whether this run is the reference, or has one")
    parser.add_argument("--plain", action="store_true", help="run only the reference, so that it can be timed")
    parser.add_argument("--rtol", type=float)
    parser.add_argument("--atol", type=float)
    parser.add_argument("--disable-pass", default="")
    parser.add_argument("--optional-passes", default="")
    parser.add_argument("--flag", action="append", default=[])
    parser.add_argument("file")
    report({"versions": {"jaxlib": jaxlib.__version__}})
    try:
        run(parser.parse_args())
    except (_jax.JaxRuntimeError, ir.MLIRError, XlaError) as error:
        sys.exit(str(error))
    except (AttributeError, TypeError) as error:
        give_up(f"opreduce cannot drive jaxlib {jaxlib.__version__} ({error})", "install 0.10.2 or later")


if __name__ == "__main__":
    main()
