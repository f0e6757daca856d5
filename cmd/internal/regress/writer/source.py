"""Edits a script's text by the positions of its syntax tree, so that its spelling and comments stay."""

from __future__ import annotations

import ast
import json
import re

Edit = tuple[ast.expr, str]


def lines_of(text: str) -> list[str]:
    """Splits as Python's parser does, which takes no form feed for the end of a line."""
    return re.findall(r"[^\n]*\n|[^\n]+", text)


def replaced(text: str, edits: list[Edit]) -> str:
    """Leaves out an edit that lies inside another."""
    data, starts = text.encode(), [0]
    for line in lines_of(text):
        starts.append(starts[-1] + len(line.encode()))
    out, done = b"", 0
    for node, new in sorted(edits, key=lambda edit: (edit[0].lineno, edit[0].col_offset)):
        if (start := starts[node.lineno - 1] + node.col_offset) >= done:
            out, done = (
                out + data[done:start] + new.encode(),
                starts[(node.end_lineno or 0) - 1] + (node.end_col_offset or 0),
            )
    return (out + data[done:]).decode()


def spelled(text: str, node: ast.AST) -> str:
    return ast.get_source_segment(text, node) or ast.unparse(node)


def split_imports(text: str) -> tuple[str, str]:
    """Returns the imports that start a script, and the rest."""
    end = 0
    for statement in ast.parse(text).body:
        is_docstring = isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)
        if not is_docstring and not isinstance(statement, (ast.Import, ast.ImportFrom)):
            end = min(end, statement.lineno - 1)
            break
        end = statement.end_lineno or end
    lines = lines_of(text)
    return "".join(lines[:end]).strip("\n"), "".join(lines[end:]).strip("\n")


def with_imports(imports: str, needed: list[str]) -> str:
    return "\n".join(filter(None, [imports, *(line for line in needed if line not in imports.splitlines())]))


def indented(text: str) -> str:
    """Indents statements, and leaves one blank line where there were more. Strings keep their content."""
    in_strings = {
        number
        for node in ast.walk(ast.parse(text))
        if isinstance(node, (ast.Constant, ast.JoinedStr))
        for number in range(node.lineno + 1, (node.end_lineno or 0) + 1)
    }
    lines: list[str] = []
    for number, line in enumerate(lines_of(text), 1):
        if number in in_strings:
            lines.append(line)
        elif line.strip():
            lines.append("    " + line)
        elif lines[-1:] != ["\n"]:
            lines.append("\n")
    return "".join(lines)


def quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def long_string(text: str) -> str:
    """Returns a literal in which the text can be read."""
    if not text.replace("\n", "").replace("\t", "").isprintable():
        return repr(text)
    return '"""\\\n' + re.sub(r'"(?=""|\Z)', r'\\"', text.replace("\\", "\\\\")) + '"""'


def timed(statement: str, seconds: float) -> str:
    """Both clocks count: threads add up in CPU time, and waiting shows only on the wall."""
    spent = "max(sum(end[:4]) - sum(start[:4]), end.elapsed - start.elapsed)"
    return (
        f"start = os.times()\n{statement}\nend = os.times()\nseconds = {spent}\nassert seconds < {seconds:.3g}, seconds"
    )
