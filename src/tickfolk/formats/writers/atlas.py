"""Writes a packed sheet with JSON, as Aseprite exports them."""

from __future__ import annotations

import json
from itertools import groupby
from pathlib import Path
from typing import Any

from tickfolk.art.frame import Frame
from tickfolk.art.look import Look
from tickfolk.formats.film import USUAL_MS
from tickfolk.formats.imported import HOTSPOT_SLICES
from tickfolk.formats.looks.joining import facing_name
from tickfolk.formats.writers.frames import Baker, bounds, check_count, pack, png
from tickfolk.formats.writers.losses import FEATURES, Written, lost

_Mark = tuple[float, ...]  # a slice's box, then its pivot if it has one


def write(look: Look, out: Path) -> Written:
    """Frames keep their numbers. A tag is a run of frames, so a facing that is no such run is added as one."""
    baker = Baker(look)
    shown = list(range(len(look.frames)))
    lengths: dict[int, int] = {}
    tags = []
    for clip in look.clips.values():
        times = [max(round(ms or USUAL_MS), 1) for ms in clip.lengths_ms]
        for facing, heading in enumerate(clip.table.headings):
            track = baker.track(clip, facing)
            run = range(track[0], track[0] + len(track))
            timed = all(lengths.get(n, ms) == ms for n, ms in zip(run, times, strict=True))
            if not timed or shown[run.start : run.stop] != track:
                run = range(len(shown), len(shown) + len(track))
                shown += track
                check_count(len(shown))
            lengths |= zip(run, times, strict=True)
            name = facing_name(clip.name, heading) if clip.facings > 1 else clip.name
            tag = {"name": name, "from": run[0], "to": run[-1], "direction": clip.direction}
            tags.append(tag | ({"repeat": str(clip.passes)} if clip.passes else {}))
    frames = [baker.frames[number] for number in shown]
    rects = [bounds(frame.body) for frame in frames]
    sheet, places = pack([frame.body.within(*rect) for frame, rect in zip(frames, rects, strict=True)])
    image = out.with_name(f"{out.stem}.atlas.png")
    marks = _marks(frames, bool(FEATURES["hotspots"](Look("", frames, ()))))
    entries = [
        {
            "filename": f"{out.stem} {number}.aseprite",
            "frame": _box((*place, *rect[2:])),
            "rotated": False,
            "trimmed": rect != (0, 0, *frame.size),
            "spriteSourceSize": _box(rect),
            "sourceSize": dict(zip("wh", frame.size, strict=True)),
            "duration": lengths.get(number, USUAL_MS),
        }
        for number, (frame, rect, place) in enumerate(zip(frames, rects, places, strict=True))
    ]
    meta = {
        "app": "tickfolk",
        "image": image.name,
        "format": "RGBA8888",
        "size": {"w": sheet.shape[1], "h": len(sheet)},
        "scale": "1",
        "frameTags": tags,
        "slices": [_slice(name, each) for name, each in marks.items()],
    }
    notes = lost(look, "Aseprite's JSON", ("hotspots", "points", "boxes"))
    if any(ms % 1 for clip in look.clips.values() for ms in clip.lengths_ms):
        notes.append("Durations are rounded to whole milliseconds.")
    if any(part % 1 for each in marks.values() for mark in each for part in mark):
        notes.append("Hotspots, points and boxes are rounded to whole pixels.")
    if any(point[2] for frame in frames for point in frame.points.values()):
        notes.append("Points lose their depth.")
    text = json.dumps({"frames": entries, "meta": meta}, indent=1) + "\n"
    return {out: text.encode(), image: png(sheet)}, notes


def _marks(frames: list[Frame], hotspots: bool) -> dict[str, list[_Mark]]:
    """For each slice, what it is in each frame. With no width it is hidden."""
    names = dict.fromkeys(name for frame in frames for name in (*frame.boxes, *frame.points))
    marks = {name: [_mark(frame, name) for frame in frames] for name in names}
    return marks | (
        {HOTSPOT_SLICES[0]: [(*frame.hotspot, 1, 1, 0, 0) for frame in frames]} if hotspots else {}
    )


def _mark(frame: Frame, name: str) -> _Mark:
    if (point := frame.points.get(name)) is None:
        return frame.boxes.get(name, (0, 0, 0, 0))
    box = frame.boxes.get(name, (point[0], point[1], 1, 1))
    return (*box, point[0] - box[0], point[1] - box[1])


def _slice(name: str, marks: list[_Mark]) -> dict[str, Any]:
    keys = []
    for mark, run in groupby(range(len(marks)), marks.__getitem__):
        pivot = {"pivot": _box(mark[4:])} if mark[4:] else {}
        keys.append({"frame": next(run), "bounds": _box(mark[:4]), **pivot})
    return {"name": name, "color": "#0000ffff", "keys": keys}


def _box(numbers: tuple[float, ...]) -> dict[str, int]:
    return dict(zip("xywh", map(round, numbers), strict=False))
