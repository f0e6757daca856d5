"""Prints a tree as people lay out code."""

from __future__ import annotations

import ast
import re

from .tree import DEFINITIONS, IMPORTS

LINE_WIDTH = 100
RETURNED_NAMES = re.compile(r"^( +return )\(([\w, ]*\w)\)$", re.MULTILINE)
STRING = re.compile(r"""("{3}|'{3})(?:\\.|[^\\])*?\1|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'""", re.DOTALL)


def printed(module: ast.Module, double_quotes: bool) -> str:
    pieces = []
    for previous, current in zip([None, *module.body], module.body):
        if previous and (isinstance(previous, DEFINITIONS) or isinstance(current, DEFINITIONS)):
            pieces.append("\n\n")
        elif isinstance(previous, IMPORTS) and not isinstance(current, IMPORTS):
            pieces.append("\n")
        pieces.append(ast.unparse(current) + "\n")
    text = re.sub(r":\n\n(?= +(def |class |@))", ":\n", "".join(pieces))
    text = RETURNED_NAMES.sub(r"\1\2", text)
    return STRING.sub(_double_quoted, text) if double_quotes else text


def _double_quoted(match: re.Match[str]) -> str:
    text = match[0]
    return text if match[1] or '"' in text or "\\" in text else f'"{text[1:-1]}"'
