"""The look of a burning man: he runs, falls and dies."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from tickfolk.art.clip import Clip, Track
from tickfolk.art.look import Look
from tickfolk.art.program import Program
from tickfolk.core.errors import TickfolkError
from tickfolk.formats.cnc.animation import Animation, burning_man
from tickfolk.formats.cnc.animation_look import animation_frames, left_out
from tickfolk.formats.cnc.games import TICK_MS
from tickfolk.formats.cnc.mod import Mod
from tickfolk.formats.cnc.pictures import RUNNER_FACINGS, Reel
from tickfolk.formats.cnc.sequence import BLOCKS, Run
from tickfolk.formats.cnc.shp import Shp

RUN_DELAY_TICKS = 3


def burning_look(mod: Mod, anim: Animation, shp: Shp) -> Look:
    """Clips `run`, `fall` and `death`. The frames of `fall` are copies, with no shadows, after the SHP's."""
    man = burning_man(anim, len(shp))
    if not 0 < man.running_frames <= len(shp):
        _, file, line = anim.art.place("RunningFrames")
        raise TickfolkError(
            f"{anim.name} has RunningFrames={man.running_frames}, and an SHP of {len(shp)} frames. "
            "Give the number of frames in one of his 8 run cycles.",
            file,
            line,
        )
    notes = mod.remarks()
    reel = Reel(shp, animation_frames(mod, anim, shp, notes))
    run = Run(man.start, man.running_frames, man.running_frames)
    death = [man.start + stage for stage in man.death_stages or ()]
    reel.reach([run.last, *death])
    clips = [_running("run", run, reel.number)]
    bodies = [reel.frames[reel.number(frame)] for frame in range(run.start, run.last + 1)]
    first_copy = reel.add([replace(frame, shadow=None) for frame in bodies])
    clips.append(_running("fall", run, lambda frame: first_copy + frame - run.start))
    notes.append(f"The clip 'fall' is the run without its shadows, as frames {first_copy} and up.")
    if death:
        track = Track(tuple(map(reel.number, death)))
        clips.append(Clip("death", (track,), (TICK_MS,) * len(death), passes=1, timing="stage"))
    else:
        notes.append("The SHP has no frames left for his death.")
    actions = {"stand": "run", "walk": "run"} | ({"die": "death"} if death else {})
    return Look(anim.name, reel.frames, clips, [Program("idle", "run")], actions, [*notes, *left_out(anim)])


def _running(name: str, run: Run, number: Callable[[int], int]) -> Clip:
    tracks = tuple(Track(tuple(map(number, run.frames(block)))) for block in range(BLOCKS))
    return Clip(name, tracks, (RUN_DELAY_TICKS * TICK_MS,) * run.count, RUNNER_FACINGS, timing="stage")
