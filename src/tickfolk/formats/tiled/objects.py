"""The objects of a Tiled map as spawn points, waypoints, patrol routes and zones."""

from __future__ import annotations

import math
from pathlib import Path
from typing import Any

import numpy as np
from pytiled_parser import tiled_object
from pytiled_parser.tiled_object import TiledObject

from tickfolk.core.errors import TickfolkError, suggest
from tickfolk.formats import stock
from tickfolk.formats.files import beside
from tickfolk.formats.level_numbers import actor_fault
from tickfolk.formats.tiled import game_data
from tickfolk.formats.tiled.plan import Plan, Stratum
from tickfolk.formats.tiled.properties import Properties, folded, number_in
from tickfolk.formats.tiled.side_marks import marks_of
from tickfolk.formats.tiled.tiles import ACROSS
from tickfolk.formats.tiled.walls import object_land

_SPAWN_KEYS = ("heading", "team", "state", "count")
_NUMBER_KEYS = ("heading", "count")
_WAYPOINT_WORDS = {"waypoint", "waypoints"}
_ROUTE_WORDS = ("patrol", "route", "path")
_NOT_VARIABLES = {"kind", "look", *_SPAWN_KEYS, *_ROUTE_WORDS[:2]}
# Stock kinds that a class does not spawn. They work only in their own demo, and maps use these words for much else.
_OF_GAMES = {
    *("survivor", "night", "monster", "bat", "boar", "ghoul", "slime", "slimelet", "lich", "hex_orb", "puff"),
    *("pellet", "arrow", "blade", "aura", "missile", "grenade", "blast", "gem", "ruby", "heart"),
    *("warband", "raider", "creep", "troll", "cave_bat", "castle", "musketeer", "ballista"),
    *("building", "wall_block", "arrow_tower", "cannon_tower", "frost_tower"),
    *("quarrel", "cannonball", "shellburst", "icicle", "musket_ball", "ballista_bolt"),
    *("scamp", "pillbug", "spitbloom", "spit_seed", "prowler"),
    *("doubloon", "hoist", "springcap", "waypost", "summit_flag"),
    *("puffin", "umpire", "tin_hat", "feather", "bazooka_shell", "shell_smoke"),
    *("hand_grenade", "buckshot", "land_mine"),
}
_LINES = (tiled_object.Polyline, tiled_object.Polygon)


class Objects:
    """`spawns` holds the keys of a scene file's [[spawn]], each with its object. Hidden objects count too.

    Kind files lie beside the map, or beside the `scene` file that names it.
    """

    def __init__(self, plan: Plan, scene: Path | None = None) -> None:
        self.spawns: list[tuple[TiledObject, dict[str, Any]]] = []
        self.zones: dict[str, list[list[list[float]]]] = {}
        self.waypoints: list[list[float]] = []
        self.looks: dict[str, str] = {}
        self.actors_layer: Stratum | None = None  # the lowest with a spawn point
        self.route_ids: set[int] = set()  # of the lines that are patrolled
        self._plan, self._paths = plan, [plan.path, scene] if scene else [plan.path]
        self._routes = [(stratum, thing) for stratum, thing in plan.objects() if isinstance(thing, _LINES)]
        self._stock = stock.stock_names("kind")
        self._not_numbers: list[str] = []
        strangers: dict[str, None] = {}
        for stratum, thing in plan.objects():
            word, properties = plan.described(thing)
            if kind := self._kind(word, thing, folded(properties)):
                keys = self._spawn(kind, stratum, thing, folded(properties))
                self.spawns.append((thing, keys | {"vars": self._variables(thing, properties)}))
                self.actors_layer = self.actors_layer or stratum
                continue
            if zone := game_data.zone_of(plan, stratum, thing):
                self.zones.setdefault(thing.name.strip(), []).append(zone)
            if _WAYPOINT_WORDS & ({word.casefold()} if word else stratum.words):
                self.waypoints += self._points(stratum, thing)
            elif word.casefold() in _ROUTE_WORDS:
                self.route_ids.add(thing.id)
            elif word and not self._is_land(stratum, thing):
                strangers |= {} if zone or isinstance(thing, tiled_object.Tile) else {word: None}
        self.ids = {thing.id for thing, _ in self.spawns}
        if strangers:
            plan.notes.append(
                f"Objects of the classes {', '.join(map(repr, strangers))} are only in scene.objects. To spawn "
                "an actor, give the property `kind`, or name the class after a NAME.kind.toml beside the map. "
                "For a zone, give a shape a name."
            )
        game_data.note_not_numbers(plan, self._not_numbers, "spawn points", "scene.objects")

    def _is_land(self, stratum: Stratum, thing: TiledObject) -> bool:
        if not self._plan.is_side:
            return bool(object_land(stratum, thing))
        return bool(
            marks_of([thing.class_], folded(thing.properties)) or marks_of(stratum.words, stratum.properties)
        )

    def _variables(self, thing: TiledObject, properties: Properties) -> dict[str, float]:
        numbers, others = game_data.variables_in(
            self._plan, f"object {thing.id}", properties, _NOT_VARIABLES, actor_fault
        )
        self._not_numbers += others
        return numbers

    def _kind(self, word: str, thing: TiledObject, properties: dict[str, Any]) -> str | None:
        if "kind" in properties:
            return str(properties["kind"])
        if word.casefold() == "spawn":
            return thing.name.casefold() if thing.name.casefold() in self._stock else thing.name or "player"
        if word.replace("-", "_").isidentifier() and any(
            beside(path, f"{word}.kind.toml").is_file() for path in self._paths
        ):
            return word
        name = word.casefold()
        return name if name in self._stock and name not in _OF_GAMES else None

    def _points(self, stratum: Stratum, thing: TiledObject) -> list[list[float]]:
        """The corners of a line; the middle of a shape; the middle of a tile's foot.

        From the side, a body stands on a line and on the bottom of a shape, so it is in the row above.
        """
        outline = self._plan.outline(stratum, thing)
        if self._plan.is_side:
            if not isinstance(thing, _LINES):
                outline = np.array([[(outline[:, 0].min() + outline[:, 0].max()) / 2, outline[:, 1].max()]])
            return [[x, math.ceil(y - 0.5) - 1] for x, y in outline.round(6).tolist()]
        if isinstance(thing, tiled_object.Tile):
            outline = outline[2:]
        points: list[list[float]] = (
            outline if isinstance(thing, _LINES) else outline.mean(axis=0)[None]
        ).tolist()
        return points

    def _spawn(
        self, kind: str, stratum: Stratum, thing: TiledObject, given: dict[str, Any]
    ) -> dict[str, Any]:
        keys = {key: number_in(given[key]) if key in _NUMBER_KEYS else given[key] for key in given}
        keys = {"kind": kind, **{key: keys[key] for key in _SPAWN_KEYS if key in keys}}
        if thing.rotation and not isinstance(thing, _LINES):
            keys.setdefault("heading", thing.rotation)
        if self._plan.is_side and isinstance(thing, tiled_object.Tile) and thing.gid & ACROSS:
            keys.setdefault("heading", 180)
        if "count" in keys and min(thing.size) > 0:
            outline = self._plan.outline(stratum, thing)
            keys["area"] = [*outline.min(axis=0).tolist(), *np.ptp(outline, axis=0).tolist()]
        else:
            keys["at"] = self._points(stratum, thing)[0]
        route = next(
            (given[word] for word in _ROUTE_WORDS[:2] if given.get(word) not in (None, "", 0, "0")), None
        )
        if route is not None:
            keys["patrol"] = self._route(*self._named_route(str(route), thing))
        elif isinstance(thing, _LINES):
            keys["patrol"] = self._route(stratum, thing)
        if "look" in given:
            name = Path(kind).name.removesuffix(".toml").removesuffix(".kind")
            if self.looks.setdefault(name, str(given["look"])) != str(given["look"]):
                self._plan.notes.append(f"A kind has one look, so that of object {thing.id} is left out.")
        return keys

    def _named_route(self, name: str, walker: TiledObject) -> tuple[Stratum, TiledObject]:
        for stratum, route in self._routes:
            if name in (str(route.id), route.name):
                return stratum, route
        advice = suggest(name, [route.name or str(route.id) for _, route in self._routes])
        raise TickfolkError(f"Object {walker.id} patrols {name!r}, which is no polyline or polygon. {advice}")

    def _route(self, stratum: Stratum, route: TiledObject) -> list[list[float]]:
        """A polygon is walked round, and an open line there and back."""
        self.route_ids.add(route.id)
        points = self._points(stratum, route)
        if isinstance(route, tiled_object.Polygon):
            return points
        return points[:-1] if len(points) > 2 and points[0] == points[-1] else points + points[-2:0:-1]
