"""Ground files: which tiles lie on which characters of a map."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated, Literal

import numpy as np
from msgspec import Meta
from numpy.typing import NDArray

from tickfolk.art import colors
from tickfolk.art.frame import Pixels
from tickfolk.core import schema
from tickfolk.core.errors import TickfolkError
from tickfolk.core.findings import Report
from tickfolk.core.inputs import Ints
from tickfolk.core.limits import MAX_PIXELS
from tickfolk.core.schema import Name, Pair, Record, between
from tickfolk.formats.files import beside
from tickfolk.formats.images import read_film
from tickfolk.formats.looks.schema import Index
from tickfolk.formats.toml import read_toml
from tickfolk.view.backdrop import Backdrop
from tickfolk.view.ground import BACKGROUND, Ground
from tickfolk.view.words import over, words

Characters = NDArray[np.str_]
_CORNER_SET = 16
_Tiles = Annotated[tuple[Index, ...], Meta(min_length=1)]


class Layer(Record, frozen=True, kw_only=True):
    on: Name | None = None
    tiles: _Tiles | None = None
    corners: _Tiles | None = None


class GroundFile(Record, frozen=True, kw_only=True):
    format: Literal[1] = 1
    image: Name
    tile: Annotated[
        int, between(2, 1024, "a whole number"), Meta(multiple_of=2, description="an even number up to 1,024")
    ]
    layers: Annotated[tuple[Layer, ...], Meta(min_length=1)]


class BackdropFile(Record, frozen=True, kw_only=True):
    """A ground file with an `origin` is one picture, painted as the camera sees it."""

    format: Literal[1] = 1
    image: Name
    origin: Pair


def _picture(path: Path, image: str, report: Report) -> Pixels:
    try:
        return read_film(beside(path, image)).pictures[0]
    except TickfolkError as error:
        raise report.refusal(("image",), "bad-image", str(error)) from None


def read_backdrop(path: Path, background: colors.Rgb = BACKGROUND) -> Backdrop | None:
    """None for a ground file of tiles."""
    data, report = read_toml(path)
    if "origin" not in data:
        return None
    file = schema.parse(data, BackdropFile, report)
    return Backdrop(_picture(path, file.image, report), file.origin, background)


def scatter(shape: tuple[int, ...], salt: int) -> Ints:
    """A hash of each cell's position, for picking variants the same way on every run."""
    ys, xs = np.indices(shape, np.int64, sparse=True)
    mixed = (xs * 0x9E3779B1 + ys * 0x85EBCA77 + salt * 0xC2B2AE3D) & 0xFFFFFFFF
    for multiplier in (0x21F0AAAD, 0x735A2D97):
        mixed = (mixed ^ mixed >> 15) * multiplier & 0xFFFFFFFF
    return np.asarray(mixed >> 8, np.int64)


def read_tiles(path: Path) -> tuple[GroundFile, Pixels, Report]:
    """A checked ground file, and its tiles."""
    data, report = read_toml(path)
    file = schema.parse(data, GroundFile, report)
    sheet = _picture(path, file.image, report)
    side = file.tile
    rows, columns = sheet.shape[0] // side, sheet.shape[1] // side
    tiles = sheet[: rows * side, : columns * side].reshape(rows, side, columns, side, 4).swapaxes(1, 2)
    for i, layer in enumerate(file.layers):
        last = (
            max(layer.tiles or (), default=0)
            if layer.corners is None
            else max(layer.corners) + _CORNER_SET - 1
        )
        if (layer.tiles is None) == (layer.corners is None):
            report.error(("layers", i), "conflicting-keys", "Give either `tiles` or `corners`.")
        elif last >= rows * columns:
            message = f"It needs tile {last}, but the image has only {rows * columns}. Check `tile`."
            report.error(("layers", i), "frame-out-of-range", message)
    report.stop_on_errors()
    return file, tiles.reshape(-1, side, side, 4), report


def read_ground(
    path: Path, characters: Characters, size: tuple[float, float], background: colors.Rgb
) -> Ground:
    """Corner tiles lie on a dual grid, half a cell off, so the layers are merged in quarters of a cell."""
    file, tiles, report = read_tiles(path)
    half = file.tile // 2
    quarters = words(tiles).reshape(-1, 2, half, 2, half).swapaxes(2, 3).reshape(-1, half, half)
    quarters = np.concatenate([quarters, np.zeros_like(quarters[:1])])  # the last is for "nothing here"
    merged = np.zeros((1, half, half), np.uint32)
    index = np.zeros((2 * characters.shape[0], 2 * characters.shape[1]), np.int64)
    for number, layer in enumerate(file.layers):
        pairs, places = np.unique(
            index * len(quarters) + _quarters_of(layer, characters, number) % len(quarters),
            return_inverse=True,
        )
        if len(pairs) * half * half > MAX_PIXELS:
            raise report.refusal(
                ("layers", number), "too-large", "The layers overlap in too many ways. Use fewer variants."
            )
        merged = over(quarters[pairs % len(quarters)], merged[pairs // len(quarters)])
        index = places.reshape(index.shape).astype(np.int64)
    return Ground(merged, index, size, background)


def _quarters_of(layer: Layer, characters: Characters, salt: int) -> Ints:
    """For each quarter of each cell: 4 * tile + quarter of that tile, or -1."""
    covered = np.isin(characters, list(layer.on)) if layer.on else np.ones(characters.shape, np.bool_)
    if layer.corners is None:
        chosen = np.array(layer.tiles)[scatter(covered.shape, salt) % len(layer.tiles or ())]
    else:
        around = np.pad(covered, 1, mode="edge").astype(np.int64)
        shape = around[:-1, :-1] + 2 * around[:-1, 1:] + 4 * around[1:, :-1] + 8 * around[1:, 1:]
        chosen = np.array(layer.corners)[scatter(shape.shape, salt) % len(layer.corners)] + shape
        covered = shape > 0
    split: Ints = np.kron(4 * chosen, np.ones((2, 2), np.int64)) + np.tile([[0, 1], [2, 3]], chosen.shape)
    split[~covered.repeat(2, axis=0).repeat(2, axis=1)] = -1
    return split if layer.corners is None else split[1:-1, 1:-1]
