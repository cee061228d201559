"""A scene with ground and sound. Click to send the player somewhere; the hunters come for him."""

import pygame

import tickfolk as tf
from tickfolk.adapters.pygame import Batch, Speaker

view = tf.View(tf.load_scene("hunters"))
player = view.world.actors("player")[0]

pygame.init()
screen, clock = pygame.display.set_mode(view.camera.size), pygame.time.Clock()
batch, speaker = Batch(view), Speaker(view)

while not pygame.event.get(pygame.QUIT):
    for event in pygame.event.get(exclude=pygame.QUIT):
        if event.type == pygame.MOUSEBUTTONDOWN and player.alive:
            player.go_to(*view.camera.to_world(*event.pos))
    speaker.play(view.advance(clock.tick(60) / 1000))
    batch.draw(screen)
    pygame.display.flip()
