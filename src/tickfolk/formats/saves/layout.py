"""The body of a save or a replay, as MessagePack. Numbers in `bytes` are little-endian."""

from typing import Any

from msgspec import Struct


class GridData(Struct, tag="grid"):
    columns: int
    rows: int
    cell: float
    level: float
    playable: tuple[int, int, int, int]
    layers: dict[
        str, bytes
    ]  # a byte for each cell: land, and heights, bridges and occupants where there are any
    waypoints: tuple[list[tuple[float, float]], float, float, float] | None


class TerrainData(Struct, tag="terrain"):
    width: int
    height: int
    pixels: bytes  # a byte for each, as the land was before any change


class KindData(Struct):
    name: str
    keys: dict[str, Any]  # as in a kind file
    uses: dict[str, int]  # earlier kinds in the list


class StateData(Struct):
    tick: int
    counters: tuple[int, int, int, int, int]  # seed, slots used, actors, ids given, first free slot
    entries: list[int | str | list[int]]  # in order of numbering: a kind in the list, a name, or a path
    columns: dict[str, bytes]
    changes: bytes  # to the space
    events: bytes


class CommandData(Struct, array_like=True):
    name: str
    slots: bytes
    values: list[Any]  # plain, or {"kind": number} or {"array": bytes}


class Body(Struct):
    tick_rate: int
    space: GridData | TerrainData
    kinds: list[KindData]
    state: StateData
    steps: list[CommandData | bytes] | None = None  # of a replay: commands, and a fingerprint for each tick
    scene: list[str] = []  # what shows it: the source as `run` takes it, and perhaps a look's name
