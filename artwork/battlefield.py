"""The infantry's field: two plateaus, a bridge over the gorge between them, a lake and a beach.

The picture is isometric, so it is made by following each pixel's line of sight down to what it meets. Places are
in cells and heights in pixels.
"""

from pathlib import Path

import numpy as np
from PIL import Image, ImageFilter

from artwork.arrays import Floats, Ints, Mask, Pixels
from artwork.noise import clouds, dice, scatter
from artwork.paint import Paint, ramp
from artwork.toml_file import write_toml

SIDE = 32
HALF_WIDE, HALF_TALL = 24, 12  # of a cell on the screen
TOP = 48  # of the plateaus and the deck
PARAPET = 3
SHAPE = (2 * SIDE * HALF_TALL + TOP, 2 * SIDE * HALF_WIDE)
FINE = 32  # samples of the land along a cell
BRIDGE_X, BRIDGE_Y = (14, 20), (9, 11)
ARCHES = 2
SUN = (-0.022, -0.004)  # cells toward it, for each pixel of height

GRASS = ramp("#3f7a48 #5c9c4c #74b456 #92c866")
MEADOW = ramp("#4a8450 #69a852 #7cba5a #9cd06e")
TRACK = ramp("#86684c #ac8c60 #c4a672 #d8c08c")
SAND = ramp("#b4946c #d8bc84 #ecd49c #f8e8bc")
CLIFF = ramp("#4a3c48 #7a5c54 #a8805e #cca878")
MASONRY = ramp("#4c4a62 #7b7c90 #a6a6ac #cccac2")
DEEPS = ramp("#24508c #2c64a4 #3474b4 #5898d0")
WATER = ramp("#2c64a4 #3878b8 #4088c4 #74b4e0")
SHALLOWS = ramp("#3c84b4 #4c9cc8 #60b4d4 #e4f6f4")
PETALS = ramp("#f9a3c0 #ffd95a #fffaf0 #b7c4ff")
PAINTS = (GRASS, MEADOW, TRACK, SAND, CLIFF, MASONRY, DEEPS, WATER, SHALLOWS, PETALS)


def _road(x: Floats) -> Floats:
    """The y of the track that leads over the bridge."""
    away = np.maximum(BRIDGE_X[0] - x, 0)
    return np.asarray(
        10 + 1.7 * np.sin(np.minimum(away / 5, 3)) - 0.4 * np.sin(np.maximum(x - BRIDGE_X[1], 0) / 2)
    )


def _map() -> np.typing.NDArray[np.str_]:
    y, x = np.mgrid[:SIDE, :SIDE] + 0.5
    wobble = clouds((SIDE, SIDE), (8, 8), "shore")
    by_bridge = abs(y - 10) < 2
    west = (x < np.where(by_bridge, BRIDGE_X[0], 14 + 1.2 * wobble)) & (y < 16.4 + 1.3 * wobble + (9 - x) / 5)
    east = (x > np.where(by_bridge, BRIDGE_X[1], 20 + 1.2 * wobble)) & (y < 13.2 + 1.2 * wobble)
    lake = (x > 8 + 1.5 * wobble) & (y < 20.6 - ((x - 16) / 7) ** 2 + wobble)
    high = west | east
    cells = np.where(high, "^", np.where(lake, "~", "."))
    cells[slice(*BRIDGE_Y), slice(*BRIDGE_X)] = "="
    # What the near plateau hides is rock, as nobody could be drawn behind it.
    hidden = np.roll(high, (-1, -1), (0, 1)) & (cells == "~")
    cells[hidden & (x < SIDE - 1) & (y < SIDE - 1)] = "x"
    luck = dice("battlefield").uniform(size=cells.shape)
    fought_over = (abs(y - _road(x) - 0.4) < 2.4) | (abs(y - 22.6 + (x - 16) / 6) < 3) & (x > 9)
    fought_over |= (abs(x - 12) < 3) & (abs(y - 14) < 4) | (abs(x - 5) < 2) & (abs(y - 9) < 2)
    wooded = 0.2 + 0.3 * clouds((SIDE, SIDE), (6, 6), "woods")
    for land, tree, rock in ("^TR", ".tr"):
        free = (cells == land) & ~fought_over
        cells[free & (luck < wooded)] = tree
        cells[free & (luck > 0.95)] = rock
    return cells


class Battlefield:
    """The map, and the picture of it."""

    def __init__(self) -> None:
        self.cells = _map()
        self._high = self._spread(np.isin(self.cells, list("^TR")), 6)
        self._high += 0.2 * self._noise(70, "crags") * np.minimum(8 * self._high, 1)
        wet = np.isin(self.cells, list("~=x"))
        self._wet = self._spread(wet | np.isin(self.cells, list("^TR")), 14) + 0.07 * self._noise(50, "bays")
        self._deep = self._spread(wet, 30) + 0.06 * self._noise(40, "deeps")

    @staticmethod
    def _noise(lumps: int, key: str) -> Floats:
        return clouds((SIDE * FINE, SIDE * FINE), (lumps, lumps), key)

    @staticmethod
    def _spread(cells: Mask, blur: int) -> Floats:
        picture = Image.fromarray(np.kron(cells, np.full((FINE, FINE), 255)).astype(np.uint8))
        return np.asarray(np.array(picture.filter(ImageFilter.GaussianBlur(blur))) / 255)

    @staticmethod
    def _at(field: Floats, x: Floats, y: Floats) -> Floats:
        """Beyond its edges the field is mirrored."""
        last = SIDE * FINE - 1
        row, column = (last - abs(last - abs(part * FINE).astype(int)) for part in (y, x))
        return np.asarray(field[row, column])

    def _rock(self, x: Floats, y: Floats, z: Floats) -> Mask:
        """A cliff spreads toward its foot, in ledges."""
        ledge = (z + 5 * np.sin(2.1 * x + 1.3 * y)) // 13 * 13
        spanned = (x > BRIDGE_X[0]) & (x < BRIDGE_X[1]) & (y > BRIDGE_Y[0]) & (y < BRIDGE_Y[1] + 0.12)
        crags = self._at(self._high, x, y) > 0.16 + 0.3 * np.clip(ledge, 0, TOP) / TOP
        return np.asarray((z <= TOP) & crags & ~spanned)

    @staticmethod
    def _bridge(x: Floats, y: Floats, z: Floats) -> Mask:
        (west, east), (north, south) = BRIDGE_X, BRIDGE_Y
        across = ((x - west) / (east - west) * ARCHES % 1 - 0.5) / 0.41
        hollow = across**2 + (np.maximum(z - 12, 0) / 28) ** 2 < 1
        edge = np.minimum(y - north, south - y)
        top = TOP + (edge < 0.06) * (PARAPET + 3 * (abs((x + 0.5) % 1 - 0.5) < 0.11))
        return np.asarray((x > west - 0.3) & (x < east + 0.3) & (edge > -0.12) & (z <= top) & ~hollow)

    def _solid(self, x: Floats, y: Floats, z: Floats) -> Mask:
        return self._rock(x, y, z) | self._bridge(x, y, z)

    def _seen(self) -> tuple[Floats, Floats, Floats]:
        """The point that each pixel shows."""
        down, across = np.mgrid[: SHAPE[0], : SHAPE[1]] + 0.5
        apart = across / HALF_WIDE - SIDE

        def point(z: Floats) -> tuple[Floats, Floats, Floats]:
            together = (down - TOP + z) / HALF_TALL
            return (together + apart) / 2, (together - apart) / 2, z

        height = np.zeros(SHAPE)
        for z in range(1, TOP + 2 * PARAPET + 1):
            height[self._solid(*point(np.full(SHAPE, float(z))))] = z
        return point(height)

    def picture(self) -> Pixels:
        x, y, z = self._seen()
        paint, tone = self._land(x, y, z)
        side = (z > 0) & self._solid(x, y, z + 1)
        lit = sum(1 * self._solid(x + d, y, z) - self._solid(x, y + d, z) for d in (0.05, 0.12, 0.2))
        crag = (z > 0) & (z < TOP - 1 - 4 * scatter((x - y) * 12, y * 0) ** 2)
        seams = scatter((x - y) * 4 + z // 9 * 0.37, (z + 3 * np.sin(3 * x)) / 5)
        face = 1.6 + 0.25 * lit + 0.9 * (seams - 0.5) + z / TOP * 0.7 - 0.9 * (z < 4)
        paint[crag], tone[crag] = PAINTS.index(CLIFF), np.where(side, face, 3)[crag]
        tone[side & ~crag] = 0
        built = self._bridge(x, y, z) & (z > 0) & ((z >= TOP) | ~self._rock(x, y, z))
        course = np.where(side, z / 6, y * 4)
        along = np.where(side & (y < BRIDGE_Y[1]), y, x) * 2.5 + course // 1 / 2
        joints = (course % 1 < 0.17) | (along % 1 < 0.1)
        stone = np.where(side, np.where(y > BRIDGE_Y[1], 2, 1), 2 + (z > TOP)) + (
            scatter(along, course) > 0.82
        )
        paint[built], tone[built] = PAINTS.index(MASONRY), (stone - joints * (z <= TOP))[built]
        shaded = np.zeros(SHAPE, bool)
        for rise in range(3, TOP, 3):
            shaded |= self._solid(x + SUN[0] * rise, y + SUN[1] * rise, z + rise)
        tones = np.array([p.tones[1:] for p in PAINTS], float)
        colour = tones[paint, tone.astype(int).clip(0, 3)]
        colour[shaded & ~side] *= (0.68, 0.72, 0.84)
        return np.asarray(colour, np.uint8)

    def _land(self, x: Floats, y: Floats, z: Floats) -> tuple[Ints, Floats]:
        """The paint and the tone of what faces the sky."""
        grit = dice("grit").uniform(size=SHAPE)
        patches = self._at(self._noise(14, "turf") + 0.5 * self._noise(48, "tufts"), x, y) + 0.3 * (
            grit - 0.5
        )
        low, wet, deep = z == 0, self._at(self._wet, x, y), self._at(self._deep, x, y) + 0.05 * (grit - 0.5)
        paint = np.where(low, PAINTS.index(MEADOW), PAINTS.index(GRASS))
        tone = 2.0 - (patches < -0.3)
        blades = grit < 0.012
        tone[blades | np.roll(blades, (-1, 1), (0, 1)) | np.roll(blades, (-1, -1), (0, 1))] -= 1
        tone[grit > 0.985] = 3

        def lay(where: Mask, colours: Paint, tones: Floats) -> None:
            paint[where], tone[where] = PAINTS.index(colours), tones[where]

        lay((grit > 0.994) & (patches > 0.45), PETALS, 4 * scatter(x, y))
        speckled = 2.0 + (grit > 0.95) - (grit < 0.06)
        off_road = abs(y - _road(x)) + 0.14 * patches + 0.15 * grit
        lay(~low & (off_road < 0.75), TRACK, speckled - (abs(abs(y - _road(x)) - 0.3) < 0.05 * (1 + patches)))
        lay(low & (wet + 0.06 * grit > 0.1) & (deep > 0.06), SAND, speckled - (wet > 0.4))
        ripples = clouds(SHAPE, (SHAPE[0] // 2, SHAPE[1] // 12), "ripples")
        waves = 2.0 + (ripples > 0.84) - (ripples < -0.6)
        water = low & (wet > 0.5) & (deep > 0.16)
        surf = (
            (wet < 0.55)
            | (abs(wet - 0.7) < 0.015) & (ripples > -0.2)
            | (self._at(self._high, x - 0.1, y - 0.1) > 0.16)
        )
        lay(water, SHALLOWS, np.where(surf, 3, np.minimum(waves, 2)))
        lay(water & ~surf & (deep > 0.66), WATER, waves)
        lay(water & ~surf & (deep > 0.93), DEEPS, waves)
        return paint, np.asarray(tone, float)

    def write(self, stock: Path) -> None:
        for folder in ("maps", "ground"):
            (stock / folder).mkdir(parents=True, exist_ok=True)
        (stock / "maps" / "battlefield.txt").write_text(
            "".join("".join(row) + "\n" for row in self.cells), newline="\n"
        )
        picture = Image.fromarray(self.picture()).quantize(255, dither=Image.Dither.NONE)
        picture.save(stock / "ground" / "battlefield.png", optimize=True)
        keys = {"image": "battlefield.png", "origin": [SIDE * HALF_WIDE, TOP]}
        write_toml(stock / "ground" / "battlefield.ground.toml", "battlefield", keys)
