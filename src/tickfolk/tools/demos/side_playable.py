"""Lets a person play any scene that is seen from the side and has an actor who can be steered."""

from __future__ import annotations

from tickfolk import Event, Events, Scene
from tickfolk.tools.demos.playable import Playable, steerable
from tickfolk.tools.viewer.director import InputState

_JUMP, _FIRE = ("space", "z"), ("x", "left ctrl", "right ctrl")
_SLACK = (0.03, 0.2)  # of the screen: how far the player strays from its middle before it must follow
_SETTLING = 0.02  # of the camera's distance from where it should be, what is left after a second
_LOOK_AHEAD = 0.45  # seconds of his run


class SidePlayable(Playable):
    """When the player is gone, another of his kind is played, so a game's rules can bring him back."""

    help = "arrows or WASD run and climb   Space jump   down and Space drop through   X fire"

    def __init__(self, scene: Scene) -> None:
        super().__init__(scene)
        self._held: frozenset[str] = frozenset()
        self._pressed: tuple[str, ...] = ()  # since the last tick, so that no tap is lost
        self._leads_camera = self.camera.follow in (None, self.player)
        self._aimed: tuple[int, tuple[float, ...]] | None = None  # at what tick, and at what
        self._ahead = 0.0
        if self._leads_camera:
            self.camera.follow = None

    def play(self, controls: InputState) -> None:
        self._held, self._pressed = controls.held, self._pressed + controls.pressed

    def step(self, scripted: bool) -> Events[Event]:
        keys, self._pressed = InputState(self._held, self._pressed), ()
        if not scripted and self.player.alive:
            across = keys.axis("left", "right") or keys.axis("a", "d")
            down = keys.axis("up", "down") or keys.axis("w", "s")
            self.player.control((across, down), use=keys.down(*_JUMP), fire=keys.down(*_FIRE))
        events = super().step(scripted)
        self._find_player()
        return events

    def rewound(self) -> None:
        self._pressed, self._aimed = (), None
        self._find_player()

    def _find_player(self) -> None:
        if self.player.gone:
            self.player = steerable(self.world) or self.player

    def aim_camera(self) -> None:
        """It looks ahead, keeps within the map and stays level through a jump. While time stands, it can be panned."""
        if not self._leads_camera or self.player.gone:
            return
        camera, world, shown = self.camera, self.world, self.view.sprite(self.player) or self.player
        width, height = (side / camera.zoom for side in camera.size)
        aimed = world.tick, (shown.x, shown.y, width, height)
        if aimed == self._aimed:
            return
        x, y = shown.x, shown.y - height / 8
        if self._aimed is not None:
            share = 1 - _SETTLING ** (max(world.tick - self._aimed[0], 0) / world.tick_rate)
            self._ahead += (self.player.velocity[0] * _LOOK_AHEAD - self._ahead) * share
            level = camera.y + (y - camera.y) * share * (
                self.player.on_ground or self.player.action == "climb"
            )
            x, y = (
                _near(camera.x, x + _near(self._ahead, 0, width / 6), width * _SLACK[0]),
                _near(level, y, height * _SLACK[1]),
            )
        camera.x, camera.y = (
            _near(wanted, side / 2, max(side - seen, 0) / 2)
            for wanted, side, seen in ((x, world.space.width, width), (y, world.space.height, height))
        )
        self._aimed = aimed


def _near(value: float, middle: float, reach: float) -> float:
    return min(max(value, middle - reach), middle + reach)
