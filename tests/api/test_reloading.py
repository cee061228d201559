import shutil

import pygame
import pytest
from art_files import strip
from painting import BLUE, LOOK, RED, blob, paint
from PIL import Image
from support import real_file

import tickfolk as tf
from tickfolk.formats import watching
from tickfolk.tools.shows.launcher import open_show
from tickfolk.tools.viewer.window import Window


@pytest.fixture(autouse=True)
def no_waiting(monkeypatch):
    monkeypatch.setattr(watching, "POLL_SECONDS", 0)
    monkeypatch.setattr("tickfolk.api.reloading._IDLE_SHARE", 0)


def color(sprite):
    return sprite.look.image(sprite.frame).getpixel((0, 0))[:3]


def playing(source, name="walk", **options):
    animator = tf.Animator()
    sprite = animator.add(tf.load(source, **options), name)
    return animator, sprite, tf.Reloader(animator)


def test_a_save_changes_the_pictures_and_nothing_else(tmp_path):
    animator, walker, reloader = playing(blob(tmp_path))
    old = walker.look
    fallen, paused, staged, idler = (animator.add(old, name) for name in ("fall", "walk", "walk", "idle"))
    fallen.attach(walker, "hand")
    animator.advance(0.35)
    paused.paused, staged.stage, walker.speed = True, 6, 2
    animator.advance(0)
    assert reloader.poll() == []

    paint(tmp_path, BLUE)
    assert reloader.poll() == [walker.look]
    assert reloader.poll() == []
    assert {color(sprite) for sprite in animator} == {BLUE}
    assert (walker.stage, walker.speed, paused.stage, staged.stage, idler.program) == (3, 2, 3, 6, "idle")
    assert (fallen.finished, fallen.frame, fallen.parent) == (True, 2, walker)
    assert not animator.advance(0)
    animator.advance(0.05)
    assert (walker.stage, paused.stage) == (0, 3)
    assert color(animator.add(old, "walk")) == BLUE


@pytest.mark.parametrize("fault", ["half a picture", "no picture", "bad key"])
def test_a_broken_save_keeps_the_last_good_look_until_it_is_mended(tmp_path, fault):
    _, sprite, reloader = playing(path := blob(tmp_path))
    picture = tmp_path / "blob.png"
    if fault == "half a picture":
        picture.write_bytes(picture.read_bytes()[:45])
    elif fault == "no picture":
        picture.unlink()
    else:
        path.write_text(LOOK.replace("fps", "fsp"))
    (error,) = reloader.poll()
    assert "blob." in str(error)
    assert (reloader.poll(), reloader.errors, color(sprite)) == ([], [error], RED)

    paint(tmp_path, BLUE)
    if fault == "bad key":
        path.write_text(LOOK)
    assert reloader.poll() == [sprite.look]
    assert (reloader.errors, color(sprite)) == ([], BLUE)


def test_a_clip_that_is_taken_away_does_not_stop_the_game(tmp_path):
    _, sprite, reloader = playing(path := blob(tmp_path))
    path.write_text(LOOK.replace("fall", "trip"))
    paint(tmp_path, BLUE)
    reloader.poll()
    for clip, shown in (("fall", RED), ("trip", BLUE)):
        sprite.play(clip)
        assert (sprite.clip, color(sprite)) == (clip, shown)


def test_a_new_picture_in_a_numbered_series_counts(tmp_path):
    Image.new("RGB", (4, 4)).save(tmp_path / "walk_1.png")
    _, sprite, reloader = playing(tmp_path / "walk_*.png", None)
    Image.new("RGB", (4, 4)).save(tmp_path / "walk_2.png")
    reloader.poll()
    assert len(sprite.look.frames) == 2


def test_a_mods_ini_is_watched(tmp_path):
    mod = shutil.copytree(real_file("cnc/ts_chemspray"), tmp_path / "mod", copy_function=shutil.copyfile)
    _, _, reloader = playing(mod, "Walk")
    with (mod / "art.ini").open("a") as file:
        file.write("\n; saved\n")
    assert [type(news) for news in reloader.poll()] == [tf.Look]


def test_a_view_takes_up_new_clips_and_its_world_is_untouched(tmp_path):
    world = tf.World(tf.Grid.from_text(["..."]))
    actor = world.spawn("player", 40, 16)
    actor.action = "dance"
    view = tf.View(tf.Scene(world, {"player": tf.load(path := blob(tmp_path))}))
    view.advance(0.1)
    sprite, before = view.sprite(actor), world.hash()
    sprite.tint = "yellow"
    path.write_text(LOOK.replace("fall", "dance"))
    assert tf.Reloader(view).poll() == [view.scene.looks["player"]]
    assert (view.sprite(actor), sprite.clip, sprite.tint, world.hash()) == (
        sprite,
        "dance",
        (255, 255, 0),
        before,
    )


def test_the_window_of_run_shows_a_save_and_a_fault(tmp_path, capsys):
    def show():
        return open_show(str(path), None, 1, {})

    def colors():
        window.frame(0.01, [])
        frame = Image.frombytes("RGB", window.screen.get_size(), pygame.image.tobytes(window.screen, "RGB"))
        return {rgb for _, rgb in frame.getcolors(1 << 24)} & {RED, BLUE}, window.screen.get_at((0, 0))

    path = blob(tmp_path)
    pygame.display.init()
    window = Window(pygame.display.set_mode(show().camera.size), show, show())
    shown, corner = colors()
    assert shown == {RED}
    paint(tmp_path, BLUE)
    assert colors() == ({BLUE}, corner)
    path.write_text("[sheet")
    window.frame(0.01, [pygame.Event(pygame.KEYDOWN, key=pygame.K_r)])
    shown, banner = colors()
    assert (shown, banner != corner) == ({BLUE}, True)
    assert "blob.look.toml:1: This is not TOML" in capsys.readouterr().err


def test_a_save_in_aseprite_reaches_the_running_game(tmp_path):
    animator, sprite, reloader = playing(strip(tmp_path / "hero.aseprite", 2), "default")
    strip(tmp_path / "hero.aseprite", 5)
    assert reloader.poll() == [sprite.look]
    animator.advance(0.4)
    assert color(sprite) == (4, 9, 9)
