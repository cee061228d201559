"""Calls on one actor or one sprite, in a world of twenty, against a call of an empty Python method."""

import timeit

import numpy as np

import tickfolk as tf
from bench.measure import Row

# Each with the most empty calls that it may cost.
STATEMENTS = {
    "actor.x": 5,
    "actor.state": None,
    "actor.vars['gold'] += 1": None,
    "sprite.x += 1": 10,
    "sprite.play('walk')": None,
    "animator.add(look, 'walk', 5, 5).remove()": None,
    "actor.hurt(0.001)": 40,
    "actor.go_to(500, 500)": 40,
    "actor.control((1, 0))": 40,
    "actor.place(100, 100)": None,
    "world.near(100, 100, 200)": 120,
    "world.spawn('bullet', 100, 100).remove()": 200,
}
CALLS, ROUNDS, EVENTS = 1000, 15, 100


class Plain:
    def method(self) -> None:
        pass


def run() -> list[Row]:
    world, animator = tf.World(tf.Grid(np.zeros((64, 64), bool))), tf.Animator()
    world.spawn_many("chaser", *np.random.default_rng(0).uniform(200, 1000, (2, 20)))
    actor = world.spawn("player", 100, 100, vars={"gold": 0})
    look = tf.load("knight")
    names = {
        "world": world,
        "actor": actor,
        "animator": animator,
        "look": look,
        "sprite": animator.add(look, "walk"),
        "plain": Plain(),
    }
    rows = []
    for statement, most in STATEMENTS.items():
        both = [
            [timeit.timeit(code, globals=names, number=CALLS) for code in (statement, "plain.method()")]
            for _ in range(ROUNDS)
        ]
        ours, empty = np.min(both, axis=0) / CALLS
        rows.append(Row(f"`{statement}`", ours, "an empty method", empty, at_most=most and most * empty))
    world.step()

    def read() -> float:
        for _ in range(EVENTS):
            actor.hurt(0.001)
        events = world.step()
        return timeit.timeit(lambda: list(events), number=1) / len(events)

    return [*rows, Row("reading an event", min(read() for _ in range(ROUNDS)), "an empty method", empty)]
