"""Animation alone, with no world: a knight in each facing, each idling in his own way."""

import numpy as np
import pyglet

import tickfolk as tf
from tickfolk.adapters.pyglet import Batch

window = pyglet.window.Window(800, 240, "Knights")
pyglet.gl.glClearColor(0.56, 0.74, 0.56, 1)

animator = tf.Animator()
eight = np.arange(8)
animator.add_many(tf.load("knight"), "idle", 85 + 90 * eight, 160, heading=45 * eight, scale=3)
batch = Batch(animator)


@window.event
def on_draw():
    window.clear()
    batch.draw()


pyglet.clock.schedule_interval(animator.advance, 1 / 60)
pyglet.app.run()
