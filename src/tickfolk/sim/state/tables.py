"""The flat tables that kinds are compiled to."""

from __future__ import annotations

from typing import Any

from tickfolk.sim.state import stores
from tickfolk.sim.state.store import Store


class Tables:
    def __init__(self) -> None:
        self.kinds = stores.Kinds()
        self.states = stores.States()
        self.rules = stores.Rules()
        self.tests = stores.Tests()
        self.effects = stores.Effects()
        self.weapons = stores.Weapons()
        self.drills = stores.Drills()
        self.actions = stores.Actions()
        self.deaths = stores.Deaths()
        self.lists = stores.Numbers()
        self.by_name = stores.Floats()  # lists of a kind's numbers, each with a place for every name
        self.names = stores.Names()
        self.whos = stores.Whos()
        self.code = stores.Code()
        self.assignments = stores.Assignments()
        self.scripts = stores.Scripts()
        self.edges = stores.Edges()
        self.all: list[Store] = [self.kinds, self.states, self.rules, self.tests, self.effects, self.weapons]
        self.all += [self.drills, self.actions, self.deaths, self.lists, self.by_name, self.names, self.whos]
        self.all += [self.code, self.assignments, self.scripts, self.edges]
        self.has_buildings = self.has_flyers = self.has_solids = False  # among the kinds
        self.clearings = 0

    def clear(self) -> None:
        for store in self.all:
            store.used = 0
        self.has_buildings = self.has_flyers = self.has_solids = False
        self.clearings += 1

    def dump(self) -> tuple[Any, ...]:
        return [store.dump() for store in self.all], self.has_buildings, self.has_flyers, self.has_solids

    def load(self, dumped: tuple[Any, ...]) -> None:
        for store, rows in zip(self.all, dumped[0], strict=True):
            store.load(rows)
        self.has_buildings, self.has_flyers, self.has_solids = dumped[1:]
        self.clearings += 1

    def length(self, items: int) -> int:
        return self.lists.number[items]

    def item(self, items: int, number: int) -> int:
        return self.lists.number[items + 1 + number]

    def find_script(self, key: int) -> int:
        """Binary search: the first row whose key is not less."""
        low = 0
        high = self.scripts.used
        while low < high:
            middle = (low + high) >> 1
            if self.scripts.key[middle] < key:
                low = middle + 1
            else:
                high = middle
        return low
