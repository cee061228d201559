"""Reads an atlas's JSON and pictures into frames, tags and slices."""

from __future__ import annotations

import json
import re
from dataclasses import replace
from pathlib import Path, PureWindowsPath
from typing import Any

import msgspec
import numpy as np

from tickfolk.art.frame import Frame, Patch, Pixels
from tickfolk.core.errors import TickfolkError, suggest
from tickfolk.core.limits import MAX_FRAMES, MAX_PIXELS
from tickfolk.core.pictures import check_size
from tickfolk.formats import series
from tickfolk.formats.atlas.schema import Atlas, Entry, Page, Size
from tickfolk.formats.files import beside, decode, read_bytes, read_text
from tickfolk.formats.film import USUAL_MS
from tickfolk.formats.images import read_film
from tickfolk.formats.imported import (
    Imported,
    SliceKey,
    Tag,
    clips_of,
    plain_frame,
    tagged_frames,
    with_slices,
)

_SNIFFED_BYTES = 1 << 16
_SIGN = re.compile(r'"(frames|textures|frameTags)"\s*:\s*[\[{]')
_PICTURE_ENDING = re.compile(r"\.(png|gif|webp|bmp|jpe?g|tga|psd|svg|ase|aseprite)$", re.IGNORECASE)
_ASEPRITE_NUMBER = re.compile(r" ([0-9]{1,5})\.ase(?:prite)?$")


def claims(path: Path) -> bool:
    head = decode(read_bytes(path, _SNIFFED_BYTES)) if path.is_file() else ""
    return (head.lstrip().startswith("{") or path.suffix.lower() == ".json") and bool(_SIGN.search(head))


def read(path: Path) -> Imported:
    try:
        return _Reader(path).imported()
    except TickfolkError as error:
        raise TickfolkError(error.message, error.file or path, error.line) from None


def _table(pairs: list[tuple[str, Any]]) -> Any:
    """Frames keyed by name become a list, so that two of one name both stay."""
    if pairs and all(isinstance(value, dict) and isinstance(value.get("frame"), dict) for _, value in pairs):
        return [{**value, "filename": name} for name, value in pairs]
    return {key: [] if key == "frames" and value == {} else value for key, value in pairs}


def _parsed(path: Path) -> Atlas:
    try:
        return msgspec.convert(json.loads(read_text(path), object_pairs_hook=_table), Atlas, strict=False)
    except msgspec.ValidationError as error:
        raise TickfolkError(f"{error}. Export it again, as JSON (Hash) or JSON (Array).", path) from None
    except (ValueError, RecursionError) as error:
        what, line = getattr(error, "msg", error), getattr(error, "lineno", None)
        raise TickfolkError(f"This is not JSON: {what}. Mend it, or export it again.", path, line) from None


class _Reader:
    def __init__(self, path: Path) -> None:
        self._notes: list[str] = []
        self._entries: list[Entry] = []
        self._frames: list[Frame] = []
        self._animations: dict[str, list[str]] = {}
        self._pixels = 0
        self._meta = self._add(path).meta
        for name in dict.fromkeys(self._meta.related_multi_packs):
            if not (other := beside(path, name)).is_file():
                self._notes.append(f"The related pack {name!r} is missing, so its frames are left out.")
            elif not other.samefile(path):
                self._add(other)

    def imported(self) -> Imported:
        meta, notes = self._meta, self._notes
        if not self._entries:
            raise TickfolkError("It lists no frames. Export it again, with at least one.")
        if meta.scale != 1:
            notes.append(f"It was exported at scale {meta.scale:g}, and its pixels are kept as they are.")
        if meta.frame_tags:
            self._line_up()
        lengths = [max(entry.duration, 1) if entry.duration else USUAL_MS for entry in self._entries]
        tags = [
            Tag(t.name, tagged_frames(t.name, t.first, t.to, len(lengths), notes), t.direction, t.repeat)
            for t in meta.frame_tags
        ]
        if not tags and (self._animations or self._entries[0].duration is None):
            tags = self._named_runs()
        slices = [
            (
                one.name,
                [
                    SliceKey(k.frame, k.bounds.box, (k.pivot.x, k.pivot.y) if k.pivot else None)
                    for k in one.keys
                ],
            )
            for one in meta.slices
        ]
        actions = {}
        if len(tags) == 1 and not meta.frame_tags and not self._animations:
            actions, tags = {tags[0].name: "default"}, [tags[0]._replace(name="default")]
        clips = clips_of(tags, lengths, notes)
        return Imported(with_slices(self._frames, slices, notes), lengths, clips, notes, actions)

    def _add(self, path: Path) -> Atlas:
        atlas = _parsed(path)
        self._animations |= atlas.animations
        for page in atlas.textures or [Page(atlas.frames, atlas.meta.image, atlas.meta.size)]:
            sheet = self._sheet(path, page, alone=len(atlas.textures) < 2)
            self._frames += [self._cut(sheet, entry, path) for entry in page.frames]
            self._entries += page.frames
        return atlas

    def _sheet(self, path: Path, page: Page, alone: bool) -> Pixels:
        """The first file of the stated size; failing that, the first that is there."""
        given = PureWindowsPath(page.image)
        names = [given.name, page.image] if given.drive or given.root else [page.image, given.name]
        names += [path.stem + ending for ending in (".png", ".webp")] * alone
        found = []
        for file in dict.fromkeys(beside(path, name) for name in names if name):
            if _is_file(file):
                sheet = read_film(file).pictures[0]
                found.append((not _is_of_size(sheet, page.size), file, sheet))
                if not found[-1][0]:
                    break
        if not found:
            wanted = given.name or f"{path.stem}.png"
            raise TickfolkError(f"Its sheet is missing. Put {wanted!r} beside it.", path)
        wrong_size, file, sheet = min(found, key=lambda one: one[0])
        if page.image and file != beside(path, page.image):
            self._notes.append(f"It names the sheet {page.image!r}, but {file.name!r} beside it is used.")
        if wrong_size and page.size:
            self._notes.append(
                f"{file.name!r} is {sheet.shape[1]} by {len(sheet)}, not {page.size.w} by {page.size.h} as "
                "stated, so frames may be cut wrongly. Export both again."
            )
        return sheet

    def _cut(self, sheet: Pixels, entry: Entry, path: Path) -> Frame:
        x, y, width, height = entry.frame.box
        size = entry.source_size or Size(width, height)
        check_size(size.w, size.h)
        self._pixels += width * height
        if self._pixels > MAX_PIXELS or len(self._entries) >= MAX_FRAMES:
            raise TickfolkError(f"It passes {MAX_FRAMES:,} frames or {MAX_PIXELS:,} pixels. Split it.", path)
        wide, tall = (height, width) if entry.rotated else (width, height)
        if min(x, y) < 0 or x + wide > sheet.shape[1] or y + tall > len(sheet):
            raise TickfolkError(
                f"The frame {entry.filename!r} is {wide} by {tall} at ({x}, {y}), outside the sheet's "
                f"{sheet.shape[1]} by {len(sheet)} pixels. Export both files again.",
                path,
            )
        pixels = np.rot90(sheet[y : y + tall, x : x + wide], entry.rotated)
        left, top = entry.sprite_source_size.box[:2] if entry.sprite_source_size else (0, 0)
        if (
            entry.triangles
            and (note := "Polygons are cut as rectangles, and may overlap.") not in self._notes
        ):
            self._notes.append(note)
        frame = plain_frame((max(size.w, 1), max(size.h, 1)), Patch.trimmed(pixels, left, top))
        anchor = entry.anchor or entry.pivot
        return replace(frame, hotspot=(anchor.x * size.w, anchor.y * size.h)) if anchor else frame

    def _line_up(self) -> None:
        """Tags count the sprite's frames. Where the export left out the empty ones, put them back."""
        numbers = [int(n[1]) for entry in self._entries if (n := _ASEPRITE_NUMBER.search(entry.filename))]
        count, needed = len(self._entries), max(tag.to for tag in self._meta.frame_tags) + 1
        if len(numbers) < count or (
            numbers == list(range(numbers[0], numbers[0] + count)) and needed <= count
        ):
            return
        if numbers != sorted(set(numbers)):
            self._notes.append(
                "The frames' numbers repeat or are out of order, so the tags may not line up. Export it "
                "again, without splitting layers or tags."
            )
            return
        places = {number: place for place, number in enumerate(numbers)}
        blank = plain_frame(self._frames[0].size, Patch(np.zeros((0, 0, 4), np.uint8)))
        every = range(max(numbers[-1] + 1, needed))
        self._frames = [self._frames[places[n]] if n in places else blank for n in every]
        self._entries = [self._entries[places.get(n, 0)] for n in every]
        self._notes.append(f"The export left out {len(every) - count} frames, which are taken to be empty.")

    def _named_runs(self) -> list[Tag]:
        """The file's animations; then the other frames, by what comes before their number."""
        numbers = {entry.filename: number for number, entry in enumerate(self._entries)}
        for animation, names in self._animations.items():
            for name in names:
                if name not in numbers:
                    raise TickfolkError(
                        f"The animation {animation!r} needs the frame {name!r}. {suggest(name, numbers)}"
                    )
        tags = [Tag(clip, [numbers[n] for n in names]) for clip, names in self._animations.items() if names]
        used = {number for tag in tags for number in tag.frames}
        stems = [_PICTURE_ENDING.sub("", entry.filename) for entry in self._entries]
        runs: dict[str, list[int]] = {}
        for number, stem in enumerate(stems):
            if number not in used:
                runs.setdefault(series.unnumbered(stem), []).append(number)
        return tags + [
            Tag(name, sorted(run, key=lambda number: series.numeric_key(stems[number])))
            for name, run in runs.items()
        ]


def _is_of_size(sheet: Pixels, size: Size | None) -> bool:
    """A sheet may have been padded to a power of two since."""
    stated = zip((size.h, size.w), sheet.shape, strict=False) if size else ()
    return all(side in (wanted, 1 << (wanted - 1).bit_length()) for wanted, side in stated)


def _is_file(path: Path) -> bool:
    try:
        return path.is_file()
    except OSError:  # a path from another machine may be too long here, or forbidden
        return False
