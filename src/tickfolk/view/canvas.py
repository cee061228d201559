"""The inner loops of drawing. Pixels are 0xAARRGGBB, premultiplied.

The loops check no bounds. A `Canvas` proves that its clip rectangle lies in its pixels, and each caller keeps within
that rectangle and within its picture.

The *ink* of a picture is four numbers: its `team` colour; how far its team `shades` lie beyond its pixels, or 0; its
`tint`; and its `flash`, which is premultiplied by its strength.
"""

from __future__ import annotations

from tickfolk.core.columns import Unsigned, Unsigneds
from tickfolk.core.kernels import nogil, vectorized
from tickfolk.view import constants as view


class Canvas:
    """Rows of `pitch` pixels to draw on, and the rectangle in them to keep to."""

    def __init__(self, pixels: Unsigneds, pitch: int, left: int, top: int, right: int, bottom: int) -> None:
        if left >= right or top >= bottom:
            left = top = right = bottom = 0
        if min(left, top, pitch) < 0 or right > pitch or (bottom - 1) * pitch + right > len(pixels):
            raise ValueError("the clip rectangle is outside the pixels")
        self.pixels = pixels
        self.pitch = pitch
        self.left, self.top, self.right, self.bottom = left, top, right, bottom

    def piece_rows(self) -> int:
        """How many rows make a piece for the pool, where each pixel is drawn once."""
        return view.PIECE_PIXELS // max(self.right - self.left, 1) + 1

    def copy_reversed(self, other: Canvas) -> None:
        """Take the other's pixels, opaque and with red and blue exchanged."""
        if (self.left, self.top, self.right, self.bottom) != (
            other.left,
            other.top,
            other.right,
            other.bottom,
        ):
            raise ValueError("the clip rectangles differ")
        for y in range(self.top, self.bottom):
            to, at = y * self.pitch + self.left, y * other.pitch + self.left
            reverse(self.pixels, to, self.right - self.left, other.pixels, at)


@nogil
def times(pixel: Unsigned, factor: Unsigned) -> Unsigned:
    """Every channel times factor / 255, rounded."""
    even: Unsigned = (pixel & view.EVEN_BYTES) * factor + view.ROUNDING
    odd: Unsigned = ((pixel >> 8) & view.EVEN_BYTES) * factor + view.ROUNDING
    even += (even >> 8) & view.EVEN_BYTES
    odd += (odd >> 8) & view.EVEN_BYTES
    return ((even >> 8) & view.EVEN_BYTES) | (odd & (view.EVEN_BYTES << 8))


@nogil
def over(pixel: Unsigned, under: Unsigned) -> Unsigned:
    return pixel + times(under, 255 - (pixel >> 24))


@nogil
def exchanged(pixel: Unsigned) -> Unsigned:
    """Opaque, with red for blue."""
    return (pixel & 255) << 16 | (pixel & 0xFF00) | (pixel >> 16 & 255) | view.ALPHA


@nogil
def inked(pixel: Unsigned, tint: Unsigned, flash: Unsigned) -> Unsigned:
    """A flash leaves the alpha as it is."""
    if tint != view.WHITE:
        red: Unsigned = times(pixel & 0xFF0000, (tint >> 16) & 255)
        green: Unsigned = times(pixel & 0xFF00, (tint >> 8) & 255)
        pixel = times((pixel & view.ALPHA) | red | green | times(pixel & 255, tint & 255), tint >> 24)
    return times(pixel, 255 - (flash >> 24)) + times(flash, pixel >> 24) if flash else pixel


@vectorized
def premultiply(pixels: Unsigneds, at: int, count: int) -> None:
    """In place, from RGBA with red in the lowest byte."""
    for i in range(at, at + count):
        pixels[i] = times(exchanged(pixels[i]), pixels[i] >> 24)


@nogil
def reverse(target: Unsigneds, to: int, count: int, source: Unsigneds, at: int) -> None:
    for i in range(count):
        target[to + i] = exchanged(source[at + i])


@vectorized
def fetch(target: Unsigneds, to: int, count: int) -> None:
    """Only a hint, that these pixels will soon be drawn on."""
    return


@vectorized
def fill(target: Unsigneds, to: int, count: int, pixel: Unsigned) -> None:
    """Over what is there."""
    if pixel >> 24 == 255:
        for i in range(count):
            target[to + i] = pixel
    else:
        for i in range(count):
            target[to + i] = over(pixel, target[to + i])


@nogil
def walk(
    target: Unsigneds,
    to: int,
    count: int,
    source: Unsigneds,
    at: int,
    stride: int,
    u: int,
    v: int,
    du: int,
    dv: int,
) -> None:
    """Copy from the picture `at`, stepping (u, v) through it with TEXEL_SHIFT fraction bits."""
    for i in range(count):
        target[to + i] = source[at + (v >> view.TEXEL_SHIFT) * stride + (u >> view.TEXEL_SHIFT)]
        u += du
        v += dv


@vectorized
def stretch(target: Unsigneds, to: int, count: int, source: Unsigneds, at: int, u: int, du: int) -> None:
    """The same along one row."""
    walk(target, to, count, source, at, 0, u, 0, du, 0)


@nogil
def copy(target: Unsigneds, to: int, count: int, source: Unsigneds, at: int, u: int, du: int) -> None:
    """The same in the quickest way. If its ends are `count` texels apart, it is not scaled."""
    if ((u & view.TEXEL_FRACTION) + (count - 1) * du) >> view.TEXEL_SHIFT == count - 1:
        at += u >> view.TEXEL_SHIFT
        for i in range(count):
            target[to + i] = source[at + i]
    elif count >= view.LONG_RUN:
        stretch(target, to, count, source, at, u, du)
    else:
        walk(target, to, count, source, at, 0, u, 0, du, 0)


@vectorized
def sample(
    target: Unsigneds,
    to: int,
    count: int,
    source: Unsigneds,
    at: int,
    stride: int,
    u: int,
    v: int,
    du: int,
    dv: int,
    team: Unsigned,
    shades: int,
    tint: Unsigned,
    flash: Unsigned,
) -> None:
    """As `walk`, in an ink, and over what is there."""
    for i in range(count):
        texel = at + ((v + i * dv) >> view.TEXEL_SHIFT) * stride + ((u + i * du) >> view.TEXEL_SHIFT)
        pixel: Unsigned = source[texel]
        if pixel:
            pixel = inked(pixel + times(team, source[texel + shades]) if shades else pixel, tint, flash)
            target[to + i] = pixel if pixel >> 24 == 255 else over(pixel, target[to + i])


@vectorized
def stamp(target: Unsigneds, to: int, pitch: int, source: Unsigneds, at: int, spots: int, count: int) -> None:
    """Whole chunks in which each pixel is opaque or clear. They lie end to end from `at`, and go to their `spots`."""
    for i in range(count):
        first = to + (source[spots + i] >> view.SPOT_SHIFT) * pitch + (source[spots + i] & view.SPOT_MASK)
        for j in range(view.CHUNK):
            pixel: Unsigned = source[at + i * view.CHUNK + j]
            keep: Unsigned = (pixel >> 31) - 1
            target[first + j] = pixel | (target[first + j] & keep)


@vectorized
def blend(
    target: Unsigneds,
    to: int,
    pitch: int,
    source: Unsigneds,
    at: int,
    spots: int,
    count: int,
    left: int,
    right: int,
    team: Unsigned,
    shades: int,
    tint: Unsigned,
    flash: Unsigned,
) -> None:
    """The same for any chunks, in an ink, and only in the picture's columns from `left` up to `right`."""
    for i in range(count):
        x = source[spots + i] & view.SPOT_MASK
        first = to + (source[spots + i] >> view.SPOT_SHIFT) * pitch + x
        for j in range(max(left - x, 0), min(right - x, view.CHUNK)):
            pixel: Unsigned = source[at + i * view.CHUNK + j]
            pixel += times(team, source[at + i * view.CHUNK + j + shades]) if shades else 0
            target[first + j] = over(inked(pixel, tint, flash), target[first + j])


@vectorized
def cover(
    covered: Unsigneds,
    to: int,
    beside: int,
    shift: int,
    source: Unsigneds,
    shown: int,
    solid: int,
    count: int,
) -> int:
    """Put `count` rows of a picture's slab, a multiple of CHUNK, behind the bits `covered` and those `beside` them.

    Its opaque bits lie `solid` beyond those `shown`. With 0 there, it covers nothing.

    Returns where the rows that show end, above how far the first of them lies before SPOT_MASK; or 0 for none.
    """
    end = before = 0
    for y in range(count):
        bits = source[shown + y]
        if bits << shift & view.WHITE & ~covered[to + y] or bits << shift >> view.SLAB & ~covered[beside + y]:
            end, before = y + 1, max(before, view.SPOT_MASK - y)
        bits = source[shown + solid + y] if solid else 0
        covered[to + y] |= bits << shift & view.WHITE
        covered[beside + y] |= bits << shift >> view.SLAB
    return end << view.SPOT_SHIFT | before


@nogil
def wait(place: int, step: int, count: int) -> int:
    """How many steps bring a place with TEXEL_SHIFT fraction bits among `count` columns; ENDLESS if none do."""
    beyond = place - (count << view.TEXEL_SHIFT)
    if place >= 0 and beyond < 0:
        return 0
    if count > 0 and place < 0 and step > 0:
        return min((-place - 1) // step + 1, view.ENDLESS)
    if count > 0 and beyond >= 0 and step < 0:
        return min(beyond // -step + 1, view.ENDLESS)
    return view.ENDLESS


@nogil
def leave(place: int, step: int, count: int, most: int) -> int:
    """How many steps, up to `most`, take a place past the last of `count` columns that lie its way."""
    room = place if step < 0 else (count << view.TEXEL_SHIFT) - 1 - place
    if room < 0:
        return 0
    return most if room >= (most - 1) * abs(step) else room // abs(step) + 1
