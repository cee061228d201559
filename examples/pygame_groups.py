"""Our sprites in ordinary pygame groups: a farmer picks up the sacks that he walks into."""

import pygame

import tickfolk as tf
from tickfolk.adapters.pygame import Sprite

pygame.init()
screen, clock = pygame.display.set_mode((640, 360)), pygame.time.Clock()

animator = tf.Animator()
everything, sacks = pygame.sprite.Group(), pygame.sprite.Group()
for x in range(120, 640, 80):
    Sprite(animator.add(tf.load("sack"), x=x, y=200, scale=3), everything, sacks)
farmer = Sprite(animator.add(tf.load("farmer"), "walk", x=40, y=200, scale=3), everything)

while not any(event.type == pygame.QUIT for event in pygame.event.get()):
    seconds = clock.tick(60) / 1000
    farmer.sprite.x = (farmer.sprite.x + 90 * seconds) % 640
    animator.advance(seconds)
    pygame.sprite.spritecollide(farmer, sacks, dokill=True)
    screen.fill("darkseagreen")
    everything.draw(screen)
    pygame.display.flip()
