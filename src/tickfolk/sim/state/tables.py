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
        self.sought = stores.Numbers()  # by name: its bit in the spatial index, if any kind searches for it

    def clear(self) -> None:
        self.kinds.used = self.states.used = self.rules.used = self.tests.used = self.effects.used = (
            self.sought.used
        ) = 0
        self.weapons.used = self.drills.used = self.actions.used = self.deaths.used = self.lists.used = 0
        self.sought.used = 0

    def length(self, items: int) -> int:
        return self.lists.number[items]

    def item(self, items: int, number: int) -> int:
        return self.lists.number[items + 1 + number]
