"""Numbered pictures: a folder of them, or a pattern such as walk_*.png."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

from tickfolk.core.errors import TickfolkError
from tickfolk.core.limits import MAX_FRAMES, MAX_PIXELS
from tickfolk.formats.film import Film
from tickfolk.formats.images import read_film
from tickfolk.formats.watching import note

_TOOLS_FOLDERS = ("__MACOSX", "__pycache__", "node_modules")


def is_pattern(path: Path) -> bool:
    return ("*" in path.name or "?" in path.name) and not path.exists()


def numeric_key(name: str) -> list[str | tuple[int, str]]:
    """Sorts 1, 2, 10 rather than 1, 10, 2."""
    parts = re.split(r"0*([0-9]+)", name.casefold())
    return [(len(part), part) if i % 2 else part for i, part in enumerate(parts)]


def in_numeric_order(paths: list[Path]) -> list[Path]:
    return sorted(paths, key=lambda path: (numeric_key(path.name), path.name))


def unnumbered(stem: str) -> str:
    """What comes before a frame's number: "walk" of "walk_03" or "walk (3)", and "default" of "3"."""
    stem = stem[:-1] if re.search(r"[0-9]\)$", stem) else stem
    return stem.rstrip("0123456789").rstrip(" _.(-/") or "default"


def files_in(folder: Path) -> list[Path]:
    """A folder's files in numeric order, without hidden ones. A folder that cannot be listed has none."""
    return _entries(folder, os.DirEntry.is_file)


def folders_in(folder: Path) -> list[Path]:
    """Likewise its folders, without links, and without those that tools make for themselves."""
    inner = _entries(folder, lambda entry: entry.is_dir(follow_symlinks=False))
    return [path for path in inner if not is_passed_over(path)]


def is_passed_over(folder: Path) -> bool:
    """Whether it is hidden, or a tool's own."""
    return (
        folder.name.startswith(".") or folder.name in _TOOLS_FOLDERS or os.path.exists(folder / "pyvenv.cfg")
    )


def _entries(folder: Path, wanted: Callable[[os.DirEntry[str]], bool]) -> list[Path]:
    note(folder)
    found = []
    with suppress(OSError, ValueError), os.scandir(folder) as entries:
        for entry in entries:
            with suppress(OSError):  # a link that leads in a circle
                found += [folder / entry.name] if wanted(entry) and not entry.name.startswith(".") else []
    return in_numeric_order(found)


def matching(pattern: Path) -> list[Path]:
    """In a pattern, * stands for a number and ? for one digit. Failing that, they stand for anything."""
    files = files_in(pattern.parent)
    for many, one in ((r"[0-9]+", r"[0-9]"), (".*", ".")):
        regex = re.escape(re.sub(r"\*+", "*", pattern.name)).replace(r"\*", many).replace(r"\?", one)
        if found := [path for path in files if re.fullmatch(regex, path.name, re.IGNORECASE)]:
            return found
    raise TickfolkError(
        f"No file in {str(pattern.parent)!r} matches {pattern.name!r}. Check the folder and the pattern."
    )


def grouped(paths: Iterable[Path], plain: Callable[[str], str]) -> dict[str, list[Path]]:
    """Files by what comes before their number, in the stem as `plain` leaves it."""
    groups: dict[str, list[Path]] = {}
    spellings: dict[str, str] = {}
    for path in paths:
        name = unnumbered(plain(path.stem))
        groups.setdefault(spellings.setdefault(name.casefold(), name), []).append(path)
    return groups


def read_series(paths: list[Path]) -> Film:
    pictures = []
    pixels = 0
    for path in paths:
        pictures.append(read_film(path).pictures[0])
        pixels += pictures[-1].size // 4
        if len(pictures) > MAX_FRAMES or pixels > MAX_PIXELS:
            raise TickfolkError(
                f"The series passes {MAX_FRAMES:,} frames or {MAX_PIXELS:,} pixels here. Split it.", path
            )
    return Film(pictures)


def read_source(path: Path) -> Film:
    """What an `image` key names: one file, or a pattern."""
    return read_series(matching(path)) if is_pattern(path) else read_film(path)
