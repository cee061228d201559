"""Every column of the simulation. These lines drive the C declarations, and an actor's defaults, saving,
checking and hashing.

Lengths are in fixed point. Speeds and times count the substeps of the actor's kind, and a name that ends in
`_at` or `_until` is a moment on that kind's clock.
"""

from __future__ import annotations

from typing import Any

from tickfolk.core.constants import HALF_TURN, LOW_31, NEVER, NONE, ONE, TURN
from tickfolk.sim import constants as sim
from tickfolk.sim.state.column import Column, narrow, wide
from tickfolk.sim.state.store import Store

_LENGTH: dict[str, Any] = {"low": -(1 << 37), "high": 1 << 37}
_MOMENT: dict[str, Any] = {"low": -(1 << 58), "high": 1 << 58}

_NAN = 0x7FF8 << 48

VARIABLE = Column("q", _NAN, low=-(1 << 63), high=(1 << 63) - 1)  # a float's bits
SIGHTING = Column("q", **_MOMENT)  # when it last saw its target, for one `lost_for` of its state
SPARSE = ("route", "input", "memory", "holds", "player", "variables")  # row 0 of each holds the defaults

# The state of actors.


class ActorColumns(Store):
    serial = wide(high=1 << 38)  # the actor's id; 0 in a free slot
    kind = narrow(refers="kinds")
    state = narrow(refers="states")
    flags = narrow(refers=sim.FLAGS, bits=True)
    signals = narrow(refers="signals", bits=True)
    orders = narrow(refers=sim.ORDERS)
    phase = narrow(refers=sim.PHASES)
    team = action = narrow(NONE, "names")
    health = wide(high=1 << 47)
    x = y = z = home_x = home_y = wide(**_LENGTH)
    moved_x = moved_y = wide(**_LENGTH)  # in its last substep
    velocity_x = velocity_y = wide(**_LENGTH)  # while ALOFT or KNOCKED
    heading = home_heading = narrow(high=TURN - 1)
    tilt = narrow(low=-HALF_TURN, high=HALF_TURN)
    entered_at = loaded_at = yields_until = wide(**_MOMENT)
    target = owner = bearer = wide(refers="actor")
    rng = rng_stride = narrow(high=LOW_31)
    stagger = narrow()  # spreads periodic work over the ticks
    state_roll = narrow(high=ONE - 1)  # drawn on entering a state: where in each range of time it falls
    action_starts = narrow()
    stage = narrow(NONE, low=NONE)
    reason = narrow(NONE, "names")  # for its last event or impact, and the pixel of land that decided it
    pixel = narrow(NONE, low=NONE)
    route_row = input_row = memory_row = holds_row = player_row = variables_row = narrow(refers="row")


class Route(Store):
    """For those who go to places."""

    goal_x = goal_y = corner_x = corner_y = wide(**_LENGTH)
    replan_at = phase_until = wide(**_MOMENT)
    fall_speed = wide(high=1 << 37)
    path = narrow(NONE, "paths")  # its own patrol
    path_step = legs = narrow()
    waited = narrow()  # substeps behind those who were sent to the same point
    node = start_node = end_node = narrow(NONE, "waypoints")


class Input(Store):
    """For those whom the game steers."""

    move_x = move_y = forward = turn = tilt = narrow(low=-ONE, high=ONE)
    aim = narrow(high=TURN - 1)
    buttons = narrow(refers=sim.BUTTONS, bits=True)
    drive_x = drive_y = wide(**_LENGTH)


class Memory(Store):
    """For those who sense others. SIGHTING columns follow these."""

    seen_x = seen_y = wide(**_LENGTH)


class Holds(Store):
    """For guns and porters. A link holds while the other's `bearer` points back."""

    rider = ware = wide(refers="actor")


class Player(Store):
    """The action player, for those with a drill."""

    action = held = narrow(NONE, "actions")  # what plays, and what its state asked for
    stage = narrow()
    posture = narrow(refers=sim.POSTURES[: sim.FLYING])
    firing = narrow(NONE, "weapons")  # whose shot has yet to leave
    death = narrow(NONE, "deaths")
    cause = narrow(NONE, "names")
    afraid_until = wide(**_MOMENT)
    next_stage_at = fidget_at = vanish_at = wide(NONE, **_MOMENT)
    lift = wide(high=1 << 37)  # above the ground


class Variables(Store):
    """VARIABLE columns, by the game's own names."""


# Tables, which the compiler fills. Most columns are named for a key of a kind file, and NONE if it is left out.


class Kinds(Store):
    name = rate = health = turn = push = give_way = team = targets = start = death = drill = wide(NONE)
    has_route = has_memory = has_holds = wide()
    clock = substeps = awake = wide()  # substeps so far, and in this tick; whether it has the present one


class States(Store):
    kind = behavior = motor = weapon = speed = least = most = delay = wide(NONE)
    passable = solid = traits = wide()  # `solid` bodies are kept out of walls
    radius = height = half_x = half_y = middle_y = tall = wide()  # for the space; then its box
    action = still_action = rise_action = fall_action = stage_every = stride = wide(NONE)
    plays = engages = wide(NONE)  # an action and a weapon of its drill
    first_effect = first_timed = end_effect = at_once = repeats = wide()
    first_rule = end_rule = quiet_for = sightings = keeps_target = wide()
    # Behaviours.
    range = leash = rest_least = rest_most = to = to_x = to_y = points = back_and_forth = wide(NONE)
    seeks = stop_at = nearest = reached_within = dash = turn_speed = automatic = wide(NONE)
    seat_forward = seat_right = seat_up = seat_within = rearm_beyond = aim_speed = wide(NONE)
    pan_least = pan_most = tilt_least = tilt_most = place = places = within = ware = use_up = wide(NONE)
    land = search_least = search_most = bias = legs = grain = wide(NONE)
    # Motors.
    damage = lifetime = harmless_within = passes_lower = wall_height = shot_range = wide(NONE)
    gravity = fastest_fall = top_speed = bounce = friction = turn_chance = splash = splash_height = wide(NONE)
    climb = drop = roof = at_edge = at_wall = jump_angle = jump_speed_least = jump_speed_most = wide(NONE)
    far_probe_forward = far_probe_up = close_probe_forward = close_probe_up = wide(NEVER)
    face_drift = tunnel = rise = wind = scatter = wide()


class Rules(Store):
    go = first_test = end_test = reason = wide()


class Tests(Store):
    code = a = b = within = half_cone = wide()


class Effects(Store):
    verb = name = kind = amount = reach = knock = forward = up = count = spread = least = most = wide(NONE)


class Weapons(Store):
    shot = impact = damage = cause = range = reload = role = wide(NONE)
    muzzle_forward = muzzle_right = muzzle_up = lead = wide()
    aim_within = wide(NONE)  # if given, it aims and fires by itself


class Drills(Store):
    fear = prone_fear = ducks_moving = speed = prone_speed = jump_jet = altitude = wide()
    idle_least = idle_most = usual_cause = down = up = hover = undeploy = weapon = roles = wide(NONE)
    first_action = end_action = first_death = end_death = wide()


class Actions(Store):
    name = count = delay = locked = loops = then = face = shot_stage = random_start = wide(NONE)
    from_height = on_landing = posture = wide(NONE)


class Deaths(Store):
    cause = posture = action = linger = leaves = wide(NONE)


class Numbers(Store):
    """Lists, each its length and then its items. Paths are x, y, x, y."""

    number = wide()


# Scratch and queues, which are empty between ticks.


class Scratch(Store):
    """By slot. `want` is the behaviour's intent, and `step` what avoidance made of it."""

    want_x = want_y = step_x = step_y = wide()
    winner = narrow()  # of claims on it, or of blows to it


class Schedule(Store):
    awake = ordered = by_state = batch_state = batch_first = tally = narrow()


class Hits(Store):
    victim = attacker = amount = cause = knock_x = knock_y = wide()


class Spawns(Store):
    kind = x = y = z = heading = tilt = team = owner = speed = wide()
    direction = event = wide(NONE)  # in which it is thrown; the event whose `other` it is


class Claims(Store):
    claimant = claimed = narrow()


class Craters(Store):
    x = y = diameter = wide()


class Verdicts(Store):
    slot = rule = noticed = narrow()


class Slots(Store):
    slot = narrow()


class Sorting(Store):
    key = slot = spare_key = spare_slot = rank = found = stack = narrow()


class Bodies(Store):
    x = y = radius = last_x = last_y = push = wide()
