"""The pixels of a pose: packed for the compositor, or finished for a host that does its own blits."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tickfolk.art import colors
from tickfolk.art.frame import Patch, Pixels
from tickfolk.art.library import Pose
from tickfolk.art.sprites import turned
from tickfolk.view import constants as view
from tickfolk.view.compositor import Compositor

if TYPE_CHECKING:
    from PIL import Image

_LARGEST_SIDE = 4096  # of a scaled picture made for a host


class Style(NamedTuple):
    """Everything that decides the pixels of a draw-list item."""

    picture: int
    scale_x: float
    scale_y: float
    rotation: float
    tint: int
    team_color: int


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


def words(rgba: NDArray[np.integer]) -> NDArray[np.uint32]:
    """RGBA as 0xAARRGGBB."""
    return np.ascontiguousarray(rgba[..., [2, 1, 0, 3]], np.uint8).view("<u4")[..., 0].astype(np.uint32)


def pack(poses: list[Pose], compositor: Compositor, picture: int) -> None:
    """Add a picture to the compositor's pool, and cut it into strips."""
    rgba, team, left, top = layers(poses[picture // 2], bool(picture % 2))
    height, width = rgba.shape[:2]
    alpha = rgba[:, :, 3:].astype(np.uint32)
    planes = np.zeros((1 if team is None else 3, height, width + view.CHUNK), np.uint32)
    planes[0, :, :width] = words(np.dstack([(rgba[:, :, :3] * alpha + 127) // 255, alpha]))
    soft = np.zeros(planes.shape[1:], np.bool_)
    soft[:, :width] = alpha[:, :, 0] % 255 != 0
    if team is not None:
        share = (
            team[:, :, 1:] * alpha // 255
        )  # rounded down, so that the two parts never add up past the alpha
        planes[1, :, :width] = words(np.dstack([rgba[:, :, :3] * (alpha - share) // 255, alpha]))
        planes[2, :, :width] = (team[:, :, :1] * share // 255)[:, :, 0]
        soft |= planes[2] != 0

    strips = _strips(planes[0] != 0, soft)
    plain = compositor.pool.append(planes.size, pixel=planes.ravel())
    compositor.pictures.reserve(picture + 1)
    for name, value in {
        "stride": width + view.CHUNK,
        "height": height,
        "left": left,
        "top": top,
        "plain": plain,
        "bare": plain if team is None else plain + planes[0].size,
        "first_strip": compositor.strips.append(len(strips["x"]), **strips),
        "end_strip": compositor.strips.length,
    }.items():
        compositor.pictures.arrays[name][picture] = value
    compositor.bind()


def _strips(filled: NDArray[np.bool_], soft: NDArray[np.bool_]) -> dict[str, NDArray[np.integer]]:
    """Runs down each column of CHUNK pixels that are not empty, and are either all hard or all soft."""
    columns = np.arange(0, filled.shape[1], view.CHUNK)
    used, mixed = (np.logical_or.reduceat(plane, columns, axis=1).T for plane in (filled, soft))
    sorts = np.pad(used.astype(np.int8) + (used & mixed), ((0, 0), (1, 1)))  # 0 empty, 1 hard, 2 soft
    column, row = np.nonzero(sorts[:, 1:] != sorts[:, :-1])
    starts = np.flatnonzero(sorts[column, row + 1])
    return {
        "x": columns[column[starts]],
        "y": row[starts],
        "height": row[starts + 1] - row[starts],
        "hard": sorts[column[starts], row[starts] + 1] == 1,
    }


def finished(poses: list[Pose], style: Style) -> tuple[Image.Image, float, float]:
    """A coloured, scaled and turned RGBA picture, with its left and top from the hotspot."""
    from PIL import Image

    rgba, team, left, top = layers(poses[style.picture // 2], bool(style.picture % 2))
    shades = rgba.astype(np.float32)
    if team is not None and style.team_color:
        shade, weight = team[:, :, :1] / 255, team[:, :, 1:] / 255
        shades[:, :, :3] = shades[:, :, :3] * (1 - weight) + colors.unpack(style.team_color) * shade * weight
    shades *= np.array([*colors.unpack(style.tint), style.tint >> 24]) / 255
    if not (rgba.size and style.scale_x and style.scale_y):
        return Image.new("RGBA", (1, 1)), 0, 0
    image = Image.fromarray(np.rint(shades).astype(np.uint8))
    if (style.scale_x, style.scale_y, style.rotation) == (1, 1, 0):
        return image, left, top

    corners = [(x, y) for x in (left, left + image.width) for y in (top, top + image.height)]
    xs, ys = zip(
        *(turned(x * style.scale_x, y * style.scale_y, style.rotation) for x, y in corners), strict=True
    )
    x0, y0 = (max(math.floor(min(ends)), -_LARGEST_SIDE // 2) for ends in (xs, ys))
    size = [max(min(math.ceil(max(ends)) - low, _LARGEST_SIDE), 1) for ends, low in ((xs, x0), (ys, y0))]
    cos, sin = turned(1, 0, style.rotation)
    across = (cos / style.scale_x, sin / style.scale_x, (x0 * cos + y0 * sin) / style.scale_x - left)
    down = (-sin / style.scale_y, cos / style.scale_y, (y0 * cos - x0 * sin) / style.scale_y - top)
    return image.transform((size[0], size[1]), Image.Transform.AFFINE, (*across, *down)), x0, y0
