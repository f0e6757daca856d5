"""Rewrites a script so that every operation goes through the recorder, or so that it is traced."""

from __future__ import annotations

import ast
from collections.abc import Sequence

from .kernels import is_kernel_decorator
from .script import Script
from .tree import IMPORTS, SEQUENCES, Patch, assignment, changed, children, expression, name, statement

RECORDER = "_opreduce"
RECORDER_FILES = ("helper/__init__.py", "helper/recorder/", "frameworks/")
# These look at their caller's frame.
FRAME_READERS = ("super", "locals", "globals", "vars", "dir", "eval", "exec")
# The name in the module operator, and the syntax.
OPERATORS = {
    ast.Add: ("add", "{} + {}"),
    ast.Sub: ("sub", "{} - {}"),
    ast.Mult: ("mul", "{} * {}"),
    ast.MatMult: ("matmul", "{} @ {}"),
    ast.Div: ("truediv", "{} / {}"),
    ast.FloorDiv: ("floordiv", "{} // {}"),
    ast.Mod: ("mod", "{} % {}"),
    ast.Pow: ("pow", "{} ** {}"),
    ast.LShift: ("lshift", "{} << {}"),
    ast.RShift: ("rshift", "{} >> {}"),
    ast.BitOr: ("or_", "{} | {}"),
    ast.BitXor: ("xor", "{} ^ {}"),
    ast.BitAnd: ("and_", "{} & {}"),
    ast.USub: ("neg", "-{}"),
    ast.Invert: ("invert", "~{}"),
    ast.Eq: ("eq", "{} == {}"),
    ast.NotEq: ("ne", "{} != {}"),
    ast.Lt: ("lt", "{} < {}"),
    ast.LtE: ("le", "{} <= {}"),
    ast.Gt: ("gt", "{} > {}"),
    ast.GtE: ("ge", "{} >= {}"),
}


def instrumented(script: Script, sources: dict[str, str]) -> str:
    """Returns a script that stands alone. A site is the position of a node in `script.scopes.nodes`."""
    sites = {node: i for i, node in enumerate(script.scopes.nodes)}
    if script.kernels.are_all:
        return _standing_alone(script, _kernel_hooks(sites, script), sources, "recorder.kernels", "KernelRecorder")
    return _standing_alone(script, _hooks(script.tree, sites, script), sources, "recorder.hooks", "Recorder")


def _kernel_hooks(sites: dict[ast.AST, int], script: Script) -> Patch:
    patch, scopes = Patch(), script.scopes
    for kernel in script.kernels.functions:
        jit = next(part for part in kernel.decorator_list if is_kernel_decorator(part, scopes))
        patch.insert_before(jit, _hook("watching", ast.Constant(sites[kernel])))
    for node in script.kernels.owner:
        is_value = isinstance(node, (ast.Call, ast.BinOp, ast.UnaryOp, ast.Compare)) or _is_load(node)
        owner = scopes.parent[node]
        # Triton reads these by their syntax.
        is_syntax = any(node is getattr(owner, field, None) for field in ("func", "iter", "annotation", "slice"))
        is_plain = isinstance(node, (ast.Starred, *SEQUENCES)) or isinstance(owner, (ast.Expr, ast.FormattedValue))
        if isinstance(node, ast.expr) and is_value and not (is_syntax or is_plain or scopes.imported(node)):
            patch.replace(node, ast.Call(name(RECORDER), [ast.Constant(sites[node]), node], []))
    return patch


def with_tracer(script: Script, sources: dict[str, str]) -> str:
    """Returns a script that stands alone, and logs the graphs that it gives to a compiler."""
    patch = Patch()
    for node in script.scopes.nodes:
        if _is_import(node):
            patch.insert_after(node, _after_import())
    return _standing_alone(script, patch, sources, "tracer.start", "Tracer")


def _is_import(node: ast.AST) -> bool:
    return isinstance(node, IMPORTS) and getattr(node, "module", "") != "__future__"


def _after_import() -> ast.stmt:
    return statement(f"{RECORDER}.imported(globals())")


def _standing_alone(script: Script, patch: Patch, sources: dict[str, str], module_name: str, class_name: str) -> str:
    folders = (*RECORDER_FILES, f"helper/{module_name.partition('.')[0]}/")
    files = {file: text for file, text in sources.items() if file.startswith(folders)}
    start = (
        f"{RECORDER} = {{'__name__': 'boot'}}\n"
        f"exec({sources['helper/boot.py']!r}, {RECORDER})\n"
        f"{RECORDER} = {RECORDER}['load']({files!r}, 'helper.{module_name}')\n"
        f"{RECORDER} = {RECORDER}.{class_name}({script.traits.wrong_result})\n"
    )
    module = patch.applied(script.tree)
    futures = [i + 1 for i, node in enumerate(module.body) if getattr(node, "module", "") == "__future__"]
    module.body[max(futures, default=0) : max(futures, default=0)] = ast.parse(start).body
    return script.shebang + ast.unparse(module) + "\n"


def _hooks(root: ast.AST, sites: dict[ast.AST, int], script: Script) -> Patch:
    patch, work = Patch(), [root]
    for node in work:
        if isinstance(node, ast.JoinedStr) or type(node).__name__.startswith("Match") and not hasattr(node, "cases"):
            continue
        if node in script.kernels.functions:
            continue  # Triton compiles its source
        if node is not root and isinstance(node, ast.Assign):
            # It becomes text at once, since the whole tree of a long script would take too much memory.
            text = ast.unparse(_hooks(node, sites, script).applied(node))
            patch.replace(node, ast.Expr(name(text)))
        elif path := isinstance(node, ast.expr) and _is_load(node) and script.scopes.imported(node):
            patch.replace(node, _hook("named", ast.unparse(node), path, node))
        else:
            if hooked := _hooked(node, ast.Constant(sites[node]), script):
                patch.replace(node, *hooked)
            annotations = [getattr(node, field, None) for field in ("annotation", "returns")]
            work += [part for part in children(node) if part not in annotations]
    return patch


def _is_load(node: ast.AST) -> bool:
    return isinstance(getattr(node, "ctx", None), ast.Load)


def _hook(method: str, *args: ast.expr | str) -> ast.Call:
    given = [ast.Constant(argument) if isinstance(argument, str) else argument for argument in args]
    return ast.Call(expression(f"{RECORDER}.{method}"), given, [])


def _operator(site: ast.expr, operator: ast.AST, *operands: ast.expr, prefix: str = "") -> list[ast.expr]:
    if type(operator) not in OPERATORS or all(isinstance(operand, ast.Constant) for operand in operands):
        return []
    function, template = OPERATORS[type(operator)]
    return [_hook("apply", site, template, prefix + function.rstrip("_") if prefix else function, *operands)]


def _hooked(node: ast.AST, site: ast.expr, script: Script) -> Sequence[ast.AST]:
    if isinstance(node, ast.Name) and _is_load(node) and node in script.scopes.binding:
        return [_hook("value", site, node)]
    if isinstance(node, ast.Attribute) and _is_load(node) and not node.attr.startswith("__"):
        return [_hook("attribute", site, node.value, node.attr)]
    if isinstance(node, ast.Subscript) and _is_load(node):
        return [
            _hook("apply", site, "{}[{}]", "getitem", node.value, ast.Subscript(name(RECORDER), node.slice, node.ctx))
        ]
    if isinstance(node, ast.Call) and getattr(node.func, "id", "") not in FRAME_READERS:
        return [changed(_hook("call", site, node.func, *node.args), keywords=node.keywords)]
    if isinstance(node, ast.BinOp):
        return _operator(site, node.op, node.left, node.right)
    if isinstance(node, ast.UnaryOp):
        return _operator(site, node.op, node.operand)
    if isinstance(node, ast.Compare) and len(node.ops) == 1:
        return _operator(site, node.ops[0], node.left, node.comparators[0])
    if isinstance(node, ast.AugAssign) and isinstance(node.target, ast.Name):
        return [assignment(node.target, _operator(site, node.op, name(node.target.id), node.value, prefix="i")[0])]
    if isinstance(node, ast.withitem) and isinstance(script.scopes.parent[node], ast.With):
        return [changed(node, context_expr=_hook("context", node.context_expr))]
    if _is_import(node):
        return [node, _after_import()]
    return []
