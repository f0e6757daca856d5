"""Makes a script show a wrong result when it is run."""

from __future__ import annotations

import ast
import builtins

from .script import Script
from .tree import changed, expression, statement

MAPPERS = {"tensorflow": "nest.map_structure", "jax": "tree.map"}
FLATTENERS = {"tensorflow": "nest.flatten", "jax": "tree.leaves", "torch": "utils._pytree.tree_leaves"}


def comparison(script: Script, library: str, actual: ast.expr, expected: ast.expr) -> ast.stmt:
    """Returns a statement that fails if two results differ, whatever their structure."""
    names = script.speller.names
    if library == "torch":
        return ast.Expr(ast.Call(expression(f"{names[library]}.testing.assert_close"), [actual, expected], []))
    check = expression(f"{names['numpy']}.testing.assert_allclose")
    return ast.Expr(ast.Call(expression(f"{names[library]}.{MAPPERS[library]}"), [check, actual, expected], []))


def finiteness_check(script: Script, library: str, result: ast.expr) -> list[ast.stmt]:
    """Returns statements that raise the script's own error if any part of a result is not finite."""
    kind, _, message = script.traits.own_error.partition("\n")[0].partition(": ")
    kind = kind.rpartition(".")[2]
    raising = f"raise {kind}({message!r})" if message else f"raise {kind}"
    if not kind.isidentifier():  # it only exits
        kind, raising = "SystemExit", "raise SystemExit(1)"
    module = script.speller.module("numpy" if library == "tensorflow" else library)
    loop = statement(f"for part in _:\n if not {module}.isfinite(part).all():\n  {raising}")
    parts = ast.Call(expression(f"{script.speller.names[library]}.{FLATTENERS[library]}"), [result], [])
    definition = [] if hasattr(builtins, kind) else [statement(f"class {kind}(Exception): pass")]
    return [*definition, changed(loop, iter=parts)]
