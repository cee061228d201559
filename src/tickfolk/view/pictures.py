"""The pixels of a pose: packed for the compositor, or finished for a host that does its own blits."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from tickfolk.art import colors
from tickfolk.art.frame import Patch, Pixels
from tickfolk.art.library import Pose
from tickfolk.art.sprites import turned
from tickfolk.view import constants as view
from tickfolk.view import packing
from tickfolk.view.compositor import Compositor, Page
from tickfolk.view.words import Words, words

if TYPE_CHECKING:
    from PIL import Image

Window = tuple[int, int, int, int]  # left, top, right and bottom, from a hotspot

_LARGEST: Window = (-2048, -2048, 2048, 2048)  # of a scaled picture made for a host
_SMALL_PAGE, _PAGE = 1 << 14, 1 << 21  # words
_WORDS_A_PIXEL = 4  # roughly, once packed with its shadow
_LARGE, _PIXELS_A_FRAME = 1 << 13, 1 << 17


class Style(NamedTuple):
    """Everything that decides the pixels of a draw-list item."""

    picture: int
    scale_x: float
    scale_y: float
    rotation: float
    tint: int
    team_color: int
    flash: int = 0


def layers(pose: Pose, body: bool) -> tuple[Pixels, Pixels | None, float, float]:
    """RGBA, the team shade and weight if any, and the left and top from the hotspot; flipped as it is drawn."""
    patch = pose.frame.body if body or pose.frame.shadow is None else pose.frame.shadow
    height, width = patch.pixels.shape[:2]
    rgba = patch.pixels if body else np.dstack([np.zeros((height, width, 3), np.uint8), patch.pixels])
    mask: Patch | None = pose.frame.team if body else None
    team = mask.within(patch.x, patch.y, width, height) if mask and mask.pixels.size else None
    left, top = pose.offset(patch.x + width * pose.mirrored, patch.y)
    if pose.mirrored:
        return rgba[:, ::-1], None if team is None else team[:, ::-1], left, top
    return rgba, team, left, top


class Ahead:
    """Hands out the large poses before they are drawn: all that are known at first, and later a few for each frame."""

    def __init__(self, poses: list[Pose], most_pixels: int) -> None:
        self._poses, self._left = poses, most_pixels
        self._next = 0
        self._share = most_pixels

    def due(self) -> list[int]:
        due, share, self._share = [], self._share, _PIXELS_A_FRAME
        while self._next < len(self._poses) and share > 0:
            pixels = self._poses[self._next].frame.body.pixels.size // 4
            if _LARGE <= pixels <= self._left:
                due.append(self._next)
                self._left, share = self._left - pixels, share - pixels
            self._next += 1
        return due


class Packer:
    """Fills a compositor's pages. Each is at least half as large as all before it, so that they are few."""

    def __init__(self, poses: list[Pose]) -> None:
        self._poses = poses
        self._used = self._size = self._all = 0  # words: of the newest page, and of all

    def __call__(self, compositor: Compositor, picture: int) -> None:
        if picture >= compositor.pictures.capacity:
            compositor.pictures.reserve(2 * len(self._poses))
            compositor.bind()
        if compositor.pictures.arrays["stride"][picture]:
            return
        rgba, team, left, top = layers(self._poses[picture // 2], bool(picture % 2))
        height, width = rgba.shape[:2]
        across = max(-(-width // view.CHUNK), 1)
        stride, planes = across * view.CHUNK, 1 if team is None else 3
        size, is_narrow = stride * height, stride <= view.WIDEST_IN_CHUNKS
        plane, rows = (2 * size, height + 1) if is_narrow else (size, 0)
        slabs = -(-stride // view.SLAB) * is_narrow
        shape = planes * plane + rows + across * height
        plain = self._room(compositor, shape + slabs * 2 * (height + view.CHUNK))
        words, index = compositor.newest.words, plain + planes * plane
        packing.premultiply(np.ascontiguousarray(rgba).view("<u4").ravel().data, width, words, plain, stride)
        if team is not None:
            rest = np.asarray(words)[plain + plane : index].reshape(2, plane)[:, :size]
            _split(rgba, team, rest.reshape(2, height, stride)[..., :width])
        is_hard = is_narrow and packing.find_spots(words, plain, stride, height, index, index + rows)
        if is_narrow:
            packing.find_shape(words, plain, stride, height, plain + shape)
            for at in (plain + n * plane for n in range(planes)):
                packing.copy_chunks(words, at, stride, index + rows, words[index + height], at + size)
        else:
            packing.find_runs(words, plain, across, height, index)
        for name, value in {
            "stride": stride,
            "width": width,
            "height": height,
            "left": left,
            "top": top,
            "page": compositor.newest.number,
            "plain": plain,
            "plane": 0 if team is None else plane,
            "index": index,
            "chunks": plain + size,
            "spots": index + rows,
            "shape": plain + shape,
            "is_hard": is_hard,
        }.items():
            compositor.pictures.arrays[name][picture] = value

    def warm_up(self, compositor: Compositor) -> None:
        """Make a page for the known poses and write to it, as the system is slow to hand over unused memory."""
        if not self._all:
            pixels = sum(pose.frame.body.pixels.size // 4 for pose in self._poses)
            self._add_page(compositor, min(_WORDS_A_PIXEL * pixels + _SMALL_PAGE, _PAGE))
            np.asarray(compositor.newest.words)[:] = 0

    def _room(self, compositor: Compositor, size: int) -> int:
        """A place in the newest page."""
        size += -size % view.CHUNK
        if self._used + size > self._size:
            self._add_page(compositor, max(size, self._all // 2, min(4 * self._all + _SMALL_PAGE, _PAGE)))
        self._used += size
        return self._used - size

    def _add_page(self, compositor: Compositor, size: int) -> None:
        self._used, self._size, self._all = 0, size, self._all + size
        compositor.newest = Page(size, compositor.newest)


def _split(rgba: Pixels, team: Pixels, out: Words) -> None:
    """Into the picture without the team's share, and that share's shades.

    Both are rounded down, so that they never add up past the alpha.
    """
    alpha = rgba[:, :, 3].astype(np.uint32)
    share = team[:, :, 1] * alpha // 255
    out[0] = words(rgba[:, :, :3] * (alpha - share)[:, :, None] // 255) & view.WHITE >> 8 | alpha << 24
    out[1] = team[:, :, 0] * share // 255


def finished(poses: list[Pose], style: Style, window: Window = _LARGEST) -> tuple[Image.Image, float, float]:
    """A coloured RGBA picture, with its left and top from the hotspot. If scaled or turned, it is cut to `window`."""
    from PIL import Image

    rgba, team, left, top = layers(poses[style.picture // 2], bool(style.picture % 2))
    if not (rgba.size and style.scale_x and style.scale_y):
        return Image.new("RGBA", (1, 1)), 0, 0
    image = Image.fromarray(np.ascontiguousarray(_inked(rgba, team if style.team_color else None, style)))
    if (style.scale_x, style.scale_y, style.rotation) == (1, 1, 0):
        return image, left, top

    corners = [(x, y) for x in (left, left + image.width) for y in (top, top + image.height)]
    xs, ys = zip(
        *(turned(x * style.scale_x, y * style.scale_y, style.rotation) for x, y in corners), strict=True
    )
    x0, y0 = max(math.floor(min(xs)), window[0]), max(math.floor(min(ys)), window[1])
    size = min(math.ceil(max(xs)), window[2]) - x0, min(math.ceil(max(ys)), window[3]) - y0
    if min(size) < 1:
        return Image.new("RGBA", (1, 1)), 0, 0
    cos, sin = turned(1, 0, style.rotation)
    nudge = view.TEXEL_NUDGE / (1 << view.TEXEL_SHIFT)
    left, top = left - nudge, top - nudge
    across = (cos / style.scale_x, sin / style.scale_x, (x0 * cos + y0 * sin) / style.scale_x - left)
    down = (-sin / style.scale_y, cos / style.scale_y, (y0 * cos - x0 * sin) / style.scale_y - top)
    return image.transform(size, Image.Transform.AFFINE, (*across, *down)), x0, y0


def _inked(rgba: Pixels, team: Pixels | None, style: Style) -> Pixels:
    if team is None and style.tint == view.WHITE and not style.flash:
        return rgba
    shades = rgba.astype(np.float32)
    if team is not None:
        shade, weight = team[:, :, :1] / 255, team[:, :, 1:] / 255
        shades[:, :, :3] = shades[:, :, :3] * (1 - weight) + colors.unpack(style.team_color) * shade * weight
    shades *= np.array([*colors.unpack(style.tint), style.tint >> 24]) / 255
    shades[:, :, :3] += (colors.unpack(style.flash) - shades[:, :, :3]) * ((style.flash >> 24) / 255)
    return np.asarray(np.rint(shades), np.uint8)
