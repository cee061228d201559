"""A scene with ground and sound. Click to send the player somewhere; the hunters come for him."""

import pyglet

import tickfolk as tf
from tickfolk.adapters.pyglet import Batch, Speaker

view = tf.View(tf.load_scene("hunters"))
player = view.world.actors("player")[0]
window = pyglet.window.Window(*view.camera.size, "Hunters")
batch, speaker = Batch(view), Speaker(view)


@window.event
def on_mouse_press(x, y, button, modifiers):
    if player.alive:
        player.go_to(*batch.to_world(x, y))


@window.event
def on_draw():
    batch.draw()


pyglet.clock.schedule_interval(lambda seconds: speaker.play(view.advance(seconds)), 1 / 60)
pyglet.app.run()
