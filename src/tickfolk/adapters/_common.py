"""What the adapters do alike."""

from __future__ import annotations

import importlib
from abc import ABC, abstractmethod
from collections.abc import Callable
from pathlib import Path
from typing import Any

from tickfolk.art.animator import Animator
from tickfolk.art.attributes import layer_of
from tickfolk.core import inputs
from tickfolk.core.errors import TickfolkError
from tickfolk.core.events import Events
from tickfolk.view.painter import Painter, painter_of
from tickfolk.view.sound_router import SoundRouter
from tickfolk.view.view import View

VOICES = 32  # sounds at once


def engine(module: str, package: str) -> Any:
    try:
        return importlib.import_module(module)
    except ImportError as error:
        cause = "" if error.name == module else f" ({error})"
        raise TickfolkError(f"This needs {package}{cause}. Install it: pip install {package}") from None


def painter_for(source: Animator | View) -> Painter:
    if not isinstance(source, Animator | View):
        raise TickfolkError(f"A Batch cannot draw {source!r}. Give an Animator or a View.")
    painter = source._own_painter() if isinstance(source, View) else painter_of(source)
    painter.warm_up()
    return painter


def layers_between(from_layer: int, to_layer: int) -> tuple[int, int]:
    return layer_of(from_layer, "from_layer"), layer_of(to_layer, "to_layer")


class BaseSpeaker(ABC):
    """Chooses the sounds and their loudness. An engine loads and starts them."""

    def __init__(self, shown: View, volume: float = 1) -> None:
        if not isinstance(shown, View):
            raise TickfolkError(f"A Speaker cannot listen to {shown!r}. Give a View.")
        self._router = SoundRouter(shown)
        self._volume = inputs.number(volume, "volume", 0, 1)
        self._sounds: dict[Path, Any] = {}
        if not self._open():
            self._volume = 0

    def play(self, events: Events[Any]) -> int:
        """Each sound plays once, for the event nearest the camera and fading with distance. Returns how many.

        A program's sound loops until that program ends. After a rollback, what was heard is not played again.
        """
        if not isinstance(events, Events):
            raise TickfolkError(f"A Speaker cannot play {events!r}. Give what `advance` or `step` returns.")
        return self._router.play(events, self._play) if self._volume else 0

    def stop(self) -> None:
        """Silence the programs' sounds. Call it before the view is dropped."""
        self._router.stop_loops()

    def _play(self, path: Path, loudness: float, looped: bool = False) -> Callable[[], object] | None:
        """Returns the way to stop it, if it started."""
        if not self._volume:
            return None
        if path not in self._sounds:
            self._sounds[path] = self._load(path)
        return self._start(self._sounds[path], float(loudness * self._volume), looped)

    @abstractmethod
    def _open(self) -> bool:
        """Whether there is an audio device."""

    @abstractmethod
    def _load(self, path: Path) -> Any: ...

    @abstractmethod
    def _start(self, sound: Any, volume: float, looped: bool) -> Callable[[], object] | None: ...
