"""Widelands art: the old `conf`, with graphic programs, and today's `init.lua`."""

from __future__ import annotations

import os
import re
from contextlib import suppress
from pathlib import Path

from tickfolk.art.look import Look, Named
from tickfolk.core import inputs
from tickfolk.core.errors import TickfolkError, suggest
from tickfolk.core.findings import Finding, Refused
from tickfolk.formats import series
from tickfolk.formats.files import read_bytes
from tickfolk.formats.widelands.conf import ConfReader
from tickfolk.formats.widelands.description import DescriptionReader
from tickfolk.formats.widelands.gallery import Gallery
from tickfolk.formats.widelands.writer import conf_files

__all__ = ["check", "claims", "conf_files", "folders", "load", "names"]

_NAMES = ("init.lua", "conf")
_FOLDERS_DOWN = 3
_SIGNS = {
    "init.lua": re.compile(rb"new_[a-z]{1,20}_type|_textdomain|__file__|wl\.Descriptions|\binclude\b"),
    "conf": re.compile(rb"\[(idle|walk)|(graphic|pics|hotspot)\s*=", re.IGNORECASE),
}


def claims(path: Path) -> bool:
    """One of the two files, a folder with one, or a folder of such folders."""
    if path.is_dir():
        return bool(_files(path))
    return path.name.lower() == "conf" or path.suffix.lower() in (".lua", ".conf")


def folders(path: Path) -> list[Path]:
    """Where the pictures of its looks lie."""
    return [file.parent for file in _files(path).values()]


def names(path: Path, scale: float = 1) -> list[str]:
    """In a folder of several, a look goes by the path of its own folder."""
    files = _files(path)
    return list(files) if len(files) > 1 else [load(path, None, scale).name]


def load(path: Path, name: str | None = None, scale: float = 1) -> Look:
    """`scale` is the size to load at. It is made from the smallest art that is as large, or else the largest."""
    files = _files(path)
    if len(files) > 1:
        if name is None:
            raise TickfolkError(f"The folder has {len(files)} looks, so name one. {suggest('', files)}", path)
        return _read(files[name], scale)[0]
    look = _read(next(iter(files.values())), scale)[0]
    if name is not None and name not in files and name.casefold() != look.name.casefold():
        raise TickfolkError(
            f"This holds the one look {look.name!r}, and no {name!r}. Leave the name out.", path
        )
    return look


def check(path: Path, scale: float = 1) -> list[Finding]:
    """The findings for every look that `path` holds."""
    found: list[Finding] = []
    for file in _files(path).values():
        try:
            found += _read(file, scale, thorough=True)[1]
        except Refused as error:
            found += error.findings
        except TickfolkError as error:
            found.append(
                Finding(error.file or str(file), error.line or 0, "error", "unreadable", error.message)
            )
    return list(dict.fromkeys(found))


def _files(path: Path) -> Named[Path]:
    """A folder's own description; or, if it has no pictures either, those below it."""
    own = [path] if not path.is_dir() else [path / name for name in _NAMES if _describes(path / name)]
    files = {file.absolute().parent.name: file for file in own[:1]}
    if not own and not any(file.suffix.lower() == ".png" for file in series.files_in(path)):
        patterns = ["*/" * down + name for name in reversed(_NAMES) for down in range(1, _FOLDERS_DOWN + 1)]
        for file in (file for pattern in patterns for file in path.glob(pattern)):
            *between, _ = file.relative_to(path).parents
            if not any(series.is_passed_over(path / folder) for folder in between) and _describes(file):
                files[between[0].as_posix()] = file
    return Named(sorted(files.items()), f"{str(path)!r} has no look")


def _describes(file: Path) -> bool:
    """Other programs use these names too. One that is empty or cannot be opened counts, so that it is reported."""
    if not os.path.isfile(file):
        return False
    if not file.suffix and any(p.suffix.lower() in (".png", ".mng") for p in series.files_in(file.parent)):
        return True  # such a `conf` need say nothing, as its pictures are found by their names
    with suppress(TickfolkError):
        if text := read_bytes(file).replace(b"\0", b""):  # which also undoes UTF-16
            return bool(_SIGNS[file.name.lower()].search(text))
    return True


def _read(file: Path, scale: float, thorough: bool = False) -> tuple[Look, list[Finding]]:
    gallery = Gallery(file, inputs.number(scale, "scale", 0.125, 8))
    is_lua = file.suffix.lower() == ".lua"
    look = DescriptionReader(gallery, thorough).look() if is_lua else ConfReader(gallery).look()
    return look, list(dict.fromkeys(gallery.findings))
