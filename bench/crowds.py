"""Bodies that converge on one spot and keep apart, against RVO2."""

import statistics

import numpy as np
import pyrvo

import tickfolk as tf
from bench.measure import THREADS, Row, cost, on_threads

COUNT, RADIUS, SPEED, MIDDLE = 10_000, 7, 120, 2048
ROUNDS, TICKS = 40, 15  # ten seconds; RVO2's bodies are aimed anew for each round
NEIGHBOURS, SIGHT, HORIZON = 6, 4 * RADIUS, 0.25
PEER = "RVO2, given its aims"


def start() -> np.ndarray:
    side, i = int(COUNT**0.5), np.arange(COUNT)
    lattice = (np.column_stack([i % side, i // side]) - (side - 1) / 2) * 4 * RADIUS
    return MIDDLE + lattice + np.random.default_rng(1).uniform(-6, 6, (COUNT, 2))


def spacing(places: np.ndarray) -> np.ndarray:
    """From each body to its nearest, in diameters."""
    points = places @ [1, 1j]
    nearest = [np.partition(abs(some[:, None] - points), 1)[:, 1] for some in np.array_split(points, 50)]
    return np.concatenate(nearest) / (2 * RADIUS)


def run() -> list[Row]:
    peer = pyrvo.RVOSimulator()
    peer.set_time_step(1 / 60)
    peer.set_agent_defaults(SIGHT, NEIGHBOURS, HORIZON, HORIZON, RADIUS, SPEED)
    for place in start().tolist():
        peer.add_agent(tuple(place))

    def peer_places() -> np.ndarray:
        return np.array([(p.x, p.y) for p in map(peer.get_agent_position, range(COUNT))])

    worlds = {threads: tf.World(tf.Grid(np.zeros((128, 128), bool))) for threads in THREADS}
    for world in worlds.values():
        world.spawn("player", MIDDLE, MIDDLE)
        chasers = world.spawn_many("chaser", *start().T)
    ours, theirs = {threads: [] for threads in THREADS}, []
    for _ in range(ROUNDS):
        ways = MIDDLE - peer_places()
        for agent, aim in enumerate((ways * SPEED / np.maximum(np.hypot(*ways.T), 1)[:, None]).tolist()):
            peer.set_agent_pref_velocity(agent, tuple(aim))
        theirs += [cost(peer.do_step) for _ in range(TICKS)]
        for threads, world in worlds.items():
            ours[threads] += on_threads(
                threads, lambda world=world: [cost(world.step) for _ in range(TICKS)]
            )()
    work = f"{COUNT:,} converging bodies"
    gaps = spacing(np.column_stack([chasers.x, chasers.y])), spacing(peer_places())
    return [
        *(
            Row(
                f"a tick of {work}, {words}",
                statistics.median(ours[threads]),
                PEER,
                statistics.median(theirs),
                bar,
            )
            for (threads, words), bar in zip(THREADS.items(), (None, 15), strict=True)
        ),
        *(
            Row(
                f"their spacing at the end, {name}",
                np.percentile(gaps[0], at),
                "RVO2",
                np.percentile(gaps[1], at),
                unit="diameters",
            )
            for name, at in (("median", 50), ("closest hundredth", 1))
        ),
    ]
