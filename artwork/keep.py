"""The keep's flagstones, thresholds and walls. Nothing is lit from one side, as the camera may turn."""

import numpy as np

from artwork.arrays import Pixels
from artwork.noise import clouds, dice
from artwork.tiles import (
    FULL,
    INTERIOR,
    SHAPE,
    TILE,
    Ground,
    X,
    Y,
    blank,
    fill,
    seamless,
    square_depth,
    stones,
    strew,
)

Slab = tuple[int, int, int, int]
"""Left, top, right and bottom."""

LAYOUTS: tuple[tuple[Slab, ...], ...] = (
    ((0, 0, 32, 32),),
    ((0, 0, 32, 16), (0, 16, 20, 32), (20, 16, 32, 32)),
    ((0, 0, 18, 32), (18, 0, 32, 14), (18, 14, 32, 32)),
    ((0, 0, 20, 18), (20, 0, 32, 18), (0, 18, 13, 32), (13, 18, 32, 32)),
    ((0, 0, 14, 19), (0, 19, 14, 32), (14, 0, 32, 32)),
    ((0, 0, 13, 14), (13, 0, 32, 14), (0, 14, 32, 32)),
)
SLABS = (("#a89880", "#b1a289"), ("#a3937d", "#ac9d86"), ("#ad9c82", "#b6a68b"), ("#a19580", "#aa9f89"))
GROUT, WORN = "#857868", "#998a76"
CRACKS = ("d.... .d... .dd.. ...d. ...dd", "...dd ..d.. dd... .d... .d...", "dd.... ..dd.. ...ddd ...d..")
IVY = (".l. lgg .gd", "lg gd", "gg. ggd .d.")
PLAIN_FLOORS, MOSSY_FLOORS = 18, 6
SHADOW_REACH = 11


def flagstones(variant: int) -> Pixels:
    """Slabs with worn edges and the odd crack; later variants have moss in the joints."""
    tile, random = blank(), dice("flagstones", variant)
    fill(tile, X > 0, GROUT)
    wear, joint = clouds(SHAPE, (7, 7), "wear", variant), np.zeros(SHAPE)
    for left, top, right, bottom in LAYOUTS[variant % len(LAYOUTS)]:
        across, down = np.minimum(X - left - 1, right - X), np.minimum(Y - top - 1, bottom - Y)
        inside = np.minimum(np.minimum(across, down), (across + down) / 2 - 0.9 + 0.6 * wear)
        joint = np.maximum(joint, inside)
        base, polished = SLABS[random.randint(len(SLABS))]
        fill(tile, inside > 0, WORN)
        fill(tile, inside > 0.6 + wear, base)
        fill(tile, (inside > 2) & (clouds(SHAPE, (4, 4), "polish", variant) + wear / 2 > 0.25), polished)
    strew(tile, 4, ("d", "dd"), {"d": WORN}, variant, joint > 2)
    strew(tile, 2 * (variant % 4 == 0), CRACKS, {"d": "#8f816f"}, variant, joint > 0)
    if variant >= PLAIN_FLOORS:
        moss = clouds(SHAPE, (3, 3), "moss", variant) * 4 + wear * 2 - joint + 4 * (INTERIOR - 1)
        fill(tile, moss > -1, "#93966c")
        fill(tile, moss > 0.6, "#7c8a5c")
    return tile


def threshold(variant: int) -> Pixels:
    """A riveted plate with a brass diamond, the same whichever way the door runs."""
    tile = blank()
    across, down = abs(X - TILE / 2), abs(Y - TILE / 2)
    for within, colour in (
        (16, "#4a4458"),
        (15, "#8a8898"),
        (14, "#6e6c80"),
        (10, "#5a566c"),
        (9, "#77758a"),
    ):
        fill(tile, np.maximum(across, down) < within, colour)
    for within, colour in ((8, "#8f6a34"), (7, "#d2a648"), (4, "#8f6a34"), (3, "#77758a")):
        fill(tile, across + down < within + 0.5, colour)
    fill(tile, (abs(across - 12) < 1) & (abs(down - 12) < 1), "#c4c4cc")
    return tile


def bedrock(variant: int) -> Pixels:
    """The dark, quiet heart of a thick wall."""
    tile = blank()
    _, mortar, _ = stones(2, 3.5, "bedrock")
    fill(tile, X > 0, "#35364e")
    fill(tile, mortar > 1.1, "#3c3e58")
    fill(tile, (mortar > 3) & (seamless((5, 5), "bedrock", variant) > 0.2), "#40435d")
    strew(tile, variant, ("l d", "ll dd"), {"l": "#4c506c", "d": "#35364e"}, variant, mortar > 2)
    return tile


def wall(corners: int, variant: int) -> Pixels:
    """A shadow and moss on the floor, a sloping face of two courses, a bright edge, and the paved top."""
    if corners == FULL:
        return bedrock(variant)
    tile, depth, key = blank(), square_depth(corners), (corners, variant)
    near = depth > -SHADOW_REACH
    fill(tile, near, "#1e1830")
    tile[near, 3] = np.ceil(6 * (1 + np.minimum(depth[near], 0) / SHADOW_REACH) ** 1.5) * 22
    growth = 5 * seamless((3, 3), "damp", key) + 2 * seamless((12, 12), "fronds", key) - 0.5
    fill(tile, depth + growth > 0, "#55704a")
    fill(tile, depth + growth > 1.6, "#3f5a44")

    slope_down, slope_across = np.gradient(depth)
    along = np.where(abs(slope_down) > abs(slope_across), X, Y)
    fill(tile, depth > 0, "#1f1c30")
    fill(tile, (depth > 1) & (depth < 4) & ((along + 2) % 8 > 1), "#3e405a")
    fill(tile, depth > 4, "#36374e")
    fill(tile, (depth > 4) & ((along + 6) % 8 > 1), "#545872")
    fill(tile, depth > 7, "#b8bece")

    top, row = depth > 8, Y // 8
    column = (X + row % 2 * 8) // 16
    fill(tile, top, "#636882")
    for block in range(12):
        across, down = block % 3, block // 3
        # Blocks that straddle two tiles must be the same colour in both.
        shade = 0 if down % 2 and across != 1 else dice("block", block, variant).randint(4)
        face = top & (row == down) & (column == across) & (Y % 8 > 1) & ((X + row % 2 * 8) % 16 > 1)
        fill(tile, face, ("#7c829a", "#8389a0", "#777d96", "#868ba0")[shade])
    fill(tile, top & (depth < 9), "#989eb4")
    strew(tile, 3, ("d", "dd", "d. .d"), {"d": "#6e748e"}, key, depth > 10)
    if variant == 0:
        ivy = (depth > -2) & (depth < 12) & (np.hypot(X - TILE / 2, Y - TILE / 2) < 13)
        strew(tile, 60, IVY, {"l": "#8cb468", "g": "#5c8c54", "d": "#365848"}, key, ivy)
    return tile


def keep() -> Ground:
    """For maps of `.` floor, `#` wall and `+` floor under a door."""
    ground = Ground("keep")
    ground.cells("flagstones", "", flagstones, [2] * PLAIN_FLOORS + [1] * MOSSY_FLOORS)
    ground.cells("thresholds", "+", threshold, [1])
    ground.corners("walls", "#", wall, 7)
    return ground
