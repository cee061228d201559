"""A scene with ground and sound. Click to send the player somewhere; the hunters come for him."""

import arcade

import tickfolk as tf
from tickfolk.adapters.arcade import Batch, Speaker


class Game(arcade.Window):
    def __init__(self):
        self.shown = tf.View(tf.load_scene("hunters"))
        super().__init__(*self.shown.camera.size, "Hunters")
        self.player = self.shown.world.actors("player")[0]
        self.batch, self.speaker = Batch(self.shown), Speaker(self.shown)

    def on_mouse_press(self, x, y, button, modifiers):
        if self.player.alive:
            self.player.go_to(*self.batch.to_world(x, y))

    def on_update(self, seconds):
        self.speaker.play(self.shown.advance(seconds))

    def on_draw(self):
        self.batch.draw()


Game().run()
