"""What `info` says of a source."""

from __future__ import annotations

from pathlib import Path
from typing import Any

from rich.console import Console
from rich.table import Table

from tickfolk.api.loading import load, load_scene
from tickfolk.art.clip import Clip
from tickfolk.art.look import Look
from tickfolk.art.program import Program
from tickfolk.core.errors import TickfolkError
from tickfolk.formats import catalog, stock, toml


def looks_in(source: str, name: str | None, options: dict[str, Any]) -> list[dict[str, Any]]:
    """A description of each look. Among several, one that cannot be loaded has only `name` and `error`."""
    path = stock.find("look", source)
    if toml.sort_of(path) == "scene":
        scene = load_scene(path)
        worn = [look for kind in scene.looks for look in scene._looks_of(kind)]
        return [
            describe(look)
            for look in dict.fromkeys(worn)
            if name is None or look.name.casefold() == name.casefold()
        ]
    names = catalog.format_of(path, options).names
    if name is not None or names is None:
        return [describe(load(path, name, **options))]
    listed = names(path, **options)
    if len(listed) == 1:
        return [describe(load(path, listed[0], **options))]
    return [_try(path, each, options) for each in listed]


def _try(path: Path, name: str, options: dict[str, Any]) -> dict[str, Any]:
    try:
        return describe(load(path, name, **options))
    except TickfolkError as error:
        return {"name": name, "error": str(error)}


def describe(look: Look) -> dict[str, Any]:
    frames = look.frames
    return {
        "name": look.name,
        "frames": len(frames),
        "size": [max((frame.size[axis] for frame in frames), default=0) for axis in (0, 1)],
        "shadow": any(frame.shadow is not None and frame.shadow.pixels.size > 0 for frame in frames),
        "team_color": any(frame.team is not None and frame.team.pixels.size > 0 for frame in frames),
        "points": sorted({name for frame in frames for name in frame.points}),
        "boxes": sorted({name for frame in frames for name in frame.boxes}),
        "clips": [_clip(clip) for clip in look.clips.values()],
        "programs": [_program(program) for program in look.programs.values()],
        "actions": dict(look.actions),
        "notes": list(look.notes),
    }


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


def _program(program: Program) -> dict[str, Any]:
    return {
        "name": program.name,
        "play": program.play,
        "for_ms": program.for_ms,
        "times": program.times,
        "next": dict(program.next),
        "sound": program.sound,
        "no_repeat": program.no_repeat,
    }


def show(looks: list[dict[str, Any]]) -> None:
    console = Console(markup=False, highlight=False)
    if not looks:
        console.print("There are no looks here.")
    for look in looks:
        if "error" in look:
            console.print(f"{look['name']}: {look['error']}", style="red")
            continue
        has = [word for word, key in (("shadow", "shadow"), ("team colour", "team_color")) if look[key]]
        has += [
            f"{sort} {name}" for sort, key in (("point", "points"), ("box", "boxes")) for name in look[key]
        ]
        width, height = look["size"]
        console.print(
            ", ".join([f"{look['name']}: {look['frames']} frames of {width} x {height}", *has]), style="bold"
        )
        table = Table("clip", "facings", "steps", "frames", "length", "plays", "events", box=None)
        for clip in look["clips"]:
            length = f"{sum(clip['durations']):.0f} ms" if all(clip["durations"]) else "holds"
            plays = [{0: "loop", 1: "once"}.get(clip["passes"], f"{clip['passes']} passes")]
            plays += [
                clip[key]
                for key, usual in (("direction", "forward"), ("timing", "own"))
                if clip[key] != usual
            ]
            numbers = (
                f"{min(clip['frames'])}-{max(clip['frames'])}"
                if len(set(clip["frames"])) > 1
                else str(clip["frames"][0])
            )
            counts = str(clip["facings"]), str(len(clip["frames"]))
            table.add_row(clip["name"], *counts, numbers, length, ", ".join(plays), ", ".join(clip["events"]))
        console.print(table)
        for program in look["programs"]:
            time = " for {:g}-{:g} ms".format(*program["for_ms"]) if program["for_ms"] else ""
            following = (
                ", ".join(f"{name} ({weight:g})" for name, weight in program["next"].items()) or "again"
            )
            console.print(f" program {program['name']}: {program['play']}{time}, then {following}")
        for note in look["notes"]:
            console.print(f" note: {note}")
        console.print()
