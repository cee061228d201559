"""Makes a frame of an Animator's sprites: its draw list, and then its pixels."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from typing import TYPE_CHECKING, Any, TypeVar

import numpy as np

from tickfolk.art.sprite import Sprite, SpritePool
from tickfolk.art.sprites import turned
from tickfolk.core.kernels import COMPILED
from tickfolk.view import constants as view
from tickfolk.view import pictures
from tickfolk.view.camera import Matrix
from tickfolk.view.compositor import Compositor
from tickfolk.view.drawlist import DrawList
from tickfolk.view.ground import BACKGROUND, Words
from tickfolk.view.pictures import Style

if TYPE_CHECKING:
    from PIL import Image

T = TypeVar("T")
KEPT_PICTURES = 16384  # finished for a host


class Painter:
    """Call `prepare`; lay down `ground`; then draw the items, with the compositor or with a host's own blits."""

    def __init__(self, animator: SpritePool) -> None:
        self.animator = animator
        self.items = DrawList(animator._sprites)
        self.matrix = Matrix()
        self.compositor = Compositor(partial(pictures.pack, animator._library.poses))
        self._hosts: dict[Callable[..., Any], Callable[[Style], Any]] = {}

    def prepare(self, width: int, height: int) -> None:
        self.items.build(self.matrix, width, height)

    def ground(self) -> Words | None:
        """The pixels beneath the sprites. An Animator has none."""
        return None

    def to_world(self, x: float, y: float, size: tuple[int, int]) -> tuple[float, float]:
        """The position under a pixel of a screen of that size. An Animator's positions are pixels."""
        return x, y

    def host_pictures(self, convert: Callable[[Image.Image], T]) -> Callable[[Style], tuple[T, float, float]]:
        """A cache of finished pictures in a host's own type, for `blits`."""
        poses = self.animator._library.poses

        @lru_cache(KEPT_PICTURES)
        def picture(style: Style) -> tuple[T, float, float]:
            image, left, top = pictures.finished(poses, Style(*style))
            return convert(image), left, top

        return self._hosts.setdefault(convert, picture)

    def blits(
        self, picture: Callable[[Style], tuple[T, float, float]], first: int, end: int
    ) -> list[tuple[T, tuple[int, int]]]:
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
        )
        found = map(picture, zip(*(column.tolist() for column in styled), strict=True))  # type: ignore[arg-type]
        xs, ys = c["x"].tolist(), np.where(body, c["y"], c["shadow_y"]).tolist()
        return [
            (image, (math.floor(x + left + 0.5), math.floor(y + top + 0.5)))
            for (image, left, top), x, y in zip(found, xs, ys, strict=True)
        ]

    def image(self, width: int, height: int) -> Image.Image:
        """A whole frame in RGB."""
        from PIL import Image

        self.prepare(width, height)
        ground = self.ground()
        pixels = (
            np.full((height, width), pictures.words(np.array([[*BACKGROUND, 255]]))[0])
            if ground is None
            else ground.copy()
        )
        if COMPILED:
            self.compositor.canvas.aim(pixels.ravel().data, width, 0, 0, width, height)
            self.compositor.draw(self.items, 0, self.items.count)
            self.compositor.canvas.release()
        frame = Image.frombytes(
            "RGB", (width, height), pixels.astype("<u4", copy=False).tobytes(), "raw", "BGRX"
        )
        if not COMPILED:
            for image, corner in self.blits(self.host_pictures(Image.Image.copy), 0, self.items.count):
                frame.paste(image, corner, image)
        return frame

    def under(self, x: float, y: float) -> Iterator[Sprite]:
        """The sprites whose trimmed picture covers a pixel, frontmost first."""
        keys = np.asarray(self.items.keys)[: self.items.count][::-1]
        rows = keys[keys & view.BODY != 0] & view.ROW_MASK
        c = {name: column[rows] for name, column in self.items.table.arrays.items()}
        library = self.animator._library
        reach = library.timelines.poses.arrays["reach"][c["pose"]] * np.maximum(
            abs(c["scale_x"]), abs(c["scale_y"])
        )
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


def painter_of(animator: SpritePool) -> Painter:
    """An Animator's one painter, so that a Batch made anew for each frame loses no packed pictures."""
    if not isinstance(animator._painter, Painter):
        animator._painter = Painter(animator)
    return animator._painter
