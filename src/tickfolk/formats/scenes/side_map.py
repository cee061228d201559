"""A Tiled map from the side as a scene, alone or under the scene file that names it."""

from __future__ import annotations

from typing import Any

from tickfolk.art.colors import Rgb
from tickfolk.art.frame import Pixels
from tickfolk.art.look import Look
from tickfolk.core import schema
from tickfolk.core.findings import Finding, Keys, Severity
from tickfolk.core.limits import MAX_COORDINATE
from tickfolk.formats import catalog, stock
from tickfolk.formats.files import beside
from tickfolk.formats.scenes.extending import InheritedReport
from tickfolk.formats.scenes.homes import Homes
from tickfolk.formats.scenes.scene_file import Written
from tickfolk.formats.scenes.schema import SceneFile
from tickfolk.formats.scenes.terrain_level import TerrainLevel
from tickfolk.formats.scenes.tiled_map import MapReader
from tickfolk.formats.tiled.depths import Depths
from tickfolk.formats.tiled.plan import Plan
from tickfolk.formats.tiled.properties import folded, number_in
from tickfolk.formats.tiled.side_land import SideLand
from tickfolk.formats.tiled.side_scenery import SideScenery
from tickfolk.formats.toml import stem_of
from tickfolk.space.terrain.terrain import MAX_WIND, Terrain
from tickfolk.view.collage import Collage, land_picture
from tickfolk.view.landscape import Landscape


class _JointReport(InheritedReport):
    """The map is the parent, but its spawn points are not replaced: they come before the scene file's."""

    def finding(self, severity: Severity, keys: Keys, code: str, message: str) -> Finding:
        if keys[:1] != ("spawn",):
            return super().finding(severity, keys, code, message)
        if len(keys) > 1:
            if (own := int(keys[1]) - len(self._parent_keys["spawn"])) < 0:
                return self._parent.finding(severity, keys, code, message)
            keys = ("spawn", own, *keys[2:])
        return self._own.finding(severity, keys, code, message)


class SideMapReader(MapReader):
    """The keys of the scene file `over` overrule the map's one by one, and its spawns are added."""

    _settings = MapReader._settings | {"view", "water", "wind"}

    def __init__(self, plan: Plan, over: Written | None = None) -> None:
        self._over = over
        super().__init__(plan, over.homes.paths if over else ())

    def _space_keys(self) -> dict[str, Any]:
        plan, objects = self._plan, self._objects
        if objects.waypoints:
            plan.notes.append("Its waypoints are left out: from the side, actors find their own way.")
        self._land = SideLand(plan, objects.marker_ids | objects.route_ids)
        water = self._weather("water", MAX_COORDINATE, "the y of the water's top")
        wind = self._weather("wind", MAX_WIND, "pixels a second to the right")
        self._sea = self._land.sea_level() if water is None else None
        water = self._sea if water is None else water - plan.origin[1] * plan.tile[1]
        return {"terrain": {"map": plan.path.name, "water": water, "wind": wind or 0}}

    def _weather(self, name: str, most: int, meaning: str) -> float | None:
        value = number_in(folded(self._plan.map.properties).get(name))
        if type(value) in (int, float) and abs(value) <= most:
            return float(value)
        if value not in (None, "", False):
            self._plan.notes.append(
                f"The map's `{name}` is {value!r}, and is left out. Give a number up to {most:,}: {meaning}."
            )
        return None

    def _lay_out(self, keys: dict[str, Any]) -> None:
        if over := self._over:
            self.path, self.report = over.path, _JointReport(over.report, over.data, self.report, keys)
            self.file = schema.parse(self._joined(keys, over), SceneFile, self.report)
        depths = Depths(self._plan, self._objects.actors_layer, self._land.marked)
        scenery = SideScenery(self._plan, depths, self._objects.ids, self._land)
        self._scenery, self._pieces = scenery, scenery.pieces
        terrain = self._land.terrain()
        terrain._picture = land_picture(self._pieces, terrain.width, terrain.height)
        self.level = TerrainLevel(self.file, over.homes if over else Homes([self.path]), self.report, terrain)

    def _joined(self, keys: dict[str, Any], over: Written) -> dict[str, Any]:
        spawns = [spawn | {"kind": self._located("kind", spawn["kind"])} for spawn in keys["spawn"]]
        looks = {kind: self._located("look", name) for kind, name in keys["looks"].items()}
        joined = keys | {"looks": looks}
        for name, value in over.data.items():
            joined[name] = joined.get(name, {}) | value if isinstance(value, dict) else value
        title = over.file.title or folded(self._plan.map.properties).get("title", stem_of(over.path))
        return joined | {"title": str(title), "spawn": [*spawns, *over.data.get("spawn", ())]}

    def _located(self, sort: str, name: str) -> str:
        """A file that the map names is looked for beside the map, and then as the scene file's are."""
        files = (beside(self._plan.path, name + ending) for ending in (stock.ending_of(sort), ""))
        return next((str(file.absolute()) for file in files if file.is_file()), name)

    def _usual_looks(self, kind: str) -> Look | list[Look] | None:
        of_scene, of_map = self._own_look(kind), beside(self._plan.path, f"{kind}.look.toml")
        return (
            catalog.load_look(of_map)
            if of_map.is_file() and not of_scene.is_file()
            else super()._usual_looks(kind)
        )

    def _landscape(self, terrain: Terrain, sky: Pixels | None, background: Rgb | None) -> Landscape:
        return Collage(terrain, self._pieces, self._sea, sky, background)
