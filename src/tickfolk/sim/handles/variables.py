"""The game's own numbers on actors, which are hashed and saved with the rest."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any, Generic, TypeVar

import numpy as np

from tickfolk.core import inputs
from tickfolk.core.errors import TickfolkError, UnknownName, suggest
from tickfolk.core.inputs import Floats, Ints
from tickfolk.sim.schema.kind import MAX_VARIABLE
from tickfolk.sim.simulation import Simulation

T = TypeVar("T")


def read(s: Simulation, slots: Ints, name: str) -> Floats:
    """What was set, or else the kind's first value, or else NaN."""
    first = np.array([k.kind._definition.vars.get(name, np.nan) for k in s.compiler.kinds], np.float64)
    values: Floats = first[s.columns["kind"][slots]]
    if name in s.actors.variables.arrays:
        own = s.actors.variables.arrays[name][s.columns["variables_row"][slots]].view(np.float64)
        values = np.where(np.isnan(own), values, own)
    return values


class Variables(Mapping[str, T], Generic[T]):
    """`actor.vars` and `group.vars`. A group has the variables that all its members have."""

    def __init__(self, holder: Any, single: bool) -> None:
        self._holder = holder
        self._single = single

    def __contains__(self, name: object) -> bool:
        return (
            isinstance(name, str)
            and not np.isnan(read(self._holder._simulation, self._holder._where(), name)).any()
        )

    def __getitem__(self, name: str) -> T:
        if name not in self:
            advice = f"{suggest(name, self)} Set it first, or give it a first value under [vars] in the kind."
            raise UnknownName(f"{self._holder!r} has no variable {name!r}. {advice}")
        values = read(self._holder._simulation, self._holder._where(), name)
        found: Any = inputs.read_only(values)
        if self._single:
            found = int(values[0]) if values[0].is_integer() else float(values[0])
        return found  # type: ignore[no-any-return]

    def __setitem__(self, name: str, value: Any) -> None:
        slots = self._holder._where()
        values = inputs.numbers(
            value, inputs.text(name, "The variable"), len(slots), -MAX_VARIABLE, MAX_VARIABLE
        )
        bits = (values + 0.0).view(np.int64)  # -0.0 + 0.0 is 0.0
        self._holder._simulation.command("variable", slots, name, bits)

    def __delitem__(self, name: str) -> None:
        raise TickfolkError("A variable cannot be deleted. Set it to 0.")

    def __iter__(self) -> Iterator[str]:
        s = self._holder._simulation
        names = [name for k in s.compiler.kinds for name in k.kind._definition.vars]
        names += s.actors.variables.arrays
        return iter([name for name in dict.fromkeys(names) if name in self])

    def __len__(self) -> int:
        return len(list(iter(self)))

    def __repr__(self) -> str:
        return repr(dict(self))
