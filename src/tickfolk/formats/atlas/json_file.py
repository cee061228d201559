"""Reads an atlas's JSON and pictures into frames, tags and slices."""

from __future__ import annotations

import json
import re
from pathlib import Path
from typing import Any

import msgspec
import numpy as np

from tickfolk.art.frame import Patch
from tickfolk.core.errors import TickfolkError
from tickfolk.core.findings import naming
from tickfolk.formats.atlas.runs import named_runs
from tickfolk.formats.atlas.schema import Atlas, Entry, Page, Size
from tickfolk.formats.atlas.sheets import Cutter, Region, Sheet
from tickfolk.formats.files import beside, decode, read_bytes, read_text
from tickfolk.formats.film import USUAL_MS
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
# A game's own JSON has "frames" too.
_SECOND_SIGN = re.compile(r'"(frame|meta)"\s*:|"(frames|textures)"\s*:\s*[\[{]\s*([]}]|$)')
_ASEPRITE_NUMBER = re.compile(r" ([0-9]{1,5})\.ase(?:prite)?$")


def claims(path: Path) -> bool:
    head = decode(read_bytes(path, _SNIFFED_BYTES)) if path.is_file() else ""
    is_json = head.lstrip().startswith("{") or path.suffix.lower() == ".json"
    return is_json and bool(_SIGN.search(head) and _SECOND_SIGN.search(head))


def read(path: Path) -> Imported:
    with naming(path):
        return _Reader(path).imported()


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
        self._cutter = Cutter()
        self._notes, self._frames = self._cutter.notes, self._cutter.frames
        self._entries: list[Entry] = []
        self._animations: dict[str, list[str]] = {}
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
        if any(entry.triangles for entry in self._entries):
            notes.append("Polygons are cut as rectangles, and may overlap.")
        if meta.frame_tags:
            self._line_up()
        lengths = [max(entry.duration, 1) if entry.duration else USUAL_MS for entry in self._entries]
        tags = [
            Tag(t.name, tagged_frames(t.name, t.first, t.to, len(lengths), notes), t.direction, t.repeat)
            for t in meta.frame_tags
        ]
        actions: dict[str, str] = {}
        if not tags and (self._animations or self._entries[0].duration is None):
            tags = named_runs([entry.filename for entry in self._entries], self._animations)
            if len(tags) == 1 and not self._animations:
                actions, tags = {tags[0].name: "default"}, [tags[0]._replace(name="default")]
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
        clips = clips_of(tags, lengths, notes)
        return Imported(with_slices(self._frames, slices, notes), lengths, clips, notes, actions)

    def _add(self, path: Path) -> Atlas:
        atlas = _parsed(path)
        self._animations |= atlas.animations
        for page in atlas.textures or [Page(atlas.frames, atlas.meta.image, atlas.meta.size)]:
            size = (page.size.w, page.size.h) if page.size else None
            self._cutter.cut(
                path, Sheet(page.image, [*map(_region, page.frames)], size), len(atlas.textures) < 2
            )
            self._entries += page.frames
        return atlas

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


def _region(entry: Entry) -> Region:
    x, y, width, height = entry.frame.box
    size, anchor = entry.source_size or Size(width, height), entry.anchor or entry.pivot
    return Region(
        entry.filename,
        (x, y, height, width) if entry.rotated else (x, y, width, height),
        int(entry.rotated),
        entry.sprite_source_size.box[:2] if entry.sprite_source_size else (0, 0),
        (size.w, size.h),
        (anchor.x * size.w, anchor.y * size.h) if anchor else None,
    )
