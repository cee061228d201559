"""Writes our own look file, with a packed sheet."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from itertools import groupby
from pathlib import Path
from typing import Any

import numpy as np
import tomlkit
from tomlkit.items import Array, Comment, Item, Table, Trivia

from tickfolk.art.clip import Clip
from tickfolk.art.frame import Frame, Pixels, team_patch
from tickfolk.art.look import Look
from tickfolk.art.program import Program
from tickfolk.core.limits import MAX_SECONDS
from tickfolk.core.schema import FORMAT
from tickfolk.formats.toml import stem_of
from tickfolk.formats.writers.frames import Baker, bounds, pack, plain, png
from tickfolk.formats.writers.losses import FEATURES, Written, lost

_HELD = FEATURES.keys() - {
    "frames held for ever",
    "uneven boundaries between facings",
    "programs' own hotspots",
    "sound files",
}
_RECT = "x, y, width, height on the sheet; left, top on the canvas; the canvas's width, height"
_BODY, _SHADOW, _SHADE, _WEIGHT = slice(0, 4), slice(4, 5), slice(5, 6), slice(6, 7)  # channels of the sheet


def write(look: Look, out: Path) -> Written:
    """Frames keep their numbers. Those that a clip flips in a way that `mirror` cannot say come after them."""
    baker = Baker(look)
    named = [*look.actions.values(), *(n for p in look.programs.values() for n in (p.play, *p.next))]
    clips = dict.fromkeys([*look.clips.values(), *(look.clips[name] for name in named if name in look.clips)])
    clip_tables = {clip.name: _table(_clip(clip, baker)) for clip in clips}
    frames = baker.frames
    rects = [bounds(frame.body, frame.shadow, frame.team) for frame in frames]
    sheet, places = pack([_channels(frame, rect) for frame, rect in zip(frames, rects, strict=True)])
    files = {}
    keys: dict[str, Any] = {}
    for key, (ending, pixels) in _pictures(sheet).items():
        keys[key] = f"{stem_of(out)}.sheet{ending}.png"
        files[out.with_name(keys[key])] = png(pixels)
    if len({frame.hotspot for frame in frames}) == 1:
        keys["hotspot"] = frames[0].hotspot
    rows = [
        (*place, *rect[2:], *rect[:2], *frame.size)
        for frame, rect, place in zip(frames, rects, places, strict=True)
    ]
    tables = {
        "sheet": _table(keys).add(tomlkit.comment(_RECT)).append("rects", _numbered(rows)),
        "clips": clip_tables,
        "programs": {name: _table(_program(program)) for name, program in look.programs.items()},
        "actions": dict(look.actions),
        "frames": _marks(frames, "hotspot" not in keys),
    }
    text = tomlkit.dumps({"format": FORMAT} | {name: table for name, table in tables.items() if table})
    return {out: text.encode(errors="replace"), **files}, lost(look, "A look file", _HELD)


def _channels(frame: Frame, rect: tuple[int, int, int, int]) -> Pixels:
    layers = zip((frame.body, frame.shadow, frame.team), (4, 1, 2), strict=True)
    return np.dstack(
        [patch.within(*rect) if patch else np.zeros((rect[3], rect[2], n), np.uint8) for patch, n in layers]
    )


def _pictures(sheet: Pixels) -> dict[str, tuple[str, Pixels]]:
    """By key: the end of the file's name, and its pixels."""
    body, shadow, shade, weight = (sheet[:, :, part] for part in (_BODY, _SHADOW, _SHADE, _WEIGHT))
    pictures = {"image": ("", body)}
    if shadow.any():
        pictures["shadow"] = (".shadow", np.dstack([np.zeros_like(shadow), shadow]))
    if weight.any():
        mask = np.dstack([np.full_like(weight, 255), weight])
        pictures["team_mask"] = (".team", mask)
        usual = team_patch(body, mask[:, :, [0, 0, 0, 1]]).within(0, 0, body.shape[1], len(body))[:, :, :1]
        if (usual != shade)[weight > 0].any():
            pictures["team_shade"] = (".shade", shade)
    return pictures


def _clip(clip: Clip, baker: Baker) -> dict[str, Any]:
    keys: dict[str, Any] = {}
    headings = list(clip.table.headings)
    drawn = {h: track.frames for h, track in zip(headings, clip.tracks, strict=True) if not track.mirrored}
    flipped = {h: track.frames for h, track in zip(headings, clip.tracks, strict=True) if track.mirrored}
    twins = {(180 - h) % 360: frames for h, frames in drawn.items() if (180 - h) % 360 not in drawn}
    if flipped and flipped == twins and not clip.hotspots:
        headings, tracks = list(drawn), [list(frames) for frames in drawn.values()]
    else:
        flipped, tracks = {}, [baker.track(clip, facing) for facing in range(clip.facings)]
    start, count = tracks[0][0], len(tracks[0])
    stride = tracks[1][0] - start if len(tracks) > 1 else 0
    if tracks == [[start + i * stride + step for step in range(count)] for i in range(len(tracks))]:
        keys |= {"start": start, "count": count} | ({"stride": stride} if len(tracks) > 1 else {})
    else:
        keys["frames"] = tracks if len(tracks) > 1 else tracks[0]
    if headings != [0]:
        even = headings == [360 * i / len(headings) for i in range(len(headings))]
        keys["facings"] = len(headings) if even else headings
    times = [_time(ms or MAX_SECONDS * 1000) for ms in clip.lengths_ms]
    if len(set(times)) > 1:
        keys["durations"] = times
    elif (ms := clip.lengths_ms[0]) % 1 and 1000 / round(1000 / ms, 3) == ms:
        keys["fps"] = round(1000 / ms, 3)
    else:
        keys["duration"] = times[0]
    optional = {
        "mirror": bool(flipped),
        "loop": clip.passes,
        "direction": clip.direction != "forward" and clip.direction,
        "timing": clip.timing != "own" and clip.timing,
        "events": clip.events,
        "spans": clip.spans,
    }
    return keys | {key: value for key, value in optional.items() if value}


def _program(program: Program) -> dict[str, Any]:
    span = program.for_ms and [_time(max(ms, 1)) for ms in program.for_ms]
    keys = {"play": program.play, "for": span, "times": program.times, "next": program.next}
    keys |= {"no_repeat": program.no_repeat, "sound": program.sound}
    return {key: value for key, value in keys.items() if value}


def _marks(frames: list[Frame], hotspots: bool) -> dict[str, Table]:
    """A table for each run of frames that are marked alike."""

    def marks(number: int) -> dict[str, Any]:
        frame = frames[number]
        points = {name: point if point[2] else point[:2] for name, point in frame.points.items()}
        keys = {"hotspot": hotspots and frame.hotspot, "points": points, "boxes": frame.boxes}
        return {key: value for key, value in keys.items() if value}

    runs = [(keys, list(run)) for keys, run in groupby(range(len(frames)), marks) if keys]
    return {f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]): _table(keys) for keys, run in runs}


def _time(ms: float) -> str:
    return f"{ms:.9f}".rstrip("0").rstrip(".") + "ms"


def _table(keys: Mapping[str, Any]) -> Table:
    """Each key has one line, so tables within it are inline."""
    table = tomlkit.table()
    table.update({key: _value(value) for key, value in keys.items()})
    return table


def _value(value: Any) -> Any:
    if isinstance(value, Mapping):
        table = tomlkit.inline_table()
        table.update({key: _value(item) for key, item in value.items()})
        return table
    if isinstance(value, list | tuple):
        return [_value(item) for item in value]
    return value if isinstance(value, str | bool) else plain(value)


def _numbered(rows: Iterable[tuple[int, ...]]) -> Array:
    """A line for each row, with its number. `Array.add_line` would take a time that grows as the square."""
    parts: list[Item] = []
    for number, row in enumerate(rows):
        remark = Comment(Trivia(indent="  ", comment=f"# {number}", trail=""))
        parts += [tomlkit.ws("\n    "), tomlkit.item(_value(row)), tomlkit.ws(","), remark]
    return Array([*parts, tomlkit.ws("\n")], Trivia())
