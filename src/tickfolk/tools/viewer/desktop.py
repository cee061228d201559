"""What the tools ask of the desktop: whether there is a display, and an unused name for an output file."""

from __future__ import annotations

import itertools
import os
import re
import sys
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pygame import Surface


def lacks_display() -> bool:
    return sys.platform == "linux" and not (os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"))


def open_display() -> str | None:
    """Start pygame's display, or say why there can be no window."""
    if lacks_display() and not os.environ.get("SDL_VIDEODRIVER"):
        return "There is no display"
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    try:
        import pygame
    except ImportError:
        return "A window needs pygame-ce (pip install pygame-ce)"
    try:
        pygame.display.init()
    except pygame.error:
        return "There is no display"
    return "There is no display" if pygame.display.get_driver() in ("dummy", "offscreen") else None


def open_window(size: tuple[int, int]) -> Surface | str:
    """On a display that has been started; or say why that failed."""
    import pygame

    try:
        return pygame.display.set_mode(size, pygame.RESIZABLE)
    except pygame.error as error:
        return f"No window of {size[0]} by {size[1]} could be opened ({error})"


def free_name(title: str, ending: str) -> Path:
    stem = re.sub(r"\W+", "-", title.lower()).strip("-") or "recording"
    names = (Path(f"{stem}-{n}{ending}" if n > 1 else stem + ending) for n in itertools.count(1))
    return next(name for name in names if not name.exists()).resolve()
