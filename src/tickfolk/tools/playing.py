"""What `demo` and `run` do: a window if there can be one, and otherwise a recording."""

from __future__ import annotations

import itertools
import json
import os
import re
import sys
from collections.abc import Callable
from pathlib import Path

from rich.console import Console

from tickfolk.core.errors import TickfolkError
from tickfolk.core.kernels import COMPILED
from tickfolk.tools import recorder
from tickfolk.tools.director import Director


def play(
    open_show: Callable[[], Director],
    out: Path | None,
    ticks: int | None,
    as_json: bool,
    size: str | None,
    zoom: float | None,
) -> None:
    console = Console(stderr=True, markup=False, highlight=False, soft_wrap=True)

    def framed() -> Director:
        director = open_show()
        director.camera.size = _size(size) if size else director.camera.size
        director.camera.zoom = director.camera.zoom if zoom is None else zoom
        return director

    director = framed()
    if not COMPILED:
        console.print(
            "The kernels are not compiled, so this is slow. Install a C compiler, then reinstall tickfolk."
        )
    if out is None and not as_json:
        lack = _open_display()
        if lack is None:
            from tickfolk.tools.window import Window

            Window(framed, director).run(ticks)
            return
        out = free_name(director.scene.title, ".gif")
        console.print(f"{lack}, so this is recorded instead.")
    if ticks is None:
        ticks = round(director.seconds * director.world.tick_rate)
    counts = (
        recorder.run_unseen(director, ticks)
        if out is None
        else recorder.record(director, ticks, out, console)
    )
    if as_json:
        events = dict(sorted(counts.items()))
        print(
            json.dumps(
                {"ticks": ticks, "hash": director.world.hash(), "compiled": COMPILED, "events": events}
            )
        )
    else:
        print(f"Recorded {ticks} ticks to {out}")


def _size(text: str) -> tuple[int, int]:
    sides = re.fullmatch(r"([0-9]{2,4})[xX]([0-9]{2,4})", text)
    if not sides or not all(16 <= int(side) <= 8192 for side in sides.groups()):
        raise TickfolkError(f"--size is {text!r}. Give WIDTHxHEIGHT, such as 960x540, each from 16 to 8192.")
    return int(sides[1]), int(sides[2])


def lacks_display() -> bool:
    return sys.platform == "linux" and not (os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"))


def _open_display() -> str | None:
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


def free_name(title: str, ending: str) -> Path:
    stem = re.sub(r"\W+", "-", title.lower()).strip("-") or "recording"
    names = (Path(f"{stem}-{n}{ending}" if n > 1 else stem + ending) for n in itertools.count(1))
    return next(name for name in names if not name.exists()).resolve()
