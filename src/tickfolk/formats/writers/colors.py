"""Brings pictures down to a palette."""

from __future__ import annotations

import numpy as np
from PIL import Image

from tickfolk.art.frame import Pixels
from tickfolk.core.inputs import Ints

HALF = 128  # the alpha from which a pixel is drawn, in formats that have no other
_AT_ONCE = 4096


def distinct(rgb: Pixels) -> tuple[Pixels, Ints]:
    """The different colours among [pixel, RGB], and which of them each pixel has."""
    packed, places = np.unique(rgb.astype(np.int32) @ np.array([1 << 16, 1 << 8, 1]), return_inverse=True)
    return (packed[:, None] >> [16, 8, 0] & 255).astype(np.uint8), places


def choose(rgb: Pixels, most: int) -> Pixels:
    """A palette for [pixel, RGB]: its own colours, if they are few enough."""
    own = distinct(rgb)[0]
    if len(own) <= most:
        return own
    reduced = Image.fromarray(rgb[None]).quantize(most, dither=Image.Dither.NONE).convert("RGB")
    return distinct(np.asarray(reduced)[0])[0]


def nearest(rgb: Pixels, palette: Pixels) -> Ints:
    """For each of [pixel, RGB], the first of the palette's colours that are nearest to it."""
    own, places = distinct(rgb)
    found, choices = np.zeros(len(own), np.int64), palette.astype(np.int32)
    for i in range(0, len(own), _AT_ONCE):
        found[i : i + _AT_ONCE] = ((own[i : i + _AT_ONCE, None] - choices) ** 2).sum(axis=2).argmin(axis=1)
    return found[places]


def is_translucent(pixels: Pixels) -> bool:
    return bool((pixels[..., 3] % 255).any())
