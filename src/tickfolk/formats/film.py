"""Decoded pictures: a sequence of RGBA arrays, from Pillow or from memory, and the limits on its size."""

from __future__ import annotations

import reprlib
from dataclasses import dataclass
from typing import Any

import numpy as np
from PIL import Image

from tickfolk.art.frame import Pixels
from tickfolk.core.errors import TickfolkError
from tickfolk.core.limits import MAX_FRAMES, MAX_PICTURE_SIDE, MAX_PIXELS

USUAL_MS = 100  # for a frame with no delay of its own, as in browsers
_GIF_TOO_SHORT_MS = 10


@dataclass(frozen=True, slots=True)
class Film:
    """Pictures in order. An animated file also gives their lengths, and its passes (0 is endless)."""

    pictures: list[Pixels]
    lengths_ms: list[float] | None = None
    passes: int = 0


def film_of(image: Image.Image) -> Film:
    count = getattr(image, "n_frames", 1)
    check_size(*image.size, count)
    if count == 1:
        return Film([_rgba(image)])
    loops = image.info.get("loop")
    gif = image.format == "GIF"
    pictures, lengths = [], []
    for number in range(bool(image.info.get("default_image")), count):  # an APNG's may be no part of it
        image.seek(number)
        check_size(*image.size, count)
        pictures.append(_rgba(image))
        length = image.info.get("duration", 0)
        lengths.append(length if length > _GIF_TOO_SHORT_MS * gif else USUAL_MS)
    return Film(
        pictures, lengths, 1 if loops is None else loops + (gif and loops > 0)
    )  # a GIF counts repeats


def check_size(width: int, height: int, count: int = 1) -> None:
    if max(width, height) > MAX_PICTURE_SIDE or count > MAX_FRAMES or width * height * count > MAX_PIXELS:
        raise TickfolkError(
            f"{count:,} × {width:,} × {height:,} pixels is too much. Keep to {MAX_PICTURE_SIDE:,} a side, "  # noqa: RUF001
            f"{MAX_FRAMES:,} frames and {MAX_PIXELS:,} pixels in all."
        )


def is_single(picture: Any) -> bool:
    """Whether this is one picture, rather than a sequence of them."""
    return (
        isinstance(picture, Image.Image)
        or hasattr(picture, "get_bitsize")
        or getattr(picture, "ndim", 0) == 3
    )


def pixels_of(picture: Any) -> Pixels:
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
    return _rgba(picture)


def _rgba(image: Image.Image) -> Pixels:
    if image.mode.startswith("I"):  # 16-bit grey, which Pillow would clip rather than scale
        image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    return np.array(image.convert("RGBA"))
