"""Changes of team."""

from __future__ import annotations

from tickfolk.core import constants as core
from tickfolk.core.columns import Wides
from tickfolk.sim import constants as sim
from tickfolk.sim.context import StepContext

ALLIED, WANTED = 1, 2


def join(ctx: StepContext, slots: Wides, team: int) -> None:
    """A target is dropped if it has become an ally, or is no longer of a team that the kind `targets`."""
    actors = ctx.actors
    ctx.scratch.reserve(actors.used)
    before = ctx.scratch.winner
    for slot in range(actors.used):
        before[slot] = standing(ctx, slot) if actors.target[slot] else 0
    for i in range(len(slots)):
        actors.team[slots[i]] = team
        ctx.index.touch(slots[i])
    for slot in range(actors.used):
        now = standing(ctx, slot) if actors.target[slot] else 0
        if now & ~before[slot] & ALLIED or before[slot] & ~now & WANTED:
            actors.target[slot] = 0


def standing(ctx: StepContext, slot: int) -> int:
    """Of its target toward it, by their teams."""
    actors, whos = ctx.actors, ctx.tables.whos
    target = actors.slot_of(actors.target[slot])
    if target == core.NONE or actors.orders[slot] == sim.CARRIED:
        return 0
    theirs, who = actors.team[target], ctx.kinds.targets[actors.kind[slot]]
    side = 0 if theirs == core.NONE else sim.ALLIES if theirs == actors.team[slot] else sim.ENEMIES
    wanted = whos.takes[who] & (side | sim.EVERYBODY) != 0
    for row in range(who, whos.end[who]):
        wanted |= whos.name[row] == theirs
    return ALLIED * (side == sim.ALLIES) | WANTED * wanted
