"""Paints the layers and tiles of the orchard. A plan is an array of the characters of its map."""

import math

import numpy as np
from numpy.typing import NDArray

from artwork.arrays import Ints, Mask, Pixels
from artwork.island import GRASS, SOIL, depth_of
from artwork.noise import dice, scatter
from artwork.paint import BASE, DEEP, IRON, LIGHT, OUTLINE, SHADE, WOOD, Paint, ramp
from artwork.tiles import TILE, X, Y, blank, doodle, fill, stones

Plan = NDArray[np.str_]
SUBSOIL = ramp("#38242c #48302f #573a34 #664438")
MASONRY = ramp("#70605c #b09c88 #dcc8a8 #f8ecd0")
FAR_MASONRY = ramp("#6c6068 #7a6e72 #867a7a #928682")
FAR_ROCK = ramp("#201c30 #28233a #2f2a44 #38324e")
TIMBER = ramp("#6c4030 #a06838 #d09850 #f0c878")
HALF = TILE // 2
PLANK = 8
# How far below the top of its cell each sort of land begins, at the left and at the right.
TOPS = {
    "#": (0, 0),
    "B": (0, 0),
    "/": (TILE, 0),
    "\\": (0, TILE),
    "a": (TILE, HALF),
    "b": (HALF, 0),
    "c": (0, HALF),
    "d": (HALF, TILE),
}
SHAPES = {
    **{
        mark: tuple(dict.fromkeys([(0, left), (TILE, right), (TILE, TILE), (0, TILE)]))
        for mark, (left, right) in TOPS.items()
    },
    "=": ((0, 0), (TILE, 0), (TILE, PLANK), (0, PLANK)),
}
TUFTS = 7
WAVE_STEPS = 8


def _spread(cells: Mask) -> Mask:
    return cells.repeat(TILE, axis=0).repeat(TILE, axis=1)


def _inset(solid: Mask, most: int) -> Ints:
    """How far each pixel lies within the solid, up to `most`. The solid goes on beyond the map."""
    inset = np.zeros(solid.shape, np.int64)
    for step in range(most):
        inset += solid
        around = np.pad(solid, 1, mode="edge")
        solid = solid & around[:-2, 1:-1] & around[2:, 1:-1] & around[1:-1, :-2] & around[1:-1, 2:]
        if step % 2:
            solid &= around[:-2, :-2] & around[:-2, 2:] & around[2:, :-2] & around[2:, 2:]
    return inset


def _lay(picture: Pixels, where: Mask, paint: Paint, tones: Ints) -> None:
    picture[where, :3], picture[where, 3] = np.array(paint.tones)[tones[where]], 255


def _cobbles(across: int, name: str) -> Ints:
    _, mortar, down = stones(across, 3.2, name)
    return np.where(mortar < 1.3, DEEP, np.where(mortar < 3.4, np.where(down < 0, LIGHT, SHADE), BASE))


def _bricks() -> Ints:
    along, down = (X + Y // 8 % 2 * 8) % 16, Y % 8
    worn = (scatter(X / 2, Y) < 0.07) | (down > 6) | (along > 14)
    face = np.where(worn, SHADE, np.where(down < 1, LIGHT, BASE))
    return np.where((along > 15) | (down > 7), DEEP, face)


def land(plan: Plan) -> Pixels:
    """Turf on soil that darkens inward, and masonry."""
    x, y = np.tile(X, plan.shape), np.tile(Y, plan.shape)
    solid = np.zeros(x.shape, bool)
    for mark, (left, right) in TOPS.items():
        solid |= _spread(plan == mark) & (y >= left + (right - left) * x / TILE)
    picture, inset, built = np.zeros((*x.shape, 4), np.uint8), _inset(solid, 28), _spread(plan == "B")
    ripple = np.sin(x * math.tau / 16) + np.sin(y * math.tau / 16)
    specks = scatter(x / 3, y / 2)
    soil = np.where(specks < 0.07, SHADE, np.where(specks > 0.95, LIGHT, BASE))
    soil = np.where(inset + 1.2 * ripple > 19, SHADE, soil)
    soil = np.where(inset == 1, OUTLINE, np.where(inset == 2, SHADE, soil))
    depth, fringe = depth_of(solid), 7 + 4 * abs(np.sin(x * math.tau / 16))
    outdoors = ~np.roll(_spread(np.isin(plan, (";", "~"))), 16, axis=0) & (depth >= 0)
    _lay(picture, solid, SOIL, np.where(outdoors & (depth < fringe + 3) & (inset > 1), DEEP, soil))
    _lay(picture, inset + 1.2 * ripple > 24, SUBSOIL, np.tile(_cobbles(2, "subsoil"), plan.shape))
    blades = LIGHT - np.digitize((depth + 3 * scatter(x, x * 0)) / fringe, (0.5, 0.95))
    _lay(picture, solid & outdoors & (depth < fringe), GRASS, np.where(inset == 1, DEEP, blades))
    _lay(picture, built, MASONRY, np.where(_inset(built, 2) == 1, OUTLINE, np.tile(_bricks(), plan.shape)))
    return picture


def far_walls(plan: Plan) -> Pixels:
    """The back of the cave, and of the ruin with its windows. They go on behind planks and ladders."""
    timber = np.isin(plan, ("=", "H"))
    cave = (plan == ";") | timber & np.roll(plan == ";", -1, axis=0)
    ruin = (plan == ":") | timber & (np.roll(plan == ":", -1, axis=0) | np.roll(plan == ":", -1, axis=1))
    ruin |= (plan == "H") & np.roll(ruin, 1, axis=0)
    picture = np.zeros((*_spread(cave).shape, 4), np.uint8)
    _lay(picture, _spread(cave), FAR_ROCK, np.tile(_cobbles(2, "cave"), plan.shape))
    arch = (np.hypot(X - HALF, np.minimum(Y - 13, 0)) < 8) & (Y < 30)
    wall = _spread(ruin | (plan == "n")) & ~(_spread(plan == "n") & np.tile(arch, plan.shape))
    rim = _inset(wall | _spread(np.isin(plan, ("B", "#"))), 2) == 1
    _lay(picture, wall, FAR_MASONRY, np.where(rim, OUTLINE, np.tile(_bricks(), plan.shape)))
    return picture


def plank(left_end: bool, right_end: bool) -> Pixels:
    """A length of a one-way platform, with a bracket under each end."""
    tile, board = blank(), Y < PLANK
    for is_end, inward in ((left_end, X), (right_end, TILE - X)):
        bracket = is_end & (inward > 4) & (inward + Y < 25) & ~board
        _lay(tile, bracket, WOOD, np.where((inward < 5) | (inward + Y > 23), OUTLINE, BASE))
    grain = np.where(Y < 2, LIGHT, np.where((Y > 5) | (scatter(X / 5, Y) < 0.15), SHADE, BASE))
    edge = (Y < 1) | (Y > PLANK - 1) | left_end & (X < 1) | right_end & (X > TILE - 1)
    _lay(tile, board, TIMBER, np.where(edge, OUTLINE, np.where(X % HALF < 1, DEEP, grain)))
    _lay(tile, (abs(Y - 3.5) < 1) & (abs(abs(X % HALF - 8.5) - 5) < 1), IRON, np.full(X.shape, BASE))
    return tile


def ladder() -> Pixels:
    """Two rails and four rungs."""
    tile, out = blank(), abs(X - HALF)
    _lay(tile, (out < 8) & (Y % 8 < 4), TIMBER, np.array([OUTLINE, LIGHT, SHADE, OUTLINE])[Y.astype(int) % 4])
    _lay(tile, abs(out - 9) < 2, TIMBER, np.array([OUTLINE, BASE, SHADE, OUTLINE])[np.int64(out - 7) % 4])
    return tile


def tuft(variant: int) -> Pixels:
    """Blades of grass along the foot of a tile, and on some a flower."""
    tile, random = blank(), dice("tuft", variant)
    colours = {
        "g": "#489444",
        "l": "#74bc4c",
        "y": "#f09632",
        "p": ("#ffffff", "#ffb0c4", "#ffe46e")[variant % 3],
    }
    for _ in range(1 + variant % 3):
        rows = ("l...l .l.g. .glg.", "..l.. l.l.. g.g.l .ggg.", "l.. .gl")[random.randint(3)]
        doodle(tile, random.randint(TILE - 5), TILE - len(rows.split()), rows, colours)
    if variant < 3:
        doodle(
            tile,
            random.randint(TILE - 5),
            TILE - 8,
            ".ppp. ppypp .ppp. ..g.. l.g.. .lg.l ..gl. ..g..",
            colours,
        )
    return tile


def deep_water() -> Pixels:
    """Water below the surface."""
    tile = blank()
    fill(tile, Y > 0, "#2c70c0", 235)
    return tile


def waves(step: int) -> Pixels:
    """The surface of the water."""
    tile, angle = blank(), (X / TILE + step / WAVE_STEPS) * math.tau
    depth = Y - 6 - 1.6 * np.sin(angle)
    for below, colour in ((0, "#f0fcff"), (1.5, "#8fd8f4"), (4, "#48a0dc"), (13, "#3884cc"), (21, "#2c70c0")):
        fill(tile, depth > below, colour, 235)
    return tile
