"""A picture in memory as an RGBA array, and the limits on its size."""

from __future__ import annotations

import reprlib
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from tickfolk.core.errors import TickfolkError
from tickfolk.core.limits import MAX_FRAMES, MAX_PICTURE_SIDE, MAX_PIXELS


def check_size(width: int, height: int, count: int = 1) -> None:
    if max(width, height) > MAX_PICTURE_SIDE or count > MAX_FRAMES or width * height * count > MAX_PIXELS:
        raise TickfolkError(
            f"{count:,} × {width:,} × {height:,} pixels is too much. Keep to {MAX_PICTURE_SIDE:,} a side, "  # noqa: RUF001
            f"{MAX_FRAMES:,} frames and {MAX_PIXELS:,} pixels in all."
        )


def pixels_of(picture: Any) -> NDArray[np.uint8]:
    """A Pillow image, a pygame surface, or a [row, column, RGB or RGBA] array of bytes."""
    if hasattr(picture, "get_bitsize"):
        import pygame

        picture = Image.frombytes("RGBA", picture.get_size(), pygame.image.tobytes(picture, "RGBA"))
    elif isinstance(picture, np.ndarray) and picture.dtype == np.uint8 and picture.shape[2:] in ((3,), (4,)):
        picture = Image.fromarray(picture)
    if not isinstance(picture, Image.Image) or 0 in picture.size:
        shown = (
            f"An array of {picture.dtype} with the shape {picture.shape}"
            if isinstance(picture, np.ndarray)
            else reprlib.repr(picture)
        )
        raise TickfolkError(
            f"{shown} is no picture. Give a Pillow image, a pygame surface, or a uint8 array of [row, column, RGBA]."
        )
    check_size(*picture.size)
    return rgba(picture)


def rgba(image: Image.Image) -> NDArray[np.uint8]:
    if image.mode.startswith("I"):  # 16-bit grey, which Pillow would clip rather than scale
        image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    return np.array(image.convert("RGBA"))
