"""What the displays of the games share."""

from __future__ import annotations

from tickfolk.art.colors import Rgb
from tickfolk.tools.viewer.overlay import INK, Pen, Spot

GOLD, FAINT = (255, 222, 110), (176, 176, 196)
MIDDLE = (0.5, 0.5)


def draw_outcome(
    pen: Pen, size: tuple[int, int], words: str, color: Rgb, tally: str, hero: Spot | None = None
) -> None:
    """Near the top; or near the bottom, if it would cover the `hero` there."""
    x, y = size[0] / 2, max(size[1] / 2 - 240, 104)
    if hero is not None and abs(hero[0] - x) < 300 and -70 < hero[1] - y < 150:
        y = size[1] - y - 52
    pen.box(x - 250, y - 44, 500, 140, INK)
    pen.text((x, y - 6), words, color, 44, MIDDLE)
    pen.text((x, y + 42), tally, size=20, anchor=MIDDLE)
    pen.text((x, y + 72), "Press R to play again", FAINT, anchor=MIDDLE)
