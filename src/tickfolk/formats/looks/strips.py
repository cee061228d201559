"""Guesses the size of the frames in strips: pictures with all the frames of an action side by side."""

from __future__ import annotations

import re
from collections.abc import Sequence
from math import gcd

import numpy as np
from numpy.typing import NDArray

from tickfolk.art.frame import Frame, Patch, Pixels
from tickfolk.formats.imported import plain_frame
from tickfolk.formats.looks.words import GAPS, actions_in

Cell = tuple[int, int]

_CELL = re.compile(r"(\()?(?<![0-9])([0-9]{1,4}) ?x ?([0-9]{1,4})(?![0-9])(?:px)?\)?", re.IGNORECASE)
_COUNT = re.compile(r"[-_ ]strip([0-9]{1,4})$", re.IGNORECASE)  # as GameMaker names them
_LEAST_ALPHA = 8
_LEAST_SIDE = 6
_MOST_STRETCH = 4  # of a frame's longer side to its shorter
_MOST_TOUCHING = 0.25  # of the fullest line: figures that fill their frames touch here and there
_LEAST_CLEAR_CUTS = 0.75  # a sword may reach into the next frame
_LEAST_DRAWN_CELLS = 0.75  # a death may end in empty frames
_LEAST_LIKENESS = 0.4
_LEAST_SQUARES = 3  # for squares to be frames, with nothing else to go by


def plain_stem(stem: str) -> str:
    """Without what it says of the frames: "Run" of "Run (32x32)" or "Run_strip8". "Run_32x32_0" is a frame."""
    found = _cell_in(stem) or _COUNT.search(stem)
    if not found or (after := stem[found.end() :]).strip(GAPS).isdigit():
        return stem
    return (stem[: found.start()].rstrip(GAPS) + after).strip(GAPS) or stem


def stated_cell(stem: str, size: Cell) -> Cell | None:
    """The size of a frame, where the name gives one that fits. Unless in brackets, it must make one row or column."""
    if found := _cell_in(stem):
        cell = int(found[2]), int(found[3])
        if not (found[1] or cell[0] == size[0] or cell[1] == size[1]):
            return None
    elif (found := _COUNT.search(stem)) and int(found[1]):
        cell = size[0] // int(found[1]), size[1]
    else:
        return None
    return cell if all(cell) and not (size[0] % cell[0] or size[1] % cell[1]) else None


def _cell_in(stem: str) -> re.Match[str] | None:
    found = _CELL.search(stem)
    return found if found and (found[1] or actions_in(stem)) else None


def likely_cell(stem: str, picture: Pixels) -> Cell | None:
    """The size of a frame, if a picture by itself seems to hold several."""
    frame = plain_frame((picture.shape[1], len(picture)), Patch(picture))
    cell = stated_cell(stem, frame.size) or guessed_cells([frame], bool(actions_in(stem)))[0]
    return None if cell == frame.size else cell


def guessed_cells(strips: Sequence[Frame], squares: bool) -> list[Cell | None]:
    """The size of a frame in each of some pictures that are equally high, or None where it seems to be one frame.

    Transparent gutters decide: those of all the pictures together, or else each one's own. With none, frames are
    `squares` if that is asked for and the widths allow it.
    """
    across, down = ([_Ink(strip, axis) for strip in strips] for axis in (0, 1))
    shared = _cell(across, down) or (_squares([strip.size for strip in strips]) if squares else None)
    cells = []
    for strip, columns, rows in zip(strips, across, down, strict=True):
        suits = shared and (shared[0] == strip.size[0] or _likeness([columns], shared[0]))
        cell = shared if suits else _cell([columns], [rows]) or shared
        cells.append(None if cell == strip.size else cell)
    return cells


class _Ink:
    """Along one axis of a picture: how much is drawn in each line, and whether a shape runs on from the line before."""

    def __init__(self, frame: Frame, axis: int) -> None:
        drawn = frame.body.pixels[:, :, 3] >= _LEAST_ALPHA
        drawn, start = (drawn.T, frame.body.y) if axis else (drawn, frame.body.x)
        end = start + drawn.shape[1]
        self.amounts: NDArray[np.int64] = np.zeros(frame.size[axis], np.int64)
        self.amounts[start:end] = drawn.sum(axis=0)
        self.runs_on = np.zeros(frame.size[axis], bool)
        touching = (drawn[:, 1:] & drawn[:, :-1]).sum(axis=0)
        self.runs_on[start + 1 : end] = touching > _MOST_TOUCHING * self.amounts.max()


def _cell(across: Sequence[_Ink], down: Sequence[_Ink]) -> Cell | None:
    width, height = _period(across), _period(down)
    if width is None and len({len(ink.amounts) for ink in across}) == 1 and height:
        width = len(across[0].amounts)
    height = height or len(down[0].amounts)
    return (width, height) if width and max(width, height) <= _MOST_STRETCH * min(width, height) else None


def _period(inks: Sequence[_Ink]) -> int | None:
    """The length that makes neighbouring cells most alike; or a part of that, as a cycle repeats within a strip."""
    whole = gcd(*(len(ink.amounts) for ink in inks))
    likeness = {side: _likeness(inks, side) for side in range(_LEAST_SIDE, whole + 1) if whole % side == 0}
    good = [side for side in likeness if likeness[side]]
    best = max(good, key=likeness.__getitem__, default=0)
    return min((side for side in good if best % side == 0), default=None)


def _likeness(inks: Sequence[_Ink], side: int) -> float:
    """How much neighbouring cells overlap, from 0 to 1. It is 0 if cuts run through shapes or leave cells empty."""
    crossed = np.concatenate([ink.runs_on[side::side] for ink in inks])
    cells = [ink.amounts.reshape(-1, side) for ink in inks]
    drawn = np.concatenate([each.any(axis=1) for each in cells])
    if not len(crossed) or 1 - crossed.mean() < _LEAST_CLEAR_CUTS or drawn.mean() < _LEAST_DRAWN_CELLS:
        return 0
    shared, either = (sum(int(pick(c[1:], c[:-1]).sum()) for c in cells) for pick in (np.minimum, np.maximum))
    return shared / either if shared > _LEAST_LIKENESS * either else 0


def _squares(sizes: Sequence[Cell]) -> Cell | None:
    side, widths = sizes[0][1], {width for width, _ in sizes}
    if any(width % side for width in widths) or (len(widths) == 1 and max(widths) < _LEAST_SQUARES * side):
        return None
    return side, side
