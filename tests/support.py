"""Helpers that tests in every folder share."""

import os
import subprocess
import sys
from contextlib import contextmanager, suppress
from pathlib import Path

import numpy as np
import pytest

import tickfolk as tf
from tickfolk.core import pool, processor

ROOT = Path(__file__).parent.parent
DATA = Path(os.environ.get("TICKFOLK_TEST_DATA", ROOT.parent / "shared" / "data"))


def real_file(name):
    """The path of a file made by other people. Skips the test where those are absent."""
    if not DATA.is_dir():
        pytest.skip("needs real sample files, which may not be redistributed: set TICKFOLK_TEST_DATA")
    return DATA / name


def link(path, target):
    """Skips the test where that is not allowed, as on Windows without developer mode."""
    with suppress(OSError):
        path.symlink_to(target)
    if not path.is_symlink():
        pytest.skip("needs symbolic links")


def run_python(code, *, pure):
    """What `code` prints in a new interpreter, on the interpreted or the compiled kernels."""
    check = f"import tickfolk; assert tickfolk.COMPILED is {not pure}, 'run make kernels'\n"
    path = os.pathsep.join([str(ROOT / "src"), str(ROOT / "tests")])
    env = {**os.environ, "TICKFOLK_PURE": str(int(pure)), "PYTHONPATH": path, "PYTHONIOENCODING": "utf-8"}
    done = subprocess.run(
        [sys.executable, "-c", check + code], env=env, capture_output=True, encoding="utf-8"
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


def numbered(count, size=(4, 4)):
    """Opaque pictures whose red channel is ten times their number."""
    return [np.full((size[1], size[0], 4), (10 * n % 256, 0, 0, 255), np.uint8) for n in range(count)]


def look_of(count=8, **keys):
    return tf.make_look(numbered(count), **keys)


def field(columns=40, rows=40, **options):
    """A world with no walls but its edges."""
    return tf.World(tf.Grid(np.zeros((rows, columns), bool)), **{"seed": 1, **options})


def world_of(rows, **options):
    return tf.World(tf.Grid.from_text(rows), **{"seed": 1, **options})


def middle(column, row, cell=32):
    return (column + 0.5) * cell, (row + 0.5) * cell


def run(world, ticks):
    """Step a world, and return its events as (tick, event)."""
    return [(world.tick, event) for _ in range(ticks) for event in world.step()]


def ticks_of(events, name, actor=None):
    return [tick for tick, event in events if event.name == name and actor in (None, event.actor)]


def refusal(call, *args, **keys):
    """The text of the TickfolkError that a call raises."""
    with pytest.raises(tf.TickfolkError) as caught:
        call(*args, **keys)
    return str(caught.value)


def tickfolk(*arguments, cwd=None, **env):
    """Run the command line, with no display."""
    plain = {
        k: v for k, v in os.environ.items() if k not in ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER")
    }
    env = {**plain, "PYTHONPATH": str(ROOT / "src"), "COLUMNS": "200", **env}
    command = [sys.executable, "-m", "tickfolk", *map(str, arguments)]
    done = subprocess.run(command, cwd=cwd, env=env, capture_output=True, encoding="utf-8")
    assert "Traceback" not in done.stderr, done.stderr
    return done


@contextmanager
def hardware(threads=1, vectors=True):
    """With several threads, even the smallest pass is shared."""
    pool.resize(threads, always=threads > 1)
    processor.use_vectors(vectors)
    try:
        yield
    finally:
        processor.use_vectors(True)
        usual_threads()


def usual_threads():
    """TICKFOLK_TEST_THREADS=N has all tests share every pass among so many."""
    threads = int(os.environ.get("TICKFOLK_TEST_THREADS", 0))
    pool.resize(threads, always=True) if threads else tf.set_threads()
