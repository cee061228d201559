"""Joins clips named like `walk_left`, `walk_ne` or `left_walk` into one clip with facings."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Collection, Container, Iterable, Mapping
from dataclasses import replace
from itertools import accumulate, pairwise
from typing import NamedTuple

from tickfolk.art.clip import Clip, Track
from tickfolk.art.facings import NAMED_HEADINGS, ONE_FACING, FacingTable
from tickfolk.core.limits import MAX_FACINGS
from tickfolk.formats.imported import listed
from tickfolk.formats.looks.words import (
    HEADINGS,
    LONGEST_NAME,
    LOOSE_HEADINGS,
    SIDE,
    direction_in,
    tell_of_a_character,
)

_GAP = re.compile(r"[-_ ./]+|(?<=[a-z0-9])(?=[A-Z])")
_DEGREES = re.compile(r"(.+)_([0-9]{1,3}(?:\.[0-9]+)?)deg")
_BARE_ACTION = "walk"  # of clips that are named by nothing but a direction


class Joined(NamedTuple):
    clips: list[Clip]
    parts: dict[str, list[Clip]]  # what went into each joined clip, by its name
    notes: list[str]


class Split(NamedTuple):
    """The clip that a name is a facing of. A side view also serves, mirrored, for the left."""

    whole: str
    heading: float
    is_guess: bool = False
    is_side: bool = False


def split_names(names: Iterable[str], found: Collection[str]) -> dict[str, Split]:
    """The names that are facings. In those that were `found` in others' files, the direction may stand anywhere.

    That is a guess, so the names must be a character's, and it takes a side view, two facings that mirror each
    other, or three: `front_flip` and `back_flip` stay apart.
    """
    found = found if tell_of_a_character(found) else ()
    splits: dict[str, Split] = {}
    families: dict[tuple[str, bool], dict[str, tuple[str, str]]] = {}
    for name in names:
        if ending := split_name(name):
            splits[name] = Split(*ending)
        if name in found and (direction := direction_in(name)) and (direction.is_last or not ending):
            whole = direction.rest or _BARE_ACTION
            family = families.setdefault((direction.rest.casefold(), direction.is_last), {})
            family[name] = whole, direction.word
    wholes = {split.whole.casefold() for split in splits.values()}
    for (rest, is_last), family in families.items():
        given = {word for _, word in family.values()}
        sides = {SIDE, "s"} if given & {"u", "d"} else {SIDE}
        headings = {0 if word in sides else LOOSE_HEADINGS[word] for word in given}
        mirrors = any(h % 180 != 90 and (180 - h) % 360 in headings for h in headings)
        is_free = (is_last and rest) or (rest or _BARE_ACTION) not in wholes
        if is_free and (len(headings) > 2 or mirrors or (given & sides and len(headings) > 1)):
            for name, (whole, word) in family.items():
                if word in sides or name not in splits:
                    splits[name] = Split(
                        whole, 0 if word in sides else LOOSE_HEADINGS[word], True, word in sides
                    )
    return splits


def split_name(name: str) -> tuple[str, float] | None:
    """The action and the heading in a name such as `walk_up_left`, `WalkNE` or `walk_22.5deg`."""
    if len(name) > LONGEST_NAME:
        return None
    if exact := _DEGREES.fullmatch(name):
        return exact[1], float(exact[2]) % 360
    for gap in _GAP.finditer(name):
        if gap.start() and (word := _GAP.sub("", name[gap.end() :]).casefold()) in HEADINGS:
            return name[: gap.start()], HEADINGS[word]
    return None


def facing_name(clip: str, heading: float) -> str:
    """The name that `split_name` takes apart again."""
    compass = {degrees: name for name, degrees in NAMED_HEADINGS.items() if name != "up" and len(name) < 3}
    return f"{clip}_{compass.get(heading) or f'{round(heading, 4):g}deg'}"


def join(clips: Iterable[Clip], splits: Mapping[str, Split], alone: Container[str] = ()) -> Joined:
    """Joining needs two facings (one, for the casefolded names in `alone`), and no clip with the joint name."""
    clips = list(clips)
    taken = {clip.name.casefold() for clip in clips}
    families: dict[str, dict[float, Clip]] = {}
    names: dict[str, str] = {}
    for clip in clips:
        if sum(not track.mirrored for track in clip.tracks) == 1 and (split := splits.get(clip.name)):
            name = names.setdefault(split.whole.casefold(), split.whole)
            families.setdefault(name, {}).setdefault(split.heading, clip)
    joined: dict[Clip, Clip] = {}
    parts: dict[str, list[Clip]] = {}
    notes: list[str] = []
    for name, family in families.items():
        if name.casefold() in taken or not (2 <= len(family) <= MAX_FACINGS or name.casefold() in alone):
            continue
        parts[name] = [replace(part, tracks=part.tracks[:1], table=ONE_FACING) for part in family.values()]
        whole = _in_step(parts[name], name, notes)
        headings, tracks = list(family), whole.tracks
        if 0 in family and 180 not in family and splits[family[0].name].is_side:
            headings, tracks = (
                [*headings, 180],
                (*tracks, Track(tracks[headings.index(0)].frames, mirrored=True)),
            )
        whole = replace(whole, name=name, tracks=tracks, table=FacingTable.nearest(headings))
        joined |= dict.fromkeys(family.values(), whole)
    if guessed := [repr(name) for name, own in parts.items() if any(splits[p.name].is_guess for p in own)]:
        notes.append(
            f"Going by the directions in their names, clips are joined into {listed(guessed)}. Each still plays by "
            "its own name."
        )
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
