"""Makes this package importable from its sources, so that nothing has to be written to disk."""

from __future__ import annotations

import importlib
import importlib.machinery
import json
import sys
from types import ModuleType

PACKAGE = "opreduce_helper"


class Finder:
    def __init__(self, sources: dict[str, str]) -> None:
        self.sources = sources

    def find_spec(self, name: str, path: object, target: object = None) -> importlib.machinery.ModuleSpec | None:
        if name.partition(".")[0] != PACKAGE:
            return None
        stem = name[len(PACKAGE) :].replace(".", "/")
        for file, is_package in ((f"{stem}/__init__.py"[1:], True), (f"{stem}.py"[1:], False)):
            if file in self.sources:
                return importlib.machinery.ModuleSpec(name, self, origin=file, is_package=is_package)  # type: ignore[arg-type]
        return None

    def create_module(self, spec: object) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        assert module.__spec__ and module.__spec__.origin
        file = module.__spec__.origin
        exec(compile(self.sources[file], f"<opreduce {file}>", "exec"), vars(module))


def load(sources: dict[str, str], name: str) -> ModuleType:
    """Imports a module of the package, whose files are given by their paths in it."""
    sys.meta_path.append(Finder(sources))
    return importlib.import_module(f"{PACKAGE}.{name}")


if __name__ == "__main__":
    files = json.loads(sys.stdin.buffer.readline())
    load(files, "server").serve(files)
