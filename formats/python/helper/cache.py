"""Keeps the scripts that were last used, as far as memory allows."""

from __future__ import annotations

import gc

from .script import Script

MOST_SCRIPTS = 8
MOST_NODES = 150_000  # each takes about 600 bytes

Key = tuple[str, str]


class Cache:
    def __init__(self) -> None:
        self._scripts: dict[Key, Script] = {}  # the latest used comes last
        self._evicted = 0  # nodes that only a full collection frees

    def get(self, key: Key) -> Script | None:
        if key in self._scripts:
            self._scripts[key] = self._scripts.pop(key)
        return self._scripts.get(key)

    def put(self, key: Key, script: Script) -> None:
        self._scripts[key] = script

    def offer(self, key: Key, script: Script) -> None:
        """Keeps an edit's result, unless that would push out the script that the next edit is likely to start from."""
        sizes = [len(kept.scopes.nodes) for kept in [*self._scripts.values(), script]]
        if sum(sizes[-2:]) <= MOST_NODES or len(sizes) == 1:
            self.make_room(sizes[-1])
            self.put(key, script)

    def remove(self, key: Key) -> None:
        self._evicted += len(self._scripts.pop(key).scopes.nodes)

    def make_room(self, nodes: int) -> None:
        while self._scripts and (
            len(self._scripts) >= MOST_SCRIPTS
            or nodes + sum(len(script.scopes.nodes) for script in self._scripts.values()) > MOST_NODES
        ):
            self.remove(next(iter(self._scripts)))
        if self._evicted > MOST_NODES // 4:
            self._evicted = 0
            gc.collect()
