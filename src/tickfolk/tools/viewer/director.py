"""A Director is a Game that the window can run: it may play itself, and it keeps a history."""

from __future__ import annotations

from tickfolk import Controls, Event, Events, Game, History, Pen


class Director(Game):
    """This one just lets the scene run. A demo is a subclass, and may have a template's Game as its next base."""

    seconds = 5.0  # how long it runs with no window, unless told
    takes_input = False  # if so, the arrows, the space bar and the left button are the game's
    waits = False  # if so, the window holds the first tick until a key or button goes down
    scripted = True  # `script` plays in the window, until a key or button takes over
    history: History | None = None

    def script(self) -> None:
        """Called before each tick that no person plays."""

    def step(self, scripted: bool | None = None) -> Events[Event]:
        try:
            if self.scripted if scripted is None else scripted:
                self.script()
            return self._tick()
        finally:
            if self.history is not None:
                self.history.note()

    def is_paused(self) -> bool:
        return not self.scripted and super().is_paused()

    def _tick(self) -> Events[Event]:
        return super().step()


class PlayedByHand(Director):
    """A game waits for its player. Its script plays only where there is no window."""

    takes_input = True
    waits = True
    scripted = False


class Host(PlayedByHand):
    """Of a user's own Game. It is wrapped rather than subclassed, so that no name of ours can clash with one of its."""

    def __init__(self, game: Game) -> None:
        self.game = game

    def __getattr__(self, name: str) -> object:
        """Its scene, world, view and camera, all of which it may change."""
        return getattr(self.game, name)

    @property
    def help(self) -> str:  # type: ignore[override]
        return self.game.help

    @property
    def uses_right_button(self) -> bool:  # type: ignore[override]
        return self.game.uses_right_button

    def on_input(self, controls: Controls) -> None:
        self.game.on_input(controls)

    def is_paused(self) -> bool:
        return self.game.is_paused()

    def after_restore(self) -> None:
        self.game.after_restore()

    def before_draw(self) -> None:
        self.game.before_draw()

    def draw(self, pen: Pen) -> None:
        self.game.draw(pen)

    def _tick(self) -> Events[Event]:
        return self.game.step()
