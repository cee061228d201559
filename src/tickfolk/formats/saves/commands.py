"""Recorded commands as a file holds them. Kernels trust a command's values, so a file's are checked here."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from typing import Any

import msgspec
import numpy as np

from tickfolk.core import constants as core
from tickfolk.core.limits import MAX_COORDINATE
from tickfolk.formats.saves import validate
from tickfolk.formats.saves.arrays import packed, unpacked
from tickfolk.formats.saves.definitions import KindList, script_of
from tickfolk.formats.saves.layout import CommandData, ScriptData
from tickfolk.sim import constants as sim
from tickfolk.sim.command_log import Command
from tickfolk.sim.compile.moves import check_suits
from tickfolk.sim.schema.kind import Kind
from tickfolk.sim.schema.script import Script
from tickfolk.sim.schema.values import MAX_HEALTH
from tickfolk.sim.simulation import Simulation
from tickfolk.space.terrain.terrain import CHANGES, MAX_WIND, size_of

Check = Callable[[Any], bool]


def _a(*types: type) -> Check:
    return lambda value: type(value) in types


def _whole(low: int, high: int) -> Check:
    return lambda value: type(value) is int and low <= value <= high


def _array(low: float, high: float) -> Check:
    return lambda value: isinstance(value, np.ndarray) and bool(np.all((low <= value) & (value <= high)))


def _reals(low: float, high: float) -> Check:
    return lambda value: isinstance(value, np.ndarray) and _array(low, high)(value.view(np.float64))


def _real(low: float, high: float) -> Check:
    return lambda value: type(value) is float and low <= value <= high


def _or_none(check: Check) -> Check:
    return lambda value: value is None or check(value)


def _settable(name: Any) -> bool:
    return type(name) is str and name not in sim.NUMBERS[sim.X :]


def _controls(value: Any) -> bool:
    return type(value) is tuple and _fit(
        value, (*[_whole(-core.ONE, core.ONE)] * 5, _whole(0, core.TURN - 1))
    )


def _fit(values: Sequence[Any], checks: Sequence[Check]) -> bool:
    return len(values) == len(checks) and all(check(v) for check, v in zip(checks, values, strict=True))


_NONE = type(None)
_LENGTHS = _array(-validate.FARTHEST, validate.FARTHEST)
_HEADINGS = _array(0, core.TURN - 1)
_AMOUNTS = _array(0, MAX_HEALTH * core.ONE)
_ACTOR = _whole(core.NONE, validate.MAX_ID)
_PIXEL = _whole(-MAX_COORDINATE, MAX_COORDINATE)
_VARIABLES = _reals(-sim.MAX_VARIABLE, sim.MAX_VARIABLE)
_TIME = _whole(core.NONE, sim.LONGEST_TIME)
_STAMP = (_PIXEL, _PIXEL, _whole(0, 2 * MAX_COORDINATE), _a(bytes, _NONE))

VALUES: dict[str, tuple[Check, ...]] = {
    "spawn": (_a(Kind), _LENGTHS, _LENGTHS, _HEADINGS, _a(str, _NONE)),
    **dict.fromkeys(("remove", "release", "random", "update"), ()),
    **dict.fromkeys(("place", "drive", "go_to", "knock"), (_LENGTHS, _LENGTHS)),
    **dict.fromkeys(("state", "signal"), (_a(str),)),
    "turn": (_HEADINGS,),
    "team": (_a(str, _NONE),),
    "action": (_a(str, _NONE), _a(bool)),
    "hurt": (_AMOUNTS, _ACTOR, _a(str, _NONE)),
    "health": (_AMOUNTS,),
    **dict.fromkeys(("target", "owner"), (_ACTOR,)),
    "number": (_settable, _VARIABLES),
    "do": (_a(Script),),
    "status": (
        *(_a(str), _a(Script, _NONE), _whole(1, sim.MAX_STACKS), _TIME, _TIME, _whole(0, sim.LONGEST_TIME)),
        *[_real(0, sim.MAX_SCALE)] * (len(sim.SCALES) + 1),
    ),
    "world_variable": (_a(str), _real(-sim.MAX_VARIABLE, sim.MAX_VARIABLE)),
    "zone": (_a(str),),
    "patrol": (lambda points: points == () or validate.is_path(points),),
    "control": (_controls, _whole(0, 7)),
    "variable": (_a(str), _VARIABLES),
    "shut": (_PIXEL, _PIXEL, _a(bool)),
    "carve": _STAMP,
    "add": (*_STAMP, _a(bool)),
    "weather": (lambda row: row is None or _PIXEL(row), _whole(-MAX_WIND * core.ONE, MAX_WIND * core.ONE)),
}
_MORE = {"update": _a(Kind), "zone": validate.is_path}  # any number of these follow
_SPAWN_SETTINGS = (
    *(_array(0, validate.MAX_ID), _or_none(_LENGTHS), _or_none(_LENGTHS)),
    lambda names: type(names) is tuple and all(map(_settable, names)),
)


def data_of(command: Command, listed: KindList) -> CommandData:
    """`listed` gives a kind's place in the file's list."""

    def plain(value: Any) -> Any:
        if isinstance(value, np.ndarray):
            return {"array": packed(value)}
        if isinstance(value, Script):
            return {"script": listed.script(value)}
        return {"kind": listed(value)} if isinstance(value, Kind) else value

    return CommandData(command.name, packed(command.ids), list(map(plain, command.values)))


def command_of(s: Simulation, data: CommandData, kinds: Sequence[Kind]) -> Command:
    """Refuses one that no game could have given to this level."""

    def value(given: Any) -> Any:
        if isinstance(given, dict) and "script" in given:
            return script_of(msgspec.convert(given["script"], ScriptData), kinds)
        if isinstance(given, dict):
            return kinds[given["kind"]] if "kind" in given else unpacked(given["array"])
        return tuple(given) if isinstance(given, list) else given

    name, ids, values = data.name, unpacked(data.actors), tuple(map(value, data.values))
    if name not in VALUES:
        raise validate.unknown(f"the command {name!r}")
    checks = VALUES[name]
    if name in _MORE:
        checks += (_MORE[name],) * (len(values) - len(checks))
    elif name == "go_to" and len(values) > len(checks):
        checks += (_a(bool),)
    elif name == "add" and len(values) > len(checks):
        checks += (_a(bytes),)
    elif name == "spawn" and len(values) > len(checks):
        checks += _SPAWN_SETTINGS
        checks += (_VARIABLES,) * len(values[len(checks) - 1])
    sound = (
        _fit(values, checks)
        and all(len(v) == len(ids) for v in values if isinstance(v, np.ndarray))
        and len(np.unique(ids[ids != 0])) == np.count_nonzero(ids)
        and name not in (("shut",) if s.space.side_view else CHANGES)
    )
    if sound and name == "shut":
        sound = 0 <= values[0] < s.space.public.columns and 0 <= values[1] < s.space.public.rows
    if sound and name in ("carve", "add") and values[3] is not None:
        sound = values[2] > 0 and len(values[3]) % values[2] == 0
    if sound and name == "add" and len(values) > len(VALUES[name]):
        sound = len(values[-1]) == 4 * math.prod(size_of(*values[2:4]))
    validate.require(sound, f"a command {name!r} has impossible values")
    for given in values:
        for kind in given.uses.values() if isinstance(given, Script) else [given] * isinstance(given, Kind):
            check_suits(kind, s.space.side_view)
    return Command(name, ids, values)
