"""Actors with three expression rules and a status, against the same logic as plain Python objects."""

import numpy as np

import tickfolk as tf
from bench.measure import Row, race

COUNT = 10_000
RATE = 60
ROUNDS = 7

# A miner is always `digging`, which gives him ore and tires him. He sells it, rests and gains levels.
DIGGING = {"status": "digging", "every": "1s", "do": [{"add": {"ore": "level", "stamina": -7}}]}
MINER = {
    "keep_apart": False,
    "vars": {"ore": 0, "gold": 0, "level": 1, "stamina": 100},
    "states": {
        "work": {
            "when": [
                {
                    "if": "ore >= 3 * level and stamina > 10",
                    "do": [{"add": {"gold": "2 * ore"}}, {"set": {"ore": 0}}],
                },
                {"if": "stamina < 20 + level or health < max_health / 4", "do": [{"set": {"stamina": 100}}]},
                {"if": "gold >= 10 * level * level", "do": [{"add": {"level": 1}}]},
            ]
        }
    },
}


class Status:
    __slots__ = ("every", "left", "next", "pulse")

    def __init__(self, every: int, pulse) -> None:
        self.left, self.every, self.next, self.pulse = float("inf"), every, every, pulse


class Miner:
    __slots__ = ("gold", "health", "level", "max_health", "ore", "stamina", "statuses")

    def __init__(self, stamina: float) -> None:
        self.ore, self.gold, self.level, self.stamina = 0.0, 0.0, 1.0, stamina
        self.health = self.max_health = 100.0
        self.statuses: list[Status] = []

    def dig(self) -> None:
        self.ore += self.level
        self.stamina -= 7

    def update(self) -> None:
        """As in the engine, all rules are judged before any effect."""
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


def run() -> list[Row]:
    random = np.random.default_rng(1)
    stamina, starts = random.integers(30, 100, COUNT), random.integers(RATE, size=COUNT)
    world = tf.World(tf.Grid(np.zeros((100, 100), bool)), RATE)
    ours = world.spawn_many(
        tf.make_kind("miner", MINER), *random.uniform(16, 3184, (2, COUNT)), vars={"stamina": stamina}
    )
    theirs = [Miner(float(first)) for first in stamina]

    def update() -> None:
        for miner in theirs:
            miner.update()

    for tick in range(RATE):  # they begin at different times
        ours[starts == tick].do(DIGGING)
        for i in np.flatnonzero(starts == tick):
            theirs[i].statuses.append(Status(RATE, Miner.dig))
        world.step()
        update()
    times = race(world.step, update, rounds=ROUNDS, calls=2 * RATE)
    for name in MINER["vars"]:
        assert ours.vars[name].tolist() == [getattr(miner, name) for miner in theirs], (
            "the two did different work"
        )
    work = f"a tick of {COUNT:,} actors, each with three expression rules and a status"
    return [Row(work, times[0], "the same logic as plain Python objects", times[1], at_least=50)]
