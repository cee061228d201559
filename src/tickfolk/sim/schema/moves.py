"""The moves, each with its keys. docs/moves.md says what they do, and `compile.moves` what they are made of."""

from __future__ import annotations

from typing import Annotated, ClassVar, Literal

from tickfolk.sim.schema import values as v
from tickfolk.sim.schema.effects import Effect
from tickfolk.sim.schema.states import State


class Wait(State, frozen=True, kw_only=True, tag="wait"):
    pass


class Walking(State, frozen=True, kw_only=True):
    walks: ClassVar[bool] = True


class Bodiless(State, frozen=True, kw_only=True):
    bodiless: ClassVar[bool] = True


class Wander(Walking, frozen=True, kw_only=True, tag="wander"):
    range: v.Length = 128  # a walk is from a quarter of this to all of it
    leash: v.Length | None = None
    rest: v.TimeRange = "0s"


class GoTo(Walking, frozen=True, kw_only=True, tag="go_to"):
    to: v.Destination = "home"
    nearest: v.Switch = False


class Patrol(Walking, frozen=True, kw_only=True, tag="patrol"):
    points: v.Path = ((0, 0),)
    back_and_forth: v.Switch = False
    rest: v.TimeRange = "0s"


class Chase(Walking, frozen=True, kw_only=True, tag="chase"):
    stop_at: v.Length = 0
    nearest: v.Switch = False


class Track(Walking, frozen=True, kw_only=True, tag="track"):
    reached_within: v.Length = 10


class Flee(Walking, frozen=True, kw_only=True, tag="flee"):
    dash: v.Length = 96


class Steer(Walking, frozen=True, kw_only=True, tag="steer"):
    turn_speed: v.TurnSpeed = 180
    shot: v.KindName | None = None
    muzzle: v.Offset = (0, 0, 0)
    reload: v.Time = "0s"
    automatic: v.Switch = False
    acceleration: v.Acceleration | None = None  # by default, full speed in a tenth of a second
    air_control: v.Share = 0.7
    jump_cut: v.Share = 0.5
    coyote: v.Time = "100ms"
    jump_buffer: v.Time = "100ms"
    air_jumps: v.Count = 0
    ladder_speed: v.Share = 0.7


class ManGun(State, frozen=True, kw_only=True, tag="man_gun"):
    shot: v.KindName
    muzzle: v.Offset = (0, 0, 0)
    seat: v.Offset = (0, 0, 0)
    reload: v.Time = "0s"
    seat_within: v.Length = 100
    rearm_beyond: v.Length = 200
    aim_speed: v.TurnSpeed = 32
    pan: v.Arc = (-30, 30)  # from the heading that it was spawned with
    tilt: v.Arc = (-10, 30)


class Shoot(State, frozen=True, kw_only=True, tag="shoot"):
    shot: v.KindName
    reload: v.Time = "500ms"  # counts on through other states
    muzzle: v.Offset = (0, 0, 0)
    aim_within: v.Angle = 2
    lead: v.Switch = False


class Strike(State, frozen=True, kw_only=True, tag="strike"):
    damage: v.AmountFormula
    delay: v.Time = "0s"
    reach: v.Length | None = None


class Fly(Bodiless, frozen=True, kw_only=True, tag="fly"):
    damage: v.AmountFormula = 0
    lifetime: v.Time = "10s"
    harmless_within: v.Length = 0  # of its owner
    passes_lower: v.Switch = False
    wall_height: v.Length | None = None
    hits: v.WhoOrNobody | None = None
    pierce: v.Count = 0
    homing: v.TurnSpeed = 0
    bounces: v.Count = 0
    cause: v.Word = "shot"
    on_hit: tuple[Effect, ...] = ()
    gravity: v.Gravity | None = None  # the kind's, if that gives one
    wind: v.Windage = 0


class Dash(Walking, frozen=True, kw_only=True, tag="dash"):
    pass


class Orbit(Bodiless, frozen=True, kw_only=True, tag="orbit"):
    distance: v.LengthFormula = 48
    turn: v.SignedTurnSpeed = 180


class Errand(State, frozen=True, kw_only=True):
    place: v.Place = "home"
    places: v.Path = ((0, 0),)
    within: v.Length = 0


class WalkTo(Errand, frozen=True, kw_only=True, tag="walk_to"):
    """The walk ends `within` that distance of the place."""

    walks: ClassVar[bool] = True


class WaitFor(Errand, frozen=True, kw_only=True, tag="wait_for"):
    """Stand still until a ware lies `within` reach of a place."""

    ware: v.KindName | None = None


class PickUp(State, frozen=True, kw_only=True, tag="pick_up"):
    """Take the nearest ware at once, unless one is in hand already."""

    ware: v.KindName | None = None
    within: v.Length = 40


class PutDown(State, frozen=True, kw_only=True, tag="put_down"):
    """Let go of the ware in the state's last tick."""

    use_up: v.Switch = False


class Ware(Bodiless, frozen=True, kw_only=True, tag="ware"):
    pass


class Engage(State, frozen=True, kw_only=True, tag="engage"):
    second_weapon: bool = False


class RunTo(Bodiless, frozen=True, kw_only=True, tag="run_to"):
    land: v.Land = "water"
    search: v.CellRange = (-5, 5)
    bias: v.Count = 0
    legs: v.Count = 1_000_000
    grain: v.Length = 0
    climb: v.Length | None = None  # by default two levels
    gravity: v.Acceleration = 500
    fastest_fall: v.Speed = 1000
    stride: v.Time | None = None
    fall_action: v.Word | None = None
    splash: v.KindName | None = None
    splash_height: v.Length = 0


class Falling(State, frozen=True, kw_only=True):
    gravity: v.Gravity | None = None  # the kind's
    top_speed: v.Rate = v.TOP_SPEED  # along each axis
    bounce: v.Share = 0.5
    friction: v.Share = 0.96
    turn_chance: v.Share = 0
    splash: v.KindName | None = None


class Roam(Falling, frozen=True, kw_only=True, tag="roam"):
    walks: ClassVar[bool] = True

    climb: v.Pixels | None = None  # the kind's
    drop: v.Pixels = 3
    far_probe: v.Shift | None = None
    close_probe: v.Shift | None = None
    roof: v.Pixels | None = None
    jump_angle: v.Angle = 25  # forward of straight up
    jump_speed: v.RateRange = (250, 350)
    at_edge: Annotated[Literal["leap", "hop", "fall", "turn"], v.Unit("reaction")] = "fall"
    at_wall: Annotated[Literal["leap", "turn", "stop"], v.Unit("reaction")] = "turn"
    steered: bool = False
    face_drift: v.Switch = False
    trail: v.KindName | None = None
    trail_at: v.Shift = (0, 0)


class Tumble(Falling, frozen=True, kw_only=True, tag="tumble"):
    wind: v.Windage = 0
    hits: v.Who | None = None
    rest_below: v.Rate | None = None


class Dig(Falling, frozen=True, kw_only=True, tag="dig"):
    tunnel: v.Span = 0  # its diameter, which is never too small for the body
    jump_angle: v.Angle = 45
    jump_speed: v.RateRange = (150, 150)


class Drift(State, frozen=True, kw_only=True, tag="drift"):
    rise: v.Rate = 0
    wind: v.Share = 1
    scatter: v.Share = 0


class Blast(State, frozen=True, kw_only=True, tag="blast"):
    crater: v.Span = 0
    damage: v.AmountFormula = 0
    reach: v.Span | None = None  # half the crater, unless given
    knock: v.Rate = 0
    shard: v.KindName | None = None
    shards: v.Pixels = 1
    shard_speed: v.RateRange = (200, 300)
    shard_spread: v.Angle = 90


MOVES: tuple[type[State], ...] = (
    *(Wait, Wander, GoTo, Patrol, Chase, Track, Flee, Steer, ManGun, Shoot, Strike, Fly, Dash, Orbit),
    *(WalkTo, WaitFor, PickUp, PutDown, Ware, Engage, RunTo, Roam, Tumble, Dig, Drift, Blast),
)
