"""The numbers of a body on a Terrain, and the kinds that have no meaning there."""

from __future__ import annotations

from tickfolk.core import constants as core
from tickfolk.core import fixed, inputs
from tickfolk.core.errors import TickfolkError
from tickfolk.sim import constants as sim
from tickfolk.sim.compile.units import Numbers, Units, scale_of
from tickfolk.sim.schema import moves as m
from tickfolk.sim.schema.kind import Definition, Kind, place_of
from tickfolk.sim.schema.states import State
from tickfolk.sim.schema.values import GRAVITY, MAX_RATE, TOP_SPEED
from tickfolk.space.terrain.constants import CELL, LONGEST_LEAP
from tickfolk.space.terrain.terrain_space import rows_of

RUN_UP = 10  # by default, a steered body gains this many times its speed in a second
LEAST_RUN = 60  # or as much as one of this speed


def numbers_of(d: Definition, state: State, motor: int, units: Units, own: Numbers) -> Numbers:
    """What a state's `own` numbers leave out, or do not mean on a Terrain."""
    plain = units.unscaled()
    n = {"bears": sim.SOLIDITY.index(d.solid) * (motor != sim.SHOT), "climb": own.get("climb", d.climb)}
    if d.splash:
        n["splash"] = own.get("splash", units.kind(d.splash))
    if motor == sim.SHOT:
        return n | {
            "top_speed": plain.speed(MAX_RATE),
            "gravity": own.get("gravity", units.gravity(d.gravity or 0)),
        }
    if sim.HANG < motor < sim.SIDE_WALKER:
        return n
    gravity = plain.gravity(GRAVITY) if d.gravity is None else units.gravity(d.gravity)
    n = plain.numbers(m.Tumble()) | {"gravity": gravity} | own | n
    if motor in (sim.HANG, sim.PLATFORMER):
        n |= {"gravity": max(gravity, 1), "climb": d.climb}
        n["jump"] = min(take_off_speed(units.length(d.jump_height), n["gravity"]), n["top_speed"])
        run = max(own.get("speed", units.speed(d.speed)), plain.speed(LEAST_RUN))
        n.setdefault("acceleration", RUN_UP * run // units.rate)
    return n


def take_off_speed(height: int, gravity: int) -> int:
    """The least that rises so high, when each substep first takes `gravity` off it."""
    if height == 0:
        return 0
    rough = max(fixed.isqrt(2 * height // gravity), 1)
    return min(-(-(height + gravity * n * (n + 1) // 2) // n) for n in (rough, rough + 1))


def highest_jump(d: Definition) -> float:
    """In the kind's own units: it takes off at no more than the top speed of a fall, and is over in LONGEST_LEAP."""
    gravity = GRAVITY if d.gravity is None else d.gravity * scale_of(d, CELL)
    speed = min(TOP_SPEED, gravity * LONGEST_LEAP / 2)
    return speed**2 / (2 * gravity) / scale_of(d, CELL) if gravity else float("inf")


def check(kind: Kind) -> None:
    d, name = kind._definition, repr(kind.name)
    if d.drill and d.drill.jump_jet:
        raise TickfolkError(
            f"The kind {name} has a jump jet, which needs a Grid: it hovers at a height that a Terrain does not "
            "have. Remove it, and give `gravity = 0` for a body that flies."
        )
    if d.blocks:
        raise TickfolkError(
            f"The kind {name} has `blocks`, which needs a Grid: it shuts cells. On a Terrain, give `solid = true`.",
            *place_of(kind, ("blocks",)),
        )
    if len(set(d.crosses)) == 1:
        raise TickfolkError(
            f"The kind {name} has `crosses` for {d.crosses[0]} alone, which needs a Grid for its cells. On a Terrain "
            'nothing swims: remove it, or give ["water", "wall"] to fly through everything.',
            *place_of(kind, ("crosses",)),
        )
    for called, state in d.states.items():
        if isinstance(state, m.RunTo) and state.land != "water":
            raise TickfolkError(
                f"The kind {name} runs to {state.land!r}, which needs a Grid for its cells. A Terrain has only "
                'land and water: give "water".',
                *place_of(kind, ("states", called, "land")),
            )
    wide = 2 * (inputs.to_fixed(d.radius * scale_of(d, CELL)) >> core.SHIFT) + 1
    tall = rows_of(inputs.to_fixed(d.height * scale_of(d, CELL)))
    if max(wide, tall) > sim.MAX_SIDE:
        raise TickfolkError(
            f"The body of {name} is {wide} by {tall} pixels. Lower its `radius` or `height`, to "
            f"keep within {sim.MAX_SIDE} a side."
        )
