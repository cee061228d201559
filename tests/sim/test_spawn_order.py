"""The order of spawning decides no fight and no claim.

These kinds draw no random numbers, as an actor's stream follows its id. Nobody has two others to choose from at
the very same distance, which is the one tie that ids break.
"""

import itertools
import random

import pytest
from sim.arenas import CHEST, POST, SLUG, Y, in_both_spaces, kind, on_grid, porter, rifleman

AGAIN = [{"after": "100ms", "go": "a"}]
SHOOT = {"move": "shoot", "shot": "slug", "muzzle": [10, 0, CHEST], "reload": "100ms"}
BLAST = {"move": "blast", "damage": 40, "reach": 200, "knock": 100, "when": AGAIN}
FIGHTERS = {
    "strike": kind("boxer", {"move": "strike", "damage": 10, "reach": 300, "when": AGAIN}, health=30),
    "shoot": kind("gunner", SHOOT, SLUG, health=30),
    "drill": rifleman(health=30),
    "blast": kind("bomber", BLAST, health=30),
}
PICK_UP = {"pick_up": True, "within": 100, "for": "10s"}
SEAT = kind("seat", {"move": "man_gun", "shot": "slug", "passable": True}, SLUG, targets="blue")


def outcome(arena, cast, order, ticks):
    """Each tick's events and actors. An actor is named by its place in `cast`, and a shot by its kind."""
    world = arena()
    actors = {i: world.spawn(*cast[i][:3], team=cast[i][3]) for i in order}
    places = {actor: i for i, actor in actors.items()}

    def name(actor):
        return places.get(actor, actor and "a shot")

    events, story = [], []
    for _ in range(ticks):
        events += sorted(
            ((world.tick, e.name, name(e.actor), name(e.other), e.amount) for e in world.step()), key=str
        )
        story.append({i: (a.x, a.y, a.health, a.state, name(a.target)) for i, a in actors.items() if a.alive})
    return events, story


def in_any_order(arena, cast, ticks=60, orders=None):
    """The events and the survivors, which must be the same for every order."""
    first, *others = orders or itertools.permutations(range(len(cast)))
    events, story = outcome(arena, cast, first, ticks)
    for order in others:
        assert outcome(arena, cast, order, ticks) == (events, story), order
    return events, story[-1]


@in_both_spaces
@pytest.mark.parametrize("way", FIGHTERS)
def test_equals_kill_each_other_in_the_same_tick(arena, way):
    events, survivors = in_any_order(arena, [(FIGHTERS[way], 200, Y, "red"), (FIGHTERS[way], 260, Y, "blue")])
    deaths = [(tick, victim) for tick, name, victim, _, _ in events if name == "die"]
    tick = {"strike": 11, "shoot": 16, "drill": 27, "blast": 5}[way]
    assert (deaths, survivors) == ([(tick, 0), (tick, 1)], {})


@in_both_spaces
@pytest.mark.parametrize("ways", [*([way] * 4 for way in FIGHTERS), list(FIGHTERS)], ids=[*FIGHTERS, "mixed"])
def test_a_melee_ends_the_same(arena, ways):
    places = zip(ways, (200, 231, 278, 349), ("red", "blue", "green", "red"), strict=True)
    _, survivors = in_any_order(arena, [(FIGHTERS[way], x, Y, team) for way, x, team in places])
    assert len(survivors) < 3


@pytest.mark.parametrize("seed", range(6))
def test_a_battle_of_chasers_who_jostle_ends_the_same(seed):
    dice = random.Random(seed)
    chase = {"move": "chase", "nearest": True, "when": [{"touched": "enemy", "go": "b"}]}
    brawlers = [
        kind(f"brawler {rate}", chase, then={"move": "strike", "damage": 10, "when": AGAIN}, **keys)
        for rate in (25, 50, 100)
        for keys in [{"tick_rate": rate, "health": 30, "speed": 150, "radius": dice.choice([4, 8, 12])}]
    ]
    kinds = [*brawlers * 3, *FIGHTERS.values()]
    cast = [
        (k, dice.uniform(200, 440), dice.uniform(80, 300), ("red", "blue")[i % 2])
        for i, k in enumerate(kinds)
    ]
    orders = [dice.sample(range(len(cast)), len(cast)) for _ in range(4)]
    _, survivors = in_any_order(lambda: on_grid(wall=seed > 3), cast, 120, orders)
    assert len(survivors) < len(cast) - 2


@in_both_spaces
@pytest.mark.parametrize(("far_damage", "killer"), [(200, 2), (150, 1)])
def test_all_blows_land_and_the_heaviest_or_else_the_nearest_has_the_kill(arena, far_damage, killer):
    near, far = (kind("boxer", {"move": "strike", "damage": d, "reach": 99}) for d in (150, far_damage))
    events, _ = in_any_order(arena, [(POST, 200, Y, None), (near, 170, Y, "red"), (far, 250, Y, "red")], 1)
    assert [event[1:] for event in events if event[2] == 0] == [
        ("die", 0, killer, 0),
        ("hit", 0, 1, 150),
        ("hit", 0, 2, far_damage),
    ]


@in_both_spaces
def test_the_nearest_porter_has_the_ware(arena):
    taker = porter(PICK_UP)
    _, end = in_any_order(arena, [("log", 200, Y, None), (taker, 150, Y, None), (taker, 240, Y, None)], 5)
    assert (end[0][-1], end[1][3], end[2][3]) == (2, "failed", "job")


@in_both_spaces
def test_the_nearest_gun_has_the_gunner_and_the_other_takes_the_next(arena):
    cast = [(SEAT, 150, Y, None), (SEAT, 240, Y, None), (POST, 200, Y, None), (POST, 80, Y, None)]
    events, _ = in_any_order(arena, cast, 5)
    assert events == [(1, "mount", 1, 2, 0), (2, "mount", 0, 3, 0)]


@in_both_spaces
def test_a_porter_who_is_seated_as_he_reaches_for_a_ware_fares_the_same(arena):
    cast = [(SEAT, 150, Y, None), (porter(PICK_UP), 200, Y, "blue"), ("log", 230, Y, None)]
    events, _ = in_any_order(arena, cast, 5)
    assert events == [(1, "mount", 0, 1, 0)]
