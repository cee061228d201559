"""The colours of land as it is now: the map's own picture, less what was carved, with scorched rims."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from tickfolk.core.areas import Area
from tickfolk.space.terrain import constants as land
from tickfolk.space.terrain.land import Bytes, Land, smear

RIM = 3  # pixels: no colour depends on land farther off than this
_EARTH, _GRAIN, _GRASS, _ROCK = (
    (150, 102, 66, 255),
    (138, 92, 60, 255),
    (104, 176, 72, 255),
    (104, 100, 118, 255),
)
_PLANK, _RUNG = (196, 148, 88, 255), (122, 84, 48, 255)
_SCORCH = np.array([120, 108, 112, 256], np.uint16)  # of 256


def paint(ground: Land, picture: Bytes | None, area: Area) -> Bytes:
    """An area as [row, column, RGBA]. Land that has no picture is plain earth, or rock if it is hard."""
    rows, columns = area
    down, across = wider = ground.area(
        columns.start - RIM, rows.start - RIM, columns.stop + RIM, rows.stop + RIM
    )
    margins = [
        (RIM - (a.start - b.start), RIM - (b.stop - a.stop)) for a, b in ((rows, down), (columns, across))
    ]
    near = np.pad(ground.state(wider), margins)
    cells = near[RIM:-RIM, RIM:-RIM]
    out = np.zeros((*cells.shape, 4), np.uint8) if picture is None else picture[area].copy()
    out[cells & land.CUT != 0] = 0
    if ground.decals:
        added = cells & (land.SOLID | land.CUT) == land.SOLID | land.CUT
        out[added] = ground.decal(area)[added]
    if picture is None and ground.solids.has_tops:
        _paint_marks(out, near, rows)
    solid = cells & land.SOLID != 0
    plain = solid & (out[..., 3] == 0)
    if plain.any():
        ys, xs = np.ogrid[rows, columns]
        out[plain] = _EARTH
        out[plain & ((ys + xs // 9 % 3) % 14 < 4)] = _GRAIN
        out[plain & (near[: -2 * RIM, RIM:-RIM] & land.OWN == 0)] = _GRASS
        out[plain & (cells & land.HARD != 0)] = _ROCK
    holes = (near == land.CUT).view(np.uint8)
    if holes.any():
        rim = (cells == land.SOLID) & (smear(smear(holes, 2 * RIM + 1).T, 2 * RIM + 1).T != 0)
        out[rim] = out[rim] * _SCORCH >> 8
    return out


def _paint_marks(out: Bytes, near: Bytes, rows: slice) -> None:
    """Planks, and rungs between two rails."""
    ladder = near[RIM:-RIM] & land.LADDER != 0
    inner = ladder[:, RIM - 2 : -RIM - 2] & ladder[:, RIM + 2 : 2 - RIM]
    out[near[RIM:-RIM, RIM:-RIM] & land.PLATFORM != 0] = _PLANK
    out[ladder[:, RIM:-RIM] & (~inner | (np.arange(rows.start, rows.stop)[:, None] % 6 < 2))] = _RUNG


def changed_tiles(ground: Land, since: int) -> NDArray[np.bool_]:
    """The tiles whose colours may differ from those at a version: the changed ones, and their neighbours."""
    changed = np.pad(ground.stamps > since, 1).view(np.uint8)
    return np.asarray(smear(smear(changed, 3).T, 3).T != 0)


def strips(ground: Land, tiles: NDArray[np.bool_]) -> list[Area]:
    """Each run of marked tiles along a row, as an area."""
    rows, columns = np.nonzero(np.diff(tiles, prepend=False, append=False))
    ends = zip(rows[::2].tolist(), columns[::2].tolist(), columns[1::2].tolist(), strict=True)
    return [
        ground.area(first * land.TILE, row * land.TILE, end * land.TILE, (row + 1) * land.TILE)
        for row, first, end in ends
    ]
