"""The flat tables that kinds are compiled to."""

from __future__ import annotations

from tickfolk.sim.state import stores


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
        self.has_buildings = self.has_flyers = self.has_solids = False  # among the kinds
        self.clearings = 0

    def clear(self) -> None:
        self.kinds.used = self.states.used = self.rules.used = self.tests.used = self.effects.used = 0
        self.weapons.used = self.drills.used = self.actions.used = self.deaths.used = self.lists.used = 0
        self.by_name.used = self.names.used = self.whos.used = self.code.used = self.assignments.used = 0
        self.scripts.used = self.edges.used = 0
        self.has_buildings = self.has_flyers = self.has_solids = False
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
