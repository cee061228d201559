"""`tickfolk info`: lists the looks, clips and programs of a source."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from rich.console import Console
from rich.table import Table

from tickfolk.api.loading import load_scene
from tickfolk.art.look import Look
from tickfolk.core.errors import TickfolkError
from tickfolk.formats import catalog, stock, toml
from tickfolk.tools.preview.sources import titles_of
from tickfolk.tools.preview.summary import describe, program_lines


def looks_in(source: str, name: str | None, options: dict[str, Any]) -> list[dict[str, Any]]:
    """A description of each look. Among several, one that cannot be loaded has only `name` and `error`.

    A soldier's `Name=` is his `title`.
    """
    path = stock.find("look", source)
    if toml.sort_of(path) == "scene":
        scene = load_scene(path)
        worn = scene._worn_looks()
        return [
            describe(look)
            for look in dict.fromkeys(worn)
            if name is None or look.name.casefold() == name.casefold()
        ]
    loaders = catalog.looks_in(path, name, options)
    looks = [describe(load()) if len(loaders) == 1 else _try(each, load) for each, load in loaders.items()]
    titles = titles_of(path, options)
    return [look | {"title": titles[look["name"]]} if look["name"] in titles else look for look in looks]


def _try(name: str, loader: Callable[[], Look]) -> dict[str, Any]:
    try:
        return describe(loader())
    except TickfolkError as error:
        return {"name": name, "error": str(error)}


def show(looks: list[dict[str, Any]]) -> None:
    console = Console(markup=False, highlight=False)
    if not looks:
        console.print("There are no looks here.")
    for look in looks:
        called = f"{look['name']} ({look['title']})" if "title" in look else look["name"]
        if "error" in look:
            console.print(f"{called}: {look['error']}", style="red")
            continue
        has = [word for word, key in (("shadow", "shadow"), ("team colour", "team_color")) if look[key]]
        has += [
            f"{sort} {name}" for sort, key in (("point", "points"), ("box", "boxes")) for name in look[key]
        ]
        width, height = look["size"]
        console.print(
            ", ".join([f"{called}: {look['frames']} frames of {width} x {height}", *has]), style="bold"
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
            console.print("\n".join(program_lines(program)), soft_wrap=True)
        for note in look["notes"]:
            console.print(f" note: {note}")
        console.print()
