"""A busy little game that uses every move and command, for the tests of determinism."""

import numpy as np
from support import middle

import tickfolk as tf

ROWS = [
    "....................",
    "..####...~~...###...",
    "..#......~~.....#...",
    "..#...####+###..#...",
    "......#......#......",
    "..#...########..#...",
    "..#.............#...",
    "....................",
]


def skirmish(seed):
    nodes = [middle(x, y) for x in (0, 5, 14, 19) for y in (0, 4, 7)]
    world = tf.World(tf.Grid.from_text(ROWS), seed=seed, waypoints=tf.Waypoints(nodes))
    world.spawn("player", *middle(1, 7)).health = 900
    world.spawn("player", *middle(9, 4))
    world.spawn("turret", *middle(3, 7))
    for kind, spot in (
        ("hunter", (19, 0)),
        ("hunter", (18, 0)),
        ("hunter", (17, 2)),
        ("guard", (4, 0)),
        ("sentry", (15, 7)),
    ):
        world.spawn(kind, *middle(*spot))
    world.spawn_many("wanderer", np.linspace(20, 600, 12), 16)
    world.spawn_many("chaser", np.linspace(300, 600, 110), 16)
    return world


def far_corner():
    """Positions and speeds near the limits, where 32 bits would overflow."""
    walls = np.zeros((128, 128), bool)
    walls[120:, 114:122] = np.eye(8, dtype=bool)  # between the giants and the player
    world = tf.World(tf.Grid(walls, cell=1024), seed=2**62 + 1)
    world.spawn("player", 131_000, 131_000).velocity = (-900_000, -3)
    giant = tf.make_kind(
        "giant", {"radius": 1000, "speed": 400_000, "targets": "player", "states": {"a": {"move": "chase"}}}
    )
    world.spawn_many(giant, [2000, 2100, 2200], [120_000, 120_000, 120_900])
    for kind in ("hunter", "sentry", "guard", "wanderer", "chaser"):
        world.spawn(kind, 100 + 50 * len(world.actors()), 130_000)
    return world


def meddle(world):
    """Commands that depend only on the tick."""
    tick, players, idlers = world.tick, world.actors("player"), world.actors("wanderer")
    if tick % 20 == 0:
        players.control(aim=tick % 7, tilt=0.1 * (tick > 200), fire=tick % 40 == 20, use=tick == 280)
    if tick % 50 == 30:
        (world.open if world.is_shut(10, 3) else world.shut)(10, 3)
        idlers[:3].go_to(*middle(8, 4))
        idlers[3:5].velocity = (tick, -40)
        idlers.vars["seen"] = tick
        idlers[5:6].action = f"wave {tick}"
        idlers[6:7].remove()
        world.spawn("wanderer", 50, 50, team=f"team {tick}").patrol([(tick, 9)])
        world.actors("guard").hurt(9)


def trace(world, ticks):
    """The hash and the events of each tick."""
    found = []
    for _ in range(ticks):
        meddle(world)
        events = [(e.name, e.actor.id, e.x, e.y) for e in world.step()]
        found.append((world.hash(), events))
    return found
