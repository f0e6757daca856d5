"""The edits that the op graph does not show. Each module lists those of one kind, level by level."""

from __future__ import annotations

from . import (
    assertion,
    classes,
    constants,
    data,
    drivers,
    elements,
    expressions,
    hoist,
    inline,
    layout,
    names,
    numbers,
    parameters,
    spelling,
    statements,
    unused,
    unwrap,
    variables,
)
from .edit import Lister

PASSES: dict[str, Lister] = {
    "unused code": unused.edits,
    "statements": statements.edits,
    "hoist bodies": hoist.edits,
    "unwrap": unwrap.edits,
    "recorded values": constants.edits,
    "parameters": parameters.edits,
    "inline functions": inline.edits,
    "classes": classes.edits,
    "inline names": variables.edits,
    "elements": elements.edits,
    "subexpressions": expressions.edits,
    "spellings": spelling.edits,
    "losses": drivers.losses,
    "checks": drivers.checks,
    "gradients": drivers.gradients,
    "wrappers": drivers.wrappers,
    "assertion": assertion.edits,
    "plain values": data.plain_values,
    "halve data": data.halves,
    "batch axes": data.batch_axes,
    "plain types": data.plain_types,
    "numbers": numbers.edits,
    "names": names.edits,
    "layout": layout.edits,
}
