"""Go by the shortest way to one place, and stay there."""

from __future__ import annotations

from typing import Annotated, Literal

from tickfolk.core.schema import Pair
from tickfolk.sim import constants as sim
from tickfolk.sim.beat import Beat
from tickfolk.sim.language import Flatten, State, Units, place

HOME = 0
LAST_SEEN = 1
POINT = 2
STARTING = 0
GOING = 1
THERE = 2


def _destination(units: Units, to: str | tuple[float, float]) -> list[int]:
    if isinstance(to, str):
        return [HOME if to == "home" else LAST_SEEN]
    return [POINT, units.length(to[0]), units.length(to[1])]


Destination = Annotated[Literal["home", "last_seen"] | Pair, Flatten(_destination)]


class GoTo(State, frozen=True, kw_only=True, tag="go_to"):
    to: Destination = "home"


TO = place(GoTo, "to")


def run(beat: Beat, move: int) -> None:
    actors = beat.actors
    for i in range(beat.starts[move], beat.starts[move + 1]):
        slot = beat.slots[i]
        if actors.phase[slot] == STARTING:
            actors.phase[slot] = GOING
            choose(beat, slot)
        if actors.phase[slot] == GOING:
            beat.routes.ask(slot)
    beat.routes.answer()
    for i in range(beat.starts[move], beat.starts[move + 1]):
        slot = beat.slots[i]
        if actors.phase[slot] == GOING and beat.routes.walk(slot):
            actors.phase[slot] = THERE
            actors.flags[slot] |= sim.ARRIVING


def choose(beat: Beat, slot: int) -> None:
    actors = beat.actors
    to = actors.setting(slot, TO)
    if to == POINT:
        beat.routes.send(slot, actors.setting(slot, TO + 1), actors.setting(slot, TO + 2))
    elif to == LAST_SEEN and actors.flags[slot] & sim.SEEN:
        beat.routes.send(slot, actors.seen_x[slot], actors.seen_y[slot])
    else:
        beat.routes.send(slot, actors.home_x[slot], actors.home_y[slot])
