import shutil
from pathlib import Path

import pytest
import screens
from PIL import Image
from support import ROOT

EXAMPLES = sorted((ROOT / "examples").rglob("*.py"))
RELEASED = sorted((ROOT / "tests" / "trust" / "fixtures").glob("programs-*/*.py.txt"))  # never edited
PRINTED = {
    "own_art": "frame 1\nframe 2 flash\nframe 0\nframe 1\n",
    "own_kind": ": bolt at",
    "paths": "to 300, 80\n",
    "rollback": "the same game: True",
    "two_processes": "the same game: True",
}


@pytest.mark.parametrize("program", EXAMPLES, ids=lambda path: path.stem)
def test_an_example_runs_and_is_listed(program, tmp_path):
    name = program.relative_to(ROOT / "examples").as_posix()
    assert f"`{name}`" in (ROOT / "examples" / "README.md").read_text("utf-8")
    run(program, tmp_path)


@pytest.mark.parametrize("kept", RELEASED, ids=lambda path: f"{path.parent.name}-{path.stem}")
def test_an_example_of_an_earlier_release_still_runs(kept, tmp_path):
    run(Path(shutil.copy(kept, tmp_path / kept.stem)), tmp_path)


def run(program, tmp_path):
    engine = program.stem.partition("_")[0]
    if engine in ("pygame", "arcade", "pyglet"):
        screens.play(program, engine, tmp_path / "last.png")
        assert len(Image.open(tmp_path / "last.png").getcolors(1 << 24)) > 10
    else:
        assert PRINTED[program.stem] in screens.python(program, cwd=tmp_path)
