"""Survivors. Its rules are all in the scene and the kinds: this only passes on the keys and the choices."""

import tickfolk as tf
from tickfolk.templates.survivors import hud

HEADINGS = {
    (1, 0): 0,
    (1, 1): 45,
    (0, 1): 90,
    (-1, 1): 135,
    (-1, 0): 180,
    (-1, -1): 225,
    (0, -1): 270,
    (1, -1): 315,
}


class Game(tf.Game):
    help = "WASD or arrows move   1, 2, 3 or a click chooses an upgrade"

    def __init__(self, scene: tf.Scene) -> None:
        super().__init__(scene)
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
            self.hero.control((across, down), aim=HEADINGS.get((across, down)))

    def before_tick(self) -> None:
        if self.card is not None:
            self.hero.signal(f"pick_{self.card}")  # survivor.kind.toml has a rule for it
            self.card = None

    def after_restore(self) -> None:
        self.card = None

    def draw(self, pen: tf.Pen) -> None:
        hud.draw(pen, self.camera, self.world, self.hero)
