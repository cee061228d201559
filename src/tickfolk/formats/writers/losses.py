"""What a look has that a format cannot hold."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from pathlib import Path

from tickfolk.art.facings import FacingTable
from tickfolk.art.look import Look

Written = tuple[dict[Path, bytes], list[str]]  # files, and notes

FEATURES: dict[str, Callable[[Look], object]] = {
    "shadows": lambda look: any(f.shadow and f.shadow.pixels.size for f in look.frames),
    "team colours": lambda look: any(f.team and f.team.pixels.size for f in look.frames),
    "hotspots": lambda look: any(f.hotspot != (f.size[0] // 2, f.size[1]) for f in look.frames),
    "points": lambda look: any(frame.points for frame in look.frames),
    "boxes": lambda look: any(frame.boxes for frame in look.frames),
    "events": lambda look: any(clip.events for clip in look.clips.values()),
    "spans": lambda look: any(clip.spans for clip in look.clips.values()),
    "programs": lambda look: look.programs,
    "programs' own hotspots": lambda look: any(program.hotspot for program in look.programs.values()),
    "sound files": lambda look: look.sounds,
    "actions": lambda look: look.actions,
    "timing by the actor": lambda look: any(clip.timing != "own" for clip in look.clips.values()),
    "frames held for ever": lambda look: any(
        0 in clip.lengths_ms and len(clip.lengths_ms) > 1 for clip in look.clips.values()
    ),
    "uneven boundaries between facings": lambda look: any(
        clip.table != FacingTable.nearest(clip.table.headings) for clip in look.clips.values()
    ),
}


def lost(look: Look, title: str, held: Iterable[str] = ()) -> list[str]:
    """A note of the `FEATURES` that the look has, and that are not among those `held`."""
    missing = [feature for feature, has in FEATURES.items() if feature not in held and has(look)]
    return [f"{title} cannot hold the look's {', '.join(missing)}."] if missing else []
