"""From an SHP and a palette to the frames of a look."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from tickfolk.art.facings import FacingTable
from tickfolk.art.frame import Frame, Patch, Pixels
from tickfolk.core.constants import TURN
from tickfolk.core.errors import TickfolkError
from tickfolk.core.limits import MAX_FRAMES
from tickfolk.formats.cnc.mod import Mod
from tickfolk.formats.cnc.palette import COLOURS, HOUSE, neutral_palette, read_palette
from tickfolk.formats.cnc.sequence import BLOCKS
from tickfolk.formats.cnc.shp import Shp

SHADOW_DARKNESS = 140
OPAQUE = 255

# Block 0 faces up the screen, and the blocks turn anticlockwise. A soldier's block comes from a heading
# rounded first to 32 directions, which turns every boundary by half of one of those.
BLOCK_HEADINGS = tuple((270 - 45 * block) % 360 for block in range(BLOCKS))
SOLDIER_FACINGS = FacingTable.nearest(BLOCK_HEADINGS, bias=360 / 32 / 2)
# A burning man's boundaries are even, and a heading exactly on one belongs to the block clockwise of it.
RUNNER_FACINGS = replace(
    SOLDIER_FACINGS, starts=(0, *(TURN * (2 * sector + 1) // (2 * BLOCKS) for sector in range(BLOCKS)))
)

_MAX_NUMBERED = MAX_FRAMES // 2  # which leaves room for the frames that have no number in the game
_NOTHING = Patch(np.zeros((0, 0, 4), np.uint8))
_SHADOW = np.full((COLOURS, 1), SHADOW_DARKNESS, np.uint8)
_SHADOW[0] = 0


def find_palette(mod: Mod, names: Iterable[str], notes: list[str]) -> Pixels:
    """The palette that the user named, else the first of `names` that is present, else a neutral one."""
    names = list(names)
    span = mod.palette or next(filter(None, map(mod.store.find, names)), None)
    if span:
        return read_palette(span.read(), span.label)
    notes.append(f"There is no {names[0]}, so the colours are neutral. Name a palette with --palette.")
    return neutral_palette()


@dataclass(frozen=True, slots=True)
class Style:
    """How an SHP is drawn."""

    colours: Pixels
    shadows: bool = False  # frame i + N//2 is the shadow of frame i
    team: bool = False  # the house ramp takes the team colour


@dataclass(frozen=True, eq=False, slots=True)
class ShadowFrame(Frame):
    """One from the second half of an SHP. It comes `behind` frames after the one whose shadow it is."""

    behind: int = 0


def frames_of(shp: Shp, style: Style) -> list[Frame]:
    """Every frame under its own number. The hotspot is the canvas's centre, rounded down."""
    rgba = np.column_stack([style.colours, np.full(COLOURS, OPAQUE, np.uint8)])
    rgba[0] = 0
    house = np.zeros((COLOURS, 2), np.uint8)
    house[HOUSE, 0], house[HOUSE, 1] = style.colours[HOUSE].max(axis=1), OPAQUE

    decoded: dict[tuple[int, ...], Patch] = {}
    for number, record in enumerate(shp.records):
        if record not in decoded:
            decoded[record] = Patch.trimmed(shp.indices(number)[:, :, None], record.x, record.y)
    pictures = [decoded[record] for record in shp.records]
    half = len(pictures) // 2 if style.shadows else 0
    shadows = pictures[half:] if half else []
    width, height = shp.size
    return [
        (partial(ShadowFrame, behind=half) if half <= number < 2 * half else Frame)(
            shp.size,
            _painted(picture, rgba) or _NOTHING,
            (width // 2, height // 2),
            shadow=_painted(shadows[number], _SHADOW) if number < len(shadows) else None,
            team=_team(picture, house) if style.team else None,
        )
        for number, picture in enumerate(pictures)
    ]


def _painted(picture: Patch, table: Pixels) -> Patch | None:
    if not picture.pixels.size:
        return None
    return Patch(table.take(picture.pixels[:, :, 0], axis=0), picture.x, picture.y)


def _team(picture: Patch, house: Pixels) -> Patch | None:
    patch = _painted(picture, house)
    return patch if patch and patch.pixels.any() else None


class Reel:
    """The frames of a look in the making. Those of its SHP come first, and keep their numbers."""

    def __init__(self, shp: Shp, frames: list[Frame]) -> None:
        self.frames = frames
        self._file = shp.file
        self._empty = replace(frames[0], body=_NOTHING, shadow=None, team=None)
        self._blank: int | None = None
        self._numbered = len(frames)  # how many of the frames stand under the game's own numbers

    def reach(self, numbers: Iterable[int]) -> None:
        """Adds empty frames, so that numbers past the SHP can stay as they are. Call this first, and once."""
        highest = max((number for number in numbers if number < _MAX_NUMBERED), default=0)
        self.frames += [self._empty] * (highest + 1 - self._numbered)
        self._numbered = len(self.frames)

    def number(self, frame: int) -> int:
        """The look's number for one of the game's: the same if it is in reach, else an empty frame's."""
        return frame if 0 <= frame < self._numbered else self.blank()

    def blank(self) -> int:
        """The number of an empty frame."""
        if self._blank is None:
            self._blank = self.add([self._empty])
        return self._blank

    def add(self, frames: list[Frame]) -> int:
        """Appends frames that have no number in the game, and returns the first one's."""
        if len(self.frames) + len(frames) > MAX_FRAMES:
            raise TickfolkError(f"The look would have over {MAX_FRAMES:,} frames. Split the SHP.", self._file)
        self.frames += frames
        return len(self.frames) - len(frames)
