"""`tickfolk new --game`: each demo as a game of one's own, which needs nothing private and nothing from stock."""

import ast
import json
import re
import sys
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import Mock

import numpy as np
import pygame
import pytest
import screens
from PIL import Image
from test_references import EXPORTED, INTERNAL
from tools.viewer.driving import click, key, window_on

import tickfolk as tf
from tickfolk import templates
from tickfolk.formats import checks, stock, watching
from tickfolk.templates import main as loop
from tickfolk.tools.commands.scaffold import GAMES, write_game
from tickfolk.tools.shows.launcher import open_show

SOURCE = Path(tf.__file__).parent
ON_THE_PUBLIC_API = ("templates", "tools/demos", "tools/viewer")
EDIT = re.compile(
    r"^\| `([\w/.]+\.(?:toml|py))` \| `([^`]+)` \| `([^`]+)`(?: and a line `([^`]+)`)? \|", re.M
)


@pytest.fixture(autouse=True)
def paths(monkeypatch):
    monkeypatch.setattr(sys, "path", [*sys.path])
    monkeypatch.setattr(watching, "POLL_SECONDS", 0)
    monkeypatch.setattr("tickfolk.api.reloading._IDLE_SHARE", 0)


@pytest.fixture(params=GAMES)
def main(request, tmp_path):
    return write_game(tmp_path / "my игра" / request.param, "pygame", request.param)


def own(main):
    return open_show(str(main), None, None, {})


def change(file, old, new):
    text = file.read_text(encoding="utf-8")
    assert text.count(old) == 1, (file, old)
    file.write_text(text.replace(old, new), encoding="utf-8")


def picture(game):
    game.before_draw()
    game.draw(tf.Pen(image := game.view.image()))
    return np.asarray(image)


def private_uses(source):
    """Imports that are not of the public API, but for those in annotations; and private members of other objects."""
    tree = ast.parse(source)
    tree.body = [node for node in tree.body if not ast.unparse(node).startswith("if TYPE_CHECKING")]
    allowed = tuple(f"tickfolk.{folder.replace('/', '.')}" for folder in ON_THE_PUBLIC_API)
    for node in ast.walk(tree):
        if isinstance(node, ast.ImportFrom | ast.Import):
            for alias in node.names:
                name = f"{node.module}.{alias.name}" if isinstance(node, ast.ImportFrom) else alias.name
                is_ours = name.startswith("tickfolk.") and not name.startswith(allowed)
                if is_ours and name.removeprefix("tickfolk.") not in EXPORTED:
                    yield name
        elif isinstance(node, ast.Attribute):
            is_private = re.fullmatch(r"_(?!_|replace$|asdict$|fields$)\w+", node.attr)  # but a named tuple's
            if (is_private and ast.unparse(node.value) != "self") or any(
                node.attr in i for i in INTERNAL.values()
            ):
                yield ast.unparse(node)


@pytest.mark.parametrize("folder", ON_THE_PUBLIC_API)
def test_nothing_private_is_used(folder):
    files = list((SOURCE / folder).rglob("*.py"))
    assert len(files) > 5
    assert [
        (file.name, use) for file in files for use in private_uses(file.read_text(encoding="utf-8"))
    ] == []


def test_that_search_finds_what_is_private():
    code = "import tickfolk.core\nfrom tickfolk.core import rng\nfrom tickfolk import World\n"
    code += "w._simulation, self._own, look.find"
    assert list(private_uses(code)) == ["tickfolk.core", "tickfolk.core.rng", "w._simulation", "look.find"]


def test_a_copy_plays_as_the_demo_does_and_reads_nothing_from_stock(main, monkeypatch, tmp_path):
    def play(director):
        for tick in range(240):
            director.on_input(tf.Controls(["d", "space"][: tick // 60 % 3], ["2"] * (tick == 5), (700, 300)))
            director.advance(1 / director.world.tick_rate)
        return director.world.hash(), picture(director)

    state, image = play(open_show(main.parent.name, None, None, {}))
    monkeypatch.setattr(stock, "STOCK", tmp_path / "absent")
    copy = own(main)
    own_state, own_image = play(copy)
    assert (own_state, (own_image == image).all()) == (state, True)
    assert all(main.parent in file.parents for file in copy.scene.sounds.values())
    for file in main.parent.glob("*.py"):
        assert not re.search(r"tickfolk\.(?!adapters\.pygame)\w", file.read_text(encoding="utf-8")), file


def test_a_copy_passes_the_check_and_names_its_schemas(main):
    assert {finding.code for finding in checks.check(main.parent)} <= {"unsent-signal"}
    for path in [
        main.with_name("level.scene.toml"),
        *main.parent.glob("kinds/*"),
        *main.parent.glob("looks/*.toml"),
    ]:
        first, rest = path.read_text(encoding="utf-8").split("\n", 1)
        assert (path.parent / first.removeprefix("#:schema ")).is_file() and "artwork" not in rest


def test_a_copy_runs_in_its_own_window(main, tmp_path):
    screens.play(main, "pygame", tmp_path / "last.png")
    last = np.asarray(Image.open(tmp_path / "last.png").convert("RGB"), int)
    assert (
        0.7 < (np.abs(last - picture(own(main))).max(axis=2) < 8).mean() < 1
    )  # all but the help, and what moved


def test_each_change_that_its_readme_suggests_changes_the_game(main):
    def state():
        game = own(main).game
        return game.world.hash(), game.world.kinds, game.camera.zoom, getattr(game, "people", None)

    readme = main.with_name("README.md").read_text(encoding="utf-8")
    edits = EDIT.findall(readme)
    assert len(edits) == 4
    for name, old, new, line in edits:
        before = state()
        change(main.parent / name, old, new + f"\n{line}" * bool(line))
        assert state() != before, name
    for name in set(re.findall(r"`([\w/.]+\.(?:py|toml|tmx|tsx|txt|png))`", readme)):
        assert (main.parent / name).exists() or re.search("ogre|dragon", name)


def test_a_copy_enters_its_scene_again_as_a_next_level(main):
    def play(game):
        for _ in range(90):
            game.on_input(tf.Controls(["d"]))
            game.advance(1 / game.world.tick_rate)
        return game.world.hash(), picture(game).tobytes()

    game = own(main).game
    first = play(game)
    game.enter(tf.load_scene(main.with_name("level.scene.toml")))
    assert play(game) == first


def test_its_own_loop_shows_a_mistake_and_survives_r_and_a_window_that_fails(tmp_path, monkeypatch):
    monkeypatch.setattr(loop, "__file__", write_game(tmp_path, "pygame", "survivors"))
    monkeypatch.setattr(
        loop, "draw_notices", lambda _, game, __, errors: told.append((game.world.tick, len(errors)))
    )
    told, ghoul = [], tmp_path / "kinds/ghoul.kind.toml"

    def frames():
        yield [key("d")]
        change(ghoul, "speed =", "sped =")
        yield from ([], [key("r")])
        change(ghoul, "sped =", "speed =")
        yield from ([], [key("r")], [], [key("escape")])

    monkeypatch.setattr(pygame.event, "get", frames().__next__)
    monkeypatch.setattr(pygame.time, "Clock", lambda: SimpleNamespace(tick=lambda rate: 100))
    loop.play(loop.new_game())
    assert told == [(6, 0), (12, 1), (18, 1), (24, 0), (0, 0)]
    monkeypatch.setattr(pygame.display, "set_mode", Mock(side_effect=pygame.error("x11 not available")))
    with pytest.raises(SystemExit, match="No window could be opened: x11"):
        loop.play(loop.new_game())


def test_its_own_loop_silences_a_scene_that_the_game_leaves(monkeypatch):
    game, speakers = tf.Game(tf.load_scene("workers")), [Mock(), Mock()]

    def frames():
        yield []
        game.enter(tf.load_scene("workers"))
        yield from ([], [key("escape")])

    monkeypatch.setattr(loop, "Speaker", Mock(side_effect=speakers))
    monkeypatch.setattr(pygame.event, "get", frames().__next__)
    loop.play(game)
    assert [speaker.stop.call_count for speaker in speakers] == [1, 0]


@pytest.mark.parametrize("hook", ["on_input", "before_tick", "after_tick", "before_draw", "draw"])
@pytest.mark.parametrize("fault", ["nothing", "self.world.spawn('bat', 'a', 1)"])
def test_a_fault_in_a_hook_pauses_the_window_and_names_its_line_once(hook, fault, tmp_path, capsys):
    (tmp_path / "main.py").write_text(
        f"import tickfolk as tf\nclass G(tf.Game):\n def {hook}(self, *_):\n  {fault}\n"
        "def new_game(seed): return G(tf.load_scene('hunters'))"
    )
    window = window_on(tmp_path / "main.py")
    for _ in range(3):
        window.frame(0.1, [key("a")])
    told = capsys.readouterr().err
    assert (window.paused, told.count("Traceback"), told.count("main.py:4: ")) == (True, 1, 1)


def test_the_window_uses_a_games_own_advance_and_still_rewinds_it(tmp_path):
    (tmp_path / "main.py").write_text(
        "import tickfolk as tf\nclass G(tf.Game):\n def advance(self, s): return super().advance(s / 2)\n"
        "def new_game(seed): return G(tf.load_scene('hunters'))"
    )
    window = window_on(tmp_path / "main.py")
    window.frame(0.1, [key("a")])
    assert window.director.history.exact_span == (0, 3)


def test_a_look_that_only_the_hud_uses_is_reloaded_too(tmp_path):
    window = window_on(write_game(tmp_path, "pygame", "platformer"))
    window.frame(0, [])
    heart = tmp_path / "looks/heart.png"
    Image.new("RGBA", Image.open(heart).size, "blue").save(heart)
    window.frame(0, [])
    assert window.screen.get_at((30, 34))[:3] == (0, 0, 255)


def test_a_monster_is_added_as_the_readme_says(tmp_path):
    main = write_game(tmp_path, "pygame", "survivors")
    (tmp_path / "kinds/ogre.kind.toml").write_bytes((tmp_path / "kinds/ghoul.kind.toml").read_bytes())
    change(tmp_path / "kinds/night.kind.toml", 'spawn = "bat", chance = 0.6', 'spawn = "ogre"')
    change(tmp_path / "level.scene.toml", "[looks]\n", '[looks]\nogre = "ghoul"\n')
    game = own(main)
    for _ in range(60):
        game.step()
    assert game.view.sprite(game.world.actors("ogre")[0]).look.name == "ghoul"


def test_a_tower_is_added_as_the_readme_says_and_repriced_while_the_game_runs(tmp_path):
    main, kind = write_game(tmp_path, "pygame", "towers"), tmp_path / "kinds/keep.kind.toml"
    kind.write_bytes((tmp_path / "kinds/arrow_tower.kind.toml").read_bytes())
    change(
        tmp_path / "level.scene.toml",
        "[looks]\n",
        '[[spawn]]\nkind = "keep"\ncount = 0\n[looks]\nkeep = "arrow_tower"\n',
    )
    change(tmp_path / "building.py", "BUILDINGS = (", 'BUILDINGS = ("keep", ')
    change(tmp_path / "hud.py", '    "sell": (', '    "keep": ("7", "Keep", "New."),\n    "sell": (')
    window = window_on(main, (1280, 720), live_rules=True)
    game = window.director.game
    window.frame(0.1, [key("7")])
    gold = game.world.vars["gold"]
    change(kind, "cost = 40", "cost = 7")
    window.frame(0.1, click(game.camera.to_screen(*game.builder.middle((54, 22)))))
    assert (len(game.world.actors("keep")), game.world.vars["gold"], game.builder.offers["keep"].cost) == (
        1,
        gold - 7,
        7,
    )


def test_two_people_can_play_artillery(tmp_path):
    main = write_game(tmp_path, "pygame", "artillery")
    change(tmp_path / "game.py", '("red",)', '("red", "blue")')
    game = own(main).game
    game.world.vars["turn_seconds"] = 1
    while game.world.vars["turn"] == 1:
        game.step()
    game.on_input(tf.Controls(pressed=["3"]))
    for _ in range(60):
        game.step()
    assert (game.world.vars["weapon"], "weighed" in game.world.vars) == (2, False)


def test_r_reads_the_python_again_and_a_mistake_in_it_leaves_the_game_running(tmp_path, capsys):
    window = window_on(write_game(tmp_path, "pygame", "platformer"))
    window.frame(0.1, [key("d")])
    change(tmp_path / "game.py", "BLINK_TICKS = 4", "BLINK_TICKS = (")
    window.frame(0.1, [key("r")])
    assert (window.director.world.tick, "SyntaxError" in capsys.readouterr().err) == (12, True)
    change(tmp_path / "game.py", "BLINK_TICKS = (", "BLINK_TICKS = 40")
    change(tmp_path / "game.py", "arrows or WASD", "Keys:")
    window.frame(0, [key("r")])
    assert (window.director.world.tick, window.director.help[:5]) == (0, "Keys:")


ROOMS = """
import pygame
import tickfolk as tf

class Rooms(tf.Game):
    seconds = script = history = waits = "names that the window also uses"

    def after_tick(self, events):
        if self.scene.title != "Workers" and self.world.tick == 10:
            self.enter(tf.load_scene("workers"))
            self.scene.title = "Workers"

def new_game(seed):
    return Rooms(tf.load_scene("hunters", seed))
"""


def test_the_window_follows_a_game_into_another_scene_and_rewinds_there(tmp_path):
    (tmp_path / "main.py").write_text(ROOMS)
    window = window_on(tmp_path / "main.py")
    for _ in range(6):
        window.frame(0.1, [key("a")])
    window.director.history.go_to(9)
    window.frame(0, [])
    assert (window.director.world.tick, pygame.display.get_caption()[0]) == (9, "Workers - tickfolk")


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("", "no function `new_game`"),
        ("def new_game(seed): return 3", "returned 3"),
        ("import tickfolk as tf\nclass G(tf.Game):\n def __init__(self, s): pass\nnew_game = G", "super"),
        (None, "no file 'main.py'"),
    ],
)
def test_a_file_that_is_no_game_is_refused_with_advice(code, words, tmp_path):
    if code is not None:
        (tmp_path / "main.py").write_text(code)
    with pytest.raises(tf.TickfolkError, match=words):
        own(tmp_path / "main.py")


def test_a_replay_runs_no_python_unless_that_is_named(tmp_path):
    def command(*arguments):
        return screens.python("-m", "tickfolk", *arguments, cwd=tmp_path)

    (tmp_path / "main.py").write_text(ROOMS + "open('ran', 'w').close()")
    assert (
        json.loads(command("run", "main.py", "--json", "--ticks", 5, "--seed", 3, "--record", "a.replay"))[
            "ticks"
        ]
        == 5
    )
    assert tf.World.load(tmp_path / "a.replay").seed == 3
    (tmp_path / "ran").unlink()
    for flags, runs in (([], False), (["--scene", "main.py"], True)):
        command("replay", "a.replay", "--out", "a.png", *flags)
        assert (tmp_path / "ran").exists() == runs


def test_an_unknown_game_another_engine_and_a_used_folder_are_refused(tmp_path):
    (tmp_path / "main.py").write_text("mine")
    for engine, game, words in (
        ("pygame", "tower", "Did you mean 'towers'"),
        ("arcade", "towers", "written for pygame"),
        ("pygame", "towers", "main.py here already"),
    ):
        with pytest.raises(tf.TickfolkError, match=words):
            write_game(tmp_path, engine, game)
    assert [path.name for path in tmp_path.iterdir()] == ["main.py"]


def test_every_template_can_be_written():
    assert {path.parent.name for path in Path(templates.__file__).parent.glob("*/game.py")} == set(GAMES)
