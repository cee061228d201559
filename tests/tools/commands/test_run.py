"""What `run` takes a download or a lone picture for."""

from pathlib import Path

import numpy as np
import pytest
from hardening import samples
from PIL import Image
from support import refusal
from tools.commands.test_folders import command, write

from tickfolk.formats import images
from tickfolk.tools.shows.launcher import open_show


def worn(source, name=None, **options):
    return open_show(str(source), name, None, options).scene.looks["wanderer"]


def six_figures(path):
    """Each has a nose on its right."""
    sheet = np.zeros((120, 600, 4), np.uint8)
    for left in range(20, 600, 100):
        sheet[10:, left : left + 30] = sheet[10:40, left : left + 60] = 255
    path.parent.mkdir(exist_ok=True)
    Image.fromarray(sheet).save(path)
    return path


def test_it_says_when_a_sheet_is_taken_for_a_terrain_and_how_to_ask_for_a_look(tmp_path):
    sheet = six_figures(tmp_path / "sheet.png")
    said = command("run", sheet, "--json", "--ticks", 1).stderr
    assert "taken for a terrain" in said and "--cell 100x120" in said
    assert "terrain" not in command("run", sheet, "--cell", "100x120", "--json", "--ticks", 1).stderr
    assert len(worn(sheet, cell=(100, 120)).frames) == 6
    assert "such as 32x32" in refusal(command, "info", sheet, "--cell", "50")


def test_it_says_when_a_folder_is_taken_for_a_terrain(tmp_path):
    for name in ("map.png", "hero/walk.png"):
        six_figures(tmp_path / name)
    assert "taken for a terrain" in command("run", tmp_path, "--json", "--ticks", 0).stderr
    assert worn(tmp_path, "hero").name == "hero"


def test_a_look_file_is_shown_as_it_was_written(tmp_path, capsys):
    write(tmp_path, {"a.look.toml": '[sheet]\nimage = "a.png"\ncell = [100, 120]'})
    look = worn(six_figures(tmp_path / "a.png").parent)
    assert (look.clips["default"].mirrored(180), capsys.readouterr().err) == (False, "")


def test_a_strip_that_is_named_for_an_action_is_cut(tmp_path, capsys):
    assert len(worn(six_figures(tmp_path / "Run.png")).frames) == 6
    assert "cut as by --cell 100x120" in capsys.readouterr().err


def test_an_lpc_sheet_is_a_look(tmp_path):
    sheet = np.zeros((1344, 832, 4), np.uint8)
    sheet[8 * 64 : 12 * 64, : 9 * 64] = 255
    Image.fromarray(sheet).save(tmp_path / "hero.png")
    assert worn(tmp_path / "hero.png").clips["walk"].facings == 4


def test_the_sheet_of_an_atlas_shows_that_atlas(tmp_path, capsys):
    write(tmp_path, {"a.atlas": "a.png\nwalk\nbounds:20,10,60,110", "a.json": "{}"})
    assert list(worn(six_figures(tmp_path / "a.png")).clips) == ["walk"]
    assert "Showing 'a.atlas'" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("files", "shown"),
    [
        ("Hello,Items/Box/Idle,Items/Box/Hit,Main/Appearing,Main/Frog/Idle,Main/Frog/Run", "Frog"),
        ("exit_btn,enemy/Run/0,player/Idle/0,player/Run/0", "player"),
        ("walk0,walk1,old/hero/idle,old/hero/run", "pack"),
        ("coin0,coin1,more/Box/Idle,more/Box/Hit", "pack"),
        ("Preview,rocks/grey,rocks/red", "rocks"),
    ],
)
def test_the_likeliest_character_of_a_download_is_shown(tmp_path, files, shown):
    write(tmp_path / "pack", {f"{name}.png": samples.picture() for name in files.split(",")})
    assert worn(tmp_path / "pack").name == shown


@pytest.mark.parametrize("action", ["walk", "wave"])
def test_a_pack_is_read_once_and_shown_mirrored_and_to_scale(tmp_path, capsys, monkeypatch, action):
    for name in ("giant", "troll"):
        (tmp_path / name).mkdir()
        for clip in ("idle", action):
            Image.new("RGBA", (90, 120), "red").save(tmp_path / name / f"{name}_{clip}.png")
    decoded, film_of = [], images.film_of
    monkeypatch.setattr(images, "film_of", lambda image: decoded.append(image) or film_of(image))
    director = open_show(str(tmp_path), None, None, {})
    director.before_draw()
    look = director.scene.looks["wanderer"]
    assert (look.name, look.find(action).mirrored(180), len(decoded)) == ("giant", True, 2)
    assert director.view.sprite(director.world.actors()[0]).scale == 0.5
    said = capsys.readouterr().err
    assert all(words in said for words in ("add its name: 'troll'", "mirror=True", "1/2 of its size"))


@pytest.mark.parametrize("source", [["pack"], ["sheet.png", "--cell", "100x120"]])
def test_a_replay_looks_as_the_run_did(tmp_path, monkeypatch, source):
    monkeypatch.chdir(tmp_path)
    for name in ("pack/walk.png", "sheet.png"):
        six_figures(Path(name))
    command("run", *source, "--ticks", 0, "--size", "640x360", "--out", "run.png", "--record", "a.replay")
    command("replay", "a.replay", "--size", "640x360", "--out", "replay.png")
    assert np.array_equal(Image.open("run.png"), Image.open("replay.png"))
