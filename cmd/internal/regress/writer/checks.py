"""Makes a script assert what the reduction has checked from outside."""

from __future__ import annotations

import ast
import json
import pprint
import re
from typing import NamedTuple

from .request import Request
from .source import Edit, indented, lines_of, replaced, spelled, split_imports, timed, with_imports


class Framework(NamedTuple):
    module: str
    imported: str
    leaves: str
    values: str  # of an output, as NumPy takes them
    eagerly: str  # statements that set want
    awaited: str = "run()"
    before_timing: tuple[str, ...] = ()  # imports, which are no part of a slow compile


# A script that uses TensorFlow or PyTorch may also import JAX.
FRAMEWORKS = [
    Framework(
        "torch",
        "import torch",
        "torch.utils._pytree.tree_leaves",
        "torch.as_tensor({}).tolist()",
        'with torch.compiler.set_stance("force_eager"):\n    want = run()',
        before_timing=("import torch._inductor.compile_fx",),
    ),
    Framework(
        "tensorflow",
        "import tensorflow as tf",
        "tf.nest.flatten",
        "np.asarray({}).tolist()",
        "tf.config.run_functions_eagerly(True)\n"
        "try:\n    want = run()\nfinally:\n    tf.config.run_functions_eagerly(False)",
    ),
    Framework(
        "jax",
        "import jax",
        "jax.tree_util.tree_leaves",
        "np.asarray({}).tolist()",
        "with jax.disable_jit():\n    want = run()",
        awaited="jax.block_until_ready(run())",
        before_timing=("import jax",),
    ),
]

# These take rtol and atol. The second kind must be told that two NaNs agree.
COMPARISONS = {"assert_allclose": "", "assertAllClose": ""} | dict.fromkeys(
    ["assert_close", "allclose", "isclose"], ", equal_nan=True"
)
EXACT_COMPARISONS = ("assert_array_equal", "assert_equal", "assert_almost_equal", "assert_array_almost_equal")


def framework_of(script: str) -> Framework:
    imported = set()
    for node in ast.walk(ast.parse(script)):
        if isinstance(node, ast.Import):
            imported |= {alias.name.partition(".")[0] for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            imported.add((node.module or "").partition(".")[0])
    return next((framework for framework in FRAMEWORKS if framework.module in imported), FRAMEWORKS[-1])


def with_tolerances(script: str, rtol: str, atol: str) -> str:
    """Gives the tolerances to each comparison, also to one that is passed to a function such as jax.tree.map."""
    tree, edits = ast.parse(script), list[Edit]()
    calls = {node.func: node for node in ast.walk(tree) if isinstance(node, ast.Call)}
    for node in ast.walk(tree):
        if not isinstance(node, (ast.Attribute, ast.Name)) or not isinstance(node.ctx, ast.Load):
            continue
        function, name = spelled(script, node), node.attr if isinstance(node, ast.Attribute) else node.id
        if name in EXACT_COMPARISONS and function.endswith(".testing." + name) and float(rtol) + float(atol):
            function, name = function.removesuffix(name) + "assert_allclose", "assert_allclose"
        if name not in COMPARISONS or function.startswith("math."):
            continue
        tolerances = f"rtol={rtol}, atol={atol}{COMPARISONS[name]}"
        if call := calls.get(node):
            others = [word for word in call.keywords if word.arg not in ("rtol", "atol", "equal_nan")]
            given = [spelled(script, argument) for argument in [*call.args[:2], *others]]
            edits.append((call, f"{function}({', '.join(given)}, {tolerances})"))
        else:
            edits.append((node, f"lambda got, want: {function}(got, want, {tolerances})"))
    return replaced(script, edits)


def shown(value: ast.expr) -> list[ast.expr]:
    """Returns what an expression prints, or else itself."""
    if isinstance(value, ast.Call) and isinstance(value.func, ast.Name) and value.func.id == "print":
        return [part for argument in value.args for part in shown(argument)]
    if isinstance(value, ast.JoinedStr):
        return [part.value for part in value.values if isinstance(part, ast.FormattedValue)]
    return [] if isinstance(value, ast.Constant) else [value]


def as_function(body: str) -> str:
    """Wraps a script's statements in `run`, which returns what the last one prints, computes or assigns."""
    last, lines = ast.parse(body).body[-1], lines_of(body + "\n")
    results: list[ast.expr] = []
    if isinstance(last, ast.Expr) and last.col_offset == 0:
        results, lines = shown(last.value), lines[: last.lineno - 1]
    elif isinstance(last, ast.Assign):
        results = last.targets[:1]
    else:  # a loop, say, whose variables hold its last results
        statements = [
            node for node in ast.walk(last) if isinstance(node, ast.Expr) and shown(node.value) != [node.value]
        ]
        results = [part for statement in statements for part in shown(statement.value)]
    returned = ", ".join(
        spelled(body, part) if part.lineno == part.end_lineno else ast.unparse(part) for part in results
    )
    return "def run():\n" + indented("".join(lines) + f"return {returned}".strip() + "\n")


def expectation(printed: str) -> str:
    """Returns an expression for the results that the check "print" has given."""
    literal = pprint.pformat(json.loads(printed.splitlines()[-1]), width=100, compact=True)
    return re.sub(r"\b(nan|inf)\b", r"np.\1", re.sub(r"'(\(?[-+.\w]*j\)?)'", r"\1", literal))


def assertions(request: Request, framework: Framework) -> tuple[list[str], str]:
    """Returns the imports and the statements that check what `run` gives."""
    leaves, numpy = framework.leaves, ["import numpy as np", framework.imported]
    got, want = (framework.values.format(name) for name in ("output", "reference"))
    if request.check == "quick":
        return ["import os", *framework.before_timing], timed(framework.awaited, request.seconds)
    if request.check == "print":
        return [*numpy, "import json"], f"print('\\n' + json.dumps([{got} for output in {leaves}(run())], default=str))"
    if request.check == "all finite":
        return numpy, f"for output in {leaves}(run()):\n    assert np.isfinite({got}).all(), output"
    if request.expected:
        start, want = f"want = {expectation(request.expected)}  # as the version that works gives it", "reference"
        loop = f"for output, reference in zip({leaves}(run()), want):"
    else:
        start = f"got = run()\n{framework.eagerly}"
        loop = f"for output, reference in zip({leaves}(got), {leaves}(want)):"
    if request.check == "finite":
        assertion = f"assert np.all(np.isfinite({got}) | ~np.isfinite({want})), output"
    else:
        assertion = f"np.testing.assert_allclose({got}, {want}, rtol={request.rtol}, atol={request.atol})"
    if request.check == "same shape":
        assertion = f"assert np.shape({got}) == np.shape({want})\n    {assertion}"
    return numpy, f"{start}\n{loop}\n    {assertion}"


def checked(request: Request) -> tuple[str, str]:
    """Returns the script with its check, and what the user should know of that."""
    script = request.program
    if request.check in ("close", "same shape") and request.asserts:
        changed = with_tolerances(script, request.rtol, request.atol)
        return (
            changed,
            "" if changed != script else "the test compares as the script does, and not with opreduce's tolerances",
        )
    if not request.check or request.asserts:
        return script, ""
    imports, body = split_imports(script)
    needed, statements = assertions(request, framework_of(script))
    return f"{with_imports(imports, needed)}\n\n\n{as_function(body)}\n\n{statements}\n", ""
