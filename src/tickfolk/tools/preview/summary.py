"""A look as JSON-ready data, for `info` and for the preview page."""

from __future__ import annotations

from typing import Any

from tickfolk.art.clip import Clip
from tickfolk.art.flow import Flow
from tickfolk.art.look import Look
from tickfolk.art.program import Program
from tickfolk.tools.preview.odds import cases, odds_of


def describe(look: Look) -> dict[str, Any]:
    frames, flow = look.frames, Flow(look.programs)
    return {
        "name": look.name,
        "frames": len(frames),
        "size": [max((frame.size[axis] for frame in frames), default=0) for axis in (0, 1)],
        "shadow": any(frame.shadow is not None and frame.shadow.pixels.size > 0 for frame in frames),
        "team_color": any(frame.team is not None and frame.team.pixels.size > 0 for frame in frames),
        "points": sorted({name for frame in frames for name in frame.points}),
        "boxes": sorted({name for frame in frames for name in frame.boxes}),
        "clips": [_clip(clip) for clip in look.clips.values()],
        "programs": [_program(program, flow) for program in look.programs.values()],
        "actions": dict(look.actions),
        "notes": list(look.notes),
    }


def program_lines(program: dict[str, Any]) -> list[str]:
    """What `info` says of a described program."""
    played = f"program {program['play']}" if program["nested"] else program["play"]
    if program["for_ms"]:
        played += f" for {'-'.join(f'{ms:g}' for ms in dict.fromkeys(program['for_ms']))} ms"
    elif program["times"] not in (None, 1):
        played += f" {program['times']} times"
    picks = [
        (when, ", ".join(f"{name} {share}" for name, share in zip(program["next"], shares, strict=True)))
        for when, shares in cases(program["odds"])
    ]
    head = f" program {program['name']}: {played}, then"
    if len(picks) == 1:
        return [f"{head} {picks[0][1] or 'again'}"]
    return [f"{head} one of these, and no pick repeats", *(f"   {when}: {odds}" for when, odds in picks)]


def _clip(clip: Clip) -> dict[str, Any]:
    return {
        "name": clip.name,
        "facings": clip.facings,
        "frames": [clip.tracks[0].frames[position] for position in clip.cycle()],
        "durations": clip.durations,
        "passes": clip.passes,
        "direction": clip.direction,
        "timing": clip.timing,
        "events": [*clip.events, *clip.spans],
    }


def _program(program: Program, flow: Flow) -> dict[str, Any]:
    return {
        "name": program.name,
        "play": program.play,
        "for_ms": program.for_ms,
        "times": program.times,
        "next": dict(program.next),
        "sound": program.sound,
        "no_repeat": program.no_repeat,
        "nested": program.nested,
        "odds": odds_of(flow, program),
    }
