"""Reads a request as JSON, and prints the forms of its test."""

from __future__ import annotations

import json
import sys

from .checks import checked
from .forms import in_process, inline
from .request import Request

request = Request(**json.loads(sys.stdin.buffer.read()))
if request.commands:
    forms = {"in_process": in_process(request, request.program)}
else:
    script, remark = checked(request)
    forms = {
        "script": script,
        "remark": remark,
        "inline": inline(request, script),
        "in_process": in_process(request, script),
    }
json.dump(forms, sys.stdout)
