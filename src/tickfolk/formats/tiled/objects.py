"""The objects of a Tiled map as spawn points, waypoints, patrol routes and zones."""

from __future__ import annotations

import math
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any

import numpy as np

from tickfolk.core.errors import TickfolkError, suggest
from tickfolk.core.schema import Name, Number, between
from tickfolk.formats import series, stock
from tickfolk.formats.level_numbers import actor_fault
from tickfolk.formats.tiled import game_data
from tickfolk.formats.tiled.kinds import Kinds
from tickfolk.formats.tiled.plan import Plan, Stratum
from tickfolk.formats.tiled.properties import Properties, folded
from tickfolk.formats.tiled.records import ACROSS, LINES, MapObject
from tickfolk.formats.tiled.side_marks import marks_of
from tickfolk.formats.tiled.walls import WALL_WORDS, land_of, object_land
from tickfolk.sim.constants import MAX_ACTORS
from tickfolk.space.constants import MAX_WAYPOINTS

_SPAWN_KEYS = {
    "heading": Number,
    "team": Name,
    "state": Name,
    "count": Annotated[int, between(0, MAX_ACTORS, "a whole number")],
}
_WAYPOINT_WORDS = {"waypoint", "waypoints"}
_ROUTE_WORDS = ("patrol", "route", "path")
_NOT_VARIABLES = {"kind", "look", *_SPAWN_KEYS, *_ROUTE_WORDS[:2]}


class Objects:
    """`spawns` holds the keys of a scene file's [[spawn]], each with its object. Hidden objects count too.

    Kind files lie beside the map, or in the `homes` of the scene file that names it.
    """

    def __init__(self, plan: Plan, homes: Sequence[Path] = ()) -> None:
        self.spawns: list[tuple[MapObject, dict[str, Any]]] = []
        self.zones: dict[str, list[list[list[float]]]] = {}
        self.waypoints: list[list[float]] = []
        self.looks: dict[str, str] = {}
        self.actors_layer: Stratum | None = None  # the lowest with a spawn point
        self.route_ids: set[int] = set()  # of the lines that are patrolled
        self._plan, self._paths = plan, [plan.path, *homes]
        self._routes = [(stratum, thing) for stratum, thing in plan.objects() if thing.shape in LINES]
        self.kinds = Kinds(plan, self._paths)
        self._not_numbers: list[str] = []
        strangers: dict[str, None] = {}
        for stratum, thing in plan.objects():
            word, properties = plan.described(thing)
            if kind := self.kinds.of.get(thing):
                keys = self._spawn(kind, stratum, thing, folded(properties))
                self.spawns.append((thing, keys | {"vars": self._variables(thing, properties)}))
                self.actors_layer = self.actors_layer or stratum
                if thing is not self.kinds.guessed:
                    continue
            if zone := game_data.zone_of(plan, stratum, thing):
                self.zones.setdefault(thing.name.strip(), []).append(zone)
            if kind or word.casefold() == "spawn":
                continue
            if _WAYPOINT_WORDS & ({word.casefold()} if word else stratum.words):
                self.waypoints += self._points(stratum, thing)
            elif word.casefold() in _ROUTE_WORDS:
                self.route_ids.add(thing.id)
            elif word and not self._is_land(stratum, thing):
                strangers |= {} if zone or thing.shape == "tile" else {word: None}
        self.ids = {thing.id for thing, _ in self.spawns}
        self.marker_ids = self.ids | {thing.id for s in plan.strata for thing in self._markers_among_walls(s)}
        if len(self.waypoints) > MAX_WAYPOINTS:
            plan.notes.append(f"It has over {MAX_WAYPOINTS:,} waypoints, so routes are found from the walls.")
            self.waypoints = []
        if strangers:
            plan.notes.append(
                f"Objects of the classes {', '.join(map(repr, strangers))} are only in scene.objects. To spawn "
                "an actor, give the property `kind`, or name the class after a NAME.kind.toml beside the map. "
                "For a zone, give a shape a name."
            )
        game_data.note_not_numbers(plan, self._not_numbers, "spawn points", "scene.objects")

    def _markers_among_walls(self, stratum: Stratum) -> list[MapObject]:
        """A layer of walls with a spawn point and a shape named `wall` is a mixed one, in which names tell."""
        things, names = stratum.layer.objects, {thing: thing.name.strip() for thing in stratum.layer.objects}
        walls = {thing for thing in things if names[thing].casefold() in WALL_WORDS}
        is_mixed = walls and any(thing in self.kinds.of for thing in things)
        if not (is_mixed and land_of(stratum.words, stratum.properties)):
            return []
        markers = [
            thing
            for thing in things
            if names[thing]
            and thing.shape != "tile"
            and thing not in walls
            and thing not in self.kinds.of
            and not marks_of([thing.class_], folded(thing.properties))
        ]
        if listed := ", ".join(map(repr, dict.fromkeys(names[thing] for thing in markers))):
            self._plan.notes.append(
                f"The layer {stratum.layer.name!r} names its walls, so the shapes named {listed} are taken for "
                "markers. For a wall, give the class `wall`."
            )
        return markers

    def _is_land(self, stratum: Stratum, thing: MapObject) -> bool:
        if not self._plan.is_side:
            return bool(object_land(stratum, thing))
        return bool(
            marks_of([thing.class_], folded(thing.properties)) or marks_of(stratum.words, stratum.properties)
        )

    def _variables(self, thing: MapObject, properties: Properties) -> dict[str, float]:
        numbers, others = game_data.variables_in(
            self._plan, f"object {thing.id}", properties, _NOT_VARIABLES, actor_fault
        )
        self._not_numbers += others
        return numbers

    def _points(self, stratum: Stratum, thing: MapObject) -> list[list[float]]:
        """The corners of a line; the middle of a shape; the middle of a tile's foot.

        From the side, a body stands on a line and on the bottom of a shape, so it is in the row above.
        """
        outline = self._plan.outline(stratum, thing)
        if self._plan.is_side:
            if thing.shape not in LINES:
                outline = np.array([[(outline[:, 0].min() + outline[:, 0].max()) / 2, outline[:, 1].max()]])
            return [[x, math.ceil(y - 0.5) - 1] for x, y in outline.round(6).tolist()]
        if thing.shape == "tile":
            outline = outline[2:]
        points: list[list[float]] = (outline if thing.shape in LINES else outline.mean(axis=0)[None]).tolist()
        return points

    def _spawn(self, kind: str, stratum: Stratum, thing: MapObject, given: dict[str, Any]) -> dict[str, Any]:
        plan, holder = self._plan, f"object {thing.id}"
        keys = {"kind": kind, **game_data.usable(plan, holder, given, _SPAWN_KEYS)}
        if "state" in keys and (loaded := self.kinds.loaded(kind)):
            states = loaded._definition.states
            if keys["state"] not in states:
                game_data.note_own(plan, holder, "state", keys.pop("state"), suggest(given["state"], states))
        if thing.rotation and thing.shape not in LINES:
            keys.setdefault("heading", thing.rotation)
        if self._plan.is_side and thing.shape == "tile" and thing.gid & ACROSS:
            keys.setdefault("heading", 180)
        if "count" in keys and min(thing.width, thing.height) > 0:
            outline = self._plan.outline(stratum, thing)
            keys["area"] = [*outline.min(axis=0).tolist(), *np.ptp(outline, axis=0).tolist()]
        else:
            keys["at"] = self._points(stratum, thing)[0]
        route = next(
            (given[word] for word in _ROUTE_WORDS[:2] if given.get(word) not in (None, "", 0, "0")), None
        )
        if route is not None and (line := self._named_route(str(route), thing)):
            keys["patrol"] = self._route(*line)
        elif thing.shape in LINES:
            keys["patrol"] = self._route(stratum, thing)
        if "look" in given and self._is_look(str(given["look"]), holder):
            name = Path(kind).name.removesuffix(".toml").removesuffix(".kind")
            if self.looks.setdefault(name, str(given["look"])) != str(given["look"]):
                self._plan.notes.append(f"A kind has one look, so that of object {thing.id} is left out.")
        return keys

    def _is_look(self, name: str, holder: str) -> bool:
        for path in self._paths:
            with suppress(TickfolkError):
                if (found := stock.find("look", name, path)).exists() or series.is_pattern(found):
                    return bool(name)
        game_data.note_own(self._plan, holder, "look", name, "No file or stock look has that name.")
        return False

    def _named_route(self, name: str, walker: MapObject) -> tuple[Stratum, MapObject] | None:
        for stratum, route in self._routes:
            if name in (str(route.id), route.name):
                return stratum, route
        advice = suggest(name, [route.name or str(route.id) for _, route in self._routes])
        self._plan.notes.append(
            f"Object {walker.id} patrols {name!r}, which is no polyline or polygon. {advice}"
        )
        return None

    def _route(self, stratum: Stratum, route: MapObject) -> list[list[float]]:
        """A polygon is walked round, and an open line there and back."""
        self.route_ids.add(route.id)
        points = self._points(stratum, route)
        if route.shape == "polygon":
            return points
        return points[:-1] if len(points) > 2 and points[0] == points[-1] else points + points[-2:0:-1]
