"""The order of work in a tick, in either space. docs/architecture.md tells it in words."""

from __future__ import annotations

from tickfolk.core import constants as core
from tickfolk.core.columns import Wides
from tickfolk.sim import constants as sim
from tickfolk.sim.actions import display, drill
from tickfolk.sim.actions.player import ActionPlayer
from tickfolk.sim.behaviors import dispatch
from tickfolk.sim.behaviors.routes import Routes
from tickfolk.sim.combat import bumps, damage, shots, weapons
from tickfolk.sim.context import StepContext
from tickfolk.sim.motion import attachments, motors, orbits, riding
from tickfolk.sim.motion.avoidance import LocalAvoidance
from tickfolk.sim.motion.side_motors import SideMotors
from tickfolk.sim.rules import conditions, lifecycle, statuses, timed
from tickfolk.space.navigation.waypoints import Waypoints


class Pipeline:
    def __init__(self, ctx: StepContext, waypoints: Waypoints | None) -> None:
        self.ctx = ctx
        self.routes = Routes(ctx, waypoints)
        self.avoidance = LocalAvoidance(ctx)
        self.side = SideMotors(ctx)
        self.player = ActionPlayer(ctx)

    def step(self) -> None:
        ctx = self.ctx
        if ctx.space.side_view:
            self.routes.side.warm()
        for substep in range(ctx.set_clocks(ctx.tick)):
            ctx.shown_tick = ctx.tick + 1
            ctx.begin_substep(substep)
            ctx.index.invalidate(sim.UNSORTED)
            self.decide()
            self.move()
            self.fight()
            self.judge()
            lifecycle.settle(ctx)
        ctx.index.invalidate(sim.MOVED)
        ctx.tick += 1

    def track(self, slot: int, path: Wides) -> None:
        """Steps until there is an event, a bound is passed, one actor is gone, or `path` is full of his x and y."""
        ctx, actors = self.ctx, self.ctx.actors
        serial = actors.serial[slot]
        for at in range(0, len(path), 2):
            self.step()
            path[at], path[at + 1] = actors.x[slot], actors.y[slot]
            if actors.log.count or ctx.passed != core.NONE or actors.serial[slot] != serial:
                break

    def drilled(self, batch: int) -> bool:
        return self.ctx.kinds.drill[self.ctx.states.kind[self.ctx.schedule.batch_state[batch]]] != core.NONE

    def decide(self) -> None:
        motors.set_speeds(self.ctx)
        attachments.check_links(self.ctx)
        dispatch.write_intents(self.ctx, self.routes)
        attachments.settle_claims(self.ctx)
        for batch in range(self.ctx.batches):
            if self.drilled(batch):
                drill.before_moving(self.player, batch)

    def move(self) -> None:
        self.avoidance.run()
        motors.move_bodies(self.ctx, self.side)
        attachments.follow_bearers(self.ctx)
        orbits.circle_all(self.ctx)
        self.ctx.index.invalidate(sim.MOVED)
        if self.ctx.tables.has_solids:
            riding.follow_orbits(self.ctx)
        for batch in range(self.ctx.batches):
            if self.ctx.states.motor[self.ctx.schedule.batch_state[batch]] != sim.SHOT:
                display.show(self.ctx, batch)

    def fight(self) -> None:
        """Weapons, timed effects and then shots fill the queues, and the damage is resolved."""
        ctx = self.ctx
        for batch in range(ctx.batches):
            state = ctx.schedule.batch_state[batch]
            weapon = ctx.states.weapon[state]
            acts = ctx.states.first_timed[state] != ctx.states.end_effect[state]
            if weapon != core.NONE or acts:
                for i in range(ctx.schedule.batch_first[batch], ctx.schedule.batch_first[batch + 1]):
                    slot = ctx.schedule.by_state[i]
                    if acts:
                        timed.when_due(ctx, slot, state)
                    if (
                        weapon != core.NONE
                        and ctx.actors.orders[slot] != sim.SEATED
                        and not ctx.actors.flags[slot] & sim.GONE
                    ):
                        weapons.use(ctx, slot, weapon)
            if self.drilled(batch):
                drill.after_moving(self.player, batch)
        flown = False
        for batch in range(ctx.batches):
            state = ctx.schedule.batch_state[batch]
            if ctx.states.motor[state] == sim.SHOT:
                for i in range(ctx.schedule.batch_first[batch], ctx.schedule.batch_first[batch + 1]):
                    shots.fly(ctx, ctx.schedule.by_state[i], state)
                display.show(ctx, batch)
                flown = True
            elif ctx.states.motor[state] == sim.TUMBLER and ctx.states.hits[state] != core.NONE:
                for i in range(ctx.schedule.batch_first[batch], ctx.schedule.batch_first[batch + 1]):
                    bumps.bump(ctx, ctx.schedule.by_state[i], state)
                flown = True
        if flown:
            ctx.index.invalidate(sim.MOVED)
        for kind in range(ctx.kinds.used):
            ctx.kinds.clock[kind] += ctx.kinds.awake[kind]
        ctx.apply_changes()
        damage.resolve(ctx)

    def judge(self) -> None:
        ctx = self.ctx
        for batch in range(ctx.batches):
            state = ctx.schedule.batch_state[batch]
            if ctx.states.sightings[state] or ctx.states.keeps_target[state]:
                for i in range(ctx.schedule.batch_first[batch], ctx.schedule.batch_first[batch + 1]):
                    conditions.watch(ctx, ctx.schedule.by_state[i], state)
        statuses.pulse_all(ctx)
        for batch in range(ctx.batches):
            conditions.judge(ctx, batch)
