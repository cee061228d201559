"""Game, Controls, Pen, History, and what a game's own code asks of its world."""

import gc
import random

import numpy as np
import pygame
import pytest
from PIL import Image
from skirmish import skirmish
from support import field, refusal

import tickfolk as tf
from tickfolk.adapters.pygame import InputReader, Pen
from tickfolk.api import history
from tickfolk.formats import stock


class Noting(tf.Game):
    def __init__(self, scene, pause_at=None):
        super().__init__(scene)
        self.calls, self.pause_at = [], pause_at

    def is_paused(self):
        return self.world.tick == self.pause_at

    def before_tick(self):
        self.calls.append(("before", self.world.tick))

    def after_tick(self, events):
        self.calls.append(("after", self.world.tick))


def test_a_game_advances_as_a_view_does_with_its_hooks_round_each_tick():
    game, view, dice = Noting(tf.load_scene("hunters")), tf.View(tf.load_scene("hunters")), random.Random(1)
    for _ in range(60):
        seconds = dice.random() / 10
        assert game.advance(seconds).counts() == view.advance(seconds).counts()
    assert (game.world.hash(), game.view.image().tobytes()) == (view.world.hash(), view.image().tobytes())
    assert game.calls == [call for t in range(view.world.tick) for call in (("before", t), ("after", t + 1))]


def test_a_pause_stops_ticks_and_sprites_within_a_frame_and_owes_nothing():
    game = Noting(tf.load_scene("workers"), pause_at=2)
    game.advance(0.2)
    still = game.view.image().tobytes()
    game.advance(0.2)
    assert (game.world.tick, game.view.image().tobytes()) == (2, still)
    game.pause_at = None
    game.advance(3 / game.world.tick_rate)
    assert game.world.tick == 5


def test_input_keeps_what_is_held_and_loses_no_tap():
    pygame.display.init()
    reader = InputReader()
    down, up = (
        lambda name, s=sort: pygame.Event(s, key=pygame.key.key_code(name))
        for sort in (pygame.KEYDOWN, pygame.KEYUP)
    )
    first = reader.read(
        [down("a"), down("space"), up("space"), pygame.Event(pygame.MOUSEBUTTONDOWN, pos=(3, 4), button=3)]
    )
    assert first == tf.Controls(["a", "mouse3"], ["a", "space", "mouse3"], (3, 4))
    assert (first.axis("a", "d"), first.down("space"), first.down("x")) == (-1, True, False)
    assert reader.read([]) == tf.Controls(["a", "mouse3"], [], (3, 4))
    assert reader.read([pygame.Event(pygame.WINDOWFOCUSLOST)]).held == frozenset()
    assert "list of keys" in refusal(tf.Controls, "left")


@pytest.mark.parametrize(
    ("call", "differing"),
    [
        (("box", 3.7, -5, 20.2, 30, "red"), 0),
        (("box", -1e9, 5, 1e10, 3, (0, 255, 0)), 0),
        (("text", (32, 24), "Hi\nyou", "gold", 14, (0.5, 0.5)), 0),
        (("image", -30, -10, 80, 40, Image.new("RGBA", (4, 4), (255, 0, 0, 128))), 0),
        (("image", 10, 5, 20, 10, Image.new("P", (4, 4))), 0),
        (("image", -1e7, -1e7, 2e7, 2e7, Image.new("L", (2, 2), 200)), 0),
        (("line", [(2, 2), (60, 2), (60, 40)], "#00ffff", 1), 0),
        (("box", 5, 5, 30, 30, (255, 0, 0, 100)), 0),
        (("polygon", [(-9, 3), (50, 9), (20, 70)], (0, 0, 0, 90)), 0),
        (("circle", (60, 24), 15, (9, 9, 200, 128), 3), 0),
        (("polygon", [(2, 3), (50, 9), (20, 40)], "red"), 0.03),
        (("circle", (30, 24), 15, "white", 0), 0.04),
        (("circle", (-29_970, -39_976), 50_000, "white", 0), 0.04),
        (("circle", (30, 24), 1e9, (255, 0, 0, 100), 0), 0),
    ],
)
def test_both_pens_draw_alike(call, differing):
    surface, image = pygame.Surface((64, 48)), Image.new("RGB", (64, 48), (9, 60, 90))
    surface.fill((9, 60, 90))
    for pen in (Pen(surface), tf.Pen(image)):
        getattr(pen, call[0])(*call[1:])
    ours = pygame.surfarray.array3d(surface).swapaxes(0, 1).astype(int)
    assert (np.abs(ours - np.asarray(image)).max(axis=2) > 4).mean() <= differing
    assert (ours != (9, 60, 90)).any()


def test_a_see_through_shape_is_blended():
    image = Image.new("RGB", (9, 9), (0, 0, 200))
    tf.Pen(image).box(2, 2, 3, 3, (100, 0, 0, 51))
    assert sorted(image.getcolors()) == [(9, (20, 0, 160)), (72, (0, 0, 200))]


def test_text_is_as_wide_as_it_measures():
    image = Image.new("RGBA", (200, 60))
    tf.Pen(image).text((10, 0), "a\nMuch wider", size=20)
    left, _, right, _ = image.getbbox()
    assert right - left == pytest.approx(tf.Pen.measure("a\nMuch wider", 20), abs=5)


@pytest.mark.parametrize("seed", range(6))
def test_a_history_lands_on_every_tick_through_any_mix_of_play_and_rewinding(seed, monkeypatch):
    monkeypatch.setattr(history, "_MOST_KEPT", 5)
    world, dice = skirmish(seed), random.Random(seed)
    recording = world.record() if seed % 2 else None
    kept, other, hashes = tf.History(world), tf.History(world), {0: world.hash()}
    for _ in range(150):
        if dice.random() < 0.1:
            kept.go_to(tick := dice.randint(*kept.exact_span))
            assert (world.tick, world.hash()) == (tick, hashes[tick])
        if dice.random() < 0.5:
            world.actors()[0].go_to(world.random() * 200 + 40, 60)
        world.step()
        for one in dice.sample([kept, other], 2):
            one.note()
        hashes[world.tick] = world.hash()
        assert kept.span == (0, world.tick)
    other.go_to(tick := other.exact_span[0] + (other.exact_span[1] > other.exact_span[0]))
    assert world.hash() == hashes[tick]
    assert recording is None or (recording.ticks, recording.verify()) == (tick, None)


def test_a_history_that_missed_ticks_starts_afresh_rather_than_go_wrong():
    world = skirmish(1)
    kept = tf.History(world)
    for _ in range(10):
        world.step()
        kept.note()
    kept.go_to(2)
    for _ in range(3):
        world.actors()[0].hurt(1)
        world.step()
    now = world.hash()
    kept.go_to(8)
    assert (kept.span, world.hash()) == ((5, 5), now)


def test_a_dropped_history_logs_no_more_but_leaves_a_recording_running():
    plain, recorded = field(), field()
    recording = recorded.record()
    tf.History(plain), tf.History(recorded)
    gc.collect()
    recorded.step()
    assert (plain._simulation.log, recording.ticks) == (None, 1)


def test_every_stock_kind_is_made_again_from_its_dict():
    for kind in map(tf.load_kind, stock.stock_names("kind")):
        assert tf.make_kind(kind.name, kind.to_dict()) == kind
    tf.load_kind("arrow_tower").to_dict()["vars"].clear()
    assert tf.load_kind("arrow_tower").to_dict()["vars"] == {"cost": 40, "refund": 0.75, "reach": 190}


def test_a_worlds_kinds_are_the_newest_and_rewind_with_it():
    world, quick = field(), tf.make_kind("player", {"extends": "player", "speed": 999})
    world.spawn("player", 50, 50)
    before = world.snapshot()
    world.update_kinds(quick)
    assert (world.kinds["player"], "bullet" in world.kinds) == (quick, True)
    world.restore(before)
    assert world.kinds["player"] == tf.load_kind("player")


def test_an_actor_that_is_gone_still_knows_its_kind():
    actor = field().spawn("wanderer", 50, 50)
    actor.remove()
    assert (actor.kind, "is gone" in refusal(getattr, actor, "x")) == ("wanderer", True)


def test_why_says_how_long_is_left_until_a_drawn_time():
    world = field()
    actor = world.spawn(
        tf.make_kind("a", {"states": {"a": {"when": [{"after": ["1s", "9s"], "go": "b"}]}, "b": {}}}), 50, 50
    )
    world.step()
    ticks = round(actor.why().rules[0].conditions[0].left * 60)
    states = [(world.step(), actor.state)[1] for _ in range(ticks)]
    assert states[-2:] == ["a", "b"]


def test_kinds_that_nobody_has_yet_are_patched_too(tmp_path):
    def version(**speeds):
        world = field()
        for name, speed in speeds.items():
            world.spawn_many(tf.make_kind(name, {"speed": speed, "states": {"a": {}}}), [], [])
        return world

    version(old=1).save(tmp_path / "old.save")
    world = version(old=2, new=3)
    world.resume(tmp_path / "old.save", update_kinds=True)
    assert world.kinds == version(old=2, new=3).kinds


def test_resume_keeps_or_updates_the_rules_and_a_refusal_changes_nothing(tmp_path):
    def version(speed, **numbers):
        world = field()
        world.vars.update(numbers)
        world.spawn(tf.make_kind("imp", {"speed": speed, "states": {"a": {}}}), 50, 50)
        return world

    version(1, score=7).save(tmp_path / "old.save")
    for update, speed, numbers in ((False, 1, {"score": 7}), (True, 2, {"score": 7, "lives": 3})):
        world = version(2, score=0, lives=3)
        assert world.resume(tmp_path / "old.save", update_kinds=update) == ["imp"]
        assert (world.kinds["imp"].to_dict()["speed"], dict(world.vars)) == (speed, numbers)
    other = field(7, 7)
    before = other.hash()
    assert ("another level" in refusal(other.resume, tmp_path / "old.save"), other.hash()) == (True, before)
