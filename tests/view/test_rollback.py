import importlib.util
from pathlib import Path

import numpy as np
import pytest
from sim.random_games import game_of
from support import ROOT, field, look_of
from view.shows import DUMMY, GREY, RED, block, labels, staged

import tickfolk as tf
from tickfolk.view.sound_router import SoundRouter

CLIPS = {"idle": {"frames": [0, 1, 2], "fps": 9}, "walk": {"frames": [3, 4, 5], "fps": 7}}
SWING = {"frames": list(range(8)), "fps": 20, "loop": False, "events": {"whoosh": 1}}
LOOK = look_of(clips=CLIPS | {"swing": SWING})
FIGHTER = tf.make_kind(
    "fighter",
    {
        "speed": 120,
        "states": {
            "free": {"when": [{"signal": "go", "go": "swing"}]},
            "swing": {"action": "swing", "when": [{"after": "0.4s", "go": "free"}]},
        },
    },
)
COSMETICS = {
    "events": {
        "hit": {"flash": "red", "number": "gold", "look": "puff", "shake": 3},
        "die": {"look": "puff"},
    },
    "statuses": {"poison": {"tint": "green", "look": "spark"}, "slow": {"tint": "blue"}},
    "bars": {"anyone": True},
}


def listener(view):
    """Returns what plays events, and the list of what has been heard."""
    view.scene.sounds = {name: Path(name) for name in ("hit", "die", "shot", "whoosh")}
    router, heard = SoundRouter(view), []
    return lambda events: router.play(events, lambda path, *_: heard.append(path.name)), heard


@pytest.mark.parametrize("seed", (1, 4, 5, 8))
def test_constant_rollback_of_a_random_game_is_neither_seen_nor_heard(seed):
    game = game_of(seed)

    def frames(depth):
        world = game.start()
        view = tf.View(tf.Scene(world, dict.fromkeys(game.kinds, LOOK), cosmetics=COSMETICS), smoothing=0.1)
        (play, heard), snapshots = listener(view), []
        for tick in range(1, 41):
            snapshots.append(world.snapshot())
            if depth:
                world.restore(snapshots[max(tick - 1 - depth, 0)])
            while world.tick < tick:
                play(game.play(world) or tf.Events())
            play(view.catch_up(1 / world.tick_rate))
            yield world.hash(), view.image((160, 120)).tobytes(), len(view.animator), list(heard)

    assert list(frames(4)) == list(frames(0))


def test_a_sprite_keeps_its_tint_label_and_attachments_though_the_kinds_are_numbered_anew():
    actor, view = staged()
    world, sprite = view.world, view.sprite(actor)
    empty = field().snapshot()
    sprite.tint, sprite.label = RED, "me"
    (hat := view.animator.add(block(RED))).attach(sprite)
    before = world.snapshot()
    world.spawn("guard", 300, 300, team="late")
    view.catch_up()
    world.restore(before)
    world.spawn("chaser", 300, 300)
    view.catch_up()
    assert (view.sprite(actor), sprite.tint, sprite.label, hat.parent) == (sprite, RED, "me", sprite)
    assert sorted(one.look.name for one in view.animator if one not in (sprite, hat)) == ["chaser"]
    world.restore(empty)
    view.catch_up()
    assert len(view.animator) == 0


def test_asking_for_a_sprite_while_ticks_are_made_again_disturbs_no_other():
    actor, view = staged(FIGHTER, LOOK)
    world, before = view.world, view.world.snapshot()

    def make_ticks():
        for tick in range(12):
            if tick == 3:
                actor.signal("go")
                world.spawn(FIGHTER, 200, 200)
            world.step()
            view.sprite(actor), view.sprites(world.actors()), view.actor_at(5, 5)
            yield

    for _ in make_ticks():
        view.catch_up(1 / 60)
    shown = [(sprite, sprite.clip, sprite.frame) for sprite in view.animator]
    world.restore(before)
    list(make_ticks())
    assert not view.catch_up().named("whoosh")
    assert [(sprite, sprite.clip, sprite.frame) for sprite in view.animator] == shown
    assert shown[0][1:] == ("swing", 3)


def test_a_wrong_guess_restarts_no_walk_and_a_late_swing_is_shown_where_it_is():
    actor, view = staged(FIGHTER, LOOK)
    world, sprite = view.world, view.sprite(actor)
    actor.velocity = (120, 0)
    for _ in range(5):
        view.advance(1 / 60)
    before = world.snapshot()
    for _ in range(12):
        view.advance(1 / 60)
    frame = sprite.frame
    world.restore(before)
    for tick in range(12):
        actor.velocity = (0 if tick == 4 else 120, 0)
        world.step()
    view.catch_up()
    assert (sprite.clip, sprite.frame) == ("walk", frame) != ("walk", 3)
    world.restore(before)
    actor.velocity = (0, 0)
    actor.signal("go")
    for _ in range(12):
        world.step()
    assert len(view.catch_up().named("whoosh")) == 1
    assert (sprite.clip, sprite.frame) == ("swing", 3)


def test_loading_an_earlier_moment_winds_a_timed_clip_back():
    actor, view = staged(FIGHTER, LOOK, events={"hit": {"number": "red"}})
    actor.signal("go")
    for _ in range(8):
        view.advance(1 / 60)
    before, frame = view.world.snapshot(), view.sprite(actor).frame
    actor.hurt(1)
    for _ in range(16):
        view.advance(1 / 60)
    assert view.sprite(actor).frame != frame and labels(view) == ["1"]
    view.world.restore(before)
    view.catch_up()
    assert (view.sprite(actor).frame, labels(view)) == (frame, [])


def remade(hurts):
    """What is heard and numbered as ticks 1 to 6 are made again and again. Each time, some are hurt at some ticks."""
    first, view = staged(events={"hit": {"number": {"for": "9s"}}})
    world, (play, heard) = view.world, listener(view)
    actors, before = [first, world.spawn(DUMMY, 90, 80), world.spawn("guard", 30, 80)], world.snapshot()
    for each in hurts:
        world.restore(before)
        for tick in range(6):
            for who in (who for at, who in each if at == tick):
                actors[who].hurt(1)
            play(world.step())
        view.catch_up(1 / 60)
    assert len(labels(view)) == len(heard)
    return len(heard)


@pytest.mark.parametrize(
    ("hurts", "times"),
    [
        ([[(2, 0)]] * 3, 1),
        ([[(2, 0)], [(3, 0)], [(5, 0)]], 1),  # it slips later
        ([[(2, 0)], [], [(2, 0)]], 1),  # it is undone, and then happens after all
        ([[], [(2, 0)]], 1),  # it is learnt late
        ([[(2, 0)], [(2, 1)]], 1),  # to another of the kind
        ([[(2, 0)], [(2, 0), (4, 0)]], 2),
        ([[(2, 0)], [(2, 2)]], 2),
    ],
)
def test_an_event_sounds_and_shows_once_however_often_its_tick_is_made(hurts, times):
    assert remade(hurts) == times


@pytest.mark.parametrize(("ticks", "shown", "times"), [(60, 0, 1), (61, 0, 2), (15, 1, 1), (16, 1, 2)])
def test_after_a_long_way_back_or_a_rewind_that_is_seen_all_is_heard_again(ticks, shown, times):
    actor, view = staged()
    (play, heard), before = listener(view), view.world.snapshot()
    for _ in range(2):
        view.world.restore(before)
        actor.hurt(1)
        for _ in range(ticks):
            play(view.advance(1 / 60) if shown else view.world.step())
    assert heard == ["hit"] * times


def test_an_event_that_keeps_slipping_into_the_newest_tick_sounds_once():
    actor, view = staged()
    (play, heard), before = listener(view), view.world.snapshot()
    for ticks in range(5, 9):
        view.world.restore(before)
        for _ in range(ticks):
            view.world.step()
        actor.hurt(1)
        play(view.world.step())
    assert heard == ["hit"]


def test_only_the_last_second_is_remembered():
    actor, view = staged()
    router = SoundRouter(view)
    view.scene.sounds = {"hit": Path("hit")}
    for _ in range(200):
        actor.hurt(0.1)
        router.play(view.world.step(), lambda *_: None)
    assert len(router._repeats._told) == 61


def test_a_clip_that_turns_out_to_have_begun_again_is_played_and_heard():
    actor, view = staged(DUMMY, LOOK)
    actor.play("swing")
    for _ in range(5):
        view.advance(0.25)
    before = view.world.snapshot()
    view.advance(4 / 60)
    view.world.restore(before)
    actor.play("swing")
    for _ in range(4):
        view.world.step()
    view.catch_up()
    assert len(view.advance(0.1).named("whoosh")) == 1


def test_a_sprite_follows_its_actor_into_another_slot():
    first, view = staged(statuses={"poison": {"look": "spark"}})
    world, before = view.world, view.world.snapshot()
    for learnt in (False, True):
        world.restore(before)
        if learnt:
            first.remove()
        world.step()
        (late := world.spawn(DUMMY, 90, 80)).do({"status": "poison"})
        view.catch_up()
        if not learnt:
            view.sprite(late).label = "me"
    assert (late._slot, view.sprite(late).label, len(view.animator)) == (0, "me", 2)
    assert view.actor_at(*view.camera.to_screen(90, 75)) == late
    late.do({"cure": "poison"})
    view.catch_up()
    assert len(view.animator) == 1


def test_a_look_into_the_future_shows_nothing_and_hides_nothing():
    actor, view = staged(events={"hit": {"number": "red"}})
    world, before = view.world, view.world.snapshot()
    for amount in (7, 1):
        world.restore(before)
        world.step()
        actor.hurt(amount)
        world.step()
    view.catch_up()
    assert labels(view) == ["1"]


def test_events_that_were_never_played_are_played_when_they_come_again():
    actor, view = staged()
    play, heard = listener(view)
    actor.hurt(1)
    before = view.world.snapshot()
    view.world.step()
    view.world.restore(before)
    play(view.world.step())
    assert heard == ["hit"]


@pytest.mark.parametrize(("smoothing", "by", "left"), [(0, 40, 0), (0.1, 40, 20), (0.1, 400, 0)])
def test_smoothing_makes_up_half_of_a_near_correction_in_its_time(smoothing, by, left):
    world = field()
    actor = world.spawn(DUMMY, 100, 100)
    view, before = tf.View(tf.Scene(world, {"dummy": block(GREY)}), smoothing=smoothing), world.snapshot()
    view.advance(1 / 60)
    world.restore(before)
    actor.place(100 + by, 100)
    world.step()
    view.catch_up(0.1)
    assert actor.x - view.sprite(actor).x == pytest.approx(left)
    view.catch_up(2)
    assert view.sprite(actor).x == actor.x


def test_the_example_is_as_smooth_as_a_game_with_no_lag(monkeypatch):
    """By the largest step that the other player's sprite makes in a frame."""
    spec = importlib.util.spec_from_file_location("example", ROOT / "examples" / "two_processes.py")
    spec.loader.exec_module(example := importlib.util.module_from_spec(spec))
    keys = iter([(way, 0) for way in (-1, 1, -1, 0, -1, 1) * 9 for _ in range(20)])

    def longest_step(late, view_type=tf.View):
        places, given = [], iter(moves)
        monkeypatch.setattr(tf, "View", view_type)
        example.LATE, example.WINDOW, example.receive = late, True, lambda link: next(given)
        example.window_on = lambda view, title: (
            lambda _: places.append(view.sprites(view.world.actors()).x[1])
        )
        example.play(0, type("Link", (), {"sendall": lambda self, data: None})(), "knight")
        return np.abs(np.diff(places)).max()

    moves, view_type = list(keys), tf.View
    unlagged, smoothed = longest_step(0), longest_step(6)
    snapping = longest_step(6, lambda scene, smoothing: view_type(scene))
    assert smoothed < 2 * unlagged and snapping > 10 * unlagged, (unlagged, smoothed, snapping)
