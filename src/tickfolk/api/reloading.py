"""Hot reload: a running game shows the art as it was last saved."""

from __future__ import annotations

import time

from tickfolk.art.animator import Animator
from tickfolk.art.look import Look
from tickfolk.art.swapping import swap
from tickfolk.core.errors import TickfolkError
from tickfolk.formats import watching
from tickfolk.view.view import View

_IDLE_SHARE = 50  # looking at the files takes at most one part in this many of the game's time


class Reloader:
    """Watches the files of every loaded look that an Animator or a View shows. The world is never touched."""

    def __init__(self, source: Animator | View) -> None:
        if not isinstance(source, Animator | View):
            raise TickfolkError(f"A Reloader cannot watch {source!r}. Give an Animator or a View.")
        self._view = source if isinstance(source, View) else None
        self._animator = source.animator if isinstance(source, View) else source
        self._broken: dict[Look, tuple[TickfolkError, watching.Reads]] = {}
        self._next_time = 0.0

    @property
    def errors(self) -> list[TickfolkError]:
        """What is wrong with the files as they are saved now. Meanwhile their last good looks show."""
        return [error for error, _ in self._broken.values()]

    def poll(self) -> list[Look | TickfolkError]:
        """Call it in every frame. Returns what is new: each look that was loaded again, or why it was not."""
        started = time.monotonic()
        if started < self._next_time:
            return []
        library = self._animator._library
        looks = dict.fromkeys(library.newest(look) for look in library._entries)
        stale = [look for look in looks if self._is_stale(look)]
        self._next_time = started + max(watching.POLL_SECONDS, _IDLE_SHARE * (time.monotonic() - started))
        return [self._reload(look) for look in stale]

    def _is_stale(self, look: Look) -> bool:
        if look in self._broken:
            return self._broken[look][1].changed()
        return look in watching.ORIGINS and watching.ORIGINS[look].reads.changed()

    def _reload(self, old: Look) -> Look | TickfolkError:
        with watching.noting() as reads:
            try:
                new = watching.ORIGINS[old].load()
            except TickfolkError as error:
                self._broken[old] = error, reads
                return error
        self._broken.pop(old, None)
        if new is old:  # a stock look, which is read only once
            watching.ORIGINS[old].reads.stamps.clear()
            return old
        swap(self._animator, old, new)
        if self._view is not None:
            scene, newest = self._view.scene, self._animator._library.newest
            for kind, given in scene.looks.items():
                if isinstance(given, Look):
                    scene.looks[kind] = newest(given)
                elif given is not None:
                    scene.looks[kind] = [newest(look) for look in given]
            self._view._follow()
            self._view._sync.reload_clips()
        return new
