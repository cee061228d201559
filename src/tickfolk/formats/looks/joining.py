"""Joins clips named like `walk_left` and `walk_ne` into one clip with facings."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Container, Iterable
from dataclasses import replace
from itertools import accumulate, pairwise
from typing import NamedTuple

from tickfolk.art.clip import Clip, Track
from tickfolk.art.facings import NAMED_HEADINGS, ONE_FACING, FacingTable
from tickfolk.core.limits import MAX_FACINGS

_COMPASS = ("east", "southeast", "south", "southwest", "west", "northwest", "north", "northeast")
_HEADINGS = {
    **{name.replace("-", ""): heading for name, heading in NAMED_HEADINGS.items()},
    **{"".join(name.split("-")[::-1]): heading for name, heading in NAMED_HEADINGS.items()},
    **{name: 45.0 * i for i, name in enumerate(_COMPASS)},
    "front": 90.0,
    "back": 270.0,
}
_GAP = re.compile(r"[-_ ./]+|(?<=[a-z0-9])(?=[A-Z])")
_DEGREES = re.compile(r"(.+)_([0-9]{1,3}(?:\.[0-9]+)?)deg")
_LONGEST_NAME = 200


class Joined(NamedTuple):
    clips: list[Clip]
    parts: dict[str, list[Clip]]  # what went into each joined clip, by its name
    notes: list[str]


def split_name(name: str) -> tuple[str, float] | None:
    """The action and the heading in a name such as `walk_up_left`, `WalkNE` or `walk_22.5deg`."""
    if len(name) > _LONGEST_NAME:
        return None
    if exact := _DEGREES.fullmatch(name):
        return exact[1], float(exact[2]) % 360
    for gap in _GAP.finditer(name):
        if gap.start() and (word := _GAP.sub("", name[gap.end() :]).casefold()) in _HEADINGS:
            return name[: gap.start()], _HEADINGS[word]
    return None


def facing_name(clip: str, heading: float) -> str:
    """The name that `split_name` takes apart again."""
    compass = {degrees: name for name, degrees in NAMED_HEADINGS.items() if name != "up" and len(name) < 3}
    return f"{clip}_{compass.get(heading) or f'{round(heading, 4):g}deg'}"


def join(clips: Iterable[Clip], alone: Container[str] = ()) -> Joined:
    """Joining needs two facings (one, for the casefolded names in `alone`), and no clip with the joint name."""
    clips = list(clips)
    taken = {clip.name.casefold() for clip in clips}
    families: dict[str, dict[float, Clip]] = {}
    names: dict[str, str] = {}
    for clip in clips:
        if sum(not track.mirrored for track in clip.tracks) == 1 and (split := split_name(clip.name)):
            name = names.setdefault(split[0].casefold(), split[0])
            families.setdefault(name, {}).setdefault(split[1], clip)
    joined: dict[Clip, Clip] = {}
    parts: dict[str, list[Clip]] = {}
    notes: list[str] = []
    for name, family in families.items():
        if name.casefold() in taken or not (2 <= len(family) <= MAX_FACINGS or name.casefold() in alone):
            continue
        parts[name] = [replace(part, tracks=part.tracks[:1], table=ONE_FACING) for part in family.values()]
        whole = _in_step(parts[name], name, notes)
        whole = replace(whole, name=name, table=FacingTable.nearest(list(family)))
        joined |= dict.fromkeys(family.values(), whole)
    return Joined(list(dict.fromkeys(joined.get(clip, clip) for clip in clips)), parts, notes)


def _in_step(parts: list[Clip], name: str, notes: list[str]) -> Clip:
    """The facings of a clip share its steps. Where they differ, each is stretched over the longest."""
    first = parts[0]
    if len({(p.passes, p.timing, p.hotspots[:1], str(p.events), str(p.spans)) for p in parts}) > 1:
        notes.append(
            f"The facings of {name!r} differ in repeats, events or hotspots; it has one set for all."
        )
    if all((part.lengths_ms, part.direction) == (first.lengths_ms, first.direction) for part in parts):
        return replace(first, tracks=tuple(part.tracks[0] for part in parts))
    longest = max(parts, key=lambda part: sum(part.durations))
    total = sum(longest.durations)
    ends = [[round(end * total / sum(p.durations)) for end in accumulate(p.durations)] for p in parts]
    cuts = sorted({0, *(end for each in ends for end in each)})
    tracks = tuple(
        Track(tuple(frames[bisect_right(each, start)] for start in cuts[:-1]))
        for frames, each in zip((part.frames() for part in parts), ends, strict=True)
    )
    notes.append(f"The facings of {name!r} differ in timing, so each is stretched over {total:g} ms.")
    passes = -(-longest.passes // 2) if longest.direction.startswith("pingpong") else longest.passes
    lengths = tuple(end - start for start, end in pairwise(cuts))
    starts = [round(start) for start in accumulate(longest.durations, initial=0)]
    step_at = {position: cuts.index(starts[i]) for i, position in reversed(list(enumerate(longest.cycle())))}
    events = {event: tuple(step_at[at] for at in places) for event, places in longest.events.items()}
    spans = {
        span: (min(step_at[a], step_at[b]), max(step_at[a], step_at[b]))
        for span, (a, b) in longest.spans.items()
    }
    hotspots = longest.hotspots[:1] * len(lengths)
    return Clip(name, tracks, lengths, ONE_FACING, "forward", passes, longest.timing, hotspots, events, spans)
