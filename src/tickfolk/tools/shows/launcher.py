"""Opens whatever `run` and `demo` are given as a scene, and picks its director."""

from __future__ import annotations

import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from tickfolk.api.loading import load_scene
from tickfolk.api.scene import Scene
from tickfolk.core.errors import TickfolkError, suggest
from tickfolk.formats import catalog, cnc, images, lpc, stock, tiled, toml
from tickfolk.formats.files import as_path
from tickfolk.formats.looks import plain_pictures, strips
from tickfolk.formats.looks.words import actions_in
from tickfolk.formats.scenes.terrain_file import UNREADABLE
from tickfolk.space.terrain.terrain import Terrain
from tickfolk.tools.demos import animals
from tickfolk.tools.demos.artillery import Artillery
from tickfolk.tools.demos.hunters import Hunters
from tickfolk.tools.demos.infantry import Battle
from tickfolk.tools.demos.platformer import Platformer
from tickfolk.tools.demos.playable import Playable, Roaming, SidePlayable, steerable
from tickfolk.tools.demos.survivors import Survivors
from tickfolk.tools.demos.towers import Towers
from tickfolk.tools.shows import horde
from tickfolk.tools.shows.mod_sandbox import open_sandbox
from tickfolk.tools.shows.own_game import open_game
from tickfolk.tools.shows.parade import open_parade
from tickfolk.tools.shows.terrain_map import scene_of_map
from tickfolk.tools.viewer.director import Director

DEMOS: dict[str, Callable[[Scene], Director]] = {
    "hunters": Hunters,
    "horde": Roaming,
    "infantry": Battle,
    "animals": animals.Animals,
    "survivors": Survivors,
    "towers": Towers,
    "platformer": Platformer,
    "artillery": Artillery,
}
_DESCRIPTIONS = (".look.toml", ".json", ".xml", ".atlas")  # beside a sheet, and named as it is
_LEAST_MAP_WIDTH = 256  # a narrower picture is taken for a character
_TALLEST_STRIP = 256
_USUAL_CELL = (32, 32)


def open_show(source: str, name: str | None, seed: int | None, options: dict[str, Any]) -> Director:
    """A demo by name, a scene file, a game in Python, a picture of a map, or any art. Guesses are printed."""
    path, demo = as_path(source), source in stock.stock_names("scene")
    if source == "horde" and name is not None and not options:
        return Roaming(horde.scene_of(name, seed))
    if is_python(source):
        if name is not None or options:
            raise TickfolkError("A game in Python takes no look's name or options. Leave them out.")
        return open_game(path, seed)
    if demo or _is_scene(path):
        if name is not None or options:
            raise TickfolkError("A scene takes no look's name or options. Give those in its [looks] table.")
        scene = load_scene(source, seed)
        _tell(*scene.notes)
        usual: Callable[[Scene], Director] = Playable if steerable(scene.world) else Director
        if isinstance(scene.world.space, Terrain):
            usual = SidePlayable if usual is Playable else animals.Visit
        return (DEMOS.get(source, usual) if demo else usual)(scene)
    is_bare = name is None and not options
    if is_bare and (path / "map.png").is_file():
        _tell(
            "The folder has a map.png, so it is taken for a terrain. To see a look in it, add that one's name."
        )
        return animals.Animals(scene_of_map(path, seed))
    if is_bare and path.suffix.lower() in UNREADABLE:  # the reader of terrains says why
        return animals.Animals(scene_of_map(path, seed))
    path = _look_source(source)
    if is_bare and path.is_file() and catalog.format_of(path, {}).load is plain_pictures.load:
        return _open_picture(path, seed)
    return _open_look(path, name, seed, options)


def is_python(source: str) -> bool:
    """Opening such a source runs it."""
    return as_path(source).suffix.lower() == ".py"


def _is_scene(path: Path) -> bool:
    """Or else a file that the reader of scenes can best refuse."""
    sort = toml.sort_of(path)
    return sort != "look" and (sort is not None or path.suffix.lower() == ".toml" or tiled.is_map(path))


def _open_picture(path: Path, seed: int | None) -> Director:
    """It is the sheet of a file beside it, or a strip, or a terrain; or else a look as it is."""
    beside = [file for ending in _DESCRIPTIONS if (file := path.with_name(path.stem + ending)).is_file()]
    for file in beside:
        if any(known.suits(file) and known.claims(file) for known in catalog.FORMATS):
            _tell(f"Showing {file.name!r}, which describes {path.name!r}.")
            return _open_look(file, None, seed, {})
    picture, *more = images.read_film(path).pictures
    if beside or more or lpc.fits(picture):
        return _open_look(path, None, seed, {})
    cell = strips.likely_cell(path.stem, picture)
    flag = "--cell {}x{}".format(*cell or _USUAL_CELL)
    if cell and actions_in(path.stem) and len(picture) <= _TALLEST_STRIP:
        _tell(
            f"{path.name!r} is named for an action, so it is cut as by {flag}. Name its folder for the others."
        )
        return _open_look(path, None, seed, {"cell": cell})
    if picture.shape[1] < _LEAST_MAP_WIDTH:
        return _open_look(path, None, seed, {})
    _tell(
        f"{path.name!r} is wide, so it is taken for a terrain. If it is a sheet of frames, give their size to see it "
        f"as a look, as in {flag}; or name its folder."
    )
    return animals.Animals(scene_of_map(path, seed))


def _open_look(path: Path, name: str | None, seed: int | None, options: dict[str, Any]) -> Director:
    is_mod = catalog.format_of(path, options).claims is cnc.claims
    if is_mod and (sandbox := open_sandbox(cnc.kinds(path, **options), name, seed)):
        return sandbox
    parade = open_parade(path, name, seed, options)
    _tell(*parade.scene.notes)
    return parade


def _look_source(source: str) -> Path:
    try:
        return stock.find("look", source)
    except TickfolkError:
        advice = suggest(source, [*stock.stock_names("scene"), *stock.stock_names("look")])
        raise TickfolkError(f"There is no file, demo or stock look {source!r}. {advice}") from None


def _tell(*notes: str) -> None:
    for note in notes:
        print(f"note: {note}", file=sys.stderr)
