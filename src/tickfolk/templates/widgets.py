"""Colours and pieces for the HUD."""

from tickfolk import Pen

Rgb = tuple[int, int, int]
Spot = tuple[float, float]

INK, WHITE, FAINT = (20, 20, 28), (245, 242, 232), (176, 176, 196)
GOLD, GREEN, RED = (255, 222, 110), (110, 206, 96), (232, 72, 64)
MIDDLE = (0.5, 0.5)  # as the anchor of a text


def clock(seconds: float) -> str:
    return "{}:{:02}".format(*divmod(int(seconds), 60))


def draw_meter(pen: Pen, at: Spot, size: Spot, share: float, color: Rgb) -> None:
    pen.box(*at, *size, INK)
    pen.box(at[0] + 2, at[1] + 2, (size[0] - 4) * min(max(share, 0), 1), size[1] - 4, color)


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
