"""The commands that one actor and a group have in common. Each checks all its input before it changes anything."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from tickfolk.core import constants as core
from tickfolk.core import inputs
from tickfolk.core.errors import TickfolkError, nearest, suggest
from tickfolk.core.inputs import Ints, Numbers
from tickfolk.sim import constants as sim
from tickfolk.sim.handles import arguments
from tickfolk.sim.handles.doing import script_for
from tickfolk.sim.handles.formation import slots_along, slots_round
from tickfolk.sim.handles.placing import admitted_actors
from tickfolk.sim.handles.single import OneActor
from tickfolk.sim.handles.variables import described
from tickfolk.sim.schema.values import MAX_HEALTH
from tickfolk.sim.simulation import Simulation


class ActorCommands:
    """A command changes the actor at once, and its effects play out from the next tick.

    For a group, each number may also be an array with one for each member.
    """

    __slots__ = ()
    _simulation: Simulation

    def _where(self) -> Ints:
        raise NotImplementedError

    def _slots_now(self) -> Numbers:
        raise NotImplementedError

    def _count(self) -> int:
        raise NotImplementedError

    def _command(self, name: str, *values: Any) -> None:
        raise NotImplementedError

    def go_to(self, x: ArrayLike, y: ArrayLike, *, nearest: bool = False, formation: bool = False) -> None:
        """Walk to a point by the quickest way. With no route it waits and tries again, or goes as `nearest` it can.

        These orders stand in for the state's move until it arrives, changes state or is released. In `formation`,
        each gets a place of its own round one point.
        """
        near = nearest is not False and inputs.flag(nearest, "nearest")
        xs, ys = arguments.point(x, y, self._count())
        if formation is not False and inputs.flag(formation, "formation") and len(xs):
            xs, ys = self._in_formation(np.asarray(xs, np.int64), np.asarray(ys, np.int64), near)
        if near:
            self._command("go_to", xs, ys, True)
        else:
            self._command("go_to", xs, ys)

    def _in_formation(self, xs: Ints, ys: Ints, nearest: bool) -> tuple[Ints, Ints]:
        s = self._simulation
        if np.ptp(xs) or np.ptp(ys):
            raise TickfolkError("A formation stands round one point. Give one x and one y.")
        living = s.columns["flags"][self._where()] & sim.DEAD == 0
        with s.lock:
            place = s, self._where()[living], int(xs[0]), int(ys[0])
            xs[living], ys[living] = (
                slots_along(*place) if s.space.side_view else slots_round(*place, nearest)
            )
        return xs, ys

    def place(self, x: ArrayLike, y: ArrayLike) -> None:
        """Put it at a point without walking. As with a spawn, it is nudged clear of a wall, or refused."""
        xs, ys = arguments.point(x, y, self._count())
        self._command("place", *admitted_actors(self._simulation, self._slots_now(), xs, ys))

    def release(self) -> None:
        """End a `go_to`, a set velocity and a set action, so that its own state takes over again."""
        self._command("release")

    def play(self, action: str) -> None:
        """Show an action from its beginning, even if it is showing already. See `action`."""
        self._command("action", inputs.text(action, "action"), True)

    def signal(self, name: str) -> None:
        """Make the condition `signal = NAME` hold in the next tick. Those who do not listen for it ignore it."""
        s = self._simulation
        heard = [signal for kind in self._kinds_among() for signal in s.compiler.kinds[kind].signals]
        if (name := inputs.text(name, "The signal")) not in heard and nearest(name, heard):
            raise TickfolkError(
                f"No rule of {self!r} listens for the signal {name!r}. {suggest(name, heard)}"
            )
        self._command("signal", name)

    def hurt(self, amount: ArrayLike, by: OneActor | None = None, *, cause: str | None = None) -> None:
        """Take health. The `hit` and `die` events come with the next tick's.

        If this kills an actor with a drill, `cause` chooses among its deaths.
        """
        cause = None if cause is None else inputs.text(cause, "cause")
        amounts = arguments.fixed(amount, "amount", self._count(), 0, MAX_HEALTH)
        self._command("hurt", amounts, core.NONE if by is None else self._slot_of(by, "by"), cause)

    def do(self, *effects: Mapping[str, Any]) -> None:
        """Carry out effects, as its own rule would. They take the tables of a kind file, and `spawn` also a Kind."""
        self._command("do", script_for(self._simulation, self._where(), effects))

    def knock(self, vx: ArrayLike, vy: ArrayLike) -> None:
        """Add a velocity that dies down, or on a terrain throws it. It keeps its heading, its state and its orders."""
        self._command("knock", *arguments.velocities((vx, vy), self._count()))

    def patrol(self, points: ArrayLike | None) -> None:
        """Give the points that the `patrol` move walks, in place of its kind's; None takes them back."""
        try:
            pairs = [] if points is None else [inputs.pair(p, "A point of the patrol") for p in points]  # type: ignore[union-attr]
        except TypeError:
            raise TickfolkError(f"points is {points!r}. Give a list of (x, y).") from None
        self._command("patrol", tuple(inputs.to_fixed(part) for pair in pairs for part in pair))

    def control(
        self,
        move: tuple[float, float] = (0, 0),
        *,
        forward: float = 0,
        turn: float = 0,
        tilt: float = 0,
        aim: float | None = None,
        fire: bool = False,
        use: bool = False,
    ) -> None:
        """Set all the controls that the `steer` move and a manned gun obey. They hold until the next call.

        `move` is a direction in the world; it and the other axes run from -1 to 1. `aim` is a heading to face.
        """
        axes, buttons = arguments.controls(move, forward, turn, tilt, aim, fire, use)
        self._command("control", axes, buttons)

    def remove(self) -> None:
        """Take it out of the world at once, with no event."""
        self._command("remove")

    def _set_velocity(self, velocity: Any) -> None:
        self._command("drive", *arguments.velocities(velocity, self._count()))

    def _set_heading(self, heading: Any) -> None:
        self._command("turn", arguments.headings(heading, self._count()))

    def _set_health(self, health: Any) -> None:
        amounts = arguments.fixed(health, "health", self._count(), -MAX_HEALTH, MAX_HEALTH)
        self._command("health", [max(amounts[0], 0)] if isinstance(amounts, list) else np.maximum(amounts, 0))

    def _set_number(self, name: str, value: Any) -> None:
        low, high = (0, sim.MAX_SCALE) if name in sim.SCALES else (0.001, MAX_HEALTH)
        self._command("number", name, arguments.bits(value, name, self._count(), low, high))

    def _set_owner(self, owner: Any) -> None:
        slot = self._slot_of(owner, "owner")
        if slot in self._slots_now():
            raise TickfolkError(
                f"{described(self._simulation, slot)} cannot own itself. Give another, or None."
            )
        self._command("owner", slot)

    def _set_action(self, action: Any) -> None:
        self._command("action", None if action is None else inputs.text(action, "action"), False)

    def _set_team(self, team: Any) -> None:
        self._command("team", None if team is None else inputs.text(team, "team"))

    def _set_target(self, target: Any) -> None:
        self._command("target", self._slot_of(target, "target"))

    def _set_state(self, state: Any) -> None:
        s = self._simulation
        for number, slot in self._kinds_among().items():
            kind = s.compiler.kinds[number]
            if (state := inputs.text(state, "state")) not in kind.states:
                raise TickfolkError(
                    f"{described(s, slot)} has no state {state!r}. {suggest(state, kind.states)}"
                )
        self._command("state", state)

    def _kinds_among(self) -> dict[int, int]:
        """Each with the slot of the first who has it."""
        s, slots = self._simulation, self._slots_now()
        if isinstance(slots, list):
            return {s.actors.kind[slots[0]]: slots[0]}
        numbers, firsts = np.unique(s.columns["kind"][slots], return_index=True)
        return dict(zip(numbers.tolist(), slots[firsts].tolist(), strict=True))

    def _slot_of(self, other: Any, name: str) -> int:
        return slot_in(self._simulation, other, name)


def slot_in(s: Simulation, actor: Any, name: str) -> int:
    if actor is None:
        return core.NONE
    if not isinstance(actor, OneActor) or actor._simulation is not s:
        raise TickfolkError(f"{name} is {actor!r}. Give one actor of the same world, or None.")
    return actor._live()
