"""Every change from outside. A command holds only numbers and definitions, so it replays exactly."""

from __future__ import annotations

from array import array
from typing import Any

import numpy as np

from tickfolk.core import constants as core
from tickfolk.core import rng
from tickfolk.core.columns import Anything, Reals, Wides, view
from tickfolk.core.inputs import Numbers
from tickfolk.core.locks import FairLock
from tickfolk.sim import constants as sim
from tickfolk.sim import updating
from tickfolk.sim.combat import damage
from tickfolk.sim.context import StepContext
from tickfolk.sim.motion import attachments, driving, edits, riding
from tickfolk.sim.rules import births, lifecycle, numbers, statuses, teams
from tickfolk.sim.state import paths, portable, registry
from tickfolk.sim.state.actors import Actors
from tickfolk.space.terrain.terrain import CHANGES

NAMES: Any = frozenset(
    "spawn remove place drive go_to release turn team action state signal hurt health number owner knock do status "  # noqa: SIM905
    "world_variable zone random update target patrol control variable shut".split()
)
AXES = 6  # of `control`


class Commands:
    """A method for each of NAMES. All take the slots of those whom they are given to.

    They must `touch` the spatial index for whomever they change. `compiler` is the world's KindCompiler.
    """

    def __init__(self, ctx: StepContext, compiler: Any, lock: FairLock, log: Anything) -> None:
        self.ctx = ctx
        self.lock = lock
        self.log: Anything = log
        self.actors: Actors = ctx.actors
        self.compiler: Any = compiler
        spare = memoryview(array("q", [0]) * (2 * AXES))
        self.spare: Wides = spare
        self.axes: Wides = spare[AXES:]
        self.spare_reals: Reals = spare.cast("B").cast("d")

    def give(self, simulation: Anything, name: Anything, slots: Anything, values: Anything) -> Anything:
        """Carry out a checked command, and have it logged if a recording is running."""
        self.lock.acquire()
        try:
            log: Anything = self.log
            result: Anything = (
                self.run(name, slots, values)
                if log is None
                else simulation.run_and_log(log, name, slots, values)
            )
            self.actors.version += 1
            if self.ctx.passed != core.NONE:
                simulation.refuse()
            return result
        finally:
            self.lock.release()

    def run(self, name: Anything, slots: Anything, values: Anything) -> Anything:
        ctx = self.ctx
        known, ctx.shown_tick = ctx.kinds.used, ctx.tick
        result: Anything = self.dispatch(name, slots, values)
        lifecycle.settle(ctx)
        ctx.spawned = 0
        if ctx.kinds.used != known:
            self.prepare_land()
        return result

    def dispatch(self, name: Anything, slots: Anything, values: Anything) -> Anything:
        """Those that a game gives in every frame are named here, which makes their calls C calls.

        For one actor they also do without `each`, as making a view costs more than their own work.
        """
        method: Anything = METHODS.get(name)
        if method is _CONTROL:
            self.control(slots, values[0], values[1])
        elif method is _HURT:
            self.hurt(slots, values[0], values[1], values[2])
        elif method is _GO_TO:
            self.go_to(slots, values[0], values[1], len(values) > 2 and values[2])
        else:
            return self.change_land(name, *values) if method is None else method(self, slots, *values)
        return None

    def prepare_land(self) -> None:
        states = self.ctx.states
        for state in range(states.used - 1 if self.ctx.space.side_view else -1, -1, -1):
            if states.solid[state]:  # a kind comes after what it spawns, and asks more often
                self.ctx.terrain.prepare(states.radius[state], states.height[state])

    def each(self, given: object, spare: int) -> Wides:
        """`Numbers` as a kernel takes them. A list of one is put in a place of `spare`."""
        if type(given) is not list:
            return view(given)  # type: ignore[arg-type]
        self.spare[spare] = given[0]
        return self.spare[spare : spare + 1]

    def floats(self, bits: object) -> Reals:
        if type(bits) is not list:
            return np.array(bits, np.int64).view(np.float64).data  # type: ignore[return-value]
        self.spare[AXES] = bits[0]
        return self.spare_reals[AXES : AXES + 1]

    def entered(self, entry: object) -> int:
        """The number of a kind, or of a team or None."""
        known = len(self.compiler.entries)
        number: int = core.NONE if entry is None else self.compiler.enter(entry)
        if len(self.compiler.entries) != known:
            self.recompiled()
        return number

    def recompiled(self) -> None:
        """There may be new kinds, and names that nobody searched for before."""
        self.ctx.set_clocks(self.ctx.tick)
        self.ctx.index.invalidate(sim.FORGOTTEN)

    def admit(self, script: Any) -> Any:
        self.compiler.scripts.collect(lambda: portable.scripts_in_use(self.actors))
        for kind in script.uses.values():
            self.entered(kind)
        return script

    def assign(self, slots: Wides, name: object, values: Reals, fresh: bool) -> None:
        number: int = self.compiler.symbols.number(name, self.compiler.name)
        self.compiler.symbols.link()
        numbers.assign_many(self.ctx, slots, number, values, fresh)

    def replan(self, slot: int) -> None:
        self.actors.route.replan_at[self.actors.route_row[slot]] = 0

    def spawn(
        self,
        slots: Numbers,
        kind: Any,
        xs: Numbers,
        ys: Numbers,
        headings: Numbers,
        team: str | None,
        owners: Numbers | None = None,
        vxs: Numbers | None = None,
        vys: Numbers | None = None,
        names: tuple[str, ...] = (),
        *values: Numbers,
    ) -> Any:
        """Fills in `slots`, and returns the ids. For each of the `names` of numbers there are the bits of floats."""
        number, side, new = self.entered(kind), self.entered(team), self.each(slots, 0)
        if owners is None:
            owners = [core.NONE] if type(slots) is list else np.full(len(slots), core.NONE, np.int64)
        lifecycle.spawn_many(
            self.ctx,
            new,
            number,
            self.each(xs, 1),
            self.each(ys, 2),
            self.each(headings, 3),
            side,
            self.each(owners, 4),
        )
        for name in names:  # first, so that the columns are laid out only once
            self.compiler.symbols.number(name, self.compiler.name)
        for i in range(len(names)):
            self.assign(new, names[i], self.floats(values[i]), True)
        if vxs is not None:
            births.launch_many(self.ctx, new, self.each(vxs, 1), self.each(vys, 2))
        if type(slots) is not list:
            return self.actors.arrays["serial"][slots]
        slots[0] = new[0]
        return [self.actors.serial[new[0]]]

    def remove(self, slots: object) -> None:
        given: Wides = self.each(slots, 0)
        for i in range(len(given)):
            self.ctx.remove(given[i])

    def place(self, slots: object, xs: object, ys: object) -> None:
        ctx, actors = self.ctx, self.actors
        given: Wides = self.each(slots, 0)
        to_x: Wides = self.each(xs, 1)
        to_y: Wides = self.each(ys, 2)
        if ctx.tables.has_solids:
            riding.follow_placing(ctx, given, to_x, to_y)
        for i in range(len(given)):
            slot = given[i]
            actors.flags[slot] &= ~(sim.ALOFT | sim.KNOCKED | sim.BENEATH)
            actors.x[slot] = actors.home_x[slot] = to_x[i]
            actors.y[slot] = actors.home_y[slot] = to_y[i]
            actors.z[slot] = ctx.space.ground(to_x[i], to_y[i], 0)
            actors.moved_x[slot] = actors.moved_y[slot] = actors.velocity_x[slot] = actors.velocity_y[
                slot
            ] = 0
            ctx.built_changed |= ctx.states.shuts[actors.state[slot]] != 0
            actors.let_go(slot)
            self.replan(slot)
            ctx.index.touch(slot)

    def drive(self, slots: object, vxs: object, vys: object) -> None:
        always = not self.ctx.space.side_view
        driving.drive(self.ctx, self.each(slots, 0), self.each(vxs, 1), self.each(vys, 2), always)

    def go_to(self, slots: Anything, xs: Anything, ys: Anything, nearest: bool) -> None:
        if type(slots) is list:
            driving.send(self.ctx, slots[0], xs[0], ys[0], nearest)
        else:
            driving.send_many(self.ctx, self.each(slots, 0), self.each(xs, 1), self.each(ys, 2), nearest)

    def release(self, slots: object) -> None:
        """One who has resumed an order ends that too."""
        actors = self.actors
        given: Wides = self.each(slots, 0)
        for i in range(len(given)):
            slot = given[i]
            if actors.orders[slot] != sim.FREE or actors.states.to[actors.state[slot]] == sim.TO_ORDERED:
                attachments.release(self.ctx, slot)
            actors.route.manner[actors.route_row[slot]] &= ~(sim.ORDERED | sim.NEAREST)
            actors.flags[slot] &= ~sim.PINNED

    def turn(self, slots: object, headings: object) -> None:
        given: Wides = self.each(slots, 0)
        to: Wides = self.each(headings, 1)
        for i in range(len(given)):
            self.actors.heading[given[i]] = self.actors.home_heading[given[i]] = to[i]

    def team(self, slots: object, name: object) -> None:
        teams.join(self.ctx, self.each(slots, 0), self.entered(name))

    def action(self, slots: object, name: object, restart: bool) -> None:
        actors = self.actors
        given: Wides = self.each(slots, 0)
        number = core.NONE if name is None else self.compiler.name(name)
        for i in range(len(given)):
            slot = given[i]
            actors.flags[slot] = actors.flags[slot] & ~sim.PINNED | sim.PINNED * (number != core.NONE)
            if number != core.NONE and (restart or actors.action[slot] != number):
                actors.begin_action(slot, number)

    def state(self, slots: object, name: object) -> None:
        given: Wides = self.each(slots, 0)
        for i in range(len(given)):
            state = self.compiler.kinds[self.actors.kind[given[i]]].states[name]
            self.ctx.change(given[i], state, sim.TOLD, core.NONE)

    def signal(self, slots: object, name: object) -> None:
        actors = self.actors
        given: Wides = self.each(slots, 0)
        kind, bit = core.NONE, 0
        for i in range(len(given)):
            slot = given[i]
            if actors.kind[slot] != kind:
                kind = actors.kind[slot]
                bit = self.compiler.kinds[kind].bit_of(name)
            actors.signals[slot] |= bit
            actors.flags[slot] |= sim.SIGNALLED * (bit != 0)

    def hurt(self, slots: Anything, amounts: Anything, attacker: int, cause: object) -> None:
        ctx = self.ctx
        number: int = core.NONE if cause is None else self.compiler.name(cause)
        power: float = 1.0 if attacker == core.NONE else self.actors.scale(attacker, sim.DAMAGE_SCALE)
        if type(slots) is list:
            ctx.hurt(slots[0], amounts[0], attacker, number, power)
            damage.resolve(ctx)
        else:
            lifecycle.hurt_many(ctx, self.each(slots, 0), self.each(amounts, 1), attacker, number, power)

    def health(self, slots: object, amounts: object) -> None:
        """Setting 0 kills. The dead stay dead."""
        given: Wides = self.each(slots, 0)
        to: Wides = self.each(amounts, 1)
        for i in range(len(given)):
            numbers.assign(self.ctx, given[i], sim.HEALTH, float(to[i]) / core.ONE, core.NONE)

    def number(self, slots: object, name: object, bits: object) -> None:
        """A scale, or `max_health`."""
        self.assign(self.each(slots, 0), name, self.floats(bits), False)

    def owner(self, slots: object, other: int) -> None:
        given: Wides = self.each(slots, 0)
        for i in range(len(given)):
            if given[i] != other:
                self.actors.owner[given[i]] = self.actors.reference(other)
                self.ctx.index.touch(given[i])

    def knock(self, slots: object, vxs: object, vys: object) -> None:
        damage.knock_many(self.ctx, self.each(slots, 0), self.each(vxs, 1), self.each(vys, 2))

    def do(self, slots: object, script: Any) -> None:
        whos = self.ctx.tables.whos.used
        with self.compiler.scripts.lent(self.admit(script)) as (first, end):
            self.link(whos)
            lifecycle.queue_many(self.ctx, self.each(slots, 0), first, end)
            lifecycle.settle(self.ctx)

    def link(self, whos: int) -> None:
        """After a script has been compiled, given how many rows of whos there were before."""
        self.compiler.symbols.link()
        if self.ctx.tables.whos.used != whos:
            self.recompiled()

    def status(
        self,
        slots: object,
        name: str,
        script: Any,
        stacks: int,
        lasts: int,
        first: int,
        every: int,
        *scales: float,
    ) -> None:
        """One as it was in another world. It next pulses after `first`; its power follows its `scales`."""
        ctx, store, number, whos = (
            self.ctx,
            self.actors.modifiers,
            self.compiler.name(name),
            self.ctx.tables.whos.used,
        )
        key = 0 if script is None else self.compiler.scripts.add(self.admit(script))
        self.link(whos)
        given = self.each(slots, 0)
        for i in range(len(given)):
            statuses.cure(ctx, given[i], number)
            if (at := statuses.begin(ctx, given[i], number, lasts, first, 1)) != core.NONE:
                statuses.put(ctx, at, sim.STATUS_STACKS, stacks)
                statuses.put(ctx, at, sim.STATUS_EVERY, every)
                statuses.put(ctx, at, sim.STATUS_SCRIPT, key)
                for field, real in zip((*range(len(sim.SCALES)), sim.STATUS_POWER), scales, strict=True):
                    store.real[at + field * store.capacity] = real

    def world_variable(self, slots: object, name: object, value: float) -> None:
        numbers.set_global(self.ctx, self.compiler.name(name), value)

    def zone(self, slots: object, name: str, *polygons: tuple[int, ...]) -> None:
        self.compiler.name(name)
        self.compiler.symbols.set_zone(name, polygons)

    def random(self, slots: object) -> float:
        """From 0 up to 1, with 53 bits."""
        actors = self.actors
        actors.draws += 1
        high = rng.mix(rng.stream(actors.seed, 0) + rng.mix(actors.draws) + (actors.draws >> 32))
        return float(high << 21 | rng.mix(high + actors.draws) >> 11) / 2.0**53

    def update(self, slots: object, *kinds: Any) -> None:
        updating.update(self.ctx, self.compiler, kinds)
        self.recompiled()

    def target(self, slots: object, other: int) -> None:
        """A carried ware's target is its bearer, and a gun's its gunner: another parts them."""
        actors, reference = self.actors, self.actors.reference(other)
        given: Wides = self.each(slots, 0)
        for i in range(len(given)):
            slot = given[i]
            if actors.target[slot] != reference:
                if actors.orders[slot] == sim.CARRIED:
                    attachments.release(self.ctx, slot)
                actors.holds.rider[actors.holds_row[slot]] = 0
            actors.target[slot] = reference
            self.replan(slot)

    def patrol(self, slots: object, points: object) -> None:
        actors = self.actors
        paths.collect(actors)
        path = paths.add(actors, points) if points else core.NONE  # type: ignore[arg-type]
        given: Wides = self.each(slots, 0)
        for i in range(len(given)):
            slot = given[i]
            if actors.route_row[slot] == 0:
                actors.route_row[slot] = actors.route.claim()
            actors.route.path[actors.route_row[slot]], actors.route.path_step[actors.route_row[slot]] = (
                path,
                0,
            )
            if actors.orders[slot] == sim.FREE:
                attachments.release(self.ctx, slot)

    def control(self, slots: Anything, axes: Anything, buttons: int) -> None:
        self.axes[0], self.axes[1], self.axes[2], self.axes[3], self.axes[4], self.axes[5] = axes
        if type(slots) is list:
            driving.control(self.ctx, slots[0], self.axes, buttons)
        else:
            driving.control_many(self.ctx, self.each(slots, 0), self.axes, buttons)

    def variable(self, slots: object, name: object, bits: object) -> None:
        actors, store = self.actors, self.actors.variables
        if name not in store.numbers:
            store.add_columns({name: registry.VARIABLE})  # type: ignore[dict-item]
        column = store.numbers[name]  # type: ignore[index]
        given: Wides = self.each(slots, 0)
        values: Wides = self.each(bits, 1)
        for i in range(len(given)):
            slot = given[i]
            if actors.variables_row[slot] == 0:
                actors.variables_row[slot] = store.claim()
            store.wide[column * store.capacity + actors.variables_row[slot]] = values[i]
            actors.flags[slot] &= ~sim.SETTLED

    def shut(self, slots: object, column: int, row: int, closed: bool) -> None:
        if self.ctx.grid.cells.is_wall(column, row) != closed:
            self.ctx.grid.cells.set_shut(column, row, closed)
            edits.after_edit(self.ctx, column, row, column, row)

    def change_land(self, name: str, *values: Any) -> Any:
        done = CHANGES[name](self.ctx.space.public._land, *values)
        self.ctx.land_changed |= done != 0
        self.ctx.terrain.read_weather()
        for slot in range(self.actors.used if name == "add" and done else 0):
            if self.actors.serial[slot] != 0:
                attachments.put_clear(self.ctx, slot)
        return done


METHODS: Anything = {name: getattr(Commands, name) for name in NAMES}
_CONTROL: object = METHODS["control"]
_HURT: object = METHODS["hurt"]
_GO_TO: object = METHODS["go_to"]
