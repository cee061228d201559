"""Float with a Terrain's wind, through land and water alike, as gas or smoke does."""

from __future__ import annotations

from typing import ClassVar

from tickfolk.core import constants as core
from tickfolk.core import fixed
from tickfolk.sim import constants as sim
from tickfolk.sim.beat import Beat
from tickfolk.sim.language import place
from tickfolk.sim.terrain.words import Rate, Share, Sideways


class Drift(Sideways, frozen=True, kw_only=True, tag="drift"):
    walks: ClassVar[bool] = False

    rise: Rate = 0
    wind: Share = 1  # of the wind's speed
    scatter: Share = 0  # each is slower than that by its own share, up to this


RISE = place(Drift, "rise")
WIND = place(Drift, "wind")
SCATTER = place(Drift, "scatter")


def run(beat: Beat, move: int) -> None:
    actors = beat.actors
    body = beat.body
    for i in range(beat.starts[move], beat.starts[move + 1]):
        slot = beat.slots[i]
        body.take(slot)
        share = core.ONE - (body.setting(SCATTER) * actors.luck[slot] >> core.SHIFT)
        rate = actors.rules.kind_rate[actors.kind[slot]]
        dx = fixed.divide(body.wind * (body.setting(WIND) * share >> core.SHIFT), rate * core.ONE)
        actors.x[slot] = fixed.clamp(actors.x[slot] + dx, -sim.MAX_POSITION, sim.MAX_POSITION)
        actors.y[slot] = max(actors.y[slot] - (body.setting(RISE) * share >> core.SHIFT), -sim.MAX_POSITION)
        body.finish(actors.rules.state_still_action[body.state])


def hang(beat: Beat, move: int) -> None:
    """What `wait` does on a Terrain: it stays where it is, held up or not."""
    for i in range(beat.starts[move], beat.starts[move + 1]):
        beat.body.take(beat.slots[i])
        beat.body.finish(beat.actors.rules.state_still_action[beat.body.state])
