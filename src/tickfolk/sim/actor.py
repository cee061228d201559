"""Handles on one actor and on many."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Generic, Self, TypeVar

import numpy as np
from numpy.typing import NDArray

from tickfolk.core import constants as core
from tickfolk.core import inputs
from tickfolk.core.errors import TickfolkError
from tickfolk.core.handles import Handle, Members
from tickfolk.core.inputs import Floats, Ints
from tickfolk.sim import constants as sim
from tickfolk.sim.machine import Machine
from tickfolk.sim.outlook import route_of
from tickfolk.sim.steering import Steering
from tickfolk.sim.terrain import forecast
from tickfolk.sim.variables import Variables

T = TypeVar("T")


class _Field(Generic[T]):
    """An attribute of an actor or a group. It can be set if `Steering` has a `_set_` for it."""

    def __init__(self, column: str, decode: Callable[[Machine, Any], Any]) -> None:
        self._column = column
        self._decode = decode

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __get__(self, holder: Any, owner: type) -> T:
        value: Any = self
        if holder is not None:
            raw = holder._machine.columns[self._column][holder._live()]
            value = self._decode(holder._machine, raw if raw.ndim else raw.item())
            if isinstance(value, np.ndarray):
                inputs.read_only(value)
        return value  # type: ignore[no-any-return]

    def __set__(self, holder: Any, value: Any) -> None:
        if not hasattr(holder, f"_set_{self._name}"):
            advice = " Use place(x, y), go_to(x, y) or velocity." if self._name in ("x", "y") else ""
            raise TickfolkError(f"An actor's {self._name} cannot be set.{advice}")
        getattr(holder, f"_set_{self._name}")(value)


def _real(m: Machine, raw: Any) -> Any:
    return raw / core.ONE


def _whole(m: Machine, raw: Any) -> Any:
    return raw


def _from(names: Callable[[Machine], list[str]]) -> Callable[[Machine, Any], Any]:
    def decode(m: Machine, raw: Any) -> Any:
        if isinstance(raw, int):
            return None if raw == core.NONE else names(m)[raw]
        return np.array([*names(m), None], object)[raw]

    return decode


_name = _from(lambda m: m.book.names.texts)
_state = _from(lambda m: m.book.state_names)
_kind = _from(lambda m: [compiled.kind.name for compiled in m.book.kinds])


def _velocity(m: Machine, slots: Any) -> tuple[Any, Any]:
    rate = m.book.rules.kinds.arrays["rate"][m.columns["kind"][slots]] / core.ONE
    return m.columns["moved_x"][slots] * rate, m.columns["moved_y"][slots] * rate


class Actor(Handle, Steering):
    """One instance of a kind. `heading`, `velocity`, `health`, `action`, `state`, `team` and `target` can be set.

    Setting `velocity` gives orders, as `go_to` does, and turns it that way. A set `action` shows until the
    state changes or None is set.
    """

    __slots__ = ("_machine",)

    x = _Field[float]("x", _real)
    y = _Field[float]("y", _real)
    z = _Field[float]("z", _real)
    heading = _Field[float]("heading", _real)
    tilt = _Field[float]("tilt", _real)
    health = _Field[float]("health", _real)
    kind = _Field[str]("kind", _kind)
    state = _Field[str]("state", _state)
    action = _Field[str]("action", _name)
    action_starts = _Field[int]("starts", _whole)
    team = _Field[str | None]("team", _name)

    def __init__(self, machine: Machine, slot: int, serial: int | None = None) -> None:
        super().__init__(machine.actors, slot, serial or int(machine.columns["serial"][slot]))
        self._machine = machine

    @property
    def id(self) -> int:
        """Counts from 1 in order of spawning, and is never given twice. It can be read after the actor is gone."""
        return self._serial

    @property
    def gone(self) -> bool:
        """Whether it has left the world. Every use but `id`, `gone` and `alive` is then refused."""
        return not super().alive

    @property
    def alive(self) -> bool:
        """False once it is gone, and also while it lies in its kind's `death` state."""
        return not self.gone and self._machine.actors.living(self._slot)

    @property
    def velocity(self) -> tuple[float, float]:
        """How it really moved in its last tick, in units a second."""
        vx, vy = _velocity(self._machine, self._live())
        return float(vx), float(vy)

    @velocity.setter
    def velocity(self, velocity: tuple[float, float]) -> None:
        self._set_velocity(velocity)

    @property
    def target(self) -> Actor | None:
        """The living actor that it is after."""
        slot = self._machine.actors.living_target(self._live())
        return None if slot == core.NONE else Actor(self._machine, slot)

    @target.setter
    def target(self, target: Actor | None) -> None:
        self._set_target(target)

    @property
    def route(self) -> Floats:
        """The points that it means to pass, as an (n, 2) array that ends at its goal; empty if it has none."""
        return inputs.read_only(
            np.array(route_of(self._machine, self._live()), np.int64).reshape(-1, 2) / core.ONE
        )

    def predict(self, ticks: int = 250) -> forecast.Forecast:
        """On a terrain: its coming path and events, were it alone and left alone. The world is not changed."""
        return forecast.of_actor(self._machine, self._live(), ticks)

    @property
    def bands(self) -> list[forecast.Band]:
        """On a terrain: its body, and the rectangles that it tests for land, each with what it finds."""
        return forecast.bands(self._machine, self._live())

    @property
    def vars(self) -> Variables[float]:
        """The game's own numbers, as a dictionary. They are hashed and saved with the world."""
        return Variables(self, single=True)

    def _where(self) -> Ints:
        return np.array([self._live()], np.int64)

    def __repr__(self) -> str:
        if self.gone:
            return f"<Actor {self.id}, gone>"
        return f"<Actor {self.id}: {self.kind} in {self.state} at ({self.x:g}, {self.y:g})>"


class Group(Members[Actor], Steering):
    """Many actors. It reads as read-only arrays, and takes every command and setting that an actor does."""

    __slots__ = ("_machine",)

    id = _Field[Ints]("serial", _whole)
    x = _Field[Floats]("x", _real)
    y = _Field[Floats]("y", _real)
    z = _Field[Floats]("z", _real)
    heading = _Field[Floats]("heading", _real)
    tilt = _Field[Floats]("tilt", _real)
    action_starts = _Field[Ints]("starts", _whole)
    health = _Field[Floats]("health", _real)
    alive = _Field[NDArray[np.bool_]]("flags", lambda m, flags: flags & sim.DEAD == 0)
    kind = _Field[NDArray[np.object_]]("kind", _kind)
    state = _Field[NDArray[np.object_]]("state", _state)
    action = _Field[NDArray[np.object_]]("action", _name)
    team = _Field[NDArray[np.object_]]("team", _name)

    def __init__(self, machine: Machine, slots: Ints) -> None:
        super().__init__(machine.actors, slots)
        self._machine = machine

    @property
    def velocity(self) -> tuple[Floats, Floats]:
        vx, vy = _velocity(self._machine, self._live())
        return inputs.read_only(vx), inputs.read_only(vy)

    @velocity.setter
    def velocity(self, velocity: Any) -> None:
        self._set_velocity(velocity)

    @property
    def target(self) -> list[Actor | None]:
        return [actor.target for actor in self]

    @target.setter
    def target(self, target: Actor | None) -> None:
        self._set_target(target)

    @property
    def vars(self) -> Variables[Floats]:
        return Variables(self, single=False)

    def _where(self) -> Ints:
        return self._live()

    def _one(self, slot: int) -> Actor:
        return Actor(self._machine, slot)

    def _some(self, slots: NDArray[Any]) -> Self:
        return type(self)(self._machine, slots)
