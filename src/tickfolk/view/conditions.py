"""The kernel that shows each actor's condition on its sprite: its health as a bar, and which statuses it has."""

from __future__ import annotations

from collections.abc import Callable

from tickfolk.art import constants as art
from tickfolk.core import constants as core
from tickfolk.core.columns import Table
from tickfolk.sim import constants as sim
from tickfolk.view.sprite_sync import SpriteSync


class Conditions:
    """The owner fills `kinds` and `names`. `dress` gets an actor's slot and its statuses' bits, as they change."""

    def __init__(self, sync: SpriteSync, dress: Callable[[int, int], None]) -> None:
        self.sync = sync
        self.actors = sync.actors
        self.sprites = sync.sprites
        self.dress = dress
        self.kinds = Table()
        self.names = Table()
        self.table = Table()
        self.bind()

    def bind(self) -> None:
        # A pose, or NONE; each pixel more is the next pose.
        self.empty_bar = self.kinds.ints("empty_bar", "i")
        self.bar_pixels = self.kinds.ints("bar_pixels", "i")
        self.hide_full = self.kinds.ints("hide_full", "i")
        self.above = self.kinds.floats("above", "f")
        self.bit = self.names.ints("bit", "q")  # 0 for a name that shows nothing
        self.shown = self.table.ints("shown", "q")  # by the sprite's slot
        self.shown_on = self.table.ints("shown_on", "i")  # its serial
        self.shown_team = self.table.ints("shown_team", "i")

    def update(self, bars: bool, statuses: bool) -> None:
        if self.table.reserve(self.sprites.used):
            self.bind()
        for slot in range(self.actors.used):
            if self.sync.has_sprite(slot):
                if bars:
                    self.show_bar(slot)
                if statuses:
                    self.show_statuses(slot)

    def show_bar(self, slot: int) -> None:
        """It is neither empty nor full until the actor's health is."""
        actors = self.actors
        sprite = self.sync.sprite[slot]
        kind = actors.kind[slot]
        health = actors.health[slot]
        most = actors.max_health(slot)
        hidden = actors.flags[slot] & sim.DEAD or (self.hide_full[kind] and health >= most)
        if self.empty_bar[kind] == core.NONE or hidden:
            if self.sprites.flags[sprite] & art.ADORNED:
                self.sprites.bar[sprite] = core.NONE
            return
        pixels = self.bar_pixels[kind]
        if health < most:
            pixels = max(health * pixels // most, 1)
        self.sprites.adorn(sprite)
        self.sprites.bar[sprite] = self.empty_bar[kind] + pixels
        self.sprites.above[sprite] = self.above[kind]

    def show_statuses(self, slot: int) -> None:
        modifiers = self.actors.modifiers
        row = self.actors.modifiers_row[slot]
        bits = 0
        for group in range(modifiers.groups if row else 0):
            name = modifiers.wide[modifiers.at(group, sim.STATUS_NAME, row)]
            if name == core.NONE:
                break
            bits |= self.bit[name]
        sprite = self.sync.sprite[slot]
        if self.shown_on[sprite] != self.sprites.serial[sprite]:
            self.shown_on[sprite] = self.sprites.serial[sprite]
            self.shown[sprite] = 0
        if self.shown[sprite] != bits or (
            bits and self.shown_team[sprite] != self.sprites.team_color[sprite]
        ):
            self.shown[sprite], self.shown_team[sprite] = bits, self.sprites.team_color[sprite]
            self.dress(slot, bits)
