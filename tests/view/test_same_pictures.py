"""A picture does not depend on how it was drawn."""

import numpy as np
import pygame
import pytest
from support import field, hardware, run_python
from view.random_scenes import UNTOUCHED, digests, drawn, scene_of
from view.shows import DUMMY, RED, block, pixels

import tickfolk as tf
from tickfolk.adapters.pygame import Batch
from tickfolk.core import pool, processor
from tickfolk.view import landscape, pictures

SEEDS = range(60)


@pytest.fixture
def restored():
    with hardware(1):
        yield


def test_threads_vectors_and_hidden_rows_change_no_pixel(restored):
    """Each scene's first picture lays its tiles straight; the later ones are also copied from the kept sheet."""
    scenes = [scene_of(seed) for seed in SEEDS]
    pool.resize(1)
    processor.use_vectors(False)
    expected = [drawn(*scene, one_by_one=True) for scene in scenes]
    for picture, (_, (left, top, right, bottom)) in zip(expected, scenes, strict=True):
        assert np.count_nonzero(picture != UNTOUCHED) == (right - left) * (bottom - top)
        assert (picture[top:bottom, left:right] != UNTOUCHED).all()
    for vectors in (False, True):
        processor.use_vectors(vectors)
        for threads in (1, 2, 5):
            pool.resize(threads, always=True)
            for seed, (view, clip) in enumerate(scenes):
                view.scene._ground.version += 1
                for _ in range(2):
                    assert (drawn(view, clip) == expected[seed]).all(), (seed, vectors, threads)


def test_the_interpreted_kernels_draw_the_same():
    code = "from view.random_scenes import digests; print(*digests(range(24)))"
    assert run_python(code, pure=True).split() == digests(range(24))


def test_pictures_in_many_pages_are_drawn_as_from_one(monkeypatch):
    expected = digests(range(8))
    monkeypatch.setattr(pictures, "_PAGE", 8)
    assert digests(range(8)) == expected


def test_a_crowd_is_placed_and_drawn_alike_on_any_threads(restored):
    found = []
    for threads in (1, 5):
        pool.resize(threads, always=True)
        world = field()
        world.spawn_many("wanderer", *np.random.default_rng(1).uniform(20, 600, (2, 400)))
        view = tf.View(tf.Scene(world, {"wanderer": block(RED, mirror=True)}, camera=tf.Camera(200, 200)))
        found.append([(view.advance(0.04), pixels(view).tobytes())[1] for _ in range(6)])
    assert found[0] == found[1] and len(set(found[0])) > 1


@pytest.mark.parametrize("zoom", [0.5, 1, 2])
def test_all_that_reaches_onto_the_screen_is_drawn(zoom):
    """The middle of a larger picture has the same bodies, shadows, bars and labels."""
    world, dice = field(), np.random.default_rng(2)
    actors = world.spawn_many(DUMMY, *dice.integers(50, 250, (2, 150)) * 2)
    look = block(RED, shadow=np.full((10, 10, 4), 90, np.uint8))
    cosmetics = {"bars": {"dummy": {"size": [40, 4], "above": 12}}}
    view = tf.View(tf.Scene(world, {"dummy": look}, camera=tf.Camera(300, 300, zoom), cosmetics=cosmetics))
    view.sprites(actors[::3]).scale = 4
    view.sprites(actors[::9]).label = "a long, long label"
    view.animator.add_many(look, None, *dice.integers(50, 250, (2, 60)) * 2, z=60)
    small = pixels(view, (80, 80))
    assert (small == pixels(view, (480, 480))[200:280, 200:280]).all()


@pytest.mark.parametrize("at_first", [0, 4096])
def test_land_that_is_repainted_in_parts_is_as_if_painted_anew(at_first, monkeypatch):
    monkeypatch.setattr(landscape, "_TILES_AT_FIRST", at_first)
    dice, screen = np.random.default_rng(3), pygame.Surface((150, 100), depth=32)
    world = tf.World(tf.Terrain(np.arange(170)[:, None] + dice.integers(0, 9, 420) > 50, water=140))
    view = tf.View(tf.Scene(world))
    batch, start = Batch(view), world.snapshot()
    for frame in range(24):
        for _ in range(70 if frame == 9 else dice.integers(3)):
            x = view.camera.x + dice.integers(-90, 150)
            world.space.carve(int(x), int(dice.integers(170)), int(dice.integers(3, 20)))
        if frame == 14:
            world.restore(start)
        if frame == 21:
            world.space.water = 100
        view.camera.x, view.camera.y = 70 + frame // 6 * 90, 80
        batch.draw(screen)
        anew = tf.View(tf.Scene(world, camera=tf.Camera(view.camera.x, view.camera.y)))
        assert pygame.image.tobytes(screen, "RGB") == anew.image((150, 100)).tobytes(), frame
