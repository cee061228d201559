"""The table of formats that hold looks. A source is told by its content, and the first to claim it wins."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from typing import Any

from tickfolk.art.look import Look, Named
from tickfolk.core import inputs
from tickfolk.core.errors import TickfolkError, suggest
from tickfolk.core.findings import Finding
from tickfolk.formats import cnc, kind_file, series, stock, tiled, toml, widelands
from tickfolk.formats.files import missing
from tickfolk.formats.looks import look_file, plain_pictures, sources
from tickfolk.formats.watching import remembered
from tickfolk.sim.schema.kind import Kind

_LOOKS_OF_OTHER_NAMES = {
    "wanderer": ["farmer", "maid", "monk", "knight"],
    "sentry_bullet": ["hunter_bullet"],
    "fireball": ["explosion"],
}


@dataclass(frozen=True, slots=True)
class Format:
    """One with `names` holds several looks, and its `load` takes a name after the path.

    `options` are the keywords that it takes, or None if it checks them itself. Without a `check` of its own,
    a source is checked by loading it.
    """

    title: str
    claims: Callable[[Path], bool]
    load: Callable[..., Look]
    names: Callable[..., list[str]] | None = None
    check: Callable[..., list[Finding]] | None = None
    options: tuple[str, ...] | None = ()


def _look_files(folder: Path) -> Named[Path]:
    files = [path for path in series.files_in(folder) if path.name.lower().endswith(".look.toml")]
    return Named(((toml.stem_of(path), path) for path in files), f"{str(folder)!r} has no look")


def _look_in(folder: Path, name: str | None) -> Look:
    files = _look_files(folder)
    if name is None and len(files) > 1:
        raise TickfolkError(f"The folder has {len(files)} looks, so name one. {suggest('', files)}", folder)
    return look_file.read_look(files[name or next(iter(files))])


FORMATS = (
    *(
        Format(title, claims, partial(plain_pictures.load_imported, read), options=None)
        for title, (claims, read) in sources.IMPORTERS.items()
    ),
    Format("look file", lambda path: toml.sort_of(path) == "look", look_file.read_look),
    Format(
        "folder of look files",
        lambda path: bool(_look_files(path)),
        _look_in,
        lambda path: list(_look_files(path)),
    ),
    Format(
        "Tiberian Sun art", cnc.claims, cnc.load, cnc.names, cnc.check, tuple(cnc.Options.__annotations__)
    ),
    Format("Widelands art", widelands.claims, widelands.load, widelands.names, widelands.check, ("scale",)),
    Format("pictures", plain_pictures.claims, plain_pictures.load, options=None),
)


def format_of(path: Path, options: dict[str, Any]) -> Format:
    """The format of a source, which must know all the options."""
    if not path.exists() and not series.is_pattern(path):
        raise TickfolkError(missing(path))
    found = next((candidate for candidate in FORMATS if candidate.claims(path)), None)
    if found is None:
        if sort := toml.sort_of(path):
            raise TickfolkError(f"This is a {sort} file, not a look. Name a look file or a picture.", path)
        if tiled.is_map(path):
            raise TickfolkError("This is a Tiled map, not a look. Open it with `run` or load_scene.", path)
        titles = ", ".join(known.title for known in FORMATS)
        raise TickfolkError(
            f"No look was found here; is it empty or damaged? Give one of these: {titles}.", path
        )
    for option in options:
        if found.options is not None and option not in found.options:
            raise TickfolkError(
                f"There is no option {option!r} for this {found.title}. {suggest(option, found.options)}",
                path,
            )
    return found


@remembered
def load_look(source: str | Path, name: str | None = None, near: Path | None = None, **options: Any) -> Look:
    """A stock look, or one from a file or folder."""
    path = stock.find("look", source, near)
    if path.parent == stock.STOCK / "looks" and path.is_file() and name is None and not options:
        return _stock_look(path)
    found = format_of(path, options)
    name = None if name is None else inputs.text(name, "The look's name")
    if found.names:
        return found.load(path, name, **options)
    look = found.load(path, **options)
    if name is not None and name.casefold() != look.name.casefold():
        raise TickfolkError(
            f"This holds the one look {look.name!r}, and no {name!r}. Leave the name out.", path
        )
    return look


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
def _stock_look(path: Path) -> Look:
    return format_of(path, {}).load(path)


def usual_looks(kind: str) -> list[Look] | None:
    """The stock art for a kind of that name, if there is any."""
    names = _LOOKS_OF_OTHER_NAMES.get(kind, [kind])
    return [load_look(name) for name in names] if names[0] in stock.stock_names("look") else None
