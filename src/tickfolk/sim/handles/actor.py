"""Handles on one actor and on many."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any, Generic, Self, TypeVar

import numpy as np
from numpy.typing import NDArray

from tickfolk.core import constants as core
from tickfolk.core import inputs
from tickfolk.core.columns import view
from tickfolk.core.handles import Members
from tickfolk.core.inputs import Floats, Ints, Numbers
from tickfolk.sim import constants as sim
from tickfolk.sim.command_log import FOR_THE_LIVING, as_arrays
from tickfolk.sim.handles import forecast, single
from tickfolk.sim.handles.actor_commands import ActorCommands
from tickfolk.sim.handles.route_preview import route_of
from tickfolk.sim.handles.statuses import seconds_left
from tickfolk.sim.handles.variables import Variables
from tickfolk.sim.handles.why import Why, explain
from tickfolk.sim.motion import driving
from tickfolk.sim.simulation import Simulation

T = TypeVar("T")


class _Field(Generic[T]):
    """An attribute of a group. It can be set if `ActorCommands` has a `_set_` for it."""

    def __init__(self, column: str, decode: Callable[[Simulation, Any], Any]) -> None:
        self._column = column
        self._decode = decode

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __get__(self, holder: Any, owner: type) -> T:
        value: Any = self
        if holder is not None:
            raw = holder._simulation.columns[self._column][holder._live()]
            value = inputs.read_only(self._decode(holder._simulation, raw))
        return value  # type: ignore[no-any-return]

    def __set__(self, holder: Any, value: Any) -> None:
        single.assign(holder, self._name, value)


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
            value = inputs.read_only(value)
        return value  # type: ignore[no-any-return]

    def __set__(self, holder: Any, value: Any) -> None:
        holder._set_number(self._name, value)


def _real(s: Simulation, raw: Any) -> Any:
    return raw / core.ONE


def _whole(s: Simulation, raw: Any) -> Any:
    return raw


def _from(names: Callable[[Simulation], list[str]]) -> Callable[[Simulation, Any], Any]:
    def decode(s: Simulation, raw: Any) -> Any:
        return np.array([*names(s), None], object)[raw]

    return decode


_name = _from(lambda s: s.compiler.names.texts)
_state = _from(lambda s: s.compiler.state_names)
_kind = _from(lambda s: s.compiler.kind_names)


def _box(s: Simulation, columns: Any, states: Any, slots: Any) -> tuple[Any, Any, Any, Any]:
    """The left, the top, the width and the height: of one, from the stores' views, or of many, from their arrays."""
    state = columns["state"][slots]
    half_x, half_y = states["half_x"][state], states["half_y"][state]
    left, top = columns["x"][slots] - half_x, columns["y"][slots] + states["middle_y"][state] - half_y
    if not s.space.side_view:
        return left / core.ONE, top / core.ONE, 2 * half_x / core.ONE, 2 * half_y / core.ONE
    width, height = 2 * half_x >> core.SHIFT, 2 * half_y >> core.SHIFT
    return (left >> core.SHIFT) + 1, (top >> core.SHIFT) + 1, width + (width == 0), height + (height == 0)


class _one(Generic[T]):
    """Gives a `single.Field` the type of its value."""

    def __new__(cls, name: str, sort: int) -> Any:
        return single.Field(name, sort)

    if TYPE_CHECKING:

        def __init__(self, name: str, sort: int) -> None: ...
        def __get__(self, holder: Any, owner: type) -> T: ...
        def __set__(self, holder: Any, value: T) -> None: ...


class Actor(single.OneActor, ActorCommands):
    """One instance of a kind. `heading`, `velocity`, `health`, `action`, `state`, `team` and `target` can be set.

    Setting `velocity` gives orders, as `go_to` does, and turns it that way. A set `action` shows until the
    state changes or None is set.
    """

    __slots__ = ()

    x = _one[float]("x", sim.AS_REAL)
    y = _one[float]("y", sim.AS_REAL)
    z = _one[float]("z", sim.AS_REAL)
    heading = _one[float]("heading", sim.AS_REAL)
    tilt = _one[float]("tilt", sim.AS_REAL)
    health = _one[float]("health", sim.AS_REAL)
    max_health = _one[float]("max_health", sim.AS_NUMBER)
    speed_scale = _one[float]("speed_scale", sim.AS_NUMBER)
    damage_scale = _one[float]("damage_scale", sim.AS_NUMBER)
    harm_scale = _one[float]("harm_scale", sim.AS_NUMBER)
    cooldown_scale = _one[float]("cooldown_scale", sim.AS_NUMBER)
    kind = _one[str]("kind", sim.AS_KIND)
    state = _one[str]("state", sim.AS_STATE)
    action = _one[str]("action", sim.AS_NAME)
    action_starts = _one[int]("action_starts", sim.AS_WHOLE)
    stage = _one[int | None]("stage", sim.AS_WHOLE)
    team = _one[str | None]("team", sim.AS_NAME)

    def __reduce__(self) -> tuple[Any, ...]:
        return Actor, (self._simulation, self._slot, self._serial, self._kind)

    @property
    def velocity(self) -> tuple[float, float]:
        """In units a second: how it is running or flying on a terrain, or else how it moved in its last tick."""
        vx, vy = self._velocity()
        return vx, vy

    @velocity.setter
    def velocity(self, velocity: tuple[float, float]) -> None:
        self._set_velocity(velocity)

    @property
    def on_ground(self) -> bool:
        """Whether it stands on something, and is not jumping, falling, climbing or carried."""
        with self._simulation.lock:
            return bool(self._simulation.ctx.senses.on_ground(self._live()))

    @property
    def box(self) -> tuple[float, float, float, float]:
        """Its body as (left, top, width, height). On a terrain these are whole pixels, as `overlap` takes them."""
        return _box(
            self._simulation,
            self._simulation.actors.views,
            self._simulation.actors.states.views,
            self._live(),
        )

    @property
    def target(self) -> Actor | None:
        """The living actor that it is after."""
        slot = self._target()
        return None if slot == core.NONE else Actor(self._simulation, slot)

    @target.setter
    def target(self, target: Actor | None) -> None:
        self._set_target(target)

    @property
    def owner(self) -> Actor | None:
        """Whoever fired or spawned it, while that one exists."""
        slot = self._owner()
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
        slots = self._live()
        parts = np.empty((2, len(slots)), np.int64)
        driving.read_velocities(self._simulation.ctx, view(slots), view(parts[0]), view(parts[1]))
        vx, vy = parts / core.ONE
        return inputs.read_only(vx), inputs.read_only(vy)

    @velocity.setter
    def velocity(self, velocity: Any) -> None:
        self._set_velocity(velocity)

    @property
    def on_ground(self) -> NDArray[np.bool_]:
        with self._simulation.lock:
            found = list(map(self._simulation.ctx.senses.on_ground, self._live().tolist()))
        return inputs.read_only(np.array(found, np.bool_))

    @property
    def box(self) -> NDArray[Any]:
        """An (n, 4) array."""
        s = self._simulation
        return inputs.read_only(np.array(_box(s, s.columns, s.actors.states.arrays, self._live())).T)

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

    def _slots_now(self) -> Numbers:
        return self._live()

    def _count(self) -> int:
        return len(self._live())

    def _command(self, name: str, *values: Any) -> None:
        s, slots = self._simulation, self._live()
        if name in FOR_THE_LIVING and (dead := s.columns["flags"][slots] & sim.DEAD != 0).any():
            slots = slots[~dead]
            values = tuple(
                value[~dead] if isinstance(value, np.ndarray) else value for value in as_arrays(values)
            )
        s.command(name, slots, *values)

    def _one(self, slot: int) -> Actor:
        return Actor(self._simulation, slot)

    def _some(self, slots: NDArray[Any]) -> Self:
        return type(self)(self._simulation, slots)
