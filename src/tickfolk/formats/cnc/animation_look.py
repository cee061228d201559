"""The look of an ordinary animation: all that it shows, through its passes and its `Next=` types."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import replace

from tickfolk.art.clip import Clip, Track
from tickfolk.art.frame import Frame
from tickfolk.art.look import Look
from tickfolk.art.program import Program
from tickfolk.core.limits import MAX_FRAMES, MAX_SECONDS
from tickfolk.formats.cnc.animation import Animation, animation
from tickfolk.formats.cnc.games import TICK_MS, TICK_RATE
from tickfolk.formats.cnc.mod import Mod
from tickfolk.formats.cnc.palette import ANIMATION_PALETTE, UNIT_PALETTE
from tickfolk.formats.cnc.pictures import OPAQUE, Reel, Style, find_palette, frames_of
from tickfolk.formats.cnc.playback import Cast, Step, play
from tickfolk.formats.cnc.shp import Shp

_FADE_FIFTHS = (1, 2, 3)  # of End; past each, a fading animation is one step more see-through
_FADE_STEP = 25  # per cent


def animation_look(mod: Mod, anim: Animation, shp: Shp) -> Look:
    """One clip, `default`. If it ends in a loop unlike its start, a program `default` leads on to `loop`."""
    notes = mod.remarks()
    cast = {anim.name: (anim, shp)}

    def follow(name: str) -> Cast | None:
        name = mod.art.spelling(name)
        if name not in cast:
            successor = animation(mod, name)
            if not (span := mod.image(successor.image)):
                notes.append(f"Next={name} is left out, as {successor.image.lower()}.shp is not here.")
                return None
            cast[name] = successor, mod.shp(span)
        return cast[name][0], len(cast[name][1])

    playback = play((anim, len(shp)), follow)
    if playback.cut:
        notes.append(f"It is cut off after {MAX_FRAMES:,} steps.")
    reel = Reel(shp, animation_frames(mod, anim, shp, notes))
    reel.reach(step.frame or 0 for step in playback.once + playback.loop if step.type == anim.name)
    numbering = {name: _numbering(mod, cast[anim.name], member, reel, notes) for name, member in cast.items()}

    def clip(name: str, steps: list[Step], passes: int) -> Clip:
        frames = tuple(reel.blank() if s.frame is None else numbering[s.type](s.frame) for s in steps)
        sounds = dict.fromkeys(step.sound for step in steps if step.sound)
        events = {sound: tuple(i for i, step in enumerate(steps) if step.sound == sound) for sound in sounds}
        lengths = tuple(min(step.ticks, MAX_SECONDS * TICK_RATE) * TICK_MS for step in steps)
        return Clip(name, (Track(frames),), lengths, passes=passes, events=events)

    programs = []
    if not playback.loop:
        clips = [clip("default", *_one_pass(playback.once, anim.passes))]
    elif not playback.once:
        clips = [clip("default", playback.loop, 0)]
    else:
        clips = [clip("default", playback.once, 1), clip("loop", playback.loop, 0)]
        programs = [Program("default", "default", next={"loop": 1}), Program("loop", "loop")]
    notes += (note for member, _ in cast.values() for note in left_out(member))
    return Look(anim.name, reel.frames, clips, programs, notes=dict.fromkeys(notes))


def animation_frames(mod: Mod, anim: Animation, shp: Shp, notes: list[str]) -> list[Frame]:
    """The SHP's frames in the type's palette, as see-through and as far down as the type draws them."""
    burning = anim.running_frames is not None
    team = anim.unit_palette or burning
    colours = find_palette(mod, [UNIT_PALETTE if team else ANIMATION_PALETTE], notes)
    frames = frames_of(shp, Style(colours, shadows=anim.shadows or burning, team=team))
    stages = anim.stages(len(shp))
    for number, frame in enumerate(frames):
        faded = sum(5 * (number - anim.start) > fifths * stages for fifths in _FADE_FIFTHS) * _FADE_STEP
        if per_cent := faded if anim.fades else anim.translucency:
            frame.body.pixels[:, :, 3] &= OPAQUE * (100 - per_cent) // 100  # the pixels are not yet shared
        if anim.y_offset_px:
            frames[number] = replace(frame, hotspot=(frame.hotspot[0], frame.hotspot[1] - anim.y_offset_px))
    return frames


def left_out(anim: Animation) -> Iterator[str]:
    """What a type does in the game that a look cannot."""
    least, most = anim.delay_ticks
    if least != most:
        yield f"{anim.name} draws a delay of {least} to {most} ticks a frame; the look has the middle one."
    if anim.passes > 1 and len(set(anim.pause_ticks)) > 1:
        least, most = anim.pause_ticks
        yield f"{anim.name} pauses for {least} to {most} ticks between passes; the look for the middle."
    if anim.trailer:
        yield f"{anim.name} leaves a trail of {anim.trailer}, which the look does not."
    if anim.damage:
        yield f"{anim.name} deals damage, which a look cannot."


def _numbering(
    mod: Mod, first: tuple[Animation, Shp], member: tuple[Animation, Shp], reel: Reel, notes: list[str]
) -> Callable[[int], int]:
    """From a type's frame numbers to the look's. Pictures unlike the first type's are appended."""
    if _drawing(*member) == _drawing(*first):
        return reel.number
    anim, shp = member
    offset = reel.add(animation_frames(mod, anim, shp, notes))
    notes.append(f"The frames of {anim.name} are numbered from {offset}.")
    return lambda frame: offset + frame if 0 <= frame < len(shp) else reel.blank()


def _drawing(anim: Animation, shp: Shp) -> tuple[object, ...]:
    fade = (anim.start, anim.end) if anim.fades else anim.translucency
    return shp.file.lower(), anim.unit_palette, anim.shadows, anim.y_offset_px, fade


def _one_pass(steps: list[Step], passes: int) -> tuple[list[Step], int]:
    """One pass and their number, if all are alike."""
    first = steps[: len(steps) // passes]
    return (first, passes) if first * passes == steps else (steps, 1)
