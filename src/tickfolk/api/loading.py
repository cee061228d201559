"""Loading and making looks, kinds, grids and scenes. The readers are imported only when first used."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from os import PathLike
from pathlib import Path
from typing import Any, cast

import numpy as np

from tickfolk.api.scene import Scene
from tickfolk.api.world import World
from tickfolk.art.look import Look
from tickfolk.core import inputs
from tickfolk.core.errors import TickfolkError
from tickfolk.core.findings import Report
from tickfolk.formats.files import as_path
from tickfolk.sim.compile.validate import build_kind
from tickfolk.sim.schema.kind import Kind
from tickfolk.space.grid.grid import Grid
from tickfolk.space.terrain.terrain import Terrain

Source = str | PathLike[str]


def load(source: Source, name: str | None = None, **options: Any) -> Look:
    """A look from any format, told by its content; or a stock look, by name. `name` picks one of several.

    Pictures take the keys of a look file as options, such as `cell=(32, 32)` and `clips={...}`. Mods take
    `palette`, `art`, `game` and `game_dir`.
    """
    from tickfolk.formats import catalog

    return catalog.load_look(_name_or_path(source), name, None, **options)


def make_look(images: Any, name: str = "look", **keys: Any) -> Look:
    """A look from Pillow images, pygame surfaces or RGBA arrays that are already in memory.

    `images` is one sheet, a list of frames, or a dict from clip names to either. `keys` are those of a look
    file; `shadow`, `team_mask` and `team_shade` are pictures, or their files' names, laid out as a sheet or list is.
    """
    from tickfolk.core.pictures import pixels_of
    from tickfolk.formats import film as pictures
    from tickfolk.formats.looks.plain_pictures import look_of_films
    from tickfolk.formats.looks.sheets import COMPANIONS

    def film(given: Any) -> pictures.Film:
        many = np.iterable(given) and not isinstance(given, str) and not pictures.is_single(given)
        frames = [pixels_of(picture) for picture in (given if many else [given])]
        if not frames:
            raise TickfolkError("A list of pictures is empty. Give at least one.")
        return pictures.Film(frames)

    named = images if isinstance(images, Mapping) else {"default": images}
    films = {inputs.text(clip, "A clip's name"): film(given) for clip, given in named.items()}
    beside = [key for key in COMPANIONS if keys.get(key) is not None]
    if beside and list(films) != ["default"]:
        raise TickfolkError(f"`{beside[0]}` goes with one sheet or list. Give `images` so, with `clips`.")
    companions = {f"the {key}": film(keys[key]) for key in beside if not isinstance(keys[key], str)}
    keys |= {called.removeprefix("the "): called for called in companions}
    return look_of_films(inputs.text(name, "name"), films, keys, Report(), "the images", companions)


def load_kind(source: Source, name: str | None = None, **options: Any) -> Kind:
    """A kind file, a stock kind by name, or the type `name` of a mod, which takes the options of `load`."""
    from tickfolk.formats import catalog

    return catalog.load_kind(_name_or_path(source), name, **options)


def make_kind(name: str, keys: Mapping[str, Any], kinds: Iterable[Kind] = ()) -> Kind:
    """A kind from the keys of a kind file. What it shoots or spawns is among `kinds`, or else as for `load_kind`."""
    if not np.iterable(kinds):
        raise TickfolkError(f"kinds is {kinds!r}. Give a list of kinds.")
    others = {World._kind(kind).name: World._kind(kind) for kind in kinds}
    return build_kind(
        keys, inputs.text(name, "name"), Report(), lambda other: others.get(other) or load_kind(other)
    )


def load_grid(path: Source, cell: float = 32) -> Grid:
    """A Moving AI .map file."""
    from tickfolk.formats import movingai

    return movingai.read_map(as_path(path), cell)


def load_terrain(
    picture: Any,
    rule: str = "auto",
    *,
    mask: Any = None,
    alpha_threshold: int = 128,
    water: float | None = None,
) -> Terrain:
    """A map from a file, a Hedgewars folder, a Pillow image or a pygame surface; or the stock "island".

    `rule` says what is land: "alpha", "black" (is air), "mask" (Hedgewars' colours), or "auto" to tell by looking.
    """
    from tickfolk.formats.scenes.terrain_file import read_terrain

    terrain = read_terrain(picture, rule, mask, alpha_threshold)
    terrain.water = water
    return terrain


def load_scene(source: Source, seed: int | None = None, *, view: str | None = None) -> Scene:
    """A scene file, a Tiled map, or a demo by name. `seed` takes the place of the file's.

    `view` takes the place of a Tiled map's property: "side" reads it as a Terrain, and "top-down" as a Grid.
    """
    from tickfolk.formats import stock
    from tickfolk.formats.scenes.readers import reader_of

    return cast(Scene, reader_of(stock.find("scene", _name_or_path(source)), view).scene(Scene, World, seed))


def make_scene(keys: Mapping[str, Any], seed: int | None = None) -> Scene:
    """A scene from the keys of a scene file, as if that lay in the current folder. `extends` may be a Path."""
    from tickfolk.formats.scenes.readers import reader_of_written
    from tickfolk.formats.scenes.scene_file import parse_scene

    if isinstance(keys, Mapping) and isinstance(keys.get("extends"), PathLike):
        keys = {**keys, "extends": str(as_path(keys["extends"]).absolute())}
    written = parse_scene(keys, Path("tickfolk"), Report())  # that name is the title, if it has none
    return cast(Scene, reader_of_written(written).scene(Scene, World, seed))


def _name_or_path(source: Source) -> str | Path:
    return source if isinstance(source, str) else as_path(source, "The source")
