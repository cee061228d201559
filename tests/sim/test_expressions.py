"""What expressions give, and how a wrong one is refused."""

import pytest
from sim.arenas import POST, Y, in_both_spaces, kind, on_grid, on_terrain
from support import refusal, run

import tickfolk as tf
from tickfolk.sim.constants import NUMBERS

HOLDER = kind("holder", vars={"a": 7, "b": -2, "out": 0}, team="red", health=80)


def value(text, actor=None):
    actor = actor or on_grid().spawn(HOLDER, 100, Y)
    actor.do({"set": {"out": text}})
    return actor.vars["out"]


@pytest.mark.parametrize(
    "text",
    [
        *(
            "1 + 2 * 3 - 4 / 8",
            "a // b",
            "a % b",
            "-a % 3",
            "1 // 0.1",
            "9007199254740991 // 1",
            "+a - -b",
            "0.1 + 0.2",
            "a / 3 * 3",
        ),
        *("1 < a < 8", "1 < a < 7", "1 < 2 <= 2 != b > -3", "a == 7", "a >= 8", "not a", "not a - 7"),
        *(
            "a and b",
            "0 and a",
            "0 or b",
            "a or b",
            "0 or 0 or 5",
            "a if b > 0 else b",
            "1 if a else 2 if b else 3",
        ),
        *("min(a, b, 3)", "max(a, b)", "abs(b)", "True + True", "  a\t+ 1 ", " + ".join(["a"] * 200)),
    ],
    ids=lambda text: text[:30],
)
def test_it_gives_what_python_would(text):
    assert value(text) == eval(text, {"a": 7, "b": -2})


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        *[("a / 0", 0), ("a // 0", 0), ("a % 0", 0), ("sqrt(b)", 0), ("sqrt(49)", 7), ("floor(-0.5)", -1)],
        *[("clamp(a, 0, 5)", 5), ("clamp(b, 0, 5)", 0), ("sin(90)", 1), ("cos(-540)", -1), ("sin(180)", 0)],
        *[(" * ".join(["9e15"] * 40), 2**53), ("-1 / 1e-320", -(2**53)), ("a +\n  1", 8)],
        *[("health", 80), ("max_health", 80), ("x", 100), ("y", Y), ("speed_scale", 1), ("distance", 0)],
        *[("target.health", 0), ("owner.a", 0), ("world.nothing", 0), ("other.a", 7), ("other.nothing", 0)],
    ],
    ids=lambda text: str(text)[:30],
)
def test_it_gives(text, expected):
    assert value(text) == expected


@in_both_spaces
def test_it_reads_other_actors_the_world_and_the_clock(arena):
    world = arena()
    boss = world.spawn(HOLDER, 300, Y, vars={"a": 3})
    run(world, 25)
    actor = world.spawn(HOLDER, 100, Y, owner=boss)
    actor.target = world.spawn_many(POST, [130, 160, 400], Y)[0]
    actor.target.do({"status": "wet", "stacks": 5}, {"status": "wet", "stacks": 5})
    world.vars["score"] = 2.5
    run(world, 50)
    texts = [
        "owner.a",
        "target.x",
        "distance",
        "world.score",
        "time",
        "world.time",
        'target.has("wet")',
        'has("wet")',
    ]
    assert [value(text, actor) for text in texts] == [3, 130, 30, 2.5, 1, 1.5, 2, 0]
    counts = [
        'count("enemy", 60)',
        'count("enemy", 59)',
        'count("ally", 999)',
        'count(["post", "holder"], 999)',
    ]
    assert [value(text, actor) for text in counts] == [2, 1, 1, 4]


def test_on_ground_is_false_in_the_air():
    world = on_terrain()
    faller = world.spawn(kind("faller", {"move": "tumble"}, vars={"out": 0}), 100, 50)
    assert value("on_ground", faller) == 0
    run(world, 100)
    assert value("on_ground", faller) == value("on_ground") == 1


def test_random_covers_its_range_and_is_drawn_once_in_a_chain():
    crowd = on_grid().spawn_many(HOLDER, [100] * 2000, Y)
    crowd.do({"set": {"a": "floor(random(1, 7))", "out": "0.25 < random(0, 1) < 0.5"}})
    assert set(crowd.vars["a"]) == {1, 2, 3, 4, 5, 6}
    assert 0.22 < crowd.vars["out"].mean() < 0.28


def test_more_actors_than_there_are_lanes_are_each_judged_on_their_own_numbers():
    world = on_grid()
    rules = [{"if": "n % 3 == 0 and n > 5", "go": "b"}, {"if": "n % 2", "do": [{"add": {"odd": 1}}]}]
    counted = kind("counted", {"when": rules}, vars={"n": 0, "odd": 0}, keep_apart=False)
    crowd = world.spawn_many(counted, [100] * 700, Y, vars={"n": range(700)})
    world.step()
    left = [n % 3 == 0 and n > 5 for n in range(700)]
    assert list(crowd.state == "b") == left
    assert list(crowd.vars["odd"]) == [n % 2 and not left[n] for n in range(700)]


def test_lengths_are_in_the_units_of_a_kind_with_its_own_cell():
    world = on_grid()  # of cells of 16
    reach = {"to": "enemy", "within": "reach", "hurt": "distance"}
    giant = world.spawn(
        kind("giant", {"when": [{"do": [reach]}]}, cell=160, team="red", vars={"reach": 330}), 100, Y
    )
    posts = world.spawn_many(POST, [140, 142], Y)
    giant.target = posts[0]
    posts.max_health = posts.health = 1000
    world.step()
    assert list(posts.health) == [600, 1000]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("1 + arows", ["column 5", "Did you mean 'arrows'?"]),
        ("  helth", ["column 3", "'health'"]),
        ("arrows > 0 && health", ["column 1", "Write `and`"]),
        ("arrows = 0", ["column 8", "Write `==`"]),
        ("arrows >", ["cannot be read"]),
        ("round(arrows)", ["floor(a + 0.5)"]),
        ("arrows ** 2", ["no such operator"]),
        ("flor(1)", ["Did you mean 'floor'?"]),
        ("clamp(1, 2)", ["clamp(a, least, most)"]),
        ("has(poison)", ['has("status")']),
        ("traget.health", ["Did you mean 'target'?"]),
        ("target", ["target.health"]),
        ("other.health", ["Write `target`"]),
        ("1e999", ["too large"]),
        ("'text'", ["only numbers"]),
        ("[1][0]", ["only numbers"]),
        ("__import__('os').getcwd()", ["before a dot"]),
        ("-" * 40 + "1", ["nested over 32"]),
        ("(" * 400 + "1" + ")" * 400, ["cannot be read"]),
        ("1+" * 600 + "1", ["1,000 characters"]),
        ("1\0", ["cannot be read"]),
    ],
    ids=lambda text: repr(text)[:24],
)
def test_a_wrong_one_is_refused_with_its_place_and_a_cure(text, words):
    message = refusal(kind, "k", {"when": [{"if": text, "go": "b"}]}, vars={"arrows": 1})
    assert [word for word in ["states.a.when[0].if", *words] if word not in message] == []


def test_the_error_has_the_file_and_the_line(tmp_path):
    path = tmp_path / "imp.kind.toml"
    path.write_text(
        'vars = { mana = 1 }\n[states.a]\nenter = [\n  { heal = 1 },\n  { hurt = "2 * mama" },\n]\n'
    )
    assert refusal(tf.load_kind, path).startswith(
        f"{path}:5: states.a.enter[1].hurt: At column 5 of '2 * mama'"
    )


def test_a_variable_with_a_built_in_name_is_still_the_games():
    actor = on_grid().spawn(kind("old", vars={"health": 3, "time": 4, "out": 0}), 100, Y)
    actor.vars["health"] += 1
    assert (actor.vars["health"], actor.health, value("health + time", actor)) == (4, 100, 100)


def test_an_error_about_a_group_names_the_member():
    world = on_grid()
    world.spawn(HOLDER, 100, Y)
    world.spawn(POST, 200, Y)
    before, everyone = world.hash(), world.actors()
    for message in (
        refusal(everyone.do, {"heal": 1}, {"hurt": "a"}),
        refusal(everyone.vars.__getitem__, "a"),
        refusal(everyone.place, [50, -500], 50),
    ):
        assert "Actor 2 (post)" in message
    assert world.hash() == before


def test_an_unknown_key_is_offered_the_nearest_ones():
    message = refusal(kind, "k", {"enter": [{"status": "slow", "scale_of_speed_xx": 1}]})
    assert "speed_scale" in message


@pytest.mark.parametrize("name", [*NUMBERS, "a"])
def test_a_name_alone_gives_what_it_does_in_a_sum_when_another_than_the_target_is_sensed(name):
    rule = {"near": "post", "within": 300, "do": [{"set": {"alone": name, "summed": f"{name} + 0"}}]}
    world = on_grid()
    world.spawn(POST, 200, Y)
    reader = world.spawn(
        kind("reader", {"when": [rule]}, vars={"a": 7, "alone": 0, "summed": 0}), 100, Y, heading=30
    )
    run(world, 2)
    assert reader.vars["alone"] == reader.vars["summed"]
    assert (reader.vars["alone"] == 0) == (name in ("velocity_x", "velocity_y", "impact_speed"))
