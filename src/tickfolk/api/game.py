"""The code that a game adds to a scene, apart from its window and its loop."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tickfolk.api.scene import Scene
from tickfolk.art.animator import SpriteEvent
from tickfolk.core.events import Events
from tickfolk.sim.handles.world import Event
from tickfolk.view.view import View

if TYPE_CHECKING:
    from tickfolk.view.controls import Controls
    from tickfolk.view.pen import Pen


class Game:
    """Subclass it, and override the hooks that you need. Your own loop can play it, and so can `tickfolk run`.

    In each frame, a loop calls `on_input`, `advance` and `before_draw`, draws the view, and calls `draw`. Keep what the
    game must remember in `world.vars` or `actor.vars`: then it saves and rewinds with the world.
    """

    help = ""  # a line that lists its keys
    uses_right_button = False  # if so, only the middle button pans and inspects in `tickfolk run`

    view: View

    def __init__(self, scene: Scene) -> None:
        self.enter(scene)

    def enter(self, scene: Scene) -> None:
        """Begin a scene: the first, or the next level. Override it to find your actors, after calling this.

        It gives the game a new view, for which a loop must make its Batch and Speaker anew.
        """
        view = View(scene)
        if hasattr(self, "view"):
            view.camera.size = self.view.camera.size
        self.scene, self.world, self.view, self.camera = scene, scene.world, view, scene.camera

    def advance(self, seconds: float) -> Events[Event | SpriteEvent]:
        """As `View.advance`, with each tick made by `step`. It stops while `is_paused`, and after an `enter`."""
        view = self.view
        return view._advance(seconds, self.step, lambda: self.view is not view or self.is_paused())

    def step(self) -> Events[Event]:
        """Make one tick, between `before_tick` and `after_tick`."""
        self.before_tick()
        events = self.world.step()
        self.after_tick(events)
        return events

    def on_input(self, controls: Controls) -> None:
        """Called in each frame, also while the game is paused. A frame may have any number of ticks, or none."""

    def is_paused(self) -> bool:
        """Whether no tick should be made just now, as while a menu is open."""
        return False

    def before_tick(self) -> None:
        """Give this tick's commands."""

    def after_tick(self, events: Events[Event]) -> None:
        """React to this tick's events."""

    def after_restore(self) -> None:
        """Called when the world has been rewound or loaded: forget what was remembered outside it."""

    def before_draw(self) -> None:
        """Move the camera, and change sprites."""

    def draw(self, pen: Pen) -> None:
        """Draw the HUD over the finished frame."""
