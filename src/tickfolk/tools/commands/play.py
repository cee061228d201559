"""`tickfolk demo` and `tickfolk run`: a window if there can be one, and otherwise a recording."""

from __future__ import annotations

import json
import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from rich.console import Console

from tickfolk.api.world import Recording
from tickfolk.core.errors import TickfolkError
from tickfolk.core.kernels import COMPILED
from tickfolk.tools.commands import recorder
from tickfolk.tools.viewer.desktop import free_name, open_display, open_window
from tickfolk.tools.viewer.director import Director


@dataclass(frozen=True, slots=True)
class PlayOptions:
    """The flags that `demo`, `run` and `replay` share. `source` is what a replay names as its scene.

    `live_rules` lets the window reload kinds, which a replay must not.
    """

    out: Path | None = None
    ticks: int | None = None
    as_json: bool = False
    size: str | None = None
    zoom: float | None = None
    load: Path | None = None
    save: Path | None = None
    record: Path | None = None
    source: tuple[str, ...] = ()
    update_kinds: bool = False
    live_rules: bool = False


def play(open_show: Callable[[], Director], how: PlayOptions) -> None:
    console = Console(stderr=True, markup=False, highlight=False, soft_wrap=True)
    for path in (how.save, how.record):
        if path is not None and not path.resolve().parent.is_dir():
            raise TickfolkError("Its folder does not exist. Make that, or choose another.", path)
    if how.update_kinds and how.load is None:
        raise TickfolkError("--update-kinds brings the scene's rules to a save. Name one with --load.")
    recordings: list[Recording] = []

    def framed() -> Director:
        director = open_show()
        director.camera.size = _size(how.size) if how.size else director.camera.size
        director.camera.zoom = director.camera.zoom if how.zoom is None else how.zoom
        if how.load is not None:
            differing = director.world.resume(how.load, update_kinds=how.update_kinds)
            if differing and not how.update_kinds:
                console.print(
                    f"note: {how.load} has other rules than the scene for {', '.join(differing)}. "
                    "The save's are kept, and not reloaded. Add --update-kinds to use the scene's."
                )
            director.after_restore()
        if how.record is not None:
            recordings[:] = [director.world.record()]
            recordings[0]._scene = how.source
        return director

    director = framed()
    if not COMPILED:
        console.print(
            "The kernels are not compiled, so this is slow. Install a C compiler, then reinstall tickfolk."
        )
    lack = open_display() if how.out is None and not how.as_json else ""
    screen = open_window(director.camera.size) if lack is None else lack
    if not isinstance(screen, str):
        from tickfolk.tools.viewer.window import Window

        window = Window(screen, framed, director, how.live_rules)
        window.run(None if how.ticks is None else director.world.tick + how.ticks)
        director = window.director
    else:
        if lack := screen:
            console.print(f"{lack}, so this is recorded instead.")
        _run_unseen(director, how, free_name(director.scene.title, ".gif") if lack else how.out, console)
    if how.save is not None:
        director.world.save(how.save)
    if how.record is not None:
        recordings[0].save(how.record)


def _run_unseen(director: Director, how: PlayOptions, out: Path | None, console: Console) -> None:
    ticks = round(director.seconds * director.world.tick_rate) if how.ticks is None else how.ticks
    counts = (
        recorder.run_unseen(director, ticks)
        if out is None
        else recorder.record(director, ticks, out, console)
    )
    if how.as_json:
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
