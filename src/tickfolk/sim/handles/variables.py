"""The game's own numbers, on actors and on the world, which are hashed and saved with the rest."""

from __future__ import annotations

import math
from collections.abc import Iterator, MutableMapping
from typing import Any, Generic, TypeVar

import numpy as np

from tickfolk.core import inputs
from tickfolk.core.errors import TickfolkError, UnknownName, suggest
from tickfolk.core.inputs import Floats, Ints
from tickfolk.sim.constants import MAX_VARIABLE
from tickfolk.sim.handles import arguments
from tickfolk.sim.simulation import NOBODY, Simulation
from tickfolk.sim.state.portable import globals_of

T = TypeVar("T")


def read(s: Simulation, slots: Ints, name: str) -> Floats:
    """What was set, or else the kind's first value, or else NaN."""
    first = np.array([k.kind._definition.vars.get(name, np.nan) for k in s.compiler.kinds], np.float64)
    values: Floats = first[s.columns["kind"][slots]]
    if name in s.actors.variables.arrays:
        own = s.actors.variables.arrays[name][s.columns["variables_row"][slots]].view(np.float64)
        values = np.where(np.isnan(own), values, own)
    return values


def names_of(s: Simulation, slots: Ints) -> list[str]:
    """Those that all of them have."""
    names = [name for k in s.compiler.kinds for name in k.kind._definition.vars]
    names += s.actors.variables.arrays
    return [name for name in dict.fromkeys(names) if not np.isnan(read(s, slots, name)).any()]


def described(s: Simulation, slot: int) -> str:
    return f"Actor {s.actors.serial[slot]} ({s.compiler.kind_names[s.actors.kind[slot]]})"


def _plain(value: float) -> float:
    return int(value) if value.is_integer() else value


class Variables(MutableMapping[str, T], Generic[T]):
    """`actor.vars` and `group.vars`. A group has the variables that all its members have."""

    def __init__(self, holder: Any, single: bool) -> None:
        self._holder = holder
        self._single = single

    def __contains__(self, name: object) -> bool:
        if self._single:
            return isinstance(name, str) and not math.isnan(self._holder._variable(name))
        s, slots = self._holder._simulation, self._holder._where()
        return isinstance(name, str) and not np.isnan(read(s, slots, name)).any()

    def get(self, key: str, default: Any = None) -> Any:
        """Without the advice that a refusal would work out."""
        return self[key] if key in self else default  # noqa: SIM401

    def __getitem__(self, name: str) -> T:
        if self._single and isinstance(name, str) and not math.isnan(value := self._holder._variable(name)):
            return _plain(value)  # type: ignore[return-value]
        if name not in self:
            s, slots = self._holder._simulation, self._holder._where()
            lacking = slots[np.isnan(read(s, slots, name))] if isinstance(name, str) else slots
            who = described(s, lacking[0]) if len(lacking) else repr(self._holder)
            advice = suggest(name, names_of(s, lacking[:1]))
            raise UnknownName(
                f"{who} has no variable {name!r}. {advice} "
                "Set it first, or give it a first value under [vars] in the kind."
            )
        found: Any = inputs.read_only(read(self._holder._simulation, self._holder._where(), name))
        return found  # type: ignore[no-any-return]

    def __setitem__(self, name: str, value: Any) -> None:
        count, name = self._holder._count(), inputs.text(name, "The variable")
        self._holder._command(
            "variable", name, arguments.bits(value, name, count, -MAX_VARIABLE, MAX_VARIABLE)
        )

    def __delitem__(self, name: str) -> None:
        raise TickfolkError("A variable cannot be deleted. Set it to 0.")

    def __iter__(self) -> Iterator[str]:
        return iter(names_of(self._holder._simulation, self._holder._where()))

    def __len__(self) -> int:
        return len(list(iter(self)))

    def __repr__(self) -> str:
        return repr(dict(self))


class WorldVariables(MutableMapping[str, float]):
    """`world.vars`: those that the game, a scene or an effect has set."""

    def __init__(self, simulation: Simulation) -> None:
        self._simulation = simulation

    def _all(self) -> dict[str, float]:
        return globals_of(self._simulation.actors, self._simulation.compiler.names.texts)

    def get(self, key: str, default: Any = None) -> Any:
        names, values = self._simulation.compiler.names, self._simulation.actors.globals
        if isinstance(key, str) and key in names and (number := names.number(key)) < values.used:
            return default if math.isnan(values.value[number]) else _plain(values.value[number])
        return default

    def __contains__(self, name: Any) -> bool:
        return self.get(name) is not None

    def __getitem__(self, name: str) -> float:
        value: float | None = self.get(name)
        if value is None:
            advice = "Set it first, or give it a first value under [vars] in the scene."
            raise UnknownName(f"The world has no variable {name!r}. {suggest(name, self._all())} {advice}")
        return value

    def __setitem__(self, name: str, value: float) -> None:
        if (name := inputs.text(name, "The variable")) == "time":
            raise TickfolkError("In an expression, world.time is the clock. Give the variable another name.")
        number = inputs.number(value, name, -MAX_VARIABLE, MAX_VARIABLE)
        self._simulation.command("world_variable", NOBODY, name, number)

    def __delitem__(self, name: str) -> None:
        raise TickfolkError("A variable cannot be deleted. Set it to 0.")

    def __iter__(self) -> Iterator[str]:
        return iter(self._all())

    def __len__(self) -> int:
        return len(self._all())

    def __repr__(self) -> str:
        return repr(dict(self))
