"""The valley's ground, which adds swamps, crags, plateaus and ramps to the meadow's, and the bridge's deck.

It is painted for a `level` of 3 units, so the top of a plateau shows 12 pixels above its cells.
"""

from functools import partial

import numpy as np

from artwork import meadow
from artwork.arrays import Floats, Mask, Pixels
from artwork.buildings import courses
from artwork.defences import ASHLAR, DEEP, block
from artwork.guns import CAMERA
from artwork.joint import Joint
from artwork.model import Model
from artwork.noise import clouds
from artwork.paint import Paint, ramp
from artwork.render import Stage
from artwork.rig import SIDES
from artwork.sheet import Sheet
from artwork.solid import cuboid
from artwork.tiles import SHAPE, TILE, Ground, X, Y, blank, fill, rounded_depth, seamless, square_depth, strew

LEVEL = 3
TOP = 4 * LEVEL
FOOT = 5  # how far below its cells a cliff reaches, so that it looks higher than it lifts
SPAN, WIDTH = 5, 3  # of the bridge, in cells
SHADE = "#1c2848"
CLIFF = ramp("#4a3c48 #7a5c54 #a8805e #cca878")
CRAG = ramp("#34344a #54566c #74788a #868a96")
PAVING = ramp("#7c7068 #a89c88 #c9bfaa #e0d9c6")
SEDGE = {"b": "#8c5430", "l": "#9cb860", "d": "#364a36"}
REEDS = ("b..b b..b l.bl l.bl .ll. .dl.", ".b. .b. .l. ll. .ld", "l...l .l.l. .dld.")


def _shade(tile: Pixels, where: Mask, colours: Paint, tones: Floats) -> None:
    """Replace the masked pixels with tones, from 0 for the outline to 4 for the lightest."""
    tile[where] = np.array([(*tone, 255) for tone in colours.tones])[tones.astype(int).clip(0, 4)][where]


def _ragged(corners: int, name: str, key: object) -> Floats:
    return rounded_depth(corners) + 4 * seamless((3, 3), name, key) + 2.5 * seamless((8, 12), name, key)


def swamp(corners: int, variant: int) -> Pixels:
    """Dark mud and reeds."""
    tile, key = blank(), (corners, variant)
    depth = _ragged(corners, "mire", key) + 2
    for beyond, colour in ((-2, "#69a050"), (0, "#628a4c"), (3, "#5e7648")):
        fill(tile, depth > beyond, colour)
    fill(tile, (depth > 5) & (seamless((7, 5), "mud", key) > 0.3), "#5a6c46")
    strew(tile, 2, (".ddd. dwwwd .www.", "dd ww"), {"d": "#4c5840", "w": "#528070"}, key, depth > 4)
    strew(tile, variant + 1, REEDS, SEDGE, key, depth > 0)
    return tile


def pool(corners: int, variant: int) -> Pixels:
    """Stagnant water within a swamp, shallow enough to wade."""
    tile, key = blank(), (corners, variant)
    depth = _ragged(corners, "pool", key) - 1
    for beyond, colour in ((-3, "#505c40"), (0, "#406458"), (2.5, "#4e7a6a")):
        fill(tile, depth > beyond, colour)
    strew(tile, 3, ("lll", ".gg. gggg .gg.", "g.g .g."), {"l": "#74a08c", "g": "#7ca860"}, key, depth > 3)
    strew(tile, 2, REEDS, SEDGE, key, abs(depth) < 8)
    return tile


def _cliffs(tile: Pixels, corners: int, key: object, rock: Paint) -> Floats:
    """Paint a rise's faces and shadow, and return how far inside its top each pixel lies."""
    rough = seamless((5, 5), "ledges", key)
    top = rounded_depth(corners, TOP + 1.5 * rough) + 1.5 * rough
    slices = [
        rounded_depth(corners, lift + 1.5 * rough) + 1.5 * rough + 11 for lift in range(TOP - 1, -FOOT, -2)
    ]
    across = np.gradient(rounded_depth(corners), axis=1)
    fill(tile, rounded_depth(corners, -FOOT) + 11.5 - 3.4 * across > 0, SHADE, 60)
    body = np.max(slices, axis=0) - 1.5
    rim = body < 1.1 * np.hypot(*np.gradient(body))
    fallen = np.argmax(np.array(slices) > 1.5, axis=0) / len(slices)
    ribs = clouds(SHAPE, (3, 9), "ribs") + 0.5 * seamless((8, 6), "strata", key)
    _shade(tile, body > 0, rock, np.maximum(3.4 - 1.5 * fallen + 0.7 * across + 1.1 * ribs, 1))
    _shade(tile, (body > 0) & rim, rock, np.ones(SHAPE))
    return top


def plateau(corners: int, variant: int) -> Pixels:
    """Sunny turf above brown cliffs."""
    tile, key = blank(), (corners, variant)
    top = _cliffs(tile, corners, key, CLIFF)
    fill(tile, top > -1.2, "#4f8048")
    fill(tile, top > 0.5, "#c4dc7c")
    fill(tile, top > 3, "#a2cc66")
    fill(tile, (top > 5) & (seamless((8, 5), "upland", key) > 0.5), "#a9d16a")
    strew(tile, 3, meadow.TUFTS, {"d": "#88b858", "l": "#c0dc7c"}, key, top > 5)
    return tile


def crags(corners: int, variant: int) -> Pixels:
    """Bare grey rock, too broken to walk on."""
    tile, key = blank(), (corners, variant)
    top = _cliffs(tile, corners, key, CRAG)
    slabs = seamless((3, 3), "slabs", key) + 0.3 * seamless((8, 8), "chips", key) > 0.2
    ledge = np.roll(slabs, 2, axis=0) & ~slabs
    _shade(tile, top > 0, CRAG, np.select([top < 1.5, ledge, slabs], [4, 2, 4], 3))
    strew(tile, 2, ("dd.. ..d. ..dd", ".l. ldd"), {"d": "#54566c", "l": "#a0a4ac"}, key, top > 3)
    strew(tile, variant % 2, meadow.TUFTS, meadow.LONG_GRASS, key, top > 3)
    return tile


def steps(height: int, corners: int, _: int) -> Pixels:
    """One level of a ramp that runs left and right: four treads a cell, between kerbs."""
    tile, lift = blank(), height * LEVEL
    top, wall = square_depth(corners, lift), square_depth(corners, -lift / 2)
    fill(tile, square_depth(corners, -lift / 2 - 3) > 0, SHADE, 60)
    _shade(tile, wall > 0, ASHLAR, 2.4 + 1.5 * courses(X, Y, 8, 4))
    across, joints = X % 8, (Y + X // 8 % 2 * 8) % 16 < 1
    tones = np.select([across < 1, (across < 5 - height) | joints, across > 7 - height], [1, 2, 4], 3)
    _shade(tile, top > 0, PAVING, tones)
    edge = np.minimum(square_depth(corners, lift - 3), square_depth(corners, lift + 3))
    _shade(tile, (top > 0) & (edge < 0), ASHLAR, np.where(top < 1, 1, 4))
    return tile


def valley() -> Ground:
    """For the characters that docs/scenes.md lists."""
    ground = Ground("valley")
    ground.cells("grass", "", meadow.grass, [6] * 8 + [1] * 3)
    ground.corners("long grass, also under trees and by rocks", ";T#", meadow.long_grass, 2)
    ground.cells("flowers", "*", meadow.flowers, [1] * 3)
    ground.corners("swamps", "%&", swamp, 3)
    ground.corners("pools", "&", pool, 3)
    ground.corners("roads, also under the bridge, the lair and the castle", ",=1GgKk", meadow.path, 2)
    ground.corners("water", "~", meadow.water, 2)
    ground.corners("rock", "#", crags, 4)
    ground.corners("plateaus", "^:3", plateau, 2)
    ground.corners("roads on plateaus", ":3", partial(meadow.path, lift=TOP), 1)
    for height in (1, 2, 3):
        ground.corners(f"ramps at height {height}", str(height), partial(steps, height), 1)
    return ground


def _viaduct(model: Model, root: Joint, _: int) -> None:
    length, depth = SPAN * TILE + 20, WIDTH * DEEP
    model.casters.append(cuboid(root.at(5, 26, 1), (length - 14, depth + 36, 1), ASHLAR, "shadow"))
    model.box(root.at(z=-1), (length, depth + 8, 2), PAVING).grained(
        lambda x, y, z: courses(y, x, 16, 8) * 0.9
    )
    model.group = "arch"

    def rise(x: Floats, z: Floats) -> Floats:
        return np.asarray(np.hypot(x / 70, (z + 22) / 33))

    face = block(model, root.at(0, depth / 2 + 8, -38), (length, 1, 38)).open(lambda x, y, z: rise(x, z) < 1)
    face.mark(PAVING, lambda x, y, z: rise(x, z) < 1.17)
    for side in SIDES:
        model.group, edge = f"parapet {side}", root.at(y=side * (depth / 2 + 5))
        block(model, edge, (length, 7, 6))
        model.group = f"posts {side}"
        for post in range(SPAN + 1):
            block(model, edge.at(x=(post / SPAN - 0.5) * (length - 8)), (9, 10, 10))


def viaduct() -> Sheet:
    """A stone bridge that runs left and right, five cells by three. The hotspot is the middle of its deck."""
    sheet = Sheet("viaduct", Stage((192, 152), (96, 64), CAMERA))
    sheet.film("idle", _viaduct, [0])
    return sheet
