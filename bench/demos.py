"""What the demos cost: a tick, and a whole frame of 1280 x 720 with the camera scrolling."""

import pygame

import tickfolk as tf
from bench.measure import Row, race
from tickfolk.adapters.pygame import Batch
from tickfolk.tools.demos.platformer import Platformer
from tickfolk.tools.demos.survivors import Survivors


def survivors(screen: pygame.Surface) -> list[Row]:
    """The script plays up to the thick of the last wave."""
    game = Survivors(tf.load_scene("survivors"))
    game.hero.harm_scale = 0
    while game.world.vars["clock"] < 490:
        game.step(scripted=True)
    batch, work = Batch(game.view), f"`survivors` with {game.world.vars['monsters']:,.0f} monsters"

    def frame() -> None:
        game.view.advance(1 / 60)
        batch.draw(screen)

    tick, whole = race(game.world.step, frame, calls=20)
    return [Row(f"{work}: a tick", tick), Row(f"{work}: tick, sprites, ground and drawing", whole)]


def platformer(screen: pygame.Surface) -> list[Row]:
    """The script plays until the prowler hunts, and then the hero stands."""
    game = Platformer(tf.load_scene("platformer"))
    while game.world.actors("prowler")[0].state != "hunt":
        game.step(scripted=True)
    game.hero.control()
    game.hero.harm_scale = 0
    game.before_draw()
    batch = Batch(game.view)

    def frame() -> None:
        game.camera.x -= 1
        game.view.advance(1 / 60)
        batch.draw(screen)

    tick, whole = race(game.world.step, frame, calls=20)
    return [Row("`platformer`: a tick", tick), Row("`platformer`: tick, sprites, tiles and drawing", whole)]


def run() -> list[Row]:
    screen = pygame.display.set_mode((1280, 720))
    view = tf.View(tf.load_scene("crowd"))
    batch = Batch(view)
    for _ in range(240):
        view.advance(1 / 60)

    def frame() -> None:
        view.camera.x += 1
        view.advance(1 / 60)
        batch.draw(screen)

    tick, whole = race(view.world.step, frame, calls=60)
    return [
        Row("`crowd`: a tick of 10,000 wanderers", tick),
        Row("`crowd`: tick, sprites, ground and drawing", whole),
        *survivors(screen),
        *platformer(screen),
    ]
