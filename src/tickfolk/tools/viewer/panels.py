"""The window's HUD: errors, the inspector of the picked actor, and the status bar."""

from __future__ import annotations

import textwrap
from collections.abc import Sequence
from functools import lru_cache

import pygame

from tickfolk.art.colors import Rgb
from tickfolk.core.errors import TickfolkError
from tickfolk.sim.handles.actor import Actor
from tickfolk.tools.viewer.director import Director
from tickfolk.tools.viewer.overlay import INK, WHITE, Pen, Spot, corner, lettering
from tickfolk.view.ground import BACKGROUND

BAR_HEIGHT = 24
_PICKED = (255, 240, 120)
_ALARM = (150, 36, 44)
_TRACK = (84, 88, 104)
_SLIDER_SHARE = 0.16  # of the window's width, at the left of the bar
_MARGIN = 12


def slider_share(x: float, width: int) -> float:
    """How far along the slider a pixel is: from 0 to 1 on it."""
    return (x - _MARGIN) / (width * _SLIDER_SHARE)


def bar(pen: Pen, size: tuple[int, int], share: float, help_lines: Sequence[str], status: str) -> None:
    """The slider, the window's keys and the status; and above them the director's own keys."""
    width, height = size
    own, usual = help_lines
    middle, length = height - BAR_HEIGHT / 2, width * _SLIDER_SHARE
    pen.box(0, height - BAR_HEIGHT, width, BAR_HEIGHT, INK)
    pen.box(_MARGIN, middle - 2, length, 4, _TRACK)
    pen.ring((_MARGIN + share * length, middle), 6, _PICKED, 0)
    pen.text((length + 2 * _MARGIN, middle), usual, size=12, anchor=(0, 0.5))
    pen.text((width - 8, middle), status, size=12, anchor=(1, 0.5))
    if own:
        pen.text((8, height - BAR_HEIGHT - 2), own, anchor=(0, 1))


def complain(pen: Pen, width: int, errors: Sequence[TickfolkError]) -> None:
    lines = [line for error in errors for line in textwrap.wrap(str(error), max(width // 8, 20))]
    if lines:
        pen.box(0, 0, width, 20 * len(lines) + 12, _ALARM)
    for number, line in enumerate(lines):
        pen.text((8, 6 + 20 * number), line)


def describe(pen: Pen, director: Director, actor: Actor) -> None:
    camera = director.camera
    x, y = camera.to_screen(actor.x, actor.y)
    if len(route := actor.route):
        pen.line([(x, y), *(camera.to_screen(*point) for point in route)], _PICKED, 2)
    pen.ring((x, y), 12 * camera.zoom + 2, _PICKED, 2)
    sprite = director.view.sprite(actor)
    lines = [
        f"{actor.kind} {actor.id}" + (f", team {actor.team}" if actor.team else ""),
        f"state {actor.state}, action {actor.action}",
        f"at {actor.x:.0f}, {actor.y:.0f}, heading {actor.heading:.0f}, health {actor.health:g}",
        *([f"clip {sprite.clip}, frame {sprite.frame}"] if sprite else []),
        *(f"{name} = {value:g}" for name, value in actor.vars.items()),
    ]
    pen.box(8, 30, 330, 20 * len(lines) + 12, BACKGROUND)
    for number, line in enumerate(lines):
        pen.text((16, 36 + 20 * number), line, WHITE if number else _PICKED)


class SurfacePen:
    def __init__(self, surface: pygame.Surface) -> None:
        self._surface = surface

    def line(self, points: Sequence[Spot], color: Rgb, width: int = 1) -> None:
        pygame.draw.lines(self._surface, color, False, points, width)

    def ring(self, center: Spot, radius: float, color: Rgb, width: int = 1) -> None:
        pygame.draw.circle(self._surface, color, center, radius, width)

    def box(self, left: float, top: float, width: float, height: float, color: Rgb) -> None:
        pygame.draw.rect(self._surface, color, (left, top, width, height))

    def text(self, at: Spot, words: str, color: Rgb = WHITE, size: int = 15, anchor: Spot = (0, 0)) -> None:
        letters = _letters(words, color, size)
        self._surface.blit(letters, corner(at, letters.get_size(), anchor))


@lru_cache(256)
def _letters(words: str, color: Rgb, size: int) -> pygame.Surface:
    image = lettering(words, color, size)
    return pygame.image.frombytes(image.tobytes(), image.size, "RGBA")
