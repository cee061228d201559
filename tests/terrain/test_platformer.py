"""`steer` on a Terrain, with platforms and ladders."""

import numpy as np
import pytest
from PIL import Image
from terrain.stages import FLOOR, SIZE, hero, highest, hillside, kind, layer, names, play, stage

import tickfolk as tf

STAND = FLOOR - 1
LADDER = (192, 200, 208, FLOOR)


@pytest.mark.parametrize("rate", [15, 50, 60, 240])
@pytest.mark.parametrize("height", [1, 17, 64, 200])
def test_a_held_jump_rises_just_its_height_at_any_rate(rate, height):
    world = stage(rate=rate)
    one = world.spawn(hero(jump_height=height), 100, STAND)
    one.control(use=True)
    assert highest(world, one, 3 * rate) == pytest.approx(STAND - height, abs=0.01)
    assert (one.y, one.on_ground, one.velocity) == (STAND, True, (0, 0))


def test_letting_go_cuts_the_jump_and_holding_does_not_jump_again():
    rises = []
    for held, keys in ((0, {}), (6, {}), (99, {}), (0, {"jump_cut": 1})):
        world = stage()
        one = world.spawn(hero(keys), 100, STAND)
        one.control(use=True)
        events = play(world, held)
        one.control()
        rises.append(STAND - highest(world, one, 99))
        assert names(events).count("leap") <= 1
    assert (
        14 < rises[0] < 17 < 30 < rises[1] < 45 and rises[2] == 0 and rises[3] == pytest.approx(64, abs=0.01)
    )


def test_it_gathers_speed_and_has_less_say_in_the_air():
    world = stage()
    one = world.spawn(hero({"acceleration": 600, "air_control": 0.5}), 100, STAND)
    one.control((1, 0))
    play(world, 6)
    assert one.velocity == pytest.approx((60, 0), abs=0.1) and one.action == "walk"
    play(world, 20)
    assert one.velocity == (120, 0)
    one.control((-1, 0), use=True)
    play(world, 6)
    assert one.velocity[0] == pytest.approx(90, abs=0.1)
    assert (one.heading, one.action, one.on_ground) == (180, "jump", False)


@pytest.mark.parametrize(("late", "jumps"), [(0, True), (5, True), (6, False)])
def test_it_may_jump_just_after_running_off_an_edge(late, jumps):
    world = stage((0, 100, 120, FLOOR))
    one = world.spawn(hero(), 100, 99)
    one.control((1, 0))
    play(world, 60, "fall")
    play(world, late)
    one.control((1, 0), use=True)
    assert ("leap" in names(play(world, 1))) == jumps


@pytest.mark.parametrize(("early", "jumps"), [(1, True), (6, True), (7, False)])
def test_a_press_just_before_landing_counts(early, jumps):
    world = stage()
    one = world.spawn(hero(), 100, 200)
    play(world, one.predict().events[-1].tick - early)
    one.control(use=True)
    assert ("leap" in names(play(world, 20))) == jumps


def test_air_jumps_are_counted_and_come_back_on_landing():
    world = stage()
    one = world.spawn(hero({"air_jumps": 1, "jump_buffer": "0s"}), 100, STAND)
    for _ in range(2):
        events = []
        for _ in range(4):
            one.control(use=True)
            events += play(world, 10)
            one.control()
        assert names(events + play(world, 200)) == ["leap", "leap", "land"]


@pytest.mark.parametrize("slope", [0.1, 1, 3])
@pytest.mark.parametrize("way", [-1, 1])
def test_it_keeps_to_a_slope_at_full_speed(slope, way):
    world = hillside(slope)
    one = world.spawn(hero(), 400, 199)
    one.control((way, 0))
    assert play(world, 25) == [] and one.velocity == (120 * way, 0) and one.on_ground


def test_a_step_is_climbed_up_to_the_kinds_climb():
    for climb, end in ((4, 194), (5, 335)):
        world = stage((200, FLOOR - 5, 800, FLOOR))
        one = world.spawn(hero(climb=climb), 100, STAND)
        one.control((1, 0))
        play(world, 120)
        assert one.x == pytest.approx(end, abs=0.1)


def test_a_platform_holds_only_from_above_and_can_be_dropped_through():
    world = stage(platforms=[(50, 250, 150, 266)])
    one = world.spawn(hero(), 100, STAND)
    one.control(use=True)
    assert names(play(world, 90)) == ["leap", "land"] and one.y == 249
    one.control((0, 1))
    assert play(world, 10) == []
    one.control((0, 1), use=True)
    assert names(play(world, 90)) == ["fall", "land"] and one.y == STAND
    one.control()
    one.control((0, 1), use=True)
    assert names(play(world, 1)) == ["leap"]


def test_a_sloping_platform_is_walked_up():
    ys, xs = np.ogrid[: SIZE[0], : SIZE[1]]
    ramp = (abs(ys - (FLOOR + 1 - (xs - 200) // 2)) <= 1) & (xs < 500)
    for who in (hero(), kind("beetle", {"move": "roam"})):
        world = tf.World(tf.Terrain(layer((0, FLOOR, 800, 400)), platforms=ramp))
        one = world.spawn(who, 150, STAND)
        one.control((1, 0))
        assert play(world, 130) == [] and one.y == pytest.approx(STAND - (one.x + 5 - 200) / 2, abs=1)


def test_a_ladder_is_climbed_hung_on_stood_on_and_jumped_off():
    world = stage(ladders=[LADDER])
    one = world.spawn(hero({"ladder_speed": 0.5}, speed=240), 190, STAND)
    one.control((0, -1))
    play(world, 20)
    assert (one.x, one.y, one.action, one.on_ground, one.velocity) == (199, 259, "climb", False, (0, -120))
    one.control()
    play(world, 20)
    assert (one.y, one.action) == (259, "hang")
    one.control((0, -1))
    assert play(world, 60) == [] and (one.y, one.on_ground, one.action) == (199, True, "idle")
    one.control((0, 1))
    assert play(world, 80) == [] and (one.y, one.on_ground) == (STAND, True)
    one.control((0, -1))
    play(world, 20)
    one.control((1, -1), use=True)
    assert names(play(world, 90)) == ["leap", "land"] and one.x > 250


def test_a_crater_takes_a_ladder_from_one_who_hangs_on_it():
    world = stage(ladders=[LADDER], platforms=[(170, 260, 190, 262)])
    one = world.spawn(hero({"ladder_speed": 1}), 199, STAND)
    one.control((0, -1))
    play(world, 20)
    one.control()
    before = world.snapshot()
    assert world.space.carve(180, 230, np.ones((70, 40), bool)) == 16 * 70 + 20
    assert names(play(world, 60)) == ["fall", "land"] and one.y == STAND
    world.restore(before)
    assert play(world, 60) == [] and one.y == 259
    assert (world.space.ladders == layer(LADDER)).all() and world.space.platforms.sum() == 40


@pytest.mark.parametrize("rate", [1, 15, 60])
@pytest.mark.parametrize("move", ["steer", "dash", "tumble", "rolls"])
def test_nothing_tunnels_at_any_speed(move, rate):
    world = stage(
        (400, 0, 401, FLOOR), (0, 0, 800, 1), (0, 0, 1, FLOOR), platforms=[(0, 200, 800, 201)], rate=rate
    )
    state = {"move": move} if move != "rolls" else {"move": "tumble", "rest_below": 5, "bounce": 1}
    state |= {"top_speed": 30_000} if state["move"] == "tumble" else {}
    luck = np.random.default_rng(rate)
    group = world.spawn_many(kind("fast", state, speed=1_000_000, radius=0, height=1), np.full(40, 200), 100)
    group.control((1, 0))
    for _ in range(6):
        group.velocity = luck.uniform(-1e6, 1e6, (2, 40))
        play(world, 3)
        assert len(group) == 40 and (group.x < 400).all() and (group.x > 0).all() and (group.y < 200).all()


@pytest.mark.parametrize("who", [hero(), "sheep", "wanderer", "bomblet", "bullet"], ids=str)
def test_writing_back_the_velocity_changes_nothing(who):
    world = stage((200, 280, 300, FLOOR), ladders=[(92, 200, 108, FLOOR)])
    one = world.spawn(who, 100, 250)
    for tick in range(200):
        if one.gone:
            break
        one.control((1, 0) if tick > 60 else (0, -1), use=tick % 50 > 20)
        before = world.hash()
        one.velocity = one.velocity
        assert world.hash() == before
        world.step()
    assert tick > 5


def test_a_velocity_along_the_ground_is_a_slide_and_an_upward_one_a_throw():
    world = stage()
    one = world.spawn(kind("idler", {}, gravity=600), 100, STAND)
    one.velocity = (240, 0)
    assert play(world, 90) == [] and 120 < one.x < 135 and one.velocity == (0, 0)
    one.velocity = (0, -200)
    (landing,) = play(world, 90)
    assert (landing.name, landing.amount) == ("land", pytest.approx(200, abs=11))


def test_fall_damage_and_stomping_are_data():
    hurt = {"landed": True, "if": "impact_speed > 300", "do": [{"hurt": "impact_speed / 100"}]}
    stomp = [{"to": "target", "hurt": 100}, {"set": {"velocity_y": -200}}]
    who = hero({"when": [hurt, {"touched": "slug", "if": "velocity_y > 0", "do": stomp}]})
    world = stage()
    far, near, stomper = world.spawn(who, 100, 0), world.spawn(who, 200, 280), world.spawn(who, 300, 0)
    slug = world.spawn(kind("slug", {}), 300, STAND)
    play(world, 200)
    assert (far.health, near.health, stomper.health) == (pytest.approx(94, abs=0.1), 100, 100) and slug.gone


def test_the_box_is_the_pixels_of_the_body_wherever_it_is_in_its_own():
    world = stage((200, 0, 210, FLOOR))
    one = world.spawn(hero(speed=17), 190, STAND)
    one.control((1, 0))
    for _ in range(40):
        play(world, 1)
        left, top, width, height = one.box
        assert (left, top, width, height) == one.bands[0].rect == (round(one.x) - 5, 280, 11, 20)
    assert world.space.overlap(left + 1, top, width, height) and world.actors().box.tolist() == [
        list(one.box)
    ]
    assert tf.World(tf.Grid.from_text(["..."] * 3)).spawn(hero(), 40.5, 40).box == (35.5, 35, 10, 10)


def test_on_ground_is_true_from_the_start():
    world = stage(platforms=[(0, 100, 800, 101)])
    group = world.spawn_many(hero(), 100, [STAND, 99, 150])
    assert group.on_ground.tolist() == [True, True, False]


def test_a_girder_keeps_its_picture_through_rollback_saves_and_replays(tmp_path):
    def colour(world):
        return world.space.image((110, 101, 1, 1)).getpixel((0, 0))

    world, plain = stage(), stage()
    recording = world.record()
    for one, image in ((world, Image.new("RGBA", (60, 4), (200, 9, 9, 255))), (plain, None)):
        assert one.space.add(70, 100, np.ones((4, 60), bool), image=image) == 240
        one.step()
    assert colour(world) == (200, 9, 9, 255) != colour(plain) and world.hash() == plain.hash()
    built = world.snapshot()
    world.space.carve(110, 101, 9)
    world.space.add(110, 101, 9)
    assert colour(world) != (200, 9, 9, 255)
    world.restore(built)
    world.save(tmp_path / "a.save")
    recording.save(tmp_path / "a.replay")
    again = tf.Recording.load(tmp_path / "a.replay")
    list(again.replay(replayed := again.start()))
    assert colour(world) == colour(tf.World.load(tmp_path / "a.save")) == colour(replayed) == (200, 9, 9, 255)


def test_an_image_may_be_its_own_shape_hang_off_the_map_or_cover_a_disc():
    terrain, pixels = tf.Terrain(np.zeros((50, 50), bool)), np.full((9, 9, 4), 255, np.uint8)
    pixels[..., 0], pixels[0, :, 3] = np.arange(9), 0
    assert terrain.add(-3, 45, image=pixels) == 6 * 4 and terrain.image().getpixel((0, 46)) == (
        3,
        255,
        255,
        255,
    )
    assert terrain.add(30, 30, 4, image=pixels) and terrain.image().getpixel((31, 30)) == (5, 255, 255, 255)
    assert terrain.add(500, 500, image=pixels) == 0


def test_bad_input_is_refused_with_its_cure():
    solid = np.zeros((20, 30), bool)
    for key in ("platforms", "ladders"):
        with pytest.raises(tf.TickfolkError, match=rf"{key} has the shape \(30, 20\). Give \(20, 30\)"):
            tf.Terrain(solid, **{key: solid.T})
    with pytest.raises(tf.TickfolkError, match=r"The image is 3 by 2. Make it 30 by 20"):
        tf.Terrain(solid).add(0, 0, solid, image=Image.new("RGB", (3, 2)))
    with pytest.raises(
        tf.TickfolkError, match=r"A jump of 2200 .* Keep it to 2,133, or change the `gravity`"
    ):
        hero(jump_height=2200)
    assert hero(jump_height=2200, gravity=300)
    with pytest.raises(tf.TickfolkError, match="Keep it to 12,"):
        hero(jump_height=100, gravity=1)


@pytest.mark.parametrize("x", range(190, 210, 3))
def test_down_finds_the_middle_of_a_shaft(x):
    world = stage((0, 200, 192, 216), (208, 200, 800, 216), ladders=[LADDER])
    one = world.spawn(hero(radius=7), x, 199)
    one.control((0, 1))
    play(world, 90)
    assert one.y == STAND


def test_the_dead_fall_off_ladders():
    world = stage(ladders=[LADDER])
    one = world.spawn("player", 199, STAND)
    one.control((0, -1))
    play(world, 20)
    one.hurt(100)
    assert names(play(world, 60), "land") == ["land"]
