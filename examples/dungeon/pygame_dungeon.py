"""Find the key, open the door and take the stairs. The arrows or W, A, S and D walk, and Space swings."""

from pathlib import Path

import pygame

import tickfolk as tf
from tickfolk.adapters.pygame import Batch, Speaker

ROOMS = ["hall", "crypt"]


def enter(room, hero=None):
    """A view of a room, and the hero in it. One from another room takes the place of the scene's own."""
    scene = tf.load_scene(Path(__file__).parent / f"{room}.scene.toml")
    stand_in = scene.world.actors("swordsman")[0]
    if hero is None:
        return tf.View(scene), stand_in
    hero = scene.world.adopt(hero, stand_in.x, stand_in.y)  # with his health, keys and statuses
    stand_in.remove()
    return tf.View(scene), hero


def open_doors(world, events):
    """A door's own rule has taken the key, but only the game can open a cell."""
    for event in events.named("unlock"):
        world.open(int(event.actor.vars["column"]), int(event.actor.vars["row"]))


def play(screen, view, hero):
    """Play one room. True if he leaves it by the stairs, and False if the window is closed."""
    batch, speaker = Batch(view), Speaker(view)
    clock, font = pygame.time.Clock(), pygame.font.Font(None, 32)
    while not any(event.type == pygame.QUIT for event in pygame.event.get()):
        keys = pygame.key.get_pressed()
        across = (keys[pygame.K_d] or keys[pygame.K_RIGHT]) - (keys[pygame.K_a] or keys[pygame.K_LEFT])
        down = (keys[pygame.K_s] or keys[pygame.K_DOWN]) - (keys[pygame.K_w] or keys[pygame.K_UP])
        hero.control((across, down))
        if keys[pygame.K_SPACE]:
            hero.signal("slash")

        events = view.advance(clock.tick(60) / 1000)
        speaker.play(events)
        open_doors(view.world, events)
        if events.named("leave"):
            speaker.stop()
            return True

        batch.draw(screen)
        status = f"Health {hero.health:.0f}   Keys {hero.vars['keys']:.0f}   {' '.join(hero.statuses)}"
        screen.blit(font.render(f"{view.scene.title}   {status}", True, "white"), (16, 12))
        pygame.display.flip()
    return False


def main():
    pygame.init()
    hero = None
    for room in ROOMS:
        view, hero = enter(room, hero)
        if not play(pygame.display.set_mode(view.camera.size), view, hero):
            return
    print("You are out of the dungeon.")


if __name__ == "__main__":
    main()
