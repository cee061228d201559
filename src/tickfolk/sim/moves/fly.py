"""Fly straight until a wall, a body or the ground is in the way. The whole of each step is tested.

What it hits becomes its target. A shot that no rule takes out of the state is then removed.
"""

from __future__ import annotations

from typing import ClassVar

from tickfolk.core import angles, fixed
from tickfolk.core import constants as core
from tickfolk.sim import constants as sim
from tickfolk.sim.beat import Beat
from tickfolk.sim.language import Amount, Length, State, Switch, Time, place


class Fly(State, frozen=True, kw_only=True, tag="fly"):
    walks: ClassVar[bool] = False
    under_orders: ClassVar[bool] = True
    airborne: ClassVar[bool] = True

    damage: Amount = 0
    lifetime: Time = "10s"
    harmless_within: Length = 0  # of its owner, whom it never hits
    passes_lower: Switch = False  # it flies through bodies of a lower push level
    wall_height: Length | None = None  # above this it clears walls


DAMAGE = place(Fly, "damage")
LIFETIME = place(Fly, "lifetime")
HARMLESS_WITHIN = place(Fly, "harmless_within")
PASSES_LOWER = place(Fly, "passes_lower")
WALL_HEIGHT = place(Fly, "wall_height")


def run(beat: Beat, move: int) -> None:
    actors = beat.actors
    for i in range(beat.starts[move], beat.starts[move + 1]):
        slot = beat.slots[i]
        if actors.age[slot] >= actors.setting(slot, LIFETIME):
            actors.flags[slot] |= sim.SPENT
            continue
        level = angles.along_x(actors.tilt[slot], actors.speed(slot))
        dx = angles.along_x(actors.heading[slot], level)
        dy = angles.along_y(actors.heading[slot], level)
        if actors.want_x[slot] != 0 or actors.want_y[slot] != 0 or actors.orders[slot] != sim.FREE:
            dx = actors.want_x[slot]
            dy = actors.want_y[slot]
        dz = angles.along_y(actors.tilt[slot], actors.speed(slot))
        share = first_body(beat, slot, dx, dy, dz, open_share(beat, slot, dx, dy, dz))
        actors.moved_x[slot] = part(dx, share)
        actors.moved_y[slot] = part(dy, share)
        actors.x[slot] += actors.moved_x[slot]
        actors.y[slot] += actors.moved_y[slot]
        actors.z[slot] = max(actors.z[slot] + part(dz, share), 0)
        if share <= sim.WHOLE_STEP:
            strike(beat, slot, beat.noticed)
    beat.senses.forget()


def part(step: int, share: int) -> int:
    return fixed.scale(min(share, sim.WHOLE_STEP), step, sim.WHOLE_STEP)


def open_share(beat: Beat, slot: int, dx: int, dy: int, dz: int) -> int:
    """How much of a step comes before a wall or the ground; more than WHOLE_STEP if neither is met."""
    actors = beat.actors
    walls = beat.walls
    x = actors.x[slot]
    y = actors.y[slot]
    z = actors.z[slot]
    share = fixed.scale(z, sim.WHOLE_STEP, -dz) if dz < 0 and z + dz <= 0 else sim.WHOLE_STEP + 1
    end_x, end_y = walls.ray(x, y, x + dx, y + dy)
    if end_x == x + dx and end_y == y + dy:
        return share
    clear = fixed.scale(abs(end_x - x) + abs(end_y - y), sim.WHOLE_STEP, abs(dx) + abs(dy))
    height = actors.setting(slot, WALL_HEIGHT)
    inside = 0 <= x + dx <= walls.columns * walls.cell and 0 <= y + dy <= walls.rows * walls.cell
    if height != core.NONE and inside and min(z + part(dz, clear), z + dz) > height:
        return share
    return min(share, clear)


def first_body(beat: Beat, slot: int, dx: int, dy: int, dz: int, share: int) -> int:
    """The share of a step before the first body, if that is less than `share`. The body is `beat.noticed`."""
    actors = beat.actors
    rules = actors.rules
    roster = beat.senses.roster(sim.ANYONE, core.NONE)
    x = actors.x[slot]
    y = actors.y[slot]
    reach = actors.radius(slot) + roster.widest
    lowest = rules.kind_push[actors.kind[slot]] if actors.setting(slot, PASSES_LOWER) else -core.NEVER
    owner = actors.culprit(slot)
    beat.noticed = core.NONE
    count = roster.gather(
        x + min(dx, 0) - reach, y + min(dy, 0) - reach, x + max(dx, 0) + reach, y + max(dy, 0) + reach
    )
    for i in range(count):
        other = roster.found[i]
        if other == owner or not actors.tangible(other) or rules.kind_push[actors.kind[other]] < lowest:
            continue
        half = actors.radius(slot) + actors.radius(other)
        early, late = overlap(x - actors.x[other], dx, half, 0, sim.WHOLE_STEP)
        early, late = overlap(y - actors.y[other], dy, half, early, late)
        half = rules.kind_height[actors.kind[other]] >> 1
        early, late = overlap(actors.z[slot] - actors.z[other] - half, dz, half, early, late)
        if early <= late and beat.senses.beats(other, early, beat.noticed, share):
            beat.noticed = other
            share = early
    return share


def overlap(start: int, step: int, half: int, early: int, late: int) -> tuple[int, int]:
    """Narrow the shares of a step between which a coordinate is within `half` of 0."""
    if step < 0:
        start = -start
        step = -step
    if start > half or start + step < -half:
        return 1, 0
    if start < -half:
        early = max(early, fixed.scale(-half - start, sim.WHOLE_STEP, step))
    if start + step > half:
        late = min(late, fixed.scale(half - start, sim.WHOLE_STEP, step))
    return early, late


def strike(beat: Beat, slot: int, victim: int) -> None:
    actors = beat.actors
    actors.flags[slot] |= sim.IMPACT | sim.SPENT
    actors.emit(slot, sim.IMPACT_EVENT, victim, 0)
    owner = actors.culprit(slot)
    safe = actors.setting(slot, HARMLESS_WITHIN)
    if victim != core.NONE and (safe == 0 or owner == slot or actors.distance(slot, owner) > safe):
        actors.aim_at(slot, victim)
        actors.hurt(victim, actors.setting(slot, DAMAGE), owner)
