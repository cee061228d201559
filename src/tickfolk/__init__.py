"""2D game characters that animate and behave, by the thousand, identically on every run.

What this module exports is the public API, with `tickfolk.adapters`. Everything else may change.

Each part is imported when it is first named, so a game that only animates never loads the simulation.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from tickfolk.core.errors import TickfolkError
from tickfolk.core.kernels import COMPILED
from tickfolk.core.threads import set_threads

if TYPE_CHECKING:
    from tickfolk.api.determinism import check_determinism
    from tickfolk.api.game import Game
    from tickfolk.api.history import History
    from tickfolk.api.loading import (
        load,
        load_grid,
        load_kind,
        load_scene,
        load_terrain,
        make_kind,
        make_look,
        make_scene,
    )
    from tickfolk.api.reloading import Reloader
    from tickfolk.api.scene import Scene
    from tickfolk.api.world import Recording, World
    from tickfolk.art.animator import Animator, SpriteEvent
    from tickfolk.art.clip import Clip
    from tickfolk.art.lettering import Label
    from tickfolk.art.look import Look
    from tickfolk.art.sprite import Sprite, SpriteGroup
    from tickfolk.core.events import Events
    from tickfolk.sim.differences import Difference
    from tickfolk.sim.handles.actor import Actor, Group
    from tickfolk.sim.handles.world import Event
    from tickfolk.sim.schema.kind import Kind
    from tickfolk.sim.simulation import Snapshot
    from tickfolk.space.grid.grid import Grid
    from tickfolk.space.navigation.navigator import Navigator
    from tickfolk.space.navigation.waypoints import Waypoints
    from tickfolk.space.terrain.terrain import Terrain
    from tickfolk.view.camera import Camera
    from tickfolk.view.controls import Controls
    from tickfolk.view.pen import Pen
    from tickfolk.view.projection import Projection
    from tickfolk.view.view import View

__all__ = [
    "COMPILED",
    "Actor",
    "Animator",
    "Camera",
    "Clip",
    "Controls",
    "Difference",
    "Event",
    "Events",
    "Game",
    "Grid",
    "Group",
    "History",
    "Kind",
    "Label",
    "Look",
    "Navigator",
    "Pen",
    "Projection",
    "Recording",
    "Reloader",
    "Scene",
    "Snapshot",
    "Sprite",
    "SpriteEvent",
    "SpriteGroup",
    "Terrain",
    "TickfolkError",
    "View",
    "Waypoints",
    "World",
    "check_determinism",
    "load",
    "load_grid",
    "load_kind",
    "load_scene",
    "load_terrain",
    "make_kind",
    "make_look",
    "make_scene",
    "set_threads",
]

_HOMES = {
    "api.determinism": "check_determinism",
    "api.game": "Game",
    "api.history": "History",
    "api.loading": "load load_grid load_kind load_scene load_terrain make_kind make_look make_scene",
    "api.reloading": "Reloader",
    "api.scene": "Scene",
    "api.world": "Recording World",
    "art.animator": "Animator SpriteEvent",
    "art.clip": "Clip",
    "art.lettering": "Label",
    "art.look": "Look",
    "art.sprite": "Sprite SpriteGroup",
    "core.events": "Events",
    "sim.differences": "Difference",
    "sim.handles.actor": "Actor Group",
    "sim.handles.world": "Event",
    "sim.schema.kind": "Kind",
    "sim.simulation": "Snapshot",
    "space.grid.grid": "Grid",
    "space.navigation.navigator": "Navigator",
    "space.navigation.waypoints": "Waypoints",
    "space.terrain.terrain": "Terrain",
    "view.camera": "Camera",
    "view.controls": "Controls",
    "view.pen": "Pen",
    "view.projection": "Projection",
    "view.view": "View",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        for home, names in _HOMES.items():
            if name in names.split():
                globals()[name] = found = getattr(import_module(f"tickfolk.{home}"), name)
                return found
        raise AttributeError(f"module 'tickfolk' has no attribute {name!r}", name=name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
