"""Aseprite's 19 blend modes, with its rounding. Colours are [channel, pixel]; `b` is beneath and `s` on top."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tickfolk.art.frame import Pixels

FULL = 255
NORMAL = 0
NEED_COLOR = range(12, 16)  # in a grey sprite, these are normal

Values = NDArray[Any]

_PIXELS_AT_ONCE = 1 << 14  # which keeps the working arrays in the processor's cache


def times(a: Any, b: Any) -> Any:
    """a * b / 255, rounded. Numbers or arrays."""
    product = a * b + 128
    return (product + (product >> 8)) >> 8


def lay(under: Pixels, top: Pixels, mode: int, opacity: int) -> None:
    """Blend `top` into `under`, which is as large."""
    alpha = top[:, :, 3]
    if mode == NORMAL and opacity == FULL:
        solid = alpha == FULL
        if np.count_nonzero(solid) == np.count_nonzero(alpha):
            np.copyto(under.view(np.uint32), top.view(np.uint32), where=solid[:, :, None])
            return
    rows = max(_PIXELS_AT_ONCE // top.shape[1], 1)
    for y in range(0, len(top), rows):
        band = under[y : y + rows]
        b, s = (part.reshape(-1, 4).T.astype(np.int32, order="C") for part in (band, top[y : y + rows]))
        band[:] = _blended(b, s, mode, opacity).T.reshape(band.shape)


def _blended(b: Values, s: Values, mode: int, opacity: int) -> Values:
    """A mode counts in so far as there is something beneath; for the rest, the colour is laid on normally."""
    cover = times(s[3], opacity)
    alpha = cover + b[3] - times(cover, b[3])

    def laid(color: Values) -> Values:
        moved: Values = b[:3] + ((color - b[:3]) * cover / np.maximum(alpha, 1)).astype(np.int32)
        return moved

    color = laid(s[:3])
    if mode != NORMAL:
        mixed = laid(MODES[mode](b[:3], s[:3]))
        for share in (b[3], times(b[3], cover)):
            color += times(mixed - color, share)
    return np.vstack([color, alpha])


def _over(a: Values, b: Values) -> Values:
    """a * 255 / b, rounded, and no more than 255."""
    return np.where(a >= b, FULL * (a > 0), (a * FULL + b // 2) // np.maximum(b, 1)).astype(np.int32)


def _screen(b: Values, s: Values) -> Values:
    return np.asarray(b + s - times(b, s))


def _hard_light(b: Values, s: Values) -> Values:
    return np.where(s < 128, times(b, 2 * s), _screen(b, 2 * s - FULL))


def _soft_light(b: Values, s: Values) -> Values:
    b, s = b / FULL, s / FULL
    lit = np.where(b <= 0.25, ((16 * b - 12) * b + 4) * b, np.sqrt(b))
    result = np.where(s <= 0.5, b - (1 - 2 * s) * b * (1 - b), b + (2 * s - 1) * (lit - b))
    return np.asarray(result * FULL + 0.5, np.int32)


def _luminosity(color: Values) -> Values:
    return np.asarray(0.3 * color[0] + 0.59 * color[1] + 0.11 * color[2])


def _with_luminosity(color: Values, of: Values) -> Values:
    """From fractions back to bytes."""
    color = color + (_luminosity(of) - _luminosity(color))
    light, low, high = _luminosity(color), color.min(axis=0), color.max(axis=0)
    with np.errstate(divide="ignore", invalid="ignore"):
        color = np.where(low < 0, light + (color - light) * light / (light - low), color)
        color = np.where(high > 1, light + (color - light) * (1 - light) / (high - light), color)
    return np.asarray(FULL * np.nan_to_num(color), np.int32)


def _with_saturation(color: Values, of: Values) -> Values:
    """Where channels tie, Aseprite may take one of them for two of least, middle and most, and skip another."""
    r, g, b = color
    least = np.where(r < np.minimum(g, b), 0, np.where(g < b, 1, 2))
    most = np.where(r > np.maximum(g, b), 0, np.where(g > b, 1, 2))
    middle = np.where(r > g, np.where(g > b, 1, np.where(r > b, 2, 0)), np.where(g > b, 2 * (b > r), 1))
    each, saturation, spread = np.arange(len(r)), np.ptp(of, axis=0), np.ptp(color, axis=0)
    result = color.copy()
    result[middle, each] = (
        (color[middle, each] - color[least, each]) * saturation / np.where(spread, spread, 1)
    )
    result[most, each] = np.where(spread, saturation, 0)
    result[least, each] = 0
    return result


MODES: tuple[Callable[[Values, Values], Values], ...] = (
    lambda b, s: s,  # normal
    times,  # multiply
    _screen,
    lambda b, s: _hard_light(s, b),  # overlay
    np.minimum,  # darken
    np.maximum,  # lighten
    lambda b, s: _over(b, FULL - s),  # colour dodge
    lambda b, s: FULL - _over(FULL - b, s),  # colour burn
    _hard_light,
    _soft_light,
    lambda b, s: abs(b - s),  # difference
    lambda b, s: b + s - 2 * times(b, s),  # exclusion
    lambda b, s: _with_luminosity(_with_saturation(s / FULL, b / FULL), b / FULL),  # hue
    lambda b, s: _with_luminosity(_with_saturation(b / FULL, s / FULL), b / FULL),  # saturation
    lambda b, s: _with_luminosity(s / FULL, b / FULL),  # colour
    lambda b, s: _with_luminosity(b / FULL, s / FULL),  # luminosity
    lambda b, s: np.minimum(b + s, FULL),  # addition
    lambda b, s: np.maximum(b - s, 0),  # subtract
    _over,  # divide
)
