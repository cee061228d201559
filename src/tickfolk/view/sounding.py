"""Which file an event sounds as, and which of the sounds that last are playing. No engine is needed here."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import numpy as np

from tickfolk.core.events import Events
from tickfolk.view.view import View

Stop = Callable[[], object]


class Sounding:
    """The scene's sounds go first, and then those that came with a sprite's look."""

    def __init__(self, shown: View) -> None:
        self._view = shown
        self._lasting: dict[tuple[Any, str], Stop] = {}
        self._turn = 0

    def play(self, events: Events[Any], start: Callable[[Path, float, bool], Stop | None]) -> int:
        """`start` plays a file at a loudness, looped or not, and returns the way to stop it."""
        loudest: dict[Path, float] = {}
        begun: dict[tuple[Any, str], tuple[Path, float]] = {}
        for event in self._audible(events):
            name, _, end = event.name.rpartition(":")
            if end == "stop" and name:
                begun.pop((event.sprite, name), None)
                if stop := self._lasting.pop((event.sprite, name), None):
                    stop()
                continue
            lasts = end == "start" and name != ""
            path = self._file(event, name if lasts else event.name)
            if path is not None and (loudness := self._loudness(event)) > 0:
                if lasts:
                    begun[event.sprite, name] = path, loudness
                else:
                    loudest[path] = max(loudest.get(path, 0), loudness)
        self._turn += bool(loudest or begun)
        for path, loudness in loudest.items():
            start(path, loudness, False)
        for key, (path, loudness) in begun.items():
            if key not in self._lasting and (stop := start(path, loudness, True)):
                self._lasting[key] = stop
        return len(loudest) + len(begun)

    def hush(self) -> None:
        """Stop every sound that lasts."""
        while self._lasting:
            self._lasting.popitem()[1]()

    def _audible(self, events: Events[Any]) -> Iterator[Any]:
        names = {key.rpartition(".")[2] for key in self._view.scene.sounds}
        names.update(name for look in self._view.animator._library.looks for name in look.sounds)
        if names:
            yield from events.named(*(name + end for name in names for end in ("", ":start", ":stop")))

    def _file(self, event: Any, name: str) -> Path | None:
        sounds, sprite = self._view.scene.sounds, getattr(event, "sprite", None)
        path = sounds.get(f"{event.kind}.{name}", sounds.get(name))
        if path is None and sprite is not None and sprite.alive and (own := sprite.look.sounds.get(name)):
            path = own[self._turn % len(own)]
        return path

    def _loudness(self, event: Any) -> float:
        camera = self._view.camera
        x, y = camera.to_screen(event.x, event.y)
        screens = np.hypot(x - camera.size[0] / 2, y - camera.size[1] / 2) / max(*camera.size, 1)
        return float(min(1.25 - screens, 1))
