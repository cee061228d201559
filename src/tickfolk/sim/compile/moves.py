"""Lowers each move to a behaviour, a motor, a weapon and effects, and knows which space it needs."""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple

from tickfolk.core import constants as core
from tickfolk.core import inputs
from tickfolk.core.errors import TickfolkError
from tickfolk.sim import constants as sim
from tickfolk.sim.compile import side_bodies
from tickfolk.sim.compile.units import Numbers, Units, scale_of
from tickfolk.sim.schema import moves as m
from tickfolk.sim.schema.kind import MAX_RADIUS, Definition, Kind, family_of, place_of
from tickfolk.sim.schema.states import State
from tickfolk.space.constants import FOUNDED
from tickfolk.space.grid.legend import footing_of


class Parts(NamedTuple):
    """A move's behaviour, and its motor in each space. On a Grid it is None for those that fall."""

    behavior: int
    on_grid: int | None = sim.WALKER
    on_terrain: int = sim.PLATFORMER


PARTS: dict[type[State], Parts] = {
    m.Wait: Parts(sim.STAND, on_terrain=sim.HANG),
    m.Wander: Parts(sim.WANDER),
    m.GoTo: Parts(sim.GO_TO),
    m.Patrol: Parts(sim.PATROL),
    m.Chase: Parts(sim.CHASE),
    m.Track: Parts(sim.TRACK),
    m.Flee: Parts(sim.FLEE),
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
    m.RunTo: Parts(sim.SEEK_LAND, sim.RUNNER),
    m.Roam: Parts(sim.ROAM, None, sim.SIDE_WALKER),
    m.Tumble: Parts(sim.STAND, None, sim.TUMBLER),
    m.Dig: Parts(sim.STAND, None, sim.DIGGER),
    m.Drift: Parts(sim.STAND, None, sim.DRIFTER),
    m.Blast: Parts(sim.STAND, on_terrain=sim.HANG),
}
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


def radius_of(kind: Kind, cell: float) -> int:
    """The half side of a kind's body in a world with that cell."""
    return inputs.to_fixed(min(kind._definition.radius * scale_of(kind._definition, cell), MAX_RADIUS))


def body_of(kind: Kind, state: State, cell: float, side_view: bool) -> Body:
    """From the side, what is no body is a square."""
    d, parts, radius = kind._definition, PARTS[type(state)], radius_of(kind, cell)
    height = min(inputs.to_fixed(d.height * scale_of(d, cell)), sim.MAX_POSITION)
    motor = parts.on_terrain if side_view else parts.on_grid
    assert motor is not None
    if not side_view:
        if d.blocks and motor == sim.WALKER:
            return Body(sim.HANG, radius, height, False, footing_of(d.crosses) | FOUNDED)
        solid = motor == sim.WALKER and not (state.passable or state.bodiless)
        return Body(motor, radius, height, solid, footing_of(d.crosses))
    motor, square = _side_motor(d, state), (2 * (radius >> core.SHIFT) + 1) * core.ONE
    solid = motor >= sim.SIDE_WALKER or (motor == sim.WALKER and not d.crosses)
    return Body(motor, radius, square if state.bodiless else height, solid)


def _side_motor(d: Definition, state: State) -> int:
    """What only stands hangs in the air if it is passable, or if nothing in its kind gives it weight."""
    motor = PARTS[type(state)].on_terrain
    if isinstance(state, m.Wait) or (
        motor == sim.PLATFORMER and not state.walks and not isinstance(state, m.RunTo)
    ):
        has_legs = (
            d.drill
            or d.jump_height
            or any(
                PARTS[type(other)].on_terrain == sim.PLATFORMER and (other.walks or _has_body(other))
                for other in d.states.values()
            )
        )
        falls = d.gravity is not None or d.solid is True or (has_legs and (d.solid or _has_body(state)))
        motor = sim.PLATFORMER if falls else sim.WALKER if d.solid else sim.HANG
    return sim.WALKER if motor == sim.PLATFORMER and (d.gravity == 0 or d.crosses) else motor


def _has_body(state: State) -> bool:
    return not state.passable or isinstance(state, m.ManGun)


def lower(state: State, motor: int, units: Units) -> Lowered:
    n = units.numbers(state) | {"behavior": PARTS[type(state)].behavior, "motor": motor}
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
        side_bodies.check(one) if side_view else _check_moves(one)


def _check_moves(kind: Kind) -> None:
    suited = [move for move, parts in PARTS.items() if parts.on_grid is not None]
    for name, state in kind._definition.states.items():
        if type(state) not in suited:
            moves = ", ".join(str(move.__struct_config__.tag) for move in suited)
            raise TickfolkError(
                f"The kind {kind.name!r} has the move {state.__struct_config__.tag!r} in its state {name!r}, which "
                "needs a Terrain for its gravity, wind or pixels of land, and this world is on a Grid. "
                f"Use a Terrain, or only these moves: {moves}.",
                *place_of(kind, ("states", name, "move")),
            )
