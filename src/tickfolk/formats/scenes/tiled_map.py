"""A Tiled map as a scene. It is translated into the keys of a scene file, and read as one."""

from __future__ import annotations

import re
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from tickfolk.core import schema
from tickfolk.core.findings import Finding, Keys, Report, Severity
from tickfolk.formats.level_numbers import world_fault
from tickfolk.formats.scenes.homes import Homes
from tickfolk.formats.scenes.level import Level
from tickfolk.formats.scenes.scene_file import SceneReader
from tickfolk.formats.scenes.schema import SceneFile, ViewKeys, WaypointKeys
from tickfolk.formats.tiled import game_data
from tickfolk.formats.tiled.depths import Depths
from tickfolk.formats.tiled.objects import Objects
from tickfolk.formats.tiled.placing import Placing
from tickfolk.formats.tiled.plan import Plan
from tickfolk.formats.tiled.properties import folded, located
from tickfolk.formats.tiled.scenery import Scenery
from tickfolk.formats.tiled.walls import rows_of, speeds_of
from tickfolk.sim.handles.world import World
from tickfolk.view.camera import Camera
from tickfolk.view.ground import BACKGROUND, Ground
from tickfolk.view.scene import Scene, SceneObject

_RANGES = ("link_range", "start_range", "target_range")
_STRAYS_LISTED = 8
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


class MapReader(SceneReader, ABC):
    """What it leaves out is in the scene's `notes`. `homes` are those of a scene file which names the map."""

    _settings = frozenset({"title", "tick_rate", "seed", "zoom", "follow", *_RANGES})  # no variables
    _scenery: Placing

    def __init__(self, plan: Plan, homes: Sequence[Path] = ()) -> None:
        self.path, self._plan = plan.path, plan
        self._objects = Objects(plan, homes)
        self.report = self._own_report = _MapReport(
            plan.path, plan.text, [thing.id for thing, _ in self._objects.spawns]
        )
        keys = self._keys()
        self.file = schema.parse(keys, SceneFile, self.report)
        game_data.note_layer_properties(plan)
        game_data.note_lands(plan)
        game_data.note_class_defaults(plan, plan.path)
        self._lay_out(keys)
        self.level.optional = len(self._objects.spawns)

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
        scene.properties = located(self._plan.map.properties, self._plan.path.parent)
        scene.objects = tuple(self._scene_objects())
        self._note_faults()
        scene.notes = tuple(dict.fromkeys(self._plan.notes))
        return scene

    def _lay_layers(self, scene: Scene) -> None:
        scenery = self._scenery
        scene._props = [*scenery.props, *scene._props]
        scene.ground_layer, scene._parallax_origin = scenery.ground_layer, self._plan.parallax_origin
        scene.parallax.update(
            {d: s.parallax for s, d in scenery.depths.of.items() if s in scenery.depths.moving}
        )
        scene.repeat.update(scenery.repeat)
        super()._lay_layers(scene)

    def _note_faults(self) -> None:
        """The map opens with these, and `check` calls them errors."""
        plan = self._plan
        if strays := sorted(plan.tiles.strays):
            listed = ", ".join(map(str, strays[:_STRAYS_LISTED])) + " and more" * (
                len(strays) > _STRAYS_LISTED
            )
            plan.notes.append(
                f"No tileset has the tiles of the global ids {listed}, so they are drawn empty. Erase them in Tiled."
            )
        self.reported = [*plan.links.lost]
        for note in plan.links.lost:
            self._own_report.error((), "unreadable", note)
        for i, reason in self.level.left_out.items():
            thing = self._objects.spawns[i][0]
            plan.notes.append(note := f"Object {thing.id} cannot be spawned as asked. {reason}")
            if thing is not self._objects.kinds.guessed:
                self._own_report.error(("spawn", i), "bad-spawn", reason)
                self.reported.append(note)

    def _camera(self, world: World) -> Camera:
        if (follow := self.file.view.follow) and follow == self._follow and follow not in world.actors().kind:
            self._plan.notes.append(f"No {follow!r} is spawned, so the camera follows nobody.")
            self.file = replace(self.file, view=replace(self.file.view, follow=None))
        return super()._camera(world)

    def _scene_objects(self) -> Iterator[SceneObject]:
        spawned = self.level.spawned
        groups = {thing: spawned.get(("spawn", i), []) for i, (thing, _) in enumerate(self._objects.spawns)}
        for stratum, thing in self._plan.objects():
            actors = tuple(actor for group in groups.get(thing, ()) for actor in group)
            yield game_data.scene_object(self._plan, stratum, thing, self._plan.path.parent, actors)

    def _keys(self) -> dict[str, Any]:
        plan, objects = self._plan, self._objects
        given = folded(plan.map.properties)

        spawns = [keys for _, keys in objects.spawns]
        zoom = 2 if max(plan.tile) <= _SMALL_TILE else 1
        view: dict[str, Any] = {"zoom": zoom}
        if not plan.is_side:
            view |= {"projection": "isometric" if plan.isometric else "top-down", "tile": plan.tile}
        if plan.map.background:
            view["background"] = plan.map.background[:3]
        cells = zip(plan.shape[::-1], plan.tile, ViewKeys().size, strict=True)
        large = any(count * side * zoom > screen for count, side, screen in cells)
        if large and any(keys["kind"] == "player" and "at" in keys for keys in spawns):
            view["follow"] = "player"
        view |= self._given(ViewKeys, "zoom", "follow")
        self._follow = view.get("follow")
        variables, others = game_data.variables_in(
            plan, "the map", plan.map.properties, self._settings, world_fault
        )
        game_data.note_not_numbers(plan, others, "the map", "scene.properties")
        return {
            "title": str(given.get("title", self.path.stem)),
            **self._given(SceneFile, "tick_rate", "seed"),
            **self._space_keys(),
            "vars": variables,
            "zones": objects.zones,
            "spawn": spawns,
            "looks": objects.looks,
            "view": view,
        }

    def _given(self, table: type[Struct], *names: str) -> dict[str, Any]:
        """The map's properties that stand for some keys of a scene file's table."""
        hints = {name: schema.fields_of(table)[name].type for name in names}
        return game_data.usable(self._plan, "the map", folded(self._plan.map.properties), hints)


class GridMapReader(MapReader):
    """Of a map that is seen from above."""

    def _space_keys(self) -> dict[str, Any]:
        points = self._objects.waypoints
        rows, self._marked = rows_of(self._plan, self._objects.marker_ids)
        return {
            "grid": {"cell": self._plan.cell, "rows": rows},
            "waypoints": {"at": points, **self._given(WaypointKeys, *_RANGES)} if points else None,
        }

    def _lay_out(self, keys: dict[str, Any]) -> None:
        self.level = Level(self.file, Homes([self.path]), self.report)
        self.level.space = self.level.grid.replace(speeds=speeds_of(self._plan, self._objects.ids))
        self.level.stand_ins = self._objects.kinds.fitted_player(bool(self.level.grid.blocked.any()))
        depths = Depths(self._plan, self._objects.actors_layer, self._marked)
        self._scenery = scenery = Scenery(self._plan, depths, self._objects.ids)
        self._laid = scenery.ground(self._color(self.file.view.background or BACKGROUND, ()))

    def _ground(self) -> Ground:
        return self._laid
