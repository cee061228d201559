"""The slowest tick and frame of each demo in a minute of its script, beside the median."""

import time

import numpy as np
import pygame

from bench.measure import Row
from tickfolk.adapters.pygame import Batch
from tickfolk.formats.stock import stock_names
from tickfolk.tools.shows.launcher import open_show

SECONDS, PLAYS = 60, 3
MULTIPLE, LEAST = 3, 0.002


def play(demo: str, screen: pygame.Surface) -> list[tuple[float, float]]:
    """For each frame but the first, which is part of loading: the seconds of the world's tick, and of all of it."""
    game = open_show(demo, None, None, {})
    game.camera.size = screen.get_size()
    batch, world, times = Batch(game.view), game.world, []
    step = world.step

    def timed_step() -> object:
        nonlocal tick
        began = time.perf_counter()
        events = step()
        tick = time.perf_counter() - began
        return events

    world.step = timed_step
    for _ in range(SECONDS * world.tick_rate + 1):
        tick, began = 0.0, time.perf_counter()
        game.step(scripted=True)
        game.view.catch_up(1 / world.tick_rate)
        game.before_draw()
        batch.draw(screen)
        times.append((tick, time.perf_counter() - began))
    return times[1:]


def run() -> list[Row]:
    screen, rows = pygame.display.set_mode((1280, 720)), []
    for demo in stock_names("scene"):
        # A slow frame is slow in every play, and a pause of the machine is not.
        times = np.min([play(demo, screen) for _ in range(PLAYS)], axis=0)
        for part, each in zip(("tick", "frame"), times.T, strict=True):
            median = float(np.median(each))
            most = max(MULTIPLE * median, LEAST)
            rows.append(Row(f"`{demo}`: the slowest {part}", each.max(), "its median", median, at_most=most))
    return rows
