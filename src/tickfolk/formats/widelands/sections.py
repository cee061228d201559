"""The syntax of a `conf`: sections of keys that may repeat, each with its line."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from tickfolk.formats.files import read_text
from tickfolk.formats.widelands.gallery import Fault, Gallery, Pair

_PAIR = re.compile(r"([-+]?[0-9]{1,6}(?:\.[0-9]*)?)[\s,]+([-+]?[0-9]{1,6}(?:\.[0-9]*)?)")
_SWITCHES = {
    "true": True,
    "yes": True,
    "on": True,
    "1": True,
    "false": False,
    "no": False,
    "off": False,
    "0": False,
}


class Entry(NamedTuple):
    key: str  # in lower case; empty for a bare line
    value: str
    line: int

    def wrong(self, wanted: str) -> Fault:
        return Fault.of("bad-value", f"`{self.key}` is {self.value!r}. Give {wanted}.", self.line)

    def whole(self, most: int) -> int:
        if not re.fullmatch(r"[0-9]{1,9}", self.value) or int(self.value) > most:
            raise self.wrong(f"a whole number from 0 to {most:,}")
        return int(self.value)

    def pair(self) -> Pair:
        if not (found := _PAIR.fullmatch(self.value)):
            raise self.wrong("two numbers, X Y")
        return float(found[1]), float(found[2])

    def switch(self) -> bool:
        if self.value.lower() not in _SWITCHES:
            raise self.wrong("true or false")
        return _SWITCHES[self.value.lower()]


@dataclass(slots=True)
class Section:
    name: str
    line: int
    entries: list[Entry] = field(default_factory=list)

    def all(self, *keys: str) -> list[Entry]:
        return [entry for entry in self.entries if entry.key in keys]

    def get(self, *keys: str) -> Entry | None:
        """Of a key that is given twice, the last counts."""
        return next(reversed(self.all(*keys)), None)


def read_sections(gallery: Gallery) -> dict[str, Section]:
    """By name in lower case. What comes before the first section is in the one named ""."""
    sections = {"": (section := Section("", 1))}
    for line, raw in enumerate(read_text(gallery.file).split("\n"), 1):
        text = re.sub(r"(^|\s)#.*|^\s*;.*", "", raw).strip()
        if header := re.fullmatch(r"\[\s*([^\]\s][^\]]*?)\s*\]", text):
            section = sections.setdefault(header[1].casefold(), Section(header[1], line))
        elif text.startswith("["):
            gallery.note(line, "error", "syntax", f"{text[:40]!r} is no section header. Write [NAME].")
        elif text:
            key, value = text.split("=", 1) if "=" in text else ("", text)
            section.entries.append(Entry(key.strip().lower(), value.strip().strip('"'), line))
    return sections
