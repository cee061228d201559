"""SHP files: pictures of palette indices on a common canvas."""

from __future__ import annotations

import struct
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from tickfolk.art.frame import Pixels
from tickfolk.core.errors import TickfolkError
from tickfolk.core.limits import MAX_PICTURE_SIDE, MAX_PIXELS

_HEADER = struct.Struct("<4H")
_RECORD = struct.Struct("<5H10xI")
_CODED = 2  # the flag of run-length coding
_ALL_FLAGS = 3
_ROW_PREFIX = 2  # a coded row starts with its length, which counts these bytes too
_CURE = "Export it again, or restore it from a copy."

SIGNATURE_BYTES = _HEADER.size + _RECORD.size


class Record(NamedTuple):
    """Where a frame lies on the canvas and in the file."""

    x: int
    y: int
    width: int
    height: int
    flags: int
    offset: int

    @property
    def empty(self) -> bool:
        """Whether the frame has no picture at all."""
        return not (self.offset and self.width and self.height)


@dataclass(frozen=True, eq=False, slots=True)
class Shp:
    """A file whose every frame is known to be whole. `read_shp` makes one."""

    file: str
    size: tuple[int, int]
    records: tuple[Record, ...]
    data: bytes

    def __len__(self) -> int:
        return len(self.records)

    def indices(self, frame: int) -> Pixels:
        """A frame's palette indices as [row, column], without the canvas around them. 0 is transparent."""
        record = self.records[frame]
        if record.empty:
            return np.zeros((0, 0), np.uint8)
        shape = record.height, record.width
        if record.flags & _CODED:
            return np.frombuffer(_expand(self.data, record), np.uint8).reshape(shape)
        return np.frombuffer(self.data, np.uint8, record.height * record.width, record.offset).reshape(shape)


def looks_like_shp(head: bytes) -> bool:
    """Whether a file's first `SIGNATURE_BYTES` are an SHP's. The format has no magic number."""
    if len(head) < SIGNATURE_BYTES:
        return False
    zero, width, height, count = _HEADER.unpack_from(head)
    first = Record(*_RECORD.unpack_from(head, _HEADER.size))
    placed = first.offset == 0 or first.offset >= _HEADER.size + count * _RECORD.size
    fits = first.x + first.width <= width and first.y + first.height <= height
    return not zero and min(width, height, count) > 0 and first.flags <= _ALL_FLAGS and placed and fits


def read_shp(data: bytes, file: str) -> Shp:
    """Checks the whole file, and decodes nothing yet."""
    if len(data) < _HEADER.size:
        raise TickfolkError(f"The SHP is cut off: {len(data)} bytes do not hold a header. {_CURE}", file)
    zero, width, height, count = _HEADER.unpack_from(data)
    if zero:
        raise TickfolkError(
            f"The first word is {zero}, where a Tiberian Sun SHP has 0. If this is the older format of "
            "Tiberian Dawn and Red Alert, save it as SHP (TS).",
            file,
        )
    if not count or min(width, height) < 1 or max(width, height) > MAX_PICTURE_SIDE:
        raise TickfolkError(f"The SHP claims {count} frames of {width} x {height} pixels. {_CURE}", file)
    table_end = _HEADER.size + count * _RECORD.size
    if table_end > len(data):
        raise TickfolkError(
            f"The SHP is cut off: {len(data):,} bytes do not hold its list of {count:,} frames. {_CURE}", file
        )
    records = tuple(map(Record._make, _RECORD.iter_unpack(data[_HEADER.size : table_end])))
    pixels = max(width * height, sum(r.width * r.height for r in records if r.offset))
    if pixels > MAX_PIXELS:
        raise TickfolkError(f"The SHP claims {pixels:,} pixels; the most is {MAX_PIXELS:,}. Split it.", file)
    _check_pictures(data, records, table_end, file)
    return Shp(file, (width, height), records, data)


def _check_pictures(data: bytes, records: tuple[Record, ...], table_end: int, file: str) -> None:
    # Frames may share one picture, but pictures that overlap would make the work grow with the square of
    # the file's size.
    unclaimed = len(data)
    seen = set()
    for frame, record in enumerate(records):
        picture = record.offset, record.width, record.height, record.flags & _CODED
        if record.empty or picture in seen:
            continue
        seen.add(picture)
        end = _end_of(data, record)
        if end is not None and end > len(data):
            raise TickfolkError(
                f"The SHP is cut off: frame {frame} runs past its {len(data):,} bytes. {_CURE}", file
            )
        if end is None or record.offset < table_end or (unclaimed := unclaimed - end + record.offset) < 0:
            raise TickfolkError(
                f"The SHP is damaged: frame {frame} has no picture at byte {record.offset:,}. {_CURE}", file
            )


def _end_of(data: bytes, record: Record) -> int | None:
    """Where a picture ends, which may be past the file; None if a row has an impossible length."""
    at = record.offset
    if not record.flags & _CODED:
        return at + record.width * record.height
    try:
        for _ in range(record.height):
            length = data[at] | data[at + 1] << 8
            if length < _ROW_PREFIX:
                return None
            at += length
    except IndexError:
        return at + _ROW_PREFIX
    return at


def _expand(data: bytes, record: Record) -> bytearray:
    """Decodes rows in which 0, n stands for n transparent pixels. What overshoots a row is dropped."""
    width = record.width
    out = bytearray(width * record.height)
    row_end = record.offset
    for left in range(0, len(out), width):
        at = row_end + _ROW_PREFIX
        row_end += data[row_end] | data[row_end + 1] << 8
        x, right = left, left + width
        while at < row_end and x < right:
            gap = data.find(0, at, row_end)
            solid = (row_end if gap < 0 else gap) - at
            if solid:
                solid = min(solid, right - x)
                out[x : x + solid] = data[at : at + solid]
            if not 0 <= gap < row_end - 1:
                break
            x += solid + data[gap + 1]
            at = gap + 2
    return out
