"""The animals' island: land seen from the side, and the sky behind it."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw

from artwork import plants, scenery
from artwork.arrays import Floats, Ints, Mask, Pixels
from artwork.noise import clouds, dice, scatter
from artwork.paint import BASE, DEEP, LIGHT, OUTLINE, SHADE, ramp
from artwork.sky import SEA_LEVEL, SHAPE, sky

HEIGHT, WIDTH = SHAPE
GRASS = ramp("#2c6a48 #489444 #74bc4c #b0e068")
SAND = ramp("#b08458 #d8b078 #f0d498 #fcecbc")
SOIL = ramp("#5c382e #7c4c34 #96603c #b07848")
CLAY = ramp("#7c4434 #a8603c #c47c48 #dc9c5c")
SANDSTONE = ramp("#946040 #c08c54 #dcac6c #ecc888")
ROCK = ramp("#4c445c #6c647c #888098 #a8a0b0")
BEDROCK = ramp("#34304c #48445f #5c5874 #747088")
PAINTS = (SOIL, CLAY, SANDSTONE, CLAY, ROCK, BEDROCK, GRASS, SAND)
STRATA = (415, 452, 486, 512, 610)
"""The heights at which each of the first PAINTS gives way to the next."""

# Outlines, as the corners of polygons that are then rounded. A corner given twice stays sharp.
LAND = (
    # The west hill, from the beach up to the bridge.
    "0,760 30,672 90,640 170,632 240,590 300,520 370,500 420,436 480,402 560,396 628,404 628,404 626,440 "
    "596,480 606,560 680,566 684,590 630,620 640,680 670,760",
    # The downs, the ledges, the arch and the lighthouse's stack.
    "770,760 810,670 815,600 760,520 756,496 826,492 836,450 822,404 822,404 880,398 950,338 1020,326 "
    "1080,372 1140,380 1176,376 1176,376 1178,402 1178,402 1230,408 1300,384 1370,412 1430,446 1500,440 "
    "1548,446 1546,490 1512,540 1524,580 1580,590 1566,630 1590,760",
    # An islet in the air.
    "130,318 130,318 200,304 290,310 336,324 336,324 310,356 270,372 240,420 205,376 160,358",
)
HOLLOWS = (
    "660,566 560,570 480,590 400,592 372,560 420,528 470,486 540,492 590,516 660,490",
    "1200,780 1216,620 1200,540 1250,462 1330,452 1400,510 1404,610 1430,780",
    "880,560 900,510 970,480 1040,500 1090,540 1230,520 1230,580 1110,586 1020,604 930,596",
)
# What stands at each x, on the first ground below a y, and its scale.
STANDING: Sequence[tuple[scenery.Thing, int, int, float]] = (
    (scenery.palm, 120, 500, 1),
    (partial(plants.broadleaf, plants.BLOSSOM, 19, False, sway=0), 232, 0, 1.5),
    (partial(plants.pine, 1.25, sway=0), 505, 0, 1.2),
    (partial(plants.broadleaf, plants.OAK, 22, True, sway=0), 1000, 0, 1.9),
    (scenery.toadstools, 418, 570, 1),
    (scenery.crystals, 965, 560, 1.2),
    (scenery.chest, 925, 560, 1),
    (scenery.toadstools, 790, 470, 0.8),
    (scenery.lighthouse, 1496, 0, 1.1),
)
BRIDGE = (725, 403)
FOSSILS = ((330, 610), (1090, 450), (1465, 560))


def _outline(corners: str) -> Mask:
    points = np.array([pair.split(",") for pair in corners.split()], dtype=float)
    for _ in range(4):
        following = np.roll(points, -1, axis=0)
        points = np.stack([3 * points + following, points + 3 * following], axis=1).reshape(-1, 2) / 4
    image = Image.new("1", (WIDTH, HEIGHT))
    ImageDraw.Draw(image).polygon(points.ravel().tolist(), fill=1)
    return np.array(image)


def depth_of(solid: Mask) -> Ints:
    """How many pixels of land lie between each pixel and the air above it."""
    rows = np.arange(len(solid))[:, None]
    return np.asarray(rows - 1 - np.maximum.accumulate(np.where(solid, -HEIGHT, rows), axis=0))


def _cobbles(x: Floats, y: Floats) -> tuple[Floats, Floats, Floats]:
    """For stones about 1 across: the distance to a crack, the way to the light, and a number for each."""
    nearest, second, lit, own = (np.full_like(x, 9) for _ in range(4))
    lucks = dice("cobbles").uniform(0.05, 0.95, (3, 128, 128))
    for column in (np.floor(x) + step for step in (-1, 0, 1)):
        for row in (np.floor(y) + step for step in (-1, 0, 1)):
            right, lower, luck = lucks[:, row.astype(int), column.astype(int)]
            across, down = x - column - right, y - row - lower
            away = np.hypot(across, down)
            second, closer = np.minimum(second, np.maximum(away, nearest)), away < nearest
            lit, own = np.where(closer, -down - across / 2, lit), np.where(closer, luck, own)
            nearest = np.minimum(nearest, away)
    return second - nearest, lit, own


def _strata(x: Floats, y: Floats, depth: Ints) -> tuple[Ints, Ints]:
    """Each pixel's paint and tone."""
    level = y + 24 * clouds(SHAPE, (2, 7), "folds") + 3 * clouds(SHAPE, (24, 60), "ripples")
    paints: Ints = np.digitize(level, STRATA)
    streaks = clouds(SHAPE, (200, 70), "streaks")[np.clip(level, 0, HEIGHT - 1).astype(int), x.astype(int)]
    tones = BASE + (streaks > 0.62) - (streaks < -0.45).astype(int)
    crack, lit, own = _cobbles(x / 38, level / 21)
    stones = np.where(crack < 0.07, DEEP, np.where(crack < 0.22, np.where(lit > 0, LIGHT, SHADE), BASE))
    tones = np.where(paints >= PAINTS.index(ROCK), stones - ((own < 0.3) & (stones > DEEP)), tones)
    tones[paints != np.roll(paints, 2, axis=0)] = DEEP
    crack, lit, own = _cobbles(x / 15, y / 11)
    pebbles = (own > 0.88) & (crack > 0.3) & (paints < 2) & (depth > 22)
    tones[np.roll(pebbles, 2, axis=0)] = DEEP
    paints[pebbles], tones[pebbles] = PAINTS.index(ROCK), np.digitize(lit, (-0.15, 0.1))[pebbles] + SHADE
    return paints, tones


def _land() -> Pixels:
    x, y = np.meshgrid(np.arange(WIDTH, dtype=float), np.arange(HEIGHT, dtype=float))
    solid = np.any([_outline(shape) for shape in LAND], axis=0)
    solid &= ~np.any([_outline(shape) for shape in HOLLOWS], axis=0)
    # Only undersides are roughened, so that the ground stays smooth to walk on.
    drips = (np.maximum(clouds((1, WIDTH), (1, 170), "drips"), 0) ** 1.5 * 15).astype(int)
    solid |= (depth_of(~solid) < drips) & (depth_of(~solid) >= 0)
    depth = depth_of(solid)
    paints, tones = _strata(x, y, depth)
    for dy, dx in ((-6, 0), (-2, -4)):
        tones = np.where(
            np.roll(solid, (dy, dx), (0, 1)) | (y > HEIGHT - 8), tones, np.maximum(tones - 1, DEEP)
        )

    tufts = 10 + 4 * abs(np.sin(x / 4.5)) + 3 * clouds((1, WIDTH), (1, 90), "turf")
    shore = y - depth > SEA_LEVEL - 44 + 5 * clouds(SHAPE, (90, 200), "shore")
    beach = depth < np.minimum(46, (236 - x) / 2.2) + tufts / 3 - 4
    beach &= (depth >= 0) & (y > SEA_LEVEL - 70)
    turf = (depth < tufts) & ~shore
    tones = np.where((depth < tufts + 4) & ~shore, DEEP, tones)
    beach &= ~turf
    blades = depth + 3 * scatter(x, y / 5)
    paints[turf], tones[turf] = PAINTS.index(GRASS), (LIGHT - np.digitize(blades / tufts, (0.36, 0.8)))[turf]
    paints[beach] = PAINTS.index(SAND)
    tones[beach] = (LIGHT - np.digitize(depth + 8 * scatter(x / 2, y), (9, 28)))[beach]
    padded = np.pad(solid, 1, mode="edge")
    rim = ~(padded[:-2, 1:-1] & padded[2:, 1:-1] & padded[1:-1, :-2] & padded[1:-1, 2:])
    tones[rim] = np.where(turf | beach, DEEP, OUTLINE)[rim]

    colours = np.array([paint.tones for paint in PAINTS])[paints, tones]
    random, places = dice("flowers"), np.argwhere(turf & (depth == 5))
    for row, column in places[random.choice(len(places), 110)]:
        petals = ((255, 255, 255), (255, 176, 196), (255, 228, 110))[column // 90 % 3]
        colours[row - 1 : row + 2, column] = colours[row, column - 1 : column + 2] = petals
        colours[row, column] = (240, 150, 50)
    return np.asarray(np.dstack([colours, np.full(SHAPE, 255)]) * solid[..., None], np.uint8)


def _furnished(land: Pixels) -> Image.Image:
    image, (left, top) = Image.new("RGBA", (WIDTH, HEIGHT)), scenery.STAGE.hotspot

    def place(thing: scenery.Thing, x: int, y: int, scale: float = 1) -> None:
        image.alpha_composite(Image.fromarray(scenery.picture(thing, scale)), (x - left, y - top))

    for thing, x, below, scale in STANDING:
        place(thing, x, below + int(land[below:, x, 3].argmax()) + 4, scale)
    place(scenery.bridge, *BRIDGE)
    image.alpha_composite(Image.fromarray(land))
    for x, y in FOSSILS:
        place(scenery.ammonite, x, y)
    return image


class Island:
    """The land, in which clear pixels are air, and its backdrop."""

    def write(self, stock: Path) -> None:
        """Write both pictures into `stock/maps`."""
        (stock / "maps").mkdir(parents=True, exist_ok=True)
        _furnished(_land()).save(stock / "maps" / "island.png", optimize=True)
        sky().save(stock / "maps" / "island.sky.png", optimize=True)
