"""Opens whatever `run` and `demo` are given as a scene, and picks its director."""

from __future__ import annotations

import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

from tickfolk.api.loading import load, load_scene
from tickfolk.api.scene import Scene
from tickfolk.api.world import World
from tickfolk.core.errors import TickfolkError, suggest
from tickfolk.formats import catalog, cnc, stock, tiled, toml
from tickfolk.space.grid.grid import Grid
from tickfolk.space.terrain.terrain import Terrain
from tickfolk.tools.demos import animals
from tickfolk.tools.demos.artillery import Artillery
from tickfolk.tools.demos.hunters import Hunters
from tickfolk.tools.demos.infantry import Battle
from tickfolk.tools.demos.mod_sandbox import open_sandbox
from tickfolk.tools.demos.platformer import Platformer
from tickfolk.tools.demos.playable import Playable, Roaming, steerable
from tickfolk.tools.demos.side_playable import SidePlayable
from tickfolk.tools.demos.survivors import Survivors
from tickfolk.tools.demos.towers import Towers
from tickfolk.tools.viewer.director import Director
from tickfolk.view.ground import Ground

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
_PARADE_TEAMS = ("crimson", "royalblue", "gold", "limegreen")


def open_show(source: str, name: str | None, seed: int | None, options: dict[str, Any]) -> Director:
    """A demo by name, a scene file, a picture of a map, or anything that holds a look."""
    demo = source in stock.stock_names("scene")
    if not demo and name is None and not options and animals.is_map(Path(source)):
        return animals.Animals(animals.scene_of_map(Path(source), seed))
    if (
        not demo
        and toml.sort_of(Path(source)) not in ("scene", "kind", "ground")
        and not _is_other_toml(source)
        and not tiled.is_map(Path(source))
    ):
        path = _look_source(source)
        is_mod = catalog.format_of(path, options).claims is cnc.claims
        sandbox = open_sandbox(cnc.kinds(path, **options), name, seed) if is_mod else None
        return sandbox or Director(_parade(source, name, seed, options))
    if name is not None or options:
        raise TickfolkError("A scene takes no look's name or options. Give those in its [looks] table.")
    scene = load_scene(source, seed)
    _tell(scene.notes)
    usual: Callable[[Scene], Director] = Playable if steerable(scene.world) else Director
    if isinstance(scene.world.space, Terrain):
        usual = SidePlayable if usual is Playable else animals.Visit
    return (DEMOS.get(source, usual) if demo else usual)(scene)


def _look_source(source: str) -> Path:
    try:
        return stock.find("look", source)
    except TickfolkError:
        advice = suggest(source, [*stock.stock_names("scene"), *stock.stock_names("look")])
        raise TickfolkError(f"There is no file, demo or stock look {source!r}. {advice}") from None


def _tell(notes: tuple[str, ...]) -> None:
    for note in notes:
        print(f"note: {note}", file=sys.stderr)


def _is_other_toml(source: str) -> bool:
    return source.lower().endswith(".toml") and toml.sort_of(Path(source)) is None


def _parade(source: str, name: str | None, seed: int | None, options: dict[str, Any]) -> Scene:
    """A scene that shows one look on a few wanderers, in four team colours."""
    look = load(source, name, **options)
    _tell(look.notes)
    world = World(Grid(np.zeros((11, 20), bool)), seed=1 if seed is None else seed)
    for row, team in enumerate(_PARADE_TEAMS):
        world.spawn_many("wanderer", np.arange(8) * 64 + 96, 80 + 64 * row, np.arange(8) * 45, team=team)
    scene = Scene(world, {"wanderer": look})
    scene.title = look.name
    scene.camera.zoom = 2
    scene._ground = Ground.plain(world.space)
    return scene
