"""Real windows and a real browser, for the tests that need them."""

import os
import shutil
import signal
import subprocess
import sys
import threading
from contextlib import contextmanager
from importlib.util import find_spec

import pytest
from support import ROOT


def require(present, what):
    """Skip the test where something is absent; in CI, which installs it, fail."""
    if not present:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {what}")


def environment():
    path = os.pathsep.join([str(ROOT / "src"), str(ROOT / "tests")])
    return {**os.environ, "PYTHONPATH": path}


def python(*arguments, engine=None, cwd=None):
    """What a new interpreter prints. For Arcade and pyglet it has a screen of its own."""
    command = [sys.executable, *map(str, arguments)]
    if engine in ("arcade", "pyglet"):
        require(find_spec(engine), f"the package {engine}")
        require(shutil.which("xvfb-run"), "xvfb-run, with Mesa's OpenGL")
        command = ["xvfb-run", "-a", "-s", "-screen 0 1280x720x24", *command]
    done = subprocess.run(command, env=environment(), cwd=cwd, capture_output=True, text=True, timeout=120)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def play(program, engine, picture):
    """Run a game for some frames, keep the last as a picture, and close its window."""
    return python(ROOT / "tests" / "visitor.py", program, engine, picture, engine=engine)


@contextmanager
def running(command):
    """A command that watches. It is ended afterwards, or after a minute, so that no read waits for ever."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job passes on "ignore"
    process = subprocess.Popen(command, env=environment(), stdout=subprocess.PIPE, text=True)
    signal.signal(signal.SIGINT, before)
    with process:
        timer = threading.Timer(60, process.kill)
        timer.start()
        try:
            yield process
        finally:
            timer.cancel()
            process.kill()
