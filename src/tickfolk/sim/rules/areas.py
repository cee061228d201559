"""Who is in the area of an effect."""

from __future__ import annotations

from tickfolk.core import angles, fixed
from tickfolk.core import constants as core
from tickfolk.sim import constants as sim
from tickfolk.sim import formulas
from tickfolk.sim.context import StepContext
from tickfolk.sim.rules import jobs


def find(ctx: StepContext, job: int, effect: int, within: int) -> int:
    """Lists them in `ctx.recipients`, by reference and so in order of id. Returns how many pass the effect's `if`."""
    actors = ctx.actors
    effects = ctx.tables.effects
    found = ctx.recipients
    doer = ctx.jobs.slot[job]
    half_cone = (
        formulas.to_fixed(jobs.value(ctx, job, effects.cone[effect], core.NONE, 360.0), core.TURN) >> 1
    )
    x, y = actors.x[doer], ctx.senses.middle_y(doer)
    touches = effects.verb[effect] == sim.DO_HURT or effects.verb[effect] == sim.DO_KNOCK
    ctx.index.want_for(doer, effects.who[effect], sim.TOUCHABLE if touches else 0)
    found.clear()
    for i in range(ctx.index.gather(x - within, y - within, x + within, y + within, sim.MAX_ACTORS)):
        other = ctx.index.found_slot(i)
        if (
            other != doer
            and not actors.flags[other] & (sim.DEAD | sim.GONE)
            and to_edge(ctx, doer, other) <= within
            and (half_cone == core.HALF_TURN or ahead(ctx, doer, other, half_cone))
            and (not effects.in_sight[effect] or ctx.senses.in_sight(doer, other, core.HALF_TURN))
        ):
            found.add(actors.reference(other))
    found.sort()
    count = 0
    for i in range(found.count):
        found.keys.key[count] = found.get(i)
        count += jobs.value(ctx, job, effects.if_[effect], ctx.recipient(i), 1.0) != 0
    most = formulas.to_whole(jobs.value(ctx, job, effects.most[effect], core.NONE, float(count)), count)
    if most < count:
        keep_nearest(ctx, doer, count, most)
    return most


def to_edge(ctx: StepContext, doer: int, other: int) -> int:
    """From the middle of one body to the box of another."""
    state = ctx.actors.state[other]
    dx = abs(ctx.actors.x[other] - ctx.actors.x[doer]) - ctx.states.half_x[state]
    dy = abs(ctx.senses.middle_y(other) - ctx.senses.middle_y(doer)) - ctx.states.half_y[state]
    return fixed.length(max(dx, 0), max(dy, 0))


def ahead(ctx: StepContext, doer: int, other: int, half_cone: int) -> bool:
    """One that covers the doer's middle is in any cone."""
    off = angles.between(ctx.actors.heading[doer], ctx.senses.aim(doer, other))
    return abs(off) <= half_cone or to_edge(ctx, doer, other) == 0


def keep_nearest(ctx: StepContext, doer: int, count: int, most: int) -> None:
    """By their positions, as `near` picks. Of equals, the lowest id."""
    ranks = ctx.ranks
    ranks.clear()
    for i in range(count):
        ranks.add(min(ctx.actors.distance(doer, ctx.recipient(i)), sim.ANY_DISTANCE) << sim.SLOT_BITS | i)
    ranks.sort()
    for i in range(most):
        ranks.keys.key[i] = ctx.recipients.get(ranks.get(i) & (sim.MAX_ACTORS - 1))
    ctx.recipients.clear()
    for i in range(most):
        ctx.recipients.add(ranks.get(i))
    ctx.recipients.sort()
