"""Which cells of a Tiled map are walls, water and doors, and how quick their ground is."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tickfolk.core.inputs import Floats, Ints
from tickfolk.formats.tiled.covering import covered
from tickfolk.formats.tiled.plan import Plan, Stratum, corners
from tickfolk.formats.tiled.properties import folded, number_in
from tickfolk.formats.tiled.records import AREAS, MapObject, Tile
from tickfolk.space.grid.legend import LEAST_SPEED

CHARACTERS = {"clear": ".", "wall": "#", "water": "~", "door": "+"}
DOOR = CHARACTERS["door"]
WALL_WORDS = {"wall", "walls", "solid", "collision", "collisions", "collides", "blocked", "obstacles"}
LAND_KEYS = {"land", *WALL_WORDS}
_MOST_SPEED = 10


def is_true(value: Any) -> bool:
    return str(value).casefold() in ("true", "1")


def land_of(words: Iterable[str], properties: Mapping[str, Any]) -> str | None:
    """The character for what a layer, a tile or an object says of itself, if it says anything."""
    if (land := str(properties.get("land")).casefold()) in CHARACTERS:
        return CHARACTERS[land]
    flags = [is_true(value) for key, value in properties.items() if key in WALL_WORDS]
    return "#" if (any(flags) if flags else WALL_WORDS.intersection(words)) else None


def object_land(stratum: Stratum, thing: MapObject) -> str | None:
    return _own_land(thing) or land_of(stratum.words, stratum.properties)


def _own_land(thing: MapObject) -> str | None:
    return land_of([thing.class_.casefold()], folded(thing.properties))


def tile_lands(plan: Plan, stratum: Stratum, gids: Ints) -> NDArray[np.str_]:
    """The character that each of a layer's tiles gives its cell, or ""."""
    used, places = np.unique(gids, return_inverse=True)
    usual = land_of(stratum.words, stratum.properties)
    lands = [(gid and (_tile_land(plan, gid) or usual)) or "" for gid in used.tolist()]
    return np.array(lands).take(places).reshape(gids.shape)


def door_of(plan: Plan, stratum: Stratum, thing: MapObject) -> tuple[int, int] | None:
    """The column and row of the door that a tile object is. Of one that covers several cells, the first."""
    if _land_under(plan, stratum, thing) != DOOR:
        return None
    (rows, columns), inside = covered(plan.outline(stratum, thing) / plan.cell, False, plan.shape)
    return next(((columns.start + x, rows.start + y) for y, x in np.argwhere(inside).tolist()), None)


def rows_of(plan: Plan, markers: Collection[int]) -> tuple[list[str], set[Stratum]]:
    """The map as `Grid.from_text` takes it, and the layers whose tiles block.

    Hidden layers count, and a higher one overrules a lower. The objects of the ids `markers` are walls only if they
    say so themselves.
    """
    cells, marked = np.full(plan.shape, "."), set()
    for stratum in plan.strata:
        if stratum.layer.type == "tilelayer":
            said = tile_lands(plan, stratum, plan.gids(stratum.layer))
            cells = np.where(said == "", cells, said)
            if ((said != "") & (said != ".")).any():
                marked.add(stratum)
        for thing in stratum.layer.objects:
            land = _land_under(plan, stratum, thing)
            if land and (land != "#" or thing.id not in markers or _own_land(thing)):
                _cover(cells, plan.outline(stratum, thing) / plan.cell, land, thing)
                if land != "." and thing.shape == "tile":
                    marked.add(stratum)
    return ["".join(row) for row in cells.tolist()], marked


def _land_under(plan: Plan, stratum: Stratum, thing: MapObject) -> str | None:
    return object_land(stratum, thing) or (_tile_land(plan, thing.gid) if thing.shape == "tile" else None)


def speeds_of(plan: Plan, spawned: Collection[int]) -> Floats:
    """Each cell's, by the highest tile or shape that has a `speed`, or whose layer has. An actor's is its own."""
    cells = np.ones(plan.shape)
    for stratum in plan.strata:
        whose = f"the layer {stratum.layer.name!r}"
        if stratum.layer.type == "tilelayer":
            usual = _speed(plan, stratum.properties, whose)
            gids, places = np.unique(plan.gids(stratum.layer), return_inverse=True)
            speeds = [gid and (_tile_speed(plan, gid, whose) or usual) for gid in gids.tolist()]
            said = np.array(speeds)[places].reshape(plan.shape)
            cells = np.where(said == 0, cells, said)
        for thing in stratum.layer.objects:
            if thing.shape in AREAS and thing.id not in spawned:
                own = _speed(plan, folded(thing.properties), f"object {thing.id}")
                if speed := own or _speed(plan, stratum.properties, whose):
                    _cover(cells, plan.outline(stratum, thing) / plan.cell, speed, thing)
    return cells


def _tile_speed(plan: Plan, gid: int, layer: str) -> float:
    return _speed(plan, folded(plan.tiles.find(gid)[1].properties), f"a tile of {layer}")


def _speed(plan: Plan, properties: Mapping[str, Any], whose: str) -> float:
    """0 if there is none. Games have speeds of their own, so an unlikely factor gets a note."""
    speed = number_in(properties.get("speed"))
    if type(speed) in (int, float) and LEAST_SPEED <= speed <= _MOST_SPEED:
        return float(speed)
    if speed is not None:
        plan.notes.append(
            f"The `speed` of {whose} is no factor from {LEAST_SPEED} to {_MOST_SPEED}, so it changes no walker's."
        )
    return 0


def _tile_land(plan: Plan, gid: int) -> str | None:
    """A tile with shapes from the collision editor is a wall."""
    tile = plan.tiles.find(gid)[1]
    return land_of([tile.class_.casefold(), "wall" * bool(shapes_of(tile))], folded(tile.properties))


def shapes_of(tile: Tile) -> list[MapObject]:
    """Those from the collision editor that are more than a point."""
    return [shape for shape in tile.shapes if np.ptp(corners(shape), axis=0).any()]


def _cover(cells: NDArray[Any], outline: Floats, value: str | float, thing: MapObject) -> None:
    area, inside = covered(outline, thing.shape == "polyline", cells.shape)
    cells[area][inside] = value
