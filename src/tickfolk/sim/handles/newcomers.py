"""What the game may give to actors as it spawns them, and what one brings along from another world."""

from __future__ import annotations

import reprlib
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from tickfolk.core import inputs
from tickfolk.core.errors import TickfolkError
from tickfolk.sim import constants as sim
from tickfolk.sim.compile.moves import check_suits
from tickfolk.sim.handles import arguments, statuses
from tickfolk.sim.handles.actor import Actor, Group
from tickfolk.sim.handles.actor_commands import slot_in
from tickfolk.sim.simulation import Simulation

_CARRIED = (*sim.SCALES, "max_health", "health")


def settings(s: Simulation, count: int, owner: Any, velocity: Any, numbers: Any) -> tuple[Any, ...]:
    """The last values of a `spawn` command."""
    if owner is None and velocity is None and numbers is None:
        return ()
    if not isinstance(numbers, Mapping | None):
        raise TickfolkError(f"vars is {reprlib.repr(numbers)}. Give a dictionary of numbers.")
    values = []
    for name, value in (numbers or {}).items():
        if (name := inputs.text(name, "The variable")) in sim.NUMBERS[sim.X :]:
            raise TickfolkError(f"`{name}` is a built-in number that can only be read. Use another name.")
        values.append(arguments.bits(value, name, count, -sim.MAX_VARIABLE, sim.MAX_VARIABLE))
    moves = (None, None) if velocity is None else arguments.velocities(velocity, count)
    if isinstance(owner, Group) and owner._simulation is s:
        if len(owner) != count:
            raise TickfolkError(f"owner is a group of {len(owner)}. Give one actor, or a group of {count}.")
        owners: inputs.Numbers = owner._where().astype(np.int64)
    else:
        owners = arguments.repeated(slot_in(s, owner, "owner"), count)
    return owners, *moves, tuple(numbers or ()), *values


def adopt(s: Simulation, actor: Actor, spawn: Callable[..., Actor]) -> Actor:
    """Its `enter` effects see its numbers. Those and its statuses are then set to be just as they were."""
    source, slot = actor._simulation, actor._live()
    own, built_in = dict(actor.vars), {name: getattr(actor, name) for name in _CARRIED}
    held, team, heading = statuses.commands_for(source, slot), actor.team, actor.heading
    kind = source.compiler.kinds[source.actors.kind[slot]].kind
    numbers = {name: value for name, value in own.items() if name not in sim.NUMBERS} | built_in
    for script in (values[1] for values in held if values[1] is not None):
        for other in script.uses.values():
            check_suits(other, s.space.side_view)
    with s.as_one_command():
        new = spawn(kind, heading=heading, team=team, vars=numbers)
        if new.alive:
            new.team = team
            for name, value in own.items():
                new.vars[name] = value
            for name, value in built_in.items():
                new._command("number", name, arguments.bits(value, name, 1, 0, sim.MAX_VARIABLE))
            if new.statuses:
                new.do(*({"cure": name} for name in new.statuses))
            for values in held:
                new._command("status", *values)
    return new
