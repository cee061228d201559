"""Numbered pictures: a folder of them, or a pattern such as walk_*.png."""

from __future__ import annotations

import re
from pathlib import Path

from tickfolk.core.errors import TickfolkError
from tickfolk.core.limits import MAX_FRAMES, MAX_PIXELS
from tickfolk.formats.film import Film
from tickfolk.formats.images import read_film
from tickfolk.formats.watching import note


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
    return stem.removesuffix(")").rstrip("0123456789").rstrip(" _.(-/") or "default"


def files_in(folder: Path) -> list[Path]:
    """A folder's files in numeric order, without hidden ones. A folder that cannot be listed has none."""
    note(folder)
    try:
        return in_numeric_order([p for p in folder.iterdir() if p.is_file() and not p.name.startswith(".")])
    except (OSError, ValueError):
        return []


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


def grouped(folder: Path) -> dict[str, list[Path]]:
    """A folder's PNG files, by what comes before their number."""
    groups: dict[str, list[Path]] = {}
    spellings: dict[str, str] = {}
    for path in files_in(folder):
        if path.suffix.lower() == ".png":
            name = spellings.setdefault(unnumbered(path.stem).casefold(), unnumbered(path.stem))
            groups.setdefault(name, []).append(path)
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
