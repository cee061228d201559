"""The colours of land as it is now: the map's own picture, less what was carved, with scorched rims."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from tickfolk.core.areas import Area
from tickfolk.space.terrain import constants as land
from tickfolk.space.terrain.land import Bytes, Land, smear

RIM = 3  # pixels: no colour depends on land farther off than this
_COLORS = [(150, 102, 66), (138, 92, 60), (104, 176, 72), (104, 100, 118), (196, 148, 88), (122, 84, 48)]
_EARTH, _GRAIN, _GRASS, _ROCK, _PLANK, _RUNG = np.array([(*rgb, 255) for rgb in _COLORS], np.uint8).view(
    np.uint32
)[:, 0]
_SCORCH = np.array([120, 108, 112, 256], np.uint16)  # of 256

Whole = NDArray[np.uint32]  # the four bytes of each pixel as one number, which NumPy moves far more quickly


def paint(ground: Land, picture: Bytes | None, area: Area) -> Bytes:
    """An area as [row, column, RGBA]. Land that has no picture is plain earth, or rock if it is hard."""
    rows, columns = area
    near = ground.padded(
        ground.state, columns.start - RIM, rows.start - RIM, columns.stop + RIM, rows.stop + RIM
    )
    cells = near[RIM:-RIM, RIM:-RIM]
    rgba = np.zeros((*cells.shape, 4), np.uint8) if picture is None else picture[area].copy()
    out = _whole(rgba)
    out *= cells & land.CUT == 0
    if ground.decals:
        np.copyto(
            out, _whole(ground.decal(area)), where=cells & (land.SOLID | land.CUT) == land.SOLID | land.CUT
        )
    if picture is None and ground.solids.has_tops:
        _paint_marks(out, near, rows)
    plain = (cells & land.SOLID != 0) & (rgba[..., 3] == 0)
    if plain.any():
        ys, xs = np.ogrid[rows, columns]
        out[plain] = _EARTH
        out[plain & ((ys + np.arange(3)) % 14 < 4)[:, xs[0] // 9 % 3]] = _GRAIN
        out[plain & (near[: -2 * RIM, RIM:-RIM] & land.OWN == 0)] = _GRASS
        out[plain & (cells & land.HARD != 0)] = _ROCK
    holes = (near == land.CUT).view(np.uint8)
    if holes.any():
        rim = (cells == land.SOLID) & (smear(holes, 2 * RIM + 1, 2 * RIM + 1) != 0)
        out[rim] = _whole((out[rim][:, None].view(np.uint8) * _SCORCH >> 8).astype(np.uint8))
    return rgba


def _whole(rgba: Bytes) -> Whole:
    return rgba.view(np.uint32)[..., 0]


def _paint_marks(out: Whole, near: Bytes, rows: slice) -> None:
    """Planks, and rungs between two rails."""
    ladder = near[RIM:-RIM] & land.LADDER != 0
    inner = ladder[:, RIM - 2 : -RIM - 2] & ladder[:, RIM + 2 : 2 - RIM]
    out[near[RIM:-RIM, RIM:-RIM] & land.PLATFORM != 0] = _PLANK
    out[ladder[:, RIM:-RIM] & (~inner | (np.arange(rows.start, rows.stop)[:, None] % 6 < 2))] = _RUNG


def changed_tiles(ground: Land, since: int) -> NDArray[np.bool_]:
    """The tiles whose colours may differ from those at a version: the changed ones, and their neighbours."""
    changed = np.pad(ground.stamps > since, 1).view(np.uint8)
    return np.asarray(smear(changed, 3, 3) != 0)


def strips(ground: Land, tiles: NDArray[np.bool_]) -> list[Area]:
    """Each run of marked tiles along a row, as an area."""
    rows, columns = np.nonzero(np.diff(tiles, prepend=False, append=False))
    ends = zip(rows[::2].tolist(), columns[::2].tolist(), columns[1::2].tolist(), strict=True)
    return [
        ground.area(first * land.TILE, row * land.TILE, end * land.TILE, (row + 1) * land.TILE)
        for row, first, end in ends
    ]
