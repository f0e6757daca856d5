"""The two forms of a test: a script as a function's body, and any repro in a process of its own."""

from __future__ import annotations

import ast
import re

from .request import Request
from .source import indented, long_string, quoted, split_imports, timed

# A script that uses one of these needs a module's scope, or would change later tests in the same process.
NEEDS_A_PROCESS = {"__name__", "__file__", "argv", "environ", "exit", "exec", "eval", "globals", "pickle", "triton"}
CHANGES_SETTINGS = re.compile(
    r"\bconfig\.(?:update\b|[\w.]*\b(?:set|enable|disable)_\w+\(|[\w.]+\s*=[^=])"
    r"|\bset_(?:default|float32|global)_|\bbackends\."
)
NUMBER = r'NUMBER = r"(?i)-?(?:\b\d+\.?\d*(?:e[-+]?\d+)?|\binf(?:inity)?\b)|\bnan\b"'
# A shell exits with 126 or 127 if it cannot start a program.
STATUSES = {"zero": "== 0", "nonzero": "not in (0, 126, 127)", "any": "not in (126, 127)"}


def header(request: Request) -> str:
    lines = (line if line.isprintable() else repr(line)[1:-1] for line in request.header)
    # Python takes the word for an encoding's declaration in a file's first lines.
    return "".join(f"# {re.sub(r'coding(?=[:=])', 'coding ', line)}\n" for line in lines)


def inline(request: Request, script: str) -> str:
    """Returns "" if the script cannot be a function's body."""
    imports, body = split_imports(script)
    for node in ast.walk(ast.parse(body)):
        name = getattr(node, "id", None) or getattr(node, "attr", None)
        if isinstance(node, ast.Global) or isinstance(node, ast.alias) and node.name == "*" or name in NEEDS_A_PROCESS:
            return ""
    if not body or CHANGES_SETTINGS.search(body):
        return ""
    return f"{header(request)}\n{imports}\n\n\ndef {request.name}():\n{indented(body)}\n"


def in_process(request: Request, program: str) -> str:
    """A crash then fails this test alone, and a hang can be ended."""
    file, settings = quoted(request.file), []
    constants = [f"PROGRAM = {long_string(program)}"]
    statements = [f'(tmp_path / {file}).write_text(PROGRAM, encoding="utf-8")']
    if request.has_data:
        statements.append('shutil.copytree(Path(__file__).with_suffix(".inputs"), tmp_path / "repro.inputs")')
    if request.commands:
        constants.append(f"COMMANDS = {long_string(request.commands)}")
        command = '["sh", "-ec", COMMANDS]'
        settings += ["PYTHON=sys.executable"] if '"$PYTHON"' in request.commands else []
        settings += ["FOLDER=str(Path(__file__).parent)"] if '"$FOLDER"' in request.commands else []
    else:
        command = f"[{', '.join(['sys.executable', f'tmp_path / {file}', *map(quoted, request.args or [])])}]"
        settings += [
            f"{name}={quoted(value)}" for name, _, value in (word.partition("=") for word in request.env or [])
        ]
    settings += ["PYTHONPATH=str(Path(__file__).parent)"] if request.in_place else []
    options = [command, "cwd=Path(__file__).parent" if request.in_place and not request.commands else "cwd=tmp_path"]
    options += [f"env=dict(os.environ, {', '.join(settings)})"] if settings else []
    options += [f"timeout={request.timeout:g}"] if request.timeout else []
    if request.complaint:
        options += ["stdout=subprocess.PIPE", "stderr=subprocess.STDOUT", 'errors="replace"']
    elif request.commands and (request.expected or request.prints_times):
        options += ["stdout=subprocess.PIPE", 'errors="replace"']
    run = f"process = subprocess.run({', '.join(options)})"
    is_timed = request.commands and request.check == "quick" and not request.prints_times
    statements += timed(run, request.seconds).splitlines() if is_timed else [run]
    if request.complaint:
        found = f"re.search({quoted(request.complaint)}, process.stdout, re.MULTILINE)"
        statements += [f"assert not {found}, process.stdout"]
    statements += [f"assert process.returncode {STATUSES[request.status]}"]
    if request.prints_times:
        times = 'map(float, re.findall(r"takes (\\S+) s", process.stdout))'
        statements += [f"assert max({times}) < {request.seconds:.3g}, process.stdout"]
    elif request.commands and request.expected:
        constants += [f"# The version that works prints this.\nEXPECTED = {long_string(request.expected)}", NUMBER]
        statements += [
            "got, want = ([float(n) for n in re.findall(NUMBER, text)] for text in (process.stdout, EXPECTED))",
            f"assert got == pytest.approx(want, rel={request.rtol}, abs={request.atol}, nan_ok=True)",
        ]
    body = "".join(f"    {statement}\n" for statement in statements)
    imports = [
        f"import {name}" for name in ("os", "re", "shutil", "subprocess", "sys") if re.search(rf"\b{name}\.", body)
    ]
    imports += ["from pathlib import Path"] if "Path(" in body else []
    imports += ["", "import pytest"] if request.runs > 1 or "pytest." in body else []
    parts = [header(request), "\n".join(imports) + "\n", *(constant + "\n" for constant in constants)]
    definition = f"def {request.name}(tmp_path):"
    if request.runs > 1:
        definition = f'@pytest.mark.parametrize("_", range({request.runs}))\ndef {request.name}(tmp_path, _):'
    return "\n".join(parts) + f"\n\n{definition}\n{body}"
