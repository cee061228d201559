"""Finds all the art in a folder and below it. `load`, `info`, `preview`, `run` and `check` all go by this."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from os.path import abspath
from pathlib import Path
from typing import Any

from tickfolk.core.errors import TickfolkError
from tickfolk.formats import images, series, toml, unsupported, watching
from tickfolk.formats.files import read_bytes
from tickfolk.formats.imported import apart
from tickfolk.formats.looks import layouts, plain_pictures
from tickfolk.formats.looks.layouts import Layout
from tickfolk.formats.looks.words import actions_in, tell_of_a_character
from tickfolk.formats.reader import Format

_MOST_REMEMBERED = 4096
_WAYS_TO_MOVE = {"walk", "run", "fly", "swim"}
_TYPESCRIPT = re.compile(rb"^(import|export) ", re.MULTILINE)  # it shares its ending with Tiled's tilesets


@dataclass(frozen=True, slots=True)
class Source:
    """A file, a mod, or a folder of pictures, which has a `layout` and no format. `name` is its path, as a rule."""

    name: str
    path: Path
    format: Format | None = None
    layout: Layout = field(default_factory=dict)

    @property
    def is_picture(self) -> bool:
        return self.format is None or self.format.load is plain_pictures.load

    @property
    def is_character(self) -> bool:
        """As far as can be told without loading it."""
        return tell_of_a_character(self.layout) or not self.is_picture

    @property
    def is_animated(self) -> bool:
        return any(len(paths) > 1 for paths in self.layout.values())

    def options_among(self, options: dict[str, Any], formats: Sequence[Format]) -> dict[str, Any]:
        """Those that are meant for it, of the options for a whole folder."""
        if self.format and self.format.options is not None:
            return {key: value for key, value in options.items() if key in self.format.options}
        foreign = {key for known in formats for key in known.options or ()}
        return {key: value for key, value in options.items() if key not in foreign}


def walk(folder: Path) -> Iterator[Path]:
    """The folder and all below it, each before those inside it."""
    waiting = [folder]
    while waiting:
        yield (current := waiting.pop())
        waiting += reversed(series.folders_in(current))


def sources_in(root: Path, formats: Sequence[Format], deep: bool = True) -> list[Source]:
    """Every source of looks: the likeliest character first.

    A file that another is made from, such as a look file's sheet, is no source itself.
    """
    folders = list(walk(root)) if deep else [root]
    whole, taken = _whole_folders(root, folders, formats) if deep else ([], set())
    files = [
        Source(_name_of(file, root), file, known)
        for folder in folders
        for file in series.files_in(folder)
        if (known := _format_of(file, formats))
    ]
    used = {source.path for source in files if source.is_picture and source.path.parent in taken}
    by_path = {abspath(source.path): source.path for source in files}
    describing = [source for source in files if not source.is_picture]
    for source in sorted(describing, key=lambda source: not toml.is_look_file(source.path)):
        if source.path not in used and len(files) > 1:
            used |= {by_path[read] for read in _files_read(source) if read in by_path} - {source.path}
    pictures = []
    for folder in folders:
        if layout := layouts.layout_of(folder, used):
            pictures.append(Source(_name_of(folder, root), folder, None, layout))
            used.update(*layout.values())
    found = [*whole, *(source for source in files if source.path not in used), *pictures]
    found.sort(key=lambda source: _rank(source, root))
    names = apart([source.name for source in found], "look", [])
    return [replace(source, name=name) for source, name in zip(found, names, strict=True)]


def _rank(source: Source, root: Path) -> tuple[int, ...]:
    """Look files; pictures of one who gets about; the root's own animation; other formats; and then the rest."""
    actions = {action for clip in source.layout for action in actions_in(clip)}
    gets_about = bool(actions & _WAYS_TO_MOVE)
    is_own = source.path == root and (source.is_character or source.is_animated)
    is_advert = bool(source.layout) and all(map(layouts.is_advert, source.layout))
    first = toml.is_look_file(source.path), gets_about, is_own, not source.is_picture, len(actions)
    return tuple(-sign for sign in (*first, source.is_character, not is_advert, bool(source.layout)))


def _name_of(path: Path, root: Path) -> str:
    """Without the folders that say nothing, such as "PNG"; and a look file's is without its ending."""
    *above, last = path.relative_to(root).parts or [""]
    parts = [part for part in (above if path.is_file() else [*above, last]) if not layouts.is_wrapper(part)]
    if path.is_file():
        parts.append(toml.stem_of(path))
    return "/".join(parts) or root.resolve().name or "look"


def _format_of(file: Path, formats: Sequence[Format]) -> Format | None:
    """One that is empty or cannot be opened is still meant for a format, if its ending says which."""
    suited = [known for known in formats if known.suits(file)]
    if not suited:
        return None
    with suppress(TickfolkError):
        if file.suffix == ".tsx" and _TYPESCRIPT.search(read_bytes(file)):
            return None
        if claimed := next((known for known in suited if known.claims(file)), None):
            return claimed
        if file.suffix.lower() not in images.ENDINGS and unsupported.refusal(file):
            return None
    return next((known for known in suited if known.owns_ending(file)), None)


def _whole_folders(
    root: Path, folders: list[Path], formats: Sequence[Format]
) -> tuple[list[Source], set[Path]]:
    """The mods and their like, and the folders whose pictures are theirs."""
    found: list[Source] = []
    taken: set[Path] = set()
    for known in formats:
        claimed: set[Path] = set()
        for folder in folders if known.check else ():
            is_inside = bool(claimed) and not claimed.isdisjoint(folder.parents)
            if (is_inside and not known.folders) or not known.claims(folder):
                continue
            own = set(known.folders(folder)) if known.folders else set()
            if not (is_inside and own <= taken):
                found.append(Source(_name_of(folder, root), folder, known))
                claimed.add(folder)
                taken |= own
    return found, taken


_READS: dict[str, tuple[watching.Reads, set[str]]] = {}


def _files_read(source: Source) -> set[str]:
    """What loading it reads, remembered until one of those changes. While it is broken, it keeps what it had."""
    key = abspath(source.path)
    reads, files = _READS.get(key, (None, set[str]()))
    if reads is not None and not reads.changed():
        reads.repeat()
        return files
    with watching.noting() as reads, suppress(TickfolkError):
        if source.format:
            source.format.load(source.path)
        files = set()
    if len(_READS) >= _MOST_REMEMBERED:
        _READS.clear()
    _READS[key] = reads, files.union(reads.stamps)
    return _READS[key][1]
