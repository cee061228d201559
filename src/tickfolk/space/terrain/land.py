"""The pixels of one terrain, the changes to them, and the record of those changes."""

from __future__ import annotations

import hashlib
import struct
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from itertools import product

import numpy as np
from numpy.typing import NDArray

from tickfolk.core.areas import Area
from tickfolk.space.terrain import constants as land
from tickfolk.space.terrain.solids import Solids

Bytes = NDArray[np.uint8]
Flags = NDArray[np.bool_]

_WEATHER = struct.Struct("<qq")
_TILE_NUMBER = struct.Struct("<I")
_NO_WATER = 1 << 62
_OWN = np.uint8(land.OWN)
_MARKS = land.PLATFORM | land.LADDER
_BAND = 256  # rows worked on at once, where the whole map would need a second copy
DECAL_BYTES = 4 * land.TILE * land.TILE
_KEPT_DISC = 512  # the widest whose shape is worth keeping


class Land:
    """A byte or two a pixel. Every change costs in proportion to its own area, and so does `changes`.

    `decals` has the RGBA bytes of each tile in which added land has a picture. It is replaced, never changed.
    """

    def __init__(self, state: Bytes, water: int | None = None, wind: int = 0) -> None:
        self.height, self.width = state.shape
        self.water = water  # the first row that is under water
        self.wind = wind  # fixed point, a second
        self.version = 0
        self.stamps = np.zeros((-(-self.height // land.TILE), -(-self.width // land.TILE)), np.int64)
        self.decals: dict[int, bytes] = {}
        self.journal: deque[Area] = deque(maxlen=land.JOURNAL)  # the last of `solids.edits`, trials included
        self.cells = state
        self.marks: Bytes | None = None
        self._bodies: list[tuple[int, int]] = []
        self.solids = Solids(state.reshape(-1).data, self.width, self.height)
        if state.max() > land.OWN:
            self._mark(self.area(0, 0, self.width, self.height), state)
            state &= _OWN
        self._origin: bytes | None = None
        self._originals: dict[int, bytes] = {}
        self._changed: dict[int, bytes] = {}
        self._stale: set[int] = set()  # tiles whose entry in `_changed` is out of date
        self._undo: list[tuple[Area, Bytes]] | None = None

    def copy(self) -> Land:
        """Once `origin` has been asked for, copies are of the same level, and count changes from the same start."""
        other = Land(self.state(), self.water, self.wind)
        other.decals = self.decals
        if self._origin is not None:
            other._origin, other._originals = self._origin, dict(self._originals)
            other._stale = set(self._originals)
        return other

    def state(self, area: Area = np.s_[:, :]) -> Bytes:
        """A copy, with the bits of STATE."""
        own = self.cells[area] & _OWN
        if self.marks is not None:
            own |= self.marks[area] << land.OWN_BITS & _MARKS
        return own

    def origin(self) -> bytes:
        """A digest of the pixels as they were at the first call. Changes are kept from then on."""
        if self._origin is None:
            digest = hashlib.sha256(repr(self.cells.shape).encode())
            for top in range(0, self.height, _BAND):
                digest.update(self.state(np.s_[top : top + _BAND, :]).data)
            self._origin = digest.digest()
        return self._origin

    def first_pixels(self) -> Bytes:
        """The pixels that `origin` is the digest of."""
        pixels = self.state()
        for tile, original in self._originals.items():
            part = pixels[self.tile(tile)]
            part[:] = np.frombuffer(original, np.uint8).reshape(part.shape)
        return pixels

    def prepare(self, half: int, tall: int) -> None:
        """Make tests for a size of body a single look-up, while there is a bit to spare."""
        if (half, tall) not in self._bodies and len(self._bodies) < land.PLANES:
            plane = len(self._bodies)
            self._bodies.append((half, tall))
            self.solids.halves[plane], self.solids.talls[plane] = half, tall
            for top in range(0, self.height, _BAND):
                self._grow(plane, self.area(0, top, self.width, top + _BAND))

    def area(self, left: int, top: int, right: int, bottom: int) -> Area:
        """The part of a box that is on the map. Its right and bottom edges are outside."""
        return (
            slice(min(max(top, 0), self.height), min(max(bottom, top, 0), self.height)),
            slice(min(max(left, 0), self.width), min(max(right, left, 0), self.width)),
        )

    def padded(self, read: Callable[[Area], Bytes], left: int, top: int, right: int, bottom: int) -> Bytes:
        """What `read` gives for a box, with zeros where that is off the map."""
        out = np.zeros((bottom - top, right - left), np.uint8)
        down, across = known = self.area(left, top, right, bottom)
        out[down.start - top : down.stop - top, across.start - left : across.stop - left] = read(known)
        return out

    def disc(self, x: int, y: int, diameter: int) -> tuple[Area, Flags]:
        """The pixels on the map with 4 (dx² + dy²) <= diameter²."""
        reach = diameter // 2
        rows, columns = area = self.area(x - reach, y - reach, x + reach + 1, y + reach + 1)
        dx, dy = range(columns.start - x, columns.stop - x), range(rows.start - y, rows.stop - y)
        return area, (_kept_disc if diameter <= _KEPT_DISC else _disc)(dx, dy, diameter)

    def crater(self, x: int, y: int, diameter: int) -> int:
        return self.carve(*self.disc(x, y, diameter))

    def carve(self, area: Area, shape: Flags) -> int:
        """Returns how many pixels of land, platform and ladder went."""
        old = self.state(area)
        soft = shape & (old & land.HARD == 0)
        self._write(area, old, old * ~soft | soft * np.uint8(land.CUT))
        return int(np.count_nonzero(old * soft & (land.SOLID | _MARKS)))

    def add(self, area: Area, shape: Flags, hard: bool, picture: Bytes | None = None) -> int:
        """Returns how many pixels of air were filled."""
        old = self.state(area)
        air = shape & (old & land.SOLID == 0)
        self._write(area, old, np.where(air, np.uint8(land.SOLID | land.CUT | land.HARD * hard), old))
        if picture is not None or self.decals:
            self._stick(area, air, np.zeros((*air.shape, 4), np.uint8) if picture is None else picture)
        return int(np.count_nonzero(air))

    def decal(self, area: Area) -> Bytes:
        """What `decals` has for an area, as [row, column, RGBA]."""
        out = np.zeros((*self.cells[area].shape, 4), np.uint8)
        for tile, in_tile, in_area in self._parts(area):
            if tile in self.decals:
                out[in_area] = self._decal_of(tile)[in_tile]
        return out

    def restore_decals(self, decals: dict[int, bytes]) -> None:
        for tile in decals.keys() | self.decals.keys() if decals is not self.decals else ():
            if decals.get(tile) != self.decals.get(tile):
                self.version += 1
                self.stamps.flat[tile] = self.version
        self.decals = decals

    def _decal_of(self, tile: int) -> Bytes:
        data = self.decals.get(tile) or bytes(DECAL_BYTES)
        return np.frombuffer(data, np.uint8).reshape(land.TILE, land.TILE, 4)

    def _stick(self, area: Area, where: Flags, picture: Bytes) -> None:
        decals = dict(self.decals)
        for tile, in_tile, in_area in self._parts(area):
            pixels = self._decal_of(tile).copy()
            np.copyto(pixels[in_tile], picture[in_area], where=where[in_area][..., None])
            decals[tile] = pixels.tobytes()
            if not pixels.any():
                del decals[tile]
        self.decals = decals

    def _parts(self, area: Area) -> Iterator[tuple[int, Area, Area]]:
        """Each tile of an area, with what they share: counted from the tile's corner, and from the area's."""
        for (row, down, rows), (column, across, columns) in product(*map(_cut, area)):
            yield row * self.stamps.shape[1] + column, (down, across), (rows, columns)

    @contextmanager
    def trial(self) -> Iterator[None]:
        """What is changed within is put back, and leaves no trace."""
        self._undo = []
        try:
            yield
        finally:
            undo, self._undo = self._undo, None
            for area, old in reversed(undo):
                self._lay(area, old)

    def changes(self) -> bytes:
        """The water, the wind and each tile that differs from the origin. Equal states give equal bytes."""
        self._settle()
        weather = _WEATHER.pack(_NO_WATER if self.water is None else self.water, self.wind)
        return weather + b"".join(
            _TILE_NUMBER.pack(tile) + self._changed[tile] for tile in sorted(self._changed)
        )

    def restore(self, changes: bytes) -> None:
        self._settle()
        water, self.wind = _WEATHER.unpack_from(changes)
        self.water = None if water == _NO_WATER else water
        wanted, at = {}, _WEATHER.size
        while at < len(changes):
            (tile,) = _TILE_NUMBER.unpack_from(changes, at)
            start = at + _TILE_NUMBER.size
            at = start + self.cells[self.tile(tile)].size
            wanted[tile] = changes[start:at]
        for tile in wanted.keys() | self._changed.keys():
            if wanted.get(tile) != self._changed.get(tile):
                old = self.state(self.tile(tile))
                new = np.frombuffer(wanted.get(tile) or self._originals[tile], np.uint8)
                self._write(self.tile(tile), old, new.reshape(old.shape))

    def tile(self, number: int) -> Area:
        row, column = divmod(number, self.stamps.shape[1])
        left, top = column * land.TILE, row * land.TILE
        return self.area(left, top, left + land.TILE, top + land.TILE)

    def _state_of(self, tile: int) -> bytes:
        return self.state(self.tile(tile)).tobytes()

    def _settle(self) -> None:
        for tile in self._stale:
            self._changed[tile] = self._state_of(tile)
            if self._changed[tile] == self._originals[tile]:
                del self._changed[tile]
        self._stale.clear()

    def _write(self, area: Area, old: Bytes, new: Bytes) -> None:
        if np.array_equal(old, new):
            return
        if self._undo is not None:
            self._undo.append((area, old))
        else:
            rows, columns = (range(side.start, side.stop) for side in tiles_of(area))
            self.version += 1
            self.stamps[rows.start : rows.stop, columns.start : columns.stop] = self.version
            if self._origin is not None:
                tiles = {row * self.stamps.shape[1] + column for row in rows for column in columns}
                self._originals.update({t: self._state_of(t) for t in tiles if t not in self._originals})
                self._stale |= tiles
        self._lay(area, new)

    def _lay(self, area: Area, state: Bytes) -> None:
        rows, columns = area
        self.cells[area] = state & _OWN
        if self.marks is not None or state.max() > land.OWN:
            self._mark(area, state)
        self.journal.append(area)
        self.solids.edits += 1
        for plane, (half, tall) in enumerate(self._bodies):
            reached = self.area(columns.start - half, rows.start, columns.stop + half, rows.stop + tall - 1)
            self._grow(plane, reached)

    def _second_byte(self) -> Bytes:
        if self.marks is None:
            self.marks = np.zeros(self.cells.shape, np.uint8)
            self.solids.marks = self.marks.reshape(-1).data
        return self.marks

    def _mark(self, area: Area, state: Bytes) -> None:
        """The row below the area may gain or lose tops too."""
        marks, (rows, columns) = self._second_byte(), area
        marks[area] = state >> land.OWN_BITS & (land.PLATFORM_MARK | land.LADDER_MARK)
        near = marks[max(rows.start - 1, 0) : rows.stop + 1, columns] & (
            land.PLATFORM_MARK | land.LADDER_MARK
        )
        tops = near != 0
        tops[1:] = near[1:] & ~near[:-1] != 0
        tops, reached = tops[int(rows.start > 0) :], slice(rows.start, rows.stop + 1)
        marks[reached, columns] = marks[reached, columns] & (0xFF ^ land.TOP_MARK) | tops * np.uint8(
            land.TOP_MARK
        )
        np.asarray(self.solids.topped)[reached] |= tops.any(axis=1)
        self.solids.has_tops |= bool(tops.any())
        self.solids.has_ladders |= bool((near & land.LADDER_MARK).any())

    def _grow(self, plane: int, area: Area) -> None:
        """Mark each pixel of an area at which that plane's body would overlap land."""
        (half, tall), (rows, columns) = self._bodies[plane], area
        left, top = columns.start - half, rows.start - tall + 1
        near = self.padded(self.cells.__getitem__, left, top, columns.stop + half, rows.stop)
        second, bit = divmod(self.solids.plane(half, tall), 1 << land.BYTE)
        layer, bit = (self._second_byte(), second) if second else (self.cells, bit)
        layer[area] = layer[area] & (0xFF ^ bit) | smear((near & land.SOLID) * bit, tall, 2 * half + 1)


def tiles_of(area: Area) -> Area:
    rows, columns = (slice(side.start // land.TILE, -(-side.stop // land.TILE)) for side in area)
    return rows, columns


def _cut(side: slice) -> Iterator[tuple[int, slice, slice]]:
    for tile in range(side.start // land.TILE, -(-side.stop // land.TILE)):
        start = tile * land.TILE
        low, high = max(side.start, start), min(side.stop, start + land.TILE)
        yield tile, slice(low - start, high - start), slice(low - side.start, high - side.start)


def smear(values: Bytes, tall: int, wide: int) -> Bytes:
    """Each block of that size, joined by OR. It works on the flat bytes, as NumPy is slow over many short rows."""
    rows, columns = values.shape
    flat = values.flatten()
    for length, stride in ((tall, columns), (wide, 1)):
        done = 1
        while done < length:
            step = min(done, length - done)
            flat[: -step * stride] = flat[: -step * stride] | flat[step * stride :]
            done += step
    return flat.reshape(rows, columns)[: rows - tall + 1, : columns - wide + 1]


def _disc(dx: range, dy: range, diameter: int) -> Flags:
    across, down = (4 * np.arange(side.start, side.stop, dtype=np.int64) ** 2 for side in (dx, dy))
    return across <= diameter * diameter - down[:, None]


_kept_disc = lru_cache(32)(_disc)
