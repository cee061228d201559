"""Tools for painting ground tiles, and the writer of a ground's files."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
import tomlkit
from tomlkit.items import AoT

from artwork.arrays import Floats, Ints, Mask, Pixels
from artwork.noise import clouds, dice, smooth
from artwork.paint import rgb
from artwork.sheet import save_grid
from artwork.toml_file import write_toml

TILE = 32
SHAPE = (TILE, TILE)
SET = 16
FULL = SET - 1
Y, X = np.mgrid[:TILE, :TILE] + 0.5
# Zero along the border, so that whatever it scales cannot spoil the join between variants.
INTERIOR: Floats = np.clip((np.minimum(np.minimum(X, TILE - X), np.minimum(Y, TILE - Y)) - 0.5) / 6, 0, 1)


def blank() -> Pixels:
    """A clear tile."""
    return np.zeros((TILE, TILE, 4), np.uint8)


def fill(tile: Pixels, where: Mask, colour: str, alpha: int = 255) -> None:
    """Replace the masked pixels."""
    tile[where] = (*rgb(colour), alpha)


def doodle(
    tile: Pixels, x: int, y: int, rows: str, colours: Mapping[str, str], within: Mask | None = None
) -> None:
    """Draw rows of characters, separated by spaces, unless any pixel would leave the tile or `within`."""
    dots = [
        (y + down, x + across, colours[character])
        for down, row in enumerate(rows.split())
        for across, character in enumerate(row)
        if character in colours
    ]
    if all(
        row < TILE and column < TILE and (within is None or within[row, column]) for row, column, _ in dots
    ):
        for row, column, colour in dots:
            tile[row, column] = (*rgb(colour), 255)


def strew(
    tile: Pixels,
    count: int,
    shapes: Sequence[str],
    colours: Mapping[str, str],
    key: object,
    within: Mask | None = None,
) -> None:
    """Try `count` doodles at random places."""
    random = dice(key, *shapes)
    for _ in range(count):
        x, y = random.randint(0, TILE - 2, 2)
        doodle(tile, x, y, shapes[random.randint(len(shapes))], colours, within)


def seamless(lumps: tuple[int, int], name: str, variant: object) -> Floats:
    """Noise that differs from variant to variant, yet is the same in all of them along the border."""
    return clouds(SHAPE, lumps, name) * (1 - INTERIOR) + clouds(SHAPE, lumps, name, variant) * INTERIOR


def corner_flags(corners: int) -> tuple[int, int, int, int]:
    """Which cells of a dual-grid tile are covered: top left, top right, bottom left, bottom right."""
    return corners & 1, corners >> 1 & 1, corners >> 2 & 1, corners >> 3 & 1


def rounded_depth(corners: int, lift: float | Floats = 0) -> Floats:
    """Roughly how many pixels inside the covered area each pixel lies, from -16 to 16, with soft bends.

    `lift`, between -16 and 16, moves the outline up the screen. The tile still joins its neighbours.
    """
    middle = TILE / 2 - lift
    lifted = TILE / 2 * (1 + (Y - middle) / np.where(middle > Y, middle, TILE - middle))
    across, down = ((axis / TILE + smooth(axis / TILE)) / 2 for axis in (X, lifted))
    top_left, top_right, bottom_left, bottom_right = corner_flags(corners)
    top = top_left * (1 - across) + top_right * across
    bottom = bottom_left * (1 - across) + bottom_right * across
    return np.asarray((top * (1 - down) + bottom * down - 0.5) * TILE, dtype=float)


def square_depth(corners: int, lift: float = 0) -> Floats:
    """Pixels inside the covered cells (negative outside), as far as 16, with square corners, `lift` pixels up."""
    distances = [np.full(SHAPE, TILE / 2), np.full(SHAPE, TILE / 2)]
    for index, covered in enumerate(corner_flags(corners)):
        across = np.maximum((X - TILE / 2) * (-1 if index & 1 else 1), 0)
        down = np.maximum((Y + lift - TILE / 2) * (-1 if index & 2 else 1), 0)
        distance = np.hypot(across, down) if covered else np.maximum(across, down)
        distances[covered] = np.minimum(distances[covered], distance)
    return np.asarray(distances[0] - distances[1], dtype=float)


def stones(across: int, jitter: float, name: str) -> tuple[Ints, Floats, Floats]:
    """Paving that wraps: each pixel's stone, distance from the mortar, and offset below its centre."""
    pitch = TILE / across
    rows, columns = np.divmod(np.arange(across**2), across)
    centres = np.column_stack([columns + rows % 2 / 2, rows + 0.5]) * pitch
    centres += dice(name).uniform(-jitter, jitter, centres.shape)
    offsets = (np.dstack([X, Y])[:, :, None] - centres + TILE / 2) % TILE - TILE / 2
    distances = (np.abs(offsets) ** 3).sum(axis=3) ** (1 / 3)
    nearest, ranked = distances.argmin(axis=2), np.sort(distances, axis=2)
    down = np.take_along_axis(offsets[..., 1], nearest[..., None], axis=2)[..., 0]
    return nearest, ranked[..., 1] - ranked[..., 0], down


@dataclass
class Ground:
    """A ground in the making; layers are painted in the order in which they are added."""

    name: str
    tiles: list[Pixels] = field(default_factory=list)
    layers: AoT = field(default_factory=tomlkit.aot)

    def _layer(self, note: str, on: str, key: str, numbers: list[int]) -> None:
        layer = tomlkit.table()
        layer.update({"on": on, key: numbers} if on else {key: numbers})
        layer.comment(note)
        layer.trivia.comment_ws = "  "
        self.layers.append(layer)

    def cells(self, note: str, on: str, paint: Callable[[int], Pixels], weights: Sequence[int]) -> None:
        """Add a layer of whole-cell tiles, one for each weight; an empty `on` covers every cell."""
        first = len(self.tiles)
        self.tiles += [paint(variant) for variant in range(len(weights))]
        self._layer(note, on, "tiles", [first + n for n, weight in enumerate(weights) for _ in range(weight)])

    def corners(self, note: str, on: str, paint: Callable[[int, int], Pixels], variants: int) -> None:
        """Add a dual-grid layer; `paint` takes the corner bits and the variant."""
        self.tiles += [blank()] * (-len(self.tiles) % SET)
        firsts = [len(self.tiles) + SET * variant for variant in range(variants)]
        self.tiles += [
            paint(bits, variant) if bits else blank() for variant in range(variants) for bits in range(SET)
        ]
        self._layer(note, on, "corners", firsts)

    def write(self, stock: Path) -> None:
        """Write the sheet and its description into `stock/ground`."""
        save_grid(self.tiles, SET, stock / "ground" / f"{self.name}.png")
        keys = {"image": f"{self.name}.png", "tile": TILE, "layers": self.layers}
        write_toml(stock / "ground" / f"{self.name}.ground.toml", self.name, keys)
