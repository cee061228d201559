"""The looks that a source holds, and which of them each finding of `check` concerns."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import Any

from tickfolk.api.loading import load, load_scene
from tickfolk.art.look import Look
from tickfolk.core.errors import TickfolkError, suggest
from tickfolk.core.findings import Finding
from tickfolk.formats import catalog, cnc, series, toml
from tickfolk.formats.looks import plain_pictures

Place = tuple[str, int]  # a file and a line


def looks_of(path: Path, name: str | None, options: dict[str, Any]) -> dict[str, Callable[[], Look]]:
    """A way to load each look: of a file, a scene, a mod, or a folder of files in any format."""
    if toml.sort_of(path) == "scene":
        scene = load_scene(path)
        worn = [look for kind in scene.looks for look in scene._looks_of(kind)]
        worn += [prop.look for prop in scene._props]
        return _chosen({look.name: partial(_same, look) for look in worn}, name, path)
    if path.is_dir() and (files := _loose_looks(path)):
        return _chosen({file.name: partial(load, file, **options) for file in files}, name, path)
    names = catalog.format_of(path, options).names
    listed = names(path, **options) if names and name is None else []
    if len(listed) > 1:
        return {each: partial(load, path, each, **options) for each in listed}
    return {name or toml.stem_of(path): partial(load, path, name, **options)}


def _same(look: Look) -> Look:
    return look


def _loose_looks(folder: Path) -> list[Path]:
    """The files of a folder that no format takes whole. Pictures beside a richer file are its exports."""
    richer = [known for known in catalog.FORMATS if known.claims is not plain_pictures.claims]
    if any(known.claims(folder) for known in richer):
        return []
    files = series.files_in(folder)
    found = [file for file in files if any(known.claims(file) for known in richer)]
    if found or plain_pictures.claims(folder):
        return found
    return [file for file in files if plain_pictures.claims(file)]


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
        for soldier in cnc.soldiers(cnc.Mod(path, **options)).values() if self._is_mod else ():
            lines = self._lines[soldier.name] = {}
            for section in (soldier.rules, soldier.art, soldier.runs):
                lines[section.file, section.line] = None
                lines |= {(entry.file, entry.line): None for entry in section.entries.values()}
            for action in soldier.actions.values():
                lines |= {(entry.file, entry.line): action.name for entry in action.written}

    def clips(self, finding: Finding, name: str, clips: list[str], files: Iterable[str]) -> list[str] | None:
        """The clips that a finding concerns, of a look that was read from `files`. None if not that look."""
        lines, place = self._lines.get(name, {}), (finding.file, finding.line)
        if lines.get(place) in clips:
            return [str(lines[place])]
        marked = r"(?<=[\['.]){0}(?![\w-])|(?<![\w-]){0}="
        if (
            place in lines
            or re.search(marked.format(re.escape(name)), finding.message)
            or (not self._is_mod and os.path.abspath(finding.file) in files)
        ):
            return [clip for clip in clips if re.search(marked.format(re.escape(clip)), finding.message)]
        return None
