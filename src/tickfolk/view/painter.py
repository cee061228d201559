"""Makes a frame of an Animator's sprites: its draw list, and then its pixels."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, TypeVar

import numpy as np

from tickfolk.art.constants import MAX_LAYER
from tickfolk.art.library import Pose
from tickfolk.art.pool import SpritePool
from tickfolk.art.sprite import Sprite
from tickfolk.art.sprites import turned
from tickfolk.core.kernels import COMPILED
from tickfolk.core.limits import MAX_PIXELS
from tickfolk.view import constants as view
from tickfolk.view import pictures
from tickfolk.view.camera import Matrix
from tickfolk.view.canvas import Canvas
from tickfolk.view.compositor import Compositor
from tickfolk.view.drawlist import DrawList
from tickfolk.view.ground import BACKGROUND
from tickfolk.view.pictures import Style
from tickfolk.view.plane import Sheet
from tickfolk.view.words import Words, over, words

if TYPE_CHECKING:
    from PIL import Image

T = TypeVar("T")
_KEPT_PICTURES, _KEPT_PIXELS = 1 << 14, 1 << 25  # finished for a host
_LARGEST_KEPT = 512  # the reach, once scaled, of a picture that is scaled or turned whole


class HostPictures(dict[Any, tuple[T, float, float]]):
    """Finished pictures in a host's own type, by their `Style`. When it is full it starts again."""

    def __init__(self, poses: list[Pose], convert: Callable[[Image.Image], T]) -> None:
        self._poses, self._convert, self._pixels = poses, convert, 0

    def part(self, style: Any, window: pictures.Window) -> tuple[T, float, float]:
        image, left, top = pictures.finished(self._poses, Style(*style), window)
        return self._convert(image), left, top

    def __missing__(self, style: Any) -> tuple[T, float, float]:
        if len(self) >= _KEPT_PICTURES or self._pixels > _KEPT_PIXELS:
            self.clear()
            self._pixels = 0
        image, left, top = pictures.finished(self._poses, Style(*style))
        self._pixels += image.width * image.height
        self[style] = self._convert(image), left, top
        return self[style]


class Painter:
    """Call `prepare`; then draw the items, by the compositor or a host's own blits, with the `sheets` among them."""

    def __init__(self, animator: SpritePool) -> None:
        self.animator = animator
        self.items = DrawList(animator._playback)
        self.matrix = Matrix()
        self._packer = pictures.Packer(animator._library.poses)
        self.compositor = Compositor(self.items, self._packer)
        self._ahead = pictures.Ahead(animator._library.poses, MAX_PIXELS // 2)
        self._hosts: dict[Callable[..., Any], HostPictures[Any]] = {}

    def prepare(self, width: int, height: int, lowest: int = -MAX_LAYER, highest: int = MAX_LAYER) -> None:
        self.items.build(self.matrix, width, height, lowest, highest)

    def sheets(self, others: Sequence[int] = ()) -> list[tuple[int, Sheet]]:
        """The sky and the ground, in order and with their sort keys. An Animator has none.

        They are one sheet if no item lies between them, and none of the keys `others`.
        """
        return []

    def places(self, keys: Sequence[int]) -> list[int]:
        """How many items come before each key."""
        found: list[int] = np.searchsorted(np.asarray(self.items.keys)[: self.items.count], keys).tolist()
        return found

    def in_order(self, others: Sequence[tuple[int, T]]) -> Iterator[T | range]:
        """Things that are sorted by their keys, and the runs of items round them."""
        first = 0
        for end, (_, other) in zip(self.places([key for key, _ in others]), others, strict=True):
            if first < end:
                yield range(first, end)
            yield other
            first = end
        if first < self.items.count:
            yield range(first, self.items.count)

    def paint(self, onto: Canvas, part: Sheet | range) -> None:
        if isinstance(part, Sheet):
            part.lay(onto)
        else:
            self.compositor.draw(onto, part.start, part.stop)

    def warm_up(self) -> None:
        """Do now what would otherwise make some frame slow. A Batch calls it when it is made."""

    def pack_ahead(self) -> None:
        self._packer.warm_up(self.compositor)
        for pose in self._ahead.due():
            self._packer(self.compositor, 2 * pose + 1)
            if self.animator._library.poses[pose].frame.shadow is not None:
                self._packer(self.compositor, 2 * pose)

    def to_world(self, x: float, y: float, size: tuple[int, int]) -> tuple[float, float]:
        """The position under a pixel of a screen of that size. An Animator's positions are pixels."""
        return x, y

    def host_pictures(self, convert: Callable[[Image.Image], T]) -> HostPictures[T]:
        return self._hosts.setdefault(convert, HostPictures(self.animator._library.poses, convert))

    def blits(self, host: HostPictures[T], first: int, end: int) -> list[tuple[T, tuple[int, int]]]:
        """Some of the items, each as a picture and where its top-left corner goes."""
        keys = np.asarray(self.items.keys)[first:end]
        rows, body = keys & view.ROW_MASK, keys & view.BODY != 0
        c = {name: column[rows] for name, column in self.items.table.arrays.items()}
        styled = (
            2 * c["pose"] + body,
            c["scale_x"],
            c["scale_y"],
            c["rotation"],
            c["tint"],
            c["team_color"] * body,
            c["flash"] * body,
        )
        styles = zip(*(column.tolist() for column in styled), strict=True)
        xs, ys = c["x"].tolist(), np.where(body, c["y"], c["shadow_y"]).tolist()
        is_whole = (c["scale_x"] == 1) & (c["scale_y"] == 1) & (c["rotation"] == 0)
        is_whole |= self._reach(c) <= _LARGEST_KEPT
        found = [
            host[style] if whole else host.part(style, self._screen_from(x, y))
            for style, whole, x, y in zip(styles, is_whole.tolist(), xs, ys, strict=True)
        ]
        return [
            (image, (math.floor(x + left + 0.5), math.floor(y + top + 0.5)))
            for (image, left, top), x, y in zip(found, xs, ys, strict=True)
        ]

    def _reach(self, columns: dict[str, Any]) -> Any:
        scale = np.maximum(abs(columns["scale_x"]), abs(columns["scale_y"]))
        return self.animator._library.timelines.poses.arrays["reach"][columns["pose"]] * scale

    def _screen_from(self, x: float, y: float) -> pictures.Window:
        left, top = -math.floor(x + 0.5), -math.floor(y + 0.5)
        return left, top, left + int(self.items.width), top + int(self.items.height)

    def image(self, width: int, height: int) -> Image.Image:
        """A whole frame in RGB."""
        from PIL import Image

        self.prepare(width, height)
        pixels = np.full((height, width), words(np.array(BACKGROUND)))
        for part in self.in_order(self.sheets()):
            if COMPILED:
                self.paint(Canvas(pixels.ravel().data, width, 0, 0, width, height), part)
            elif isinstance(part, Sheet):
                pixels[:] = part.pixels if part.is_opaque else over(part.pixels, pixels)
            else:
                frame = _image_of(pixels)
                for image, corner in self.blits(self.host_pictures(Image.Image.copy), part.start, part.stop):
                    frame.paste(image, corner, image)
                pixels = words(np.asarray(frame))
        return _image_of(pixels)

    def under(self, x: float, y: float) -> Iterator[Sprite]:
        """The sprites whose trimmed picture covers a pixel, frontmost first."""
        keys = np.asarray(self.items.keys)[: self.items.count][::-1]
        rows = keys[keys & view.BODY != 0] & view.ROW_MASK
        rows = rows[self.items.table.arrays["slot"][rows] >= 0]
        c = {name: column[rows] for name, column in self.items.table.arrays.items()}
        library = self.animator._library
        reach = self._reach(c)
        for i in np.flatnonzero(
            (np.hypot(c["x"] - x, c["y"] - y) <= reach) & (c["scale_x"] * c["scale_y"] != 0)
        ):
            rgba, _, left, top = pictures.layers(library.poses[c["pose"][i]], body=True)
            dx, dy = turned(x - c["x"][i], y - c["y"][i], -c["rotation"][i])
            if (
                0 <= dx / c["scale_x"][i] - left < rgba.shape[1]
                and 0 <= dy / c["scale_y"][i] - top < rgba.shape[0]
            ):
                yield Sprite(self.animator, int(c["slot"][i]))


def _image_of(pixels: Words) -> Image.Image:
    from PIL import Image

    return Image.frombytes(
        "RGB", pixels.shape[::-1], pixels.astype("<u4", copy=False).tobytes(), "raw", "BGRX"
    )


def painter_of(animator: SpritePool) -> Painter:
    """An Animator's one painter, so that a Batch made anew for each frame loses no packed pictures."""
    if not isinstance(animator._painter, Painter):
        animator._painter = Painter(animator)
    return animator._painter
