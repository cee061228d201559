"""What the effects of a job ask about it. A job is a row of `ctx.jobs`: a doer, its target and a list of effects."""

from __future__ import annotations

from tickfolk.core import constants as core
from tickfolk.sim import constants as sim
from tickfolk.sim.context import StepContext


def value(ctx: StepContext, job: int, formula: int, other: int, usual: float) -> float:
    """`usual` is for a formula of NONE. To a status's effects, its giver is the `owner`."""
    if formula == core.NONE:
        return usual
    return ctx.formulas.on_behalf(
        formula, ctx.jobs.slot[job], ctx.jobs.target[job], other, ctx.jobs.giver[job]
    )


def is_status(ctx: StepContext, job: int) -> bool:
    return ctx.jobs.giver[job] != sim.OWN


def credited(ctx: StepContext, job: int) -> int:
    """Who answers for it; or NONE."""
    return ctx.jobs.giver[job] if is_status(ctx, job) else ctx.actors.instigator(ctx.jobs.slot[job])


def power(ctx: StepContext, job: int) -> float:
    return (
        ctx.jobs.power[job] if is_status(ctx, job) else ctx.actors.scale(ctx.jobs.slot[job], sim.DAMAGE_SCALE)
    )
