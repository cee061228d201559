"""What a Tiled map holds for the game: zones, variables and the objects themselves.

Nothing here refuses a map. What cannot be carried gets a note.
"""

from __future__ import annotations

import json
import math
import reprlib
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec
import numpy as np

from tickfolk.core import schema
from tickfolk.core.errors import TickfolkError, suggest
from tickfolk.core.limits import MAX_COORDINATE
from tickfolk.formats.files import read_text
from tickfolk.formats.tiled.plan import Plan, Stratum
from tickfolk.formats.tiled.properties import Properties, folded, located, number_in
from tickfolk.formats.tiled.records import AREAS, MapObject
from tickfolk.formats.tiled.side_marks import LANDS, is_mark
from tickfolk.formats.tiled.walls import CHARACTERS, LAND_KEYS
from tickfolk.sim import constants as sim
from tickfolk.sim.handles.actor import Actor
from tickfolk.view.scene import SceneObject

_TRUTHS = {"true": 1, "false": 0}
_PROJECT_DEPTH = 3  # folders, from the map's upward


def zone_of(plan: Plan, stratum: Stratum, thing: MapObject) -> list[list[float]] | None:
    """The outline of a named rectangle, ellipse or polygon."""
    name = thing.name.strip()
    if not (name and thing.shape in AREAS):
        return None
    outline = plan.outline(stratum, thing)
    if not name.isprintable():
        fault = "has a line break or the like in its name. Rename it"
    elif np.abs(outline).max() > MAX_COORDINATE:
        fault = "lies too far out. Move it nearer"
    elif len(outline) < 3 or not np.ptp(outline, axis=0).all():
        fault = "has no area. Give it a size"
    else:
        points: list[list[float]] = outline.tolist()
        return points
    plan.notes.append(f"Object {thing.id} is no zone, as {name!r} {fault}.")
    return None


def usable(plan: Plan, holder: str, properties: Properties, hints: Mapping[str, Any]) -> Properties:
    """Those of the folded properties that fit the type which `hints` has for their name.

    Any other of those names is taken for the game's own.
    """
    found = {}
    for name in (name for name in hints if name in properties):
        for value in (number_in(properties[name]), properties[name]):
            with suppress(msgspec.ValidationError, UnicodeError):
                found[name] = msgspec.convert(value, hints[name])
        if name not in found:
            note_own(plan, holder, name, properties[name], f"Give {schema._describe(hints[name])}.")
    return found


def note_own(plan: Plan, holder: str, name: str, value: Any, advice: str) -> None:
    """For a property with one of our names, and a value that is not ours. Only its first holder is named."""
    shown = reprlib.repr(str(value) if isinstance(value, Path) else value)
    note = f"The `{name}` of {holder} is {shown}, which is left to the game. {advice}"
    plan.notes.append(plan.own_notes.setdefault((name, shown), note))


def note_lands(plan: Plan) -> None:
    holders: list[tuple[str, Properties]] = [("a layer", stratum.properties) for stratum in plan.strata]
    holders += [("an object", thing.properties) for _, thing in plan.objects()]
    holders += [("a tile", tile.properties) for each in plan.map.tilesets for tile in each.tiles.values()]
    known = LANDS if plan.is_side else CHARACTERS
    for holder, properties in holders:
        if (land := folded(properties).get("land")) is not None and str(land).casefold() not in known:
            note_own(plan, holder, "land", land, suggest(land, known))


def variables_in(
    plan: Plan,
    holder: str,
    properties: Properties,
    taken: Collection[str],
    fault_of: Callable[[str, Mapping[str, float]], str | None],
) -> tuple[dict[str, float], list[str]]:
    """The numbers among the properties that are not `taken`, and the names of those that are no numbers.

    Names keep their case, but a built-in one is known in any.
    """
    numbers, others = {}, []
    for written, value in properties.items():
        name = written.strip()
        if name.casefold() in taken or value is None:
            continue
        if (number := _number_of(value)) is None or not (name and name.isprintable()):
            others.append(written)
        else:
            numbers[name.casefold() if name.casefold() in sim.NUMBERS else name] = number
    for name in sorted(numbers):  # so that a bad `health` is gone before `max_health` is held against it
        if fault := fault_of(name, numbers):
            plan.notes.append(f"The property {name!r} of {holder} is no variable: {fault}")
            del numbers[name]
    return numbers, others


def _number_of(value: Any) -> float | None:
    if isinstance(value, str):
        value = _TRUTHS.get(value.strip().casefold(), number_in(value))
    if isinstance(value, int):
        return int(value)
    return value if isinstance(value, float) and math.isfinite(value) else None


def note_not_numbers(plan: Plan, names: Iterable[str], whose: str, kept_in: str) -> None:
    if listed := ", ".join(map(repr, dict.fromkeys(names))):
        plan.notes.append(
            f"Rules cannot read these properties of {whose}, which are no numbers: {listed}. "
            f"The game finds them in {kept_in}."
        )


def note_layer_properties(plan: Plan) -> None:
    names = {name for stratum in plan.strata for name in stratum.properties} - {"above", "speed", *LAND_KEYS}
    if plan.is_side:
        names |= {"speed" for stratum in plan.strata if "speed" in stratum.properties}
        names = {name for name in names if not is_mark(name)}
    if names:
        plan.notes.append(
            f"These properties of layers are left out: {', '.join(map(repr, sorted(names)))}. "
            "Put them on the map or on objects."
        )


def note_class_defaults(plan: Plan, path: Path) -> None:
    """Tiled shows the members of an object's class among its properties, but saves only those that were changed."""
    members = dict(_project_classes(path))
    described = [(plan.map.class_, plan.map.properties)]
    described += [plan.described(thing) for _, thing in plan.objects()] if members else []
    lacking = {word for word, given in described if members.get(word, set()) - given.keys()}
    if lacking:
        plan.notes.append(
            f"The defaults of the classes {', '.join(sorted(map(repr, lacking)))} are in Tiled's project, and "
            'are left out. Export the map with "Resolve object types and properties" on.'
        )


def _project_classes(path: Path) -> Iterator[tuple[str, set[str]]]:
    """A project is no part of the map, so one that cannot be read says nothing."""
    for folder in list(path.absolute().parents)[:_PROJECT_DEPTH]:
        with suppress(TickfolkError, OSError, ValueError, LookupError, TypeError, AttributeError):
            for project in sorted(folder.glob("*.tiled-project")):
                for sort in json.loads(read_text(project))["propertyTypes"]:
                    yield str(sort["name"]), {member["name"] for member in sort.get("members", ())}


def scene_object(
    plan: Plan, stratum: Stratum, thing: MapObject, folder: Path, actors: tuple[Actor, ...]
) -> SceneObject:
    """`folder` is the map's."""
    outline = plan.outline(stratum, thing)
    word, properties = plan.described(thing)
    x, y = plan.place(stratum, thing.x, thing.y)
    extent = np.ptp(thing.points, axis=0).tolist() if thing.points else (thing.width, thing.height)
    width, height = extent if plan.isometric else plan.shift(*extent)
    points = outline[:1] if thing.shape == "point" else outline
    return SceneObject(
        id=thing.id,
        name=thing.name,
        class_=word,
        layer=stratum.layer.name,
        shape=thing.shape,
        x=float(x),
        y=float(y),
        width=float(width),
        height=float(height),
        rotation=float(thing.rotation),
        points=tuple((across, down) for across, down in points.tolist()),
        visible=bool(stratum.visible and thing.visible),
        text=thing.text,
        properties=located(properties, folder),
        actors=actors,
    )
