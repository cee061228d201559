"""One INI file, split into sections as the games split it, with a record of what they would misread."""

from __future__ import annotations

import codecs
import re
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from tickfolk.formats.cnc.code_pages import CODE_PAGES, decode_lines
from tickfolk.formats.files import encoding_of

BLANKS = "".join(map(chr, range(0x21)))
LINE_BYTES = 511

_ARES_PARENT = re.compile(r"\s*:\s*\[([^\]]+)\]")
_UTF16 = ("utf-16", "utf-16-le", "utf-16-be")  # with a mark, and without
_SNIFFED_BYTES = 512

Quirk = Literal[
    "bom", "utf-16", "code-page", "bare-cr", "long-line", "open-header", "no-equals", "repeated-key"
]


class Entry(NamedTuple):
    """A key's value, and where it is written."""

    value: str
    file: str
    line: int


class Oddity(NamedTuple):
    """Something that the games read otherwise than it looks. `earlier` is what a repeated key replaced."""

    quirk: Quirk
    line: int
    section: str = ""
    text: str = ""
    earlier: Entry | None = None
    value: str = ""


@dataclass(eq=False, slots=True)
class Block:
    """One header and the entries below it. `parent` is that of Ares's `[Child]:[Parent]`."""

    name: str
    file: str
    line: int
    parent: str | None = None
    entries: dict[str, Entry] = field(default_factory=dict)


@dataclass(slots=True)
class IniFile:
    """The blocks in the order written. A repeated section has several; of a repeated key the last is kept."""

    file: str
    blocks: list[Block] = field(default_factory=list)
    oddities: list[Oddity] = field(default_factory=list)


def read_ini(data: bytes, file: str) -> IniFile:
    """Reads any bytes without fail. Ares's key `+` gets a name of its own each time."""
    ini = IniFile(file)
    block = Block("", file, 0)  # takes what stands before the first header, which the games ignore
    entries = block.entries
    for number, line in enumerate(_lines(data, ini.oddities), 1):
        line = line.strip(BLANKS)
        if not line or line[0] == ";":
            continue
        if line[0] == "[":
            name, closed, rest = line[1:].partition("]")
            if closed:
                parent = _ARES_PARENT.match(rest) if rest else None
                block = Block(name, file, number, parent[1] if parent else None)
                entries = block.entries
                ini.blocks.append(block)
                continue
            ini.oddities.append(Oddity("open-header", number, block.name, line))
        key, equals, value = line.partition(";")[0].partition("=")
        key, value = key.rstrip(BLANKS), value.strip(BLANKS)
        if key and value:
            if key == "+":
                key = f"+{file}:{number}"
            elif key in entries and block.line:
                ini.oddities.append(Oddity("repeated-key", number, block.name, key, entries[key], value))
            entries[key] = Entry(value, file, number)
        elif not equals and block.line and line[0] != "[":
            ini.oddities.append(Oddity("no-equals", number, block.name, key))
    return ini


def _lines(data: bytes, oddities: list[Oddity]) -> list[str]:
    """The lines that the author meant, even where the games would not find them, cut to the games' length."""
    head = data[:_SNIFFED_BYTES].rstrip(b"\0")  # padding would pass for UTF-16
    if (encoding := encoding_of(head, [*_UTF16, "utf-8", "cp1252"])) in _UTF16:
        oddities.append(Oddity("utf-16", 1))
        data = data.decode(encoding, "replace").encode()
    elif data.startswith(codecs.BOM_UTF8):
        data = data.removeprefix(codecs.BOM_UTF8)
        if data.lstrip(b" \t").startswith(b"["):
            oddities.append(Oddity("bom", 1))
    if b"\n" not in data.rstrip() and b"\r" in data.rstrip():
        oddities.append(Oddity("bare-cr", 1))
        data = data.replace(b"\r", b"\n")
    lines = data.replace(b"\r", b"").split(b"\n")
    texts, encoding = decode_lines(lines, LINE_BYTES)
    if encoding not in ("utf-8", "cp1252"):
        first = next((number for number, line in enumerate(lines, 1) if not line.isascii()), 1)
        oddities.append(Oddity("code-page", first, text=CODE_PAGES[encoding]))
    if max(map(len, lines)) > LINE_BYTES:
        for number, line in enumerate(lines, 1):
            if len(line.partition(b";")[0].rstrip()) > LINE_BYTES:
                oddities.append(Oddity("long-line", number, text=texts[number - 1].partition("=")[0]))
    return texts
