import pygame
import pytest

import tickfolk as tf
from tickfolk.adapters.pygame import Batch, Sprite


@pytest.fixture
def animator():
    return tf.Animator()


@pytest.mark.parametrize("settings", [{}, {"heading": 180, "z": 7}, {"scale": 2}, {"visible": False}])
def test_a_group_draws_what_a_batch_draws(animator, settings):
    group = pygame.sprite.Group(Sprite(animator.add(tf.load("sheep"), x=50, y=70, **settings)))
    for _ in range(3):
        ours, theirs = pygame.Surface((100, 100)), pygame.Surface((100, 100))
        Batch(animator).draw(ours)
        group.draw(theirs)
        assert pygame.image.tobytes(ours, "RGB") == pygame.image.tobytes(theirs, "RGB")
        assert any(ours.get_buffer().raw) == settings.get("visible", True)
        animator.advance(0.2)


def test_moving_the_rect_moves_the_sprite_and_the_other_way_round(animator):
    ours = Sprite(animator.add(tf.load("knight"), x=50, y=70))
    left, top = ours.rect.topleft
    ours.rect.x += 5
    ours.rect = ours.rect.move(0, 3)
    assert (ours.sprite.x, ours.sprite.y) == (55, 73)
    ours.sprite.x = 100
    assert ours.rect.topleft == (left + 50, top + 3)


def test_it_collides_and_ends_with_its_sprite(animator):
    group = pygame.sprite.LayeredUpdates()
    first, second, far = (
        Sprite(animator.add(tf.load("knight"), x=x, layer=layer), group)
        for x, layer in ((0, 2), (4, 1), (90, 0))
    )
    assert group.sprites() == [far, second, first]
    assert pygame.sprite.spritecollide(first, group, True, pygame.sprite.collide_mask) == [second, first]
    assert list(animator) == [far.sprite]
    far.sprite.remove()
    group.draw(pygame.Surface((9, 9)))
    group.update()
    assert not group


def test_it_refuses_a_look(animator):
    with pytest.raises(tf.TickfolkError, match=r"Animator\.add"):
        Sprite(tf.load("knight"))
