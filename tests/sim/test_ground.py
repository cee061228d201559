"""Ground speeds, what a body crosses, vehicles, and the orders and questions that go with routes."""

import math

import numpy as np
import pytest
from sim.arenas import kind, on_terrain
from sim.random_crowds import walker
from support import field, middle, refusal, run, ticks_of, world_of
from tiled_files import having, map_writer, objects, tiles

import tickfolk as tf

LEGEND = {"%": {"speed": 0.25}, ",": {"speed": 2}}
BOAT, GHOST, BAT = (walker(8, crosses=names) for names in (["water"], ["wall"], ["water", "wall"]))


def weighted(*rows):
    return tf.World(tf.Grid.from_text(rows, legend=LEGEND))


@pytest.mark.parametrize("move", ["order", "steer", "dash", "chase"])
@pytest.mark.parametrize(("ground", "speed"), [("%", 25), (",", 200)])
def test_the_ground_multiplies_a_walkers_speed_but_not_a_flyers(move, ground, speed):
    world = weighted(ground * 20 + ".")
    world.spawn("player", 600, 16)
    for crosses, expected in (([], speed), (["water", "wall"], 100)):
        state = {} if move == "order" else {"move": move}
        one = world.spawn(
            kind(f"k{speed}{len(crosses)}", state, speed=100, crosses=crosses, targets="player"), 16, 16
        )
        one.go_to(600, 16) if move == "order" else one.control((1, 0))
        run(world, 30)
        assert one.velocity == pytest.approx((expected, 0), abs=0.01)


@pytest.mark.parametrize("turns", range(4))
def test_he_takes_the_road_round_a_swamp_in_the_time_that_his_route_promises(turns):
    speeds = np.rot90(weighted(",,,,,,,,,,", ",%%%%%%%%,", ",%%%%%%%%,", ",%%%%%%%%,").space.speeds, turns)
    world = tf.World(tf.Grid(np.zeros(speeds.shape, bool)).replace(speeds=speeds))
    marks = np.zeros((4, 10))
    marks[3, ::9] = 1
    start, goal = (middle(column, row) for row, column in np.argwhere(np.rot90(marks, turns)))
    promised = np.hypot(*np.diff(world.path(start, goal, walker(8)), axis=0).T).sum() / 200
    world.spawn(walker(8), *start).go_to(*goal)
    assert promised == pytest.approx(2.1, abs=0.02)
    assert ticks_of(run(world, 300), "arrive") == [pytest.approx(promised * 60, abs=4)]


@pytest.mark.parametrize("speed", [0, -1, math.nan, math.inf, "fast"])
def test_an_impossible_speed_is_refused(speed):
    assert "0.01" in refusal(tf.Grid([[0, 0]]).replace, speeds=[[1, speed]])
    assert "'%'" in refusal(tf.Grid.from_text, ["%"], legend={"%": {"speed": speed}})


def test_speeds_are_saved_and_hashed_and_all_ones_are_none(tmp_path):
    world = weighted(".%,")
    world.save(tmp_path / "a.save")
    loaded = tf.World.load(tmp_path / "a.save")
    assert loaded.space.speeds.tolist() == [[1, 0.25, 2]] and loaded.hash() == world.hash()
    assert tf.World(world.space.replace(speeds=[[1, 1, 1]])).hash() == weighted("...").hash() != world.hash()


def test_a_scene_file_and_a_tiled_map_give_speeds(tmp_path):
    (tmp_path / "a.toml").write_text('[grid]\nrows = [".%"]\nlegend = { "%" = { speed = 0.4 } }')
    assert tf.load_scene(tmp_path / "a.toml").world.space.speeds.tolist() == [[1, 0.4]]
    road = tiles([0, 2, 2, 0]).replace("<data", having(Speed=2) + "<data")
    bog = f'<object id="1" x="64" y="0" width="64" height="32">{having(speed=0.5)}</object>'
    hero = f'<object id="2" type="player" x="0" y="0" width="32" height="32">{having(speed=9)}</object>'
    lift = f'<object id="3" type="lift" x="0" y="0" width="32" height="32">{having(speed=0)}</object>'
    beat = f'<object id="4" x="0" y="16">{having(speed=5)}<polyline points="0,0 99,0"/></object>'
    write = map_writer(tmp_path)
    scene = tf.load_scene(write(tiles([1] * 4), road, objects(bog, hero, lift, beat), size=(4, 1)))
    assert scene.world.space.speeds.tolist() == [[1, 2, 0.5, 0.5]]
    assert [note for note in scene.notes if "speed" in note] == [
        "The `speed` of object 3 is no factor from 0.01 to 10, so it changes no walker's."
    ]
    for speed in (0, "nan"):
        scene = tf.load_scene(write(road.replace('"2"', f'"{speed}"'), size=(4, 1)))
        assert scene.world.space.speeds.tolist() == [[1] * 4] and "layer 'ground'" in scene.notes[0]


@pytest.mark.parametrize(
    ("between", "crossers"), [("~", [BOAT, BAT]), ("#", [GHOST, BAT]), ("+", [GHOST, BAT]), ("^", [BAT])]
)
def test_each_crosses_what_it_says_in_a_world_and_in_a_navigator(between, crossers):
    grid = tf.Grid.from_text([f"..{between}.."], legend={"^": {"height": 5}})
    for body in (walker(8), BOAT, GHOST, BAT):
        world = tf.World(grid)
        world.spawn(body, 16, 16).go_to(144, 16)
        navigator = tf.Navigator(grid, 8, crosses=body._definition.crosses)
        assert [event.name for _, event in run(world, 90)] == ["arrive" if body in crossers else "no_route"]
        for path in (world.path((16, 16), (144, 16), body), navigator.path((16, 16), (144, 16))):
            assert (path is not None) == (body in crossers)


def test_a_flyer_is_spawned_over_a_wall_and_keeps_apart_only_from_flyers():
    world = world_of(["###", "###", "###", "..."])
    assert world.spawn(BAT, 48, 16).y == 16
    one, under, beside = (world.spawn(body, 48, 112) for body in (BAT, walker(8), BAT))
    run(world, 60)
    assert (under.x, under.y) == (48, 112) and math.dist((one.x, one.y), (beside.x, beside.y)) > 15


def test_what_is_crossed_is_checked():
    assert "water" in refusal(tf.Navigator, tf.Grid([[0]]), crosses=["watr"])
    assert "list" in refusal(tf.Navigator, tf.Grid([[0]]), crosses="water")
    assert "water" in refusal(walker, 8, crosses=["lava"])


@pytest.mark.parametrize("keys", [{"crosses": ["water"]}, {"blocks": True}])
def test_a_terrain_refuses_what_needs_a_grid(keys):
    world = on_terrain()
    assert "needs a Grid" in refusal(world.spawn, walker(8, **keys), 100, 100)
    assert "takes no routes" in refusal(world.path, (0, 0), (9, 9), "sheep")
    assert "needs a Grid" in refusal(world.visible, "red", 100)


@pytest.mark.parametrize("turn_speed", [30, 180])
@pytest.mark.parametrize("goal", [(48, 60), (20, 48), (250, 48), (250, 140)])
def test_a_vehicle_moves_only_along_its_heading_and_arrives(turn_speed, goal):
    world = world_of(["....#....", "....#....", "....#....", "..#......", "........."])
    car = world.spawn(walker(10, 150, drives=True, turn_speed=turn_speed), 48, 48)
    car.go_to(*goal)
    heading = car.heading
    while not world.step():
        assert abs((car.heading - heading + 180) % 360 - 180) <= turn_speed / 60 + 0.01 and world.tick < 1500
        heading = car.heading
        ahead = math.cos(math.radians(car.heading)), math.sin(math.radians(car.heading))
        assert car.velocity == pytest.approx(np.multiply(ahead, math.hypot(*car.velocity)), abs=0.1)
    assert (car.x, car.y) == pytest.approx(goal, abs=2.5)


def test_a_steered_vehicle_turns_to_the_keys_and_backs_up():
    world = field()
    car = world.spawn(kind("car", {"move": "steer"}, drives=True, turn_speed=90), 300, 300)
    car.control(forward=-1)
    run(world, 60)
    assert (car.x, car.y, car.heading) == (240, 300, 0)
    car.control((0, 1))
    run(world, 5)
    assert (car.x, car.y, car.heading) == (240, 300, 7.5)


def test_nearest_goes_as_far_as_it_can_and_on_if_a_door_opens_in_time():
    for opens, end in ((False, (152, 70)), (True, (250, 70))):
        world = world_of([".....#...", ".....+...", ".....#..."])
        (one := world.spawn(walker(8), 16, 16)).go_to(250, 70, nearest=True)
        events = run(world, 30)
        opens and world.open(5, 1)
        assert [event.name for _, event in events + run(world, 200)] == ["arrive"] and (one.x, one.y) == end


def test_the_move_go_to_can_ask_for_the_nearest_point_off_the_map():
    world = world_of(["....."])
    one = world.spawn(kind("one", {"move": "go_to", "to": [900, -900], "nearest": True}), 16, 16)
    assert len(ticks_of(run(world, 200), "arrive")) == 1 and (one.x, one.y) == (152, 8)


def test_attack_move_is_data():
    march = {"move": "go_to", "to": "ordered", "when": [{"touched": "enemy", "go": "b"}]}
    fight = {"move": "strike", "damage": 100, "when": [{"target_dead": True, "go": "a"}]}
    world = field()
    one = world.spawn(kind("one", march, then=fight, speed=200, team="us"), 100, 100)
    world.spawn_many(walker(8, team="them"), [300], [100])
    assert [event.name for _, event in run(world, 10)] == ["arrive"] and one.x == 100
    one.go_to(600, 100)
    assert [event.name for _, event in run(world, 200)] == ["strike", "hit", "die", "arrive"] and one.x == 600
    one.go_to(700, 100)
    assert len(ticks_of(run(world, 60), "arrive")) == 1
    one.go_to(100, 100)
    one.state = "a"
    run(world, 30)
    one.release()
    run(world, 30)
    assert one.x == pytest.approx(600, abs=0.1)


@pytest.mark.parametrize("keys", [{"move": "chase"}, {"move": "chase", "nearest": True}, {"move": "track"}])
def test_a_hunter_prefers_whom_it_can_reach(keys):
    world = world_of(["###...........", "#.#...........", "###..........."])
    world.spawn("player", 48, 48)
    free, hunter = (
        world.spawn("player", 420, 48),
        world.spawn(kind("hunter", keys, targets="player"), 130, 48),
    )
    assert not ticks_of(run(world, 400), "no_route") and abs(free.x - hunter.x) < 40


def test_a_chaser_gives_up_one_who_is_shut_away_unless_it_was_told_whom():
    for told in (False, True):
        world = world_of([".........."])
        near, far = world.spawn("player", 16, 16), world.spawn("player", 300, 16)
        chaser = world.spawn(kind("chaser", {"move": "chase"}, targets="player"), 120, 16)
        chaser.target = near if told else None
        run(world, 2)
        world.shut(1, 0)
        run(world, 60)
        assert chaser.target == (near if told else far)


def test_path_follows_the_walls_and_changes_nothing():
    world = world_of(["..#..", "..#..", "....."])
    before = world.hash()
    assert world.path((16, 16), (144, 16), walker(8)).tolist() == [[16, 16], [56, 72], [104, 72], [144, 16]]
    assert world.path((16, 16), (144, 16), walker(17)) is None
    world.prepare("player", walker(3))
    assert world.hash() == before
    world.shut(2, 2)
    assert world.path((16, 16), (144, 16), "player") is None
    assert "goal" in refusal(world.path, (16, 16), (math.nan, 16), "player")


def test_paths_on_a_plain_map_are_the_shortest_again_once_an_edit_is_undone():
    rng = np.random.default_rng(0)
    world = tf.World(tf.Grid(rng.random((30, 30)) < 0.1))
    navigator, before = tf.Navigator(world.space, 9), world.snapshot()
    world.shut(*np.argwhere(~world.space.blocked)[400][::-1])
    world.restore(before)
    for start, goal in rng.integers(0, 960, (20, 2, 2)):
        assert np.array_equal(world.path(start, goal, walker(9)), navigator.path(start, goal))


def test_a_team_sees_the_cells_in_its_sight_and_the_faces_of_walls():
    world = world_of(["...#....", "...#....", "...#...."])
    world.spawn(walker(8), 16, 48, team="us")
    world.spawn("bullet", 200, 48, team="us")
    dead = world.spawn(walker(8, death="stand"), 200, 48, team="us")
    dead.health = 0
    assert world.visible("us", 1000).tolist() == [[True] * 4 + [False] * 4] * 3
    assert np.argwhere(world.visible("us", 33)).tolist() == [[0, 0], [1, 0], [1, 1], [2, 0]]
    assert not world.visible("nobody", 1000).any() and "within" in refusal(world.visible, "us", -1)


def test_a_flyer_over_a_wall_lifts_the_fog_from_the_nearest_open_point():
    world = world_of([".....", "..#..", "....."])
    world.spawn(BAT, 70, 48, team="us")
    assert world.visible("us", 200)[:, :2].all()


@pytest.mark.parametrize("turns", range(4))
def test_a_point_on_the_edge_of_a_road_is_as_quick_as_its_route_promises(turns):
    speeds = np.rot90([[2.0] * 12, [0.25] * 12], turns)
    world = tf.World(tf.Grid(np.zeros(speeds.shape, bool)).replace(speeds=speeds))
    start, goal = [(16, 32), (368, 32)] if turns % 2 == 0 else [(32, 16), (32, 368)]
    world.spawn(walker(0), *start).go_to(*goal)
    assert ticks_of(run(world, 900), "arrive")[0] < 1.1 * 60 * 352 / 200
