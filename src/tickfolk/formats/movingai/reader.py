"""Parses a map's header and rows into a Grid."""

from __future__ import annotations

import reprlib
from os import PathLike
from pathlib import Path

from tickfolk.core.errors import TickfolkError
from tickfolk.formats import files
from tickfolk.space.grid.grid import Grid

_LEGEND = {"G": "clear", "S": "clear", "@": "wall", "O": "wall", "T": "wall", "W": "water"}
_HEADER = "A map begins with the lines 'type octile', 'height N', 'width N' and 'map'."
_MOST_DIGITS = 9


def read_map(path: str | PathLike[str], cell: float = 32) -> Grid:
    """The grid of a map, with cells of `cell` units.

    ".", "G" and "S" are clear, "@", "O" and "T" are wall, and "W" is water. The characters of
    `Grid.from_text` work too.
    """
    if not isinstance(path, str | PathLike):
        raise TickfolkError(f"path is {reprlib.repr(path)}. Give the path of a .map file.")
    file = Path(path)
    lines = [line.strip() for line in files.read_text(file).rstrip("\x1a \t\n").split("\n")]
    width, height, header_lines = _read_header(lines, file)
    numbers = [number for number, line in enumerate(lines, 1) if line and number > header_lines]
    rows = [lines[number - 1] for number in numbers]
    for number, row in zip(numbers, rows, strict=True):
        if len(row) != width:
            raise TickfolkError(
                f"This row has {len(row):,} cells, but the width is {width:,}. Make them agree.", file, number
            )
    if len(rows) != height:
        raise TickfolkError(
            f"The map has {len(rows):,} rows, but the height is {height:,}. Make them agree.",
            file,
            numbers[height] if len(rows) > height else len(lines),
        )
    try:
        return Grid.from_text(rows, cell, _LEGEND)
    except TickfolkError as error:
        raise TickfolkError(error.message, file, error.line and numbers[error.line - 1]) from None


def _read_header(lines: list[str], file: Path) -> tuple[int, int, int]:
    """The width, the height, and the number of the line that ends the header."""
    sizes: dict[str, int] = {}
    for number, line in enumerate(lines, 1):
        match line.lower().split():
            case [] | ["type", _]:
                pass
            case ["width" | "height" as key, value] if key not in sizes:
                if not (value.isdecimal() and len(value) <= _MOST_DIGITS and int(value) > 0):
                    raise TickfolkError(
                        f"The {key} is {reprlib.repr(value)}. Give a number of cells, 1 or more.",
                        file,
                        number,
                    )
                sizes[key] = int(value)
            case ["map"] if "width" in sizes and "height" in sizes:
                return sizes["width"], sizes["height"], number
            case _:
                raise TickfolkError(f"{reprlib.repr(line)} is out of place. {_HEADER}", file, number)
    raise TickfolkError(f"The file ends before its rows. {_HEADER}", file, len(lines))
