"""Arrays of pixels as the compositor has them: 0xAARRGGBB, premultiplied."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

from tickfolk.core.kernels import COMPILED
from tickfolk.view import canvas
from tickfolk.view.constants import EVEN_BYTES, ROUNDING

Words = NDArray[np.uint32]


def words(rgba: NDArray[Any]) -> Words:
    """From RGBA that is not premultiplied, or from RGB."""
    if COMPILED and rgba.shape[-1] == 4 and rgba.size:
        pixels: Words = np.array(rgba, np.uint8, order="C").view("<u4")[..., 0].astype(np.uint32, copy=False)
        canvas.premultiply(pixels.reshape(-1).data, 0, pixels.size)
        return pixels
    bgra = np.full((*rgba.shape[:-1], 4), 255, np.uint8)
    bgra[..., :3] = rgba[..., 2::-1]
    opaque = bgra.view("<u4")[..., 0].astype(np.uint32, copy=False)
    return opaque if rgba.shape[-1] == 3 else times(opaque, rgba[..., 3].astype(np.uint32))


def times(pixels: Words, factors: Words) -> Words:
    """Every channel times its factor / 255, as `canvas.times` rounds it."""
    even, odd = ((pixels >> shift & EVEN_BYTES) * factors + ROUNDING for shift in (0, 8))
    even += even >> 8 & EVEN_BYTES
    odd += odd >> 8 & EVEN_BYTES
    return np.asarray(even >> 8 & EVEN_BYTES | odd & EVEN_BYTES << 8, np.uint32)


def over(front: Words, back: Words) -> Words:
    return front + times(back, 255 - (front >> 24))
