"""Reads the plain data of a Lua file: assignments, tables, strings, numbers, `..` and known calls.

Nothing is executed. A call is looked up in a table of Python functions that the caller gives.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from tickfolk.core.errors import TickfolkError
from tickfolk.formats.files import read_text

_TOKEN = re.compile(
    r"""(?P<skip>[\s\xa0]+|--\[(?P<a>=*)\[.*?\](?P=a)\]|--(?!\[=*\[)[^\n]*)
    |(?P<name>[A-Za-z_]\w*)
    |(?P<number>0[xX][0-9a-fA-F]{1,16}|(?:\d{1,20}(?:\.(?!\.)\d*)?|\.\d+)(?:[eE][-+]?\d+)?)
    |(?P<string>"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*')
    |\[(?P<b>=*)\[\n?(?P<long>.*?)\](?P=b)\]
    |(?P<unclosed>(?:--)?\[=*\[|["']).*  # takes the rest, or each later opening would search to the end again
    |(?P<sign>\.\.|.)""",
    re.VERBOSE | re.DOTALL | re.ASCII,
)
_CODE = frozenset(
    [
        "and",
        "break",
        "do",
        "else",
        "elseif",
        "end",
        "for",
        "function",
        "goto",
        "if",
        "in",
        "not",
        "or",
        "repeat",
        "return",
        "then",
        "until",
        "while",
    ]
)
_CONSTANTS = {"true": True, "false": False, "nil": None}
_ESCAPES = {"n": "\n", "t": "\t"}
_MAX_DEPTH = 64
_MAX_TEXT = 1 << 16


class Table(dict[Any, Any]):
    """A Lua table. Items with no key count from 1. It knows where it and its keys were written."""

    def __init__(self, file: Path, line: int) -> None:
        super().__init__()
        self.file = file
        self.line = line
        self.lines: dict[Any, int] = {}


class Call(NamedTuple):
    name: str  # as written, such as "path.dirname"
    arguments: list[Any]
    file: Path
    line: int


class _Token(NamedTuple):
    sort: str
    text: str
    line: int


class Parser:
    """`names` holds the globals, which assignments change. Unknown ones read as nil."""

    def __init__(self, file: Path, names: dict[str, Any], calls: Mapping[str, Callable[[Call], Any]]) -> None:
        self._file = file
        self._names = names
        self._calls = calls
        self._tokens: list[_Token] = []
        self._at = self._depth = 0
        line = 1
        for match in _TOKEN.finditer(read_text(file)):
            if match.lastgroup and match.lastgroup != "skip":
                self._tokens.append(_Token(match.lastgroup, match[match.lastgroup], line))
            line += match[0].count("\n")
        self._tokens += [_Token("end", "the end of the file", line)] * 2

    def read(self) -> None:
        while self._next.sort != "end":
            if self._skip(";") or self._skip("local", "name"):
                continue
            start = self._at
            path = self._path()
            if self._skip("="):
                self._assign(path, self._value())
            elif self._opens_call() or self._sees(":"):
                self._at = start
                self._named()
            else:
                raise self._unexpected()

    @property
    def _next(self) -> _Token:
        return self._tokens[self._at]

    def _take(self) -> _Token:
        self._at += 1
        return self._tokens[self._at - 1]

    def _sees(self, text: str, sort: str = "sign") -> bool:
        return self._next[:2] == (sort, text)

    def _skip(self, text: str, sort: str = "sign") -> bool:
        seen = self._sees(text, sort)
        self._at += seen
        return seen

    def _expect(self, text: str) -> None:
        if not self._skip(text):
            raise self._unexpected(f"{text!r} was expected, not")

    def _refusal(self, message: str) -> TickfolkError:
        return TickfolkError(message, self._file, self._next.line)

    def _unexpected(self, opening: str = "Cannot read") -> TickfolkError:
        shown = self._next.text if self._next.sort == "end" else repr(self._next.text[:40])
        return self._refusal(
            f"{opening} {shown}. This Lua is read as plain data and never run: write values out."
        )

    def _word(self) -> str:
        if self._next.sort != "name" or self._next.text in _CODE:
            raise self._unexpected()
        return self._take().text

    def _path(self) -> list[Any]:
        path: list[Any] = [self._word()]
        while self._sees(".") or self._sees("["):
            path.append(self._word() if self._take().text == "." else self._key())
        return path

    def _key(self) -> Any:
        key = self._value()
        if not isinstance(key, str | int | float):
            raise self._refusal("A key must be a string or a number here. Write one.")
        self._expect("]")
        return key

    def _look_up(self, path: list[Any]) -> Any:
        found: Any = self._names
        for key in path:
            found = found.get(key) if isinstance(found, dict) else None
        return found

    def _assign(self, path: list[Any], value: Any) -> None:
        if not isinstance(holder := self._look_up(path[:-1]), dict):
            raise self._refusal(f"{path[-2]!r} is not a table. Assign one to it first.")
        holder[path[-1]] = value

    def _value(self) -> Any:
        self._depth += 1
        if self._depth > _MAX_DEPTH:
            raise self._refusal(f"Values nest over {_MAX_DEPTH} deep. Make them flatter.")
        value = self._single()
        while self._skip(".."):
            parts = (value, self._single())
            if not all(type(part) in (str, int, float) for part in parts):
                raise self._refusal("`..` joins strings and numbers. Is a name on this line misspelt?")
            if len(value := f"{parts[0]}{parts[1]}") > _MAX_TEXT:
                raise self._refusal(f"A string is over {_MAX_TEXT:,} characters long. Shorten it.")
        self._depth -= 1
        return value

    def _single(self) -> Any:
        negative = self._skip("-")
        sort, text, _ = self._next
        if sort == "number":
            self._take()
            number = (
                int(text, 16) if text[:2] in ("0x", "0X") else int(text) if text.isdigit() else float(text)
            )
            return -number if negative else number
        if negative:
            raise self._unexpected()
        if sort in ("string", "long"):
            self._take()
            return (
                text if sort == "long" else re.sub(r"\\(.)", lambda m: _ESCAPES.get(m[1], m[1]), text[1:-1])
            )
        if self._sees("{"):
            return self._table()
        if self._skip("("):
            value = self._value()
            self._expect(")")
            return value
        return _CONSTANTS[self._take().text] if text in _CONSTANTS else self._named()

    def _table(self) -> Table:
        table = Table(self._file, self._take().line)
        count = 0
        while not self._skip("}"):
            line = self._next.line
            if self._skip("["):
                key = self._key()
                self._expect("=")
            elif self._next.sort == "name" and self._tokens[self._at + 1][:2] == ("sign", "="):
                key = self._word()
                self._take()
            else:
                key = count = count + 1
            if (value := self._value()) is not None:
                table[key], table.lines[key] = value, line
            if not (self._skip(",") or self._skip(";") or self._sees("}")):
                raise self._unexpected("',' or '}' was expected, not")
        return table

    def _opens_call(self) -> bool:
        return self._sees("(") or self._sees("{") or self._next.sort in ("string", "long")

    def _named(self) -> Any:
        """A variable or a call. A method is looked up as ":NAME", whatever it is called on."""
        path = self._path()
        value = self._call(".".join(map(str, path))) if self._opens_call() else self._look_up(path)
        while self._skip(":"):
            value = self._call(":" + self._word())
        return value

    def _call(self, name: str) -> Any:
        line = self._next.line
        if name not in self._calls:
            raise self._refusal(
                f"{name.lstrip(':')!r} is called, but this Lua is never run. Write its result out."
            )
        arguments: list[Any] = []
        if self._skip("("):
            while not self._skip(")"):
                if arguments:
                    self._expect(",")
                arguments.append(self._value())
        else:
            arguments.append(self._single())
        return self._calls[name](Call(name, arguments, self._file, line))
