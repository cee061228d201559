"""The keyboard and the mouse in one frame, whatever the engine."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass

from tickfolk.core import inputs
from tickfolk.core.errors import TickfolkError


@dataclass(frozen=True, slots=True, init=False)
class Controls:
    """Keys go by pygame's names, such as "a" and "space". "mouse1" is the left button, and "mouse3" the right."""

    held: frozenset[str]
    pressed: tuple[str, ...]  # since the last frame, in order
    pointer: tuple[float, float]  # in pixels of the screen

    def __init__(
        self, held: Collection[str] = (), pressed: Collection[str] = (), pointer: tuple[float, float] = (0, 0)
    ) -> None:
        object.__setattr__(self, "held", frozenset(_keys(held, "held")))
        object.__setattr__(self, "pressed", _keys(pressed, "pressed"))
        object.__setattr__(self, "pointer", inputs.pair(pointer, "pointer"))

    def axis(self, less: str, more: str) -> int:
        """-1 while only the first key is held, 1 while only the second is, and otherwise 0."""
        return (inputs.text(more, "A key") in self.held) - (inputs.text(less, "A key") in self.held)

    def down(self, *keys: str) -> bool:
        """Whether any is held, or was tapped too quickly to be seen held."""
        return any(key in self.held or key in self.pressed for key in _keys(keys, "keys"))


def _keys(given: Collection[str], name: str) -> tuple[str, ...]:
    if not isinstance(given, list | tuple | set | frozenset):
        raise TickfolkError(f'{name} is {given!r}. Give a list of keys, such as ["left", "space"].')
    return tuple(inputs.text(key, "A key") for key in given)
