"""Fittings that lie in the keep's floor. Each fills one cell, with its hotspot in the middle."""

import numpy as np

from artwork.arrays import Pixels
from artwork.paint import mix, rgb
from artwork.render import Frame, Stage
from artwork.sheet import Sheet
from artwork.tiles import SHAPE, TILE, X, Y, blank, doodle, fill

CELL = Stage(SHAPE, (TILE // 2, TILE // 2))
FROM_MIDDLE = np.maximum(abs(X - TILE / 2), abs(Y - TILE / 2))
METAL = {"#": "#1f1c30", "w": "#ffffff", "l": "#d4e0ec", "s": "#8490ac"}
HOLE = ".#####. ####### .#####."
SPIKE = (
    "...w...",
    "...w...",
    "..#w#..",
    "..wls..",
    ".#wls#.",
    ".#wls#.",
    ".wwlss.",
    "#wllss#",
    "#wllss#",
    ".#####.",
)
SOCKETS = ((3, 9), (22, 9), (12, 16), (3, 24), (22, 24))
STEPS = 5


def _plate(height: int) -> Pixels:
    """An iron plate with five holes, from which spikes stand `height` pixels. It is red while they are out."""
    tile = blank()
    fill(tile, FROM_MIDDLE < 16, "#3a3448")
    fill(tile, FROM_MIDDLE < 15, "#4a4458")
    fill(tile, (FROM_MIDDLE < 15) & (X + Y < TILE), "#8a8898")
    fill(tile, FROM_MIDDLE < 14, "#8c3848" if height == len(SPIKE) else "#625e74")
    for left, top in SOCKETS:
        doodle(tile, left, top, HOLE, METAL)
        doodle(tile, left, top + 3 - height, " ".join(SPIKE[:height]), METAL)
    return tile


def spikes() -> Sheet:
    """A trap. `up` shoots the spikes out and `down` draws them in; each then holds its last frame."""
    sheet = Sheet("spikes", CELL)
    sheet.add("down", [Frame(_plate(height)) for height in (5, 0)], "fps = 20, loop = false")
    sheet.add("up", [Frame(_plate(height)) for height in (7, len(SPIKE))], "fps = 20, loop = false")
    return sheet


def stairs() -> Sheet:
    """Steps that lead up the screen and down into the dark, within a stone rim."""
    tile, dark = blank(), rgb("#14101f")
    fill(tile, FROM_MIDDLE < 15, "#b8bece")
    fill(tile, FROM_MIDDLE < 14, "#7c829a")
    fill(tile, (FROM_MIDDLE < 15) & (np.where(Y < 4, X + 4, Y) % 8 < 1), "#545872")
    well = (abs(X - TILE / 2) < 12) & (Y > 4)
    fill(tile, well, "#14101f")
    for step in range(STEPS):
        top, gloom = TILE - 5 * (step + 1), step / STEPS
        tread = (abs(X - TILE / 2) < 11.5 - step * 0.8) & (top < Y) & (top + 5 > Y)
        for rows, colour in ((5, "#5c5260" if step else "#857868"), (4, "#b6a68b"), (1, "#e8dcc0")):
            tile[tread & (top + rows > Y), :3] = mix(rgb(colour), dark, gloom)
    fill(tile, FROM_MIDDLE > 15, "#1f1c30")
    sheet = Sheet("stairs", CELL)
    sheet.add("idle", [Frame(tile)])
    return sheet
