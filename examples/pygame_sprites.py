"""Animation alone, with no world: a knight turns toward the mouse, and hops at a click."""

import math

import pygame

import tickfolk as tf
from tickfolk.adapters.pygame import Batch

pygame.init()
screen, clock = pygame.display.set_mode((640, 360)), pygame.time.Clock()

animator = tf.Animator()
knight = animator.add(tf.load("knight"), "idle", x=320, y=230, scale=4, team_color="royalblue")
batch = Batch(animator)

while not pygame.event.get(pygame.QUIT):
    if any(event.type == pygame.MOUSEBUTTONDOWN for event in pygame.event.get(exclude=pygame.QUIT)):
        knight.play("hop")
    x, y = pygame.mouse.get_pos()
    knight.heading = math.degrees(math.atan2(y - knight.y, x - knight.x))
    for event in animator.advance(clock.tick(60) / 1000).named("end"):
        event.sprite.play("idle")
    screen.fill("darkseagreen")
    batch.draw(screen)
    pygame.display.flip()
