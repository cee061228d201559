"""Drawing and sound in pyglet 2."""

from __future__ import annotations

import math
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any
from weakref import WeakKeyDictionary

from tickfolk.adapters._common import VOICES, BaseSpeaker, engine, layers_between, painter_for
from tickfolk.adapters._opengl import Renderer, setting
from tickfolk.art.animator import Animator
from tickfolk.art.constants import MAX_LAYER
from tickfolk.core.errors import TickfolkError
from tickfolk.view.camera import Matrix
from tickfolk.view.painter import Painter
from tickfolk.view.view import View

__all__ = ["Batch", "Speaker"]

_LATENCY = 0.25  # seconds that a sound may take to leave the speakers

# By painter and window, so that a Batch made anew for each frame loses no textures.
_renderers: WeakKeyDictionary[Painter, WeakKeyDictionary[Any, Renderer]] = WeakKeyDictionary()


class Batch:
    """Draws an Animator, or a View with its ground through its camera, just as it looks in pygame.

    An Animator's positions are pixels from the top left. With `y_up` they are the engine's own instead: from
    the bottom left, and through its current camera.
    """

    _engine = "pyglet"

    def __init__(self, source: Animator | View, *, y_up: bool = False) -> None:
        engine(self._engine, self._engine)
        self._pyglet = engine("pyglet", "pyglet")
        self._painter = painter_for(source)
        if y_up and isinstance(source, View):
            raise TickfolkError("A View has a camera of its own. Leave y_up out, or give an Animator.")
        self._y_up = y_up
        self._viewport: list[float] | None = None  # the part of the window last drawn into

    def draw(self, *, from_layer: int = -MAX_LAYER, to_layer: int = MAX_LAYER) -> None:
        """Draw those layers in depth order, into the viewport of the current window or framebuffer."""
        layers = layers_between(from_layer, to_layer)
        gl, painter, window = self._pyglet.gl, self._painter, self._window()
        renderers = _renderers.setdefault(painter, WeakKeyDictionary())
        if window not in renderers:
            renderers[window] = Renderer(self._pyglet, painter.animator._library.poses)
        if setting(gl, gl.GL_DRAW_FRAMEBUFFER_BINDING)[0]:
            width, height = setting(gl, gl.GL_VIEWPORT)[2:]
        else:
            viewport = self._viewport_in(window)
            width, height = map(round, viewport[2:])
            self._viewport = None if (width, height) == tuple(window.size) else viewport
        if not width or not height:
            return
        if self._y_up:
            painter.items.build(
                _matrix_of(window.projection @ window.view, width, height), width, height, *layers
            )
        else:
            painter.prepare(width, height, *layers)
        renderers[window].draw(painter.items, list(painter.in_order(painter.sheets())), (width, height))

    def to_world(self, x: float, y: float) -> tuple[float, float]:
        """The position under a point as the engine gives it for the mouse: from the window's bottom left.

        It goes by the current viewport. If that is the whole window, then without `y_up` by the one last drawn into.
        """
        gl, window = self._pyglet.gl, self._window()
        whole = [0, 0, *window.size]
        viewport = whole if setting(gl, gl.GL_DRAW_FRAMEBUFFER_BINDING)[0] else self._viewport_in(window)
        if list(map(round, viewport)) == whole and not self._y_up:
            viewport = self._viewport or viewport
        left, bottom, width, height = viewport
        x, y, size = x - left, bottom + height - y, (max(round(width), 1), max(round(height), 1))
        if self._y_up:
            return _matrix_of(window.projection @ window.view, *size).inverse().apply(x, y)
        return self._painter.to_world(x, y, size)

    def _viewport_in(self, window: Any) -> list[float]:
        """Left, bottom, width and height, in the window's own units."""
        density = window.get_framebuffer_size()[0] / max(window.width, 1) or 1
        return [part / density for part in setting(self._pyglet.gl, self._pyglet.gl.GL_VIEWPORT)]

    def _window(self) -> Any:
        for window in self._pyglet.app.windows:
            if window.context is self._pyglet.gl.current_context:
                return window
        raise TickfolkError("There is no window to draw in. Open one first, and draw in its on_draw.")


def _matrix_of(clip: Any, width: int, height: int) -> Matrix:
    """From the engine's column-major matrix into clip space."""
    xx, xy, x0 = (round(v * width / 2, 5) for v in (clip[0], clip[4], clip[12] + 1))
    yx, yy, y0 = (round(-v * height / 2, 5) for v in (clip[1], clip[5], clip[13] - 1))
    zoom = math.hypot(xx, yx)
    return Matrix(xx, xy, x0, yx, yy, y0, zoom, zoom)


class Speaker(BaseSpeaker):
    """Plays the sounds that a view's scene gives for events. With no audio device it is silent."""

    _engine = "pyglet"

    def _open(self) -> bool:
        engine(self._engine, self._engine)
        self._media, self._util = engine("pyglet.media", "pyglet"), engine("pyglet.util", "pyglet")
        self._voices: dict[Any, float] = {}  # each player, and when it ends
        return self._media.get_audio_driver() is not None

    def _load(self, path: Path) -> Any:
        undecoded = self._util.DecodeException, self._media.exceptions.MediaException
        try:
            return self._media.load(str(path), streaming=False)
        except (*undecoded, OSError, EOFError) as error:
            raise TickfolkError(f"Cannot play it: {error}. Save it as WAV.", path) from None

    def _start(self, sound: Any, volume: float, looped: bool) -> Callable[[], object] | None:
        now = time.monotonic()
        for player in [player for player, end in self._voices.items() if end < now]:
            self._silence(player)
        if len(self._voices) >= VOICES:
            return None
        player = self._media.Player()
        player.volume, player.loop = volume, looped
        player.queue(sound)
        player.play()
        self._voices[player] = math.inf if looped else now + sound.duration + _LATENCY
        return lambda: self._silence(player)

    def _silence(self, player: Any) -> None:
        if self._voices.pop(player, None) is not None:
            player.pause()
            player.delete()
