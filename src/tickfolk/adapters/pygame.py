"""Drawing and sound in pygame-ce."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from tickfolk.adapters._common import VOICES, BaseSpeaker, engine, layers_between, painter_for
from tickfolk.adapters._pygame_surface import surface_of
from tickfolk.art.animator import Animator
from tickfolk.art.constants import MAX_LAYER
from tickfolk.core import inputs
from tickfolk.core.errors import TickfolkError
from tickfolk.core.kernels import COMPILED
from tickfolk.view import constants as view
from tickfolk.view.canvas import Canvas
from tickfolk.view.drawlist import sort_key
from tickfolk.view.plane import Sheet
from tickfolk.view.view import View

if TYPE_CHECKING:
    from pygame import Surface

    from tickfolk.adapters._pygame_hud import InputReader, Pen
    from tickfolk.adapters._pygame_sprite import Sprite

__all__ = ["Batch", "InputReader", "Pen", "Speaker", "Sprite"]

_RGB_MASKS = (0xFF0000, 0xFF00, 0xFF)
_BGR_MASKS = _RGB_MASKS[::-1]  # as a browser's canvas has them


def _pygame() -> Any:
    return engine("pygame", "pygame-ce")


if not TYPE_CHECKING:

    def __getattr__(name):
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        _pygame()
        from tickfolk.adapters import _pygame_hud, _pygame_sprite

        return getattr(_pygame_sprite if name == "Sprite" else _pygame_hud, name)


class Batch:
    """Draws an Animator, whose positions are pixels, or a View with its ground, through its camera."""

    def __init__(self, source: Animator | View) -> None:
        self._pygame = _pygame()
        self._painter = painter_for(source)
        self._surfaces = self._painter.host_pictures(surface_of)
        self._stand_in: Surface | None = None

    def draw(
        self,
        screen: Surface,
        sprites: Iterable[Any] = (),
        *,
        from_layer: int = -MAX_LAYER,
        to_layer: int = MAX_LAYER,
    ) -> None:
        """Draw those layers in depth order, within the surface's clip area.

        `sprites` are the game's own, such as a `pygame.sprite.Group`, to be sorted in among ours. Each has an
        `image` and a `rect` in screen pixels. Its depth is `rect.bottom`, or its `depth` if it has one, and its
        layer is its `layer` or 0.
        """
        if not isinstance(screen, self._pygame.Surface):
            raise TickfolkError(f"A Batch cannot draw on {screen!r}. Give a pygame Surface.")
        if not isinstance(sprites, Iterable):
            raise TickfolkError(f"sprites is {sprites!r}. Give a group or a list of pygame sprites.")
        lowest, highest = layers_between(from_layer, to_layer)
        keyed = ((_key_of(sprite), sprite) for sprite in sprites)
        guests = [(key, sprite) for key, sprite in keyed if lowest <= _layer_in(key) <= highest]
        size = screen.get_size()
        if 0 in size:
            return
        self._painter.prepare(size[0], size[1], lowest, highest)
        masks = self._opaque_masks(screen) if COMPILED else None
        if masks != _BGR_MASKS:
            self._draw_parts(screen, guests, masks == _RGB_MASKS)
            return
        if self._stand_in is None or self._stand_in.get_size() != size:
            self._stand_in = self._pygame.Surface(size, 0, 32, (*_RGB_MASKS, 0))
        self._stand_in.set_clip(screen.get_clip())
        _canvas_of(self._stand_in).copy_reversed(_canvas_of(screen))
        self._draw_parts(self._stand_in, guests, True)
        _canvas_of(screen).copy_reversed(_canvas_of(self._stand_in))

    def _draw_parts(self, screen: Surface, guests: list[tuple[int, Any]], direct: bool) -> None:
        """`direct` is by the compositor, which writes opaque 0xRRGGBB words."""
        painter = self._painter
        if direct:
            painter.pack_ahead()
        others = [*painter.sheets([key for key, _ in guests]), *guests]
        for part in painter.in_order(sorted(others, key=lambda other: other[0])):
            if not isinstance(part, Sheet | range):
                screen.blit(part.image, part.rect)
            elif direct:
                painter.paint(_canvas_of(screen), part)
            elif isinstance(part, Sheet):
                self._lay(screen, part)
            else:
                screen.blits(painter.blits(self._surfaces, part.start, part.stop), doreturn=False)

    def _lay(self, screen: Surface, sheet: Sheet) -> None:
        picture = self._pygame.image.frombuffer(
            sheet.pixels.astype("<u4", copy=False), screen.get_size(), "BGRA"
        )
        if sheet.is_opaque:
            picture.set_alpha(None)
        screen.blit(picture, (0, 0), special_flags=0 if sheet.is_opaque else self._pygame.BLEND_PREMULTIPLIED)

    def _opaque_masks(self, screen: Surface) -> tuple[int, ...] | None:
        """Those of red, green and blue, if its pixels are opaque words."""
        see_through = screen.get_masks()[3] and screen is not self._pygame.display.get_surface()
        return screen.get_masks()[:3] if screen.get_bytesize() == 4 and not see_through else None


def _canvas_of(screen: Surface) -> Canvas:
    """The surface is locked for as long as this lasts."""
    clip = screen.get_clip()
    pixels = memoryview(screen.get_buffer()).cast("I")  # type: ignore[arg-type]
    return Canvas(pixels, screen.get_pitch() // 4, clip.left, clip.top, clip.right, clip.bottom)


def _layer_in(key: int) -> int:
    return (key >> view.LAYER_SHIFT) - view.LAYER_ZERO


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


class Speaker(BaseSpeaker):
    """Plays the sounds that a view's scene gives for events. With no audio device it is silent."""

    def _open(self) -> bool:
        self._pygame = _pygame()
        try:
            if not self._pygame.mixer.get_init():
                self._pygame.mixer.init()
            self._pygame.mixer.set_num_channels(max(self._pygame.mixer.get_num_channels(), VOICES))
        except (self._pygame.error, NotImplementedError):
            return False
        return True

    def _load(self, path: Path) -> Any:
        try:
            return self._pygame.mixer.Sound(path)
        except (self._pygame.error, OSError) as error:
            raise TickfolkError(
                f"Cannot play it: {str(error).rstrip('.')}. Give the path of a WAV or Ogg file.", path
            ) from None

    def _start(self, sound: Any, volume: float, looped: bool) -> Callable[[], object] | None:
        if channel := sound.play(-1 if looped else 0):
            channel.set_volume(volume)
        return channel.stop if channel else None
