"""Hot reload: a running game shows the art, and if asked follows the rules, as they were last saved."""

from __future__ import annotations

import time

from tickfolk.api.live_rules import LiveRules
from tickfolk.art.animator import Animator
from tickfolk.art.look import Look
from tickfolk.art.swapping import swap
from tickfolk.core.errors import TickfolkError
from tickfolk.formats import watching
from tickfolk.sim.handles.world import World
from tickfolk.sim.schema.kind import Kind
from tickfolk.view.view import View

_IDLE_SHARE = 50  # looking at the files takes at most one part in this many of the game's time


class Reloader:
    """Watches the files of every loaded look that an Animator or a View shows.

    With `kinds=True` it also watches the kind files of a World, or of a View's world, and gives the actors new rules
    through `update_kinds`. Without that, the world is never touched.
    """

    def __init__(self, source: Animator | View | World, *, kinds: bool = False) -> None:
        if not isinstance(kinds, bool):
            raise TickfolkError(f"kinds is {kinds!r}. Give True to watch the world's kind files, or False.")
        if kinds and not isinstance(source, View | World):
            raise TickfolkError(f"A Reloader finds no kinds in {source!r}. Give a View or a World.")
        if not kinds and not isinstance(source, Animator | View):
            raise TickfolkError(
                f"A Reloader cannot watch {source!r}. Give an Animator or a View, or a World with kinds=True."
            )
        self._looks = None if isinstance(source, World) else _LiveLooks(source)
        self._rules = LiveRules(source) if kinds and not isinstance(source, Animator) else None
        self._next_time = 0.0

    @property
    def errors(self) -> list[TickfolkError]:
        """What is wrong with the files as they are saved now. Meanwhile their last good looks and rules stay."""
        return [error for part in (self._looks, self._rules) if part for error in part.errors]

    def poll(self) -> list[Look | Kind | TickfolkError]:
        """Call it in every frame. Returns what is new: each look or kind that was loaded again, or why it was not.

        Old rules that have come back into the world are brought up to date too, which is no news.
        """
        started = time.monotonic()
        is_due = started >= self._next_time
        looks = self._looks.stale() if self._looks and is_due else []
        kinds = self._rules.stale(is_due) if self._rules else []
        if is_due:
            self._next_time = started + max(watching.POLL_SECONDS, _IDLE_SHARE * (time.monotonic() - started))
        return [
            *(map(self._looks.reload, looks) if self._looks else ()),
            *(self._rules.refresh(kinds) if self._rules else ()),
        ]


class _LiveLooks:
    def __init__(self, source: Animator | View) -> None:
        self._view = source if isinstance(source, View) else None
        self._animator = source.animator if isinstance(source, View) else source
        self._broken: dict[Look, tuple[TickfolkError, watching.Reads]] = {}

    @property
    def errors(self) -> list[TickfolkError]:
        return [error for error, _ in self._broken.values()]

    def stale(self) -> list[Look]:
        library = self._animator._library
        scene = self._view and self._view.scene
        others = scene._worn_looks() if scene else []  # such as a HUD's
        looks = dict.fromkeys(library.newest(look) for look in (*library._entries, *others))
        return [look for look in looks if self._is_stale(look)]

    def _is_stale(self, look: Look) -> bool:
        if look in self._broken:
            return self._broken[look][1].changed()
        return look in watching.ORIGINS and watching.ORIGINS[look].reads.changed()

    def reload(self, old: Look) -> Look | TickfolkError:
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
