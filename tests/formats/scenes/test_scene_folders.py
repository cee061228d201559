"""A scene's `folders`. The four templates use them for kinds, looks, sounds, maps and grounds."""

import shutil

import pytest
from PIL import Image
from support import refusal

import tickfolk as tf
from tickfolk.formats import checks, stock


@pytest.fixture
def load(tmp_path):
    for folder in ("a", "b"):
        (tmp_path / folder).mkdir()

    def load(text, folders='["a", "b"]'):
        (tmp_path / "s.scene.toml").write_text(f"folders = {folders}\ngrid.size = [4, 4]\n{text}")
        return tf.load_scene(tmp_path / "s.scene.toml")

    return load


def test_beside_the_scene_comes_first_then_each_folder_and_then_stock(load, tmp_path):
    healths = []
    for health, folder in enumerate(("", "b", "a", "."), 1):
        if folder:
            (tmp_path / folder / "ghoul.kind.toml").write_text(f"health = {health}\n[states.a]")
        healths.append(load('spawn = [{ kind = "ghoul", at = [9, 9] }]').world.actors()[0].health)
    assert healths == [30, 2, 3, 4]


def test_pictures_sounds_and_looks_are_found_by_their_file_names_too(load, tmp_path):
    Image.new("RGBA", (5, 7), "red").save(tmp_path / "b" / "dot.png")
    shutil.copy(stock.find("sound", "pop"), tmp_path / "b" / "bang.wav")
    (tmp_path / "a" / "icon.look.toml").write_text('sheet.image = "../b/dot.png"')
    scene = load(
        'looks.chaser = "dot.png"\nsounds = { hit = "bang", die = "bang.wav" }\n'
        'parallax = [{ image = "dot.png" }]\nview.ground = "dot.png"'
    )
    assert [scene.looks_of(name)[0].image(0).size for name in ("chaser", "icon")] == [(5, 7)] * 2
    assert (set(scene.sounds.values()), scene.looks_of("nothing")) == ({tmp_path / "b" / "bang.wav"}, [])


def test_a_misspelt_folder_or_kind_gets_the_right_name(load, tmp_path):
    (tmp_path / "kinds").mkdir()
    (tmp_path / "kinds" / "dragon.kind.toml").write_text("[states.a]")
    told = refusal(load, "", '["a", "knds"]')
    assert "s.scene.toml:1" in told and "Did you mean 'kinds'" in told
    assert "Did you mean 'dragon'" in refusal(
        load, 'spawn = [{ kind = "dragn", at = [9, 9] }]', '["a", "kinds"]'
    )
    load("looks.dragon = []", '["kinds"]')
    assert checks.check(tmp_path / "s.scene.toml") == []
