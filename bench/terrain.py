"""Sheep on pixel terrain, against plain objects on a `pygame.mask`; and craters and snapshots by map size."""

import math
import random
from functools import partial

import numpy as np
import pygame

import tickfolk as tf
from bench.measure import Row, race

SHEEP = 10_000
TICKS = 40  # in a round; all the rounds together are shorter than a fuse
SMALL, LARGE = (2048, 1024), (6400, 3280)  # ten times the area


class Sheep:
    """The same rules, as a careful pygame programmer would write them."""

    __slots__ = ("flying", "fuse", "vx", "vy", "way", "x", "y")
    BODY = pygame.Mask((7, 5), fill=True)
    SIN, COS = math.sin(math.radians(25)), math.cos(math.radians(25))

    def __init__(self, x: float, y: float, way: int) -> None:
        self.x, self.y = x - 2.5, y - 3.5  # the top-left corner, at the centre of its pixel
        self.way, self.vx, self.vy, self.flying, self.fuse = way, 0.0, 0.0, False, 1000

    def update(self, land: pygame.Mask) -> None:
        self.fuse -= 1
        hit, body, x, y, way = land.overlap, self.BODY, int(self.x), int(self.y), self.way
        if not self.flying and not hit(body, (x, y + 1)):
            self.flying, self.vx, self.vy = True, 0.0, 0.0
        if self.flying:
            return self.fly(land)
        covered = hit(body, (x, y - 48))
        if not covered and (hit(body, (x + 50 * way, y - 8)) or hit(body, (x + 20 * way, y))):
            return self.leap()
        to = x + 2 * way
        if not hit(body, (to, y)):
            self.x += 2 * way
            for down in range(4):
                if hit(body, (to, y + down + 1)):
                    self.y += down
                    return None
            self.flying, self.vx, self.vy = True, 0.0, 0.0
            return None if covered else self.leap()
        for rise in range(1, 5):
            if hit(body, (x, y - rise)):
                break
            if not hit(body, (to, y - rise)):
                self.x += 2 * way
                self.y -= rise
                return None
        self.way = -way
        return None if covered else self.leap()

    def leap(self) -> None:
        speed = random.uniform(5, 7)
        self.flying, self.vx, self.vy = True, self.way * speed * self.SIN, -speed * self.COS

    def fly(self, land: pygame.Mask) -> None:
        hit, body, x, y = land.overlap, self.BODY, self.x, self.y
        vx, vy = self.vx, min(self.vy + 0.24, 32)
        steps = int(max(abs(vx), abs(vy))) + 1
        dx, dy = vx / steps, vy / steps
        for _ in range(steps):
            beside = hit(body, (int(x + dx), int(y)))
            if not beside:
                x += dx
                if not hit(body, (int(x), int(y + dy))):
                    y += dy
                    continue
            if vy >= 0 and hit(body, (int(x), int(y) + 1)):
                self.flying, y = False, int(y) + 0.5
            elif beside:
                if vx * self.way < 0 and random.random() < 1 / 16:
                    self.way = -self.way
                vx, vy = -0.5 * vx, 0.96 * vy
            else:
                vx, vy = 0.96 * vx, -0.5 * vy
            break
        self.x, self.y, self.vx, self.vy = x, y, vx, vy


class Walker(Sheep):
    """It does less than a sheep: it probes and walks, but turns where that would leap, and never flies."""

    __slots__ = ()

    def update(self, land: pygame.Mask) -> None:
        self.fuse -= 1
        hit, body, x, y, way = land.overlap, self.BODY, int(self.x), int(self.y), self.way
        if not hit(body, (x, y + 1)):
            self.y += 1
        covered = hit(body, (x, y - 48))
        self.flying = not covered and bool(hit(body, (x + 50 * way, y - 8)) or hit(body, (x + 20 * way, y)))
        to = x + 2 * way
        if hit(body, (to, y)):
            for rise in range(1, 5):
                if not hit(body, (to, y - rise)):
                    self.x += 2 * way
                    self.y -= rise
                    return
        else:
            for down in range(4):
                if hit(body, (to, y + down + 1)):
                    self.x += 2 * way
                    self.y += down
                    return
        self.way = -way


def mask_of(flags: np.ndarray) -> pygame.Mask:
    return pygame.mask.from_threshold(
        pygame.surfarray.make_surface(np.dstack([flags.T * 255] * 3)), "white", (1, 1, 1)
    )


def hills(width: int, height: int, rise: float) -> np.ndarray:
    """Rolling ground between two walls, so that nobody leaves."""
    xs = np.arange(width)
    solid = np.arange(height)[:, None] >= 700 + rise * (np.sin(xs / 170) + 0.3 * np.sin(xs / 47))
    solid[:, :8] = solid[:, -8:] = True
    return solid


def flock(ground: str, rise: float, peer: type[Sheep] = Sheep) -> Row:
    solid = hills(*SMALL, rise)
    luck = np.random.default_rng(1)
    world = tf.World(tf.Terrain(solid), tick_rate=50)
    xs, ways = luck.integers(20, SMALL[0] - 20, SHEEP), luck.choice([-1, 1], SHEEP)
    sheep = world.spawn_many("sheep", xs, solid.argmax(axis=0)[xs], 90 - 90 * ways)
    plain = [peer(*start) for start in zip(sheep.x.tolist(), sheep.y.tolist(), ways.tolist(), strict=True)]
    mask = mask_of(solid)

    def update_each() -> None:
        for one in plain:
            one.update(mask)

    ours, theirs = race(world.step, update_each, calls=TICKS)
    assert len(sheep) == SHEEP
    less = ", which only probe and walk" * (peer is Walker)
    return Row(
        f"a tick of {SHEEP:,} sheep, {ground}", ours, f"plain objects on a `pygame.mask`{less}", theirs, 30
    )


def by_size() -> list[Row]:
    worlds = [tf.World(tf.Terrain(np.ones((height, width), bool)), 50) for width, height in (SMALL, LARGE)]
    places = {world: ((100 + 150 * (i % 12), 100 + 150 * (i // 12)) for i in range(72)) for world in worlds}
    for world in worlds:
        world.spawn("sheep", 0, -10)

    def crater(world: tf.World) -> None:
        world.space.carve(*next(places[world]), 73.5)

    craters = race(*(partial(crater, world) for world in worlds), calls=8)
    snapshots = race(*(world.snapshot for world in worlds), calls=20)
    land = worlds[1].space._land
    large, small = (f"{width} x {height}" for width, height in (LARGE, SMALL))
    return [
        Row(
            f"a crater of 147 pixels in {large}",
            craters[1],
            f"the same in {small}",
            craters[0],
            at_least=0.67,
        ),
        Row(
            f"a snapshot of 64 craters in {large}",
            snapshots[1],
            f"the same in {small}",
            snapshots[0],
            at_least=0.67,
        ),
        Row(
            "collision data",
            (land.cells.nbytes + land.stamps.nbytes) / land.cells.size,
            at_most=2,
            unit="bytes a pixel",
        ),
    ]


def run() -> list[Row]:
    return [
        flock("on hills", 60),
        flock("on flat ground", 0),
        flock("on steep hills", 150, Walker),
        *by_size(),
    ]
