"""What the parts of a tick work with: the actors, the space, the senses, the schedule and the queues."""

from __future__ import annotations

from typing import Any

from tickfolk.core import angles, fixed
from tickfolk.core import constants as core
from tickfolk.core.kernels import nogil
from tickfolk.sim import constants as sim
from tickfolk.sim import formulas
from tickfolk.sim.formulas import Formulas
from tickfolk.sim.senses.index import SpatialIndex
from tickfolk.sim.senses.search import Search
from tickfolk.sim.senses.senses import Senses
from tickfolk.sim.senses.surroundings import Surroundings
from tickfolk.sim.state import stores, waking
from tickfolk.sim.state.actors import Actors
from tickfolk.sim.state.sorter import Sorter
from tickfolk.sim.state.tables import Tables
from tickfolk.space import constants as spaces
from tickfolk.space.grid.grid_space import GridSpace
from tickfolk.space.grid.walls import Walls
from tickfolk.space.space import Space
from tickfolk.space.terrain.body import Body
from tickfolk.space.terrain.terrain_space import TerrainSpace


class StepContext:
    """A kind with its own `tick_rate` has more or fewer *substeps* than the world has ticks.

    In `schedule`, `awake` lists those who have the present substep, and `by_state` has them in *batches*, one for
    each state. `ordered` lists those of them under orders, and all who are borne. All are in the order of slots.
    """

    def __init__(self, actors: Actors, space: Space, tick_rate: int) -> None:
        either: Any = space
        self.tick = 0
        self.shown_tick = 0  # the first at which the game can see what is done now
        self.tick_rate = tick_rate
        self.actors = actors
        self.tables: Tables = actors.tables
        self.kinds: stores.Kinds = actors.kinds
        self.states: stores.States = actors.states
        self.space = space
        # One of these is None. The compiler gives a state only the parts that suit the space.
        self.grid: GridSpace = None if space.side_view else either  # type: ignore[assignment]
        self.terrain: TerrainSpace = either if space.side_view else None  # type: ignore[assignment]
        self.weighted: bool = not space.side_view and not self.grid.speeds.usual
        self.storey = 0 if space.side_view else self.grid.heights.step  # see `floor`
        self.built_changed = False  # a building may have come, gone or moved
        self.index = SpatialIndex(actors, round(space.cell_size * core.ONE))
        self.land_changed = False
        self.surroundings: Surroundings = None  # type: ignore[assignment]
        self.body: Body = None  # type: ignore[assignment]
        if space.side_view:
            self.surroundings = Surroundings(actors, self.terrain, self.index)
            self.body = self.surroundings.body
        self.senses = Senses(actors, space, self.index, self.surroundings)
        self.search = Search(actors, self.index, self.senses)
        self.formulas = Formulas(actors, self.senses, self.search)
        self.scratch = stores.Scratch()
        self.schedule = stores.Schedule()
        self.claims = stores.Claims()
        self.hits = stores.Hits()
        self.spawns = stores.Spawns()
        self.craters = stores.Craters()
        self.vanishing = stores.Slots()
        self.given = stores.Given()
        self.jobs = stores.Jobs()
        self.changes = stores.Changes()
        self.dying = stores.Changes()
        self.due = stores.Slots()  # bearers of statuses that may have run out
        self.due_soon = stores.Slots()  # a cache for `scans.due`, which may also hold others
        self.foreseen = 0  # substeps for which that is good
        self.broadcasts = stores.Keys()
        self.turns = Sorter()  # of jobs
        self.changers = Sorter()
        self.recipients = Sorter()
        self.ranks = Sorter()
        self.leaving = stores.Slots()
        self.ordered = self.batches = 0
        self.noticed = sim.OWN
        self.rounds = 0  # of deaths that followed a revival, in this settling
        self.revived = False
        self.landed = 0  # rows of `hits`
        self.spawned = 0  # by effects, in this tick or command
        self.passed = self.passed_in = core.NONE  # the first bound that was passed, and in which state

    def set_clocks(self, tick: int) -> int:
        """Go to the start of a tick. Returns the most substeps that any has in it."""
        kinds = self.kinds
        self.tick = self.shown_tick = tick
        most = 1
        for kind in range(kinds.used):
            kinds.clock[kind] = tick * kinds.rate[kind] // self.tick_rate
            kinds.substeps[kind] = (tick + 1) * kinds.rate[kind] // self.tick_rate - kinds.clock[kind]
            most = max(most, kinds.substeps[kind])
        return most

    def begin_substep(self, substep: int) -> None:
        """Wake the kinds that have this substep of the tick, and counting-sort their actors by state."""
        actors = self.actors
        schedule = self.schedule
        schedule.reserve(max(2 * actors.used, self.states.used + 1))
        self.scratch.reserve(actors.used)
        for kind in range(self.kinds.used):
            self.kinds.awake[kind] = self.kinds.substeps[kind] > substep
        for state in range(self.states.used):
            schedule.tally[state] = 0
        self.ordered = waking.wake(actors, schedule, self.scratch)
        self.batches = total = 0
        for state in range(self.states.used):
            if schedule.tally[state]:
                schedule.batch_state[self.batches] = state
                schedule.batch_first[self.batches] = total
                self.batches += 1
                total += schedule.tally[state]
                schedule.tally[state] = total - schedule.tally[state]
        schedule.batch_first[self.batches] = total
        if self.batches == 1:
            schedule.by_state[:total] = schedule.awake[:total]
            return
        waking.sort_by_state(actors, schedule, total)

    @nogil
    def going(self, slot: int) -> bool:
        return self.scratch.want_x[slot] != 0 or self.scratch.want_y[slot] != 0

    def walls(self, slot: int) -> Walls:
        """As they are for an actor's body, where it is."""
        return self.grid.walls_for(self.actors.footing(slot))

    def has_ledges(self, slot: int) -> bool:
        """Whether it goes by the routes of a Terrain."""
        return self.actors.motor(slot) == sim.PLATFORMER

    def is_clear(self, slot: int, x: int, y: int) -> bool:
        """Whether one who walks on a grid, or floats, could go straight to a point."""
        actors = self.actors
        if not self.space.side_view:
            return self.walls(slot).passable(actors.x[slot], actors.y[slot], x, y, actors.radius(slot))
        self.surroundings.begin(actors.state[slot])
        self.body.x, self.body.y = actors.x[slot], actors.y[slot]
        return (
            not self.states.solid[actors.state[slot]]
            or self.body.sweep(x - self.body.x, y - self.body.y) == 0
        )

    @nogil
    def floor(self, slot: int) -> int:
        """Two on a grid hinder each other only if these differ by no more than a `storey`."""
        footing = self.actors.footing(slot)
        if footing & spaces.FLIES == spaces.FLIES:
            return sim.ANY_DISTANCE
        return self.grid.heights.floor(
            self.actors.x[slot], self.actors.y[slot], footing & spaces.BENEATH != 0
        )

    @nogil
    def speed(self, slot: int) -> int:
        """For each substep, on the ground that it is on."""
        if self.actors.modifiers_row[slot] or self.weighted:
            return self.unusual_speed(slot)
        return self.states.speed[self.actors.state[slot]]

    @nogil
    def unusual_speed(self, slot: int) -> int:
        actors, speed = self.actors, self.actors.speed(slot)
        if not self.weighted or self.states.footing[actors.state[slot]] & spaces.FLIES == spaces.FLIES:
            return speed
        pace = self.grid.speeds.at(actors.x[slot], actors.y[slot])
        return speed if pace == core.ONE else min(fixed.divide(speed * core.ONE, pace), sim.MAX_POSITION)

    @nogil
    def approach(self, slot: int, x: int, y: int) -> bool:
        """Intend to move straight at a point, never past it. True if this substep's move would reach it."""
        actors = self.actors
        dx = x - actors.x[slot]
        dy = y - actors.y[slot]
        distance = fixed.length(dx, dy)
        speed = self.speed(slot)
        if distance != 0 and not self.states.drives[actors.state[slot]]:
            actors.rotate(slot, angles.heading_of(dx, dy))
        if distance > speed:
            dx = fixed.scale(dx, speed, distance)
            dy = fixed.scale(dy, speed, distance)
        self.scratch.want_x[slot] = dx
        self.scratch.want_y[slot] = dy
        return distance <= speed

    def centre(self, slot: int) -> tuple[int, int]:
        """The middle of a body; on a terrain, the pixel there."""
        middle = self.states.middle_y[self.actors.state[slot]] >> core.SHIFT
        return self.space.snap(self.actors.x[slot]), self.space.snap(self.actors.y[slot]) + middle * core.ONE

    def beside(self, slot: int, heading: int, forward: int, right: int, up: int) -> tuple[int, int, int]:
        """The point at [forward, right, up] from an actor, or the last before a wall on the way to it."""
        dx, dy, dz = self.space.offset(heading, forward, right, up)
        x, y = self.space.ray(
            self.actors.x[slot], self.actors.y[slot], self.actors.x[slot] + dx, self.actors.y[slot] + dy
        )
        return x, y, self.actors.z[slot] + dz

    def claim(self, slot: int, other: int) -> None:
        """Ask to take or to let go of another. See `motion.attachments`."""
        row = self.claims.add_row()
        self.claims.claimant[row] = slot
        self.claims.claimed[row] = other

    def damage_of(self, formula: int, slot: int, target: int, victim: int) -> int:
        return formulas.to_fixed(self.formulas.value(formula, slot, target, victim), sim.MOST_HEALTH)

    def hurt(self, victim: int, amount: int, attacker: int, cause: int, power: float) -> int:
        """Queue damage, times the dealer's `power` and what the victim takes of it. Returns its row in `hits`."""
        kind = self.actors.kind[victim]
        factor: float = power * self.actors.scale(victim, sim.HARM_SCALE)
        if self.kinds.harm[kind] != core.NONE and 0 <= cause < self.kinds.names[kind]:
            factor *= self.tables.by_name.value[self.kinds.harm[kind] + cause]
        return self.queue_hit(victim, fixed.times(amount, factor, sim.MOST_HEALTH), attacker, cause)

    def queue_hit(self, victim: int, amount: int, attacker: int, cause: int) -> int:
        """The same with no factors. A knock may be added to the row."""
        hits = self.hits
        row = hits.add_row()
        hits.victim[row], hits.amount[row], hits.attacker[row], hits.cause[row] = (
            victim,
            amount,
            attacker,
            cause,
        )
        hits.knock_x[row] = hits.knock_y[row] = 0
        return row

    def spawn_child(self, slot: int, kind: int, x: int, y: int, z: int) -> int:
        """Queue a spawn with its maker's heading, team and `damage_scale`, which answers to its maker's instigator.

        Returns its row in `spawns`.
        """
        actors = self.actors
        spawns = self.spawns
        row = spawns.claim()
        spawns.kind[row], spawns.x[row], spawns.y[row], spawns.z[row] = kind, x, y, z
        spawns.heading[row] = actors.heading[slot]
        spawns.team[row] = actors.team[slot] if self.kinds.team[kind] == core.NONE else core.NONE
        spawns.owner[row] = actors.reference(actors.instigator(slot))
        spawns.power[row] = actors.scale(slot, sim.DAMAGE_SCALE)
        return row

    def queue_effects(self, slot: int, first: int, end: int, target: int) -> int:
        """Returns the job, or NONE if there is none."""
        jobs = self.jobs
        if first == end:
            return core.NONE
        if jobs.used == sim.MAX_QUEUE:
            self.overrun(sim.TOO_MANY_JOBS, self.actors.state[slot])
            return core.NONE
        row = jobs.add_row()
        jobs.slot[row], jobs.first[row], jobs.end[row], jobs.target[row] = slot, first, end, target
        jobs.giver[row], jobs.times[row] = sim.OWN, 1
        return row

    def change(self, slot: int, state: int, rule: int, other: int) -> None:
        """Queue a change of state, or a REMOVE."""
        changes = self.changes
        row = changes.add_row()
        changes.slot[row], changes.state[row], changes.rule[row], changes.other[row] = (
            slot,
            state,
            rule,
            other,
        )

    def recipient(self, number: int) -> int:
        """The slot of one in `recipients`, which holds references."""
        return self.recipients.get(number) & (sim.MAX_ACTORS - 1)

    def is_unsettled(self) -> bool:
        waiting = self.jobs.used + self.due.used + self.changes.used + self.hits.used + self.dying.used
        return waiting + self.spawns.used + self.craters.used + self.vanishing.used != 0

    def overrun(self, bound: int, state: int) -> None:
        if self.passed == core.NONE:
            self.passed, self.passed_in = bound, state

    def carve(self, x: int, y: int, diameter: int) -> None:
        row = self.craters.add_row()
        self.craters.x[row], self.craters.y[row], self.craters.diameter[row] = x, y, diameter

    def take_land(self, x: int, y: int, diameter: int) -> bool:
        """At once. Returns whether any went."""
        went = self.space.carve(x, y, diameter) != 0
        self.land_changed |= went
        return went

    def vanish(self, slot: int) -> None:
        row = self.vanishing.add_row()
        self.vanishing.slot[row] = slot

    def apply_changes(self) -> None:
        """Craters and vanishings wait until all have acted, so that nobody gains from acting first."""
        for row in range(self.craters.used):
            self.take_land(self.craters.x[row], self.craters.y[row], self.craters.diameter[row])
        for row in range(self.vanishing.used):
            self.remove(self.vanishing.slot[row])
        self.craters.used = self.vanishing.used = 0

    def remove(self, slot: int) -> None:
        """Queue a removal. From now on nothing finds it."""
        if not self.actors.flags[slot] & sim.GONE:
            self.actors.flags[slot] |= sim.GONE
            self.index.touch(slot)
            self.built_changed |= self.states.shuts[self.actors.state[slot]] != 0
            row = self.leaving.add_row()
            self.leaving.slot[row] = slot
