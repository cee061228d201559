"""`World.ray`: the first thing on a line. It changes nothing, not even the names that the world knows."""

from __future__ import annotations

import reprlib
from typing import Any, NamedTuple

from tickfolk.core import constants as core
from tickfolk.core import fixed, inputs
from tickfolk.core.errors import TickfolkError
from tickfolk.sim import constants as sim
from tickfolk.sim.handles.actor import Actor
from tickfolk.sim.senses.senses import overlap
from tickfolk.sim.simulation import Simulation


class RayHit(NamedTuple):
    """Where a ray ended, and in whose body. `actor` is None for a wall or land."""

    x: float
    y: float
    actor: Actor | None


def cast(s: Simulation, start: Any, end: Any, hits: Any) -> RayHit | None:
    names = [hits] if isinstance(hits, str) else hits
    if names is not None and not (isinstance(names, list | tuple) and all(isinstance(n, str) for n in names)):
        raise TickfolkError(
            f"hits is {reprlib.repr(hits)}. Give a name, a list of names, or None for any body."
        )
    (x, y, caster), (end_x, end_y, _) = point_of(s, start, "start"), point_of(s, end, "end")
    takes, numbers = s.compiler.symbols.meaning(names or ())
    if takes & (sim.ENEMIES | sim.ALLIES | sim.ITS_OWNER) and caster == core.NONE:
        raise TickfolkError(
            f"hits is {hits!r}, but a point has no team. Give an actor as the start, or name a team."
        )
    with s.lock:
        actors, index = s.actors, s.ctx.index
        stop_x, stop_y = s.space.ray(x, y, end_x, end_y)
        dx, dy, team = stop_x - x, stop_y - y, core.NONE if caster == core.NONE else actors.team[caster]
        owner = actors.slot_of(actors.owner[caster]) if takes & sim.ITS_OWNER else core.NONE
        index.want(sim.ANYONE, core.NONE, sim.SOLID)
        met = [
            (share, actors.serial[slot], slot)
            for slot in index.slots(index.gather_on_line(x, y, dx, dy))
            if slot != caster and (share := _entry(s, slot, x, y, dx, dy)) >= (caster == core.NONE)
            if names is None or slot == owner or any(actors.is_called(slot, n, takes, team) for n in numbers)
        ]
    if not met:
        return (
            None if (stop_x, stop_y) == (end_x, end_y) else RayHit(stop_x / core.ONE, stop_y / core.ONE, None)
        )
    share, _, slot = min(met)
    x, y = (at + fixed.scale(share, step, sim.WHOLE_STEP) for at, step in ((x, dx), (y, dy)))
    return RayHit(x / core.ONE, y / core.ONE, Actor(s, slot))


def point_of(s: Simulation, given: Any, name: str) -> tuple[int, int, int]:
    """And the slot of the actor whose middle it is."""
    if not isinstance(given, Actor):
        x, y = map(inputs.to_fixed, inputs.pair(given, name))
        return x, y, core.NONE
    if given._simulation is not s:
        raise TickfolkError(f"{name} is {given!r}, of another world. Give (x, y), or an actor of this one.")
    slot = given._live()
    return s.actors.x[slot], s.ctx.senses.middle_y(slot), slot


def _entry(s: Simulation, slot: int, x: int, y: int, dx: int, dy: int) -> int:
    """The share of the line at which it enters a body: 0 if it starts inside, or NONE."""
    states, state = s.actors.states, s.actors.state[slot]
    early, late = overlap(x - s.actors.x[slot], dx, states.half_x[state], 0, sim.WHOLE_STEP)
    early, late = overlap(y - s.ctx.senses.middle_y(slot), dy, states.half_y[state], early, late)
    return early if early <= late else core.NONE
