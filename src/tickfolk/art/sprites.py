"""The columns of an Animator's sprites: their slots, and who is attached to whom."""

from __future__ import annotations

import math

from tickfolk.art import constants as art
from tickfolk.art.timelines import Timelines
from tickfolk.core import constants as core
from tickfolk.core import rng
from tickfolk.core.columns import Table


class Sprites:
    """A row for each sprite. Slots below `used` have been handed out; free ones are chained by `sibling`."""

    def __init__(self, timelines: Timelines, seed: int) -> None:
        self.timelines = timelines
        self.seed = seed
        self.table = Table()
        self.used = 0
        self.count = 0
        self.epoch = 0
        self.made = 0
        self.free = core.NONE
        self.adornments = Table()  # by slot, as far as the last that was ever adorned
        self.links = Table()  # by slot, as far as the last that was ever attached
        self.wishes = Table()  # and the last that was asked for a program
        self.labels: dict[int, object] = {}  # by slot, as they were given
        self.letters: dict[int, tuple[int, ...]] = {}  # their poses and places
        self.bind()

    def bind(self) -> None:
        table = self.table
        self.serial = table.ints("serial", "i")
        self.flags = table.ints("flags", "B")
        self.node = table.ints("node", "i")
        self.step = table.ints("step", "i")
        self.deadline = table.ints("deadline", "q")  # when the step ends, on the Animator's clock
        self.budget = table.ints("budget", "q")  # the node's time left after this step; if STAGED, the stage
        self.speed = table.floats("speed", "d")
        self.stretch = table.floats("stretch", "f")  # a further factor of speed, for this playing only
        self.rng = table.ints("rng", "i")
        self.x = table.floats("x", "d")
        self.y = table.floats("y", "d")
        self.z = table.floats("z", "f")
        # The height at which its shadow lies. It is empty until a view of uneven ground makes the column.
        self.floor = (
            table.floats("floor", "f") if "floor" in table.arrays else Table().floats("floor", "f")[:0]
        )
        self.heading = table.ints("heading", "i")
        self.scale_x = table.floats("scale_x", "f")
        self.scale_y = table.floats("scale_y", "f")
        self.rotation = table.floats("rotation", "f")
        self.opacity = table.floats("opacity", "f")
        self.tint = table.ints("tint", "i")
        self.team_color = table.ints("team_color", "i")
        self.layer = table.ints("layer", "h")
        self.parent = table.ints("parent", "i")
        self.child = table.ints("child", "i")
        self.sibling = table.ints("sibling", "i")
        self.elder = self.links.ints("elder", "i")  # the sibling before it; the first has the last
        self.point = self.links.ints("point", "i")
        # The program that it began with, which may lead to others.
        self.asked = self.wishes.ints("asked", "h")
        self.flash = self.adornments.ints("flash", "i")
        self.flash_start = self.adornments.ints("flash_start", "q")
        self.flash_end = self.adornments.ints("flash_end", "q")
        self.status_tint = self.adornments.ints("status_tint", "i")  # apart from `tint`, which is the game's
        self.bar = self.adornments.ints("bar", "i")  # a pose, or NONE
        self.label_color = self.adornments.ints("label_color", "i")
        self.above = self.adornments.floats("above", "f")  # how far over its look's top those two stand
        self.label_x = self.adornments.floats("label_x", "f")  # from there, in pixels of the screen
        self.label_y = self.adornments.floats("label_y", "f")
        self.in_world = self.adornments.ints("in_world", "B")  # its layer's parallax does not move it

    def adorn(self, slot: int) -> None:
        """Call it before writing to a sprite's adornments."""
        if self.flags[slot] & art.ADORNED:
            return
        if slot >= len(self.bar):
            self.adornments.reserve(len(self.serial))
            self.bind()
        self.flags[slot] |= art.ADORNED
        self.flash_end[slot] = 0
        self.status_tint[slot] = art.PLAIN
        self.bar[slot] = core.NONE
        self.above[slot] = self.label_x[slot] = self.label_y[slot] = 0.0
        self.in_world[slot] = 0

    def set_flag(self, slot: int, flag: int, on: bool) -> None:
        self.flags[slot] = self.flags[slot] | flag if on else self.flags[slot] & ~flag

    def start_flash(self, slot: int, color: int, start: int, end: int) -> None:
        self.adorn(slot)
        self.flash[slot] = color
        self.flash_start[slot] = start
        self.flash_end[slot] = end

    def start_flashes(self, slots: memoryview[int], color: int, start: int, end: int) -> None:
        for i in range(len(slots)):
            self.start_flash(slots[i], color, start, end)

    def note_asked(self, slot: int, program: int) -> None:
        if program and slot >= len(self.asked):
            self.wishes.reserve(len(self.serial))
            self.bind()
        if slot < len(self.asked):
            self.asked[slot] = program

    def flash_at(self, slot: int, now: int) -> int:
        """An ARGB whose alpha is how strong the flash still is; 0 for none."""
        if not self.flags[slot] & art.ADORNED or self.flash_end[slot] <= now:
            return 0
        strength = 255 * (self.flash_end[slot] - now) // (self.flash_end[slot] - self.flash_start[slot])
        return strength << 24 | (self.flash[slot] & art.RGB)

    def color_of(self, slot: int) -> int:
        """The RGB of its own tint times that of its statuses."""
        if not self.flags[slot] & art.ADORNED or self.status_tint[slot] == art.PLAIN:
            return self.tint[slot] & art.RGB
        return mixed(self.tint[slot], self.status_tint[slot])

    def set_label(self, slot: int, label: object, letters: tuple[int, ...], color: int) -> None:
        if label is not None:
            self.adorn(slot)
            self.flags[slot] |= art.LABELLED
            self.labels[slot], self.letters[slot], self.label_color[slot] = label, letters, color
        elif self.flags[slot] & art.LABELLED:
            self.flags[slot] &= ~art.LABELLED
            del self.labels[slot], self.letters[slot]

    def reserve(self, more: int) -> None:
        """Make room for that many calls of `claim`."""
        if self.count + more > len(self.serial):
            self.table.reserve(self.count + more)
            self.bind()

    def claim(self) -> int:
        """A slot for a new sprite, with every default but nothing playing yet."""
        slot = self.free
        if slot == core.NONE:
            slot = self.used
            self.used += 1
        else:
            self.free = self.sibling[slot]
        self.count += 1
        self.serial[slot] = self.made % core.LOW_31 + 1
        self.rng[slot] = rng.stream(self.seed, self.made) & core.LOW_31
        self.made += 1
        self.flags[slot] = art.ENDED
        self.deadline[slot] = art.FROZEN
        self.speed[slot] = 1.0
        self.stretch[slot] = self.scale_x[slot] = self.scale_y[slot] = self.opacity[slot] = 1.0
        self.x[slot] = self.y[slot] = 0.0
        self.z[slot] = self.rotation[slot] = 0.0
        if len(self.floor):
            self.floor[slot] = 0.0
        self.heading[slot] = 0
        self.layer[slot] = 0
        self.tint[slot] = art.PLAIN
        self.team_color[slot] = art.NO_TEAM
        self.parent[slot] = self.child[slot] = self.sibling[slot] = core.NONE
        return slot

    def unclaim(self, slot: int) -> None:
        """Undo the last claim, so that the next gets the same slot, serial and random numbers."""
        self.release(slot)
        self.made -= 1

    def claim_many(self, slots: memoryview[int]) -> None:
        for i in range(len(slots)):
            slots[i] = self.claim()

    def release(self, slot: int) -> None:
        """Free the slot of a sprite that has no children."""
        self.detach(slot)
        self.set_label(slot, None, (), 0)
        self.note_asked(slot, 0)
        self.serial[slot] = 0
        self.flags[slot] = art.HIDDEN | art.ENDED
        self.deadline[slot] = art.FROZEN
        self.sibling[slot] = self.free
        self.free = slot
        self.count -= 1
        self.epoch += 1

    def draw(self, slot: int, bound: int) -> int:
        """The sprite's next random number, from 0 up to `bound`."""
        state = rng.advance(self.rng[slot]) & core.LOW_31
        self.rng[slot] = state
        return rng.below(state, bound)

    def attach(self, slot: int, parent: int, point: int) -> None:
        """Make a sprite the last child of another."""
        self.detach(slot)
        if slot >= len(self.point):
            self.links.reserve(len(self.serial))
            self.bind()
        self.parent[slot] = parent
        self.point[slot] = point
        first = self.child[parent]
        if first == core.NONE:
            self.child[parent] = self.elder[slot] = slot
            return
        self.elder[slot] = self.elder[first]
        self.sibling[self.elder[first]] = slot
        self.elder[first] = slot

    def detach(self, slot: int) -> None:
        parent = self.parent[slot]
        if parent == core.NONE:
            return
        first = self.child[parent]
        younger = self.sibling[slot]
        if first == slot:
            self.child[parent] = younger
        else:
            self.sibling[self.elder[slot]] = younger
        self.elder[first if younger == core.NONE else younger] = self.elder[slot]
        self.parent[slot] = self.sibling[slot] = core.NONE

    def let_go(self, slot: int) -> None:
        """Detach a sprite, and leave it where it was shown."""
        self.x[slot], self.y[slot], _, _, _ = self.placement(slot)
        self.heading[slot] = self.facing(slot)
        self.detach(slot)

    def carries(self, slot: int, other: int) -> bool:
        """Whether `other` is the sprite itself, or rides on it through any number of parents."""
        while other != core.NONE and other != slot:
            other = self.parent[other]
        return other == slot

    def depth(self, slot: int) -> int:
        return 0 if self.parent[slot] == core.NONE else 1 + self.depth(self.parent[slot])

    def is_within(self, slot: int, depth: int) -> bool:
        """Whether nothing rides on a sprite through more than so many parents."""
        child = self.child[slot]
        while child != core.NONE and self.is_within(child, depth - 1):
            child = self.sibling[child]
        return depth >= 0 and child == core.NONE

    def facing(self, slot: int) -> int:
        """The heading that a sprite shows: its parent's, if it turns with one."""
        while self.parent[slot] != core.NONE and not self.flags[slot] & art.OWN_HEADING:
            slot = self.parent[slot]
        return self.heading[slot]

    def pose(self, slot: int) -> int:
        return self.timelines.pose(self.step[slot], self.facing(slot))

    def placement(self, slot: int) -> tuple[float, float, float, float, float]:
        """A sprite's x, y, scale in x and y, and rotation, through all its parents."""
        parent = self.parent[slot]
        if parent == core.NONE:
            return self.x[slot], self.y[slot], self.scale_x[slot], self.scale_y[slot], self.rotation[slot]
        x, y, scale_x, scale_y, rotation = self.placement(parent)
        row = self.timelines.point(self.pose(parent), self.point[slot])
        if row != core.NONE:
            dx, dy = turned(
                self.timelines.point_x[row] * scale_x, self.timelines.point_y[row] * scale_y, rotation
            )
            x += dx
            y += dy
        return (
            x,
            y,
            scale_x * self.scale_x[slot],
            scale_y * self.scale_y[slot],
            rotation + self.rotation[slot],
        )


def mixed(one: int, other: int) -> int:
    """The RGB of two tints, one after the other."""
    both = 0
    for shift in range(0, 24, 8):
        both |= ((one >> shift & 255) * (other >> shift & 255) + 127) // 255 << shift
    return both


def turned(x: float, y: float, degrees: float) -> tuple[float, float]:
    """A vector turned clockwise on screen."""
    if degrees == 0:
        return x, y
    cos = cosine(degrees)
    sin = sine(degrees)
    return x * cos - y * sin, x * sin + y * cos


def cosine(degrees: float) -> float:
    return math.cos(degrees * 3.141592653589793 / 180) if degrees else 1.0


def sine(degrees: float) -> float:
    return math.sin(degrees * 3.141592653589793 / 180) if degrees else 0.0
