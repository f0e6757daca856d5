"""Verify many MLIR texts in one process: verify.py jaxlib|iree.

Each line of input is a text as a JSON string. Each line of output is its first
error as a JSON string, which is empty if the text is valid.
"""

import json
import re
import sys

if sys.argv[1] == "jaxlib":
    from jax._src.interpreters.mlir import make_ir_context as make_context
    from jaxlib.mlir import ir
else:
    from iree.compiler import ir

    make_context = ir.Context

context = make_context()
for line in sys.stdin:
    error = ""
    try:
        for part in re.split(r"(?m)^// -----$", json.loads(line)):
            ir.Module.parse(part, context)
    except ir.MLIRError as e:
        error = str(e)
    print(json.dumps(error), flush=True)
