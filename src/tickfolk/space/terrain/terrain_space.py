"""A Terrain as a world's space."""

from __future__ import annotations

from typing import Any

from tickfolk.core import angles, fixed
from tickfolk.core import constants as core
from tickfolk.space import constants as space
from tickfolk.space.space import Space
from tickfolk.space.terrain import body as pixels
from tickfolk.space.terrain import constants as land
from tickfolk.space.terrain.land import Land
from tickfolk.space.terrain.solids import Solids
from tickfolk.space.terrain.terrain import Terrain


class TerrainSpace(Space):
    """A position is the middle of the body's bottom row, and whole numbers are the centres of pixels."""

    def __init__(self, terrain: Terrain) -> None:
        Space.__init__(self, terrain, True, land.CELL)
        self.land: Land = terrain._land
        self.solids: Solids = terrain._land.solids
        self.routers: dict[Any, Any] = {}  # a cache, which the worlds that share the land share too
        self.read_weather()

    def read_weather(self) -> None:
        """Call when the water or the wind may have changed."""
        self.wind = self.land.wind
        self.wet = self.land.water is not None
        self.deep = self.solids.height + land.ABYSS if self.land.water is None else self.land.water

    def prepare(self, radius: int, height: int) -> None:
        """Make the tests for a size of body quick."""
        self.land.prepare(radius >> core.SHIFT, rows_of(height))

    def box(self, radius: int, height: int) -> tuple[int, int, int, int]:
        rows = rows_of(height)
        return (radius >> core.SHIFT) * core.ONE + core.HALF, rows * core.HALF, (1 - rows) * core.HALF, 0

    def deepest(self, tall: int) -> int:
        """The first row in which the feet are when the middle of a body has sunk."""
        return self.deep + (tall >> 1)

    def ray(self, x: int, y: int, end_x: int, end_y: int) -> tuple[int, int]:
        """Grid traversal of the exact line, so that its parts meet the same pixels as the whole."""
        wide = abs(end_x - x)
        way = 1 if end_x >= x else -1
        left = max(pixels.pixel(min(x, end_x)), 0)
        right = min(pixels.pixel(max(x, end_x)), self.solids.width - 1)
        for across in range(right - left + 1):
            column = left + across if way > 0 else right - across
            enters = max((column * core.ONE - x) * way - core.HALF, 0)
            leaves = min((column * core.ONE - x) * way + core.HALF, wide)
            from_y = y + fixed.scale(enters, end_y - y, wide) if wide else y
            to_y = y + fixed.scale(leaves, end_y - y, wide) if wide else end_y
            row = self.first_row(column, pixels.pixel(from_y), pixels.pixel(to_y))
            if row == pixels.pixel(from_y):
                return self.short_of(x, y, end_x, end_y, enters, wide)
            if row != core.NEVER:
                return self.short_of(x, y, end_x, end_y, abs(row * core.ONE - y) - core.HALF, abs(end_y - y))
        return end_x, end_y

    def top_share(self, x: int, y: int, dx: int, dy: int, whole: int) -> int:
        """How much of a falling line, out of a whole, comes before it is on a platform; more if it never is."""
        for row in range(max(pixels.pixel(y) + 1, 0), min(pixels.pixel(y + dy) + 1, self.solids.height)):
            down = max(row * core.ONE - core.HALF - y - land.SKIN, 0)
            column = pixels.pixel(x + fixed.scale(down, dx, dy))
            if (
                self.solids.topped[row]
                and self.solids.marked(column, column, row, land.TOP_MARK) != core.NONE
            ):
                return fixed.scale(down, whole, dy)
        return whole + 1

    def first_row(self, column: int, start: int, end: int) -> int:
        top = max(min(start, end), 0)
        bottom = min(max(start, end), self.solids.height - 1)
        for i in range(bottom - top + 1):
            row = top + i if end >= start else bottom - i
            if self.solids.cells[row * self.solids.width + column] & land.SOLID:
                return row
        return core.NEVER

    def short_of(self, x: int, y: int, end_x: int, end_y: int, part: int, whole: int) -> tuple[int, int]:
        """The point that part of the way along a line, less a skin that keeps it out of the land."""
        if part <= land.SKIN:
            return x, y
        part -= land.SKIN
        return x + fixed.scale(part, end_x - x, whole), y + fixed.scale(part, end_y - y, whole)

    def sees(self, x: int, y: int, end_x: int, end_y: int) -> bool:
        return (
            self.solids.ray(pixels.pixel(x), pixels.pixel(y), pixels.pixel(end_x), pixels.pixel(end_y))
            == core.NONE
        )

    def opaque_run(self, x: int, y: int, way_x: int, way_y: int) -> int:
        solids, steps = self.solids, 0
        column, row = pixels.pixel(x), pixels.pixel(y)
        while 0 <= column < solids.width and 0 <= row < solids.height and steps < space.LONGEST_RUN:
            if not solids.cells[row * solids.width + column] & land.SOLID:
                break
            column, row, steps = column + way_x, row + way_y, steps + 1
        return steps * core.ONE

    def settle(self, x: int, y: int, radius: int, height: int, footing: int) -> tuple[int, int]:
        """It comes out on top, however far that is."""
        rise = self.solids.lift(
            pixels.pixel(x), pixels.pixel(y), radius >> core.SHIFT, rows_of(height), pixels.pixel(y) + 1
        )
        return x, (pixels.pixel(y) - rise) * core.ONE if rise > 0 else y

    def admit(self, x: int, y: int, radius: int, height: int, footing: int, solid: bool) -> tuple[int, int]:
        """The pixel that holds the point, raised a little if need be."""
        column = x >> core.SHIFT
        row = y >> core.SHIFT
        rise = (
            self.solids.lift(column, row, radius >> core.SHIFT, rows_of(height), land.MAX_LIFT)
            if solid
            else 0
        )
        return core.NEVER if rise == core.NONE else column * core.ONE, (row - rise) * core.ONE

    def refusal(self, x: int, y: int, radius: int, footing: int, which: str) -> str:
        return (
            f"({x >> core.SHIFT}, {y >> core.SHIFT}){which} is inside land, with no room for the body within "
            f"{land.MAX_LIFT} pixels above. Choose a point in the air; Terrain.ray finds the surface."
        )

    def offset(self, heading: int, forward: int, right: int, up: int) -> tuple[int, int, int]:
        return angles.along_x(heading, forward), angles.along_y(heading, forward) - up, 0

    def snap(self, position: int) -> int:
        return pixels.pixel(position) * core.ONE

    def carve(self, x: int, y: int, diameter: int) -> int:
        return self.land.crater(pixels.pixel(x), pixels.pixel(y), pixels.pixel(diameter))

    def sunk(self, y: int) -> int:
        return self.deep * core.ONE if pixels.pixel(y) >= self.deep else core.NEVER

    def level(self) -> bytes:
        return self.land.origin()

    def changes(self) -> bytes:
        return self.land.changes()

    def restore(self, changes: bytes) -> None:
        self.land.restore(changes)
        self.read_weather()


def rows_of(height: int) -> int:
    return max(pixels.pixel(height), 1)
