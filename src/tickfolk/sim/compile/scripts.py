"""Keeps a world's scripts compiled. A status holds only its script's key, so their rows are free to move."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from typing import TypeVar

from tickfolk.sim.compile.effects import EffectCompiler
from tickfolk.sim.schema.script import Script
from tickfolk.sim.state.tables import Tables

_SLACK = 64  # loose scripts that may lie unused beside twice as many as were last in use

T = TypeVar("T")


def forked(one: T) -> T:
    """A copy with lists and dictionaries of its own."""
    twin = object.__new__(type(one))
    vars(twin).update({name: v.copy() if isinstance(v, list | dict) else v for name, v in vars(one).items()})
    return twin


class Scripts:
    """Those that no kind of the world has are *loose*. Their rows come last, and go when no status holds them."""

    def __init__(self, tables: Tables, compiler_for: Callable[[Script], EffectCompiler]) -> None:
        self.known: dict[int, Script] = {}
        self.loose: dict[int, Script] = {}
        self._tables, self._compiler_for = tables, compiler_for
        self._stores = (tables.effects, tables.assignments, tables.code)
        self._settled = [0, 0, 0]
        self.in_kind = False
        self._room = _SLACK

    def fork(self, compiler_for: Callable[[Script], EffectCompiler]) -> Scripts:
        twin = forked(self)
        twin._compiler_for = compiler_for
        return twin

    def add(self, script: Script) -> int:
        """Returns its key. The kinds that it spawns must have been entered."""
        if script.key not in self.known:
            span = self._compiler_for(script).span(script.keys.do)
            table, row = self._tables.scripts, self._tables.find_script(script.key)
            table.add_row()
            for name, value in zip(("key", "first_effect", "end_effect"), (script.key, *span), strict=True):
                column = table.arrays[name]
                column[row + 1 : table.used] = column[row : table.used - 1]
                column[row] = value
            self.known[script.key] = script
            if not self.in_kind:
                self.loose[script.key] = script
        return script.key

    @contextmanager
    def for_kinds(self) -> Iterator[None]:
        """What is compiled meanwhile stays for good."""
        loose = self._drop_loose()
        self.in_kind = True
        try:
            yield
        finally:
            self.in_kind, self._settled = False, [store.used for store in self._stores]
            for script in loose:
                self.add(script)

    @contextmanager
    def lent(self, script: Script) -> Iterator[tuple[int, int]]:
        """The rows of a script that is carried out once."""
        before, loose = [store.used for store in self._stores], len(self.loose)
        yield self._compiler_for(script).span(script.keys.do)
        if len(self.loose) == loose:
            self._cut(before)

    def collect(self, in_use: Callable[[], Collection[int]]) -> None:
        """Let go of those that are not in use, if there may be enough of them to be worth it."""
        if len(self.loose) > self._room:
            keys = in_use()
            for script in self._drop_loose():
                if script.key in keys:
                    self.add(script)
            self._room = 2 * len(self.loose) + _SLACK

    def _drop_loose(self) -> list[Script]:
        dropped, table = list(self.loose.values()), self._tables.scripts
        kept = [row for row in range(table.used) if table.key[row] not in self.loose]
        for column in table.arrays.values():
            column[: len(kept)] = column[kept]
        table.used = len(kept)
        self.known = {key: script for key, script in self.known.items() if key not in self.loose}
        self.loose = {}
        self._cut(self._settled)
        return dropped

    def _cut(self, lengths: list[int]) -> None:
        for store, length in zip(self._stores, lengths, strict=True):
            store.used = length
