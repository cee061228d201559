"""Cuts the pictures that a look file names into frames."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from tickfolk.art import colors
from tickfolk.art.frame import Frame, Patch, Pixels, Point, team_patch
from tickfolk.core.errors import TickfolkError
from tickfolk.core.findings import Keys, Report
from tickfolk.core.limits import MAX_FRAMES
from tickfolk.formats.images import Film
from tickfolk.formats.look_schema import LookFile, Pictures

Open = Callable[[str], Film]


@dataclass(frozen=True, slots=True)
class Reel:
    """The frames of one image key, which are `numbers` in the look."""

    name: str
    numbers: range
    lengths_ms: list[float] | None
    passes: int


class Cutter:
    """Collects a look's frames: the sheet's first, then those of each clip that has an image of its own."""

    def __init__(self, file: LookFile, report: Report, open_film: Open) -> None:
        self.frames: list[Frame] = []
        self.own_hotspots: set[int] = set()
        self._file = file
        self._report = report
        self._open = open_film

    def reel(self, own: Pictures, keys: Keys) -> Reel:
        """Add the frames of `own.image`. What it leaves out about cutting comes from [sheet]."""
        film, cells = self._cells(own, keys, "image")
        if len(self.frames) + len(cells) > MAX_FRAMES:
            raise self._report.refusal(
                keys, "too-many-frames", f"A look has up to {MAX_FRAMES:,} frames. Split it."
            )
        shadows, masks = (self._companions(own, keys, key, cells) for key in ("shadow", "team_mask"))
        first = len(self.frames)
        for i, cell in enumerate(cells):
            height, width = cell.shape[:2]
            self.frames.append(
                Frame(
                    (width, height),
                    Patch.trimmed(cell),
                    self.setting(own, "hotspot") or (width // 2, height),
                    Patch.trimmed(shadows[i][:, :, 3:]) if shadows else None,
                    team_patch(cell, masks[i]) if masks else None,
                )
            )
        lengths = film.lengths_ms if len(cells) == len(film.pictures) else None
        return Reel(own.image or "", range(first, len(self.frames)), lengths, film.passes if lengths else 0)

    def setting(self, own: Pictures, key: str) -> Any:
        value = getattr(own, key)
        return getattr(self._file.sheet, key) if value is None else value

    def mark(self) -> None:
        """Give the frames their points, boxes and hotspots: first the sheet's, then each frame's own."""
        sheet = self._file.sheet
        points: list[dict[str, Point]] = [{} for _ in self.frames]
        for name, given in sheet.points.items():
            each: Any = given if given and isinstance(given[0], tuple) else [given] * len(points)
            if len(each) > len(points) or not all(_is_point(point) for point in each):
                message = f"Give [x, y], or a list with one of those for each of up to {len(points)} frames."
                self._report.error(("sheet", "points", name), "bad-value", message)
                continue
            for found, point in zip(points, each, strict=False):
                found[name] = _with_depth(point)
        self.frames = [
            replace(f, points=p, boxes=sheet.boxes) for f, p in zip(self.frames, points, strict=True)
        ]
        for key, marks in self._file.frames.items():
            for number in self._numbers(key):
                frame = self.frames[number]
                self.frames[number] = replace(
                    frame,
                    hotspot=marks.hotspot or frame.hotspot,
                    points={**frame.points, **{name: _with_depth(p) for name, p in marks.points.items()}},
                    boxes={**frame.boxes, **marks.boxes},
                )
                if marks.hotspot:
                    self.own_hotspots.add(number)

    def _numbers(self, key: str) -> range:
        ends = re.fullmatch(r"([0-9]{1,9})(?:-([0-9]{1,9}))?", key)
        numbers = range(int(ends[1]), int(ends[2] or ends[1]) + 1) if ends else range(0)
        if numbers and numbers[-1] < len(self.frames):
            return numbers
        message = f"Give a frame from 0 to {len(self.frames) - 1}, or a range of them such as 0-3."
        self._report.error(("frames", key), "frame-out-of-range", message)
        return range(0)

    def _companions(self, own: Pictures, keys: Keys, key: str, bodies: list[Pixels]) -> list[Pixels]:
        if getattr(own, key) is None:
            return []
        cells = self._cells(own, keys, key)[1]
        if [cell.shape for cell in cells] != [body.shape for body in bodies]:
            message = f"{getattr(own, key)!r} is not laid out as {own.image!r} is. Give both the same size and frames."
            raise self._report.refusal((*keys, key), "layout-mismatch", message)
        return cells

    def _cells(self, own: Pictures, keys: Keys, key: str) -> tuple[Film, list[Pixels]]:
        try:
            film = self._open(getattr(own, key))
        except TickfolkError as error:
            raise self._report.refusal((*keys, key), "bad-image", str(error)) from None
        pictures = film.pictures
        if key != "team_mask" and (transparent := self.setting(own, "transparent")):
            try:
                clear = colors.rgb(transparent, "It")
            except TickfolkError as error:
                raise self._report.refusal((*keys, "transparent"), "bad-value", error.message) from None
            pictures = [
                picture * (picture[:, :, :3] != clear).any(axis=2, keepdims=True) for picture in pictures
            ]
        if (cell := self.setting(own, "cell")) is None:
            return film, pictures
        margin, spacing = (self.setting(own, name) or 0 for name in ("margin", "spacing"))
        cells: list[Pixels] = []
        for picture in pictures:
            ys, xs = (
                range(margin, picture.shape[i] - cell[1 - i] + 1, cell[1 - i] + spacing) for i in (0, 1)
            )
            if not 0 < len(xs) * len(ys) <= MAX_FRAMES - len(cells):
                message = (
                    f"Cells of {cell[0]} by {cell[1]} cut {len(xs) * len(ys):,} frames from {getattr(own, key)!r}, "
                    f"which is {picture.shape[1]} by {picture.shape[0]} pixels. Give the size of one frame."
                )
                raise self._report.refusal((*(keys if own.cell else ("sheet",)), "cell"), "bad-cell", message)
            cells += [picture[y : y + cell[1], x : x + cell[0]] for y in ys for x in xs]
        return film, cells


def _is_point(point: object) -> bool:
    return isinstance(point, tuple) and len(point) in (2, 3) and not any(np.ndim(part) for part in point)


def _with_depth(point: tuple[float, ...]) -> Point:
    return point[0], point[1], point[2] if len(point) > 2 else 0
