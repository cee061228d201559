"""The commands that one actor and a group have in common. Each checks all its input before it changes anything."""

from __future__ import annotations

import reprlib
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from tickfolk.core import constants as core
from tickfolk.core import inputs
from tickfolk.core.errors import TickfolkError, nearest, suggest
from tickfolk.core.handles import Handle
from tickfolk.core.inputs import Ints
from tickfolk.core.limits import MAX_COORDINATE
from tickfolk.sim import constants as sim
from tickfolk.sim.command_log import FOR_THE_LIVING
from tickfolk.sim.handles.doing import script_for
from tickfolk.sim.handles.formation import slots_along, slots_round
from tickfolk.sim.handles.placing import admitted_actors
from tickfolk.sim.handles.variables import bits_of, described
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

    def go_to(self, x: ArrayLike, y: ArrayLike, *, nearest: bool = False, formation: bool = False) -> None:
        """Walk to a point by the quickest way. With no route it waits and tries again, or goes as `nearest` it can.

        These orders stand in for the state's move until it arrives, changes state or is released. In `formation`,
        each gets a place of its own round one point.
        """
        s, near = self._simulation, inputs.flag(nearest, "nearest")
        xs, ys = self._fixed(x, "x"), self._fixed(y, "y")
        if inputs.flag(formation, "formation") and len(xs):
            if np.ptp(xs) or np.ptp(ys):
                raise TickfolkError("A formation stands round one point. Give one x and one y.")
            living = s.columns["flags"][self._where()] & sim.DEAD == 0
            with s.lock:
                place = s, self._where()[living], int(xs[0]), int(ys[0])
                xs[living], ys[living] = (
                    slots_along(*place) if s.space.side_view else slots_round(*place, near)
                )
        self._command("go_to", xs, ys, *[True] * near)

    def place(self, x: ArrayLike, y: ArrayLike) -> None:
        """Put it at a point without walking. As with a spawn, it is nudged clear of a wall, or refused."""
        xs, ys = self._fixed(x, "x"), self._fixed(y, "y")
        self._command("place", *admitted_actors(self._simulation, self._where(), xs, ys))

    def release(self) -> None:
        """End a `go_to`, a set velocity and a set action, so that its own state takes over again."""
        self._command("release")

    def play(self, action: str) -> None:
        """Show an action from its beginning, even if it is showing already. See `action`."""
        self._command("action", inputs.text(action, "action"), True)

    def signal(self, name: str) -> None:
        """Make the condition `signal = NAME` hold in the next tick. Those who do not listen for it ignore it."""
        s = self._simulation
        kinds = np.unique(s.columns["kind"][self._where()])
        heard = [signal for kind in kinds for signal in s.compiler.kinds[kind].signals]
        if inputs.text(name, "The signal") not in heard and nearest(name, heard):
            raise TickfolkError(
                f"No rule of {self!r} listens for the signal {name!r}. {suggest(name, heard)}"
            )
        self._command("signal", name)

    def hurt(self, amount: ArrayLike, by: Handle | None = None, *, cause: str | None = None) -> None:
        """Take health, as a shot would. The `hit` and `die` events come with the next tick's.

        If this kills an actor with a drill, `cause` chooses among its deaths.
        """
        cause = None if cause is None else inputs.text(cause, "cause")
        self._command("hurt", self._fixed(amount, "amount", 0, MAX_HEALTH), self._slot_of(by, "by"), cause)

    def do(self, *effects: Mapping[str, Any]) -> None:
        """Carry out effects, as its own rule would. They take the tables of a kind file, and `spawn` also a Kind."""
        self._command("do", script_for(self._simulation, self._where(), effects))

    def knock(self, vx: ArrayLike, vy: ArrayLike) -> None:
        """Add a velocity that dies down, or on a terrain throws it. It keeps its heading, its state and its orders."""
        self._command("knock", self._fixed(vx, "vx"), self._fixed(vy, "vy"))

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
        named = {"forward": forward, "turn": turn, "tilt": tilt}
        axes = [
            *inputs.pair(move, "move", -1, 1),
            *(inputs.number(v, name, -1, 1) for name, v in named.items()),
        ]
        heading = 0 if aim is None else inputs.to_fixed(inputs.degrees(aim, "aim")) % core.TURN
        buttons = (
            sim.FIRE * inputs.flag(fire, "fire")
            | sim.USE * inputs.flag(use, "use")
            | sim.AIM * (aim is not None)
        )
        self._command("control", (*map(inputs.to_fixed, axes), heading), buttons)

    def remove(self) -> None:
        """Take it out of the world at once, with no event."""
        self._command("remove")

    def _set_velocity(self, velocity: Any) -> None:
        self._command("drive", *velocities(velocity, len(self._where())))

    def _set_heading(self, heading: Any) -> None:
        degrees = inputs.many_degrees(heading, "heading", len(self._where()))
        self._command("turn", inputs.many_to_fixed(degrees) % core.TURN)

    def _set_health(self, health: Any) -> None:
        self._command("health", np.maximum(self._fixed(health, "health", -MAX_HEALTH, MAX_HEALTH), 0))

    def _set_number(self, name: str, value: Any) -> None:
        low, high = (0, sim.MAX_SCALE) if name in sim.SCALES else (0.001, MAX_HEALTH)
        self._command("number", name, bits_of(inputs.numbers(value, name, len(self._where()), low, high)))

    def _set_owner(self, owner: Any) -> None:
        slot = self._slot_of(owner, "owner")
        if slot in self._where():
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
        for number, first in zip(
            *np.unique(s.columns["kind"][self._where()], return_index=True), strict=True
        ):
            kind = s.compiler.kinds[number]
            if inputs.text(state, "state") not in kind.states:
                raise TickfolkError(
                    f"{described(s, self._where()[first])} has no state {state!r}. {suggest(state, kind.states)}"
                )
        self._command("state", state)

    def _command(self, name: str, *values: Any) -> None:
        slots = self._where()
        if (
            name in FOR_THE_LIVING
            and (dead := self._simulation.columns["flags"][slots] & sim.DEAD != 0).any()
        ):
            slots = slots[~dead]
            values = tuple(value[~dead] if isinstance(value, np.ndarray) else value for value in values)
        self._simulation.command(name, slots, *values)

    def _fixed(
        self, values: Any, name: str, low: float = -MAX_COORDINATE, high: float = MAX_COORDINATE
    ) -> Ints:
        return inputs.many_to_fixed(inputs.numbers(values, name, len(self._where()), low, high))

    def _slot_of(self, other: Any, name: str) -> int:
        return slot_in(self._simulation, other, name)


def slot_in(s: Simulation, actor: Any, name: str) -> int:
    if actor is None:
        return core.NONE
    if getattr(actor, "_simulation", None) is not s or not hasattr(actor, "_slot"):
        raise TickfolkError(f"{name} is {actor!r}. Give one actor of the same world, or None.")
    return int(actor._live())


def velocities(velocity: Any, count: int) -> tuple[Ints, Ints]:
    try:
        vx, vy = velocity
    except (TypeError, ValueError):
        raise TickfolkError(
            f"velocity is {reprlib.repr(velocity)}. Give (vx, vy), in units a second."
        ) from None
    vxs, vys = (inputs.many_to_fixed(inputs.numbers(v, name, count)) for v, name in ((vx, "vx"), (vy, "vy")))
    return vxs, vys
