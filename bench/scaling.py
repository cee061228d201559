"""What ten times as much costs, in the situations where work is most apt to grow by the square."""

from collections.abc import Callable

import numpy as np
import tcod.path

import tickfolk as tf
from bench.measure import Row, cost, race

CASES: list[tuple[str, int, bool, Callable[[int], float]]] = []


def case(work: str, usual: int, is_linear: bool = True) -> Callable[[Callable[[int], float]], None]:
    """docs/speed.md names those that are not linear."""
    return lambda measure: CASES.append((work, usual, is_linear, measure))


def worst(world: tf.World, ticks: int = 3) -> float:
    return max(cost(world.step) for _ in range(ticks))


def kind(state: dict | None = None, name: str = "unit", **keys: object) -> tf.Kind:
    return tf.make_kind(name, {"speed": 100, "states": {"a": state or {}, "b": {}}, **keys})


def watcher(**rule: object) -> tf.Kind:
    return kind({"when": [{**rule, "do": [{"add": {"n": 1}}]}]}, vars={"n": 0})


def field(blocked: np.ndarray | None = None) -> tf.World:
    return tf.World(tf.Grid(np.zeros((256, 256), bool) if blocked is None else blocked))


def block(
    count: int, x: float, way: int = 1, y: float = 100, gap: float = 24
) -> tuple[np.ndarray, np.ndarray]:
    side, i = int(count**0.5) + 1, np.arange(count)
    return x + way * (i % side) * gap, y + i // side * gap


def pile(count: int, spread: float = 0) -> np.ndarray:
    return 2000 + np.random.default_rng(0).uniform(-spread, spread, (2, count))


@case("soldiers a side who begin to hunt", 500)
def _(count):
    world = field()
    for x, team in ((100, "a"), (6000, "b")):
        world.spawn_many("soldier", *block(count, x, 1, x), team=team)
    world.signal("hunt")
    return worst(world, 120)


def armies(world: tf.World, count: int, heading: float = 0, gap: float = 50, **cone: float) -> float:
    for way, team in ((-1, "a"), (1, "b")):
        at = block(count, 4110 + way * gap, way)
        world.spawn_many(watcher(sees="enemy", **cone), *at, heading + 90 + 90 * way, team=team)
    return worst(world)


@case("watchers a side, with a wall between", 500)
def _(count):
    return armies(field(np.tile(np.arange(256) == 128, (256, 1))), count)


@case("watchers a side, with a forest between", 500, is_linear=False)
def _(count):
    trees = (np.random.default_rng(0).random((256, 256)) < 0.3) & (abs(np.arange(256) - 128) < 15)
    return armies(field(trees), count, gap=520)


@case("watchers a side, back to back", 500)
def _(count):
    return armies(field(), count, 180, cone=90)


@case("watchers a side, with a hill between on a terrain", 500)
def _(count):
    solid = np.arange(2048)[:, None] > 2000 - 50 * np.maximum(40 - abs(np.arange(8192) - 4110), 0)
    return armies(tf.World(tf.Terrain(solid)), count)


for spread, where in ((0, "on one spot"), (3, "in a heap")):
    for what, rule in (
        ("look for the nearest", {"near": "anyone", "within": 50}),
        ("feel for a touch", {"touched": "anyone"}),
        ("count each other", {"if": "count('anyone', 50) > 0"}),
    ):

        @case(f"bodies {where} that {what}", 500)
        def _(count, spread=spread, rule=rule):
            world = field()
            world.spawn_many(watcher(**rule), *pile(count, spread))
            return worst(world)


@case("shots from one spot", 500)
def _(count):
    world = field()
    world.spawn_many(kind({"move": "fly"}, radius=2), *pile(count), np.linspace(0, 360, count))
    return worst(world)


@case("shots from one spot into a heap of as many bodies", 500, is_linear=False)
def _(count):
    world = field()
    world.spawn_many(kind(), *pile(count, 3))
    world.spawn_many(kind({"move": "fly"}, "shot", radius=2), *(pile(count) - [[12], [0]]))
    return worst(world)


@case("explosions in one tick, among as many", 500)
def _(count):
    world = tf.World(tf.Terrain(np.ones((2048, 8192), bool)))
    world.spawn_many(kind({"move": "blast", "damage": 5, "crater": 20}, "bomb"), *block(count, 100, gap=26))
    world.spawn_many(kind(), *block(count, 110, gap=26))
    return worst(world)


@case("deaths in one tick that each hurt those near and revive", 500)
def _(count):
    world = field()
    enter = [{"hurt": 1, "within": 30, "to": "anyone"}, {"heal": 100}]
    group = world.spawn_many(kind(death="b", states={"a": {}, "b": {"enter": enter}}), *block(count, 100))
    return cost(lambda: group.hurt(1000))


def in_turn(
    work: str, command: Callable[[tf.World, tf.Actor], object], is_linear: bool = True, **keys: object
) -> None:
    @case(f"actors, for each of whom the game {work} and asks who is near", 500, is_linear)
    def _(count):
        world = field()
        actors = list(world.spawn_many(kind(**keys), *block(count, 100, gap=70)))
        return cost(lambda: [(command(world, actor), world.near(400, 400, 100)) for actor in actors])


in_turn("calls `hurt`", lambda world, actor: actor.hurt(1))
in_turn("calls `place`", lambda world, actor: actor.place(actor.y, actor.x))
in_turn("spawns another", lambda world, actor: world.spawn("bullet", actor.x, actor.y))
in_turn("calls `remove`", lambda world, actor: actor.remove())
in_turn("sets `team`", lambda world, actor: setattr(actor, "team", "red"), is_linear=False)
in_turn("calls `patrol`", lambda world, actor: actor.patrol([(actor.x, 9), (9, actor.y)]))
in_turn("removes a building", lambda world, actor: actor.remove(), is_linear=False, blocks=True)


def standing() -> list[Row]:
    world, i = field(np.zeros((512, 512), bool)), np.arange(100_000)
    world.spawn_many(kind(), 100 + i % 320 * 40.0, 100 + i // 320 * 40.0)

    def fill() -> None:
        distance = tcod.path.maxarray((512, 512), np.int32)
        distance[256, 0] = 0
        tcod.path.dijkstra2d(distance, np.ones((512, 512), np.int8), 70, 99, out=distance)

    ours, theirs = race(world.step, fill)
    peer = "one `tcod.path.dijkstra2d` field"
    rows = [Row("a tick of 100,000 who stand", ours, peer, theirs, 20)]
    world.spawn(kind(), 15_000, 15_000).go_to(14_000, 14_000)
    ours, theirs = race(world.step, fill)
    return [*rows, Row("the same while one more walks", ours, peer, theirs)]


def teams() -> Row:
    worlds, luck = {2: field(), 200: field()}, np.random.default_rng(0)
    for count, world in worlds.items():
        for team in range(count):
            at = luck.uniform(20, 8000, (2, 5000 // count))
            world.spawn_many(watcher(near="enemy", within=30), *at, team=f"t{team}")
    few, many = race(*(world.step for world in worlds.values()))
    return Row("a tick of 5,000 who watch for enemies, in 200 teams", many, "in two", few, 1 / 2)


def queries() -> Row:
    world = field(np.zeros((512, 512), bool))
    one = world.spawn_many(kind(), *np.random.default_rng(0).uniform(20, 16000, (2, 10_000)))[0]
    mixed, apart = race(
        lambda: [(world.near(400, 400, 100), one.hurt(0.001)) for _ in range(100)],
        lambda: ([world.near(400, 400, 100) for _ in range(100)], [one.hurt(0.001) for _ in range(100)]),
    )
    return Row("`near` and `hurt` in turn 100 times, among 10,000", mixed, "in two loops", apart, 1 / 1.5)


def restore(patrols: int, change: Callable[[tf.World, int], object]) -> float:
    world, luck, times = field(), np.random.default_rng(0), []
    guards = world.spawn_many(kind({"move": "patrol"}), *luck.uniform(20, 2000, (2, 20)))
    world.spawn("soldier", 50, 50)
    for i in range(patrols):
        guards[i % 20].patrol(luck.uniform(20, 2000, (4, 2)))
    state = world.snapshot()
    for i in range(9):
        change(world, i)
        times.append(cost(lambda: world.restore(state)))
    return min(times)


def restores() -> list[Row]:
    def patrol(world: tf.World, i: int) -> None:
        world.actors()[0].patrol([(50, 50), (90, 90 + i)])

    usual = restore(20, patrol)
    across = restore(20, lambda world, i: world.spawn("bullet", 90, 90, team=f"t{i}"))
    return [
        Row("a restore after 5,000 calls of `patrol`", restore(5000, patrol), "after 20", usual, 1 / 3),
        Row("a restore to before a new kind and team", across, "with neither", usual),
    ]


def run() -> list[Row]:
    rows = []
    for work, usual, is_linear, measure in CASES:
        few, many = np.min([[measure(count) for count in (usual, 10 * usual)] for _ in range(3)], axis=0)
        rows.append(
            Row(f"{10 * usual:,} {work}", many, "a tenth as many", few, 1 / 15 if is_linear else None)
        )
    return [*rows, *standing(), teams(), queries(), *restores()]
