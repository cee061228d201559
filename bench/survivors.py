"""What a game's rules cost: ticks of `survivors` at full stretch, against as many chasers that have no rules."""

import statistics
import time

import numpy as np

import tickfolk as tf
from bench.measure import Row

MONSTERS = {"ghoul": 2500, "bat": 1700, "slime": 500, "slimelet": 250, "boar": 50}
SHOTS = {"pellet": 600, "arrow": 250, "missile": 150}
RANK = 5  # of every weapon
WARM_UP, TICKS = 300, 900
LAP = ((200, 0), (0, 200), (-200, 0), (0, -200))  # the hero's goals, from the middle of the map
LEG_TICKS = 150
PEER = "a tick of 6,000 plain chasers"


class Arena:
    """A hero who runs laps, and populations that are topped up before each tick."""

    def __init__(
        self, hero: tf.Actor, world: tf.World, monsters: dict[str, int], shots: dict[str, int]
    ) -> None:
        self.hero, self.world, self.monsters, self.shots = hero, world, monsters, shots
        self.middle = np.array([hero.x, hero.y])
        self.random = np.random.default_rng(1)
        cells = (np.argwhere(~world.space.blocked)[:, ::-1] + 0.5) * world.space.cell
        away = np.hypot(*(cells - self.middle).T)
        self.entrances = cells[(away > 600) & (away < 1100)]

    def top_up(self) -> None:
        world, hero = self.world, self.hero
        for kind, count in self.monsters.items():
            if (lack := count - len(world.actors(kind))) > 0:
                places = self.random.choice(self.entrances, lack) + self.random.uniform(-4, 4, (lack, 2))
                world.spawn_many(kind, *places.T)
        for kind, count in self.shots.items():
            if (lack := count - len(world.actors(kind))) > 0:
                headings = self.random.uniform(0, 360, lack)
                world.spawn_many(kind, np.full(lack, hero.x), hero.y, headings, owner=hero)

    def tick(self) -> float:
        """The seconds that the step alone took."""
        self.top_up()
        if self.world.tick % LEG_TICKS == 0:
            self.hero.go_to(*(self.middle + LAP[self.world.tick // LEG_TICKS % len(LAP)]))
        began = time.perf_counter()
        self.world.step()
        return time.perf_counter() - began


def arenas() -> tuple[Arena, Arena]:
    game = tf.load_scene("survivors").world
    hero = game.actors("survivor")[0]
    hero.harm_scale = 0
    game.vars["clock"] = 480
    game.actors("night").remove()  # the waves are ours
    for weapon in ("pellets", "arrows", "blades", "aura", "missiles", "grenades"):
        hero.vars[weapon] = RANK
    hero.do({"spawn": "aura"})
    plain = tf.World(game.space, seed=1)
    player = plain.spawn("player", hero.x, hero.y)
    everyone = sum(MONSTERS.values()) + sum(SHOTS.values())
    return Arena(hero, game, MONSTERS, SHOTS), Arena(player, plain, {"chaser": everyone}, {})


def play() -> list[tuple[float, float]]:
    """Chasers are taken from round the player as fast as monsters die. A jam there would make their ticks dearer."""
    game, plain = arenas()
    times = []
    for _ in range(WARM_UP + TICKS):
        kills = game.world.vars["kills"]
        times.append((game.tick(), plain.tick()))
        plain.world.near(plain.hero.x, plain.hero.y, 400, "chaser")[
            : game.world.vars["kills"] - kills
        ].remove()
    return times[WARM_UP:]


def run() -> list[Row]:
    plays = np.array([play(), play()])
    ours, theirs = (statistics.median(plays[..., side].flat) for side in (0, 1))
    # A slow tick is slow in both plays, and a pause of the machine is not.
    our_slowest, their_slowest = plays.min(axis=0).max(axis=0)
    work = "a tick of `survivors` with 5,000 enemies and 1,000 shots"
    return [
        Row(f"{work}, median", ours, PEER, theirs, at_least=0.5),
        Row(f"{work}, slowest", our_slowest, f"{PEER}, slowest", their_slowest),
    ]
