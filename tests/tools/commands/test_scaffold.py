import numpy as np
import pytest
import screens
from PIL import Image

import tickfolk as tf
from tickfolk.formats import checks
from tickfolk.tools.commands.scaffold import ENGINES, write_game


@pytest.mark.parametrize("engine", ENGINES)
def test_a_new_game_plays_in_each_engine(engine, tmp_path):
    write_game(tmp_path / "my game", engine)
    screens.play(tmp_path / "my game" / "game.py", engine, tmp_path / "last.png")
    last = Image.open(tmp_path / "last.png").convert("RGB")
    level = tf.View(tf.load_scene(tmp_path / "my game" / "level.scene.toml")).image()
    alike = (np.asarray(last) == np.asarray(level)).all(axis=2)
    assert 0.97 < alike.mean() < 1  # all but the status line, and whoever has moved


def test_a_new_game_is_faultless_names_its_schemas_and_has_teeth(tmp_path):
    write_game(tmp_path, "pygame")
    assert checks.check(tmp_path) == []
    for path in tmp_path.glob("*.toml"):
        assert (tmp_path / path.read_text().splitlines()[0].removeprefix("#:schema ")).is_file()
    world = tf.load_scene(tmp_path / "level.scene.toml").world
    hero = world.actors("hero")[0]
    hero.go_to(160, 400)
    for _ in range(1200):
        world.step()
    assert not hero.alive


def test_nothing_is_overwritten(tmp_path):
    (tmp_path / "hero.png").write_text("mine")
    with pytest.raises(tf.TickfolkError, match=r"hero\.png here already"):
        write_game(tmp_path, "pygame")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]
    with pytest.raises(tf.TickfolkError, match="Cannot make the folder"):
        write_game(tmp_path / "hero.png", "pygame")
    with pytest.raises(tf.TickfolkError, match="Did you mean 'arcade'"):
        write_game(tmp_path / "new", "arcad")
