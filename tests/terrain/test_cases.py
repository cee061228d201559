"""The forty cases of the documented rules, each facing both ways."""

import pytest
from terrain.ledges import FLOOR, WIDTH, land, pit, post, px, roof, slope, step

import tickfolk as tf

L = ("sheep", "skunk", "mole")
HOPPERS = ("cow", "old_woman", "salvation_army")
ALL = L + HOPPERS
ON = []  # it walks on
THICK_ROOF = roof(*range(49, 71))


def close(front, b=1):
    return [("leap", "close_probe", front, b)]


def far(front):
    return [("leap", "far_probe", front, 1)]


def edge(front, b=1, name="leap"):
    return [(name, "edge", front, b)]


# number, animals, grounds, the first events as (name, reason, leading column, bottom height), the start
CASES = [
    (1, ALL, [[]], ON),
    (2, L, [[px(200, h)] for h in range(1, 6)], close(180)),
    (3, L, [[px(200, h)] for h in (6, 7, 8)], ON),
    (4, L, [[px(200, h)] for h in range(9, 14)], far(150)),
    (5, L, [[px(200, h)] for h in (14, 30, 48, 54)], ON),
    (6, L, [[post(13)]], far(150)),
    (7, L, [[post(8)]], close(180)),
    (8, L, [[px(200, 6, 7, 8, *range(14, 41))]], ON),
    (9, ["sheep"], [[px(200, 1)]], close(181), 101),
    (10, L, [[px(200, 1)]], close(220), 280),
    (11, L, [[px(200, 1)]], close(186), 186),
    (12, L, [[px(200, 1)]], ON, 187),
    (13, L, [[px(200, 9)]], far(156), 156),
    (14, L, [[px(200, 9)]], ON, 157),
    (15, L, [[px(200, 1), px(225, 9)]], far(175), 101),
    (16, L, [[px(200, 1), roof(h)] for h in range(49, 54)], ON),
    (17, L, [[px(200, 1), roof(h)] for h in (48, 54)], close(180)),
    (18, L, [[px(200, 1), px(180, 51)]], ON),
    (19, L, [[px(200, 1), px(178, 51)]], close(185), 101),
    (20, ["sheep"], [[post(4), roof(53)]], [("fall", "roof", 208, 5), ("land", "ground", 208, 1)]),
    (21, ["sheep"], [[post(4), px(180, 51)]], edge(208, 5)),
    (22, L[:2], [[post(5), roof(51)]], [("turn", "wall", 198, 1)]),
    (23, L[:2], [[post(5)]], [("turn", "wall", 198, 1), ("leap", "wall", 198, 1)], 190),
    (24, ["mole"], [[step(8), THICK_ROOF]], ON),
    (25, ["mole"], [[step(9), THICK_ROOF]], [("turn", "wall", 199, 1)]),
    (26, ALL, [[step(-d)] for d in (1, 2, 3)], ON),
    (27, L, [[step(-4)]], edge(206)),
    (28, HOPPERS, [[step(-4)], [step(-4), roof(51)]], edge(206, name="hop")),
    (29, L, [[step(-30), roof(51)]], [("fall", "roof", 206, 1), ("land", "ground", 206, -29)]),
    (30, ALL, [[pit(6, 30)]], ON),
    (31, ["mole"], [[pit(7, 30)]], edge(206)),
    (32, ["sheep"], [[pit(7, 30)]], ON, 101),
    (33, ALL, [[slope(-1)]], ON),
    (34, ["sheep"], [[slope(-2)]], edge(208, -1)),
    (35, ["mole", "old_woman"], [[slope(-2)], [slope(-3)]], ON),
    (36, HOPPERS, [[step(4)], [px(200, 9)]], ON),
    (37, ["cow"], [[post(5)]], [("explode", "wall", 198, 1)]),
    (38, ["old_woman"], [[post(5)]], [("turn", "wall", 199, 1)]),
    (39, ["cow"], [[slope(2)]], ON),
    (39, ["cow"], [[slope(3)]], [("explode", "wall", 200, 4)]),
    (40, ["sheep"], [[pit(40, 1)]], close(220, 0)),
]


@pytest.mark.parametrize("mirrored", [False, True], ids=["as written", "mirrored"])
@pytest.mark.parametrize("case", CASES, ids=lambda case: str(case[0]))
def test_case(case, mirrored):
    number, animals, grounds, expected, front = (*case, 100)[:5]
    way = -1 if number == 10 else 1

    def seen(x):
        return WIDTH - 1 - x if mirrored else x

    for features in grounds:
        solid = land(*features)
        solid = solid[:, ::-1] if mirrored else solid
        for animal in animals:
            world = tf.World(tf.Terrain(solid), tick_rate=50)
            actor = world.spawn(animal, seen(front - 3 * way), FLOOR - 1, 180 * ((way < 0) != mirrored))
            events = []
            while len(events) < max(len(expected), 1) and seen(actor.x) < 300 and world.tick < 400:
                events += world.step()
            assert [(e.name, e.reason, seen(e.x) + 3 * way, FLOOR - e.y) for e in events] == expected, animal
            assert events or seen(actor.x) >= 300
            assert all(solid[e.pixel[1], e.pixel[0]] for e in events)
