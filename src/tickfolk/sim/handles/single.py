"""What `Actor` does in compiled code, with no NumPy: whether it exists, its attributes, and making its events."""

from __future__ import annotations

from typing import Any

from tickfolk.core import constants as core
from tickfolk.core.errors import TickfolkError
from tickfolk.core.handles import gone as refusal
from tickfolk.sim import constants as sim
from tickfolk.sim.command_log import FOR_THE_LIVING
from tickfolk.sim.commands import Commands
from tickfolk.sim.constants import NUMBERS as NAMED_NUMBERS
from tickfolk.sim.constants import SCALES
from tickfolk.sim.state import registry
from tickfolk.sim.state.actors import Actors
from tickfolk.sim.state.store import place_of
from tickfolk.space.space import Space

NUMBERS: Any = {name: NAMED_NUMBERS.index(name) for name in (*SCALES, "max_health")}
NAN: float = float("nan")


class OneActor:
    """It names a slot and the id of its occupant, so a stale one is never taken for another."""

    __slots__ = ("_actors", "_checked", "_kind", "_serial", "_simulation", "_slot")

    def __init__(self, simulation: Any, slot: int, serial: int = 0, kind: Any = None) -> None:
        self._simulation: Any = simulation
        self._actors: Actors = simulation.actors
        self._slot = slot
        self._serial = serial if serial else self._actors.serial[slot]
        self._kind: Any = simulation.compiler.kind_names[self._actors.kind[slot]] if kind is None else kind
        self._checked = self._actors.resets if kind is None else core.NONE

    def _live(self) -> int:
        return live(self)

    @property
    def id(self) -> int:
        """Counts from 1 in order of spawning, and is never given twice. It can be read after the actor is gone."""
        return self._serial

    @property
    def gone(self) -> bool:
        """Whether it has left the world. Every use but `id`, `gone` and `alive` is then refused."""
        return not exists(self)

    @property
    def alive(self) -> bool:
        """False once it is gone, and also while it lies in its kind's `death` state."""
        return exists(self) and not self._actors.flags[self._slot] & sim.DEAD

    def __eq__(self, other: object) -> bool:
        return isinstance(other, OneActor) and self._is(other)

    def _is(self, other: OneActor) -> bool:
        same = self._actors is other._actors and self._slot == other._slot and self._serial == other._serial
        return same and self._kind == other._kind

    def __hash__(self) -> int:
        return self._serial & core.LOW_31

    def _slots_now(self) -> Any:
        return [live(self)]

    def _count(self) -> int:
        live(self)
        return 1

    def _command(self, name: str, *values: Any) -> None:
        command(self, name, values)

    def _velocity(self) -> Any:
        vx, vy = self._actors.velocity(live(self))
        rate = self._actors.rate(self._slot)
        return float(vx * rate) / core.ONE, float(vy * rate) / core.ONE

    def _target(self) -> int:
        actors, slot = self._actors, live(self)
        return actors.living(
            actors.bearer[slot] if actors.orders[slot] == sim.CARRIED else actors.target[slot]
        )

    def _owner(self) -> int:
        return self._actors.slot_of(self._actors.owner[live(self)])

    def _variable(self, name: str) -> Any:
        """What was set, or else the kind's first value, or else NaN."""
        store, slot = self._actors.variables, live(self)
        if name in store.numbers:
            column: int = store.numbers[name]
            value = store.real[column * store.capacity + self._actors.variables_row[slot]]
            if value == value:
                return value
        kind = self._simulation.compiler.kinds[self._actors.kind[slot]].kind
        return float(kind._definition.vars.get(name, NAN))


def exists(one: OneActor) -> bool:
    """After a restore, its id may have gone to one of another kind."""
    actors = one._actors
    if one._slot >= actors.used or actors.serial[one._slot] != one._serial:
        return False
    if one._checked != actors.resets:
        if one._simulation.compiler.kind_names[actors.kind[one._slot]] != one._kind:
            return False
        one._checked = actors.resets
    return True


def live(one: OneActor) -> int:
    if not exists(one):
        raise refusal(one, one._serial)
    return one._slot


def command(one: OneActor, name: object, values: object) -> None:
    slot = live(one)
    if not (one._actors.flags[slot] & sim.DEAD and name in FOR_THE_LIVING):
        commands: Commands = one._simulation.commands
        commands.give(one._simulation, name, [slot], values)


class Field:
    """An attribute of an actor."""

    def __init__(self, name: str, sort: int) -> None:
        self.name: Any = name
        self.sort = sort
        self.is_wide = False
        if sort == sim.AS_NUMBER:
            self.column = NUMBERS[name]
        else:
            self.is_wide, self.column = place_of(registry.ActorColumns, name)

    def __get__(self, holder: Any, owner: Any) -> Any:
        return self if holder is None else self.read(holder)

    def __set__(self, holder: Any, value: Any) -> None:
        assign(holder, self.name, value)

    def read(self, holder: OneActor) -> object:
        if self.sort == sim.AS_KIND:  # also of one that is gone, as an event's `other` may be
            return holder._kind
        actors, slot = holder._actors, live(holder)
        if self.sort == sim.AS_NUMBER:
            if self.column == sim.MAX_HEALTH:
                return float(actors.max_health(slot)) / core.ONE
            return actors.modifiers.real[self.column * actors.modifiers.capacity + actors.modifiers_row[slot]]
        at = self.column * actors.capacity + slot
        value = actors.wide[at] if self.is_wide else actors.narrow[at]
        if self.sort == sim.AS_REAL:
            return float(value) / core.ONE
        if value == core.NONE:
            return None
        if self.sort == sim.AS_WHOLE:
            return value
        if self.sort == sim.AS_NAME:
            return holder._simulation.compiler.names.texts[value]
        return holder._simulation.compiler.state_names[value]


def assign(holder: Any, name: str, value: Any) -> None:
    """For an actor or a group. An attribute can be set if `ActorCommands` has a `_set_` for it."""
    if name in NUMBERS:
        holder._set_number(name, value)
    elif (setter := getattr(holder, f"_set_{name}", None)) is not None:
        setter(value)
    else:
        advice = " Use place(x, y), go_to(x, y) or velocity." if name in ("x", "y") else ""
        raise TickfolkError(f"An actor's {name} cannot be set.{advice}")


class EventReader:
    """Makes events of the rows of one tick, by the names as they were then."""

    def __init__(self, simulation: Any, event: Any, actor: Any) -> None:
        self.simulation: Any = simulation
        self.space: Space = simulation.space
        self.names: Any = simulation.compiler.names.texts
        self.kinds: Any = simulation.compiler.kind_names
        self.event: Any = event
        self.actor: Any = actor

    def __call__(self, name: str, row: list[int]) -> Any:
        kind, other = self.kinds[row[core.EVENT_SOURCE]], None
        reference: int = row[core.EVENT_OTHER]
        if reference:
            slot, serial = reference & sim.MAX_ACTORS - 1, reference >> sim.SLOT_BITS
            other = self.actor(self.simulation, slot, serial, self.kinds[row[core.EVENT_OTHER_SOURCE]])
        actor = self.actor(self.simulation, row[core.EVENT_SLOT], row[core.EVENT_SERIAL], kind)
        x, y, reason, pixel = explain(self.space, self.names, row)
        amount = row[core.EVENT_VALUE] / core.ONE
        return tuple.__new__(self.event, (name, actor, x, y, kind, other, amount, reason, pixel))


def explain(space: Space, names: Any, row: list[int]) -> Any:
    """An event's x, y, reason and deciding pixel."""
    reason = row[core.EVENT_REASON]
    return (
        float(space.snap(row[core.EVENT_X])) / core.ONE,
        float(space.snap(row[core.EVENT_Y])) / core.ONE,
        None if reason == core.NONE else names[reason],
        space.public._at(row[core.EVENT_PIXEL]) if space.side_view else None,
    )
