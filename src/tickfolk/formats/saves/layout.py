"""The body of a save or a replay, as MessagePack. Numbers in `bytes` are little-endian, and of 64 bits unless said.

It holds names and ids, and no number that the kind compiler gave.
"""

from typing import Any

from msgspec import Struct


class GridData(Struct, tag="grid"):
    columns: int
    rows: int
    cell: float
    level: float
    playable: tuple[int, int, int, int]
    layers: dict[str, bytes]  # a byte a cell: land, and heights, bridges and occupants where there are any
    waypoints: tuple[list[tuple[float, float]], float, float, float] | None
    speeds: bytes | None = None  # a little-endian double for each cell
    heights_block: bool = False


class TerrainData(Struct, tag="terrain"):
    width: int
    height: int
    pixels: bytes  # a byte for each, as the land was before any change


class KindData(Struct):
    name: str
    keys: dict[str, Any]  # as in a kind file, with every default filled in
    uses: dict[str, int]  # places in the list


class ScriptData(Struct):
    """The effects of a status, or of a command."""

    keys: dict[str, Any]  # with every default filled in
    uses: dict[str, int]  # places in the list of kinds


Label = int | str | list[int | str] | None  # a kind in the list; a name; a path or some names; or nothing


class Labelled(Struct):
    """A column that is not of plain numbers."""

    labels: list[Label]
    picks: bytes  # for each actor, which of them


class EventData(Struct, omit_defaults=True):
    """One that a command caused, and that the next tick will return."""

    name: str
    actor: int  # an id
    kind: int  # in the list
    position: tuple[int, int, int]
    amount: int = 0
    other: tuple[int, int] | None = None  # an id and a kind
    reason: str | None = None
    pixel: int = -1


class StateData(Struct):
    tick: int
    seed: int
    ids_given: int
    one_stream: bool  # all actors draw from one cycle, as they did under rules 1
    # As the world met them: a kind or a name; in older files, also a path.
    entries: list[int | str | list[int]]
    free_slots: bytes  # the actors take the others, in order
    columns: dict[str, bytes | Labelled]  # see `sim.state.registry`; one of nothing but defaults is left out
    changes: bytes  # to the space
    events: list[EventData]
    draws: int = 0  # from the world's own random stream
    vars: dict[str, float] = {}
    zones: dict[str, list[list[int]]] = {}  # polygons, as x, y, x, y
    scripts: list[ScriptData] = []  # a status is labelled with a place in this list
    decals: dict[int, bytes] = {}  # the pictures of added land: RGBA, for each tile of 32 by 32 that has any


class CommandData(Struct, array_like=True):
    name: str
    actors: bytes  # their ids
    values: list[Any]  # plain, or {"kind": number}, {"array": bytes} or {"script": ScriptData}


class Body(Struct):
    tick_rate: int
    space: GridData | TerrainData
    kinds: list[KindData]
    state: StateData
    steps: list[CommandData | bytes] | None = None  # of a replay: commands, and a fingerprint for each tick
    scene: list[
        str
    ] = []  # what shows it: the source as `run` takes it, then perhaps a look's name and a --cell
