"""The table of formats that hold looks. A source is told by its content, and the first to claim it wins."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import cache, partial
from pathlib import Path
from typing import Any

from tickfolk.art.look import Look
from tickfolk.core import inputs
from tickfolk.core.errors import TickfolkError
from tickfolk.formats import cnc, images, kind_file, series, stock, tiled, toml, unsupported, widelands
from tickfolk.formats.files import missing, read_bytes
from tickfolk.formats.folder_looks import FolderLooks, Loader, look_files
from tickfolk.formats.looks import look_file, plain_pictures, sources
from tickfolk.formats.looks.actions import character_of
from tickfolk.formats.reader import Format
from tickfolk.formats.watching import remembered
from tickfolk.sim.schema.kind import Kind

_LOOKS_OF_OTHER_NAMES = {
    "wanderer": ["farmer", "maid", "monk", "knight"],
    "sentry_bullet": ["hunter_bullet"],
    "fireball": ["explosion"],
}


def _folder(path: Path, options: dict[str, Any]) -> FolderLooks:
    return FolderLooks(path, options, FORMATS, _load)


def _of_folder(title: str, claims: Callable[[Path], bool]) -> Format:
    return Format(
        title,
        claims,
        lambda path, name, /, **options: _folder(path, options).load(name),
        lambda path, /, **options: list(_folder(path, options).every()),
        options=None,
    )


FORMATS: tuple[Format, ...] = (
    *(
        Format(title, claims, partial(plain_pictures.load_imported, read), options=None, endings=endings)
        for title, claims, read, endings in sources.IMPORTERS
    ),
    Format("look file", lambda path: toml.sort_of(path) == "look", look_file.read_look, endings=(".toml",)),
    _of_folder("folder of look files", lambda path: bool(look_files(path))),
    Format(
        "Tiberian Sun art", cnc.claims, cnc.load, cnc.names, cnc.check, tuple(cnc.Options.__annotations__)
    ),
    Format(
        "Widelands art",
        widelands.claims,
        widelands.load,
        widelands.names,
        widelands.check,
        ("scale",),
        folders=widelands.folders,
    ),
    Format("pictures", plain_pictures.claims, plain_pictures.load, options=None, endings=images.ENDINGS),
    _of_folder("folder of any of these", Path.is_dir),
)


def format_of(path: Path, options: dict[str, Any]) -> Format:
    """The format of a source, which must know all the options."""
    if not path.exists() and not series.is_pattern(path):
        raise TickfolkError(missing(path))
    found = next((candidate for candidate in FORMATS if candidate.claims(path)), None)
    if found is None:
        raise TickfolkError(_why_no_look(path), path)
    found.require(options, path)
    return found


def _why_no_look(path: Path) -> str:
    if sort := toml.sort_of(path):
        return f"This is a {sort} file, not a look. Name a look file or a picture."
    if tiled.is_map(path):
        return "This is a Tiled map, not a look. Open it with `run` or load_scene."
    if path.is_file() and (refusal := unsupported.refusal(path)):
        return refusal
    if not path.is_file() or not read_bytes(path, 1) or any(known.owns_ending(path) for known in FORMATS):
        return "No look was found here: the file is empty or damaged. Save it again."
    titles = ", ".join(known.title for known in FORMATS)
    return f"No look was found here: its format is unsupported. Give one of these: {titles}."


def looks_in(path: Path, name: str | None, options: dict[str, Any]) -> dict[str, Loader]:
    """A way to load each look of a file, a mod or a folder; or the one of that name."""
    listed: Mapping[str, Loader] = {}
    if path.is_dir():
        listed = _folder(path, options).every()
    elif (names := format_of(path, options).names) and name is None:
        listed = {each: partial(load_look, path, each, None, **options) for each in names(path, **options)}
    if name is None and listed:
        return dict(listed)
    if name is not None and name in listed:
        return {next((key for key in listed if listed[key] is listed[name]), name): listed[name]}
    return {name or toml.stem_of(path): partial(load_look, path, name, None, **options)}


def characters_in(path: Path, options: dict[str, Any]) -> list[str]:
    """The names of a folder's likely characters, the likeliest first. A file or a mod has none."""
    is_searched = path.is_dir() and format_of(path, options).check is None
    return _folder(path, options).characters() if is_searched else []


@remembered
def load_look(source: str | Path, name: str | None = None, near: Path | None = None, **options: Any) -> Look:
    """A stock look, or one from a file or folder."""
    path = stock.find("look", source, near)
    if path.parent == stock.STOCK / "looks" and path.is_file() and name is None and not options:
        return stock_look(path)
    return _load(path, name, options)


def _load(path: Path, name: str | None, options: dict[str, Any]) -> Look:
    found = format_of(path, options)
    name = None if name is None else inputs.text(name, "The look's name")
    if found.names:
        return found.load(path, name, **options)
    look = found.load(path, **options)
    if name is None or name.casefold() == look.name.casefold():
        return look
    if found.options is None and (character := character_of(look, name, options.get("actions", {}))):
        return character
    raise TickfolkError(f"This holds the one look {look.name!r}, and no {name!r}. Leave the name out.", path)


def load_kind(source: str | Path, name: str | None = None, **options: Any) -> Kind:
    """A stock kind, a kind file, or a type of a mod."""
    path = stock.find("kind", source)
    if path.suffix.lower() != ".toml" and cnc.claims(path):
        format_of(path, options)
        return cnc.load_kind(path, name, **options)
    if path.exists() and (name is not None or options):
        raise TickfolkError(
            "Only a mod takes a name or options. Leave them out, or give a mod's folder.", path
        )
    return kind_file.load_kind(source)


@cache
def stock_look(path: Path) -> Look:
    return format_of(path, {}).load(path)


def usual_looks(kind: str) -> list[Look] | None:
    """The stock art for a kind of that name, if there is any."""
    names = _LOOKS_OF_OTHER_NAMES.get(kind, [kind])
    return [load_look(name) for name in names] if names[0] in stock.stock_names("look") else None
