"""The entries of a `Sequence=` section: `start,count,jump[,compass]`, and their sounds."""

from __future__ import annotations

import re
from dataclasses import dataclass

from tickfolk.formats.cnc.section import to_int32, to_integer

BLOCKS = 8
COMPASS = ("N", "NE", "E", "SE", "S", "SW", "W", "NW")  # on the map, where north is up-right on screen
VALUE_CHARACTERS = 31
MAX_SOUNDS = 2

_NUMBER = r"\s*([+-]?[0-9]+)"
_FIELDS = re.compile(rf"{_NUMBER}(?:,{_NUMBER}(?:,{_NUMBER}(?:,\s*(\S+))?)?)?", re.ASCII)
_SOUND_WORD = re.compile(r"[^ ,\t]+")


@dataclass(frozen=True, slots=True)
class Scan:
    """What the game takes from one value: up to three numbers, and the word after them."""

    numbers: tuple[int, ...]
    word: str | None
    unread: str


def scan(value: str) -> Scan:
    """Reads as C's `scanf` does: the first mismatch ends it, and the fields read so far stay."""
    fields = _FIELDS.match(value, 0, VALUE_CHARACTERS)
    if not fields:
        return Scan((), None, value)
    numbers = tuple(to_int32(int(digits)) for digits in fields.groups()[:-1] if digits)
    return Scan(numbers, fields[4], value[fields.end() :])


@dataclass(frozen=True, slots=True)
class Run:
    """The frames of one action. `jump` is the stride from one of the 8 blocks to the next."""

    start: int = 0
    count: int = 0
    jump: int = 0
    compass: str | None = None  # where the soldier faces when the run ends

    def under(self, value: str) -> Run:
        """This run with an entry read over it. Fields that the entry does not reach are kept."""
        read = scan(value)
        start, count, jump = (*read.numbers, *(self.start, self.count, self.jump)[len(read.numbers) :])
        return Run(start, count, jump, read.word if read.word in COMPASS else self.compass)

    def frames(self, block: int) -> range:
        """The frame for each stage. Block 0 faces up the screen, and the blocks turn anticlockwise."""
        first = self.start + block * max(self.jump, 0)
        return range(first, first + max(self.count, 1))

    @property
    def last(self) -> int:
        """The highest frame that any block shows."""
        return self.frames(BLOCKS - 1)[-1]

    def __str__(self) -> str:
        return f"{self.start},{self.count},{self.jump}" + (f",{self.compass}" if self.compass else "")


def sound_words(value: str) -> list[str]:
    """The words of an `<Action>Sounds=` value."""
    return _SOUND_WORD.findall(value)


def sounds_of(value: str) -> tuple[tuple[int, str], ...]:
    """The pairs of stage and sound that the game keeps of an `<Action>Sounds=` value."""
    words = sound_words(value[:VALUE_CHARACTERS])
    return tuple(zip(map(to_integer, words[::2]), words[1::2], strict=False))[:MAX_SOUNDS]
