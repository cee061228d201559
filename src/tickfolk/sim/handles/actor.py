"""Handles on one actor and on many."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any, Generic, Self, TypeVar

import numpy as np
from numpy.typing import NDArray

from tickfolk.core import constants as core
from tickfolk.core import inputs
from tickfolk.core.columns import view
from tickfolk.core.errors import TickfolkError
from tickfolk.core.handles import Handle, Members
from tickfolk.core.inputs import Floats, Ints
from tickfolk.sim import constants as sim
from tickfolk.sim.handles import forecast
from tickfolk.sim.handles.actor_commands import ActorCommands
from tickfolk.sim.handles.route_preview import route_of
from tickfolk.sim.handles.statuses import seconds_left
from tickfolk.sim.handles.variables import Variables
from tickfolk.sim.handles.why import Why, explain
from tickfolk.sim.motion import driving
from tickfolk.sim.simulation import Simulation

T = TypeVar("T")


class _Field(Generic[T]):
    """An attribute of an actor or a group. It can be set if `ActorCommands` has a `_set_` for it."""

    def __init__(self, column: str, decode: Callable[[Simulation, Any], Any]) -> None:
        self._column = column
        self._decode = decode

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __get__(self, holder: Any, owner: type) -> T:
        value: Any = self
        if holder is not None:
            raw = holder._simulation.columns[self._column][holder._live()]
            value = self._decode(holder._simulation, raw if raw.ndim else raw.item())
            if isinstance(value, np.ndarray):
                inputs.read_only(value)
        return value  # type: ignore[no-any-return]

    def __set__(self, holder: Any, value: Any) -> None:
        if not hasattr(holder, f"_set_{self._name}"):
            advice = " Use place(x, y), go_to(x, y) or velocity." if self._name in ("x", "y") else ""
            raise TickfolkError(f"An actor's {self._name} cannot be set.{advice}")
        getattr(holder, f"_set_{self._name}")(value)


class _Number(Generic[T]):
    """`max_health`, or a scale without those of statuses."""

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __get__(self, holder: Any, owner: type) -> T:
        value: Any = self
        if holder is not None:
            actors, slots = holder._simulation.actors, holder._where()
            value = actors.modifiers.arrays[self._name][actors.arrays["modifiers_row"][slots]]
            if self._name in sim.SCALES:
                value = value.view(np.float64)
            else:
                usual = actors.kinds.arrays["health"][actors.arrays["kind"][slots]]
                value = np.where(value == core.NONE, usual, value) / core.ONE
            value = float(value[0]) if isinstance(holder, Actor) else inputs.read_only(value)
        return value  # type: ignore[no-any-return]

    def __set__(self, holder: Any, value: Any) -> None:
        holder._set_number(self._name, value)


def _real(s: Simulation, raw: Any) -> Any:
    return raw / core.ONE


def _whole(s: Simulation, raw: Any) -> Any:
    return raw


def _from(names: Callable[[Simulation], list[str]]) -> Callable[[Simulation, Any], Any]:
    def decode(s: Simulation, raw: Any) -> Any:
        if isinstance(raw, int):
            return None if raw == core.NONE else names(s)[raw]
        return np.array([*names(s), None], object)[raw]

    return decode


_name = _from(lambda s: s.compiler.names.texts)
_state = _from(lambda s: s.compiler.state_names)
_kind = _from(lambda s: s.compiler.kind_names)


def _velocity(s: Simulation, slots: Ints) -> Floats:
    parts = np.empty((2, len(slots)), np.int64)
    driving.read_velocities(s.ctx, view(slots), view(parts[0]), view(parts[1]))
    return parts / core.ONE


def _on_ground(s: Simulation, slots: Ints) -> list[bool]:
    with s.lock:
        return [bool(s.ctx.senses.on_ground(slot)) for slot in slots.tolist()]


def _box(s: Simulation, slots: Ints) -> NDArray[Any]:
    """A row each for the left, the top, the width and the height."""
    c, states = s.columns, s.actors.states.arrays
    half_x, half_y, middle = (states[name][c["state"][slots]] for name in ("half_x", "half_y", "middle_y"))
    box: NDArray[Any] = np.array(
        [c["x"][slots] - half_x, c["y"][slots] + middle - half_y, 2 * half_x, 2 * half_y]
    )
    if s.space.side_view:
        box[:2] += core.ONE
        box[2:] = np.maximum(box[2:], core.ONE)
    return np.asarray(box >> core.SHIFT if s.space.side_view else box / core.ONE)


class Actor(Handle, ActorCommands):
    """One instance of a kind. `heading`, `velocity`, `health`, `action`, `state`, `team` and `target` can be set.

    Setting `velocity` gives orders, as `go_to` does, and turns it that way. A set `action` shows until the
    state changes or None is set.
    """

    __slots__ = ("_kind", "_simulation")

    x = _Field[float]("x", _real)
    y = _Field[float]("y", _real)
    z = _Field[float]("z", _real)
    heading = _Field[float]("heading", _real)
    tilt = _Field[float]("tilt", _real)
    health = _Field[float]("health", _real)
    max_health = _Number[float]()
    speed_scale = _Number[float]()
    damage_scale = _Number[float]()
    harm_scale = _Number[float]()
    cooldown_scale = _Number[float]()
    kind = _Field[str]("kind", _kind)
    state = _Field[str]("state", _state)
    action = _Field[str]("action", _name)
    action_starts = _Field[int]("action_starts", _whole)
    stage = _Field[int | None]("stage", lambda s, stage: None if stage == core.NONE else stage)
    team = _Field[str | None]("team", _name)

    def __init__(
        self, simulation: Simulation, slot: int, serial: int | None = None, kind: str | None = None
    ) -> None:
        super().__init__(simulation, slot, serial or int(simulation.columns["serial"][slot]))
        self._simulation = simulation
        self._kind = kind or simulation.compiler.kind_names[simulation.columns["kind"][slot]]

    def _exists(self) -> bool:
        """After a restore, its id may have gone to one of another kind."""
        s = self._simulation
        return (
            self._slot < s.actors.used
            and super()._exists()
            and s.compiler.kind_names[s.columns["kind"][self._slot]] == self._kind
        )

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Actor) and self._kind == other._kind and super().__eq__(other)

    __hash__ = Handle.__hash__

    def __reduce__(self) -> tuple[Any, ...]:
        return Actor, (self._simulation, self._slot, self._serial, self._kind)

    @property
    def id(self) -> int:
        """Counts from 1 in order of spawning, and is never given twice. It can be read after the actor is gone."""
        return self._serial

    @property
    def gone(self) -> bool:
        """Whether it has left the world. Every use but `id`, `gone` and `alive` is then refused."""
        return not self._exists()

    @property
    def alive(self) -> bool:
        """False once it is gone, and also while it lies in its kind's `death` state."""
        return not self.gone and not self._simulation.columns["flags"][self._slot] & sim.DEAD

    @property
    def velocity(self) -> tuple[float, float]:
        """In units a second: how it is running or flying on a terrain, or else how it moved in its last tick."""
        vx, vy = _velocity(self._simulation, self._where())[:, 0]
        return float(vx), float(vy)

    @velocity.setter
    def velocity(self, velocity: tuple[float, float]) -> None:
        self._set_velocity(velocity)

    @property
    def on_ground(self) -> bool:
        """Whether it stands on something, and is not jumping, falling, climbing or carried."""
        return _on_ground(self._simulation, self._where())[0]

    @property
    def box(self) -> tuple[float, float, float, float]:
        """Its body as (left, top, width, height). On a terrain these are whole pixels, as `overlap` takes them."""
        left, top, width, height = _box(self._simulation, self._where())[:, 0].tolist()
        return left, top, width, height

    @property
    def target(self) -> Actor | None:
        """The living actor that it is after."""
        c, own = self._simulation.columns, self._live()
        slot = self._simulation.actors.living(
            int(c["bearer" if c["orders"][own] == sim.CARRIED else "target"][own])
        )
        return None if slot == core.NONE else Actor(self._simulation, slot)

    @target.setter
    def target(self, target: Actor | None) -> None:
        self._set_target(target)

    @property
    def owner(self) -> Actor | None:
        """Whoever fired or spawned it, while that one exists."""
        slot = self._simulation.actors.slot_of(int(self._simulation.columns["owner"][self._live()]))
        return None if slot == core.NONE else Actor(self._simulation, slot)

    @owner.setter
    def owner(self, owner: Actor | None) -> None:
        self._set_owner(owner)

    @property
    def statuses(self) -> dict[str, float]:
        """The seconds that each has left; infinity for one that lasts until it is cured."""
        return seconds_left(self._simulation, self._live())

    def why(self) -> Why:
        """Its variables and statuses, what each rule of its state sees now, and its last changes of state."""
        return explain(self._simulation, self._live(), partial(Actor, self._simulation))

    @property
    def route(self) -> Floats:
        """The points that it means to pass, as an (n, 2) array that ends at its goal; empty if it has none."""
        return inputs.read_only(
            np.array(route_of(self._simulation, self._live()), np.int64).reshape(-1, 2) / core.ONE
        )

    def predict(self, ticks: int = 250) -> forecast.Forecast:
        """On a terrain: its coming path and events, were it alone and left alone. The world is not changed."""
        return forecast.of_actor(self._simulation, self._live(), ticks)

    @property
    def bands(self) -> list[forecast.Band]:
        """On a terrain: its body, and the rectangles that it tests for land, each with what it finds."""
        return forecast.bands(self._simulation, self._live())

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


class Group(Members[Actor], ActorCommands):
    """Many actors. It reads as read-only arrays, and takes every command and setting that an actor does."""

    __slots__ = ("_kind_names", "_kinds", "_restores", "_simulation")

    id = _Field[Ints]("serial", _whole)
    x = _Field[Floats]("x", _real)
    y = _Field[Floats]("y", _real)
    z = _Field[Floats]("z", _real)
    heading = _Field[Floats]("heading", _real)
    tilt = _Field[Floats]("tilt", _real)
    action_starts = _Field[Ints]("action_starts", _whole)
    health = _Field[Floats]("health", _real)
    max_health = _Number[Floats]()
    speed_scale = _Number[Floats]()
    damage_scale = _Number[Floats]()
    harm_scale = _Number[Floats]()
    cooldown_scale = _Number[Floats]()
    alive = _Field[NDArray[np.bool_]]("flags", lambda s, flags: flags & sim.DEAD == 0)
    kind = _Field[NDArray[np.object_]]("kind", _kind)
    state = _Field[NDArray[np.object_]]("state", _state)
    action = _Field[NDArray[np.object_]]("action", _name)
    team = _Field[NDArray[np.object_]]("team", _name)

    def __init__(self, simulation: Simulation, slots: Ints) -> None:
        super().__init__(simulation, slots)
        self._simulation = simulation
        self._restores, self._kind_names = simulation.restores, simulation.compiler.kind_names
        self._kinds = simulation.columns["kind"][slots]

    def _exist(self) -> Any:
        s, exist = self._simulation, super()._exist()
        if s.restores != self._restores:  # ids may have gone to others, of other kinds
            now = _kind(s, s.columns["kind"][self._slots[exist]])
            exist[exist] = now == np.array(self._kind_names, object)[self._kinds[exist]]
        return exist

    def __reduce__(self) -> tuple[Any, ...]:
        return Group, (self._simulation, self._live())

    @property
    def velocity(self) -> tuple[Floats, Floats]:
        vx, vy = _velocity(self._simulation, self._live())
        return inputs.read_only(vx), inputs.read_only(vy)

    @velocity.setter
    def velocity(self, velocity: Any) -> None:
        self._set_velocity(velocity)

    @property
    def on_ground(self) -> NDArray[np.bool_]:
        return inputs.read_only(np.array(_on_ground(self._simulation, self._live()), np.bool_))

    @property
    def box(self) -> NDArray[Any]:
        """An (n, 4) array."""
        return inputs.read_only(_box(self._simulation, self._live()).T)

    @property
    def target(self) -> list[Actor | None]:
        return [actor.target for actor in self]

    @target.setter
    def target(self, target: Actor | None) -> None:
        self._set_target(target)

    @property
    def owner(self) -> list[Actor | None]:
        return [actor.owner for actor in self]

    @owner.setter
    def owner(self, owner: Actor | None) -> None:
        self._set_owner(owner)

    @property
    def statuses(self) -> list[dict[str, float]]:
        return [actor.statuses for actor in self]

    @property
    def vars(self) -> Variables[Floats]:
        return Variables(self, single=False)

    def _where(self) -> Ints:
        return self._live()

    def _one(self, slot: int) -> Actor:
        return Actor(self._simulation, slot)

    def _some(self, slots: NDArray[Any]) -> Self:
        return type(self)(self._simulation, slots)
