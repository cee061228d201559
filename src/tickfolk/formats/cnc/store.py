"""Finding a mod's files by name, in any letter case: loose ones first, then the members of its archives."""

from __future__ import annotations

import os
import posixpath
import re
from collections.abc import Iterator
from pathlib import Path

from tickfolk.core.errors import TickfolkError
from tickfolk.formats.cnc.mix import Mix, Span
from tickfolk.formats.files import missing, unreadable
from tickfolk.formats.watching import note

_SUBFOLDERS = ("ini", "mix")  # where the CnCNet client keeps a mod's files
_PATCH = re.compile(r"(patch|expand|ecache|elocal)(md)?(\d*)\.mix")
_PATCH_ORDER = ("patch", "expand", "ecache", "elocal")
_WITHOUT_ART = ("movie", "movmd", "scores", "theme")  # often replaced by stubs, to save space
_STOCK_INNER = (
    *("cachemd.mix", "localmd.mix", "conqmd.mix", "genermd.mix"),
    *("ecache01.mix", "cache.mix", "local.mix", "conquer.mix", "generic.mix"),
)
_MAX_ARCHIVES = 1000
_MAX_NESTING = 8


def span_of(path: Path) -> Span:
    """A whole file."""
    try:
        if path.is_file():
            return Span(str(path), path, 0, path.stat().st_size)
    except OSError as error:
        raise TickfolkError(unreadable(error), path) from None
    raise TickfolkError("This is a folder. Name a file in it." if path.is_dir() else missing(path), path)


def mod_folder(file: Path) -> Path:
    """The folder that a file stands for: its own, or the one above `INI` if `MIX` lies beside that."""
    folder = file.parent
    if folder.name.lower() in _SUBFOLDERS and _entries(folder.parent).keys() >= set(_SUBFOLDERS):
        return folder.parent
    return folder


def loose_files(folder: Path) -> dict[str, Path]:
    """The files that a game started in `folder` would see, by their names in lower case."""
    own = _entries(folder)
    found: dict[str, Path] = {}
    for entries in (own, *(_entries(own[name]) for name in _SUBFOLDERS if name in own)):
        for name, path in entries.items():
            if name not in found and os.path.isfile(path):
                found[name] = path
    return found


class Store:
    """The files of one folder or archive, over those of the store `beneath` it.

    An archive that cannot be read is left out and kept in `damaged`, since what is wanted may lie elsewhere.
    """

    def __init__(self, root: Path, beneath: Store | None = None) -> None:
        self.root = root
        self.beneath = beneath
        self.loose = loose_files(root) if root.is_dir() else {}
        self.damaged: list[TickfolkError] = list(beneath.damaged) if beneath else []
        self._archives: list[Mix] = []
        self._members: list[str] = []
        if not root.is_dir():
            self._mount(Mix(span_of(root)), 0)
        for name in sorted(self.loose, key=_mount_order):
            if name.endswith(".mix") and not name.startswith(_WITHOUT_ART):
                self._try_mount(span_of(self.loose[name]), 0)

    def own(self, name: str) -> Span | None:
        """A file of this store, whatever lies beneath."""
        if path := self.loose.get(name.lower()):
            return span_of(path)
        return next((span for mix in self._archives if (span := mix.find(name))), None)

    def find(self, name: str) -> Span | None:
        """A file of this store or of the one beneath. A name is only ever looked up, never used as a path."""
        return self.own(name) or (self.beneath.find(name) if self.beneath else None)

    def names(self, ending: str) -> list[str]:
        """This store's files with that ending, in lower case, as far as their names are known."""
        return [name for name in dict.fromkeys([*self.loose, *self._members]) if name.endswith(ending)]

    def included(self, name: str) -> Span | None:
        """A file named by a path from the mod's folder. One that leads out of the folder is refused."""
        parts = posixpath.normpath(name.lower().replace("\\", "/")).split("/")
        outside = name.startswith(("/", "\\")) or ":" in name or ".." in parts
        found = None if outside else next(self._candidates(parts), None)
        if outside or (found and not found.resolve().is_relative_to(self.root.resolve())):
            raise TickfolkError(f"{name!r} leads out of the mod's folder. Move the file into the folder.")
        return span_of(found) if found else self.find(name)

    def _candidates(self, parts: list[str]) -> Iterator[Path]:
        for route in (parts, *([folder, *parts] for folder in _SUBFOLDERS)):
            path: Path | None = self.root
            for part in route:
                path = _entries(path).get(part) if path else None
            if path and os.path.isfile(path):
                yield path

    def _try_mount(self, span: Span, depth: int) -> None:
        try:
            if depth > _MAX_NESTING or len(self._archives) >= _MAX_ARCHIVES:
                raise TickfolkError(
                    f"There are over {_MAX_ARCHIVES:,} archives, or they nest over {_MAX_NESTING} deep. "
                    "Pack the files into fewer.",
                    span.label,
                )
            self._mount(Mix(span), depth)
        except TickfolkError as error:
            self.damaged.append(error)

    def _mount(self, mix: Mix, depth: int) -> None:
        self._archives.append(mix)
        names = [name.lower() for name in mix.names()]
        self._members += names
        for name in dict.fromkeys([*_STOCK_INNER, *names]):
            if name.endswith(".mix") and (inner := mix.find(name)):
                self._try_mount(inner, depth + 1)


def _entries(folder: Path) -> dict[str, Path]:
    note(folder)
    try:
        return {path.name.lower(): path for path in sorted(folder.iterdir())}
    except (OSError, ValueError):
        return {}


def _mount_order(name: str) -> tuple[int, bool, int, str]:
    """Patches go before the base archives, Yuri's Revenge before Red Alert 2, and higher numbers first."""
    if patch := _PATCH.fullmatch(name):
        return _PATCH_ORDER.index(patch[1]), not patch[2], -int(patch[3] or 0), name
    return len(_PATCH_ORDER), not name.endswith("md.mix"), 0, name
