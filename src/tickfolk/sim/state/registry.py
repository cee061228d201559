"""Every column of the simulation. These lines drive the C declarations, and an actor's defaults, saving,
checking and hashing.

Lengths are in fixed point. Speeds and times count the substeps of the actor's kind, and a name that ends in
`_at` or `_until` is a moment on that kind's clock.
"""

from __future__ import annotations

from math import nan
from typing import Any, ClassVar

from tickfolk.core.constants import HALF_TURN, LOW_31, NEVER, NONE, ONE, TURN
from tickfolk.sim import constants as sim
from tickfolk.sim.state.column import narrow, real, wide
from tickfolk.sim.state.store import Store
from tickfolk.space.terrain.constants import LEGS

_LENGTH: dict[str, Any] = {"low": -(1 << 37), "high": 1 << 37}
_SPEED: dict[str, Any] = {**_LENGTH, "timed": "speed"}
_MOMENT: dict[str, Any] = {"low": -sim.FOREVER, "high": sim.FOREVER, "timed": "moment"}

VARIABLE: Any = real(nan, -sim.MAX_VARIABLE, sim.MAX_VARIABLE)  # NaN until it is set
# Row 0 of each of these holds the defaults.
SPARSE = (
    "route",
    "way",
    "input",
    "memory",
    "holds",
    "player",
    "variables",
    "modifiers",
    "cooldowns",
    "flight",
    "stance",
)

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
    moved_x = moved_y = wide(**_SPEED)  # in its last substep
    velocity_x = velocity_y = wide(**_SPEED)  # while ALOFT or KNOCKED; and a platformer's always
    impact_speed = wide(high=1 << 38, timed="speed")  # of its last landing or bounce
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
    modifiers_row = cooldowns_row = flight_row = way_row = stance_row = history_row = narrow(refers="row")


class Route(Store):
    """For those who go to places."""

    goal_x = goal_y = corner_x = corner_y = wide(**_LENGTH)
    ordered_x = ordered_y = wide(**_LENGTH)  # of its last `go_to`
    parked_x = parked_y = wide(**_LENGTH)  # where it last arrived
    picked = wide(refers="actor")  # its target, if its chase chose that
    replan_at = phase_until = detour_at = wide(**_MOMENT)
    fall_speed = wide(high=1 << 37, timed="speed")
    path = narrow(NONE, "paths")  # its own patrol; see `paths`
    path_step = legs = narrow()
    waited = narrow()  # substeps for which it has been held up on its last leg, or circling
    node = start_node = end_node = narrow(NONE, "waypoints")
    manner = narrow(refers=sim.MANNERS, bits=True)
    held = narrow(high=LOW_31 >> 1)  # substeps since it last made headway
    held_x = held_y = wide(**_LENGTH)  # where that began
    swerve = narrow(high=sim.MOST_SWERVE)  # how wide of its corner it aims, as a slope in the unit FULL_STEP
    gained = narrow(low=-sim.MOST_LOST, high=sim.MOST_LOST)  # toward its next headway


class Way(Store):
    """For those who know further corners: the `left` first groups, of which the last comes next."""

    left = wide(high=sim.WAY_CORNERS)
    repeated: ClassVar[dict[str, Any]] = {"x": wide(**_LENGTH), "y": wide(**_LENGTH)}


class Stance(Store):
    """For those who run, jump and climb on a Terrain."""

    climbing = narrow(high=1)
    jumped = narrow(refers=sim.JUMPS)
    air_jumps = narrow()  # made since it last stood or climbed
    # It may jump as if it stood; a press of the button still counts.
    coyote_until = jump_until = wide(**_MOMENT)
    waits_until = wide(**_MOMENT)  # for its routes to be mended
    leg = narrow(refers=LEGS)  # of its route
    leap_speed = wide(**_SPEED)
    flown = leap_delay = leap_steps = leap_grab = narrow()  # substeps; see `ledges.leaps`


class Input(Store):
    """For those whom the game steers."""

    move_x = move_y = forward = turn = tilt = narrow(low=-ONE, high=ONE)
    aim = narrow(high=TURN - 1)
    buttons = narrow(refers=sim.BUTTONS, bits=True)
    drive_x = drive_y = wide(**_SPEED)


class Memory(Store):
    """For those who sense others. A sighting is when it last saw its target, for one `lost_for` of its state."""

    seen_x = seen_y = wide(**_LENGTH)
    attacker = wide(refers="actor")  # of its last hit, if a rule asks
    repeated: ClassVar[dict[str, Any]] = {"sighting": wide(**_MOMENT)}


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


class Modifiers(Store):
    """For those whose numbers differ from their kind's. Each group is a status; those in use come first."""

    # In the order of SCALES.
    speed_scale = damage_scale = harm_scale = cooldown_scale = real(1, 0, sim.MAX_SCALE)
    max_health = wide(NONE, low=NONE, high=sim.MOST_HEALTH)
    own_speed = wide(NONE, low=NONE, high=sim.MAX_POSITION, timed="speed")  # in place of its state's
    due_at = wide(sim.FOREVER, **_MOMENT)  # when a status next pulses or ends
    repeated: ClassVar[dict[str, Any]] = {  # in the order of the STATUS_ constants
        # With its stacks counted in.
        **{f"status {scale}": real(1, 0, sim.MAX_SCALE) for scale in sim.SCALES},
        "status": wide(NONE, "names"),
        "status stacks": wide(high=sim.MAX_STACKS),
        "status until": wide(sim.FOREVER, **_MOMENT),
        "status pulse_at": wide(sim.FOREVER, **_MOMENT),
        "status every": wide(high=sim.LONGEST_TIME),
        "status script": wide(0, "scripts"),
        "status giver": wide(refers="actor"),
        "status power": real(1, 0, sim.MAX_SCALE),  # the giver's damage_scale at the time
    }


class Cooldowns(Store):
    repeated: ClassVar[dict[str, Any]] = {"ready_at": wide(**_MOMENT)}


class Flight(Store):
    """For shots that pierce or bounce, and those that another than their owner made."""

    maker = wide(refers="actor")
    pierced = bounced = wide()
    repeated: ClassVar[dict[str, Any]] = {"body": wide(refers="actor")}


class Globals(Store):
    """The world's variables, by the numbers of their names."""

    value = real(nan)


class History(Store):
    """A ring of each actor's last changes of state. Snapshots hold it, but nothing depends on it: it is not hashed."""

    count = wide()
    repeated: ClassVar[dict[str, Any]] = {"tick": wide(), "change": wide()}


# Tables, which the compiler fills. Most columns are named for a key of a kind file, and NONE if it is left out.


class Kinds(Store):
    name = rate = health = turn = push = give_way = team = targets = start = death = drill = wide(NONE)
    has_route = has_stance = has_memory = has_holds = has_cooldowns = minds_attacker = signals = mobile = (
        wide()
    )
    first_values = harm = wide(NONE)  # in `by_name`, which has places for the first `names` of them
    names = wide()
    clock = substeps = awake = wide()  # substeps so far, and in this tick; whether it has the present one


class States(Store):
    kind = behavior = motor = weapon = speed = speed_formula = least = most = delay = wide(NONE)
    passable = hidden = solid = traits = wide()  # `solid` bodies are kept out of walls
    radius = height = half_x = half_y = middle_y = tall = wide()  # for the space; then its box
    outer_x = outer_y = wide()  # the half sides of all that can be touched of it
    footing = shuts = drives = wide()  # one that `shuts` its cells is a building, and not passable
    holds_course = wide()  # it never steps aside in a crowd
    rank = wide()  # of its size among those that walk, or 0
    action = still_action = rise_action = fall_action = stage_every = stride = wide(NONE)
    climb_action = hang_action = wide(NONE)
    coasts = wide()  # its motor moves it with no intent, and it has an action for that
    plays = engages = wide(NONE)  # an action and a weapon of its drill
    first_effect = first_timed = end_effect = at_once = repeats = wide()
    speed_foreseen = wide()  # its `speed_formula` can be worked out before the actor exists
    first_exit = end_exit = first_hit = end_hit = leaves_one = wide()
    first_rule = end_rule = quiet_for = sightings = keeps_target = watches = wide()
    # Behaviours.
    range = leash = rest_least = rest_most = to = to_x = to_y = points = back_and_forth = wide(NONE)
    seeks = stop_at = nearest = reached_within = dash = turn_speed = automatic = wide(NONE)
    seat_forward = seat_right = seat_up = seat_within = rearm_beyond = aim_speed = wide(NONE)
    pan_least = pan_most = tilt_least = tilt_most = place = places = within = ware = use_up = wide(NONE)
    land = search_least = search_most = bias = legs = grain = wide(NONE)
    # Motors.
    damage = lifetime = harmless_within = wall_height = shot_range = wide(NONE)
    passes_lower = wide()
    hits = homes_on = pierce = homing = bounces = cause = distance = turn = wide(NONE)
    gravity = fastest_fall = top_speed = bounce = friction = turn_chance = splash = splash_height = wide(NONE)
    climb = drop = roof = at_edge = at_wall = jump_angle = jump_speed_least = jump_speed_most = wide(NONE)
    far_probe_forward = far_probe_up = close_probe_forward = close_probe_up = wide(NEVER)
    rest_below = wide(NONE)
    bears = jump = wide()  # as in SOLIDITY; the speed at which it takes off
    acceleration = air_control = jump_cut = coyote = jump_buffer = air_jumps = ladder_speed = wide()
    face_drift = tunnel = rise = wind = scatter = wide()


class Rules(Store):
    go = choices = first_test = end_test = first_effect = end_effect = reason = senses = wide()
    timer = cooldown = wide(NONE)
    # How many of its first tests read only the actor's own numbers, if it can sleep on those.
    watched = wide()


class Tests(Store):
    code = a = b = within = half_cone = wide()


class Effects(Store):
    """Amounts are formulas: rows of `Code`."""

    verb = name = kind = amount = cause = wide(NONE)
    to = who = within = cone = most = if_ = chance = wide(NONE)
    in_sight = falloff = first_assignment = end_assignment = wide()
    for_ = every = stacks = speed_scale = damage_scale = harm_scale = cooldown_scale = wide(NONE)
    script = wide()
    count = spread = aim = aims_at = distance = speed = team = owned = wide(NONE)
    # Plain numbers, for the verbs that moves are lowered to.
    reach = knock = forward = up = shards = shard_spread = shard_speed_least = shard_speed_most = wide(NONE)


class Assignments(Store):
    number = formula = wide()


class Code(Store):
    """Bytecode. A formula runs up to an OP_END. `operand` is a number, a status or a who."""

    op = party = operand = wide()
    constant = real()


class Scripts(Store):
    """In order of `key`."""

    key = first_effect = end_effect = wide()


class Names(Store):
    """For each name: its bit in the spatial index if it is searched for, its variable, and its zone."""

    bit = first_edge = end_edge = wide()
    column = wide(NONE)


class Whos(Store):
    """A who has a row for each of its names. The first also sums them up."""

    name = end = bits = takes = wide()


class Edges(Store):
    """Of the zones' polygons."""

    x = y = end_x = end_y = closes = wide()


class Floats(Store):
    value = real()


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
    carried_x = carried_y = wide()  # by solids, in this substep
    winner = narrow()  # of claims on it, or of blows to it
    cruise = met = narrow()  # see `cruising`; the MANNERS that avoidance gives it


class Schedule(Store):
    awake = ordered = chosen = by_state = batch_state = batch_first = tally = narrow()


class Hits(Store):
    victim = attacker = amount = cause = knock_x = knock_y = wide()


class Spawns(Store):
    kind = x = y = z = heading = tilt = team = owner = speed = wide()
    direction = event = wide(NONE)  # in which it is thrown; the event whose `other` it is
    own_speed = wide(NONE)
    maker = target = first_given = end_given = wide()
    power = real(1)


class Given(Store):
    """First values for those who are about to be spawned."""

    number = wide()
    value = real()


class Jobs(Store):
    """Lists of effects to carry out. A status's has a `power`, and is done on behalf of its `giver`."""

    slot = narrow()
    first = end = target = giver = times = wide()
    power = real()


class Keys(Store):
    key = wide()


class Claims(Store):
    claimant = claimed = narrow()


class Craters(Store):
    x = y = diameter = wide()


class Changes(Store):
    """Of state, by a `rule` or else DIED or TOLD. `other` was noticed by the rule, or is the killer."""

    slot = state = rule = other = narrow()


class Lanes(Store):
    """Those for whom a formula is worked out, or a rule tried. `pool` has those for whom no rule has decided."""

    slot = target = pool = narrow()


class Slots(Store):
    slot = narrow()


class Sorting(Store):
    x = y = key = spare_key = wide()
    slot = rank = narrow()  # by entry, and by slot


class Discs(Store):
    x = y = radius = wide()


class Shadows(Store):
    heading = span = left = top = right = bottom = wide()


class Boxes(Store):
    left = top = right = bottom = wide()
