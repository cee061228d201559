import pygame
import pytest
from tools.viewer.driving import click, key, scene_with, window_on

import tickfolk as tf
from tickfolk.api import history
from tickfolk.tools.viewer import inspector, pane

SIZE = (1280, 720)
BLINKER = (
    '[states.a]\nwhen = [{ after = "116ms", go = "b" }]\n[states.b]\nwhen = [{ after = "116ms", go = "a" }]\n'
)


def pick(window, actor, button=1):
    window.frame(0, click(window.director.camera.to_screen(actor.x, actor.y - 4), button))
    assert window.picked == actor


def spot_of(window, change):
    shown = window.inspector.changes
    place = next(i for i, row in enumerate(shown.shown) if row.link == change)
    return 100, shown.box[1] + pane.PADDING + pane.ROW_HEIGHT * place + 5


def play(window, ticks, keys=lambda tick: []):
    """Returns the hash at each tick."""
    world, hashes = window.director.world, {}
    draw, window._draw = window._draw, lambda: None
    for _ in range(ticks):
        window.frame(1 / world.tick_rate, keys(world.tick))
        hashes[world.tick] = world.hash()
    window._draw = draw
    return hashes


@pytest.fixture
def few_snapshots(monkeypatch):
    monkeypatch.setattr(history, "_MOST_KEPT", 4)


@pytest.mark.parametrize("recorded", [False, True])
def test_a_click_on_a_change_lands_on_its_tick_between_snapshots(few_snapshots, recorded, monkeypatch):
    window = window_on("hunters", SIZE)
    world = window.director.world
    recording = world.record() if recorded else None
    window.director.history = history.History(world)
    hashes = play(window, 200, lambda tick: [key("d", tick % 40 < 20), key("s", tick % 30 < 10)])
    hunter = max(world.actors("hunter"), key=lambda actor: (actor.x > 600, actor.why().changes[-1].tick))
    monkeypatch.setattr(window.director, "on_input", lambda controls: pressed.extend(controls.pressed))
    pressed = []
    pick(window, hunter, button=3)
    for change in hunter.why().changes[:-3:-1]:
        assert change.tick not in [snapshot.tick for snapshot in window.director.history._kept]
        window.frame(0.1, click(spot_of(window, change)))
        assert (world.tick, world.hash(), hunter.state) == (change.tick, hashes[change.tick], change.after)
        assert (window.paused, window.picked) == (True, hunter)
    assert pressed == ["mouse3"]
    window.director.history.go_to(199)
    assert world.hash() == hashes[199]
    window.director.history.go_to(77)
    again = play(window, 30, lambda tick: [key("p")] * (tick == 77))
    window.director.history.go_to(101)
    assert (window.director.history.span, world.hash()) == ((0, 107), again[101])
    assert not recorded or (recording.ticks, recording.verify()) == (101, None)


def test_a_change_that_the_game_made_is_landed_on_too(few_snapshots, tmp_path):
    window = window_on(scene_with(tmp_path, "[states.a]\n[states.b]\n"), SIZE)
    world = window.director.world
    (imp,) = world.actors()
    play(window, 13)
    imp.state = "b"
    imp.hurt(1)
    play(window, 20)
    pick(window, imp)
    window.frame(0, click(spot_of(window, imp.why().changes[0])))
    assert (world.tick, imp.state, imp.health) == (13, "b", 100)


def test_one_who_is_gone_can_be_rewound_to_but_not_beyond_the_buffer(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    window = window_on(scene_with(tmp_path, BLINKER), SIZE)
    (imp,) = window.director.world.actors()
    play(window, 10)
    window.frame(0, [key("f5"), key("f9")])
    play(window, 10)
    pick(window, imp)
    early, late = imp.why().changes
    imp.remove()
    window.frame(0, [key("p")])
    assert window.inspector.rules.rows[0].text == "Actor 1 (imp) is gone"
    assert {row.link for row in window.inspector.changes.rows} == {None, late}
    window.frame(0, click(spot_of(window, late)))
    assert (window.director.world.tick, imp.state, early.tick) == (14, "a", 7)


def test_long_rules_wrap_and_many_scroll_in_their_colours(tmp_path):
    long = " + ".join(["health"] * 30)
    rules = "".join(
        f'{{ if = "{long} > {1000 * n}", do = [{{ event = "{"e" * 99}" }}] }},\n' for n in range(12)
    )
    window = window_on(scene_with(tmp_path, f"[states.a]\nwhen = [\n{rules}]\n"), SIZE)
    pick(window, window.director.world.actors()[0])
    shown, zoom = window.inspector.rules, window.director.camera.zoom
    assert max(pane._width(row.text + row.note) for row in shown.rows) < shown.box[2] - 2 * pane.PADDING
    assert "".join(row.text for row in shown.rows).replace(" ", "").count(long.replace(" ", "")) == 12
    assert [(row.label, row.color) for row in shown.rows if row.label] == [
        *[("yes", inspector.HOLDS)] * 3,
        *[("no", inspector.FAILS)] * 9,
    ]
    assert shown.box[1] + shown.box[3] < window.inspector.changes.box[1] < 720 - 24
    assert not any(row.note == "imp.kind.toml:14" for row in shown.shown)
    window.frame(
        0,
        [pygame.Event(pygame.MOUSEMOTION, pos=(99, 99), rel=(0, 0)), pygame.Event(pygame.MOUSEWHEEL, y=-99)],
    )
    assert any(row.note == "imp.kind.toml:14" for row in shown.shown)
    assert window.director.camera.zoom == zoom


def test_only_the_picked_actor_is_asked_and_no_fingerprint_is_taken(monkeypatch):
    asked, why = set(), tf.Actor.why
    monkeypatch.setattr(tf.Actor, "why", lambda actor: asked.add(actor) or why(actor))
    window = window_on("monk", SIZE)
    window.frame(0.1, [])
    assert (asked, set(window.director.history._steps)) == (set(), {(b"",)})
    actor = window.director.world.actors()[7]
    pick(window, actor)
    window.frame(0.1, [])
    assert asked == {actor}
    window.frame(0, click((1270, 5)))
    assert window.picked is None


@pytest.mark.parametrize("recorded", [False, True])
def test_old_commands_are_forgotten_but_the_slider_still_reaches_their_ticks(
    few_snapshots, recorded, monkeypatch
):
    monkeypatch.setattr(history, "_MOST_STEP_BYTES", 40_000)
    window = window_on("hunters")
    world = window.director.world
    recording = world.record() if recorded else None
    kept = window.director.history = history.History(world)
    hashes = play(window, 200, lambda tick: [key("d", tick % 40 < 20), key("s", tick % 30 < 10)])
    first, last = kept.exact_span
    assert (kept.span, last) == ((0, 200), 200) and 100 < first < 199 and len(kept._steps) < 100
    assert recorded or not any(snapshot._recorded[1] for snapshot in kept._kept)
    for wanted, reached in ((199, 199), (first + 1, first + 1), (5, first)):
        kept.go_to(wanted)
        assert (world.tick, world.hash()) == (reached, hashes[reached])
    kept.go_near(0)
    again = play(window, 20, lambda tick: [key("a")])
    kept.go_to(7)
    assert (kept.exact_span, world.hash()) == ((0, 20), again[7])
    assert not recorded or (recording.ticks, recording.verify()) == (7, None)


@pytest.mark.parametrize("keys", ["", "p"])
def test_a_window_that_waits_or_is_paused_logs_nothing(keys):
    window = window_on("hunters")
    window.frame(0, [key(name, down) for name in keys for down in (True, False)])
    log = window.director.world._simulation.log
    before = log.mark
    play(window, 5)
    assert log.mark is before
