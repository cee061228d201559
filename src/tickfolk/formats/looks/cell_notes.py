"""Notes on the keyword `cell` for a folder, which ends the guessing of facings and feet as well as of sizes."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from typing import Any

from tickfolk.art.look import Look
from tickfolk.formats.imported import listed
from tickfolk.formats.looks import words
from tickfolk.formats.looks.picture_folders import ROWS, Feet, Reels, are_facings, feet_of

_NOT_GUESSED = "With `cell`, facings and feet are not guessed"


def before_cutting(reels: Reels, look: Look, keys: Mapping[str, Any]) -> list[str]:
    """What to give with a `cell`, to keep the rest of what was guessed."""
    notes = []
    if advice := _keywords(look, reels.faced, None if "hotspot" in keys else reels.feet):
        notes.append(f"{_NOT_GUESSED}. To keep them, also give `{advice}`.")
    if reels.numbered:
        notes.append(
            "A `cell` for the whole folder makes one clip of numbered strips. To keep them apart, give the keys to "
            f"each under `clips`: {listed(map(repr, reels.numbered))}."
        )
    return notes


def after_cutting(reels: Reels, look: Look, keys: Mapping[str, Any], given: Collection[str]) -> list[str]:
    """What would have been guessed of the clips that were `given` a cell, and how to have it."""
    if not given or not words.tell_of_a_character(reels.clips):
        return []
    called = {name: name if len(reels.clips) > 1 else "default" for name in reels.clips}
    clips = {name: look.clips[own] for name, own in called.items() if own in look.clips}
    frames = {name: [look.frames[n] for n in clip.tracks[0].frames] for name, clip in clips.items()}
    standing = None if "hotspot" in keys else feet_of(frames)
    faced, feet = [], None
    for name, clip in clips.items():
        sheet, cell = reels.clips[name].frames[0].size, frames[name][0].size
        if name not in given or sheet == cell:
            continue
        columns, rows = sheet[0] // cell[0], sheet[1] // cell[1]
        if len(frames[name]) == columns * rows and are_facings(name, columns, rows):
            faced.append(name)
        if standing and cell[1] == standing.height and not clip.hotspots:
            feet = standing._replace(x=frames[name][0].hotspot[0])
    seen = [f"the rows of {listed(map(repr, faced))} may be directions"] if faced else []
    seen += [f"the standing figure ends at y = {feet.y}"] if feet else []
    return (
        [f"{_NOT_GUESSED}, but {', and '.join(seen)}. Try `{_keywords(look, faced, feet)}`."] if seen else []
    )


def _keywords(look: Look, faced: list[str], feet: Feet | None) -> str:
    """As a call takes them. `facings` by itself divides every clip, so it is only for a folder of such sheets."""
    found = []
    if faced:
        each = f"clips={{name: {{'facings': {list(ROWS)}}} for name in {faced}}}"
        found.append(f"facings={list(ROWS)}" if len(faced) == len(look.clips) else each)
    if feet:
        found.append(f"hotspot=({feet.x:g}, {feet.y})")
    return ", ".join(found)
