"""Occlusion culling for one who looks about: what has blocked one line of sight may hide whole nodes of the tree.

A node is passed over only if it is surely hidden, so no answer depends on this.
"""

from __future__ import annotations

from tickfolk.core import angles, fixed
from tickfolk.core import constants as core
from tickfolk.sim import constants as sim
from tickfolk.sim.senses.tree import Tree
from tickfolk.sim.state import stores
from tickfolk.space.space import Space

MOST = 128
LONGEST = 512  # cells or pixels, to each side
ROUNDING = core.ONE >> 8  # more than a heading can be off
ACROSS_X, ACROSS_Y = 0, 1


class Shadows:
    """Each is cast by a straight run of wall, through its middle at `line`, over `span` degrees from `heading` on."""

    def __init__(self, space: Space, tree: Tree) -> None:
        self.space = space
        self.tree = tree
        self.cast = stores.Shadows()
        self.x = self.y = 0

    def begin(self, x: int, y: int) -> None:
        self.x, self.y, self.cast.used = self.space.snap(x), self.space.snap(y), 0

    def add(self, x: int, y: int) -> None:
        """Those of the first wall on the way to a point."""
        space, nudge = self.space, self.space.grain >> 3
        if self.cast.used >= MOST:
            return
        way_x, way_y = fixed.clamp(x - self.x, -1, 1) * nudge, fixed.clamp(y - self.y, -1, 1) * nudge
        x, y = space.ray(self.x, self.y, x, y)
        for way in range(1, 4):
            at_x, at_y = space.middle(x + way_x * (way & 1)), space.middle(y + way_y * (way >> 1))
            if space.is_opaque(at_x, at_y):
                self.add_run(at_x, at_y, ACROSS_X)
                self.add_run(at_x, at_y, ACROSS_Y)
                return

    def add_run(self, x: int, y: int, axis: int) -> None:
        cast, line = self.cast, y if axis == ACROSS_Y else x
        if line == (self.y if axis == ACROSS_Y else self.x):
            return
        one, other = self.to_end(x, y, axis, 1 - axis), self.to_end(x, y, -axis, axis - 1)
        width = angles.between(one, other)
        heading = (one if width > 0 else other) + ROUNDING
        for row in range(cast.used):
            if cast.heading[row] == heading and cast.line[row] == line:
                return
        if abs(width) < core.HALF_TURN - 2 * ROUNDING:
            row = cast.add_row()
            cast.axis[row], cast.line[row] = axis, line
            cast.heading[row], cast.span[row] = heading, abs(width) - 2 * ROUNDING

    def to_end(self, x: int, y: int, way_x: int, way_y: int) -> int:
        """The heading to just inside the end of a run."""
        grain, steps = self.space.grain, 1
        while steps < LONGEST and self.space.is_opaque(x + way_x * grain * steps, y + way_y * grain * steps):
            steps += 1
        length = grain * steps - (grain >> 1) - (grain >> 6)
        return angles.heading_of(x + way_x * length - self.x, y + way_y * length - self.y)

    def box(self, node: int) -> tuple[int, int, int, int]:
        """With room for the rounding of a point to its pixel."""
        tree = self.tree
        return (
            (tree.get(node, sim.LEFT) << sim.COARSE) - 2 * core.ONE,
            (tree.get(node, sim.TOP) << sim.COARSE) - 2 * core.ONE,
            (tree.get(node, sim.RIGHT) << sim.COARSE) + 2 * core.ONE,
            (tree.get(node, sim.BOTTOM) << sim.COARSE) + 2 * core.ONE,
        )

    def angle(self, node: int, x: int, y: int) -> tuple[int, int]:
        """The first heading from a point to a node's box, and the width; a whole turn from inside it."""
        left, top, right, bottom = self.box(node)
        if left <= x <= right and top <= y <= bottom:
            return 0, core.TURN
        middle = angles.heading_of((left + right >> 1) - x, (top + bottom >> 1) - y)
        low = high = 0
        for corner in range(4):
            heading = angles.heading_of(
                (right if corner & 1 else left) - x, (bottom if corner & 2 else top) - y
            )
            low, high = min(low, angles.between(middle, heading)), max(high, angles.between(middle, heading))
        if max(-low, high) > core.HALF_TURN - core.ONE:
            return 0, core.TURN
        return middle + low - ROUNDING, high - low + 2 * ROUNDING

    def is_outside(self, node: int, x: int, y: int, heading: int, half_cone: int) -> bool:
        """Of a cone from a point."""
        first, width = self.angle(node, x, y)
        return (first - heading - half_cone) % core.TURN + width < core.TURN - 2 * half_cone

    def hides(self, node: int) -> bool:
        cast = self.cast
        left, top, right, bottom = self.box(node)
        heading, rest = self.angle(node, self.x, self.y)
        gain = cast.used != 0 and rest != core.TURN
        while gain:
            gain = False
            for row in range(cast.used):
                covered, line = cast.span[row] - (heading - cast.heading[row]) % core.TURN, cast.line[row]
                if cast.axis[row] == ACROSS_X:
                    behind = self.x < line < left or right < line < self.x
                else:
                    behind = self.y < line < top or bottom < line < self.y
                if covered > 0 and behind:
                    heading, rest, gain = heading + covered, rest - covered, True
                    if rest < 0:
                        return True
        return False
