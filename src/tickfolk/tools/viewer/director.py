"""A Director is the game logic round a scene: an attract-mode script, input handling, and an overlay."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path
from typing import cast

from tickfolk.api.world import World
from tickfolk.core.events import Events
from tickfolk.sim.handles.world import Event
from tickfolk.tools.viewer.overlay import Pen, Spot
from tickfolk.view.scene import Scene
from tickfolk.view.view import View


@dataclass(frozen=True, slots=True)
class InputState:
    """The keyboard and mouse in one frame. Keys go by pygame's names; "mouse1" is the left button."""

    held: frozenset[str] = frozenset()
    pressed: tuple[str, ...] = ()  # since the last frame
    pointer: Spot = (0, 0)  # in screen pixels

    def axis(self, less: str, more: str) -> int:
        return (more in self.held) - (less in self.held)

    def down(self, *keys: str) -> bool:
        """Held, or tapped too quickly to be seen held."""
        return any(key in self.held or key in self.pressed for key in keys)


class Director:
    """The base class just lets the scene run. A demo with rules of its own is a subclass."""

    help = ""
    seconds = 5.0  # how long it runs with no window, unless told
    takes_input = False  # if so, the arrows, the space bar and the left button are the game's
    takes_right_button = False  # if so, only the middle button pans and inspects
    waits = False  # if so, the window holds the first tick until a key or button goes down
    plays_itself = True  # in the window too, until a key or button takes over

    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self.world = cast(World, scene.world)
        self.view = View(scene)
        self.camera = self.view.camera
        self.sound_queue: list[Path] = []  # sounds of its own, which the window plays and clears

    def script(self) -> None:
        """Called before each tick, while no person has taken over."""

    def play(self, controls: InputState) -> None:
        """Called in each frame of the window."""

    def holds(self) -> bool:
        """Whether the window should make no tick for a person just now, as while a menu is open."""
        return False

    def step(self, scripted: bool) -> Events[Event]:
        """Make one tick."""
        if scripted:
            self.script()
        return self.world.step()

    def rewound(self) -> None:
        """Called after the world was restored, to forget what the director remembers of other ticks."""

    def aim_camera(self) -> None:
        """Called before each frame is drawn."""

    def draw(self, pen: Pen) -> None:
        """Draw over the finished frame."""
