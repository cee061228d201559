"""Helpers that tests in every folder share."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
DATA = Path(os.environ.get("TICKFOLK_TEST_DATA", ROOT.parent / "shared" / "data"))


def real_file(name):
    """The path of a file made by other people. Skips the test where those are absent."""
    if not DATA.is_dir():
        pytest.skip("needs real sample files, which may not be redistributed: set TICKFOLK_TEST_DATA")
    return DATA / name


def run_python(code, *, pure):
    """What `code` prints in a new interpreter, on the interpreted or the compiled kernels."""
    check = f"import tickfolk; assert tickfolk.COMPILED is {not pure}, 'run make kernels'\n"
    path = os.pathsep.join([str(ROOT / "src"), str(ROOT / "tests")])
    env = {**os.environ, "TICKFOLK_PURE": str(int(pure)), "PYTHONPATH": path}
    done = subprocess.run([sys.executable, "-c", check + code], env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout
