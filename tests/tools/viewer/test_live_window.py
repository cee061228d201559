"""`tickfolk run` with rules that change, and with rules that pass a bound."""

import json
import sys

import pygame
import pytest
from tools.viewer.driving import key, scene_with, window_on

import tickfolk as tf
from tickfolk.formats import watching
from tickfolk.tools import cli
from tickfolk.tools.commands import play
from tickfolk.tools.viewer.window import Window

COUNTER = "vars = { n = 0 }\n[states.a]\nwhen = [{ do = [{ add = { n = 1 } }] }]\n"
FASTER = COUNTER.replace("n = 1", "n = 100")
LOOP = """[states.a]
when = [{ after = "50ms", do = [{ spawn = "spore" }], go = "b" }]
[states.b]
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(watching, "POLL_SECONDS", 0)
    monkeypatch.setattr("tickfolk.api.reloading._IDLE_SHARE", 0)
    monkeypatch.chdir(tmp_path)
    (tmp_path / "spore.kind.toml").write_text('[states.a]\nenter = [{ spawn = "spore" }]\n')


@pytest.fixture
def command(monkeypatch, capsys):
    """Runs the command line in this process. `in_window` takes the place of the window's loop."""

    def run(*arguments, in_window=None):
        pygame.display.init()
        monkeypatch.setattr(play, "open_display", lambda: None)
        monkeypatch.setattr(Window, "run", lambda window, ticks: in_window(window))
        monkeypatch.setattr(sys, "argv", ["tickfolk", *map(str, arguments)])
        with pytest.raises(SystemExit) as exit:
            cli.main()
        return exit.value.code, *capsys.readouterr()

    return run


def has_banner(window):
    return window.screen.get_at((0, 0))[:3] == (150, 36, 44)


def gain(window):
    """What the imp counts in a tick."""
    (imp,) = window.director.world.actors()
    before = imp.vars["n"]
    window.frame(1 / 60, [])
    return imp.vars["n"] - before


def test_a_session_with_a_broken_save_a_reload_and_a_rewind_replays(tmp_path, command):
    scene, imp = scene_with(tmp_path, COUNTER), tmp_path / "imp.kind.toml"

    def session(window):
        window.frame(0.1, [])
        imp.write_text("[states")
        assert [(gain(window), has_banner(window)) for _ in range(2)] == [(1, True)] * 2
        imp.write_text(FASTER)
        assert (gain(window), has_banner(window)) == (100, False)
        window.director.history.go_to(3)
        assert gain(window) == 100

    def watching_it(window):
        assert [gain(window) for _ in range(4)] == [1, 1, 1, 100]

    code, _, told = command("run", scene, "--record", "a.replay", in_window=session)
    assert (code, told.count("not TOML"), told.count("Reloaded the rules of imp")) == (0, 1, 1)
    imp.write_text(COUNTER)
    code, said, _ = command("replay", "a.replay", "--play", in_window=watching_it)
    assert (code, "as it was recorded, for all 4 ticks" in said) == (0, True)


def test_an_old_save_keeps_its_rules_with_a_note_or_takes_the_scenes(tmp_path, command):
    def counted(*flags):
        _, _, told = command(
            "run", scene, "--json", "--ticks", 1, "--load", "old.save", "--save", "b.save", *flags
        )
        return tf.World.load("b.save").actors()[0].vars["n"], "for imp. " in told and "--update-kinds" in told

    scene = scene_with(tmp_path, COUNTER)
    command("run", scene, "--json", "--ticks", 5, "--save", "old.save")
    assert counted() == (6, False)
    scene_with(tmp_path, FASTER)
    assert (counted(), counted("--update-kinds", "--record", "a.replay")) == ((6, True), (105, False))
    assert command("replay", "a.replay")[0] == 0
    code, _, told = command("run", scene, "--json", "--update-kinds")
    assert (code, "Name one with --load" in told) == (2, True)


def test_a_save_with_the_scenes_rules_has_their_lines_and_reloads(tmp_path, command):
    scene = scene_with(tmp_path, COUNTER)
    world = tf.load_scene(scene).world
    world.vars["a name that the scene lacks"] = 1
    world.save("old.save")

    def session(window):
        loaded = window.director.world
        assert (loaded.hash(), loaded.actors()[0].why().rules[0].place) == (world.hash(), "imp.kind.toml:3")
        window.frame(0.1, [])
        scene_with(tmp_path, FASTER)
        assert gain(window) == 100
        window.director.history.go_to(2)
        assert gain(window) == 100

    assert command("run", scene, "--load", "old.save", in_window=session)[0] == 0


def test_a_tick_that_passes_a_bound_pauses_the_window_which_can_go_on(tmp_path, command):
    def session(window):
        world = window.director.world
        window.frame(0.1, [])
        window.frame(0.1, [])
        stopped = world.hash()
        assert (world.tick, window.paused, has_banner(window)) == (3, True, True)
        window.frame(0.1, [key("p")])
        assert (world.tick, window.paused, has_banner(window)) == (9, False, False)
        window.director.history.go_to(3)
        assert world.hash() == stopped

    code, _, told = command("run", scene_with(tmp_path, LOOP), "--record", "a.replay", in_window=session)
    assert (code, told.count("spore.kind.toml:1: Spawns led to spawns")) == (0, 1)
    code, said, _ = command("replay", "a.replay", "--json")
    assert (code, json.loads(said)["ticks"]) == (0, 3)


def test_so_does_a_command_of_the_game(tmp_path):
    window = window_on(scene_with(tmp_path, COUNTER))
    window.director.on_input = lambda controls: window.director.world.spawn("spore.kind.toml", 99, 99)
    window.frame(0.1, [])
    assert (window.director.world.tick, window.paused, has_banner(window)) == (0, True, True)


@pytest.mark.parametrize("flags", [["--json"], ["--out", "a.gif", "--size", "64x64"]])
def test_with_no_window_it_fails_and_writes_nothing(tmp_path, command, flags):
    code, said, told = command("run", scene_with(tmp_path, LOOP), "--save", "a.save", *flags)
    assert (code, said, "spore.kind.toml:1: Spawns led to spawns" in told.splitlines()[-1]) == (2, "", True)
    assert {path.suffix for path in tmp_path.iterdir()} == {".toml"}


def test_new_rules_for_an_old_save_come_with_the_zones_and_variables_that_they_read(tmp_path, command):
    scene = scene_with(tmp_path, COUNTER)
    world = tf.load_scene(scene).world
    world.vars["score"] = 7
    world.save("old.save")
    scene_with(
        tmp_path,
        '[states.a]\nwhen = [{ inside = "bank", do = [{ to = "world", add = { score = "world.rate" } }] }]',
    )
    scene.write_text(f"vars = {{ score = 0, rate = 5 }}\nzones.bank = [0, 0, 640, 288]\n{scene.read_text()}")
    command("run", scene, "--json", "--ticks", 1, "--load", "old.save", "--update-kinds", "--save", "b.save")
    assert tf.World.load("b.save").vars["score"] == 12


def test_a_window_that_cannot_be_opened_is_said_so_and_the_run_is_recorded(tmp_path, command, monkeypatch):
    def refuse(*arguments):
        raise pygame.error("Couldn't find matching GLX visual")

    monkeypatch.setattr(pygame.display, "set_mode", refuse)
    code, said, told = command("run", scene_with(tmp_path, COUNTER), "--ticks", 3, "--size", "64x48")
    assert (code, "No window of 64 by 48 could be opened (Couldn't find" in told) == (0, True)
    assert ("a.gif" in said, (tmp_path / "a.gif").is_file()) == (True, True)
