"""Sprites in idle programs, against as many in a plain loop."""

import numpy as np

import tickfolk as tf
from bench.measure import Row, race

SPRITES = 10_000
FRAME = 1 / 60


def idle_crowd() -> tf.Animator:
    """Carriers, a minute after they were added, so that they are spread over all that they do."""
    animator = tf.Animator(seed=1)
    animator.add_many(tf.load("carrier"), "idle", np.arange(SPRITES), 0, random_phase=True)
    for _ in range(60):
        animator.advance(1)
    return animator


def silent_crowd() -> tf.Animator:
    """The cheapest loop: ten frames a second, with no events."""
    animator = tf.Animator(seed=1)
    animator.add_many(tf.load("flag"), None, np.arange(SPRITES), 0, random_phase=True)
    return animator


def run() -> list[Row]:
    idle, plain = idle_crowd(), silent_crowd()
    ours, theirs = race(lambda: idle.advance(FRAME), lambda: plain.advance(FRAME), calls=600)
    return [Row(f"advance {SPRITES:,} sprites in idle programs", ours, "plain loops", theirs, at_least=0.5)]
