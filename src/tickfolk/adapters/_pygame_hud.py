"""pygame's side of a `Game`: its events as Controls, and a Pen for its surfaces."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache
from typing import Any

import pygame
from PIL import Image

from tickfolk.art.colors import Rgb
from tickfolk.art.lettering import lettering
from tickfolk.core.errors import TickfolkError
from tickfolk.view import pen
from tickfolk.view.controls import Controls


class InputReader:
    """Remembers what is held from frame to frame."""

    def __init__(self) -> None:
        self._held: set[str] = set()
        self._pointer = (0, 0)

    def read(self, events: Iterable[pygame.Event]) -> Controls:
        """Give it each frame's `pygame.event.get()`. Events of other types are passed over."""
        pressed = []
        for event in events:
            if event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
                self._pointer = event.pos
            if event.type in (pygame.KEYDOWN, pygame.MOUSEBUTTONDOWN):
                pressed.append(_name(event))
                self._held.add(pressed[-1])
            elif event.type in (pygame.KEYUP, pygame.MOUSEBUTTONUP):
                self._held.discard(_name(event))
            elif event.type == pygame.WINDOWFOCUSLOST:
                self._held.clear()
        return Controls(self._held, pressed, self._pointer)


def _name(event: pygame.Event) -> str:
    return (
        pygame.key.name(event.key) if event.type in (pygame.KEYDOWN, pygame.KEYUP) else f"mouse{event.button}"
    )


class Pen(pen.Pen):
    """Draws on a pygame surface, in its pixels."""

    def __init__(self, surface: pygame.Surface) -> None:
        if not isinstance(surface, pygame.Surface):
            raise TickfolkError(f"This Pen cannot draw on {surface!r}. Give a pygame Surface.")
        self._surface, self._size = surface, surface.get_size()

    def _line(self, points: list[pen.Point], ink: pen.Ink, width: int) -> None:
        pygame.draw.lines(self._surface, ink, False, points, width)

    def _polygon(self, points: list[pen.Point], ink: pen.Ink, width: int) -> None:
        pygame.draw.polygon(self._surface, ink, points)

    def _circle(self, corners: list[pen.Point], ink: pen.Ink, width: int) -> None:
        (left, top), (right, bottom) = corners
        pygame.draw.circle(
            self._surface, ink, ((left + right) / 2, (top + bottom) / 2), (right - left) / 2, width
        )

    def _box(self, corners: list[pen.Point], ink: pen.Ink, width: int) -> None:
        (left, top), (right, bottom) = corners
        pygame.draw.rect(self._surface, ink, (left, top, right - left, bottom - top))

    def _picture(self, image: Image.Image) -> Any:
        return _surface(image)

    def _letters(self, text: str, color: Rgb, size: int) -> tuple[Any, tuple[int, int]]:
        letters = _letters(text, color, size)
        return letters, letters.get_size()

    def _stretched(self, image: Image.Image, size: tuple[int, int]) -> Any:
        return _stretched(image.tobytes(), image.size, size)

    def _paste(self, picture: Any, left: int, top: int) -> None:
        self._surface.blit(picture, (left, top))


@lru_cache(12)
def _stretched(pixels: bytes, size: tuple[int, int], to: tuple[int, int]) -> pygame.Surface:
    return pygame.transform.smoothscale(_surface(Image.frombytes("RGBA", size, pixels)), to)


@lru_cache(256)
def _letters(text: str, color: Rgb, size: int) -> pygame.Surface:
    return _surface(lettering(text, color, size))


def _surface(image: Image.Image) -> pygame.Surface:
    """In the order of bytes that pygame blits fastest."""
    return pygame.image.frombytes(image.tobytes("raw", "BGRA"), image.size, "BGRA")
