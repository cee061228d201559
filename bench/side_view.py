"""Steered platform bodies against plain objects on a `pygame.mask`; and chasers on an island under fire."""

import time

import numpy as np
import pygame

import tickfolk as tf
from bench.measure import Row, race
from bench.terrain import SMALL, hills, mask_of

BODIES, CHASERS = 10_000, 1_000
GANGS = 10  # each has controls of its own
CRATERS, CRATER_EVERY = 15, 60  # ticks
HERO = {"radius": 5, "height": 20, "speed": 150, "jump_height": 64}


class Hero:
    """The same rules, as a careful pygame programmer would write them. Speeds are for each tick."""

    __slots__ = ("across", "buffer", "coyote", "flying", "held", "rising", "vx", "vy", "x", "y")
    BODY, FEET = pygame.Mask((11, 20), fill=True), pygame.Mask((11, 1), fill=True)
    SPEED, GAIN, GRAVITY, JUMP = 2.5, 2.5 / 6, 1 / 6, 4.7

    def __init__(self, x: float, y: float) -> None:
        self.x, self.y = x - 4.5, y - 18.5  # the top-left corner, at the centre of its pixel
        self.vx = self.vy = 0.0
        self.across = self.buffer = self.coyote = 0
        self.flying = self.held = self.rising = False

    def control(self, across: int, use: bool) -> None:
        self.buffer = 7 if use and not self.held else self.buffer
        self.across, self.held = across, use

    def update(self, land: pygame.Mask, tops: pygame.Mask) -> None:
        hit, top, body, feet = land.overlap, tops.overlap, self.BODY, self.FEET
        x, y = int(self.x), int(self.y)
        if not self.flying and not (hit(feet, (x, y + 20)) or top(feet, (x, y + 20))):
            self.flying = True
        if self.buffer:
            self.buffer -= 1
            if not self.flying or self.coyote:
                self.vy, self.flying, self.rising, self.buffer, self.coyote = -self.JUMP, True, True, 0, 0
        if self.rising and not (self.held and self.vy < 0):
            self.vy, self.rising = self.vy * (0.5 if self.vy < 0 else 1), False
        gain = self.GAIN * (0.7 if self.flying else 1)
        self.vx += max(-gain, min(gain, self.across * self.SPEED - self.vx))
        if self.flying:
            return self.fly(land, tops)
        self.coyote = 6
        goal, way = self.x + self.vx, 1 if self.vx > 0 else -1
        for _ in range(abs(int(goal) - x)):
            if hit(body, (x + way, y)):
                for rise in range(1, 5):
                    if not hit(body, (x + way, y - rise)):
                        y -= rise
                        break
                else:
                    goal, self.vx = x + 0.5, 0.0
                    break
            else:
                for down in range(5):
                    if hit(feet, (x + way, y + down + 20)) or top(feet, (x + way, y + down + 20)):
                        y += down
                        break
            x += way
        self.x, self.y = goal, y + 0.5
        return None

    def fly(self, land: pygame.Mask, tops: pygame.Mask) -> None:
        hit, top, body, feet = land.overlap, tops.overlap, self.BODY, self.FEET
        self.coyote = max(self.coyote - 1, 0)
        self.vy = min(self.vy + self.GRAVITY, 26.7)
        x, y, goal_x, goal_y = int(self.x), int(self.y), self.x + self.vx, self.y + self.vy
        way = 1 if self.vx > 0 else -1
        for _ in range(abs(int(goal_x) - x)):
            if hit(body, (x + way, y)):
                goal_x, self.vx = x + 0.5, self.vx if not hit(body, (x + way, y - 4)) else 0.0
                break
            x += way
        for _ in range(abs(int(goal_y) - y)):
            if self.vy < 0 and hit(feet, (x, y - 1)):
                goal_y, self.vy = y + 0.5, 0.0
                break
            if self.vy > 0 and (hit(feet, (x, y + 20)) or top(feet, (x, y + 20))):
                goal_y, self.vy, self.flying = y + 0.5, 0.0, False
                break
            y += 1 if self.vy > 0 else -1
        self.x, self.y = goal_x, goal_y


def platform_bodies() -> Row:
    """Every half second each gang changes its way and its button, on both sides; that is timed too."""
    solid = hills(*SMALL, 60)
    surface = solid.argmax(axis=0)
    planks = np.zeros_like(solid)
    for left in range(40, SMALL[0] - 120, 160):
        planks[surface[left : left + 80].min() - 40, left : left + 80] = True
    world = tf.World(tf.Terrain(solid, platforms=planks))
    kind = tf.make_kind("hero", {**HERO, "states": {"play": {"move": "steer"}}})
    xs = np.random.default_rng(1).integers(20, SMALL[0] - 20, (GANGS, BODIES // GANGS))
    gangs = [world.spawn_many(kind, some, surface[some]) for some in xs]
    plain = [[Hero(*at) for at in zip(gang.x.tolist(), gang.y.tolist(), strict=True)] for gang in gangs]
    land, tops, ticks = mask_of(solid), mask_of(planks), [0]

    def keys(tick: int) -> tuple[int, int, bool] | None:
        turn, wait = divmod(tick, 30 // GANGS)
        gang, beat = turn % GANGS, turn // GANGS
        return None if wait else (gang, 1 if (beat + gang) // 3 % 2 else -1, (beat + gang) % 4 == 0)

    def ours() -> None:
        if pressed := keys(world.tick):
            gangs[pressed[0]].control((pressed[1], 0), use=pressed[2])
        world.step()

    def theirs() -> None:
        if pressed := keys(ticks[0]):
            for one in plain[pressed[0]]:
                one.control(*pressed[1:])
        ticks[0] += 1
        for gang in plain:
            for one in gang:
                one.update(land, tops)

    for _ in range(60):
        ours(), theirs()
    times = race(ours, theirs, calls=30)
    ends = np.array([[one.x + 4.5 for one in gang] for gang in plain])
    assert np.median(abs(ends - [gang.x for gang in gangs])) < 8, "the two went different ways"
    return Row(
        f"a tick of {BODIES:,} steered platform bodies",
        times[0],
        "plain objects, pygame.mask",
        times[1],
        at_least=30,
    )


def under_fire() -> list[Row]:
    """The prey walks to and fro, and each crater is a sheep's, made where a chaser stands."""
    world = tf.World(tf.load_terrain("island", water=660))
    luck = np.random.default_rng(1)
    xs = luck.integers(300, 1300, CHASERS)
    surface = world.space.solid.argmax(axis=0)
    chasers = world.spawn_many("chaser", xs, surface[xs] - 70)
    prey = world.spawn("player", 800, surface[800] - 70)
    world.prepare()
    usual, next_ones, worst, routed = [], [], [], []
    for crater in range(CRATERS + 1):
        prey.go_to(400 + 800 * (crater // 3 % 2), 0, nearest=True)
        if crater:
            victim = chasers[int(luck.integers(len(chasers)))]
            world.space.carve(victim.x, victim.y - 50, 73.5)
        times = []
        for _ in range(CRATER_EVERY):
            start = time.perf_counter()
            world.step()
            times.append(time.perf_counter() - start)
        if crater:
            usual, next_ones, worst = [*usual, *times[15:]], [*next_ones, times[0]], [*worst, max(times[:15])]
            routed.append(sum(len(one.route) > 0 for one in chasers[:50]))
    assert len(chasers) > 0.9 * CHASERS and np.mean(routed) > 20, "most should be on their way"
    base = float(np.median(usual))
    work = f"{CHASERS:,} side-view chasers:"
    return [
        Row(
            f"{work} the tick after a crater",
            float(np.median(next_ones)),
            "a usual tick",
            base,
            at_least=1 / 3,
        ),
        Row(f"{work} the slowest of the next 15", float(np.median(worst)), "a usual tick", base),
    ]


def run() -> list[Row]:
    return [platform_bodies(), *under_fire()]
