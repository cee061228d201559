"""Slices the sprite sheets that a look file names into frames."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from tickfolk.art import colors
from tickfolk.art.clip import Clip
from tickfolk.art.frame import Frame, Patch, Pixels, Point, team_patch
from tickfolk.core.errors import TickfolkError
from tickfolk.core.findings import Keys, Report
from tickfolk.core.limits import MAX_FRAMES, MAX_PIXELS
from tickfolk.formats import lpc
from tickfolk.formats.film import Film
from tickfolk.formats.imported import Imported, plain_frame
from tickfolk.formats.looks.schema import LookFile, Pictures

Open = Callable[[str], Film | Imported]
COMPANIONS = ("shadow", "team_mask", "team_shade")  # the keys of pictures that are laid out as `image` is


@dataclass(frozen=True, slots=True)
class Reel:
    """The frames of one image key, which are `numbers` in the look."""

    name: str
    numbers: range
    lengths_ms: list[float] | None
    passes: int
    clips: Sequence[Clip] = ()  # imported from the file, with frames counted within the reel


class SheetCutter:
    """Collects a look's frames: the sheet's first, then those of each clip that has an image of its own."""

    def __init__(self, file: LookFile, report: Report, open_film: Open) -> None:
        self.frames: list[Frame] = []
        self.own_hotspots: set[int] = set()
        self.notes: list[str] = []
        self.actions: dict[str, str] = {}  # imported with the sheet
        self._file = file
        self._report = report
        self._open = open_film

    def reel(self, own: Pictures, keys: Keys) -> Reel:
        """Add the frames of `own.image`. What it leaves out about cutting comes from [sheet]."""
        cut = self._cut(own, keys, "image")
        if len(self.frames) + len(cut.frames) > MAX_FRAMES:
            raise self._report.refusal(
                keys, "too-many-frames", f"A look has up to {MAX_FRAMES:,} frames. Split it."
            )
        shadows, masks, shades = (self._companions(own, keys, key, cut.frames) for key in COMPANIONS)
        first = len(self.frames)
        for i, frame in enumerate(cut.frames):
            shadow = team = None
            if shadows:
                shadow = replace(shadows[i], pixels=shadows[i].pixels[:, :, 3:])
            if masks:
                team = _team(shades[i] if shades else frame.body, masks[i])
            hotspot = self.setting(own, "hotspot") or frame.hotspot
            self.frames.append(replace(frame, hotspot=hotspot, shadow=shadow, team=team))
        self.notes += cut.notes
        if own is self._file.sheet:
            self.actions = dict(cut.actions)
        numbers = range(first, len(self.frames))
        return Reel(own.image or "", numbers, cut.lengths_ms or None, cut.passes, cut.clips)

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
            replace(f, points={**f.points, **p}, boxes={**f.boxes, **sheet.boxes})
            for f, p in zip(self.frames, points, strict=True)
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

    def _companions(self, own: Pictures, keys: Keys, key: str, bodies: list[Frame]) -> list[Patch]:
        if getattr(own, key) is None:
            return []
        frames = self._cut(own, keys, key).frames
        if [frame.size for frame in frames] != [body.size for body in bodies]:
            message = f"{getattr(own, key)!r} is not laid out as {own.image!r} is. Give both the same size and frames."
            raise self._report.refusal((*keys, key), "layout-mismatch", message)
        return [frame.body for frame in frames]

    def _cut(self, own: Pictures, keys: Keys, key: str) -> Imported:
        """An imported file keeps its own frames, unless `cell` or `rects` overrides them.

        In a folder, `cell` without `facings` takes the place of the guessed size, and the clips stay.
        """
        try:
            source = self._open(getattr(own, key))
        except TickfolkError as error:
            raise self._report.refusal((*keys, key), "bad-image", str(error)) from None
        rects = self._file.sheet.rects if own is self._file.sheet else ()
        recut = bool(rects or self.setting(own, "cell"))
        if (
            isinstance(source, Imported)
            and source.sliced
            and recut
            and not (rects or self.setting(own, "facings"))
        ):
            source, recut = source.sliced(lambda picture, name: self._rows(picture, name, own, keys)), False
        if isinstance(source, Imported) and not recut:
            bodies = self._keyed([frame.body.pixels for frame in source.frames], own, keys, key)
            frames = [
                replace(frame, body=Patch.trimmed(body, frame.body.x, frame.body.y))
                for frame, body in zip(source.frames, bodies, strict=True)
            ]
            return replace(source, frames=frames)
        notes = []
        if isinstance(source, Imported):
            notes = source.notes
            source = Film(
                [frame.body.within(0, 0, *frame.size) for frame in source.frames], source.lengths_ms
            )
        pictures = self._keyed(source.pictures, own, keys, key)
        if rects:
            return Imported(self._unpacked(pictures[0], getattr(own, key)), [], [], notes)
        if not recut and len(pictures) == 1 and own is self._file.sheet and lpc.fits(pictures[0]):
            return lpc.read(pictures[0])
        cells = self._cells(pictures, own, keys, key)
        frames = [plain_frame((cell.shape[1], cell.shape[0]), Patch.trimmed(cell)) for cell in cells]
        lengths = source.lengths_ms if len(cells) == len(pictures) else None
        return Imported(frames, lengths or [], [], notes, passes=source.passes if lengths else 0)

    def _unpacked(self, picture: Pixels, name: str) -> list[Frame]:
        rects = self._file.sheet.rects
        if self._file.sheet.cell:
            raise self._report.refusal(
                ("sheet", "rects"), "conflicting-keys", "Give either `cell` or `rects`."
            )
        if len(rects) > MAX_FRAMES or sum(rect[2] * rect[3] for rect in rects) > MAX_PIXELS:
            message = f"A look has up to {MAX_FRAMES:,} frames and {MAX_PIXELS:,} pixels. Split it."
            raise self._report.refusal(("sheet", "rects"), "too-many-frames", message)
        frames = []
        for i, (x, y, width, height, left, top, wide, tall) in enumerate(rects):
            if x + width > picture.shape[1] or y + height > len(picture) or wide * tall > MAX_PIXELS:
                message = (
                    f"{width} by {height} at ({x}, {y}) for a canvas of {wide} by {tall} will not do: {name!r} is "
                    f"{picture.shape[1]} by {len(picture)} pixels. Mend the numbers, or convert the source again."
                )
                raise self._report.refusal(("sheet", "rects", i), "bad-cell", message)
            body = Patch.trimmed(picture[y : y + height, x : x + width], left, top)
            frames.append(plain_frame((wide, tall), body))
        return frames

    def _keyed(self, pictures: list[Pixels], own: Pictures, keys: Keys, key: str) -> list[Pixels]:
        if not key.startswith("team") and (transparent := self.setting(own, "transparent")):
            try:
                clear = colors.rgb(transparent, "It")
            except TickfolkError as error:
                raise self._report.refusal((*keys, "transparent"), "bad-value", error.message) from None
            pictures = [
                picture * (picture[:, :, :3] != clear).any(axis=2, keepdims=True) for picture in pictures
            ]
        return pictures

    def _cells(self, pictures: list[Pixels], own: Pictures, keys: Keys, key: str) -> list[Pixels]:
        if self.setting(own, "cell") is None:
            return pictures
        cells: list[Pixels] = []
        for picture in pictures:
            rows = self._rows(picture, getattr(own, key), own, keys, MAX_FRAMES - len(cells))
            cells += [cell for row in rows for cell in row]
        return cells

    def _rows(
        self, picture: Pixels, name: str, own: Pictures, keys: Keys, most: int = MAX_FRAMES
    ) -> list[list[Pixels]]:
        cell = self.setting(own, "cell")
        margin, spacing = (self.setting(own, key) or 0 for key in ("margin", "spacing"))
        ys, xs = (range(margin, picture.shape[i] - cell[1 - i] + 1, cell[1 - i] + spacing) for i in (0, 1))
        if not 0 < len(xs) * len(ys) <= most:
            message = (
                f"Cells of {cell[0]} by {cell[1]} cut {len(xs) * len(ys):,} frames from {name!r}, "
                f"which is {picture.shape[1]} by {picture.shape[0]} pixels. Give the size of one frame."
            )
            raise self._report.refusal((*(keys if own.cell else ("sheet",)), "cell"), "bad-cell", message)
        return [[picture[y : y + cell[1], x : x + cell[0]] for x in xs] for y in ys]


def _team(shade: Patch, mask: Patch) -> Patch:
    height, width = mask.pixels.shape[:2]
    patch = team_patch(shade.within(mask.x, mask.y, width, height), mask.pixels) if mask.pixels.size else None
    if patch is None or not patch.pixels.size:
        return Patch(np.zeros((0, 0, 2), np.uint8))
    return Patch(patch.pixels, mask.x + patch.x, mask.y + patch.y)


def _is_point(point: object) -> bool:
    return isinstance(point, tuple) and len(point) in (2, 3) and not any(np.ndim(part) for part in point)


def _with_depth(point: tuple[float, ...]) -> Point:
    return point[0], point[1], point[2] if len(point) > 2 else 0
