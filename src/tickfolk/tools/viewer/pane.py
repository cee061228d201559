"""A box of wrapped text that scrolls, in which a row can stand for something."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache, lru_cache
from typing import Generic, NamedTuple, TypeVar

from tickfolk import Pen
from tickfolk.templates.widgets import INK, WHITE, Rgb, Spot
from tickfolk.tools.viewer.panels import TRACK

T = TypeVar("T")

ROW_HEIGHT = 18
PADDING = 8
DIM = (158, 164, 182)
_TEXT_SIZE = 14
_LABEL_WIDTH = 54
_SCROLL_BAR = 4
_POINTED_AT = (52, 56, 78)


class Row(NamedTuple, Generic[T]):
    """A `label` stands in a margin before the text, and a `note` at the right edge. `link` is what a click gives."""

    text: str
    color: Rgb = WHITE
    label: str | None = None
    note: str = ""
    link: T | None = None


class Pane(Generic[T]):
    def __init__(self) -> None:
        self.rows: list[Row[T]] = []  # as wrapped
        self.box = (0, 0, 0, 0)  # left, top, width and height, as last drawn
        self._first = 0

    @property
    def full_height(self) -> int:
        return ROW_HEIGHT * len(self.rows) + 2 * PADDING

    @property
    def shown(self) -> list[Row[T]]:
        return self.rows[self._first : self._first + self._room]

    @property
    def _room(self) -> int:
        return max((self.box[3] - 2 * PADDING) // ROW_HEIGHT, 0)

    def fill(self, rows: list[Row[T]], width: int) -> None:
        self.rows = [part for row in rows for part in _wrapped(row, width - 2 * PADDING - _SCROLL_BAR)]

    def covers(self, spot: Spot) -> bool:
        left, top, width, height = self.box
        return left <= spot[0] < left + width and top <= spot[1] < top + height

    def scroll(self, rows: int) -> None:
        self._first = max(min(self._first + rows, len(self.rows) - self._room), 0)

    def link_at(self, spot: Spot) -> T | None:
        place = int((spot[1] - self.box[1] - PADDING) // ROW_HEIGHT)
        return self.shown[place].link if self.covers(spot) and 0 <= place < len(self.shown) else None

    def draw(self, pen: Pen, box: tuple[int, int, int, int], pointer: Spot) -> None:
        left, top, width, height = self.box = box
        self.scroll(0)
        pen.box(*box, INK)
        pointed_at, right = self.link_at(pointer), left + width - _SCROLL_BAR
        for place, row in enumerate(self.shown):
            x, y = left + PADDING, top + PADDING + ROW_HEIGHT * place
            if row.link is not None and row.link is pointed_at:
                pen.box(left, y, right - left, ROW_HEIGHT, _POINTED_AT)
            if row.label:
                pen.text((x + _LABEL_WIDTH - PADDING, y), row.label, row.color, _TEXT_SIZE, (1, 0))
            if row.text:
                pen.text((x + _LABEL_WIDTH * (row.label is not None), y), row.text, row.color, _TEXT_SIZE)
            if row.note:
                pen.text((right - PADDING, y), row.note, DIM, _TEXT_SIZE, (1, 0))
        if len(self.rows) > self._room:
            share = height / len(self.rows)
            pen.box(right, top, _SCROLL_BAR, height, TRACK)
            pen.box(right, top + share * self._first, _SCROLL_BAR, max(share * self._room, 2), WHITE)


def _wrapped(row: Row[T], width: int) -> Iterator[Row[T]]:
    """A note that leaves the text too little room gets rows of its own."""
    width -= _LABEL_WIDTH * (row.label is not None)
    taken = _width(row.note) + 2 * PADDING if row.note else 0
    is_beside = taken < width * 0.6
    first, *rest = _lines(row.text, width - taken * is_beside, width)
    yield row._replace(text=first, note=row.note * is_beside)
    later = row._replace(label=None if row.label is None else "", note="")
    yield from (later._replace(text=line) for line in rest)
    if not is_beside:
        yield from (later._replace(text=line, color=DIM) for line in _lines(row.note, width, width))


@lru_cache(1024)
def _lines(text: str, room: float, later_room: float) -> tuple[str, ...]:
    """Broken at spaces, or within a word that is longer than a line."""
    lines, start, space, used = [], 0, 0, 0.0
    for end, character in enumerate(text):
        space = end if character == " " else space
        used += _advance(character)
        if used > room and end > start:
            cut = space if space > start else end
            lines.append(text[start:cut])
            start, room = cut + (text[cut] == " "), later_room
            used = _width(text[start : end + 1])
    return (*lines, text[start:])


def _width(text: str) -> float:
    return sum(map(_advance, text))


@cache
def _advance(character: str) -> float:
    return Pen.measure(character, _TEXT_SIZE)
