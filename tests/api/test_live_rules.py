import pytest
from support import field, refusal, run

import tickfolk as tf
from tickfolk.formats import watching

GUNNER = """extends = "base"
[states.idle]
when = [{ signal = "fire", do = [{ spawn = "dart" }] }]
"""


def rules(power, more=""):
    """Each tick sets `power`, so that it tells which rules an actor follows."""
    return f"vars = {{ power = 0 }}\nwhen = [{{ do = [{{ set = {{ power = {power} }} }}] }}]\n[states.idle]\n{more}"


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.setattr(watching, "POLL_SECONDS", 0)
    monkeypatch.setattr("tickfolk.api.reloading._IDLE_SHARE", 0)
    monkeypatch.chdir(tmp_path)
    for name, text in (("base", rules(1)), ("dart", rules(10)), ("gunner", GUNNER)):
        save(name, text)


def save(name, text):
    with open(f"{name}.kind.toml", "w") as file:
        file.write(text)


def watched():
    world = field()
    gunner = world.spawn("gunner.kind.toml", 100, 100)
    return world, gunner, tf.Reloader(world, kinds=True)


def names(news):
    return sorted(kind.name for kind in news)


def powers(world):
    """Of the gunner, and of a dart that it spawns now."""
    world.signal("fire")
    run(world, 2)
    return world.actors("gunner")[0].vars["power"], world.actors("dart")[-1].vars["power"]


def commands_of_polling(world, reloader):
    version = world._simulation.version
    assert reloader.poll() == []
    return world._simulation.version - version


def test_what_a_kind_extends_and_spawns_is_watched_from_any_folder(tmp_path, monkeypatch):
    world, _, reloader = watched()
    assert (commands_of_polling(world, reloader), powers(world)) == (0, (1, 10))
    save("base", rules(2))
    assert (names(reloader.poll()), powers(world)) == (["gunner"], (2, 10))
    save("dart", rules(20))
    monkeypatch.chdir(tmp_path.parent)
    assert (names(reloader.poll()), powers(world)) == (["dart"], (2, 20))
    assert world.actors("dart")[0].vars["power"] == 20
    assert commands_of_polling(world, reloader) == 0


def test_kinds_are_watched_only_when_asked():
    world, _, _ = watched()
    view = tf.View(tf.Scene(world))
    save("base", rules(2))
    assert commands_of_polling(world, tf.Reloader(view)) == 0
    assert (names(tf.Reloader(view, kinds=True).poll()), powers(world)) == (["gunner"], (2, 10))
    assert "kinds=True" in refusal(tf.Reloader, world)
    assert "a View or a World" in refusal(tf.Reloader, tf.Animator(), kinds=True)
    assert "Give True" in refusal(tf.Reloader, world, kinds=["gunner"])


def test_a_save_that_changes_nothing_gives_no_command_and_one_that_moves_lines_no_new_state():
    world, gunner, reloader = watched()
    before = world.hash()
    save("gunner", GUNNER + "# a remark\n")
    assert commands_of_polling(world, reloader) == 0
    save("gunner", "\n" + GUNNER)
    assert (names(reloader.poll()), gunner.why().rules[1].line, world.hash()) == (["gunner"], 4, before)
    assert commands_of_polling(world, reloader) == 0


def test_an_edit_can_be_undone():
    world, _, reloader = watched()
    for power in (2, 1, 2):
        save("base", rules(power))
        assert (names(reloader.poll()), powers(world)) == (["gunner"], (power, 10))
        assert commands_of_polling(world, reloader) == 0


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("[states", "dart.kind.toml:1: This is not TOML"),
        (rules(20, "mvoe = 'fly'"), "dart.kind.toml:4: states.idle"),
        (rules(20, "move = 'tumble'"), "dart.kind.toml:4: The kind 'dart' has the move 'tumble'"),
        ("name = 'arrow'\n" + rules(20), "Put the name back"),
    ],
)
def test_a_broken_save_is_told_once_and_keeps_the_last_good_rules(text, words):
    world, _, reloader = watched()
    save("dart", text)
    (error,) = reloader.poll()
    assert words in str(error)
    assert (commands_of_polling(world, reloader), reloader.errors, powers(world)) == (0, [error], (1, 10))
    save("dart", rules(30))
    assert "dart" in names(reloader.poll())
    assert (reloader.errors, powers(world)) == ([], (1, 30))


def test_a_file_that_was_missing_mends_it_and_one_can_replace_a_stock_kind():
    world, gunner, reloader = watched()
    save("gunner", GUNNER.replace("dart", "bolt"))
    assert "bolt" in str(reloader.poll()[0])
    save("bolt", rules(5))
    assert (names(reloader.poll()), reloader.errors) == (["gunner"], [])
    save("gunner", GUNNER.replace("dart", "wanderer"))
    reloader.poll()
    save("wanderer", rules(7))
    reloader.poll()
    gunner.signal("fire")
    run(world, 2)
    assert world.actors("wanderer")[0].vars["power"] == 7


def test_a_new_kinds_broken_look_is_a_broken_save(tmp_path):
    (tmp_path / "a.scene.toml").write_text(
        '[grid]\nrows = "..."\n[[spawn]]\nkind = "gunner"\nat = [40, 16]\n'
    )
    reloader = tf.Reloader(tf.View(tf.load_scene("a.scene.toml")), kinds=True)
    (tmp_path / "bolt.look.toml").write_text("[sheet")
    save("bolt", rules(5))
    save("gunner", GUNNER.replace("dart", "bolt"))
    assert "bolt.look.toml:1" in str(reloader.poll()[0])


def test_old_rules_that_come_back_are_updated_at_the_next_poll_without_reading(monkeypatch):
    world, _, reloader = watched()
    old, snapshot = tf.load_kind("gunner.kind.toml"), world.snapshot()
    save("base", rules(2))
    save("dart", rules(20))
    monkeypatch.setattr(watching, "POLL_SECONDS", 1000)
    reloader.poll()
    monkeypatch.delattr("tickfolk.api.live_rules.read_kind")
    world.restore(snapshot)
    assert (commands_of_polling(world, reloader), powers(world)) == (1, (2, 20))
    late = world.spawn(old, 200, 200)
    assert [commands_of_polling(world, reloader) for _ in range(2)] == [1, 0]
    world.step()
    assert late.vars["power"] == 2


def test_a_kind_that_python_spawns_later_is_watched_and_never_set_back(monkeypatch):
    world = field()
    reloader = tf.Reloader(world, kinds=True)
    monkeypatch.setattr(watching, "POLL_SECONDS", 1000)
    reloader.poll()
    first = world.spawn("dart.kind.toml", 100, 100)
    reloader.poll()
    save("dart", rules(20))
    second = world.spawn("dart.kind.toml", 200, 100)
    reloader.poll()
    world.step()
    assert (first.vars["power"], second.vars["power"]) == (20, 20)


def test_rules_that_the_game_made_itself_are_left_alone():
    world, _, reloader = watched()
    reloader.poll()
    world.update_kinds(tf.make_kind("dart", {"vars": {"power": 99}, "states": {"idle": {}}}))
    assert (commands_of_polling(world, reloader), powers(world)) == (0, (1, 99))


def test_new_rules_that_pass_a_bound_are_news_and_can_be_mended():
    world, _, reloader = watched()
    save("gunner", 'start = "boom"\n[states.boom]\nenter = [{ spawn = "gunner" }]\n')
    kind, error = reloader.poll()
    assert (kind.name, "Spawns led to spawns" in str(error)) == ("gunner", True)
    save("gunner", GUNNER)
    assert (names(reloader.poll()), powers(world)) == (["gunner"], (1, 10))
