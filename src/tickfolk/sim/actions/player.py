"""The action player: counted stages, and the rule by which one action replaces another."""

from __future__ import annotations

from tickfolk.core import constants as core
from tickfolk.sim import constants as sim
from tickfolk.sim.context import StepContext
from tickfolk.sim.state import stores
from tickfolk.sim.state.actors import Actors


class ActionPlayer:
    """Works on the actor last taken, whose `row` it is in `rows`, and who has that `drill`."""

    def __init__(self, ctx: StepContext) -> None:
        self.ctx = ctx
        self.actors: Actors = ctx.actors
        self.rows: stores.Player = ctx.actors.player
        self.drills: stores.Drills = ctx.tables.drills
        self.actions: stores.Actions = ctx.tables.actions

    def take(self, slot: int) -> None:
        """One who is met for the first time stands."""
        self.slot = slot
        self.row = self.actors.player_row[slot]
        self.drill = self.ctx.kinds.drill[self.actors.kind[slot]]
        self.now = self.ctx.kinds.clock[self.actors.kind[slot]]
        if self.rows.action[self.row] == core.NONE:
            self.rows.action[self.row] = self.role(sim.STANDS)
            self.wind_stage(self.now - 1)
            self.wind_fidget(self.now - 1)

    def playing(self) -> int:
        return self.rows.action[self.row]

    def role(self, role: int) -> int:
        """The action that does something in the actor's posture, or NONE."""
        return self.ctx.tables.item(
            self.drills.roles[self.drill], self.rows.posture[self.row] * sim.ROLES + role
        )

    def playable(self, action: int) -> bool:
        return action >= 0 and self.actions.count[action] > 0

    def held(self) -> bool:
        """Whether its state keeps the action going."""
        return self.rows.held[self.row] == self.playing() and self.actions.loops[self.playing()] != 0

    def locked(self) -> bool:
        return self.actions.locked[self.playing()] != 0 or self.held()

    def ended(self) -> bool:
        return self.rows.stage[self.row] >= self.actions.count[self.playing()]

    def landing(self) -> int:
        """The action that follows when it has sunk to the ground, or NONE."""
        return self.actions.on_landing[self.playing()]

    def start(self, action: int, forced: bool) -> bool:
        """False if it is refused: for a count of 0, for playing already, or unless forced, for a lock."""
        rows = self.rows
        actions = self.actions
        row = self.row
        before = rows.action[row]
        if action == before or not self.playable(action) or (not forced and self.locked()):
            return False
        if rows.stage[row] < actions.shot_stage[before] <= actions.count[before]:
            rows.firing[row] = core.NONE  # cut off before its shot
        rows.action[row] = action
        rows.stage[row] = (
            self.actors.draw(self.slot, actions.count[action]) if actions.random_start[action] else 0
        )
        self.wind_stage(self.now)
        if actions.posture[action] != core.NONE:
            rows.posture[row] = actions.posture[action]
        if actions.from_height[action] != core.NONE:
            rows.lift[row] = actions.from_height[action]
        self.actors.begin_action(self.slot, actions.name[action])
        return True

    def start_next(self, usual: int) -> None:
        then = self.actions.then[self.playing()]
        self.start(then if self.playable(then) else usual, True)

    def advance(self) -> None:
        if self.rows.next_stage_at[self.row] == self.now:
            self.wind_stage(self.now)
            self.rows.stage[self.row] = (self.rows.stage[self.row] + 1) & (core.LOW_31 >> 1)

    def wind_stage(self, start: int) -> None:
        delay = self.actions.delay[self.playing()]
        self.rows.next_stage_at[self.row] = start + delay if delay else core.NONE

    def wind_fidget(self, start: int) -> None:
        time = self.actors.draw_between(
            self.slot, self.drills.idle_least[self.drill], self.drills.idle_most[self.drill]
        )
        self.rows.fidget_at[self.row] = core.NONE if time == core.NONE else max(start + time, 0)
