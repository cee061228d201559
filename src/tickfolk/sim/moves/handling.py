"""Wait for a ware, pick it up and put it down. Success counts as `arrived`, and failure as `no_route`."""

from __future__ import annotations

from typing import ClassVar

from tickfolk.core import angles, fixed
from tickfolk.core import constants as core
from tickfolk.sim import constants as sim
from tickfolk.sim.beat import Beat
from tickfolk.sim.language import KindName, Length, State, Switch, place
from tickfolk.sim.moves import walk_to, ware


class WaitFor(walk_to.Errand, frozen=True, kw_only=True, tag="wait_for"):
    """Stand still until a ware lies `within` reach of a place."""

    walks: ClassVar[bool] = False

    ware: KindName | None = None


class PickUp(State, frozen=True, kw_only=True, tag="pick_up"):
    """Take the nearest ware at once, unless one is in hand already."""

    walks: ClassVar[bool] = False

    ware: KindName | None = None
    within: Length = 40


class PutDown(State, frozen=True, kw_only=True, tag="put_down"):
    """Let go of the ware in the state's last beat."""

    walks: ClassVar[bool] = False

    use_up: Switch = False


AWAITED = place(WaitFor, "ware")
WANTED = place(PickUp, "ware")
REACH = place(PickUp, "within")
USE_UP = place(PutDown, "use_up")
DONE = 1
GLANCE = 8  # beats between two looks at the place


def wait_for(beat: Beat, move: int) -> None:
    actors = beat.actors
    for i in range(beat.starts[move], beat.starts[move + 1]):
        slot = beat.slots[i]
        if actors.age[slot] % GLANCE == 0:
            x, y = walk_to.place_of(beat, slot)
            within = actors.setting(slot, walk_to.WITHIN)
            if lying(beat, x, y, within, actors.setting(slot, AWAITED)) != core.NONE:
                actors.flags[slot] |= sim.ARRIVED


def pick_up(beat: Beat, move: int) -> None:
    actors = beat.actors
    for i in range(beat.starts[move], beat.starts[move + 1]):
        slot = beat.slots[i]
        if actors.phase[slot] == DONE:
            continue
        found = load_of(beat, slot)
        if found == core.NONE:
            within = actors.setting(slot, REACH)
            found = lying(beat, actors.x[slot], actors.y[slot], within, actors.setting(slot, WANTED))
        if found != core.NONE:
            actors.phase[slot] = DONE
            actors.phase[found] = ware.CARRIED
            actors.aim_at(found, slot)
            actors.flags[slot] = (actors.flags[slot] & ~sim.NO_ROUTE) | sim.ARRIVED
        elif actors.age[slot] > 0:  # one that the state itself has spawned lies there only after a beat
            actors.flags[slot] |= sim.NO_ROUTE


def put_down(beat: Beat, move: int) -> None:
    actors = beat.actors
    rules = actors.rules
    for i in range(beat.starts[move], beat.starts[move + 1]):
        slot = beat.slots[i]
        state = actors.state[slot]
        length = actors.lucky_time(slot, rules.state_least[state], rules.state_most[state])
        if actors.phase[slot] == DONE or actors.age[slot] + 1 < length:
            continue
        actors.phase[slot] = DONE
        actors.flags[slot] |= sim.ARRIVED
        load = load_of(beat, slot)
        if load != core.NONE:
            actors.phase[load] = ware.LYING
            actors.target[load] = core.NONE
            actors.x[load] = actors.x[slot] + angles.along_x(actors.heading[slot], actors.radius(slot))
            actors.y[load] = actors.y[slot] + angles.along_y(actors.heading[slot], actors.radius(slot))
            if actors.setting(slot, USE_UP):
                actors.flags[load] |= sim.SPENT
    beat.senses.forget()


def lying(beat: Beat, x: int, y: int, within: int, kind: int) -> int:
    """The nearest ware on the ground, of a kind or of any, or NONE."""
    actors = beat.actors
    roster = beat.senses.roster(sim.ANYONE, core.NONE)
    best = core.NONE
    least = within
    for i in range(roster.gather(x - within, y - within, x + within, y + within)):
        other = roster.found[i]
        if actors.phase[other] == ware.LYING and (kind == core.NONE or kind == actors.kind[other]):
            distance = fixed.length(actors.x[other] - x, actors.y[other] - y)
            if beat.senses.beats(other, distance, best, least):
                best = other
                least = distance
    return best


def load_of(beat: Beat, slot: int) -> int:
    """The ware that an actor carries, or NONE. It is always where its bearer is."""
    actors = beat.actors
    roster = beat.senses.roster(sim.ANYONE, core.NONE)
    for i in range(roster.gather(actors.x[slot], actors.y[slot], actors.x[slot], actors.y[slot])):
        other = roster.found[i]
        if actors.phase[other] == ware.CARRIED and actors.living_target(other) == slot:
            return other
    return core.NONE
