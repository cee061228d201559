"""Debug drawing for an actor on a Terrain: its collision probes, and the reasons for its events."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from tickfolk import Actor, Camera, Event, Pen
from tickfolk.templates.widgets import INK, WHITE, Rgb, Spot

if TYPE_CHECKING:
    from tickfolk.sim.handles.forecast import Forecast, Foreseen

_BANDS = {"body": WHITE, "close_probe": (255, 150, 40), "far_probe": (255, 232, 70), "roof": (150, 90, 255)}
_LIT = (255, 40, 110)
_PLAIN_EVENTS = ("land", "bounce")  # too frequent to be worth words
_FORETOLD = 3  # events of a forecast that are spelled out
_LINE, _MOST_LINES = 17, 2


def draw_bands(pen: Pen, camera: Camera, actor: Actor) -> None:
    """The body, the probes and the roof band, each with the pixel that it finds."""
    for name, (left, top, width, height), pixel in actor.bands:
        (x0, y0), (x1, y1) = camera.to_screen(left, top), camera.to_screen(left + width, top + height)
        pen.line([(x0 - 1, y0 - 1), (x1, y0 - 1), (x1, y1), (x0 - 1, y1), (x0 - 1, y0 - 1)], _BANDS[name])
        if pixel is not None:
            _light(pen, camera, pixel, _BANDS[name])


class Captions:
    """The words of one frame. Each goes below those that it would cover, or is left out if that is too far."""

    def __init__(self, pen: Pen) -> None:
        self._pen = pen
        self._taken: list[tuple[float, float, float]] = []  # the middle, the top and half the width of each

    def add(self, at: Spot, words: str, color: Rgb, size: int = 13) -> None:
        x, half = at[0], Pen.measure(words, size) / 2 + 3
        for y in (at[1] + row * _LINE for row in range(_MOST_LINES)):
            if all(abs(x - u) >= half + w or abs(y - v) >= _LINE for u, v, w in self._taken):
                self._taken.append((x, y, half))
                self._pen.text((x, y), words, color, size, (0.5, 0))
                return


def draw_reasons(
    pen: Pen, captions: Captions, camera: Camera, events: Iterable[Event | Foreseen], color: Rgb = WHITE
) -> None:
    """Each event's name and reason, with a line to the pixel that decided it."""
    for event in events:
        if event.reason is None or event.name in _PLAIN_EVENTS:
            continue
        x, y = camera.to_screen(event.x + 0.5, event.y + 0.5)
        if event.pixel is not None:
            pen.line([(x, y), camera.to_screen(event.pixel[0] + 0.5, event.pixel[1] + 0.5)], _LIT)
            _light(pen, camera, event.pixel, _LIT)
        captions.add((x, y + 10), f"{event.name}: {event.reason.replace('_', ' ')}", color)


def draw_forecast(pen: Pen, captions: Captions, camera: Camera, forecast: Forecast) -> None:
    xs, ys = camera.to_screen(forecast.path[::2, 0] + 0.5, forecast.path[::2, 1] - 1.5)
    for x, y in zip(xs.tolist(), ys.tolist(), strict=True):
        pen.box(x - 2, y - 2, 4, 4, INK)
    for x, y in zip(xs.tolist(), ys.tolist(), strict=True):
        pen.box(x - 1, y - 1, 2, 2, WHITE)
    draw_reasons(
        pen, captions, camera, [e for e in forecast.events if e.name not in _PLAIN_EVENTS][:_FORETOLD]
    )


def _light(pen: Pen, camera: Camera, pixel: tuple[int, int], color: Rgb) -> None:
    side = max(camera.zoom, 3)
    x, y = camera.to_screen(pixel[0] + 0.5, pixel[1] + 0.5)
    pen.box(round(x - side / 2), round(y - side / 2), side, side, _LIT)
    pen.circle((x, y), side + 2, color)
