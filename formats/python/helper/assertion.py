"""Makes a script show a wrong result when it is run."""

from __future__ import annotations

import ast

from .script import Script
from .tree import expression

MAPPERS = {"tensorflow": "nest.map_structure", "jax": "tree.map"}


def comparison(script: Script, library: str, actual: ast.expr, expected: ast.expr) -> ast.stmt:
    """Returns a statement that fails if two results differ, whatever their structure."""
    names = script.speller.names
    if library == "torch":
        return ast.Expr(ast.Call(expression(f"{names[library]}.testing.assert_close"), [actual, expected], []))
    check = expression(f"{names['numpy']}.testing.assert_allclose")
    return ast.Expr(ast.Call(expression(f"{names[library]}.{MAPPERS[library]}"), [check, actual, expected], []))
