"""Survivors. Its rules are all in the scene and the kinds: this only passes on the keys and the choices."""

import math

import tickfolk as tf
from tickfolk.templates.survivors import hud


class Game(tf.Game):
    help = "WASD or arrows move   1, 2, 3 or a click chooses an upgrade"

    def enter(self, scene: tf.Scene) -> None:
        super().enter(scene)
        self.hero = self.world.actors("survivor")[0]
        self.card: int | None = None  # chosen since the last tick

    def is_paused(self) -> bool:
        return hud.menu_is_open(self.hero) and self.card is None

    def on_input(self, controls: tf.Controls) -> None:
        if hud.menu_is_open(self.hero):
            for card in hud.CARDS:
                clicked = "mouse1" in controls.pressed and hud.on_card(
                    card, controls.pointer, self.camera.size
                )
                if clicked or {f"{card}", f"[{card}]"}.intersection(controls.pressed):
                    self.card = card
        elif self.hero.alive:
            across = controls.axis("a", "d") or controls.axis("left", "right")
            down = controls.axis("w", "s") or controls.axis("up", "down")
            heading = round(math.degrees(math.atan2(down, across))) % 360 if across or down else None
            self.hero.control((across, down), aim=heading)

    def before_tick(self) -> None:
        if self.card is not None:
            self.hero.signal(f"pick_{self.card}")  # survivor.kind.toml has a rule for it
            self.card = None

    def after_restore(self) -> None:
        self.card = None

    def draw(self, pen: tf.Pen) -> None:
        hud.draw(pen, self.camera, self.world, self.hero)
