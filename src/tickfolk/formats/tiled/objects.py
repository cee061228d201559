"""The objects of a Tiled map as spawn points, waypoints and patrol routes."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import numpy as np
from pytiled_parser import tiled_object
from pytiled_parser.tiled_object import TiledObject

from tickfolk.core.errors import TickfolkError, suggest
from tickfolk.formats import stock
from tickfolk.formats.files import beside
from tickfolk.formats.tiled.plan import Plan, Stratum, folded
from tickfolk.formats.tiled.walls import object_land

_SPAWN_KEYS = ("heading", "team", "state", "count")
_NUMBER_KEYS = ("heading", "count")
_WAYPOINT_WORDS = {"waypoint", "waypoints"}
_ROUTE_WORDS = ("patrol", "route", "path")
_LINES = (tiled_object.Polyline, tiled_object.Polygon)


class Objects:
    """`spawns` holds the keys of a scene file's [[spawn]], by the id of the object. Hidden objects count too."""

    def __init__(self, plan: Plan, path: Path) -> None:
        self.spawns: list[tuple[int, dict[str, Any]]] = []
        self.waypoints: list[list[float]] = []
        self.looks: dict[str, str] = {}
        self.actors_layer: Stratum | None = None  # the lowest with a spawn point
        self._plan, self._path = plan, path
        self._routes = [(stratum, thing) for stratum, thing in plan.objects() if isinstance(thing, _LINES)]
        self._stock = stock.stock_names("kind")
        strangers: dict[str, None] = {}
        for stratum, thing in plan.objects():
            word, properties = self._described(thing)
            if kind := self._kind(word, thing, properties):
                self.spawns.append((thing.id, self._spawn(kind, stratum, thing, properties)))
                self.actors_layer = self.actors_layer or stratum
            elif _WAYPOINT_WORDS & ({word.casefold()} if word else stratum.words):
                self.waypoints += self._points(stratum, thing)
            elif word and word.casefold() not in _ROUTE_WORDS and not object_land(stratum, thing):
                strangers |= {} if isinstance(thing, tiled_object.Tile) else {word: None}
        if strangers:
            plan.notes.append(
                f"Objects of the classes {', '.join(map(repr, strangers))} do nothing. To spawn an actor, name "
                "the class after a stock kind, or after a NAME.kind.toml beside the map."
            )

    def _described(self, thing: TiledObject) -> tuple[str, dict[str, Any]]:
        """An object's class and properties, with those of its tile beneath them."""
        if not isinstance(thing, tiled_object.Tile):
            return thing.class_, folded(thing.properties)
        if thing.new_tileset is not None:
            raise TickfolkError(
                f"Object {thing.id} is a tile from a template, inside a group of layers, which is not supported. "
                "Detach it from the template."
            )
        tile = self._plan.tiles.find(thing.gid)[1]
        return thing.class_ or tile.class_ or "", folded(tile.properties) | folded(thing.properties)

    def _kind(self, word: str, thing: TiledObject, properties: dict[str, Any]) -> str | None:
        if "kind" in properties:
            return str(properties["kind"])
        if word.casefold() == "spawn":
            return thing.name.casefold() if thing.name.casefold() in self._stock else thing.name or "player"
        if word.replace("-", "_").isidentifier() and beside(self._path, f"{word}.kind.toml").is_file():
            return word
        return word.casefold() if word.casefold() in self._stock else None

    def _points(self, stratum: Stratum, thing: TiledObject) -> list[list[float]]:
        """The corners of a line; the middle of a shape; the middle of a tile's foot."""
        outline = self._plan.outline(stratum, thing)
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
        points = self._points(stratum, route)
        if isinstance(route, tiled_object.Polygon):
            return points
        return points[:-1] if len(points) > 2 and points[0] == points[-1] else points + points[-2:0:-1]


def number_in(value: Any) -> Any:
    """Tiled's properties are text unless their type is chosen."""
    try:
        number = float(value) if isinstance(value, str) else value
    except ValueError:
        return value
    return int(number) if isinstance(number, float) and number.is_integer() else number
