"""Actors with three expression rules and a status, against the same logic as plain Python objects."""

import itertools

import numpy as np

import tickfolk as tf
from bench.measure import Row, race

COUNT = 10_000
RATE = 60
ROUNDS = 7

# A miner is always `digging`, which gives him ore and tires him. He sells it, rests and gains levels.
DIGGING = {"status": "digging", "every": "1s", "do": [{"add": {"ore": "level", "stamina": -7}}]}
FIRST = {"ore": 0, "gold": 0, "level": 1, "stamina": 100}
RULES = {
    "ore >= 3 * level and stamina > 10": [{"add": {"gold": "2 * ore"}}, {"set": {"ore": 0}}],
    "stamina < 20 + level or health < max_health / 4": [{"set": {"stamina": 100}}],
    "gold >= 10 * level * level": [{"add": {"level": 1}}],
}
# The engine tries those only when a number of the miner's has changed. These it must try in every tick.
TIMED_RULES = {
    "ore + time / 64 >= 3 * level and stamina > 10": RULES["ore >= 3 * level and stamina > 10"],
    "stamina < 20 + time or health < max_health / 4": [{"set": {"stamina": 100}}],
    "gold >= 10 * level * time": [{"add": {"level": 1}}],
}


class Status:
    __slots__ = ("every", "left", "next", "pulse")

    def __init__(self, every: int, pulse) -> None:
        self.left, self.every, self.next, self.pulse = float("inf"), every, every, pulse


class Miner:
    __slots__ = ("gold", "health", "level", "max_health", "ore", "stamina", "statuses", "timed")

    def __init__(self, stamina: float, timed: bool) -> None:
        self.timed = timed
        self.ore, self.gold, self.level, self.stamina = 0.0, 0.0, 1.0, stamina
        self.health = self.max_health = 100.0
        self.statuses: list[Status] = []

    def dig(self) -> None:
        self.ore += self.level
        self.stamina -= 7

    def update(self, time: float) -> None:
        """As in the engine, all rules are judged before any effect."""
        if self.timed:
            sells = self.ore + time / 64 >= 3 * self.level and self.stamina > 10
            rests = self.stamina < 20 + time or self.health < self.max_health / 4
            learns = self.gold >= 10 * self.level * time
        else:
            sells = self.ore >= 3 * self.level and self.stamina > 10
            rests = self.stamina < 20 + self.level or self.health < self.max_health / 4
            learns = self.gold >= 10 * self.level * self.level
        for status in self.statuses:
            status.next -= 1
            if status.next == 0:
                status.next = status.every
                status.pulse(self)
            status.left -= 1
            if status.left <= 0:
                self.statuses = [other for other in self.statuses if other is not status]
        if sells:
            self.gold += 2 * self.ore
            self.ore = 0.0
        if rests:
            self.stamina = 100.0
        if learns:
            self.level += 1


def measure(rules: dict[str, list]) -> list[float]:
    random = np.random.default_rng(1)
    stamina, starts = random.integers(30, 100, COUNT), random.integers(RATE, size=COUNT)
    state = {"when": [{"if": condition, "do": effects} for condition, effects in rules.items()]}
    kind = tf.make_kind("miner", {"keep_apart": False, "vars": FIRST, "states": {"work": state}})
    world = tf.World(tf.Grid(np.zeros((100, 100), bool)), RATE)
    ours = world.spawn_many(kind, *random.uniform(16, 3184, (2, COUNT)), vars={"stamina": stamina})
    theirs, ticks = [Miner(float(first), rules is TIMED_RULES) for first in stamina], itertools.count(1)

    def update() -> None:
        time = next(ticks) / RATE
        for miner in theirs:
            miner.update(time)

    for tick in range(RATE):  # they begin at different times
        ours[starts == tick].do(DIGGING)
        for i in np.flatnonzero(starts == tick):
            theirs[i].statuses.append(Status(RATE, Miner.dig))
        world.step()
        update()
    times = race(world.step, update, rounds=ROUNDS, calls=2 * RATE)
    for name in FIRST:
        assert ours.vars[name].tolist() == [getattr(miner, name) for miner in theirs], (
            "they did different work"
        )
    return times


def run() -> list[Row]:
    work, peer = (
        f"a tick of {COUNT:,} actors, each with three expression rules and a status",
        "plain Python objects",
    )
    (ours, theirs), (timed, their_timed) = measure(RULES), measure(TIMED_RULES)
    return [
        Row(work, ours, peer, theirs, at_least=50),
        Row("the same, if each rule reads the clock", timed, peer, their_timed),
    ]
