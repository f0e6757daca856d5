"""Prints the version of each installed distribution. Given a module, it prints only those that hold it."""

from __future__ import annotations

import json
import re
import sys
from importlib import metadata


def holds(distribution: metadata.Distribution, module: str) -> bool:
    """Leaves out one that came from a folder or a URL. An index may have a stranger's package of its name."""
    if distribution.read_text("direct_url.json"):
        return False
    start = module.replace(".", "/")
    return any(line.startswith((start + "/", start + ".")) for line in (distribution.read_text("RECORD") or "").split())


found = {
    re.sub(r"[-_.]+", "-", distribution.metadata["Name"]).lower(): distribution.version
    for distribution in metadata.distributions()
    if distribution.metadata["Name"] and all(holds(distribution, module) for module in sys.argv[1:])
}
print(json.dumps(found))
