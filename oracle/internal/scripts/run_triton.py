"""Verifies a file of Triton's IR, and compiles it for a GPU that need not be present."""

from __future__ import annotations

import argparse
import json
import sys
from typing import Any

from report import give_up, not_the_bug, report
from triton_target import skip_cache_key

try:
    import triton
    from triton.backends.compiler import GPUTarget
    from triton.compiler.compiler import make_backend
    from triton_compile import compile_kernel, parse_kernel
except ImportError as error:
    give_up(f"cannot import Triton ({error})", "run `pip install triton`, or pass --python", missing=True)


def check_options(target: GPUTarget, options: dict[str, Any]) -> None:
    """Triton would ignore a name that it does not know."""
    try:
        known = vars(make_backend(target).parse_options(dict(options)))
    except (AssertionError, RuntimeError, TypeError, ValueError) as error:
        give_up(f"Triton refuses this target or its options: {error}", "check --target and --oracle-arg", missing=True)
    for name in sorted(options.keys() - known.keys()):
        give_up(f"Triton has no option {name}", "give --oracle-arg one of " + ", ".join(sorted(known)), missing=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--target", type=json.loads, help="the arguments of GPUTarget")
    parser.add_argument("--options", type=json.loads)
    parser.add_argument("--stage", choices=["source", "ttir", "ttgir"])
    parser.add_argument("file")
    args = parser.parse_args()
    target = GPUTarget(*args.target)
    report({"versions": {"triton": triton.__version__}})
    check_options(target, args.options)
    report({"phase": "verify"})
    module = parse_kernel(args.file, target)
    advice = "make the kernel a public tt.func, or give your own command after --"
    with not_the_bug("the module has no kernel to compile", advice):
        if not module.get_entry_func_name():
            sys.exit(1)
    report({"phase": "compile"})
    skip_cache_key()
    compile_kernel(args.file, args.stage, target, args.options)


if __name__ == "__main__":
    main()
