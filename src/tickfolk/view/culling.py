"""The kernel that passes over sprites which are far from the screen, by a bound that needs no pose."""

from __future__ import annotations

from tickfolk.art import constants as art
from tickfolk.art.sprites import Sprites
from tickfolk.core import constants as core
from tickfolk.core import pool
from tickfolk.core.columns import Octets, Table
from tickfolk.core.kernels import nogil
from tickfolk.view import constants as view
from tickfolk.view.camera import Matrix


class Culler:
    """`near` marks each sprite that may show, or carry one that does; `moves` the layers that shift or repeat."""

    def __init__(self, sprites: Sprites, moves: Octets) -> None:
        self.sprites = sprites
        self.moves = moves
        self.table: Table = Table()
        self.near: Octets = self.table.ints("near", "B")

    def mark(self, matrix: Matrix, width: float, height: float) -> None:
        self.xx: float = matrix.xx
        self.xy: float = matrix.xy
        self.yx: float = matrix.yx
        self.yy: float = matrix.yy
        self.lift: float = abs(matrix.lift)
        self.zoom: float = abs(matrix.zoom)
        self.half_width: float = width / 2
        self.half_height: float = height / 2
        self.x0: float = matrix.x0 - width / 2  # from the middle of the screen
        self.y0: float = matrix.y0 - height / 2
        if self.table.reserve(len(self.sprites.flags)):
            self.near = self.table.ints("near", "B")
        self.share()

    def share(self) -> None:
        pool.share(mark_some, self, self.sprites.used, view.PIECE_SPRITES)

    @nogil
    def may_show(self, slot: int) -> bool:
        sprites, timelines = self.sprites, self.sprites.timelines
        flags = sprites.flags[slot]
        if (
            flags & art.LABELLED
            or sprites.child[slot] != core.NONE
            or self.moves[sprites.layer[slot] + view.LAYER_ZERO]
        ):
            return True
        scale: float = max(abs(sprites.scale_x[slot]), abs(sprites.scale_y[slot])) * self.zoom
        reach: float = timelines.step_reach[sprites.step[slot]] * scale + view.CULLING_MARGIN
        if flags & art.ADORNED and sprites.bar[slot] != core.NONE:
            reach += (
                abs(timelines.node_top[sprites.node[slot]]) * scale + abs(sprites.above[slot]) * self.zoom
            )
            reach += timelines.pose_reach[sprites.bar[slot]]
        raised: float = max(abs(sprites.z[slot]), abs(sprites.floor[slot]) if len(sprites.floor) else 0.0)
        x: float = self.xx * sprites.x[slot] + self.xy * sprites.y[slot] + self.x0
        y: float = self.yx * sprites.x[slot] + self.yy * sprites.y[slot] + self.y0
        return (abs(x) <= self.half_width + reach) & (abs(y) <= self.half_height + self.lift * raised + reach)


@nogil
def mark_some(culler: Culler, first: int, end: int, thread: int) -> None:
    for slot in range(first, end):
        culler.near[slot] = culler.may_show(slot)
