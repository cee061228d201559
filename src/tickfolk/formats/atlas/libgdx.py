"""The text atlas of libGDX and Spine: the old one with `xy` and `orig`, and the new with `bounds` and `offsets`."""

from __future__ import annotations

import re
import reprlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from tickfolk.core.errors import TickfolkError
from tickfolk.formats.atlas import runs
from tickfolk.formats.atlas.sheets import Region, Sheet, coordinate
from tickfolk.formats.files import decode, read_bytes, read_text
from tickfolk.formats.imported import Imported

_SNIFFED_BYTES = 1 << 12
_SIGN = re.compile(r"[\r\n][ \t]*(bounds|xy)[ \t]*:[ \t]*[0-9]+[ \t]*,")
_FIELD = re.compile(r"(\w\w+)\s*:(.*)")  # one letter before a colon is a drive
_DEGREES = {"false": "0", "true": "90"}


@dataclass(slots=True)
class _Block:
    """A line with a name, and the `key: value` lines under it, each with its line's number."""

    path: Path
    name: str
    line: int
    after_gap: bool
    fields: dict[str, tuple[str, int]] = field(default_factory=dict)

    def word(self, key: str, usual: str) -> str:
        return self.fields[key][0].lower() if key in self.fields else usual

    def numbers(self, key: str, count: int, *usual: int) -> list[int]:
        if key not in self.fields and not usual:
            raise TickfolkError(
                f"The region {self.name!r} has no `{key}`; is the file cut off? Pack it again.",
                self.path,
                self.line,
            )
        if key not in self.fields:
            return list(usual)
        given = [coordinate(part) for part in self.fields[key][0].split(",")]
        if len(given) != count or None in given:
            raise self.misread(
                key, f"Give {count} numbers, split by commas." if count > 1 else "Give a number."
            )
        return [round(number or 0) for number in given]

    def misread(self, key: str, cure: str) -> TickfolkError:
        text, line = self.fields[key]
        return TickfolkError(f"The `{key}` of {self.name!r} is {reprlib.repr(text)}. {cure}", self.path, line)


def claims(path: Path) -> bool:
    if not path.is_file():
        return False
    head = decode(read_bytes(path, _SNIFFED_BYTES))
    return not head.lstrip().startswith(("{", "<", "#", "[")) and bool(_SIGN.search(head))


def read(path: Path) -> Imported:
    """A page begins the file, or follows an empty line."""
    sheets: list[Sheet] = []
    for block in _blocks(path):
        if block.after_gap and not block.fields.keys() & {"bounds", "xy"}:
            width, height = block.numbers("size", 2, 0, 0)
            size = (width, height) if width and height else None
            sheets.append(Sheet(block.name, [], size, block.word("pma", "false") == "true"))
        elif sheets:
            sheets[-1].regions.append(_region(block))
        else:
            raise TickfolkError(
                "A region comes before any page. Begin with the picture's name.", path, block.line
            )
    return runs.imported(path, sheets)


def _blocks(path: Path) -> Iterator[_Block]:
    """Fields before the first name are a header, which libGDX ignores too."""
    block, after_gap = None, True
    for number, line in enumerate(map(str.strip, read_text(path).rstrip("\x1a").split("\n")), 1):
        if not line:
            after_gap = True
        elif not (found := _FIELD.fullmatch(line)):
            if block:
                yield block
            block, after_gap = _Block(path, line, number, after_gap), False
        elif block:
            block.fields[found[1]], after_gap = (found[2].strip(), number), False
    if block:
        yield block


def _region(block: _Block) -> Region:
    """A rotated one lies turned counter-clockwise, but its size is the upright one.

    Offsets count from the bottom, and so does the `origin` that Spine gives the frames that it renders.
    """
    if "xy" in block.fields:
        x, y, width, height = *block.numbers("xy", 2), *block.numbers("size", 2)
    else:
        x, y, width, height = block.numbers("bounds", 4)
    old_offsets = *block.numbers("offset", 2, 0, 0), *block.numbers("orig", 2, 0, 0)
    left, bottom, wide, tall = block.numbers("offsets", 4, *old_offsets)
    if not (wide or tall):
        wide, tall = width, height
    rotate = block.word("rotate", "false")
    degrees = coordinate(_DEGREES.get(rotate, rotate))
    if degrees is None or degrees % 90:
        raise block.misread("rotate", "Give true, false, 90, 180 or 270.")
    turns = -round(degrees / 90)
    (index,) = block.numbers("index", 1, -1)
    origin = block.numbers("origin", 2) if "origin" in block.fields else None
    return Region(
        block.name if index < 0 else f"{runs.stem_of(block.name)}_{index}",
        (x, y, height, width) if turns % 2 else (x, y, width, height),
        turns,
        (left, tall - bottom - height),
        (wide, tall),
        (origin[0], tall - origin[1]) if origin else None,
        block.line,
    )
