"""What a changing maze costs: ticks of `towers` in its last waves, while the script builds and sells."""

import statistics
import time

import numpy as np

import tickfolk as tf
from bench.measure import Row
from tickfolk.tools.demos.towers import Towers

FIRST_WAVE, GOLD = 7, 1500
WARM_UP, TICKS = 1500, 4200


def play() -> list[tuple[float, int, int]]:
    """For each tick: the seconds that the step alone took, the creeps, and the buildings that went up or down."""
    game = Towers(tf.load_scene("towers"))
    world, ticks = game.world, []
    world.vars.update(wave=FIRST_WAVE - 1, countdown=0, gold=GOLD, lives=1e6)
    for _ in range(WARM_UP + TICKS):
        world.vars["gold"] += 1  # so that the script keeps building
        game.script()
        began = time.perf_counter()
        events = world.step()
        seconds = time.perf_counter() - began
        ticks.append((seconds, len(world.actors("creep")), len(events.named("build", "sell"))))
    return ticks[WARM_UP:]


def run() -> list[Row]:
    plays = np.array([play(), play()])
    times, (_, creeps, edits) = plays[..., 0], plays[0].T
    crowd = f"{creeps.min():,.0f} to {creeps.max():,.0f} creeps"
    work = f"a tick of `towers` with {crowd}, as {edits.sum():.0f} buildings go up or down"
    # A slow tick is slow in both plays, and a pause of the machine is not.
    return [
        Row(f"{work}, median", statistics.median(times.flat)),
        Row(f"{work}, slowest", times.min(axis=0).max()),
    ]
