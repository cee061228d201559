"""The picture that actors stand on: tiles seen from straight above, and the sky that shows behind them."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from tickfolk.art import colors
from tickfolk.space.grid.grid import Grid
from tickfolk.view.plane import Plane
from tickfolk.view.words import Words, words

BACKGROUND = (24, 26, 34)
# By `Grid.land`.
_PLAIN_LANDS = [(106, 150, 88), (72, 70, 84), (70, 128, 190), (150, 116, 70), (128, 122, 116), (52, 46, 44)]
_PLAIN_TILE = 16


class Ground(Plane):
    """Its tiles are stretched over `size` units. Its `sky` is a plain colour."""

    def __init__(
        self,
        tiles: Words,
        index: NDArray[np.integer],
        size: tuple[float, float],
        background: colors.Rgb = BACKGROUND,
    ) -> None:
        super().__init__(tiles, index, (size[0] / index.shape[1], size[1] / index.shape[0]))
        self.sky = Plane(rim=words(np.array([background])))

    @classmethod
    def plain(cls, grid: Grid, background: colors.Rgb = BACKGROUND) -> Ground:
        """A flat colour for each sort of land, with the cells marked."""
        tiles = np.empty((len(_PLAIN_LANDS), _PLAIN_TILE, _PLAIN_TILE, 3), np.uint8)
        tiles[:] = np.array(_PLAIN_LANDS)[:, None, None]
        lines = (np.array(_PLAIN_LANDS) * 235 + np.array(background) * 20 + 127) // 255
        tiles[:, 0] = tiles[:, :, 0] = lines[:, None]
        return cls(words(tiles), grid.land, (grid.width, grid.height), background)
