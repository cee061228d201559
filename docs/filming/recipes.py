"""Films of the recipes, made from their page's own text."""

from pathlib import Path

import manual
from pygame import K_LEFT, K_RIGHT, K_SPACE, K_UP

from filming.saving import STRIDE, picture
from filming.staging import image_of


def recipe_film(file, heading):
    """Film a recipe's own program, as the script plays it."""

    def register(script):
        @picture(file)
        def film():
            frames = []
            manual.follow(manual.recipes()[heading], Path.cwd(), script, lambda s: frames.append(image_of(s)))
            return frames[1::STRIDE]

    return register


@recipe_film("shot.gif", "Shoot at the nearest enemy")
def shot(reader):
    yield from reader.hold(2.1)
    yield from reader.hold(0.9, K_RIGHT)
    yield from reader.hold(1.6)


@recipe_film("pickup.gif", "Pick up coins")
def pickup(reader):
    yield from reader.hold(0.3)
    yield from reader.hold(2.8, K_RIGHT)
    yield from reader.hold(0.9)


@recipe_film("status.gif", "Poison and slow an actor")
def status(reader):
    yield from reader.hold(3.9, K_RIGHT)
    yield from reader.hold(0.5)


@recipe_film("boss.gif", "Give a boss a second phase")
def boss(reader):
    for _ in range(8):
        yield from reader.tap(K_SPACE)
        yield from reader.hold(0.27)
    yield from reader.hold(2.8)


@recipe_film("wave.gif", "Send enemies in waves")
def wave(reader):
    for _ in range(3):
        yield from reader.hold(2.15)
        yield from reader.tap(K_SPACE)
    yield from reader.hold(0.6)


@recipe_film("tower.gif", "Build towers that enemies walk round")
def tower(reader):
    yield from reader.hold(1)
    for place in ((176, 112), (304, 144), (304, 80)):
        yield from reader.click(*place)
        yield from reader.hold(0.4)
    yield from reader.hold(5)


@recipe_film("platform.gif", "Run and jump on platforms")
def platform(reader):
    yield from reader.hold(0.3)
    yield from reader.hold(0.55, K_RIGHT)
    yield from reader.hold(0.4, K_RIGHT, K_SPACE)
    yield from reader.hold(0.85, K_RIGHT)
    yield from reader.hold(0.6, K_SPACE)
    yield from reader.hold(0.6, K_RIGHT)
    yield from reader.hold(0.6, K_UP)
    yield from reader.hold(0.4, K_RIGHT)
    yield from reader.hold(0.6)


@recipe_film("rooms.gif", "Walk from room to room")
def rooms(reader):
    yield from reader.hold(2.3, K_RIGHT)
    yield from reader.hold(0.4)
    yield from reader.hold(2.3, K_LEFT)
