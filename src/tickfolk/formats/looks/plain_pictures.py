"""Looks from pictures alone: a still, a grid sheet, a GIF, an APNG, a WebP, a numbered series or a folder."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from tickfolk.art.look import Look, Named
from tickfolk.core.findings import Report
from tickfolk.formats import lpc, series
from tickfolk.formats.film import Film
from tickfolk.formats.images import is_picture
from tickfolk.formats.imported import Imported
from tickfolk.formats.looks import cell_notes, sources
from tickfolk.formats.looks.actions import matched
from tickfolk.formats.looks.joining import join, split_names
from tickfolk.formats.looks.layouts import Layout
from tickfolk.formats.looks.look_file import build_look
from tickfolk.formats.looks.picture_folders import read_reels, uncut
from tickfolk.formats.looks.strips import likely_cell
from tickfolk.formats.watching import note

_TOP_KEYS = ("tick_rate", "frames", "clips", "programs", "actions")


def claims(path: Path) -> bool:
    return series.is_pattern(path) or (path.is_file() and is_picture(path))


def load(path: Path, /, **keys: Any) -> Look:
    name = path.stem.strip("*?_- ") or path.resolve().parent.name
    film = series.read_source(path)
    look = look_of_films(name, {"default": film}, keys, Report(str(path)), path.name)
    if len(look.frames) == 1 and "cell" not in keys and (cell := likely_cell(path.stem, film.pictures[0])):
        look.notes += (uncut([path], cell),)
    return look


def load_folder(folder: Path, layout: Layout, name: str, /, **keys: Any) -> Look:
    """Each series or strip is a clip. One alone is "default", and also answers to its name."""
    note(folder)
    given = keys.get("clips", {})
    clips = given.items() if isinstance(given, Mapping) else ()
    whole = [clip for clip, own in clips if isinstance(own, Mapping) and "cell" in own]
    reels = read_reels(
        folder, layout, layout if keys.keys() & {"cell", "rects"} else whole, "facings" not in keys
    )
    films: dict[str, Film | Imported] = {**reels.clips}
    if len(films) == 1:
        ((clip, art),) = reels.clips.items()
        keys = keys if "clips" in keys else {"actions": {clip: "default"}, **keys}
        films = {"default": art}
        if len(art.frames) == 1 and lpc.fits(sheet := art.frames[0].body.within(0, 0, *art.frames[0].size)):
            films = {"default": Film([sheet])}
    look = look_of_films(name, films, keys, Report(str(folder)), folder.name or name, found=len(films) > 1)
    advice = cell_notes.before_cutting(reels, look, keys) if reels.is_cut and not whole else []
    advice += cell_notes.after_cutting(reels, look, keys, reels.clips if "cell" in keys else whole)
    look.notes = (*reels.notes, *advice, *look.notes)
    return look


def load_imported(read: Callable[[Path], Imported], path: Path, /, **keys: Any) -> Look:
    """The look of what an importer reads, with any look-file keys applied."""
    art = read(path)
    if keys:
        return look_of_films(path.stem, {"default": art}, keys, Report(str(path)), path.name)
    names = dict.fromkeys(clip.name for clip in art.clips)
    clips, parts, notes = join(art.clips, split_names(names, names))
    every_part = [part for family in parts.values() for part in family]
    taken = Named(((name, None) for name in (*names, *parts, *art.actions)), "")
    guessed = matched(clips, taken)
    actions = {**guessed.actions, **art.actions}
    return Look(path.stem, art.frames, clips, (), actions, art.notes + notes + guessed.notes, every_part)


def look_of_films(
    name: str,
    films: Mapping[str, Film | Imported],
    keys: Mapping[str, Any],
    report: Report,
    called: str,
    companions: Mapping[str, Film] | None = None,
    found: bool = False,
) -> Look:
    """The film "default", if it is the only one, is the sheet; otherwise each is the image of a clip.

    `keys` are those of a look file, with those of [sheet] among them. Films that were `found` in a folder have
    their names matched to actions and facings.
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

    return build_look({**data, "sheet": sheet}, name, report, open_film, list(films) if found else ())
