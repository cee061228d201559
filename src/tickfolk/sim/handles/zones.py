"""`World.zones`: named parts of the level, for the condition `inside`."""

from __future__ import annotations

import reprlib
from collections.abc import Iterator, MutableMapping
from typing import Any

import numpy as np

from tickfolk.core import constants as core
from tickfolk.core import inputs
from tickfolk.core.errors import TickfolkError, UnknownName, suggest
from tickfolk.sim.simulation import NOBODY, Simulation

Polygon = list[tuple[float, float]]


class Zones(MutableMapping[str, list[Polygon]]):
    """Set one to a shape or a list of shapes, each (left, top, width, height) or a polygon's points.

    It reads back as a list of polygons.
    """

    def __init__(self, simulation: Simulation) -> None:
        self._simulation = simulation

    def __getitem__(self, name: str) -> list[Polygon]:
        zones = self._simulation.compiler.symbols.zones
        if not isinstance(name, str) or name not in zones:
            raise UnknownName(f"There is no zone {name!r}. {suggest(name, zones)}")
        return [
            [(x / core.ONE, y / core.ONE) for x, y in zip(p[::2], p[1::2], strict=True)] for p in zones[name]
        ]

    def __setitem__(self, name: str, shapes: Any) -> None:
        self._simulation.command("zone", NOBODY, inputs.text(name, "The zone"), *_polygons(shapes, name))

    def __delitem__(self, name: str) -> None:
        self[name]
        self._simulation.command("zone", NOBODY, name)

    def __iter__(self) -> Iterator[str]:
        return iter(self._simulation.compiler.symbols.zones)

    def __len__(self) -> int:
        return len(self._simulation.compiler.symbols.zones)

    def __repr__(self) -> str:
        return repr(dict(self))


def _polygons(shapes: Any, name: str) -> list[tuple[int, ...]]:
    found = [_polygon(shapes, name)]
    if found == [None] and isinstance(shapes, list | tuple | np.ndarray) and np.iterable(shapes):
        found = [_polygon(shape, name) for shape in shapes]
    if not found or None in found:
        raise TickfolkError(
            f"The zone {name!r} is {reprlib.repr(shapes)}. Give [left, top, width, height], three or more points, "
            "or a list of such shapes."
        )
    return [polygon for polygon in found if polygon]


def _polygon(shape: Any, name: str) -> tuple[int, ...] | None:
    try:
        array = np.asarray(shape)
    except ValueError:
        return None
    if array.dtype.kind not in "fiu":
        return None
    if array.shape == (4,):
        left, top = inputs.pair(array[:2].tolist(), f"the corner of the zone {name!r}")
        width, height = inputs.pair(array[2:].tolist(), f"the size of the zone {name!r}", 0)
        array = np.array(
            [(left, top), (left + width, top), (left + width, top + height), (left, top + height)]
        )
    if array.ndim != 2 or array.shape[1] != 2 or len(array) < 3:
        return None
    return tuple(inputs.many_to_fixed(inputs.numbers(array.ravel(), f"The zone {name!r}", None)).tolist())
