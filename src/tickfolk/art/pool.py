"""What the handles on an Animator's sprites point into."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from tickfolk.art import colors
from tickfolk.art import constants as art
from tickfolk.art.library import Library
from tickfolk.art.playback import Playback
from tickfolk.art.sprites import Sprites
from tickfolk.core import inputs
from tickfolk.core.limits import MAX_SECONDS

if TYPE_CHECKING:
    from tickfolk.art.lettering import Label


class SpritePool:
    """The base of `Animator`: the storage and playback that handles and painters work on."""

    def __init__(self, seed: int) -> None:
        self._library = Library()
        self._sprites = Sprites(self._library.timelines, inputs.seed(seed))
        self._playback = Playback(self._sprites)
        self._painter: object = None  # kept here by the layer that draws
        self._actor_of: Callable[[Any], Any] | None = None  # set by a View

    def _flash(self, color: colors.Color, seconds: float) -> tuple[int, int, int]:
        """As `Sprites.start_flash` takes it."""
        packed, now = colors.packed(color, "The flash's color"), self._playback.now
        return packed, now, now + round(inputs.number(seconds, "seconds", 0, MAX_SECONDS) * art.SECOND)

    def _label(self, slot: int, label: str | Label | None) -> None:
        if label is None:
            self._sprites.set_label(slot, None, (), 0)
        elif isinstance(label, str):
            self._sprites.set_label(slot, label, self._library.letters(label), art.PLAIN)
        else:
            letters = self._library.letters(label.text, label.size, label.font)
            self._sprites.set_label(slot, label, letters, label._packed)
