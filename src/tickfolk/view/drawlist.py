"""The sprites that are on the screen, placed and in the order of drawing. Every adapter draws from this."""

from __future__ import annotations

import numpy as np

from tickfolk.art import constants as art
from tickfolk.art.sprites import Sprites
from tickfolk.core import constants as core
from tickfolk.core.columns import Table
from tickfolk.view import constants as view
from tickfolk.view.camera import Matrix


class DrawList:
    """A row for each sprite, and `keys[:count]` for each body and shadow, sorted; a key holds its row.

    The order is by layer; shadows before bodies; the screen y of the ground beneath; and then slot. What is
    attached to a sprite is drawn directly behind or in front of it.
    """

    def __init__(self, sprites: Sprites) -> None:
        self.sprites = sprites
        self.timelines = sprites.timelines
        self.table = Table()
        self.sorting = Table()
        self.rows = self.count = 0
        self.bind()

    def bind(self) -> None:
        self.slot = self.table.ints("slot", "i")
        self.pose = self.table.ints("pose", "i")
        self.x = self.table.floats("x", "f")  # of the hotspot, in pixels
        self.y = self.table.floats("y", "f")
        self.shadow_y = self.table.floats("shadow_y", "f")
        self.scale_x = self.table.floats("scale_x", "f")
        self.scale_y = self.table.floats("scale_y", "f")
        self.rotation = self.table.floats("rotation", "f")
        self.tint = self.table.ints("tint", "I")  # ARGB; the alpha is the opacity
        self.team_color = self.table.ints("team_color", "I")
        self.keys = self.sorting.ints("keys", "q")

    def grow(self) -> None:
        self.table.reserve(2 * self.rows)
        self.sorting.reserve(2 * self.table.capacity)
        self.bind()

    def build(self, matrix: Matrix, width: int, height: int) -> None:
        self.xx, self.xy, self.x0, self.yx, self.yy, self.y0, self.lift, self.zoom = matrix
        self.width = width
        self.height = height
        self.gather()
        np.asarray(self.keys)[: self.count].sort()

    def gather(self) -> None:
        sprites = self.sprites
        self.rows = self.count = 0
        for slot in range(sprites.used):
            if sprites.flags[slot] & (art.HIDDEN | art.ABSENT) or sprites.parent[slot] != core.NONE:
                continue
            x = self.xx * sprites.x[slot] + self.xy * sprites.y[slot] + self.x0
            ground = self.yx * sprites.x[slot] + self.yy * sprites.y[slot] + self.y0
            self.root = slot
            self.order = sort_key(sprites.layer[slot], ground)
            self.root_x = x
            self.root_y = ground
            self.add(slot, sprites.opacity[slot])

    def add(self, slot: int, opacity: float) -> None:
        sprites = self.sprites
        pose = sprites.pose(slot)
        if sprites.child[slot] == core.NONE:
            self.place(slot, pose, opacity)
        else:
            self.add_children(slot, pose, opacity, True)
            self.place(slot, pose, opacity)
            self.add_children(slot, pose, opacity, False)

    def add_children(self, slot: int, pose: int, opacity: float, behind: bool) -> None:
        sprites = self.sprites
        child = sprites.child[slot]
        while child != core.NONE:
            point = self.timelines.point(pose, sprites.point[child])
            shown = point != core.NONE and not sprites.flags[child] & (art.HIDDEN | art.ABSENT)
            if shown and (self.timelines.point_behind[point] != 0) == behind:
                self.add(child, opacity * sprites.opacity[child])
            child = sprites.sibling[child]

    def place(self, slot: int, pose: int, opacity: float) -> None:
        sprites = self.sprites
        x, y, scale_x, scale_y, rotation = sprites.placement(slot)
        x = self.root_x + (x - sprites.x[self.root]) * self.zoom
        shadow_y = self.root_y + (y - sprites.y[self.root]) * self.zoom
        y = shadow_y - self.lift * sprites.z[self.root]
        if len(sprites.floor):
            shadow_y -= self.lift * sprites.floor[self.root]
        reach = self.timelines.pose_reach[pose] * max(abs(scale_x), abs(scale_y)) * self.zoom + 1
        if (
            x < -reach
            or x > self.width + reach
            or max(y, shadow_y) < -reach
            or min(y, shadow_y) > self.height + reach
        ):
            return
        alpha = int(opacity * 255 + 0.5)
        if alpha == 0:
            return
        row = self.rows
        if row == len(self.slot) or self.count + 2 > len(self.keys):
            self.grow()
        self.rows += 1
        self.slot[row] = slot
        self.pose[row] = pose
        self.x[row] = x
        self.y[row] = y
        self.shadow_y[row] = shadow_y
        self.scale_x[row] = scale_x * self.zoom
        self.scale_y[row] = scale_y * self.zoom
        self.rotation[row] = rotation
        self.tint[row] = alpha << 24 | (sprites.tint[slot] & (view.WHITE >> 8))
        self.team_color[row] = sprites.team_color[slot] & view.WHITE
        self.keys[self.count] = self.order | row
        self.count += 1
        if self.timelines.pose_shaded[pose]:
            self.keys[self.count] = (self.order ^ (view.BODY)) | row
            self.count += 1


def sort_key(layer: int, ground_y: float) -> int:
    """The key of a body that stands at a screen y, without its row."""
    depth = int(min(max(ground_y * view.DEPTH_STEPS + view.DEPTH_ZERO, 0.0), 2.0 * view.DEPTH_ZERO - 1))
    return (layer + view.LAYER_ZERO) << view.LAYER_SHIFT | view.BODY | depth << view.ROW_BITS
