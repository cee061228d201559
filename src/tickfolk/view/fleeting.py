"""The kernel for sprites that cosmetics make, and that go by themselves."""

from __future__ import annotations

from tickfolk.art import constants as art
from tickfolk.art.playback import Playback
from tickfolk.core import constants as core
from tickfolk.core.columns import Table
from tickfolk.view import constants as view


class Fleeting:
    """The first `count` rows are in use."""

    def __init__(self, playback: Playback) -> None:
        self.playback = playback
        self.sprites = playback.sprites
        self.table = Table()
        self.count = 0
        self.bind()

    def bind(self) -> None:
        self.slot = self.table.ints("slot", "i")
        self.serial = self.table.ints("serial", "i")
        self.end = self.table.ints("end", "q")
        self.length = self.table.ints("length", "q")  # 0 unless it floats
        self.start_y = self.table.floats("start_y", "d")
        self.rise = self.table.floats("rise", "d")

    def add(self, node: int, x: float, y: float, z: float, layer: int, flicks: int) -> int:
        """Returns the slot of a new sprite that plays a node for so long."""
        sprites = self.sprites
        if self.count == len(self.slot):
            self.table.reserve(2 * self.count)
            self.bind()
        if sprites.count == len(sprites.serial):
            sprites.reserve(1)
        slot = sprites.claim()
        sprites.x[slot], sprites.y[slot], sprites.z[slot], sprites.layer[slot] = x, y, z, layer
        sprites.adorn(slot)
        sprites.in_world[slot] = 1
        self.playback.ask(slot, node, 0.0, False, True)
        row = self.count
        self.count += 1
        self.slot[row], self.serial[row] = slot, sprites.serial[slot]
        self.end[row], self.length[row] = self.playback.now + flicks, 0
        return slot

    def float_last(self, over: int, top: float, aside: float, rise: float) -> None:
        """Have the label of the one just added rise, ever more slowly, and fade in its last third.

        It starts clear of the sprite `over` with its bar and label; or if that is NONE, at `top`.
        """
        sprites = self.sprites
        row = self.count - 1
        self.length[row], self.start_y[row], self.rise[row] = self.end[row] - self.playback.now, 0.0, rise
        if over != core.NONE:
            top = sprites.timelines.node_top[sprites.node[over]] * abs(sprites.scale_y[over])
        if over != core.NONE and sprites.flags[over] & art.ADORNED:
            top += sprites.above[over]
            if sprites.bar[over] != core.NONE:
                self.start_y[row] -= view.LABEL_GAP + sprites.timelines.pose_height[sprites.bar[over]]
            if sprites.flags[over] & art.LABELLED and sprites.letters[over]:
                first_y = sprites.letters[over][2]
                self.start_y[row] += first_y
        sprites.above[self.slot[row]], sprites.label_x[self.slot[row]] = top, aside

    def move_on(self, now: int) -> None:
        sprites = self.sprites
        kept = 0
        for row in range(self.count):
            slot = self.slot[row]
            if sprites.serial[slot] != self.serial[row]:
                continue
            if self.end[row] <= now:
                self.playback.remove(slot)
                continue
            if self.length[row]:
                left = (self.end[row] - now) / (1.0 * self.length[row])
                sprites.label_y[slot] = self.start_y[row] - self.rise[row] * (1 - left * left)
                sprites.opacity[slot] = min(3 * left, 1.0)
            self.slot[kept], self.serial[kept], self.end[kept] = slot, self.serial[row], self.end[row]
            self.length[kept], self.start_y[kept], self.rise[kept] = (
                self.length[row],
                self.start_y[row],
                self.rise[row],
            )
            kept += 1
        self.count = kept
