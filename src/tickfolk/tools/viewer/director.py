"""A Director is a Game that the window can run: it may play itself, and it keeps a history."""

from __future__ import annotations

from tickfolk import Event, Events, Game, History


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
