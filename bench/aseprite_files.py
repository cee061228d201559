"""Opening Aseprite files, against the `aseprite` package. That needs Python 3.12; without it there is no peer."""

import importlib.util
from pathlib import Path

import tickfolk as tf
from bench.measure import Row, race
from bench.modcheck import DATA


def our_pictures(paths: list[Path]) -> None:
    for path in paths:
        look = tf.load(path)
        for frame in range(len(look.frames)):
            look.image(frame)


def their_pictures(paths: list[Path]) -> None:
    from aseprite import Sprite

    for path in paths:
        sprite = Sprite.open(path)
        for frame in range(len(sprite.frames)):
            sprite.image(frame)


def our_opening(paths: list[Path]) -> None:
    for path in paths:
        tf.load(path)


def their_opening(paths: list[Path]) -> None:
    from aseprite import Sprite

    for path in paths:
        Sprite.open(path)


def run() -> list[Row]:
    """No rows without the sample files. The peer knows only the normal blend mode, so no other is timed."""
    paths = sorted(DATA.glob("aseprite*/*/*.ase*"))
    paths = [path for path in paths if path.stem == "blend_normal" or not path.stem.startswith("blend_")]
    works = {
        f"open {len(paths)} Aseprite files": (our_opening, their_opening),
        f"open {len(paths)} Aseprite files and draw every frame": (our_pictures, their_pictures),
    }
    rows = []
    for work, runners in works.items() if paths else ():
        if importlib.util.find_spec("aseprite") is None:
            rows.append(Row(work, race(lambda run=runners[0]: run(paths))[0]))
        else:
            ours, theirs = race(*(lambda run=run: run(paths) for run in runners), rounds=5)
            rows.append(Row(work, ours, "aseprite", theirs, at_least=1))
    return rows
