"""`World.aim`. Each time of flight to a point has one velocity, and the slowest are tried first."""

from __future__ import annotations

from tickfolk.core import constants as core
from tickfolk.core import fixed
from tickfolk.sim import constants as sim
from tickfolk.sim.combat import shots
from tickfolk.sim.context import StepContext
from tickfolk.sim.motion import ballistic

FINEST = 128  # times of flight that are tried, for each second
TIME_BITS = 16
NEAR_ENOUGH = 3  # pixels, beyond the width of the body


def aim(ctx: StepContext, state: int, x: int, y: int, goal_x: int, goal_y: int) -> tuple[int, int]:
    """For each substep, within the state's speed. With none, the first is NEVER."""
    states = ctx.states
    longest = sim.LONGEST_FLIGHT * ctx.kinds.rate[states.kind[state]]
    longest = min(longest, states.least[state] or longest)
    if states.motor[state] == sim.SHOT:
        longest = min(longest, states.lifetime[state])
    ctx.surroundings.begin(state)
    ctx.ranks.clear()
    stride = 1 + ctx.kinds.rate[states.kind[state]] // FINEST
    for number in range(longest // stride):
        time = (number + 1) * stride
        vx, vy = velocity_for(ctx, state, goal_x - x, goal_y - y, time)
        if fixed.length(vx, vy) <= min(states.speed[state], states.top_speed[state]):
            ctx.ranks.add((fixed.length(vx, vy) if states.gravity[state] else 0) << TIME_BITS | time)
    ctx.ranks.sort()
    for i in range(ctx.ranks.count):
        time = ctx.ranks.get(i) & (1 << TIME_BITS) - 1
        vx, vy = velocity_for(ctx, state, goal_x - x, goal_y - y, time)
        end_x, end_y = throw(ctx, state, x, y, vx, vy, time)
        if fixed.length(end_x - goal_x, end_y - goal_y) <= (NEAR_ENOUGH + 2 * ctx.body.half) * core.ONE:
            return vx, vy
    return core.NEVER, core.NEVER


def velocity_for(ctx: StepContext, state: int, dx: int, dy: int, time: int) -> tuple[int, int]:
    pulls = time * (time + 1) >> 1
    return (
        fixed.divide(dx - pulls * ballistic.wind(ctx, state), time),
        fixed.divide(dy - pulls * ctx.states.gravity[state], time),
    )


def throw(ctx: StepContext, state: int, x: int, y: int, vx: int, vy: int, time: int) -> tuple[int, int]:
    """Where it is after a time, or where it first met land or water."""
    body, most, wind = ctx.body, ctx.states.top_speed[state], ballistic.wind(ctx, state)
    body.x, body.y = x, y
    for _ in range(time):
        vx, vy = fixed.clamp(vx + wind, -most, most), fixed.clamp(vy + body.gravity, -most, most)
        if ctx.states.motor[state] == sim.SHOT:
            share = shots.open_share(ctx, state, body.x, body.y, 0, vx, vy, 0)
            body.x, body.y = body.x + shots.part(vx, share), body.y + shots.part(vy, share)
            met = share <= sim.WHOLE_STEP
        else:
            if ctx.surroundings.looks:
                ctx.surroundings.gather(body, core.NONE, abs(vx), abs(vy), core.NONE)
            met = (
                body.sweep(vx, vy) if ctx.states.rest_below[state] == core.NONE else body.glide(vx, vy, True)
            ) != 0
        if met or body.y + core.HALF >= body.deepest * core.ONE:
            break
    return body.x, body.y
