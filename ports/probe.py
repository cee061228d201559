"""Run on each port. Prints, as JSON, the hashes that must be the same on all."""

import contextlib
import hashlib
import io
import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from unittest import mock

from PIL import ImageFont

import tickfolk as tf
from ports.plain_font import PlainFont
from tickfolk.tools.cli import main

FIXTURES = Path(__file__).parent.parent / "tests" / "trust" / "fixtures"
NEWEST = max(
    FIXTURES.glob("format-*-rules-*/"), key=lambda path: [int(n) for n in path.name.split("-")[1::2]]
)
DEMOS = sorted(path.stem for path in NEWEST.glob("*.replay"))
LATER_TICKS, DEMO_TICKS = 20, 120
CAMERAS = {
    "usual": (1, 0),
    "far": (0.3, 0),
    "near and turned": (1.7, 25),
}  # zoom, times the scene's, and turn


def saves() -> Iterator[tuple[str, str]]:
    for path in sorted(FIXTURES.glob("*/*.save")):
        world = tf.World.load(path)
        for _ in range(LATER_TICKS):
            world.step()
        yield f"{path.parent.name}/{path.stem}", world.hash()


def replays() -> Iterator[tuple[str, str]]:
    for path in sorted(FIXTURES.glob("*/*.replay")):
        recording = tf.Recording.load(path)
        world, digest = recording.start(), hashlib.sha256()
        for events in recording.replay(world):
            digest.update(f"{world.hash()} {sorted(events.counts().items())}".encode())
        yield f"{path.parent.name}/{path.stem}", digest.hexdigest()


def demos() -> Iterator[tuple[str, str]]:
    for name in DEMOS:
        words = ["tickfolk", "demo", name, "--json", f"--ticks={DEMO_TICKS}"]
        printed = io.TextIOWrapper(io.BytesIO())
        with mock.patch.object(sys, "argv", words), contextlib.redirect_stdout(printed):
            try:
                main()
            except SystemExit as end:
                if end.code:
                    raise
        printed.seek(0)
        yield name, json.load(printed)["hash"]


def pictures() -> Iterator[tuple[str, str]]:
    """Of each demo at the end of its replay."""
    for name in DEMOS:
        view = tf.View(tf.load_scene(name))
        world: Any = view.world
        for _ in tf.Recording.load(NEWEST / f"{name}.replay").replay(world):
            view.catch_up(1 / world.tick_rate)
        usual = view.camera.zoom
        for how, (zoom, view.camera.rotation) in CAMERAS.items():
            view.camera.zoom = usual * zoom
            yield f"{name}, {how}", hashlib.sha256(view.image().tobytes()).hexdigest()


if __name__ == "__main__":
    if not tf.COMPILED:
        sys.exit(f"The kernels of {tf.__file__} are not compiled.")
    tf.set_threads(3)
    with mock.patch.object(ImageFont, "load_default", PlainFont):
        print(json.dumps({each.__name__: dict(each()) for each in (saves, replays, demos, pictures)}))
