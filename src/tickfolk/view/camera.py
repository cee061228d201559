"""What part of the world is on the screen."""

from __future__ import annotations

import math
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from tickfolk.core import inputs, rng
from tickfolk.core.errors import TickfolkError, suggest
from tickfolk.core.limits import MAX_SECONDS
from tickfolk.sim.handles.actor import Actor
from tickfolk.view.projection import Projection

_MANY = (list, tuple, np.ndarray)
MIN_ZOOM, MAX_ZOOM = 1 / 1024, 64
SHAKE_SECONDS, MOST_SHAKE = 0.3, 1000
_JOLTS = 40  # in a second of shaking
_SETTINGS = ("follow", "projection", "rotation", "size", "x", "y", "zoom")


class Matrix(NamedTuple):
    """World to screen: (xx * x + xy * y + x0, yx * x + yy * y + y0 - lift * z). Sprites are scaled by `zoom`."""

    xx: float = 1
    xy: float = 0
    x0: float = 0
    yx: float = 0
    yy: float = 1
    y0: float = 0
    lift: float = 1
    zoom: float = 1

    def inverse(self) -> Matrix:
        """Screen to ground."""
        area = self.xx * self.yy - self.xy * self.yx
        xx, xy, yx, yy = self.yy / area, -self.xy / area, -self.yx / area, self.xx / area
        return Matrix(xx, xy, -xx * self.x0 - xy * self.y0, yx, yy, -yx * self.x0 - yy * self.y0)

    def apply(self, x: Any, y: Any, z: Any = 0) -> tuple[Any, Any]:
        return self.xx * x + self.xy * y + self.x0, self.yx * x + self.yy * y + self.y0 - self.lift * z


class _Shake:
    def __init__(self) -> None:
        self.pixels = self.seconds = self.left = self.clock = 0.0

    @property
    def strength(self) -> float:
        return self.pixels * self.left / self.seconds if self.left > 0 else 0

    def advance(self, seconds: float) -> None:
        if self.left > 0:
            self.left, self.clock = self.left - seconds, self.clock + seconds

    def offset(self) -> tuple[int, int]:
        """Each jolt goes roughly back across the middle."""
        jolt = int(self.clock * _JOLTS)
        angle = math.radians(jolt * 137 + rng.below(rng.stream(0, jolt), 60))
        return round(self.strength * math.cos(angle)), round(self.strength * math.sin(angle))


class Camera:
    """`x` and `y` are the world point in the middle of the screen, and `rotation` turns the camera clockwise.

    Sprites stay upright as it turns, and change facing. While `follow` is an actor, the camera stays on it.
    `size` is that of the screen last drawn to.
    """

    __slots__ = ("_shake", "follow", "projection", "rotation", "size", "x", "y", "zoom")

    def __init__(
        self,
        x: float = 0,
        y: float = 0,
        zoom: float = 1,
        rotation: float = 0,
        projection: Projection | None = None,
    ) -> None:
        self.x = x
        self.y = y
        self.zoom = zoom
        self.rotation = rotation
        self.projection = Projection() if projection is None else projection
        self.follow: Actor | None = None
        self.size = (1280, 720)
        self._shake = _Shake()

    def __setattr__(self, name: str, value: Any) -> None:
        if name not in self.__slots__:
            raise TickfolkError(f"A camera has no {name!r}. {suggest(name, _SETTINGS)}")
        if name in ("x", "y"):
            value = inputs.number(value, name)
        elif name == "zoom":
            value = inputs.number(value, name, MIN_ZOOM, MAX_ZOOM)
        elif name == "rotation":
            value = inputs.degrees(value, name)
        elif name == "size":
            value = tuple(map(int, inputs.pair(value, name, 0)))
        elif name != "_shake" and not isinstance(value, Projection if name == "projection" else Actor | None):
            wanted = "a Projection" if name == "projection" else "an actor, or None"
            raise TickfolkError(f"{name} is {value!r}. Give {wanted}.")
        super().__setattr__(name, value)

    def to_screen(self, x: Any, y: Any, z: Any = 0) -> tuple[Any, Any]:
        """The pixel at which a world point shows. Numbers or arrays."""
        return self._matrix().apply(*_coordinates(x=x, y=y, z=z))

    def to_world(self, x: Any, y: Any) -> tuple[Any, Any]:
        """The point on the ground under a pixel. Numbers or arrays."""
        return self._matrix().inverse().apply(*_coordinates(x=x, y=y))

    def shake(self, pixels: float, seconds: float = SHAKE_SECONDS) -> None:
        """Jolt the picture by up to so many pixels, dying away as its view advances. A stronger shake goes on."""
        pixels = inputs.number(pixels, "pixels", 0, MOST_SHAKE)
        seconds = inputs.number(seconds, "seconds", 0, MAX_SECONDS)
        if pixels > self._shake.strength:
            self._shake.pixels, self._shake.seconds, self._shake.left = pixels, seconds, seconds

    def _nearness(self, x: Any, y: Any) -> Any:
        """1 near the middle of the screen, and 0 or less from a screen and a quarter away."""
        x, y = self._matrix().apply(x, y)
        screens = np.hypot(x - self.size[0] / 2, y - self.size[1] / 2) / max(*self.size, 1)
        return np.minimum(1.25 - screens, 1)

    def _turn(self) -> float:
        """What is added to a heading in the world to give one on the screen."""
        return self.projection.turn - self.rotation

    def _matrix(self) -> Matrix:
        still = _matrix_of(self.projection, self._turn(), self.zoom, self.x, self.y, self.size)
        if self._shake.left <= 0:
            return still
        dx, dy = self._shake.offset()
        return still._replace(x0=still.x0 + dx, y0=still.y0 + dy)

    def __repr__(self) -> str:
        return f"<Camera at ({self.x:g}, {self.y:g}), zoom {self.zoom:g}, rotation {self.rotation:g}>"


@lru_cache(8)
def _matrix_of(p: Projection, turn: float, zoom: float, x: float, y: float, size: tuple[int, int]) -> Matrix:
    """Shifts are whole pixels, so that the ground and what stands on it scroll as one."""
    cos, sin = (round(f(math.radians(turn)), 15) * zoom for f in (math.cos, math.sin))
    turned = Matrix(cos * p.scale_x, -sin * p.scale_x, 0, sin * p.scale_y, cos * p.scale_y, 0)
    x, y = turned.apply(x, y)
    x0, y0 = size[0] // 2 - math.floor(x + 0.5), size[1] // 2 - math.floor(y + 0.5)
    return turned._replace(x0=x0, y0=y0, lift=p.lift * zoom, zoom=zoom)


def _coordinates(**given: Any) -> list[Any]:
    count = next((len(v) for v in given.values() if isinstance(v, _MANY) and getattr(v, "ndim", 1) > 0), None)
    if count is None:
        return [inputs.number(value, name, -math.inf, math.inf) for name, value in given.items()]
    return [inputs.numbers(value, name, count, -math.inf, math.inf) for name, value in given.items()]
