"""A Tiled map as a scene. It is translated into the keys of a scene file, and read as one."""

from __future__ import annotations

import re
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from tickfolk.core import schema
from tickfolk.core.errors import TickfolkError
from tickfolk.core.findings import Finding, Keys, Refused, Report, Severity
from tickfolk.formats.level_numbers import world_fault
from tickfolk.formats.scenes.level import Level
from tickfolk.formats.scenes.scene_file import SceneReader
from tickfolk.formats.scenes.schema import SceneFile, ViewKeys
from tickfolk.formats.tiled import game_data
from tickfolk.formats.tiled.objects import Objects
from tickfolk.formats.tiled.plan import Plan
from tickfolk.formats.tiled.properties import folded, located, number_in
from tickfolk.formats.tiled.scenery import Scenery
from tickfolk.formats.tiled.walls import rows_of, speeds_of
from tickfolk.sim.handles.world import World
from tickfolk.view.ground import BACKGROUND, Ground
from tickfolk.view.scene import Prop, Scene, SceneObject

_RANGES = ("link_range", "start_range", "target_range")
_SMALL_TILE = 16  # and smaller: the camera starts zoomed in


class _MapReport(Report):
    """Names the map's objects and properties, where a scene file has tables."""

    def __init__(self, path: Path, text: str, spawned: list[int]) -> None:
        super().__init__(str(path))
        self._text, self._spawned = text, spawned

    def finding(self, severity: Severity, keys: Keys, code: str, message: str) -> Finding:
        line, place = 0, ".".join(map(str, keys[-1:]))
        if len(keys) > 1 and keys[0] == "spawn":
            number = self._spawned[int(keys[1])]
            written = re.search(rf'<object id="{number}"', self._text)
            line = self._text.count("\n", 0, written.start()) + 1 if written else 0
            place = ", ".join(
                [f"object {number}", *map(str, keys[3:4] if keys[2:3] == ("vars",) else keys[2:3])]
            )
        return Finding(self.file, line, severity, code, f"{place}: {message}" if place else message)


@contextmanager
def naming(path: Path) -> Iterator[None]:
    """An error that names no file is the map's."""
    try:
        yield
    except Refused:
        raise
    except TickfolkError as error:
        raise TickfolkError(error.message, error.file or path, error.line) from None


class MapReader(SceneReader, ABC):
    """What it leaves out is in the scene's `notes`. `scene_path` is that of a scene file which names the map."""

    _settings = frozenset({"title", "tick_rate", "seed", "zoom", "follow", *_RANGES})  # no variables
    _props: list[Prop]

    def __init__(self, plan: Plan, scene_path: Path | None = None) -> None:
        self.path, self._plan = plan.path, plan
        self._objects = Objects(plan, scene_path)
        self.report = _MapReport(plan.path, plan.text, [thing.id for thing, _ in self._objects.spawns])
        keys = self._keys()
        self.file = schema.parse(keys, SceneFile, self.report)
        game_data.note_layer_properties(plan)
        game_data.note_class_defaults(plan, plan.path)
        self._lay_out(keys)

    @abstractmethod
    def _space_keys(self) -> dict[str, Any]:
        """Those of a scene file's tables that are for its sort of space."""

    @abstractmethod
    def _lay_out(self, keys: dict[str, Any]) -> None:
        """Make the level, and the props and the ground that show it."""

    def scene(
        self, scene_type: type[Scene] = Scene, world_type: type[World] = World, seed: int | None = None
    ) -> Scene:
        scene = super().scene(scene_type, world_type, seed)
        scene._props = [*self._props, *scene._props]
        scene.properties = located(self._plan.map.properties, self._plan.path.parent)
        scene.objects = tuple(filter(None, self._scene_objects()))
        scene.notes = tuple(dict.fromkeys(self._plan.notes))
        return scene

    def _scene_objects(self) -> Iterator[SceneObject | None]:
        groups = {
            id(thing): self.level.spawned["spawn", i] for i, (thing, _) in enumerate(self._objects.spawns)
        }
        for stratum, thing in self._plan.objects():
            actors = tuple(actor for group in groups.get(id(thing), ()) for actor in group)
            yield game_data.scene_object(self._plan, stratum, thing, self._plan.path.parent, actors)

    def _keys(self) -> dict[str, Any]:
        plan, objects = self._plan, self._objects
        given = folded(plan.map.properties)

        spawns = [keys for _, keys in objects.spawns]
        zoom = 2 if max(plan.tile) <= _SMALL_TILE else 1
        view: dict[str, Any] = {"zoom": zoom}
        if not plan.is_side:
            view |= {"projection": "isometric" if plan.isometric else "top-down", "tile": plan.tile}
        if plan.map.background_color:
            view["background"] = plan.map.background_color[:3]
        cells = zip(plan.shape[::-1], plan.tile, ViewKeys().size, strict=True)
        large = any(count * side * zoom > screen for count, side, screen in cells)
        if "follow" in given or (large and any(keys["kind"] == "player" and "at" in keys for keys in spawns)):
            view["follow"] = given.get("follow", "player")
        variables, others = game_data.variables_in(
            plan, "the map", plan.map.properties or {}, self._settings, world_fault
        )
        game_data.note_not_numbers(plan, others, "the map", "scene.properties")
        return {
            "title": str(given.get("title", self.path.stem)),
            **self._numbers("tick_rate", "seed"),
            **self._space_keys(),
            "vars": variables,
            "zones": objects.zones,
            "spawn": spawns,
            "looks": objects.looks,
            "view": view | self._numbers("zoom"),
        }

    def _numbers(self, *names: str) -> dict[str, Any]:
        given = folded(self._plan.map.properties)
        return {name: number_in(given[name]) for name in names if name in given}


class GridMapReader(MapReader):
    """Of a map that is seen from above."""

    def _space_keys(self) -> dict[str, Any]:
        points = self._objects.waypoints
        return {
            "grid": {"cell": self._plan.cell, "rows": rows_of(self._plan)},
            "waypoints": {"at": points, **self._numbers(*_RANGES)} if points else None,
        }

    def _lay_out(self, keys: dict[str, Any]) -> None:
        self.level = Level(self.file, self.path, self.report)
        self.level.space = self.level.grid.replace(speeds=speeds_of(self._plan, self._objects.ids))
        scenery = Scenery(self._plan, self._objects.actors_layer, self._objects.ids)
        self._props = scenery.props
        self._laid = scenery.ground(self._color(self.file.view.background or BACKGROUND, ()))

    def _ground(self) -> Ground:
        return self._laid
