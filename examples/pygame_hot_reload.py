"""Run it with a look of your own, such as `python pygame_hot_reload.py hero.png`, then change that and save."""

import sys

import pygame

import tickfolk as tf
from tickfolk.adapters.pygame import Batch

pygame.init()
screen, clock = pygame.display.set_mode((640, 360)), pygame.time.Clock()

animator = tf.Animator()
animator.add(tf.load(sys.argv[1] if sys.argv[1:] else "monk"), x=320, y=230, heading=90, scale=4)
batch, reloader = Batch(animator), tf.Reloader(animator)

while not any(event.type == pygame.QUIT for event in pygame.event.get()):
    for news in reloader.poll():  # the new look, or the error that keeps the old one
        print(news)
    animator.advance(clock.tick(60) / 1000)
    screen.fill("darkred" if reloader.errors else "darkseagreen")
    batch.draw(screen)
    pygame.display.flip()
