"""The look of a soldier: a clip for each action that can start."""

from __future__ import annotations

from collections.abc import Callable

from tickfolk.art.clip import Clip, Track
from tickfolk.art.facings import ONE_FACING
from tickfolk.art.look import Look
from tickfolk.art.program import Program
from tickfolk.core.errors import TickfolkError
from tickfolk.core.limits import MAX_FRAMES
from tickfolk.formats.cnc.animation import animation
from tickfolk.formats.cnc.games import TICK_MS, normalise
from tickfolk.formats.cnc.general import settings
from tickfolk.formats.cnc.mod import Mod
from tickfolk.formats.cnc.palette import UNIT_PALETTE
from tickfolk.formats.cnc.pictures import SOLDIER_FACINGS, Reel, Style, find_palette, frames_of
from tickfolk.formats.cnc.sequence import BLOCKS
from tickfolk.formats.cnc.shp import Shp
from tickfolk.formats.cnc.soldier import Action, Soldier

_IDLE_MS = (2000, 5000)
_IDLE_DRAW = {"idle": 5, "Idle1": 3, "Idle2": 3}  # the game's own odds
# The actions that general kinds ask for, and the clips that may show each, best first.
_GENERAL_ACTIONS = {
    "stand": ("Ready", "default"),
    "walk": ("Walk", "Fly", "Ready", "default"),
    "run": ("Walk", "Fly", "Ready", "default"),
    "shoot": ("FireUp", "FireFly"),
    "attack": ("FireUp", "FireFly"),
    "death": ("Die1", "Die2"),
    "die": ("Die1", "Die2"),
}


def soldier_look(mod: Mod, soldier: Soldier, shp: Shp) -> Look:
    """A soldier who cannot start Ready stands as the game shows him, in a clip named `default`."""
    notes = mod.remarks()
    colours = find_palette(mod, [UNIT_PALETTE], notes)
    style = Style(colours, shadows=True, team=True)
    reel = Reel(shp, frames_of(shp, style))
    playing = {name: action for name, action in soldier.actions.items() if action.run.count}
    if "Ready" not in playing:
        playing["default"] = soldier.actions["Ready"]
        notes.append(f"{_why_not_ready(mod, soldier)}, so he stands in the clip 'default'.")
    if outside := [name for name, a in playing.items() if a.run.start < 0 or a.run.last >= len(shp)]:
        notes.append(f"Frames of {', '.join(outside)} lie outside the SHP's {len(shp)}, and show nothing.")
    for action in playing.values():
        if action.run.count > MAX_FRAMES:
            _, file, line = action.written[-1]
            message = f"{action.name} has {action.run.count:,} frames; the most is {MAX_FRAMES:,}. Lower it."
            raise TickfolkError(message, file, line)
    reel.reach(action.run.last for action in playing.values())
    clips = [
        _clip(name, action, _webbed(mod, reel, style, notes) if name == "Struggle" else reel.number)
        for name, action in playing.items()
    ]
    shown = {
        name: [clip for clip in choices if clip in playing] for name, choices in _GENERAL_ACTIONS.items()
    }
    actions = {name: clips[0] for name, clips in shown.items() if clips and clips[0].lower() != name}
    draw = {name: weight for name, weight in _IDLE_DRAW.items() if name == "idle" or name in playing}
    idle = Program("idle", actions["stand"], for_ms=_IDLE_MS, next=draw)
    return Look(soldier.name, reel.frames, clips, [idle], actions, notes)


def _webbed(mod: Mod, reel: Reel, style: Style, notes: list[str]) -> Callable[[int], int]:
    """Struggle's numbers count in the SHP of WebbedInfantry=, whose frames are appended."""
    name = settings(mod).webbed
    if name is None:
        return reel.number
    image = animation(mod, mod.art.spelling(name)).image
    if not (span := mod.image(image)):
        notes.append(
            f"The game draws Struggle from {image.lower()}.shp, which is not here; his own SHP stands in."
        )
        return reel.number
    frames = frames_of(mod.shp(span), style)
    offset = reel.add(frames)
    notes.append(f"Struggle is drawn from {image.lower()}.shp, whose frames are numbered from {offset}.")
    return lambda frame: offset + frame if 0 <= frame < len(frames) else reel.blank()


def _why_not_ready(mod: Mod, soldier: Soldier) -> str:
    if soldier.sequence is None:
        return f"{soldier.name} has no Sequence="
    if soldier.sequence not in mod.art:
        return f"There is no section [{soldier.sequence}]"
    return "Ready has a count of 0"


def _clip(name: str, action: Action, number: Callable[[int], int]) -> Clip:
    run, rule = action.run, action.rule
    blocks = BLOCKS if run.jump > 0 else 1
    steps = len(run.frames(0))
    delay_ticks = normalise(rule.delay_ticks) if rule.normalised else rule.delay_ticks
    events: dict[str, tuple[int, ...]] = {}
    for stage, sound in action.sounds:
        if 0 <= stage < steps:
            events[sound] = tuple(sorted({*events.get(sound, ()), stage}))
    if action.shot_stage is not None and 0 <= action.shot_stage <= steps:
        # A shot at the run's end has no frame of its own.
        events["fire"] = (min(action.shot_stage, steps - 1),)
    return Clip(
        name,
        tuple(Track(tuple(map(number, run.frames(block)))) for block in range(blocks)),
        (delay_ticks * TICK_MS,) * steps,
        SOLDIER_FACINGS if blocks == BLOCKS else ONE_FACING,
        passes=0 if rule.loops else 1,
        timing="stage",
        events=events,
    )
