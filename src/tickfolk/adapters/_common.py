"""What the adapters do alike."""

from __future__ import annotations

import importlib
from abc import ABC, abstractmethod
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

from tickfolk.art.animator import Animator
from tickfolk.core import inputs
from tickfolk.core.errors import TickfolkError
from tickfolk.core.events import Events
from tickfolk.view.painter import Painter, painter_of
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
    return source._own_painter() if isinstance(source, View) else painter_of(source)


class BaseSpeaker(ABC):
    """Chooses the sounds and their loudness. An engine loads and starts them."""

    def __init__(self, shown: View, volume: float = 1) -> None:
        if not isinstance(shown, View):
            raise TickfolkError(f"A Speaker cannot listen to {shown!r}. Give a View.")
        self._view = shown
        self._volume = inputs.number(volume, "volume", 0, 1)
        self._sounds: dict[Path, Any] = {}
        if not self._open():
            self._volume = 0

    def play(self, events: Events[Any]) -> int:
        """Each sound plays once, for the event nearest the camera and fading with distance. Returns how many."""
        sounds, camera = self._view.scene.sounds, self._view.camera
        if not sounds or not self._volume:
            return 0
        loudest: dict[Path, float] = {}
        for event in events.named(*(key.rpartition(".")[2] for key in sounds)):
            kind = getattr(event, "kind", None) or (
                event.actor.kind if event.actor and not event.actor.gone else ""
            )
            if path := sounds.get(f"{kind}.{event.name}", sounds.get(event.name)):
                x, y = camera.to_screen(event.x, event.y)
                screens = np.hypot(x - camera.size[0] / 2, y - camera.size[1] / 2) / max(*camera.size, 1)
                loudest[path] = max(loudest.get(path, 0), min(1.25 - screens, 1))
        heard = {path: loudness for path, loudness in loudest.items() if loudness > 0}
        for path, loudness in heard.items():
            self._play(path, loudness)
        return len(heard)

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
