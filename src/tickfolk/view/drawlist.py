# cython: boundscheck=False
"""The sprites that are on the screen, placed and in the order of drawing. Every adapter draws from this.

Bounds checks are off. Slots, steps and poses are the Animator's own, and `make_room` comes before each row.
"""

from __future__ import annotations

import math

import numpy as np

from tickfolk.art import constants as art
from tickfolk.art.playback import Playback
from tickfolk.core import constants as core
from tickfolk.core.columns import Table
from tickfolk.view import constants as view
from tickfolk.view.camera import Matrix
from tickfolk.view.culling import Culler


class DrawList:
    """A row for each sprite, and `keys[:count]` for each body and shadow, sorted; a key holds its row.

    The order is by layer; shadows before bodies; the screen y of the ground beneath; and then slot. What is
    attached to a sprite is drawn directly behind or in front of it, and then come its bar and the letters of its label.

    `layers` has a row for each layer from -LAYER_ZERO up: its shift and the period of its repeats, in pixels.
    """

    def __init__(self, playback: Playback) -> None:
        self.playback = playback
        self.sprites = playback.sprites
        self.timelines = playback.timelines
        self.layers = Table()
        self.layers.reserve(2 * view.LAYER_ZERO)
        self.moves = self.layers.ints("moves", "B")  # whether the rest of its row counts
        self.shift_x = self.layers.floats("shift_x", "d")
        self.shift_y = self.layers.floats("shift_y", "d")
        self.repeat_x = self.layers.floats("repeat_x", "d")
        self.repeat_y = self.layers.floats("repeat_y", "d")
        self.culler = Culler(self.sprites, self.moves)
        self.table = Table()
        self.sorting = Table()
        self.rows = self.count = 0
        self.sorting.reserve(2 * self.table.capacity)
        self.bind()

    def bind(self) -> None:
        self.slot = self.table.ints("slot", "i")  # NONE for a bar or a letter
        self.pose = self.table.ints("pose", "i")
        self.x = self.table.floats("x", "f")  # of the hotspot, in pixels
        self.y = self.table.floats("y", "f")
        self.shadow_y = self.table.floats("shadow_y", "f")
        self.scale_x = self.table.floats("scale_x", "f")
        self.scale_y = self.table.floats("scale_y", "f")
        self.rotation = self.table.floats("rotation", "f")
        self.tint = self.table.ints("tint", "I")  # ARGB; the alpha is the opacity
        self.team_color = self.table.ints("team_color", "I")
        self.flash = self.table.ints("flash", "I")  # ARGB; the alpha is its strength
        self.style = self.table.ints("style", "i")  # which of those are not the usual
        self.keys = self.sorting.ints("keys", "q")

    def make_room(self, rows: int) -> None:
        """For so many more rows, each with the key of a shadow."""
        if self.rows + rows > len(self.slot):
            self.grow(2 * (self.rows + rows))

    def grow(self, rows: int) -> None:
        self.table.reserve(rows)
        self.sorting.reserve(2 * self.table.capacity)
        self.bind()

    def build(self, matrix: Matrix, width: int, height: int, lowest: int, highest: int) -> None:
        """Only the layers from `lowest` to `highest` are listed."""
        self.xx, self.xy, self.x0, self.yx, self.yy, self.y0, self.lift, self.zoom = matrix
        self.width = width
        self.height = height
        self.culls = 2 * self.rows < self.sprites.used  # it pays only while most are off the screen
        if self.culls:
            self.culler.mark(matrix, width, height)
        self.gather(lowest, highest)
        np.asarray(self.keys)[: self.count].sort()

    def gather(self, lowest: int, highest: int) -> None:
        sprites = self.sprites
        self.rows = self.count = 0
        for slot in range(sprites.used):
            if self.culls and not self.culler.near[slot]:
                continue
            if sprites.flags[slot] & (art.HIDDEN | art.ABSENT) or sprites.parent[slot] != core.NONE:
                continue
            if not lowest <= sprites.layer[slot] <= highest:
                continue
            x = self.xx * sprites.x[slot] + self.xy * sprites.y[slot] + self.x0
            ground = self.yx * sprites.x[slot] + self.yy * sprites.y[slot] + self.y0
            moves = self.moves[sprites.layer[slot] + view.LAYER_ZERO]
            if moves and not (sprites.flags[slot] & art.ADORNED and sprites.in_world[slot]):
                self.add_copies(slot, x, ground)
                continue
            self.begin_root(slot, x, ground)
            if sprites.child[slot] != core.NONE or sprites.flags[slot] & art.LABELLED:
                self.add(slot, sprites.opacity[slot])
                continue
            # Most need no more than this.
            self.make_room(2)
            pose = self.timelines.pose(sprites.step[slot], sprites.heading[slot])
            scale_x, scale_y, opacity = sprites.scale_x[slot], sprites.scale_y[slot], sprites.opacity[slot]
            self.place(slot, pose, opacity, x, ground, scale_x, scale_y, sprites.rotation[slot])
            if sprites.flags[slot] & art.ADORNED:
                self.add_bar(slot, opacity, x, ground, scale_y)

    def begin_root(self, slot: int, x: float, ground: float) -> None:
        self.root = slot
        self.order = sort_key(self.sprites.layer[slot], ground)
        self.root_x = x
        self.root_y = ground
        self.raised = self.lift * self.sprites.z[slot]

    def add_copies(self, slot: int, x: float, ground: float) -> None:
        sprites = self.sprites
        layer = sprites.layer[slot] + view.LAYER_ZERO
        scale = max(abs(sprites.scale_x[slot]), abs(sprites.scale_y[slot])) * self.zoom
        reach = self.timelines.pose_reach[sprites.pose(slot)] * scale + abs(self.lift * sprites.z[slot])
        x, step_x, columns = copies(x + self.shift_x[layer], self.repeat_x[layer], self.width, reach)
        ground, step_y, rows = copies(ground + self.shift_y[layer], self.repeat_y[layer], self.height, reach)
        for row in range(-rows, rows + 1):
            for column in range(-columns, columns + 1):
                self.begin_root(slot, x + column * step_x, ground + row * step_y)
                self.add(slot, sprites.opacity[slot])

    def add(self, slot: int, opacity: float) -> None:
        sprites = self.sprites
        pose = sprites.pose(slot)
        x, y, scale_x, scale_y, rotation = sprites.placement(slot)
        x = self.root_x + (x - sprites.x[self.root]) * self.zoom
        y = self.root_y + (y - sprites.y[self.root]) * self.zoom
        self.add_children(slot, pose, opacity, True)
        self.make_room(1)
        self.place(slot, pose, opacity, x, y, scale_x, scale_y, rotation)
        self.add_children(slot, pose, opacity, False)
        if sprites.flags[slot] & art.ADORNED:
            self.make_room(1)
            y = self.add_bar(slot, opacity, x, y, scale_y)
            if sprites.flags[slot] & art.LABELLED:
                tint = alpha_of(opacity) | (sprites.label_color[slot] & art.RGB)
                self.add_letters(
                    slot, sprites.letters[slot], x + sprites.label_x[slot], y + sprites.label_y[slot], tint
                )

    def add_children(self, slot: int, pose: int, opacity: float, behind: bool) -> None:
        sprites = self.sprites
        child = sprites.child[slot]
        while child != core.NONE:
            point = sprites.point[child]
            if point == art.IN_FRONT or point == art.BEHIND:
                shown = (point == art.BEHIND) == behind
            else:
                point = self.timelines.point(pose, point)
                shown = point != core.NONE and (self.timelines.point_behind[point] != 0) == behind
            if shown and not sprites.flags[child] & (art.HIDDEN | art.ABSENT):
                self.add(child, opacity * sprites.opacity[child])
            child = sprites.sibling[child]

    def place(
        self,
        slot: int,
        pose: int,
        opacity: float,
        x: float,
        ground: float,
        scale_x: float,
        scale_y: float,
        rotation: float,
    ) -> None:
        y = ground - self.raised
        if len(self.sprites.floor):
            ground -= self.lift * self.sprites.floor[self.root]
        if not (0 <= x <= self.width and 0 <= y <= self.height):
            reach = self.timelines.pose_reach[pose] * max(abs(scale_x), abs(scale_y)) * self.zoom + 1
            if (
                x < -reach
                or x > self.width + reach
                or max(y, ground) < -reach
                or min(y, ground) > self.height + reach
            ):
                return
        if alpha_of(opacity) == 0:
            return
        adorned = self.sprites.flags[slot] & art.ADORNED
        color = self.sprites.color_of(slot) if adorned else self.sprites.tint[slot] & art.RGB
        row = self.add_row(slot, pose, x, y, alpha_of(opacity) | color)
        self.shadow_y[row] = ground
        self.scale_x[row] = scale_x * self.zoom
        self.scale_y[row] = scale_y * self.zoom
        self.rotation[row] = rotation
        self.flash[row] = self.sprites.flash_at(slot, self.playback.now) if adorned else 0
        if self.flash[row]:
            self.style[row] |= view.INKED
        if self.scale_x[row] != 1 or self.scale_y[row] != 1 or self.rotation[row] != 0:
            self.style[row] |= view.SCALED
        if self.timelines.pose_shaded[pose]:
            self.keys[self.count] = (self.order ^ view.BODY) | row
            self.count += 1

    def add_row(self, slot: int, pose: int, x: float, y: float, tint: int) -> int:
        row = self.rows
        self.rows += 1
        self.slot[row] = slot
        self.pose[row] = pose
        self.x[row] = x
        self.y[row] = y
        self.tint[row] = tint
        self.team_color[row] = self.sprites.team_color[slot] & view.WHITE
        self.style[row] = view.TEAMED * (self.team_color[row] != 0) | view.INKED * (tint != view.WHITE)
        self.keys[self.count] = self.order | row
        self.count += 1
        return row

    def add_bar(self, slot: int, opacity: float, x: float, ground: float, scale_y: float) -> float:
        """Bars and labels stand upright over the sprite, and keep their size at any zoom. Returns the y of a label."""
        top = self.timelines.node_top[self.sprites.node[slot]] * abs(scale_y) + self.sprites.above[slot]
        y = ground - top * self.zoom - self.raised
        bar = self.sprites.bar[slot]
        if bar == core.NONE:
            return y
        self.add_mark(slot, bar, x, y - view.LABEL_GAP, alpha_of(opacity) | art.RGB)
        return y - view.LABEL_GAP - self.timelines.pose_height[bar]

    def add_letters(self, slot: int, letters: tuple[int, ...], x: float, y: float, tint: int) -> None:
        self.make_room(len(letters) // 3)
        for i in range(len(letters) // 3):
            across = letters[3 * i + 1]
            down = letters[3 * i + 2]
            self.add_mark(slot, letters[3 * i], x + across, y + down, tint)

    def add_mark(self, slot: int, pose: int, x: float, y: float, tint: int) -> None:
        reach = self.timelines.pose_reach[pose] + 1
        if tint & view.ALPHA and -reach <= x <= self.width + reach and -reach <= y <= self.height + reach:
            row = self.add_row(slot, pose, x, y, tint)
            self.slot[row] = core.NONE
            self.scale_x[row] = self.scale_y[row] = 1.0
            self.rotation[row] = 0.0
            self.flash[row] = 0


def alpha_of(opacity: float) -> int:
    """In its place in an ARGB."""
    alpha = int(opacity * 255 + 0.5)
    return alpha << 24


def copies(place: float, period: float, side: float, reach: float) -> tuple[float, float, int]:
    """The place of the copy nearest the middle of the screen, the step to the next, and how many there are each way.

    The step is whole pixels and rounded down, so that no gap opens between two.
    """
    if period < 1:
        return place, 0.0, 0
    place += math.floor((side / 2 - place) / period + 0.5) * period
    step = math.floor(period + 1e-6)
    count = int(min((side / 2 + reach) / step + 1, view.MOST_COPIES))
    return place, step, count


def sort_key(layer: int, ground_y: float) -> int:
    """The key of a body that stands at a screen y, without its row."""
    depth = int(min(max(ground_y * view.DEPTH_STEPS + view.DEPTH_ZERO, 0.0), 2.0 * view.DEPTH_ZERO - 1))
    return (layer + view.LAYER_ZERO) << view.LAYER_SHIFT | view.BODY | depth << view.ROW_BITS
