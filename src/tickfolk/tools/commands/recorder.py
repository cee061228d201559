"""Runs a director headless, and records its frames if asked."""

from __future__ import annotations

from collections import Counter
from pathlib import Path

from PIL import Image
from rich.console import Console
from rich.progress import Progress

from tickfolk import Pen
from tickfolk.core.errors import TickfolkError, suggest
from tickfolk.formats.files import written_whole
from tickfolk.tools.viewer.director import Director

ENDINGS = (".gif", ".webp", ".png")
FRAMES_A_SECOND = 20  # a whole number of the hundredths that GIF counts in
_MOST_BYTES = 1 << 32  # of frames, which are held until the file is written


def run_unseen(director: Director, ticks: int) -> Counter[str]:
    """Make the ticks, and count the world's events."""
    counts: Counter[str] = Counter()
    for _ in range(ticks):
        if events := director.step(scripted=True):
            counts += events.counts()
    return counts


def record(director: Director, ticks: int, out: Path, console: Console) -> Counter[str]:
    """As `run_unseen`, and write the frames to `out`. A .png holds the last frame."""
    ending = out.suffix.lower()
    if ending not in ENDINGS:
        raise TickfolkError(f"A recording cannot end in {out.suffix!r}. {suggest(ending, ENDINGS)}", out)
    rate = director.world.tick_rate
    count = 1 if ending == ".png" else max(ticks * FRAMES_A_SECOND // rate, 1)
    width, height = director.camera.size
    if count * width * height * (2 if ending == ".gif" else 4) > _MOST_BYTES:
        raise TickfolkError(
            f"{count:,} frames of {width} by {height} are too many to hold. Lower --ticks or --size.", out
        )
    counts: Counter[str] = Counter()
    frames: list[Image.Image] = []
    # It is refreshed by hand, as WebAssembly has no thread for that.
    with written_whole(out) as file, Progress(console=console, auto_refresh=False) as progress:
        task = progress.add_task("Recording", total=ticks + 1)
        for tick in range(ticks + 1):
            if tick:
                counts += run_unseen(director, 1)
                director.view.catch_up(1 / rate)
            while len(frames) < count and tick * count >= (len(frames) + 1) * ticks:
                frames.append(_frame(director, ending == ".gif"))
            progress.update(task, completed=tick, refresh=tick % 10 == 0)
        progress.update(task, description="Writing", refresh=True)
        timing = {
            "save_all": True,
            "append_images": frames[1:],
            "duration": 1000 // FRAMES_A_SECOND,
            "loop": 0,
        }
        settings = {
            ".png": {},
            ".gif": timing,
            ".webp": {**timing, "lossless": True, "quality": 10, "method": 1},
        }
        frames[0].save(file, ending[1:], **settings[ending])
        progress.update(task, description="Recorded", advance=1)
    return counts


def _frame(director: Director, paletted: bool) -> Image.Image:
    director.before_draw()
    image = director.view.image()
    director.draw(Pen(image))
    return image.quantize(255, Image.Quantize.FASTOCTREE) if paletted else image
