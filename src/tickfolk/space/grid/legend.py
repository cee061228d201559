"""What a grid's cells can hold, and the checks on how it is given."""

from __future__ import annotations

import reprlib
from collections.abc import Mapping
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from tickfolk.core import inputs
from tickfolk.core.errors import TickfolkError, suggest
from tickfolk.space import constants as space

LANDS = {
    "clear": space.CLEAR,
    "wall": space.WALL,
    "water": space.WATER,
    "door": space.DOOR,
    "rock": 4,
    "tunnel": 5,
}
LandName = Literal["clear", "wall", "water", "door", "rock", "tunnel"]
ON_GROUND = 1
ON_DECK = 2
OCCUPANTS = {"none": 0, "ground": ON_GROUND, "deck": ON_DECK, "both": ON_GROUND | ON_DECK}
MAX_LEVEL = 255
LEAST_SPEED, MOST_SPEED = 0.01, 100
CROSSES = {"water": space.CROSSES_WATER, "wall": space.CROSSES_WALL}

Legend = Mapping[str, str | Mapping[str, Any]]
_USUAL = {".": "clear", "#": "wall", "~": "water", "+": "door"}
_MOST_CHARACTERS = 256


class Cell(NamedTuple):
    land: int
    height: int
    bridge: bool
    occupant: int
    speed: float


def cells_of(legend: Legend | None) -> dict[str, Cell]:
    """What each character stands for."""
    if not isinstance(legend, Mapping | None):
        raise TickfolkError(f"legend is {reprlib.repr(legend)}. Give a dict, such as {{'T': 'wall'}}.")
    meanings = {**_USUAL, **(legend or {})}
    if len(meanings) > _MOST_CHARACTERS:
        raise TickfolkError(f"A map has up to {_MOST_CHARACTERS} characters. For more, use Grid.replace.")
    return {character: _cell(character, meaning) for character, meaning in meanings.items()}


def _cell(character: str, meaning: str | Mapping[str, Any]) -> Cell:
    if not isinstance(character, str) or len(character) != 1:
        raise TickfolkError(f"The legend has the key {character!r}. Give a single character.")
    keys = meaning if isinstance(meaning, Mapping) else {"land": meaning}
    for key in keys:
        if key not in Cell._fields:
            raise TickfolkError(f"The legend gives {character!r} a {key!r}. {suggest(key, Cell._fields)}")

    def code(name: Any, codes: dict[str, int]) -> int:
        if not isinstance(name, str) or name not in codes:
            raise TickfolkError(f"The legend maps {character!r} to {name!r}. {suggest(name, codes)}")
        return codes[name]

    return Cell(
        code(keys.get("land", "clear"), LANDS),
        inputs.whole(keys.get("height", 0), f"The height of {character!r}", 0, MAX_LEVEL),
        bool(keys.get("bridge")),
        code(keys.get("occupant", "none"), OCCUPANTS),
        inputs.number(keys.get("speed", 1), f"The speed of {character!r}", LEAST_SPEED, MOST_SPEED),
    )


def footing_of(crosses: Any) -> int:
    """The bits for a list of what a body crosses."""
    if not isinstance(crosses, list | tuple | set | frozenset):
        raise TickfolkError(f'crosses is {reprlib.repr(crosses)}. Give a list, such as ["water"].')
    for name in crosses:
        if not isinstance(name, str) or name not in CROSSES:
            raise TickfolkError(f"crosses holds {reprlib.repr(name)}. {suggest(name, CROSSES)}")
    return sum(CROSSES[name] for name in set(crosses))


def _cell_values(values: ArrayLike, name: str, shape: tuple[int, ...]) -> NDArray[Any]:
    try:
        array = np.asarray(values)
    except ValueError:
        raise TickfolkError(f"The rows of {name} differ in length. Make them all equally long.") from None
    if array.shape != shape:
        raise TickfolkError(
            f"{name} has the shape {array.shape}. Give the grid's, {shape}, as [row, column]."
        )
    return array


def layer_of(values: ArrayLike, name: str, shape: tuple[int, ...], most: int) -> NDArray[np.uint8]:
    """A read-only copy of a number for each cell."""
    array = _cell_values(values, name, shape)
    if array.dtype.kind not in "biuf" or not np.isin(array, range(most + 1)).all():
        raise TickfolkError(f"{name} is {reprlib.repr(array.tolist())}. Give whole numbers from 0 to {most}.")
    layer: NDArray[np.uint8] = inputs.read_only(array.astype(np.uint8, order="C"))
    return layer


def speeds_of(values: ArrayLike, shape: tuple[int, ...]) -> inputs.Floats | None:
    """The same for speeds. None if all are 1."""
    array = _cell_values(values, "speeds", shape)
    cure = f"Give numbers from {LEAST_SPEED} to {MOST_SPEED}, and make a cell that nobody may enter a wall."
    if array.dtype.kind not in "biuf":
        raise TickfolkError(f"speeds is {reprlib.repr(array.tolist())}. {cure}")
    for row, column in np.argwhere(~((array >= LEAST_SPEED) & (array <= MOST_SPEED)))[:1].tolist():
        raise TickfolkError(f"speeds[{row}, {column}] is {array[row, column]:g}. {cure}")
    speeds = array.astype(np.float64, order="C").clip(LEAST_SPEED)  # 0.01 in 32 bits is a little less
    return None if (speeds == 1).all() else inputs.read_only(speeds)


def playable_of(area: Any, columns: int, rows: int) -> tuple[int, int, int, int]:
    try:
        column, row, wide, tall = area
    except (TypeError, ValueError):
        raise TickfolkError(f"playable is {reprlib.repr(area)}. Give (column, row, columns, rows).") from None
    column = inputs.whole(column, "The playable area's first column", 0, columns - 1)
    row = inputs.whole(row, "The playable area's first row", 0, rows - 1)
    wide = inputs.whole(wide, "The playable area's width", 1, columns - column)
    return column, row, wide, inputs.whole(tall, "The playable area's height", 1, rows - row)
