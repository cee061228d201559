"""Looks from pictures alone: a still, a grid sheet, a GIF, an APNG, a WebP, or a numbered series."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from tickfolk.art.look import Look
from tickfolk.core.findings import Report
from tickfolk.formats import series
from tickfolk.formats.film import Film
from tickfolk.formats.images import is_picture
from tickfolk.formats.imported import Imported
from tickfolk.formats.looks import sources
from tickfolk.formats.looks.joining import join
from tickfolk.formats.looks.look_file import build_look

_TOP_KEYS = ("tick_rate", "frames", "clips", "programs", "actions")


def claims(path: Path) -> bool:
    return series.is_pattern(path) or (bool(series.grouped(path)) if path.is_dir() else is_picture(path))


def load(path: Path, **keys: Any) -> Look:
    """In a folder with several series, each is a clip. One alone is "default", and also answers to its name."""
    report = Report(str(path))
    if not path.is_dir():
        name = path.stem.strip("*?_- ") or path.resolve().parent.name
        return look_of_films(name, {"default": series.read_source(path)}, keys, report, path.name)
    films = {name: series.read_series(paths) for name, paths in series.grouped(path).items()}
    if len(films) == 1 and "clips" not in keys:
        keys = {"actions": dict.fromkeys(films, "default"), **keys}
    if len(films) == 1:
        films = {"default": next(iter(films.values()))}
    return look_of_films(path.resolve().name, films, keys, report, path.name)


def load_imported(read: Callable[[Path], Imported], path: Path, /, **keys: Any) -> Look:
    """The look of what an importer reads, with any look-file keys applied."""
    art = read(path)
    if keys:
        return look_of_films(path.stem, {"default": art}, keys, Report(str(path)), path.name)
    clips, parts, notes = join(art.clips)
    every_part = [part for family in parts.values() for part in family]
    return Look(path.stem, art.frames, clips, (), art.actions, art.notes + notes, every_part)


def look_of_films(
    name: str,
    films: Mapping[str, Film | Imported],
    keys: Mapping[str, Any],
    report: Report,
    called: str,
    companions: Mapping[str, Film] | None = None,
) -> Look:
    """The film "default", if it is the only one, is the sheet; otherwise each is the image of a clip.

    `keys` are those of a look file, with those of [sheet] among them.
    """
    sheet = {key: value for key, value in keys.items() if key not in _TOP_KEYS}
    data = {key: value for key, value in keys.items() if key not in sheet}
    named: dict[str, Film | Imported] = {**(companions or {})}
    clips = data.get("clips", {})
    if list(films) == ["default"]:
        sheet["image"] = called
        named[called] = films["default"]
    elif isinstance(clips, Mapping) and all(isinstance(own, Mapping) for own in clips.values()):
        facings = {"facings": sheet["facings"]} if "facings" in sheet else {}
        data["clips"] = {
            **clips,
            **{clip: {**facings, **clips.get(clip, {}), "image": clip} for clip in films},
        }
        named.update(films)

    def open_film(image: str) -> Film | Imported:
        return named[image] if image in named else sources.read_source(Path(image))

    return build_look({**data, "sheet": sheet}, name, report, open_film)
