"""Lowers each move to a behaviour, a motor, a weapon and effects, and knows which space it needs."""

from __future__ import annotations

from functools import lru_cache, partial
from typing import NamedTuple

from tickfolk.core import constants as core
from tickfolk.core import inputs
from tickfolk.core.errors import TickfolkError
from tickfolk.sim import constants as sim
from tickfolk.sim.compile.units import Numbers, Units
from tickfolk.sim.schema import moves as m
from tickfolk.sim.schema.effects import ScriptKeys
from tickfolk.sim.schema.kind import MAX_RADIUS, Definition, Kind, family_of, place_of
from tickfolk.sim.schema.states import State
from tickfolk.space.constants import FOUNDED
from tickfolk.space.grid.legend import footing_of
from tickfolk.space.terrain.terrain_space import rows_of


class Parts(NamedTuple):
    """A move's behaviour, and its motor in each space; None where it does not work."""

    behavior: int
    on_grid: int | None = sim.WALKER
    on_terrain: int | None = sim.SIDE_WALKER


PARTS: dict[type[State], Parts] = {
    m.Wait: Parts(sim.STAND, on_terrain=sim.HANG),
    m.Wander: Parts(sim.WANDER, on_terrain=None),
    m.GoTo: Parts(sim.GO_TO, on_terrain=None),
    m.Patrol: Parts(sim.PATROL, on_terrain=None),
    m.Chase: Parts(sim.CHASE, on_terrain=None),
    m.Track: Parts(sim.TRACK, on_terrain=None),
    m.Flee: Parts(sim.FLEE, on_terrain=None),
    m.Steer: Parts(sim.STEER),
    m.ManGun: Parts(sim.MAN_GUN),
    m.Shoot: Parts(sim.STAND),
    m.Strike: Parts(sim.FACE),
    m.Fly: Parts(sim.STAND, sim.SHOT, sim.SHOT),
    m.Dash: Parts(sim.DASH),
    m.Orbit: Parts(sim.STAND, sim.ORBITER, sim.ORBITER),
    m.WalkTo: Parts(sim.WALK_TO),
    m.WaitFor: Parts(sim.WAIT_FOR),
    m.PickUp: Parts(sim.PICK_UP),
    m.PutDown: Parts(sim.PUT_DOWN),
    m.Ware: Parts(sim.STAND, on_terrain=sim.TUMBLER),
    m.Engage: Parts(sim.STAND),
    m.RunTo: Parts(sim.SEEK_LAND, sim.RUNNER, None),
    m.Roam: Parts(sim.ROAM, None),
    m.Tumble: Parts(sim.STAND, None, sim.TUMBLER),
    m.Dig: Parts(sim.STAND, None, sim.DIGGER),
    m.Drift: Parts(sim.STAND, None, sim.DRIFTER),
    m.Blast: Parts(sim.STAND, on_terrain=sim.HANG),
}
_SIDE_BODY = m.Roam(at_wall="stop")  # for a move with no keys of its own for walking and falling
_WEAPON_KEYS = ("shot", "reload", "muzzle_forward", "muzzle_right", "muzzle_up", "aim_within", "lead")


class Body(NamedTuple):
    """A state's motor, and its body as the space is asked about it."""

    motor: int
    radius: int
    height: int
    solid: bool
    footing: int = 0


class Lowered(NamedTuple):
    """Rows for the tables."""

    state: Numbers
    weapon: Numbers
    on_entering: list[Numbers]
    timed: list[Numbers]


def scale_of(d: Definition | ScriptKeys, cell: float) -> float:
    return cell / d.cell if d.cell else 1


def radius_of(kind: Kind, cell: float) -> int:
    """The half side of a kind's body in a world with that cell."""
    return inputs.to_fixed(min(kind._definition.radius * scale_of(kind._definition, cell), MAX_RADIUS))


def body_of(kind: Kind, state: State, cell: float, side_view: bool) -> Body:
    """From the side, what is no body is a square; and what only stands, falls unless it is passable."""
    d, parts, radius = kind._definition, PARTS[type(state)], radius_of(kind, cell)
    height = min(inputs.to_fixed(d.height * scale_of(d, cell)), sim.MAX_POSITION)
    motor = parts.on_terrain if side_view else parts.on_grid
    assert motor is not None
    if not side_view:
        if d.blocks and motor == sim.WALKER:
            return Body(sim.HANG, radius, height, False, footing_of(d.crosses) | FOUNDED)
        solid = motor == sim.WALKER and not (state.passable or state.bodiless)
        return Body(motor, radius, height, solid, footing_of(d.crosses))
    if isinstance(state, m.Wait) and d.drill:
        motor = sim.SIDE_WALKER
    if motor == sim.SIDE_WALKER and state.passable and not state.walks:
        motor = sim.HANG
    square = (2 * (radius >> core.SHIFT) + 1) * core.ONE
    return Body(motor, radius, square if state.bodiless else height, motor >= sim.SIDE_WALKER)


def lower(state: State, motor: int, units: Units) -> Lowered:
    n = units.numbers(_SIDE_BODY) if motor >= sim.SIDE_WALKER else {}
    n |= units.numbers(state) | {"behavior": PARTS[type(state)].behavior, "motor": motor}
    weapon = {key: n.pop(key) for key in _WEAPON_KEYS if key in n}
    on_entering = [{"verb": sim.DO_EVENT, "to": sim.SELF, "name": n.pop("event")}] if state.event else []
    on_entering += [{"verb": sim.DO_LEAVE, "to": sim.SELF, "kind": n.pop("spawn")}] if state.spawn else []
    n["leaves_one"] = bool(state.spawn and not state.enter)
    forward, up = n.pop("trail_at_forward", 0), n.pop("trail_at_up", 0)
    timed = []
    if isinstance(state, m.Roam):
        n["behavior"] = sim.STEER if state.steered else sim.ROAM
        if state.trail:
            n["repeats"] = 1
            timed = [{"verb": sim.DO_TRAIL, "kind": n.pop("trail"), "forward": forward, "up": up}]
    elif isinstance(state, m.Strike):
        n["seeks"] = "reach" in n
        timed = [{"verb": sim.DO_STRIKE, "amount": n.pop("damage"), "reach": n.pop("reach", core.NONE)}]
    elif isinstance(state, m.Blast):
        n["at_once"] = 1
        timed = _blast(n)
    return Lowered(n, weapon if "shot" in weapon else {}, on_entering, timed)


def _blast(n: Numbers) -> list[Numbers]:
    amount, crater = n.pop("damage"), n.pop("crater")
    shards = {key: n.pop(key) for key in ("shards", "shard_spread", "shard_speed_least", "shard_speed_most")}
    shards["kind"] = n.pop("shard", core.NONE)
    return [
        {"verb": sim.DO_EXPLODE, "amount": amount},
        *([{"verb": sim.DO_CRATER, "reach": crater}] if crater else []),
        {
            "verb": sim.DO_BLAST,
            "amount": amount,
            "reach": n.pop("reach", crater >> 1),
            "knock": n.pop("knock"),
        },
        *([{"verb": sim.DO_SCATTER, **shards}] if shards["kind"] != core.NONE else []),
    ]


@lru_cache(256)
def check_suits(kind: Kind, side_view: bool) -> None:
    """Refuse a kind that, itself or in what it spawns, needs the other sort of space."""
    for one in family_of(kind):
        _check_moves(one, side_view)


def _check_moves(kind: Kind, side_view: bool) -> None:
    here, there = ("Terrain", "Grid") if side_view else ("Grid", "Terrain")
    suited = [
        move
        for move, parts in PARTS.items()
        if (parts.on_terrain if side_view else parts.on_grid) is not None
    ]
    for name, state in kind._definition.states.items():
        if type(state) not in suited:
            moves = ", ".join(str(move.__struct_config__.tag) for move in suited)
            raise TickfolkError(
                f"The kind {kind.name!r} has the move {state.__struct_config__.tag!r} in its state {name!r}, which "
                f"needs a {there}, and this world is on a {here}. Use a {there}, or only these moves: {moves}.",
                *place_of(kind, ("states", name, "move")),
            )
    if side_view:
        _check_side_body(kind)


def _check_side_body(kind: Kind) -> None:
    d = kind._definition
    wide, tall = 2 * int(d.radius) + 1, rows_of(inputs.to_fixed(d.height))
    if d.drill and d.drill.jump_jet:
        raise TickfolkError(
            f"The kind {kind.name!r} has a jump jet, which needs a Grid. Remove it, or use one."
        )
    for key in filter(partial(getattr, d), ("crosses", "blocks", "drives")):
        raise TickfolkError(
            f"The kind {kind.name!r} has `{key}`, which needs a Grid. Remove it, or use one.",
            *place_of(kind, (key,)),
        )
    if d.cell is not None:
        raise TickfolkError(
            f"The kind {kind.name!r} states a `cell`, but a Terrain has only pixels. Remove it."
        )
    if max(wide, tall) > sim.MAX_SIDE:
        raise TickfolkError(
            f"The body of {kind.name!r} is {wide} by {tall} pixels. Lower its `radius` or `height`, to "
            f"keep within {sim.MAX_SIDE} a side."
        )
