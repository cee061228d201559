"""Ground that is painted as the camera sees it, so that it can show cliffs and bridges."""

from __future__ import annotations

import numpy as np

from tickfolk.art import colors
from tickfolk.art.frame import Pixels
from tickfolk.view.camera import Matrix
from tickfolk.view.ground import BACKGROUND, Ground
from tickfolk.view.words import words


class Backdrop(Ground):
    """`origin` is the pixel of the picture at which the world's (0, 0, 0) lies. It never turns with the camera."""

    def __init__(
        self, picture: Pixels, origin: tuple[float, float], background: colors.Rgb = BACKGROUND
    ) -> None:
        size = picture.shape[1], picture.shape[0]
        super().__init__(words(picture[None]), np.zeros((1, 1), np.int32), size, background)
        self.origin = origin
        self.scale: float = 1

    def _strides(self, matrix: Matrix) -> list[int]:
        zoom = matrix.zoom * self.scale
        left, top = matrix.x0 - self.origin[0] * zoom, matrix.y0 - self.origin[1] * zoom
        return super()._strides(Matrix(zoom, 0, left, 0, zoom, top))
