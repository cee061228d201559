"""Reads our own files, and remembers the line of every key for error messages."""

from __future__ import annotations

import re
import tomllib
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

from tickfolk.core.errors import TickfolkError
from tickfolk.core.findings import Keys, Report
from tickfolk.formats.files import decode, read_bytes, read_text

_PLACE = re.compile(r" \(at (?:line (\d+), column \d+|end of document)\)$")
_TOKEN = re.compile(
    r'"""(?:\\.|[^\\])*?"{3,5}' r"|'''.*?'{3,5}" r'|"(?:\\.|[^"\\])*"' r"|'[^']*'|#[^\n]*|[\w-]+|\S|\n",
    re.DOTALL,
)
# Text pasted from a web page has no-break spaces, which TOML allows only in strings.
_ODD_SPACE = re.compile(r"""("[^"\n]*"|'[^'\n]*'|#.*)|\xa0""")
_HEADER = re.compile(r"^[ \t]*\[+[ \t]*[A-Za-z_]", re.MULTILINE)
_SNIFFED_BYTES = 1 << 20
_DEEPEST = 16  # files that extend each other
_TABLES = {"kind": "states", "scene": "grid|terrain", "look": "sheet|clips", "ground": "layers"}
_ADVICE = {
    "Unescaped": "Write paths with / rather than \\.",
    "Invalid hex": "Write paths with / rather than \\.",
    "Invalid value": 'Put text and times in straight quotes, as in "250ms".',
    "Expected newline": 'Put text and times in straight quotes, as in "250ms", and one key on each line.',
    "Unclosed inline": 'Close it with } on the same line, and put text and times in quotes, as in "250ms".',
    "Invalid initial": "A { table } must stay on one line, though a [ list ] within it may run over several.",
    "Invalid statement": "A line holds a `key = value`, a [table] or a # comment.",
    "Cannot": "Each key and table may be given only once: remove one.",
}


def read_toml(path: Path) -> tuple[dict[str, Any], Report]:
    """A file's data, and a report that knows its lines."""
    text = _ODD_SPACE.sub(lambda found: found[1] or " ", read_text(path))
    lines = cache(lambda: _lines_of(text))

    def locate(keys: Keys) -> int:
        return next((lines()[keys[:n]] for n in range(len(keys), 0, -1) if keys[:n] in lines()), 1)

    try:
        return tomllib.loads(text), Report(str(path), locate)
    except (ValueError, RecursionError) as error:
        place = _PLACE.search(str(error))
        line = int(place[1]) if place and place[1] else text.count("\n") + 1
        what = _PLACE.sub("", str(error))
        advice = next((cure for start, cure in _ADVICE.items() if what.startswith(start)), "Mend that line.")
        raise Report(str(path), lambda keys: line).refusal(
            (), "bad-toml", f"This is not TOML: {what}. {advice}"
        ) from None


def _lines_of(text: str) -> dict[Keys, int]:
    """The first line of each table, key and list item of valid TOML."""
    scanner = _Scanner(text)
    table: Keys = ()
    counts: dict[Keys, int] = {}
    while scanner.skip("\n"):
        if scanner.peek() != "[":
            scanner.entry(table)
            continue
        scanner.take()
        repeated = scanner.peek() == "[" and scanner.take()
        *parents, last = scanner.key()
        table = ()
        for part in parents:
            table += (part, counts[(*table, part)]) if (*table, part) in counts else (part,)
        table += (last,)
        if repeated:
            counts[table] = counts.get(table, -1) + 1
            table += (counts[table],)
        scanner.note(table)
        while scanner.peek() == "]":
            scanner.take()
    return scanner.lines


class _Scanner:
    def __init__(self, text: str) -> None:
        self.lines: dict[Keys, int] = {}
        self._line = 1
        self._tokens = [token for token in reversed(_TOKEN.findall(text)) if not token.startswith("#")]

    def peek(self) -> str:
        return self._tokens[-1] if self._tokens else ""

    def take(self) -> str:
        token: str = self._tokens.pop() if self._tokens else ""
        self._line += token.count("\n")
        return token

    def skip(self, *tokens: str) -> str:
        while self.peek() in tokens:
            self.take()
        return self.peek()

    def note(self, keys: Keys) -> None:
        for n in range(1, len(keys) + 1):
            self.lines.setdefault(keys[:n], self._line)

    def key(self) -> list[str]:
        parts = [self.take()]
        while self.peek() == ".":
            self.take()
            parts.append(self.take())
        return [next(iter(tomllib.loads(f"{part}=0"))) if part[:1] in "\"'" else part for part in parts]

    def entry(self, table: Keys) -> None:
        keys = (*table, *self.key())
        self.take()
        self.value(keys)

    def value(self, keys: Keys) -> None:
        self.note(keys)
        opening = self.take()
        if opening not in ("[", "{"):
            while self.peek() not in ("", "\n", ",", "]", "}"):
                self.take()
            return
        items = 0
        while self.skip("\n", ",") not in ("", "]", "}"):
            if opening == "{":
                self.entry(keys)
            else:
                self.value((*keys, items))
            items += 1
        self.take()


def stem_of(path: Path) -> str:
    """A file's name without ".look.toml" or the like."""
    return re.sub(r"(\.(look|kind|scene|ground))?\.toml$", "", path.name, flags=re.IGNORECASE) or path.name


def require_no_circle(sort: str, children: Sequence[Path], path: Path) -> None:
    """`children` are resolved paths. Each extends the next, and the last extends `path`."""
    if path.resolve() in children or len(children) > _DEEPEST:
        chain = " -> ".join(map(stem_of, (*children, path)))
        raise TickfolkError(f"These {sort}s extend each other without end: {chain}. Break the circle.")


def is_look_file(path: Path) -> bool:
    """By its name alone."""
    return path.name.lower().endswith(".look.toml")


def sort_of(path: Path) -> str | None:
    """Which of our files this is: by its name, or else by its tables. None if it is none of them."""
    if named := re.search(r"\.(look|kind|scene|ground)\.toml$", path.name, re.IGNORECASE):
        return named[1].lower()
    if not path.is_file():
        return None
    text = decode(read_bytes(path, _SNIFFED_BYTES))
    top = _HEADER.split(text, 1)[0]  # a key further down belongs to some other table
    for sort, tables in _TABLES.items():
        key = rf"({tables})[ \t]*[]=.]"
        if re.search(rf"(?m)^[ \t]*\[+[ \t]*{key}", text) or re.search(rf"(?m)^[ \t]*{key}", top):
            return (
                sort
                if path.suffix.lower() == ".toml" or re.search(r"^format *= *\d", text, re.MULTILINE)
                else None
            )
    return None
