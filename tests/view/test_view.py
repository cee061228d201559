import numpy as np
import pytest
from support import field, look_of, refusal, run, run_python

import tickfolk as tf

WALKER = tf.make_kind("walker", {"keep_apart": False, "states": {"a": {}}})
COMPASS = look_of(facings=8, clips={"idle": {"count": 1, "stride": 1}})


def shown(kind=WALKER, look=COMPASS, world=None, **scene):
    world = world or field()
    actor = world.spawn(kind, 640, 640)
    return actor, tf.View(tf.Scene(world, {kind.name: look}, **scene))


def test_ticks_keep_to_the_clock_at_any_frame_rate_and_a_stall_is_capped():
    for rate in (30, 60, 75, 144):
        _, view = shown()
        for _ in range(10 * rate):
            view.advance(1 / rate)
        assert view.world.tick == 600
    view.advance(100)
    assert view.world.tick == 615


@pytest.mark.parametrize(("world_rate", "kind_rate"), [(10, None), (60, 15), (60, 50), (20, 60), (30, 50)])
def test_motion_is_smooth_between_ticks(world_rate, kind_rate):
    kind = tf.make_kind("k", {"tick_rate": kind_rate, "states": {"a": {}}})
    actor, view = shown(kind, world=field(tick_rate=world_rate))
    actor.velocity = (120, 0)
    xs = [(view.advance(1 / 240), view.sprite(actor).x)[1] for _ in range(240)]
    assert np.diff(xs[60:]) == pytest.approx(0.5, abs=0.001)


def test_a_game_may_step_the_world_itself_and_restore_it():
    actor, view = shown()
    state = view.world.snapshot()
    actor.velocity = (60, 0)
    late = view.world.spawn(WALKER, 100, 100)
    run(view.world, 30)
    assert (view.sprite(actor).x, len(view.animator)) == (670, 2)
    late.remove()
    view.catch_up()
    assert len(view.animator) == 1
    view.world.restore(state)
    assert (view.sprite(actor).x, len(view.animator), view.world.tick) == (640, 1, 0)


def test_advance_returns_both_sorts_of_event_with_their_actor():
    actor, view = shown(look=look_of(clips={"idle": {}, "walk": {"events": {"step": 1}}}))
    actor.go_to(652, 640)
    events = view.advance(0.15) + view.advance(0.1)
    assert [(e.name, e.actor) for e in events] == [("step", actor), ("arrive", actor)]


def test_a_clip_is_stretched_over_its_state_and_begins_again_with_it():
    kind = tf.make_kind("k", {"states": {"a": {"action": "swing", "when": [{"after": "2s", "go": "a"}]}}})
    actor, view = shown(kind, look_of(4, clips={"swing": {"timing": "stretch", "loop": False}}))
    frames = [(view.advance(0.125), view.advance(0.125), view.sprite(actor).frame)[2] for _ in range(11)]
    assert frames == [0, 1, 1, 2, 2, 3, 3, 0, 0, 1, 1]


def test_after_a_restore_a_corpse_does_not_die_again():
    world = field()
    player = world.spawn("player", 100, 100)
    player.hurt(100)
    run(world, 200)
    assert tf.View(tf.Scene(world)).sprite(player).finished


def test_a_crowd_does_not_walk_in_step():
    world = field()
    world.spawn_many(WALKER, np.full(100, 100), 100)
    assert len({sprite.frame for sprite in tf.View(tf.Scene(world, {"walker": look_of()})).animator}) == 8


def test_isometric_projection_and_a_turned_camera_convert_places_and_headings():
    camera = tf.Camera(640, 640, projection=tf.Projection.isometric((48, 24), cell=32))
    actor, view = shown(camera=camera)
    assert camera.to_screen(640 + 32, 640) == pytest.approx((640 + 24, 360 + 12))
    assert camera.to_screen(640, 640 + 32) == pytest.approx((640 - 24, 360 + 12))
    assert view.sprite(actor).frame == 1
    camera.rotation, camera.zoom = 135, 3
    assert view.sprite(actor).frame == 6
    assert camera.to_world(*camera.to_screen(700, 123)) == pytest.approx((700, 123))
    assert "zoom is 0" in refusal(setattr, camera, "zoom", 0)


def test_the_camera_follows_and_a_pixel_finds_the_frontmost_actor():
    actor, view = shown()
    front = view.world.spawn(WALKER, 641, 641)
    assert [view.actor_at(*pixel) for pixel in ((640, 358), (638, 356), (600, 358))] == [front, actor, None]
    view.camera.follow = front
    front.place(100, 200)
    assert view.actor_at(640, 358) == front


def test_what_is_off_the_screen_is_culled_but_what_reaches_onto_it_is_not():
    _, view = shown(look=None)
    for x, scale in ((0, 1), (590, 30), (640, 1), (2000, 1)):
        view.animator.add(look_of(), x=x, y=645, scale=scale)
    image = view.image((20, 20))
    assert (view._painter.items.count, image.getpixel((0, 0))) == (2, (0, 0, 0))


def test_a_gate_shows_only_while_its_door_is_shut():
    view = tf.View(tf.load_scene("hunters"))
    gates = [sprite for sprite in view.animator if sprite.look.name == "gate"]
    view.world.open(12, 2)
    view.catch_up()
    assert [gate.visible for gate in gates] == [False, True]


def test_compiled_and_interpreted_draw_the_same_picture(tmp_path):
    code = """
import numpy as np, tickfolk as tf
view = tf.View(tf.load_scene("hunters"))
view.animator.add(tf.load("knight"), x=600, y=340, team_color="red", tint="#80ffff", opacity=0.7, scale=2)
pictures = [view.image((400, 300))]
view.camera.rotation, view.camera.zoom = 30, 2
np.save({path!r}, [*pictures, view.image((400, 300))])
"""
    for pure in (True, False):
        run_python(code.format(path=str(tmp_path / f"{pure}.npy")), pure=pure)
    one, other = (np.load(tmp_path / f"{pure}.npy").astype(int) for pure in (True, False))
    assert abs(one - other).max() <= 3
    assert one.std() > 30


@pytest.mark.parametrize("seconds", [1 / 144, 1 / 60, 1 / 8, 1 / 4])
def test_no_frame_event_is_lost_at_a_low_frame_rate(seconds):
    states = {
        a: {"action": a, "when": [{"after": "200ms", "go": b}]}
        for a, b in (("idle", "bash"), ("bash", "idle"))
    }
    bash = {"count": 4, "loop": False, "timing": "stretch", "events": {"hit": 2, "last": 3}}
    _, view = shown(tf.make_kind("k", {"states": states}), look_of(clips={"idle": {}, "bash": bash}))
    names = [e.name for _ in range(round(10 / seconds)) for e in view.advance(seconds)]
    assert names == ["hit", "last", "end"] * 25


def test_asking_for_a_sprite_between_commands_brings_only_that_one_up_to_date():
    _, view = shown()
    first, second = (view.world.spawn(WALKER, x, 50) for x in (50, 90))
    assert (view.sprite(second).x, len(view.animator)) == (90, 2)
    second.place(70, 50)
    assert (view.sprite(second).x, view.sprite(second).clip, len(view.animator)) == (70, "idle", 2)
    view.catch_up()
    assert (len(view.animator), view.sprite(first).x) == (3, 50)


def test_asking_for_one_sprite_keeps_the_camera_on_a_newcomer_in_an_old_slot():
    first, view = shown()
    other = view.world.spawn(WALKER, 50, 50)
    view.advance(0.1)
    first.remove()
    view.camera.follow = view.world.spawn(WALKER, 900, 900)
    view.sprite(other)
    assert (view.camera.x, view.camera.y) == (900, 900)


def test_the_sprite_of_a_ware_follows_a_command_to_its_bearer():
    view, carried = tf.View(tf.load_scene("workers")), []
    while not carried:
        view.advance(0.25)
        carried = [actor for actor in view.world.actors() if getattr(view.sprite(actor), "parent", None)]
    sprite = view.sprite(carried[0])
    bearer, before = view._actor_of(sprite.parent), sprite.x - sprite.parent.x
    bearer.place(bearer.x + 16, bearer.y)
    assert view.sprite(carried[0]).x == pytest.approx(bearer.x + before)
