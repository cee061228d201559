"""The body of a file of format 1, where it differs from today's."""

from typing import Any

from msgspec import Struct

from tickfolk.formats.saves.layout import CommandData, GridData, KindData, TerrainData

NONE = -1
NARROW = (  # the columns of 32 bits; the others have 64
    *("kind", "flags", "team", "dice", "heading", "tilt", "home_heading", "state", "age", "luck", "action"),
    *("starts", "stage", "signals", "orders", "phase", "timer", "replan", "path", "path_step", "target"),
    *("unseen", "owner", "reload", "yielding", "buttons"),
    *("input_x", "input_y", "input_forward", "input_turn", "input_tilt", "input_aim"),
)
EVENT = ("name", "slot", "serial", "x", "y", "z", "kind", "amount", "other_slot", "other_serial")


class StateData(Struct):
    tick: int
    counters: tuple[int, int, int, int, int]  # seed, slots used, actors, ids given, first free slot
    entries: list[int | str | list[int]]  # in order of numbering: a kind in the list, a name, or a path
    columns: dict[str, bytes]  # a number for each slot; free slots are chained by `target`
    changes: bytes
    events: bytes  # rows of EVENT


class Body(Struct):
    """Its kinds leave their defaults out, and its commands hold slots."""

    tick_rate: int
    space: GridData | TerrainData
    kinds: list[KindData]
    state: StateData
    steps: list[CommandData | bytes] | None = None
    scene: list[str] = []


Keys = dict[str, Any]
