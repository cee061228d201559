"""Platformer. Its rules are all in the map, the scene and the kinds: this only passes on the keys."""

import tickfolk as tf
from tickfolk.templates.platformer import hud
from tickfolk.templates.platformer.camera import Follower

JUMP, FIRE = ("space", "z"), ("x", "left ctrl", "right ctrl")
BLINK_TICKS = 4


class Game(tf.Game):
    help = "arrows or WASD run and climb   Space jump: hold it to go higher   down and Space drop through a plank"
    hero_kind = "scamp"

    def enter(self, scene: tf.Scene) -> None:
        super().enter(scene)
        self.hero = self.world.actors(self.hero_kind)[0]
        self.full_health = self.hero.max_health
        self.keys = tf.Controls()
        self.camera.follow, self.follower = None, Follower(self.view)

    def on_input(self, controls: tf.Controls) -> None:
        """Taps are kept until the next tick, so that none is lost at a high frame rate."""
        self.keys = tf.Controls(controls.held, self.keys.pressed + controls.pressed)

    def before_tick(self) -> None:
        keys, self.keys = self.keys, tf.Controls(self.keys.held)
        if self.hero.alive:
            across = keys.axis("left", "right") or keys.axis("a", "d")
            down = keys.axis("up", "down") or keys.axis("w", "s")
            self.hero.control((across, down), use=keys.down(*JUMP), fire=keys.down(*FIRE))

    def after_tick(self, events: tf.Events[tf.Event]) -> None:
        self.find_hero()

    def after_restore(self) -> None:
        self.keys, self.follower = tf.Controls(self.keys.held), Follower(self.view)
        self.find_hero()

    def find_hero(self) -> None:
        """Once he is gone, the next of his kind is played. So a rule that spawns one gives another life."""
        if self.hero.gone:
            self.hero = next(iter(self.world.actors(self.hero_kind)), self.hero)

    def before_draw(self) -> None:
        if not self.hero.gone:
            self.follower.follow(self.hero)
            if (sprite := self.view.sprite(self.hero)) is not None:  # he blinks while nothing can hurt him
                is_safe = "safe" in self.hero.statuses and self.hero.state == "run"
                sprite.visible = not (is_safe and self.world.tick // BLINK_TICKS % 2)

    def draw(self, pen: tf.Pen) -> None:
        hud.draw(pen, self.scene, self.hero, round(self.full_health))
