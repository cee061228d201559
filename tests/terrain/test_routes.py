"""Finding the way on a Terrain. TICKFOLK_SEEDS=N plays more of the random ones."""

import os

import numpy as np
import pytest
from terrain.stages import FLOOR, hero, kind, layer, names, play, stage, walker

import tickfolk as tf
from tickfolk.formats import stock
from tickfolk.sim.compile import sizes
from tickfolk.sim.schema.moves import Roam, Ware

STAND = FLOOR - 1
SEEDS = int(os.environ.get("TICKFOLK_SEEDS", 24))
ENDS = ("arrive", "no_route", "drown", "stuck")


def errand(world, who, start, goal, ticks=1500):
    one = world.spawn(who, *start)
    one.go_to(*goal)
    return one, play(world, ticks, "arrive")


@pytest.mark.parametrize(("rise", "outcome"), [(48, "arrive"), (49, "no_route")])
def test_a_ledge_is_reached_up_to_the_height_of_the_jump(rise, outcome):
    one, events = errand(
        stage((400, FLOOR - rise, 800, FLOOR)), walker(), (100, STAND), (600, STAND - rise), 400
    )
    assert names(events, *ENDS) == [outcome] and one.x == (600 if outcome == "arrive" else 100)


@pytest.mark.parametrize(("gap", "outcome"), [(40, "arrive"), (100, "arrive"), (115, "no_route")])
@pytest.mark.parametrize("water", [None, 350])
def test_a_gap_is_jumped_or_left_alone(gap, outcome, water):
    world = stage(holes=[(300, 0, 300 + gap, 400)], water=water)
    one, events = errand(world, walker(), (100, STAND), (600, STAND), 400)
    assert names(events, *ENDS) == [outcome] and one.alive
    assert (world.path((100, STAND), (600, STAND), walker()) is None) == (outcome == "no_route")


@pytest.mark.parametrize("speed", [15, 120, 900])
def test_an_overhang_is_rounded(speed):
    world = stage((403, 255, 600, 262))
    one, events = errand(world, walker(speed=speed), (420, STAND), (430, 254))
    assert names(events) == ["leap", "land", "arrive"] and (one.x, one.y) == (430, 254)


def test_ladders_and_platforms_take_one_who_cannot_jump_up_and_down():
    world = stage((0, 150, 392, 160), ladders=[(392, 150, 408, FLOOR)], platforms=[(408, 150, 800, 155)])
    one, events = errand(world, walker(jump_height=0), (100, STAND), (700, 149))
    assert names(events) == ["arrive"] and one.y == 149
    one.go_to(700, STAND)
    assert names(play(world, 200)) == ["fall", "land", "arrive"] and (one.x, one.y) == (700, STAND)


def test_a_hanging_ladder_is_jumped_to_and_left_by_a_side_door():
    world = stage((412, 60, 800, 120), (412, 150, 800, 240), ladders=[(392, 60, 408, 250)])
    one, events = errand(world, walker(), (100, STAND), (600, 149))
    assert names(events, *ENDS) == ["arrive"] and (one.x, one.y) == (600, 149)


def test_a_goal_in_the_air_is_the_ground_below_and_one_on_a_ladder_is_hung_at():
    world = stage(ladders=[(392, 100, 408, FLOOR)])
    one, _ = errand(world, walker(), (100, 50), (200, 0))
    assert (one.x, one.y) == (200, STAND)
    one.go_to(397, 171)
    assert names(play(world, 400), *ENDS) == ["arrive"] and (one.x, one.y) == (399, 171)


def test_nearest_stops_at_the_edge_and_a_formation_lines_up():
    world = stage(holes=[(300, 0, 600, 400)])
    group = world.spawn_many(walker(), [100, 60, 80], STAND)
    group.go_to(700, STAND, nearest=True)
    play(world, 200)
    assert group.x.tolist() == [299] * 3
    group.place([100, 60, 80], STAND)
    group.go_to(200, STAND, formation=True)
    play(world, 200)
    assert group.x.tolist() == [211, 189, 200]


def test_a_crater_takes_a_route_away_and_a_girder_gives_it_back():
    world = stage()
    one, events = errand(world, walker(), (100, STAND), (700, STAND), 30)
    world.space.carve(200, FLOOR, np.ones((100, 300), bool))
    assert names(events + play(world, 200)) == ["no_route"] and one.route.size == 0
    world.space.add(200, FLOOR, np.ones((4, 300), bool))
    assert names(play(world, 400)) == ["arrive"]


def test_rising_water_shuts_a_way():
    world = stage(holes=[(300, FLOOR, 500, FLOOR + 40)], water=390)
    assert world.path((100, STAND), (600, STAND), walker()) is not None
    world.space.water = FLOOR + 10
    assert world.path((100, STAND), (600, STAND), walker()) is None


def test_the_route_shown_is_the_one_taken():
    world = stage((300, 260, 400, FLOOR), holes=[(400, 0, 470, 400)])
    path = world.path((100, STAND), (600, STAND), walker())
    one, _ = errand(world, walker(), (100, STAND), (600, STAND), 0)
    assert one.route.tolist() == path[1:].tolist()
    play(world, 400, "leap")
    assert one.route.tolist() == path[2:].tolist()
    landings = [[e.x, e.y] for e in play(world, 400) if e.name in ("land", "arrive")]
    assert len(landings) == 3 and all(point in path.tolist() for point in landings)


def test_a_leap_is_played_out_through_a_change_of_state_and_a_slowing():
    rule = {"if": "not on_ground", "go": "rest", "do": [{"set": {"speed_scale": 0.1}}]}
    who = tf.make_kind(
        "flincher",
        {
            "jump_height": 48,
            "speed": 120,
            "states": {"go": {"move": "go_to", "to": [600, STAND], "when": [rule]}, "rest": {}},
        },
    )
    world = stage(holes=[(300, 0, 400, 400)])
    one = world.spawn(who, 250, STAND)
    play(world, 200)
    assert one.state == "rest" and one.x > 390 and one.on_ground


def test_a_chaser_follows_over_platforms_and_never_into_the_pit():
    world = stage(
        holes=[(300, 0, 800, 400)],
        platforms=[(340, 270, 400, 274), (440, 240, 500, 244), (740, 240, 800, 244)],
    )
    prey = world.spawn(hero(team="prey"), 470, 239)
    one = world.spawn(kind("hound", {"move": "chase"}, jump_height=48, targets="prey"), 100, STAND)
    assert names(play(world, 400), *ENDS) == ["arrive"] and (one.x, one.y) == (470, 239)
    prey.place(770, 239)
    assert names(play(world, 400), *ENDS) == ["no_route"] and one.y == 239


def test_a_chaser_prefers_one_whom_it_can_reach():
    world = stage((90, 200, 130, 210))
    _, far = world.spawn_many(hero(team="prey"), [110, 600], [199, STAND])
    one = world.spawn(kind("hound", {"move": "chase"}, targets="prey"), 100, STAND)
    play(world, 2)
    assert one.target == far


def test_a_patrol_skips_what_it_cannot_reach():
    world = stage((300, 270, 400, FLOOR), (600, 0, 610, FLOOR))
    one = world.spawn(kind("guard", {"move": "patrol"}, jump_height=48), 100, STAND)
    one.patrol([(350, 269), (700, STAND), (100, STAND)])
    stops = [(e.name, e.x) for e in play(world, 600) if e.name in ENDS]
    assert stops[:4] == [("arrive", 350), ("no_route", 350), ("arrive", 100), ("arrive", 350)]


def test_one_who_flees_jumps_away_and_is_cornered_at_the_brink():
    world = stage(holes=[(300, 0, 340, 400), (500, 0, 800, 400)])
    world.spawn(hero(team="threat"), 100, STAND)
    one = world.spawn(kind("hare", {"move": "flee"}, jump_height=48, targets="threat"), 150, STAND)
    assert names(play(world, 500), *ENDS) == ["no_route"] and one.x == 499


def test_wanderers_roam_their_island_within_their_leash():
    world = stage((380, 270, 420, FLOOR), holes=[(0, 0, 200, 400), (600, 0, 800, 400)], water=350)
    free = world.spawn_many(kind("free", {"move": "wander"}, jump_height=48), np.full(8, 300), STAND)
    tied = world.spawn_many(kind("tied", {"move": "wander", "leash": 40}), np.full(8, 300), STAND)
    stops = [e for e in play(world, 900) if e.name == "arrive"]
    assert len(free) == len(tied) == 8 and len({e.x for e in stops}) > 100
    assert (
        max(e.x for e in stops if e.kind == "free") > 500
        and max(abs(e.x - 300) for e in stops if e.kind == "tied") <= 40
    )


def test_one_with_no_gravity_floats_straight_and_a_flyer_through_land():
    for keys, ends, x in (
        ({"gravity": 0}, ["no_route"], 294),
        ({"crosses": ["water", "wall"]}, ["arrive"], 500),
    ):
        world = stage((300, 0, 310, FLOOR))
        one = world.spawn(walker(**keys), 100, 100)
        one.go_to(500, 100)
        assert [e.name for _ in range(300) for e in world.step()] == ends and (one.x, one.y) == (x, 100)


def test_a_soldier_marches_over_a_step_and_shoots():
    world = stage((200, FLOOR - 3, 800, FLOOR))
    soldier = world.spawn("soldier", 100, 250, team="red")
    victim = world.spawn(hero(team="blue"), 400, STAND - 3)
    soldier.signal("hunt")
    actions = {soldier.action for _ in range(900) if world.step() is not None}
    assert soldier.box[2:] == (15, 26) and {"Walk", "FireUp"} <= actions and victim.health < 100


def test_a_hunter_hunts_up_the_platforms():
    world = stage(
        (0, 180, 500, 190), platforms=[(520, 260, 600, 264), (520, 220, 600, 224), (500, 180, 600, 184)]
    )
    player = world.spawn("player", 100, 179)
    world.spawn("hunter", 100, 250)
    assert "leap" in names([e for _ in range(900) for e in world.step()]) and player.health < 100


def test_a_hunter_fires_over_a_rise_that_he_sees_over():
    world = stage((290, FLOOR - 30, 310, FLOOR))
    player = world.spawn("player", 400, STAND)
    world.spawn("hunter", 200, STAND)
    assert "hit" in names([e for _ in range(120) for e in world.step()]) and player.health < 100


def test_a_carrier_carries_over_a_hill():
    ys, xs = np.ogrid[:400, :800]
    world = tf.World(tf.Terrain(ys >= 250 + abs(xs - 400) * 0.5))
    world.spawn("carrier", 400, 200)
    log = world.spawn("log", 336, 200)
    assert "put_down" in names(play(world, 900, "put_down") + play(world, 60)) and abs(log.x - 464) < 20


@pytest.mark.parametrize("shore", [(0, 0, 300, 400), (500, 0, 800, 400)])
def test_a_burning_man_runs_for_the_water_over_a_cliff(shore):
    world = stage(holes=[shore], water=350)
    world.spawn("burning_man", 400, STAND)
    (end,) = (e for _ in range(400) for e in world.step() if e.name in ENDS)
    assert (end.name, end.reason, shore[0] <= end.x < shore[2]) == ("drown", "water", True)


def test_with_no_water_a_burning_man_runs_about_and_dies():
    world = stage(holes=[(0, 0, 380, 400), (420, 0, 800, 400)])
    one = world.spawn("burning_man", 400, STAND)
    events = [e for _ in range(600) for e in world.step()]
    assert names(events, "arrive", "drown") == ["arrive"] and one.gone


@pytest.mark.parametrize("name", stock.stock_names("kind"))
def test_every_stock_kind_works_or_says_why_not(name):
    world, who = stage((500, 280, 600, FLOOR)), tf.load_kind(name)
    if who._definition.blocks:
        with pytest.raises(tf.TickfolkError, match=r"it shuts cells. On a Terrain, give `solid = true`"):
            world.spawn(who, 100, STAND)
        return
    one = world.spawn(who, 100, STAND)
    if (
        one.alive
        and sizes.walks(who)
        and {type(state) for state in who._definition.states.values()}.isdisjoint((Roam, Ware))
    ):
        one.go_to(130, STAND)
        events = [event for _ in range(8) for event in world.step()]
        assert one.gone or one.x > 100 or one.state != who.states[0] or "no_route" in names(events), events


def test_one_who_hangs_walks_when_he_is_sent_and_an_animal_goes_on_as_he_was():
    world = stage((300, 297, 400, FLOOR), platforms=[(0, 200, 200, 201)])
    idler, sheep = world.spawn(kind("idler", {}), 100, 150), world.spawn("old_woman", 500, STAND)
    assert play(world, 9) == [] and idler.y == 150
    world.actors().go_to(350, 296)
    events = play(world, 300)
    assert (idler.x, idler.y) == (350, 296) and sheep.x > 600
    assert [(e.name, e.actor) for e in events if e.name in ENDS] == [("no_route", sheep), ("arrive", idler)]


def random_level(luck):
    ys, xs = np.ogrid[:400, :800]
    solid = ys >= 290 + sum(
        luck.uniform(0, 30) * np.sin(xs / luck.uniform(8, 90) + luck.uniform(0, 6)) for _ in range(2)
    )
    solid |= luck.random(solid.shape) < luck.choice([0, 0.0002])

    def boxes(count, most_wide, most_tall):
        found = luck.integers(
            (0, 60, 1, 1), (780, 330, most_wide, most_tall), (luck.integers(count), 4)
        ).tolist()
        return layer(*((x, y, x + w, y + h) for x, y, w, h in found))

    ramp = (abs(ys - 250 + (xs - 400) * luck.uniform(-1, 1)) < 2) & (abs(xs - luck.integers(800)) < 80)
    terrain = tf.Terrain(
        (solid | boxes(20, 120, 30)) & ~boxes(6, 70, 200),
        platforms=boxes(20, 120, 12) | ramp,
        ladders=boxes(8, 20, 200) | boxes(2, 150, 120),
        water=luck.choice([None, 330]),
    )
    return tf.World(terrain, int(luck.choice([20, 60])))


def random_walker(luck):
    return walker(
        radius=int(luck.integers(0, 10)),
        height=int(luck.integers(1, 34)),
        speed=float(luck.choice([45, 130, 500])),
        jump_height=float(luck.choice([0, 30, 60, 110])),
        gravity=float(luck.choice([300, 600, 2000])),
        climb=int(luck.choice([0, 2, 4, 9])),
    )


def trips(world, who, luck):
    points = luck.integers((0, 0, 0, 0), (800, 330, 800, 330), (60, 4)).tolist()
    return [(point, world.path(point[:2], point[2:], who)) for point in points]


def reshape(world, luck):
    for x, y, radius in luck.integers((0, 60, 1), (800, 380, 60), (luck.integers(1, 5), 3)).tolist():
        (world.space.carve if radius % 3 else world.space.add)(x, y, radius)


@pytest.mark.parametrize("seed", range(SEEDS))
def test_every_route_found_is_completed_and_no_body_is_ever_in_land(seed):
    luck = np.random.default_rng(seed)
    world, who = random_level(luck), random_walker(luck)
    for _ in range(2):
        paths = [
            path
            for _, path in trips(world, who, luck)
            if path is not None and world.space.overlap(*path[0]) is None
        ]
        starts, goals = (np.array([path[end] for path in paths]).reshape(-1, 2) for end in (0, -1))
        group = world.spawn_many(who, *starts.T)
        group.go_to(*goals.T)
        solid, arrived = np.pad(world.space.solid.cumsum(0).cumsum(1), (1, 0)), 0
        for _ in range(90 * world.tick_rate):
            counts = world.step().counts()
            assert not counts["no_route"] + counts["drown"] + counts["stuck"]
            left, top, wide, tall = group.box.T
            xs, ys = np.clip([left, left + wide], 0, 800), np.clip([top, top + tall], 0, 400)
            assert not (
                solid[ys[1], xs[1]] - solid[ys[0], xs[1]] - solid[ys[1], xs[0]] + solid[ys[0], xs[0]]
            ).any()
            if (arrived := arrived + counts["arrive"]) == len(group):
                break
        assert np.transpose([group.x, group.y]).tolist() == goals.tolist()
        group.remove()
        reshape(world, luck)


@pytest.mark.parametrize("seed", range(SEEDS // 2))
def test_mended_routes_are_those_that_a_new_world_finds(seed):
    luck = np.random.default_rng(seed)
    world, who = random_level(luck), random_walker(luck)
    world.prepare(who)
    start = world.snapshot()
    for change in range(4):
        reshape(world, luck) if change < 3 else world.restore(start)
        world.space.water = luck.choice([None, 300, 350])
        world.step()
        for (_, mended), (_, fresh) in zip(
            *(
                trips(w, who, np.random.default_rng(change))
                for w in (world, tf.World(world.space, world.tick_rate))
            ),
            strict=True,
        ):
            assert np.array_equal(mended, fresh)
