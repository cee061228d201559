"""Runs a user's own Game in the window, where a fault in it pauses the game and names its line."""

from __future__ import annotations

import sysconfig
import traceback
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

import tickfolk
from tickfolk import Controls, Event, Events, Game, Pen, SpriteEvent, TickfolkError
from tickfolk.tools.viewer.director import PlayedByHand

T = TypeVar("T")
_LIBRARIES = (
    str(Path(tickfolk.__file__).parent),
    *(sysconfig.get_path(part) for part in ("stdlib", "purelib")),
)


class Host(PlayedByHand):
    """Of a user's own Game. It is wrapped rather than subclassed, so that no name of ours can clash with one of its."""

    def __init__(self, game: Game) -> None:
        self.game, self._own_step = game, game.step
        game.step = self.step  # type: ignore[method-assign]  # so that its `advance` keeps the history
        self._told = ""

    def __getattr__(self, name: str) -> object:
        """Its scene, world, view and camera, all of which it may change."""
        return getattr(self.game, name)

    @property
    def help(self) -> str:  # type: ignore[override]
        return self.game.help

    @property
    def uses_right_button(self) -> bool:  # type: ignore[override]
        return self.game.uses_right_button

    def advance(self, seconds: float) -> Events[Event | SpriteEvent]:
        return self._call(self.game.advance, seconds)

    def on_input(self, controls: Controls) -> None:
        self._call(self.game.on_input, controls)

    def after_restore(self) -> None:
        self._call(self.game.after_restore)

    def before_draw(self) -> None:
        self._call(self.game.before_draw)

    def draw(self, pen: Pen) -> None:
        self._call(self.game.draw, pen)

    def _tick(self) -> Events[Event]:
        return self._call(self._own_step)

    def _call(self, hook: Callable[..., T], *arguments: object) -> T:
        """A fault that comes in every frame has its traceback printed once."""
        try:
            return hook(*arguments)
        except Exception as fault:
            error = blamed(fault)
            if error is not fault and str(error) != self._told:
                traceback.print_exception(fault)
                self._told = str(error)
            raise error from None


def blamed(fault: Exception) -> TickfolkError:
    """A fault of a user's Python, at its last line that is theirs. One that names a file already is kept."""
    if isinstance(fault, TickfolkError) and fault.file:
        return fault
    if isinstance(fault, SyntaxError):
        return TickfolkError(f"SyntaxError: {fault.msg}.", fault.filename, fault.lineno)
    frames = traceback.extract_tb(fault.__traceback__)
    own = [
        frame
        for frame in frames
        if Path(frame.filename).is_absolute() and not frame.filename.startswith(_LIBRARIES)
    ]
    words = str(fault) if isinstance(fault, TickfolkError) else f"{type(fault).__name__}: {fault}"
    return TickfolkError(words, *((own[-1].filename, own[-1].lineno) if own else ()))
