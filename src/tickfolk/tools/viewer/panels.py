"""The window's HUD: errors and the status bar."""

from __future__ import annotations

import textwrap
from collections.abc import Sequence
from functools import lru_cache

from tickfolk import Pen, TickfolkError
from tickfolk.templates.widgets import INK

BAR_HEIGHT = 24
PICKED = (255, 240, 120)
_ALARM = (150, 36, 44)
TRACK = (84, 88, 104)
_SLIDER_SHARE = 0.16  # of the window's width, at the left of the bar
_MARGIN = 12
_HELP_HEIGHT, _HELP_SIZE = 22, 14


def slider_share(x: float, width: int) -> float:
    """How far along the slider a pixel is: from 0 to 1 on it."""
    return (x - _MARGIN) / (width * _SLIDER_SHARE)


def bar(pen: Pen, size: tuple[int, int], share: float, help_lines: Sequence[str], status: str) -> None:
    """The slider, the window's keys and the status; and above them the director's own keys."""
    width, height = size
    own, usual = help_lines
    middle, length = height - BAR_HEIGHT / 2, width * _SLIDER_SHARE
    pen.box(0, height - BAR_HEIGHT, width, BAR_HEIGHT, INK)
    pen.box(_MARGIN, middle - 2, length, 4, TRACK)
    pen.circle((_MARGIN + share * length, middle), 6, PICKED, 0)
    pen.text((length + 2 * _MARGIN, middle), usual, size=12, anchor=(0, 0.5))
    pen.text((width - 8, middle), status, size=12, anchor=(1, 0.5))
    if own:
        length = _length(own)
        letters = min(max(int(_HELP_SIZE * (width - 16) / length), 9), _HELP_SIZE)
        pen.box(0, height - BAR_HEIGHT - _HELP_HEIGHT, length + 18, _HELP_HEIGHT, INK)
        pen.text((8, height - BAR_HEIGHT - _HELP_HEIGHT / 2), own, size=letters, anchor=(0, 0.5))


@lru_cache(4)
def _length(help_line: str) -> float:
    return Pen.measure(help_line, _HELP_SIZE)


def complain(pen: Pen, width: int, errors: Sequence[TickfolkError]) -> int:
    """Returns the height that they take at the top."""
    lines = [line for error in errors for line in textwrap.wrap(str(error), max(width // 8, 20))]
    height = 20 * len(lines) + 12 if lines else 0
    if lines:
        pen.box(0, 0, width, height, _ALARM)
    for number, line in enumerate(lines):
        pen.text((8, 6 + 20 * number), line)
    return height
