"""A section's values, read as the games read numbers and switches."""

from __future__ import annotations

import re
from dataclasses import dataclass, field

from tickfolk.formats.cnc.ini_file import BLANKS, Entry

_DECIMAL = re.compile(r"\s*[+-]?[0-9]+", re.ASCII)
_HEX = re.compile(r"[0-9a-fA-F]+")
_FLOAT = re.compile(r"[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][+-]?[0-9]{1,2})?")
_SWITCHES = {"y": True, "t": True, "1": True, "n": False, "f": False, "0": False}
_NOTHING = ("none", "<none>")
_INT_RANGE = 1 << 32


def to_int32(number: int) -> int:
    """A number as it lands in the games' 32 bits."""
    return (number + _INT_RANGE // 2) % _INT_RANGE - _INT_RANGE // 2


def to_integer(text: str) -> int:
    """`$FF` and `FFh` are hexadecimal; otherwise the leading digits count, and junk gives 0."""
    if text.startswith("$") or text.endswith(("h", "H")):
        digits = _HEX.match(text.removeprefix("$"))
        return to_int32(int(digits[0], 16)) if digits else 0
    digits = _DECIMAL.match(text)
    return to_int32(int(digits[0])) if digits else 0


@dataclass(slots=True)
class Section:
    """Entries by their keys, whose letter case matters. An empty section does not exist, and is false."""

    name: str
    file: str = ""
    line: int = 0
    entries: dict[str, Entry] = field(default_factory=dict)

    def __bool__(self) -> bool:
        return bool(self.entries)

    def __contains__(self, key: str) -> bool:
        return key in self.entries

    def place(self, key: str) -> Entry:
        """Where a key is written, or else the header."""
        return self.entries.get(key) or Entry("", self.file, self.line)

    def under(self, later: Section) -> Section:
        """This section with another laid over it, key by key."""
        if not (self and later):
            return later or self
        return Section(later.name, later.file, later.line, self.entries | later.entries)

    def text(self, key: str, default: str = "") -> str:
        """A value as it is written."""
        return self.entries[key].value if key in self.entries else default

    def integer(self, key: str, default: int = 0) -> int:
        """A whole number; see `to_integer`."""
        return to_integer(self.text(key)) if key in self.entries else default

    def integers(self, key: str, count: int) -> tuple[int, ...]:
        """`count` whole numbers with commas between. Those left out are 0."""
        given = [to_integer(part.strip(BLANKS)) for part in self.text(key).split(",")]
        return (*given, *[0] * count)[:count]

    def number(self, key: str, default: float = 0) -> float:
        """The leading number, divided by 100 if there is a `%` anywhere."""
        if key not in self.entries:
            return default
        digits = _FLOAT.match(self.text(key))
        return (float(digits[0]) if digits else 0) / (100 if "%" in self.text(key) else 1)

    def switch(self, key: str, default: bool = False) -> bool:
        """Yes or no, going by the first character alone."""
        return _SWITCHES.get(self.text(key)[:1].lower(), default)

    def names(self, key: str) -> tuple[str, ...]:
        """Type names with commas between, less `none`."""
        parts = (part.strip(BLANKS) for part in self.text(key).split(","))
        return tuple(part for part in parts if part and part.lower() not in _NOTHING)

    def first_name(self, key: str) -> str | None:
        """One type name, or None."""
        return next(iter(self.names(key)), None)
