"""The `survivors` demo. Its rules are all in its scene and kinds: this only passes on the keys and the choices."""

from __future__ import annotations

from tickfolk import Event, Events, Scene
from tickfolk.tools.demos import survivors_hud as hud
from tickfolk.tools.demos import survivors_script as script
from tickfolk.tools.viewer.director import Director, InputState
from tickfolk.tools.viewer.overlay import Pen

_HEADINGS = {
    (1, 0): 0,
    (1, 1): 45,
    (0, 1): 90,
    (-1, 1): 135,
    (-1, 0): 180,
    (-1, -1): 225,
    (0, -1): 270,
    (1, -1): 315,
}


class Survivors(Director):
    help = "WASD or arrows move   1, 2, 3 or a click chooses an upgrade"
    seconds = 30
    takes_input = True
    waits = True
    plays_itself = False

    def __init__(self, scene: Scene) -> None:
        super().__init__(scene)
        self.hero = self.world.actors("survivor")[0]
        self._card: int | None = None  # chosen since the last tick

    def holds(self) -> bool:
        return hud.menu_is_open(self.hero) and self._card is None

    def play(self, controls: InputState) -> None:
        if self.holds():
            for card in hud.CARDS:
                clicked = "mouse1" in controls.pressed and hud.on_card(
                    card, controls.pointer, self.camera.size
                )
                if clicked or {f"{card}", f"[{card}]"}.intersection(controls.pressed):
                    self._card = card
        elif self.hero.alive:
            across = controls.axis("a", "d") or controls.axis("left", "right")
            down = controls.axis("w", "s") or controls.axis("up", "down")
            self.hero.control((across, down), aim=_HEADINGS.get((across, down)))

    def script(self) -> None:
        if hud.menu_is_open(self.hero):
            self._card = script.best_card(self.hero)
        elif self.hero.alive and self.world.tick % script.THINK_TICKS == 0:
            heading, move = script.best_way(self.world, self.hero)
            self.hero.control(move, aim=heading)

    def step(self, scripted: bool) -> Events[Event]:
        if scripted:
            self.script()
        if self._card is not None:
            self.hero.signal(f"pick_{self._card}")
            self._card = None
        return self.world.step()

    def rewound(self) -> None:
        self._card = None

    def draw(self, pen: Pen) -> None:
        hud.draw(pen, self.camera, self.world, self.hero)
