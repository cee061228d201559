"""The village's ground: grass, flowers, fields, paths, cobbles, water and bridges."""

import numpy as np

from artwork.arrays import Pixels
from artwork.noise import dice
from artwork.tiles import (
    FULL,
    TILE,
    Ground,
    X,
    Y,
    blank,
    doodle,
    fill,
    rounded_depth,
    seamless,
    square_depth,
    stones,
    strew,
)

TUFTS = ("d.d .d.", "l.. dl.l .d.d", ".l. ld.l d..d", "l.l d.d", "d..d .dd.")
BLOSSOMS = (".p. pyp .p. .d.", ".pp. pyyp pyyp .pp. l.d. .dd.", "..p.. .ppp. ppypp .ppp. ..d.l .ddd.")
PETALS = ("#fffaf0", "#ffd95a", "#f9a3c0", "#b7c4ff", "#fffaf0", "#f4705e")
GRASS = {"d": "#69a852", "l": "#93cc6a"}
LONG_GRASS = {"d": "#559650", "l": "#7dbb5e"}


def grass(variant: int) -> Pixels:
    """Short turf; the last three variants have daisies, buttercups or a pebble."""
    tile = blank()
    fill(tile, X > 0, "#7cba5a")
    fill(tile, seamless((8, 5), "turf", variant) > 0.5, "#81bf5c")
    strew(tile, variant % 4 + 1, TUFTS, GRASS, variant)
    if variant in (8, 9):
        strew(tile, 2, BLOSSOMS[:1], {**GRASS, "p": PETALS[variant - 8], "y": "#f2b23e"}, variant)
    if variant == 10:
        doodle(tile, 12, 14, ".ll.. lsss. dsssd .ddd.", {**GRASS, "l": "#d5d6c8", "s": "#a9ada4"})
    return tile


def long_grass(corners: int, variant: int) -> Pixels:
    """Darker, lusher grass with a ragged edge."""
    tile, key = blank(), (corners, variant)
    depth = (
        rounded_depth(corners)
        + 2
        + 4 * seamless((3, 3), "lush", key)
        + 3.5 * seamless((6, 16), "blades", key)
    )
    fill(tile, depth > 0, "#6cad55")
    strew(tile, 7, TUFTS, LONG_GRASS, key, depth > 0)
    return tile


def flowers(variant: int) -> Pixels:
    """A clump of one sort of flower."""
    tile = blank()
    strew(tile, 4, TUFTS, LONG_GRASS, variant)
    random = dice("clump", variant)
    for x, y in ((9, 1), (20, 4), (2, 9), (13, 11), (23, 15), (6, 20), (16, 21)):
        colours = {**LONG_GRASS, "p": PETALS[variant], "y": "#e8962e"}
        doodle(tile, x + random.randint(3), y + random.randint(3), BLOSSOMS[random.randint(3)], colours)
    return tile


def field(corners: int, variant: int) -> Pixels:
    """Tilled earth with rows of seedlings and cabbages."""
    tile, key = blank(), (corners, variant)
    depth = square_depth(corners) + 1.2 * seamless((6, 6), "tilth", key)
    fill(tile, depth > -1.5, "#62a050")
    fill(tile, depth > 0, "#8a6244")
    furrow = (Y + 0.9 * seamless((2, 5), "furrow", key)) % 16
    fill(tile, (depth > 2) & (furrow > 2) & (furrow < 14), "#a2764e")
    fill(tile, (depth > 3) & (furrow > 3) & (furrow < 6), "#b08558")
    colours = {"l": "#b4e07a", "g": "#74bc54", "d": "#478a48", "s": "#7c573f", "o": "#f09038"}
    cabbage, carrot = (
        "..ggg.. .glllg. gllgllg gglllgd dggggdd sdddddS .sssss.",
        ".l.l.l. .glglg. ..ggd.. ..dgd.. .sooos. ..sss..",
    )
    for row, crop in ((4, cabbage), (20, carrot)):
        for column in (1, 12, 22):
            doodle(tile, column, row + (column + variant) % 2, crop, colours, depth > 2)
    return tile


def path(corners: int, variant: int, lift: float = 0) -> Pixels:
    """Trodden earth, with grass creeping over its edge."""
    tile, key = blank(), (corners, variant)
    depth = (
        rounded_depth(corners, lift)
        + 2
        + 2 * seamless((3, 3), "verge", key)
        + 1.7 * seamless((10, 12), "fray", key)
    )
    fill(tile, depth > -1.4, "#69a852")
    fill(tile, depth > 0, "#b99a64")
    fill(tile, depth > 1.8, "#d2b47c")
    fill(tile, (depth > 6) & (seamless((6, 4), "dust", key) > 0.35), "#d8bc86")
    strew(tile, 4, ("dd", "ll. ddd", "d", "l d"), {"d": "#bd9e6a", "l": "#ead6a6"}, key, depth > 3)
    return tile


def cobbles(corners: int, variant: int) -> Pixels:
    """Worn setts inside a kerb."""
    tile = blank()
    stone, mortar, down = stones(4, 1.1, "setts")
    depth = rounded_depth(corners)
    laid = depth > 0
    shades = ("#c9bfaa", "#cec5b1", "#c2baa9", "#d0c1a6")
    fill(tile, depth > -1.5, "#b99a64")
    fill(tile, laid, "#b0a594")
    for number in range(16):
        own = stone == number
        on_border = own[0].any() or own[-1].any() or own[:, 0].any() or own[:, -1].any()
        shade = shades[dice("sett", number, 0 if on_border else variant).randint(len(shades))]
        fill(tile, laid & own & (mortar > 0.9), shade)
    fill(tile, laid & (mortar > 0.9) & (np.roll(mortar, 1, axis=0) <= 0.9) & (down < 0), "#dad2be")
    fill(tile, laid & (depth < 4.6), "#968f86")
    fill(tile, (depth > 1) & (depth < 3.6) & ((X + Y) % 8 > 1), "#e0d9c6")
    return tile


def water(corners: int, variant: int) -> Pixels:
    """A sandy bank, a line of foam and shallows, then open water with glints and the odd lily."""
    tile, key = blank(), (corners, variant)
    depth = rounded_depth(corners) + 1 + 1.8 * seamless((3, 3), "shore", key)
    fill(tile, depth + 1.5 * seamless((10, 12), "bank", key) > -6.2, "#62a050")
    fill(tile, depth + 1.5 * seamless((10, 12), "bank", key) > -4.8, "#e2cf96")
    for beyond, colour in (
        (-1.4, "#b9a374"),
        (0.2, "#e6f7f0"),
        (1.6, "#7fd0d2"),
        (6, "#5fb6d2"),
        (11.5, "#52a4cf"),
    ):
        fill(tile, depth > beyond, colour)
    fill(tile, (depth > 12.5) & (seamless((8, 3), "swell", key) > 0.5), "#4d9cca")
    strew(tile, 2, (".lll. l...l", "llll", "ll..ll ..ll.."), {"l": "#8fd2e6"}, key, depth > 5)
    if variant == 0 and corners != FULL:
        lily = "...pwp.. .ggpyp.. glggggg. glgg.... gggggggd .dggggd. ..dddd.."
        colours = {
            "g": "#62b058",
            "l": "#93d470",
            "d": "#3c8878",
            "p": "#f9a3c0",
            "w": "#ffffff",
            "y": "#ffd95a",
        }
        strew(tile, 2, (lily,), colours, key, depth > 4)
    return tile


def bridge(corners: int, variant: int) -> Pixels:
    """Planks for a road that runs left and right, with a beam along each side."""
    tile, depth = blank(), square_depth(corners) + 6
    fill(tile, depth > -2.5, "#1c2848", 70)
    fill(tile, depth > 0, "#6b4630")
    for plank in range(TILE // 8):
        board = (depth > 1) & (plank == X // 8) & (X % 8 > 1)
        fill(tile, board, ("#bd8e58", "#b38350", "#c4975e")[dice("plank", plank).randint(3)])
        fill(tile, board & (seamless((3, 16), "grain", (corners, variant)) > 0.55), "#a67748")
    side = np.abs(np.gradient(depth, axis=0)) > 0.4
    fill(tile, side & (depth > 0) & (depth < 9), "#96663e")
    fill(tile, side & (depth > 0) & (depth < 7), "#57382c")
    fill(tile, side & (depth > 1) & (depth < 6), "#c4975e")
    fill(tile, side & (depth > 2) & (depth < 4), "#e6c084")
    post = side & (depth > -1) & (depth < 8) & (abs(X % 16 - 8) < 3)
    fill(tile, post, "#57382c")
    fill(tile, post & (depth > 0) & (depth < 7) & (abs(X % 16 - 8) < 2), "#a67748")
    return tile


def meadow() -> Ground:
    """All the layers, for the characters that `village.py` lists."""
    ground = Ground("meadow")
    ground.cells("grass", "", grass, [4] * 8 + [1] * 3)
    ground.corners("long grass, also under trees and bushes", ";TB", long_grass, 3)
    ground.cells("flowers", "*", flowers, [1] * len(PETALS))
    ground.corners("crops", "%", field, 2)
    ground.corners("paths", ",:=WS", path, 3)
    ground.corners("cobbles", ":WS", cobbles, 3)
    ground.corners("water", "~=", water, 4)
    ground.corners("bridges", "=", bridge, 1)
    return ground
