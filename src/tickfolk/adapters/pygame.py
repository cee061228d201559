"""Drawing and sound in pygame-ce."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Any

import numpy as np

from tickfolk.art.animator import Animator
from tickfolk.art.attributes import MAX_LAYER
from tickfolk.core import inputs
from tickfolk.core.errors import TickfolkError
from tickfolk.core.events import Events
from tickfolk.core.kernels import COMPILED
from tickfolk.view import constants as view
from tickfolk.view.drawlist import sort_key
from tickfolk.view.painter import painter_of
from tickfolk.view.view import View

if TYPE_CHECKING:
    from PIL import Image
    from pygame import Surface

__all__ = ["Batch", "Speaker"]

_RGB_MASKS = (0xFF0000, 0xFF00, 0xFF)
_CHANNELS = 32


def _pygame() -> ModuleType:
    try:
        import pygame
    except ImportError:
        raise TickfolkError("This needs pygame-ce. Install it: pip install pygame-ce") from None
    return pygame


class Batch:
    """Draws an Animator, whose positions are pixels, or a View with its ground, through its camera."""

    def __init__(self, source: Animator | View) -> None:
        self._pygame = _pygame()
        if not isinstance(source, Animator | View):
            raise TickfolkError(f"A Batch cannot draw {source!r}. Give an Animator or a View.")
        self._painter = source._own_painter() if isinstance(source, View) else painter_of(source)
        self._surfaces = self._painter.host_pictures(_surface)

    def draw(self, screen: Surface, sprites: Iterable[Any] = ()) -> None:
        """Draw everything in depth order, within the surface's clip area.

        `sprites` are the game's own, such as a `pygame.sprite.Group`, to be sorted in among ours. Each has an
        `image` and a `rect` in screen pixels. Its depth is `rect.bottom`, or its `depth` if it has one, and its
        layer is its `layer` or 0.
        """
        if not isinstance(screen, self._pygame.Surface):
            raise TickfolkError(f"A Batch cannot draw on {screen!r}. Give a pygame Surface.")
        guests = sorted(((_key_of(sprite), sprite) for sprite in sprites), key=lambda guest: guest[0])
        size = screen.get_size()
        if 0 in size:
            return
        painter = self._painter
        painter.prepare(*size)
        direct = COMPILED and self._is_plain(screen)
        if (ground := painter.ground()) is not None:
            picture = self._pygame.image.frombuffer(ground.astype("<u4", copy=False), size, "BGRA")
            picture.set_alpha(None)
            screen.blit(picture, (0, 0))
        first = 0
        if guests:
            keys = np.asarray(painter.items.keys)[: painter.items.count]
            places = np.searchsorted(keys, [key for key, _ in guests]).tolist()
            for end, (_, sprite) in zip(places, guests, strict=True):
                self._draw(screen, first, end, direct)
                screen.blit(sprite.image, sprite.rect)
                first = end
        self._draw(screen, first, painter.items.count, direct)

    def _is_plain(self, screen: Surface) -> bool:
        """Whether the compositor can write its pixels: opaque 0xRRGGBB words."""
        see_through = screen.get_masks()[3] and screen is not self._pygame.display.get_surface()
        return screen.get_bytesize() == 4 and screen.get_masks()[:3] == _RGB_MASKS and not see_through

    def _draw(self, screen: Surface, first: int, end: int, direct: bool) -> None:
        if first == end:
            return
        if not direct:
            screen.blits(self._painter.blits(self._surfaces, first, end), doreturn=False)
            return
        clip = screen.get_clip()
        compositor = self._painter.compositor
        pixels = memoryview(screen.get_buffer()).cast("I")  # type: ignore[arg-type]
        try:
            compositor.canvas.aim(
                pixels, screen.get_pitch() // 4, clip.left, clip.top, clip.right, clip.bottom
            )
            compositor.draw(self._painter.items, first, end)
        finally:
            compositor.canvas.release()
            pixels.release()


def _surface(image: Image.Image) -> Surface:
    surface: Surface = _pygame().image.frombytes(image.tobytes("raw", "BGRA"), image.size, "BGRA")
    return surface


def _key_of(sprite: Any) -> int:
    try:
        sprite.image.get_size()
        depth = inputs.number(
            getattr(sprite, "depth", sprite.rect.bottom), "A sprite's depth", -np.inf, np.inf
        )
    except AttributeError:
        raise TickfolkError(
            f"{sprite!r} cannot be drawn. Give sprites that have an image and a rect."
        ) from None
    layer = inputs.number(getattr(sprite, "layer", 0), "A sprite's layer", -np.inf, np.inf)
    return sort_key(int(max(-MAX_LAYER, min(layer, MAX_LAYER))), depth) | view.ROW_MASK


class Speaker:
    """Plays the sounds that a view's scene gives for events. With no audio device it is silent."""

    def __init__(self, shown: View, volume: float = 1) -> None:
        self._view = shown
        self._volume = inputs.number(volume, "volume", 0, 1)
        self._sounds: dict[Path, Any] = {}
        self._pygame = _pygame()
        try:
            if not self._pygame.mixer.get_init():
                self._pygame.mixer.init()
                self._pygame.mixer.set_num_channels(_CHANNELS)
        except (self._pygame.error, NotImplementedError):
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

    def _play(self, path: Path, loudness: float) -> None:
        if not self._volume:
            return
        if path not in self._sounds:
            try:
                self._sounds[path] = self._pygame.mixer.Sound(path)
            except (self._pygame.error, OSError) as error:
                raise TickfolkError(f"Cannot play it: {error}. Save it as WAV or Ogg.", path) from None
        if channel := self._sounds[path].play():
            channel.set_volume(loudness * self._volume)
