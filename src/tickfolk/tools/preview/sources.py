"""The looks that a source holds, and which of them each finding of `check` concerns."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Container, Iterable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from tickfolk.api.loading import load_scene
from tickfolk.art.look import Look
from tickfolk.core.errors import TickfolkError, suggest
from tickfolk.core.findings import Finding
from tickfolk.formats import catalog, cnc, toml

Place = tuple[str, int]  # a file and a line
# A look's key, name and clips, and what it was read from.
Shown = tuple[str, str, tuple[str, ...], Container[str]]


def looks_of(path: Path, name: str | None, options: dict[str, Any]) -> dict[str, Callable[[], Look]]:
    """A way to load each look: of a file, a scene, a mod, or a folder of files in any format."""
    if toml.sort_of(path) == "scene":
        scene = load_scene(path)
        worn = scene._worn_looks()
        worn += [prop.look for prop in scene._props]
        return _chosen({look.name: partial(_same, look) for look in worn}, name, path)
    return catalog.looks_in(path, name, options)


def titles_of(path: Path, options: dict[str, Any]) -> dict[str, str]:
    """The `Name=` of a mod's soldiers, by their looks' names. What is wrong with the mod is for its load to say."""
    with suppress(TickfolkError):
        if cnc.claims(path):
            return cnc.titles(path, **_for_a_mod(options))
    return {}


def _for_a_mod(options: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in options.items() if key in cnc.Options.__annotations__}


class Roster:
    """Lists a source's looks again and again. One that has gone stays while it fails to load, to show why."""

    def __init__(self, path: Path, name: str | None, options: dict[str, Any]) -> None:
        self._source = path, name, options
        self._loaders: dict[str, Callable[[], Look]] = {}

    def loaders(self) -> dict[str, Callable[[], Look]]:
        now = looks_of(*self._source)
        kept = [key for key, loader in self._loaders.items() if key in now or _fails(loader)]
        lost = self._loaders.keys() - now.keys()
        self._loaders = {key: self._loaders[key] for key in kept if lost} | now
        return self._loaders


def _fails(loader: Callable[[], Look]) -> bool:
    try:
        loader()
    except TickfolkError:
        return True
    return False


def _same(look: Look) -> Look:
    return look


def _chosen(
    looks: dict[str, Callable[[], Look]], name: str | None, path: Path
) -> dict[str, Callable[[], Look]]:
    if name is None:
        return looks
    for known, loader in looks.items():
        if name.casefold() in (known.casefold(), Path(known).stem.casefold()):
            return {known: loader}
    raise TickfolkError(f"There is no look {name!r}. {suggest(name, looks)}", path)


class Concerns:
    """In a mod, all looks share the same files, so there the line decides. Elsewhere the file or the words do."""

    def __init__(self, path: Path, options: dict[str, Any]) -> None:
        self._is_mod = cnc.claims(path)
        self._lines: dict[str, dict[Place, str | None]] = {}  # a look's lines, and the clip that each sets
        for soldier in cnc.soldiers(cnc.Mod(path, **_for_a_mod(options))).values() if self._is_mod else ():
            lines = self._lines[soldier.name] = {}
            for section in (soldier.rules, soldier.art, soldier.runs):
                lines[section.file, section.line] = None
                lines |= {(entry.file, entry.line): None for entry in section.entries.values()}
            for action in soldier.actions.values():
                lines |= {(entry.file, entry.line): action.name for entry in action.written}

    def placed(self, finding: Finding, looks: Iterable[Shown]) -> Iterator[tuple[str, list[str]]]:
        """The key of each look that a finding concerns, and which of its clips. A note of several is the look's."""
        place, file = (finding.file, finding.line), os.path.abspath(finding.file)
        may_name = self._is_mod or finding.code != "assumed"  # a reader's note is of its own file alone
        for key, name, clips, files in looks:
            lines = self._lines.get(name, {})
            if place in lines and lines[place] in clips:
                yield key, [str(lines[place])]
            elif (
                place in lines or (may_name and _names(finding, name)) or (not self._is_mod and file in files)
            ):
                named = [clip for clip in clips if _names(finding, clip)]
                yield key, [] if finding.code == "assumed" and len(named) > 1 else named


def _names(finding: Finding, name: str) -> bool:
    marked = r"(?<=[\['.]){0}(?![\w-])|(?<![\w-]){0}="
    return name in finding.message and bool(re.search(marked.format(re.escape(name)), finding.message))
