"""What each drilled actor is doing, and the rule by which one run replaces another."""

from __future__ import annotations

from tickfolk.core import constants as core
from tickfolk.sim.beat import Beat
from tickfolk.sim.drill import constants as drill

CAUSE, CAUSE_HOLDER = "drill cause", "drill cause holder"  # columns that the `hurt` command writes too


class Runs:
    """Its columns are the actors' own, so they are hashed and saved. A row counts only for its `holder`."""

    def __init__(self, beat: Beat) -> None:
        self.beat = beat
        self.actors = beat.actors

    def bind(self) -> None:
        """Take the views again: in each beat, and after a spawn that made room."""
        ints = self.actors.table.ints
        self.numbers = self.actors.rules.setting
        self.holder = ints("drill holder", "q")
        self.run = ints("drill run", "q")
        self.stage = ints("drill stage", "q")
        self.wait = ints("drill wait", "q")  # beats until the next stage
        self.held = ints("drill held", "q")  # the run that its state asked for
        self.posture = ints("drill posture", "q")
        self.fear = ints("drill fear", "q")
        self.idle = ints("drill idle", "q")  # beats until the next idle draw, or left to linger
        self.firing = ints("drill firing", "q")  # the weapon whose shot has yet to leave
        self.lift = ints("drill lift", "q")  # above the ground
        self.death = ints("drill death", "q")
        self.cause = ints(CAUSE, "q")
        self.cause_holder = ints(CAUSE_HOLDER, "q")

    def drilled(self, slot: int) -> bool:
        """Whether an actor has a drill. One who is met for the first time is made Ready."""
        actors = self.actors
        if actors.rules.kind_drill[actors.kind[slot]] == core.NONE:
            return False
        if self.holder[slot] != actors.serial[slot]:
            self.holder[slot] = actors.serial[slot]
            self.posture[slot] = drill.UPRIGHT
            self.stage[slot] = self.fear[slot] = self.lift[slot] = 0
            self.held[slot] = self.firing[slot] = self.death[slot] = core.NONE
            self.run[slot] = self.role(slot, drill.STAND)
            self.wait[slot] = self.present(slot, drill.DELAY)
            self.wind_idle(slot)
        return True

    def number(self, slot: int, field: int) -> int:
        """One of the drill's own numbers."""
        return self.numbers[self.actors.rules.kind_drill[self.actors.kind[slot]] + field]

    def present(self, slot: int, field: int) -> int:
        """A number of the run that is playing."""
        return self.numbers[self.run[slot] + field]

    def role(self, slot: int, role: int) -> int:
        """The run that does something in the actor's posture, or NONE."""
        return self.number(slot, drill.POSTURES + self.posture[slot] * drill.ROLES + role)

    def playable(self, run: int) -> bool:
        return run >= 0 and self.numbers[run + drill.COUNT] > 0

    def holding(self, slot: int) -> bool:
        """Whether its state keeps the run going."""
        return self.held[slot] == self.run[slot] and self.present(slot, drill.LOOPS) != 0

    def locked(self, slot: int) -> bool:
        return self.present(slot, drill.LOCKED) != 0 or self.holding(slot)

    def start(self, slot: int, run: int, forced: bool) -> bool:
        """False if it is refused: for a count of 0, for playing already, or unless forced, for a lock."""
        if run == self.run[slot] or not self.playable(run) or (not forced and self.locked(slot)):
            return False
        count = self.numbers[run + drill.COUNT]
        if self.stage[slot] < self.present(slot, drill.SHOT_STAGE) <= self.present(slot, drill.COUNT):
            self.firing[slot] = core.NONE  # cut off before its shot
        self.run[slot] = run
        self.stage[slot] = self.actors.draw(slot, count) if self.present(slot, drill.RANDOM_START) else 0
        self.wait[slot] = self.present(slot, drill.DELAY)
        if self.present(slot, drill.POSTURE) != core.NONE:
            self.posture[slot] = self.present(slot, drill.POSTURE)
        if self.present(slot, drill.FROM_HEIGHT) != core.NONE:
            self.lift[slot] = self.present(slot, drill.FROM_HEIGHT)
        self.actors.begin_action(slot, self.present(slot, drill.NAME))
        return True

    def advance(self, slot: int) -> None:
        if self.wait[slot] == 1:
            self.wait[slot] = self.present(slot, drill.DELAY)
            self.stage[slot] = (self.stage[slot] + 1) & (core.LOW_31 >> 1)
        elif self.wait[slot] > 1:
            self.wait[slot] -= 1

    def wind_idle(self, slot: int) -> None:
        least = self.number(slot, drill.LEAST_IDLE)
        self.idle[slot] = least + self.actors.draw(slot, self.number(slot, drill.MOST_IDLE) - least + 1)

    def spawn(self, slot: int, kind: int, x: int, y: int, z: int) -> int:
        """`Actors.offspring`, after which these columns still hold."""
        child = self.actors.offspring(slot, kind, x, y, z)
        if len(self.holder) != len(self.actors.serial):
            self.bind()
        return child
