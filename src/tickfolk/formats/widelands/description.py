"""The animations and sheets of an `init.lua`."""

from __future__ import annotations

import reprlib
from pathlib import Path
from typing import Any

from tickfolk.art.frame import Pixels
from tickfolk.art.look import Look
from tickfolk.core.errors import TickfolkError, suggest
from tickfolk.core.limits import MAX_COORDINATE, MAX_FRAMES
from tickfolk.formats.film import Film
from tickfolk.formats.widelands.gallery import (
    DIRECTIONS,
    Fault,
    Gallery,
    Pair,
    Strip,
    frame_ms,
    numbered,
    sound_files,
)
from tickfolk.formats.widelands.lua import Table
from tickfolk.formats.widelands.script import Script, from_data_root

_SCALES = (0.5, 1, 2, 4)
_COUNTERS = ("", "_?", "_??", "_???")
_KEYS = (
    *("hotspot", "fps", "basename", "directional", "play_once", "representative_frame", "directory"),
    *("sound_effect", "frames", "rows", "columns", "pictures", "scale"),
)
_REPLACEMENTS = {
    "pictures": "`basename` and `directory`",
    "scale": "file names that end in _0.5, _1, _2 or _4",
}
_NOUNS = {str: "a string", bool: "true or false", Table: "a table"}


class DescriptionReader:
    """A `thorough` one also opens the scales that it does not need, to find their faults."""

    def __init__(self, gallery: Gallery, thorough: bool) -> None:
        self._gallery = gallery
        self._thorough = thorough
        types = Script(gallery.file).types
        if not types:
            raise TickfolkError("This describes nothing. Add a call such as `new_worker_type`.", gallery.file)
        self._top = types[0]
        for other in types[1:]:
            gallery.note(
                other.line, "note", "assumed", "Only a file's first description is read.", other.file
            )

    def look(self) -> Look:
        gallery, top = self._gallery, self._top
        name, seen = gallery.file.absolute().parent.name, set()
        try:
            name = _get(top, "name", str, name)
            if "ware_hotspot" in top:
                gallery.ware_hotspot = _pair(top, "ware_hotspot")
            groups = {key: _get(top, key, Table, {}) for key in ("animations", "spritesheets")}
        except Fault as fault:
            gallery.blame(top.line, name, fault, top.file)
            return gallery.look(name)
        for key, group in groups.items():
            for clip in sorted(group, key=lambda clip: clip != "idle"):
                try:
                    if clip in seen:
                        raise Fault.of("conflicting-keys", "It is in `animations` too. Remove one.")
                    seen.add(clip)
                    self._clip(str(clip), _get(group, clip, Table), key == "spritesheets")
                except TickfolkError as error:
                    gallery.blame(group.lines.get(clip, group.line), str(clip), error, group.file)
        if "idle" not in seen:
            gallery.note(top.line, "error", "missing-key", "There is no `idle` animation. Add one.", top.file)
        return gallery.look(name)

    def _clip(self, name: str, entry: Table, is_sheet: bool) -> None:
        gallery = self._gallery
        for key in entry:
            line = entry.lines.get(key, entry.line)
            if key in _REPLACEMENTS:
                message = f"{name}: `{key}` is deprecated. Use {_REPLACEMENTS[key]}."
                gallery.note(line, "warning", "deprecated", message, entry.file)
            elif key not in _KEYS:
                message = f"{name}: {key!r} has no effect. {suggest(key, _KEYS)}"
                gallery.note(line, "warning", "unknown-key", message, entry.file)
        hotspot = _pair(entry, "hotspot")
        if "pictures" in entry:
            strips = {"": self._listed(entry)}
        else:
            folder = _get(self._top, "animation_directory", str, "") or _get(entry, "directory", str, "")
            stem = from_data_root(gallery.file, folder) / _get(entry, "basename", str, name)
            ways = DIRECTIONS if _get(entry, "directional", bool, False) else ("",)
            strips = {
                way: self._scaled(f"{stem}_{way}" if way else str(stem), entry, is_sheet) for way in ways
            }
        for strip in strips.values():
            strip.hotspot = hotspot
        count = len(next(iter(strips.values())).film.pictures)
        fps = _whole(entry, "fps") if "fps" in entry else 0
        if fps and count == 1:
            raise Fault.of("bad-value", "One frame has no `fps`. Remove it.", entry.lines.get("fps"))
        events = {self._sound(_get(entry, "sound_effect", Table)): (0,)} if "sound_effect" in entry else {}
        gallery.add(name, strips, [frame_ms(fps)] * count, events, int(_get(entry, "play_once", bool, False)))

    def _listed(self, entry: Table) -> Strip:
        pictures = _get(entry, "pictures", Table)
        if not pictures:
            raise Fault.of(
                "missing-frames", "`pictures` finds no file. Check it.", entry.lines.get("pictures")
            )
        files = [from_data_root(entry.file, _get(pictures, key, str)) for key in pictures]
        strip = self._gallery.strip(files)
        scale = entry.get("scale", 1)
        if type(scale) not in (int, float) or not 0.01 <= scale <= 100:
            raise _wrong(entry, "scale", "a number from 0.01 to 100")
        strip.scale = scale
        return strip

    def _scaled(self, stem: str, entry: Table, is_sheet: bool) -> Strip:
        def pattern(stem: str) -> Path | None:
            tries = (Path(f"{stem}{counter}.png") for counter in (_COUNTERS[:1] if is_sheet else _COUNTERS))
            return next((path for path in tries if numbered(path)), None)

        found = {scale: pattern(f"{stem}_{scale:g}") for scale in _SCALES}
        found[1] = found[1] or pattern(stem)
        patterns = {scale: path for scale, path in found.items() if path}
        if 1 not in patterns:
            name = Path(stem).name
            message = (
                f"There is no {name}_1.png{'' if is_sheet else f' or {name}_00.png'} in {Path(stem).parent}."
            )
            raise Fault.of("missing-frames", f"{message} Add it, or check `basename`.")
        best = min((scale for scale in patterns if scale >= self._gallery.scale), default=max(patterns))
        strips = {}
        for scale in patterns if self._thorough else [best]:
            strip = strips[scale] = self._gallery.strip(self._gallery.series(patterns[scale], entry.line))
            strip.scale = scale
            if is_sheet:
                strip.film = Film(_cut(strip.film.pictures[0], entry, patterns[scale]))
                strip.masks = strip.masks and _cut(strip.masks[0], entry, patterns[scale])
        if len({len(strip.film.pictures) for strip in strips.values()}) > 1:
            raise Fault.of(
                "missing-frames", f"The scales of {Path(stem).name!r} differ in frames. Add the rest."
            )
        return strips[best]

    def _sound(self, effect: Table) -> str:
        if "path" in effect:
            name = _get(effect, "path", str)
        else:
            name = f"{_get(effect, 'directory', str)}/{_get(effect, 'name', str)}"
        return self._gallery.sound(from_data_root(effect.file, name, sound_files), effect.line, effect.file)


def _cut(sheet: Pixels, entry: Table, path: Path) -> list[Pixels]:
    frames, rows, columns = (_whole(entry, key) for key in ("frames", "rows", "columns"))
    (height, odd_rows), (width, odd_columns) = divmod(sheet.shape[0], rows), divmod(sheet.shape[1], columns)
    if frames > rows * columns:
        message = f"{frames} frames do not fit in {rows} rows of {columns}. Correct the numbers."
        raise Fault.of("missing-frames", message, entry.lines.get("frames"))
    if odd_rows or odd_columns:
        size = f"{sheet.shape[1]} by {sheet.shape[0]}"
        message = (
            f"{path.name!r} is {size}, which is not {rows} equal rows of {columns}. Correct the numbers."
        )
        raise Fault.of("bad-size", message, entry.lines.get("rows"))
    corners = ((i // columns * height, i % columns * width) for i in range(frames))
    return [sheet[top : top + height, left : left + width] for top, left in corners]


def _wrong(table: Table, key: Any, wanted: str) -> Fault:
    if key not in table:
        return Fault.of("missing-key", f"`{key}` is missing. Add it, as {wanted}.", table.line)
    return Fault.of(
        "bad-value", f"`{key}` is {reprlib.repr(table[key])}. Give {wanted}.", table.lines.get(key)
    )


def _get(table: Table, key: Any, sort: type, default: Any = None) -> Any:
    if key not in table and default is not None:
        return default
    if not isinstance(table.get(key), sort):
        raise _wrong(table, key, _NOUNS[sort])
    return table[key]


def _whole(table: Table, key: str) -> int:
    if type(table.get(key)) is not int or not 1 <= table[key] <= MAX_FRAMES:
        raise _wrong(table, key, f"a whole number from 1 to {MAX_FRAMES:,}")
    return int(table[key])


def _pair(table: Table, key: str) -> Pair:
    pair = table.get(key)
    parts = list(pair.values()) if isinstance(pair, Table) else []
    if len(parts) != 2 or not all(
        type(part) in (int, float) and abs(part) <= MAX_COORDINATE for part in parts
    ):
        raise _wrong(table, key, "two numbers, { X, Y }")
    return parts[0], parts[1]
