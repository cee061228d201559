"""The one weapon, under `shoot`, `steer`, `man_gun` and the drill. They differ only in what pulls the trigger."""

from __future__ import annotations

from tickfolk.core import angles, fixed
from tickfolk.core import constants as core
from tickfolk.sim import constants as sim
from tickfolk.sim import formulas
from tickfolk.sim.combat import shots
from tickfolk.sim.context import StepContext
from tickfolk.sim.motion import ballistic

LEAD_ROUNDS = 8  # each round cuts the error by the ratio of the target's speed to the shot's
LONGEST_LEAD = 10  # seconds
GRAZE = core.ONE >> 4  # a line of fire that passes a corner as closely as this counts as blocked


def use(ctx: StepContext, slot: int, weapon: int) -> None:
    """A state's weapon aims by itself, or fires when its behaviour says so."""
    if ctx.tables.weapons.aim_within[weapon] != core.NONE:
        target = ctx.search.target(slot)
        if target != core.NONE:
            aim_at(ctx, slot, weapon, target)
    elif ctx.actors.flags[slot] & sim.TRIGGER and loaded(ctx, slot):
        fire_ahead(ctx, slot, weapon, core.NONE)


def loaded(ctx: StepContext, slot: int) -> bool:
    return ctx.actors.clock(slot) >= ctx.actors.loaded_at[slot]


def pivot(ctx: StepContext, slot: int, weapon: int) -> tuple[int, int, int]:
    """Where the barrel starts."""
    return ctx.beside(slot, 0, 0, 0, ctx.tables.weapons.muzzle_up[weapon])


def muzzle(ctx: StepContext, slot: int, weapon: int, heading: int) -> tuple[int, int]:
    """A barrel that pokes through a wall ends on this side of it."""
    weapons = ctx.tables.weapons
    x, y, _ = pivot(ctx, slot, weapon)
    dx, dy, _ = ctx.space.offset(heading, weapons.muzzle_forward[weapon], weapons.muzzle_right[weapon], 0)
    return ctx.space.ray(x, y, x + dx, y + dy)


def fire_ahead(ctx: StepContext, slot: int, weapon: int, target: int) -> None:
    """Along its heading and tilt, or tilted to a target on another level. From the side a tilt raises the heading."""
    heading = ctx.actors.heading[slot]
    tilt = ctx.actors.tilt[slot]
    if ctx.space.side_view:
        heading, tilt = (heading - ctx.actors.facing(slot) * tilt) % core.TURN, 0
    x, y = muzzle(ctx, slot, weapon, heading)
    if target != core.NONE and not ctx.space.side_view and ctx.actors.z[target] != ctx.actors.z[slot]:
        far = fixed.length(ctx.actors.x[target] - x, ctx.actors.y[target] - y)
        tilt = tilt_to(ctx, target, max(far, 1), ctx.actors.z[slot] + ctx.tables.weapons.muzzle_up[weapon])
    fire(ctx, slot, weapon, target, x, y, heading, tilt)


def fire(
    ctx: StepContext, slot: int, weapon: int, target: int, x: int, y: int, heading: int, tilt: int
) -> None:
    """Launch its shot, if it has one, from a point. A weapon that has damage of its own hits the target at once."""
    actors = ctx.actors
    weapons = ctx.tables.weapons
    actors.loaded_at[slot] = actors.after_cooldown(slot, weapons.reload[weapon])
    event = actors.emit(slot, sim.SHOT_EVENT, core.NONE, 0)
    manned = actors.phase[slot] == sim.MANNED
    owner = actors.slot_of(actors.holds.rider[actors.holds_row[slot]]) if manned else actors.instigator(slot)
    if weapons.shot[weapon] != core.NONE:
        from_x, from_y, z = pivot(ctx, slot, weapon)
        share = in_barrel(
            ctx, slot, owner, ctx.kinds.start[weapons.shot[weapon]], from_x, from_y, z, x - from_x, y - from_y
        )
        x, y = from_x + shots.part(x - from_x, share), from_y + shots.part(y - from_y, share)
        row = ctx.spawn_child(slot, weapons.shot[weapon], x, y, z)
        ctx.spawns.heading[row], ctx.spawns.tilt[row], ctx.spawns.event[row] = heading, tilt, event
        ctx.spawns.owner[row] = actors.reference(owner)
    if target != core.NONE:
        ctx.hurt(
            target, weapons.damage[weapon], slot, weapons.cause[weapon], actors.scale(slot, sim.DAMAGE_SCALE)
        )
        if weapons.impact[weapon] != core.NONE:
            z = actors.z[target] + (ctx.states.tall[actors.state[target]] >> 1)
            ctx.spawn_child(slot, weapons.impact[weapon], actors.x[target], ctx.senses.middle_y(target), z)


def in_barrel(
    ctx: StepContext, slot: int, owner: int, shot: int, x: int, y: int, z: int, dx: int, dy: int
) -> int:
    """How far along the barrel a shot starts: at the muzzle, or in the first body that the barrel runs through."""
    share = sim.WHOLE_STEP
    if ctx.states.motor[shot] != sim.SHOT or (dx == 0 and dy == 0):
        return share
    team = ctx.kinds.team[ctx.states.kind[shot]]
    ctx.index.want(ctx.states.hits[shot], ctx.actors.team[slot] if team == core.NONE else team, sim.SOLID)
    for i in range(ctx.senses.gather_along(shot, x, y, dx, dy, sim.MAX_ACTORS)):
        other = ctx.index.found_slot(i)
        ahead = ((ctx.actors.x[other] - x) >> sim.COARSE) * (dx >> sim.COARSE)
        ahead += ((ctx.senses.middle_y(other) - y) >> sim.COARSE) * (dy >> sim.COARSE)
        if other != slot and other != owner and ahead > 0 and shots.can_hit(ctx, shot, other):
            early, late = shots.crossing(ctx, shot, other, x, y, z, dx, dy, 0)
            if early <= late < sim.WHOLE_STEP:
                share = min(share, (early + late) >> 1)
    return share


def aim_at(ctx: StepContext, slot: int, weapon: int, target: int) -> None:
    """Turn to the target. Fire from the muzzle, the pivot, or on a Terrain the eyes; or hold, if no shot gets there."""
    actors = ctx.actors
    weapons = ctx.tables.weapons
    shot = ctx.kinds.start[weapons.shot[weapon]]
    from_x, from_y, z = pivot(ctx, slot, weapon)
    speed = (
        first_speed(ctx, weapons.shot[weapon], slot, actors.instigator(slot), target)
        if weapons.lead[weapon]
        else 0
    )
    to_x, to_y = meeting_point(ctx, target, from_x, from_y, speed, weapons.muzzle_forward[weapon])
    if ctx.states.motor[shot] == sim.SHOT:
        to_x, to_y = loft(ctx, shot, from_x, from_y, to_x, to_y, ctx.states.speed[shot])
    off = actors.turn_to(slot, angles.heading_of(to_x - from_x, to_y - from_y))
    if off > weapons.aim_within[weapon] or not loaded(ctx, slot):
        return
    heading = actors.heading[slot]
    x, y = muzzle(ctx, slot, weapon, heading)
    aside = tilt = 0
    over = False
    if ctx.states.motor[shot] == sim.SHOT:
        aside = core.NEVER
        if fixed.length(x - from_x, y - from_y) < fixed.length(to_x - from_x, to_y - from_y):
            aside = line_of_fire(ctx, shot, target, x, y, z)
        if aside == core.NEVER:
            x, y = from_x, from_y
            aside = line_of_fire(ctx, shot, target, x, y, z)
        if aside == core.NEVER and ctx.space.side_view:
            y = actors.y[slot] + 2 * ctx.states.middle_y[actors.state[slot]]
            aside, over = line_of_fire(ctx, shot, target, x, y, z), True
        if aside == core.NEVER:
            return
        tilt = tilt_to(ctx, target, fixed.length(to_x - x, to_y - y), z)
    if off == 0 and (aside != 0 or over or weapons.muzzle_right[weapon] != 0):
        across = angles.heading_of(to_x - x, to_y - y) + core.QUARTER_TURN
        heading = angles.heading_of(
            to_x + angles.along_x(across, aside) - x, to_y + angles.along_y(across, aside) - y
        )
    fire(ctx, slot, weapon, core.NONE, x, y, heading, tilt)
    if actors.age(slot) > 0:
        actors.begin_action(slot, actors.action[slot])


def tilt_to(ctx: StepContext, target: int, far: int, z: int) -> int:
    return angles.between(0, angles.heading_of(far, rise_to(ctx, target, z)))


def rise_to(ctx: StepContext, target: int, z: int) -> int:
    """0 if a level shot would meet it; or else how far above the shot its middle is."""
    below = ctx.actors.z[target] - z
    tall = ctx.states.tall[ctx.actors.state[target]]
    return 0 if below <= 0 <= below + tall else below + (tall >> 1)


def line_of_fire(ctx: StepContext, shot: int, target: int, x: int, y: int, z: int) -> int:
    """How far to the right of the target's middle a shot from a point must be aimed to reach it; or NEVER."""
    states = ctx.states
    body = ctx.actors.state[target]
    dx = ctx.actors.x[target] - x
    dy = ctx.senses.middle_y(target) - y
    dz = rise_to(ctx, target, z)
    hittable = states.traits[body] & sim.SOLID and shots.can_hit(ctx, shot, target)
    if not hittable and states.shot_range[shot] != core.NEVER:
        return core.NEVER
    heading = angles.heading_of(dx, dy)
    width = abs(angles.along_y(heading, states.half_x[body])) + abs(
        angles.along_x(heading, states.half_y[body])
    )
    # At its middle, and then three quarters of the way to each side. From the side, sight runs along the very top.
    for attempt in range(5 if ctx.space.side_view else 3):
        aside = (
            (3 * width >> 2 if attempt < 3 else width - GRAZE) * (1 if attempt & 1 else -1) * (attempt > 0)
        )
        toward = heading + angles.heading_of(fixed.length(dx, dy), aside)
        if reaches(ctx, shot, target, x, y, z, toward, fixed.length(dx, dy), dz):
            return aside
    return core.NEVER


def reaches(
    ctx: StepContext, shot: int, target: int, x: int, y: int, z: int, heading: int, far: int, dz: int
) -> bool:
    """Whether a shot that rises `dz` in `far` enters the target's box before time, a wall or water ends it."""
    dx, dy = angles.along_x(heading, 2 * far), angles.along_y(heading, 2 * far)
    early, late = shots.crossing(ctx, shot, target, x, y, z, dx, dy, 2 * dz)
    way, rise = shots.part(2 * far, early), shots.part(2 * dz, early)
    return (
        early <= late
        and fixed.length(way, rise) <= ctx.states.shot_range[shot]
        and ctx.space.sunk(max(y, y + shots.part(dy, early))) == core.NEVER
        and is_open(ctx, shot, x, y, z, heading, way + GRAZE, -GRAZE, rise)
        and is_open(ctx, shot, x, y, z, heading, way + GRAZE, GRAZE, rise)
    )


def is_open(
    ctx: StepContext, shot: int, x: int, y: int, z: int, heading: int, way: int, right: int, dz: int
) -> bool:
    dx = angles.along_x(heading, way) - angles.along_y(heading, right)
    dy = angles.along_y(heading, way) + angles.along_x(heading, right)
    return shots.open_share(ctx, shot, x, y, z, dx, dy, dz) >= sim.WHOLE_STEP


def first_speed(ctx: StepContext, kind: int, maker: int, owner: int, target: int) -> int:
    """A second, of one that is about to be spawned. For an expression of its own numbers, the kind's stands in."""
    state = ctx.kinds.start[kind]
    if not ctx.states.speed_foreseen[state]:
        return ctx.states.speed[state] * ctx.kinds.rate[kind]
    speed: float = ctx.formulas.on_behalf(ctx.states.speed_formula[state], maker, target, core.NONE, owner)
    return formulas.to_fixed(speed, sim.MAX_POSITION)


def meeting_point(
    ctx: StepContext, target: int, from_x: int, from_y: int, shot_speed: int, head_start: int
) -> tuple[int, int]:
    """Where a shot of that speed a second meets the target's middle, if it keeps its course. With 0, where that is."""
    actors = ctx.actors
    x = now_x = actors.x[target]
    y = now_y = ctx.senses.middle_y(target)
    for _ in range(LEAD_ROUNDS if shot_speed else 0):
        way = max(fixed.length(x - from_x, y - from_y) - head_start, 0)
        substeps = min(way * core.ONE // shot_speed, LONGEST_LEAD * core.ONE) * actors.rate(target)
        x = now_x + lead(actors.moved_x[target], substeps)
        y = now_y + lead(actors.moved_y[target], substeps)
    return x, y


def loft(
    ctx: StepContext, state: int, from_x: int, from_y: int, x: int, y: int, speed: int
) -> tuple[int, int]:
    """Where to aim a throw of that speed for each substep, so that its lower arc passes a point, or gets near it."""
    motor = ctx.states.motor[state]
    if not ctx.space.side_view or speed == 0 or (motor != sim.SHOT and motor != sim.TUMBLER):
        return x, y
    gravity, wind = ctx.states.gravity[state], ballistic.wind(ctx, state)
    to_x, to_y, least = x, y, core.NEVER
    for time in range(1, LONGEST_LEAD * ctx.kinds.rate[ctx.states.kind[state]] if gravity or wind else 0):
        pulls = time * (time + 1) >> 1
        at_x, at_y = x - pulls * wind, y - pulls * gravity
        needed = fixed.length(at_x - from_x, at_y - from_y) // time
        if needed >= least or least <= speed:
            break
        to_x, to_y, least = at_x, at_y, needed
    return to_x, to_y


def lead(moved: int, substeps: int) -> int:
    return fixed.clamp(
        moved * (substeps >> sim.COARSE) >> (core.SHIFT - sim.COARSE), -sim.MAX_POSITION, sim.MAX_POSITION
    )
