"""The Animator: plays any number of sprites, with or without a world."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from tickfolk.art.attributes import check_all
from tickfolk.art.handle import event_of
from tickfolk.art.look import Look
from tickfolk.art.pool import SpritePool
from tickfolk.art.sprite import Sprite, SpriteGroup
from tickfolk.core import inputs
from tickfolk.core.errors import TickfolkError
from tickfolk.core.events import NO_EVENTS, Batch, Events
from tickfolk.core.limits import MAX_EVENTS, MAX_SECONDS, MAX_SPRITES


class SpriteEvent(NamedTuple):
    """A frame event; "NAME:open" or "NAME:close" for a span; or "end" when a clip has played out."""

    name: str
    sprite: Sprite
    clip: str
    x: float
    y: float
    actor: Any = None  # under a View, the actor that the sprite shows

    @property
    def kind(self) -> str | None:
        """The kind of that actor, while it is in its world."""
        return None if self.actor is None or self.actor.gone else self.actor.kind


class Animator(SpritePool):
    """Holds sprites and their clock. Equal seeds and calls give equal pictures; no world is ever affected."""

    def __init__(self, seed: int = 0) -> None:
        super().__init__(seed)

    def add(
        self,
        look: Look,
        name: str | None = None,
        x: float = 0,
        y: float = 0,
        *,
        random_phase: bool = False,
        **settings: Any,
    ) -> Sprite:
        """Add a sprite that plays a clip or program. `settings` are its attributes, such as `heading=90`."""
        random_phase = inputs.flag(random_phase, "random_phase")
        node = self._library.node(look, name)
        self._make_room(1)
        sprite = Sprite(self, self._sprites.claim())
        sprite._begin(node, x, y, settings, random_phase)
        return sprite

    def add_many(
        self,
        look: Look,
        name: str | None,
        xs: ArrayLike,
        ys: ArrayLike,
        *,
        random_phase: bool = False,
        **settings: Any,
    ) -> SpriteGroup:
        """Add a sprite at each position. Each setting is one value for all, or one for each."""
        random_phase = inputs.flag(random_phase, "random_phase")
        node = self._library.node(look, name)
        count = len(inputs.numbers(xs, "xs", None))
        checked = check_all({"x": xs, "y": inputs.numbers(ys, "ys", count), **settings}, count)
        self._make_room(count)
        slots = np.empty(count, np.int32)
        self._sprites.claim_many(slots.data)
        for setting, value in checked:
            setting.store(self, slots, value)
        self._playback.ask_many(slots.data, node, 0, random_phase, True)
        return SpriteGroup(self, slots)

    def advance(self, seconds: float) -> Events[SpriteEvent]:
        """Let time pass. Returns all that happened since the last advance, in order of time.

        One long advance gives the same events as many short ones.
        """
        if type(seconds) is not float or not 0 <= seconds <= MAX_SECONDS:
            seconds = inputs.number(seconds, "The time to advance, in seconds,", 0, MAX_SECONDS)
        playback = self._playback
        playback.advance(seconds)
        log = playback.log
        if not log.count:
            return NO_EVENTS
        if log.overflowed:
            log.take()
            raise TickfolkError(
                f"Advancing by {seconds:g} s made over {MAX_EVENTS:,} events. The sprites have moved on, but "
                "the events are lost. Advance in shorter steps."
            )
        make = partial(event_of, SpriteEvent, Sprite, self)
        return Events((Batch(log.take(), self._library.names.texts, make, True),))

    def __len__(self) -> int:
        return self._sprites.count

    def __iter__(self) -> Iterator[Sprite]:
        slots = np.flatnonzero(self._sprites.table.arrays["serial"])
        return iter([Sprite(self, slot) for slot in slots.tolist()])

    def _make_room(self, count: int) -> None:
        if self._sprites.count + count > MAX_SPRITES:
            raise TickfolkError(f"An Animator holds up to {MAX_SPRITES:,} sprites. Remove some first.")
        self._sprites.reserve(count)
