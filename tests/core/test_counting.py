"""core/counting.h changes reference counts in place. Every port and install runs these, on its own Python."""

import gc
import sys
import weakref

import pytest

import tickfolk as tf


def play(amount):
    world = tf.World(tf.Grid.from_text(["." * 8] * 8))
    hero = world.spawn("player", 40, 40)
    world.spawn("chaser", 200, 200)
    for _ in range(50):
        hero.hurt(amount)
        hero.control((amount, 0))
        assert [event for event in world.step() if event.name == "hit"]
    return world


def test_what_passes_through_the_kernels_is_freed_and_not_too_soon():
    amount = float("0.001")
    held = sys.getrefcount(amount)
    simulation = weakref.ref(play(amount)._simulation)
    gc.collect()
    assert (simulation(), sys.getrefcount(amount)) == (None, held)


@pytest.mark.skipif(sys.version_info < (3, 12), reason="needs a Python with immortal objects")
def test_the_count_of_an_immortal_object_never_changes():
    before = list(map(sys.getrefcount, (None, True, False, 0, 1, ())))
    world = play(0.001)
    assert list(map(sys.getrefcount, (None, True, False, 0, 1, ()))) == before, world
