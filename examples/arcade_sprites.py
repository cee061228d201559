"""A thousand walkers in Arcade's own coordinates, with y up, seen through its camera."""

import arcade
import numpy as np

import tickfolk as tf
from tickfolk.adapters.arcade import Batch


class Parade(arcade.Window):
    def __init__(self):
        super().__init__(960, 540, "Parade")
        self.background_color = arcade.color.DARK_SEA_GREEN
        self.animator = tf.Animator()
        xs, ys = np.random.default_rng(1).uniform(0, 1400, (2, 1000))
        self.walkers = self.animator.add_many(tf.load("maid"), "walk", xs, ys, random_phase=True)
        self.batch = Batch(self.animator, y_up=True)
        self.camera = arcade.Camera2D(position=(700, 700), zoom=2)

    def on_update(self, seconds):
        self.walkers.x = (self.walkers.x + 30 * seconds) % 1400
        self.animator.advance(seconds)

    def on_draw(self):
        self.clear()
        with self.camera.activate():
            self.batch.draw()


Parade().run()
