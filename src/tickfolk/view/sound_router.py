"""Maps events to sound files and volumes, and keeps track of looping sounds. No engine is needed here."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from tickfolk.core.events import Events
from tickfolk.view.cosmetics import entry_for, names_in
from tickfolk.view.rollback import Repeats
from tickfolk.view.view import View

Stop = Callable[[], object]


class SoundRouter:
    """The scene's sounds go first, and then those that came with a sprite's look."""

    def __init__(self, shown: View) -> None:
        self._view = shown
        self._loops: dict[tuple[Any, str], Stop] = {}
        self._round_robin = 0
        self._repeats = Repeats(shown.world.tick_rate)

    def play(self, events: Events[Any], start: Callable[[Path, float, bool], Stop | None]) -> int:
        """`start` plays a file at a loudness, looped or not, and returns the way to stop it."""
        loudest: dict[Path, float] = {}
        begun: dict[tuple[Any, str], tuple[Path, float]] = {}
        for event in self._audible(events):
            name, _, end = event.name.rpartition(":")
            if end == "stop" and name:
                begun.pop((event.sprite, name), None)
                if stop := self._loops.pop((event.sprite, name), None):
                    stop()
                continue
            loops = end == "start" and name != ""
            path = self._file(event, name if loops else event.name)
            if path is not None and (loudness := float(self._view.camera._nearness(event.x, event.y))) > 0:
                if loops:
                    begun[event.sprite, name] = path, loudness
                else:
                    loudest[path] = max(loudest.get(path, 0), loudness)
        self._round_robin += bool(loudest or begun)
        for path, loudness in loudest.items():
            start(path, loudness, False)
        for key, (path, loudness) in begun.items():
            if key not in self._loops and (stop := start(path, loudness, True)):
                self._loops[key] = stop
        return len(loudest) + len(begun)

    def stop_loops(self) -> None:
        """Stop every looping sound."""
        while self._loops:
            self._loops.popitem()[1]()

    def _audible(self, events: Events[Any]) -> Iterator[Any]:
        names = names_in(self._view.scene.sounds)
        names.update(name for look in self._view.animator._library.looks for name in look.sounds)
        wanted = {name + end for name in names for end in ("", ":start", ":stop")}
        for batch in events._batches if wanted else ():
            yield from self._repeats.without(batch.only(wanted), self._view._rewound).read()

    def _file(self, event: Any, name: str) -> Path | None:
        path, sprite = entry_for(self._view.scene.sounds, event.kind, name), getattr(event, "sprite", None)
        if path is None and sprite is not None and sprite.alive and (own := sprite.look.sounds.get(name)):
            path = own[self._round_robin % len(own)]
        return path
