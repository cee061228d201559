"""The page of a folder of art, in Chromium."""

import re
import sys

import screens
from art_files import strip
from hardening import samples
from painting import blob
from tools.commands.test_folders import write
from tools.preview.pages import card, pixels


def listed(tab):
    return tab.locator("#looks .name").all_inner_texts()


def choose(tab, name):
    tab.click(f"#looks .name:text-is('{name}')")
    tab.wait_for_selector(f"h1:text-is('{name}')")


def test_a_loose_aseprite_file_is_listed_beside_look_files(tab, show, tmp_path):
    blob(tmp_path)
    for name in ("loose", "worn"):
        strip(tmp_path / f"{name}.aseprite", 3)
    show(write(tmp_path, {"hero.look.toml": '[sheet]\nimage = "worn.aseprite"'}))
    assert listed(tab) == ["blob", "hero", "loose"]
    choose(tab, "loose")
    assert card(tab, "default").locator(".steps span").all_inner_texts() == ["0", "1", "2"]


def test_a_packs_notes_are_its_own(tab, show, tmp_path):
    files = ("frog/frog_run.png", "frog/frog_idle.png", "toad/frog.png", "toad/frog_move.png")
    show(write(tmp_path / "art", dict.fromkeys(files, samples.picture())))
    (own,) = tab.locator("main > .finding:has-text('Going by')").all_inner_texts()
    (other,) = tab.locator("details .finding:has-text('Going by')").all_text_contents()
    assert "run plays 'frog_run'" in own and "idle plays 'frog'" in other


def test_a_watched_look_outlives_its_file_and_gains_new_frames(tab, tmp_path):
    def picture():
        return pixels(tab.locator(".card canvas").first).tolist()

    blob(tmp_path)
    strip(tmp_path / "loose.aseprite", 1)
    write(tmp_path, {"hero/walk/0.png": samples.picture()})
    with screens.running([sys.executable, "-m", "tickfolk", "preview", str(tmp_path), "--watch"]) as process:
        tab.goto(re.search(r"http://\S+", process.stdout.readline())[0])
        tab.click("#play")
        for name, file, is_removed in (
            ("loose", tmp_path / "loose.aseprite", False),
            ("loose", tmp_path / "loose.aseprite", True),
            ("blob", tmp_path / "blob.look.toml", False),
            ("blob", tmp_path / "blob.look.toml", True),
        ):
            choose(tab, name)
            data, before = file.read_bytes(), picture()
            file.unlink() if is_removed else file.write_bytes(b"")
            said = tab.inner_text(".alarm")
            assert file.name in said and "the last good look shows" in said
            assert name in listed(tab) and picture() == before
            file.write_bytes(data)
            tab.wait_for_selector(".alarm", state="detached")

        choose(tab, "hero")
        write(tmp_path, {"hero/walk/1.png": samples.picture()})
        tab.wait_for_selector(".card :text-is('2 steps')", timeout=5000)
