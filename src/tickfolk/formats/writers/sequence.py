"""Lays a look's frames out as the runs of a soldier, and writes the sections that name them."""

from __future__ import annotations

import re

import numpy as np

from tickfolk.art.clip import Clip
from tickfolk.art.frame import Frame
from tickfolk.art.look import Look
from tickfolk.formats.cnc.games import GAMES
from tickfolk.formats.cnc.pictures import BLOCK_HEADINGS
from tickfolk.formats.cnc.sequence import VALUE_CHARACTERS, Run
from tickfolk.formats.imported import listed
from tickfolk.formats.writers.frames import Baker, check_count, clip_of

_ACTIONS = {name.casefold(): name for game in GAMES for name in game.actions}
# What may show an action of the game, where no clip has its name; best first.
_STAND_INS = {
    "Ready": ("stand", "idle", "default"),
    "Walk": ("walk", "run", "default"),
    "FireUp": ("shoot", "attack", "fire"),
    "Die1": ("die", "death"),
}
_ENDING = "Sequence"


class Sequence:
    """`frames` is the first half of the SHP. A look that came from an SHP keeps its frame numbers."""

    def __init__(self, look: Look, stem: str) -> None:
        self._baker = Baker(look)
        self._shown = list(range(_bodies(look.frames)))
        runs = {clip: self._run(clip) for clip in look.clips.values()}
        entries = {_ACTIONS[c.name.casefold()]: c for c in runs if c.name.casefold() in _ACTIONS}
        for action, names in _STAND_INS.items():
            if clip := next(filter(None, (clip_of(look, name) for name in names)), None):
                entries.setdefault(action, clip)
        entries.setdefault("Guard", entries.setdefault("Ready", next(iter(runs))))
        lines = [f"{action}={runs.get(clip) or self._run(clip)}" for action, clip in entries.items()]
        others = [clip for clip in runs if clip not in entries.values()]
        lines += [f"; {' '.join(clip.name.split())}={runs[clip]}" for clip in others]
        image = re.sub(r"[\[\];=\r\n]", "_", stem.upper())
        section = image[: VALUE_CHARACTERS - len(_ENDING)] + _ENDING
        art = [f"[{image}]", f"Sequence={section}", f"Crawls={'yes' if 'Crawl' in entries else 'no'}"]
        if "FireUp" in entries and (shot := entries["FireUp"].events.get("fire")):
            art.append(f"FireUp={shot[0]}")
        self.text = "\r\n".join([*art, "", f"[{section}]", *lines, ""])
        self.frames = [self._baker.frames[number] for number in self._shown]
        self.notes = ["The game fixes each action's speed and whether it loops, so durations are left out."]
        if others:
            unplayed = listed(clip.name for clip in others)
            self.notes.append(
                f"The game has no action for {unplayed}: the frames are there, the entries comments."
            )
        if odd := [c.name for c in runs if c.facings > 1 and set(c.table.headings) != set(BLOCK_HEADINGS)]:
            self.notes.append(f"A run has 8 facings, so {listed(odd)} take the nearest for each.")

    def _run(self, clip: Clip) -> Run:
        """Where the clip's blocks lie: in place if they already do, and otherwise added at the end."""
        facings = [clip.table.facing(heading) for heading in BLOCK_HEADINGS] if clip.facings > 1 else [0]
        tracks = [self._baker.track(clip, facing) for facing in facings]
        blocks = [[track[step] for step in clip.cycle()] for track in tracks]
        start, count = blocks[0][0], len(blocks[0])
        run = Run(start, count, blocks[1][0] - start if blocks[1:] else 0)
        there = [self._shown[run.frames(i).start : run.frames(i).stop] for i in range(len(blocks))]
        if run.jump < 0 or there != blocks:
            run = Run(len(self._shown), count, count if blocks[1:] else 0)
            self._shown += [number for block in blocks for number in block]
            check_count(len(self._shown))
        return run


def _bodies(frames: tuple[Frame, ...]) -> int:
    """Half the frames, if the second half is the shadows of the first, as in an SHP. Otherwise none."""
    half = len(frames) // 2
    for frame, twin in zip(frames[:half], frames[half:], strict=False):
        shadow = frame.shadow.pixels[:, :, 0] if frame.shadow else np.zeros((0, 0))
        if not np.array_equal(shadow != 0, twin.body.pixels[:, :, 3] != 0):
            return 0
    return half
