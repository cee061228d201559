"""One soldier on an empty field, and what he does from tick to tick."""

from itertools import groupby

import numpy as np

import tickfolk as tf

DUMMY = tf.make_kind("dummy", {"health": 1000, "radius": 0, "states": {"stand": {}}})


def spans(values):
    """Each run of equal values, with its length."""
    return [(value, len(list(run))) for value, run in groupby(values)]


class Parade:
    """He stands at (1000, 1000). `events` holds the tick and the name of each of his."""

    def __init__(self, kind, seed=1):
        self.world = tf.World(tf.Grid(np.zeros((16, 16), bool), 256), 15, seed)
        self.man = self.world.spawn(kind, 1000, 1000, team="blue")
        self.events = []

    def foe(self, dx, dy, kind=DUMMY):
        return self.world.spawn(kind, self.man.x + dx, self.man.y + dy, team="red")

    def stages(self, ticks):
        """His action and stage after each tick, until he is gone."""
        rows = []
        for _ in range(ticks):
            self.events += [(self.world.tick, e.name) for e in self.world.step() if e.actor == self.man]
            if self.man.gone:
                break
            rows.append((self.man.action, int(self.world._simulation.columns["stage"][self.man._slot])))
        return rows

    def actions(self, ticks):
        """Each action, with the ticks that it lasted."""
        return spans(action for action, _ in self.stages(ticks))

    def ticks_of(self, name):
        return [tick for tick, event in self.events if event == name]
