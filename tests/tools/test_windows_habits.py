"""What Windows does differently, brought about here. `make ports` also runs these under Wine."""

import errno
import json
import os
import sys
from pathlib import Path
from unittest import mock

import pytest
from PIL import Image
from support import field, refusal, tickfolk

import tickfolk as tf
from tickfolk.formats.files import read_bytes
from tickfolk.formats.writers.saving import save_all
from tickfolk.tools import cli

NAME = "\N{CYRILLIC CAPITAL LETTER ZHE}\N{CYRILLIC SMALL LETTER YU}\N{CYRILLIC SMALL LETTER EL}"


@pytest.fixture
def walk(tmp_path):
    for number in (1, 2, 3):
        Image.new("RGBA", (4, 4), (number, 0, 0, 255)).save(tmp_path / f"walk_{number}.png")
    return tmp_path


@pytest.mark.parametrize(("command", "expanded"), [("info", False), ("convert", False), ("check", True)])
def test_a_pattern_is_expanded_only_where_many_paths_are_taken(monkeypatch, command, expanded):
    monkeypatch.setattr(sys, "argv", ["tickfolk", command, "walk_*.png"])
    with mock.patch.object(cli, "app") as app, mock.patch.multiple(sys, stdout=None, stderr=None):
        cli.main()
    assert app.call_args.kwargs["windows_expand_args"] is expanded


def test_a_quoted_pattern_is_one_look(walk):
    done = tickfolk("info", "walk_*.png", "--json", cwd=walk)
    assert [look["frames"] for look in json.loads(done.stdout)["looks"]] == [3]


def test_any_name_can_be_piped_whatever_the_code_page(walk):
    (walk / "walk_1.png").rename(walk / f"{NAME}.png")
    for words in (["info"], ["convert", "--out", f"{NAME}.gif"], ["preview", "--out", f"{NAME}.html"]):
        done = tickfolk(*words, f"{NAME}.png", cwd=walk, PYTHONIOENCODING="cp1252")
        assert (done.returncode, NAME in done.stdout) == (0, True)
    assert f"{NAME}.ase" in tickfolk("info", f"{NAME}.ase", cwd=walk, PYTHONIOENCODING="cp1252").stderr


@pytest.fixture
def held(tmp_path, monkeypatch):
    """A file that is open elsewhere. Windows then neither moves nor replaces it."""
    path, replace = tmp_path / "held.save", Path.replace

    def as_on_windows(source, target):
        if path in (source, target) and not file.closed:
            raise PermissionError(errno.EACCES, "Access is denied", str(source), None, str(target))
        return replace(source, target)

    if os.name != "nt":
        monkeypatch.setattr(Path, "replace", as_on_windows)
        monkeypatch.setattr("tickfolk.formats.files._RETRIES", 3)
    path.write_bytes(b"old")
    with path.open("rb") as file:
        yield file


@pytest.mark.parametrize(
    "save", [lambda path: field().save(path), lambda path: save_all({path: b"new"}, force=True)]
)
def test_saving_over_an_open_file_says_to_close_it_and_loses_nothing(held, save):
    said = refusal(save, Path(held.name))
    assert "held.save" in said and "Close any program that has it open" in said and "folder" not in said
    assert [path.read_bytes() for path in Path(held.name).parent.iterdir()] == [b"old"]


def test_saving_waits_for_a_reader_who_soon_lets_go(held):
    world = field()
    with mock.patch("time.sleep", side_effect=lambda _: held.close()) as pause:
        world.save(held.name)
    assert pause.called and tf.World.load(held.name).hash() == world.hash()


def test_a_name_that_is_too_long_is_not_taken_for_a_missing_one():
    with mock.patch.object(Path, "stat", side_effect=FileNotFoundError(errno.ENOENT, "Not found")):
        assert "too long" in refusal(tf.World.load, "x" * 300)


def test_reading_a_file_that_is_held_waits_and_then_says_to_close_it(held):
    denied = PermissionError(errno.EACCES, "Permission denied")
    with mock.patch.object(Path, "open", side_effect=[denied, held]):
        assert read_bytes(Path(held.name)) == b"old"
    with mock.patch.object(Path, "open", side_effect=denied):
        assert "close any program that has it open" in refusal(tf.World.load, held.name)


def test_other_failures_to_write_have_their_own_advice(tmp_path):
    assert "This is a folder" in refusal(field().save, tmp_path)
    assert "Choose a folder that exists" in refusal(field().save, tmp_path / "absent" / "a.save")
    for number, advice in ((errno.EINVAL, "plainer name"), (errno.ENOSPC, "Make room")):
        with mock.patch.object(os, "fsync", side_effect=OSError(number, os.strerror(number))):
            assert advice in refusal(field().save, tmp_path / "a.save")
