"""Seeded scenes with everything that the compositor does, and their pictures as its kernels draw them."""

import hashlib

import numpy as np

import tickfolk as tf
from tickfolk.view.canvas import Canvas
from tickfolk.view.ground import Ground
from tickfolk.view.plane import Plane
from tickfolk.view.words import words

WIDTH, HEIGHT, PITCH = 53, 41, 57
UNTOUCHED = 0xFF123456


def picture_of(dice, width, height):
    """Opaque, hard-edged or soft, in runs."""
    rgba = dice.integers(0, 256, (height, width, 4), np.uint8)
    alphas = [[255], [0, 255, 255], [0, 255, 90]][dice.integers(3)]
    run = dice.choice([1, 5, 19])
    rgba[..., 3] = dice.choice(alphas, (height, width // run + 1)).repeat(run, axis=1)[:, :width]
    return rgba


def look_of(dice):
    width, height = dice.choice([3, 12, 20, 40, 140]), dice.integers(2, 14)
    extras = {
        name: picture_of(dice, width, height) for name in ("shadow", "team_mask") if dice.random() < 0.5
    }
    return tf.make_look(picture_of(dice, width, height), mirror=True, **extras)


def scene_of(seed):
    dice = np.random.default_rng(seed)
    world = tf.World(tf.Grid(np.zeros((4, 4), bool)))
    camera = tf.Camera(
        *dice.uniform(30, 60, 2), dice.choice([1, 1, 1, 0.3, 0.7, 2]), dice.choice([0, 0, 0, 1, 217])
    )
    scene = tf.Scene(world, camera=camera)
    side = dice.choice([5, 16, 40])
    tiles = words(np.stack([picture_of(dice, side, side) for _ in range(4)]))
    scene._ground = ground = Ground(tiles, dice.integers(0, 4, (2, 2)), (2 * side, 2 * side))
    ground._rim = words(np.array([(9, 90, 200, alpha) for alpha in (0, 100, 200, 255)]))
    ground._rim_top = int(dice.integers(30, 60))
    ground.sky = Plane(rim=words(dice.integers(0, 256, (60, 3))))
    scene.sky_layer, scene.ground_layer = -3, int(dice.choice([-3, -1]))
    view, looks = tf.View(scene), [look_of(dice) for _ in range(4)]
    for _ in range(dice.choice([3, 30])):
        x, y = dice.uniform(5, 85, 2)
        sprite = view.animator.add(looks[dice.integers(4)], x=x, y=y, heading=dice.choice([0, 180]))
        for name, value in {
            "tint": tuple(dice.integers(0, 256, 3)),
            "team_color": tuple(dice.integers(0, 256, 3)),
            "opacity": dice.random(),
            "scale": tuple(dice.choice([-1, 0.3, 0.6, 1, 2, 3.3], 2)),
            "rotation": dice.choice([90, 180, dice.uniform(0, 360)]),
            "z": dice.uniform(0, 9),
            "layer": dice.integers(-2, 2),
        }.items():
            if dice.random() < 0.15:
                setattr(sprite, name, value)
        if dice.random() < 0.15:
            sprite.flash(tuple(dice.integers(0, 256, 3)), dice.uniform(0.1, 1))
    view.catch_up(0.05)
    return view, (
        *dice.integers(0, 4, 2).tolist(),
        WIDTH - int(dice.integers(4)),
        HEIGHT - int(dice.integers(4)),
    )


def drawn(view, clip, one_by_one=False):
    """Alone, an item is never culled for being hidden."""
    painter, pixels = view._own_painter(), np.full((HEIGHT, PITCH), UNTOUCHED, np.uint32)
    onto = Canvas(pixels.ravel().data, PITCH, *clip)
    painter.prepare(WIDTH, HEIGHT)
    for part in painter.in_order(painter.sheets()):
        for piece in [range(i, i + 1) for i in part] if one_by_one and isinstance(part, range) else [part]:
            painter.paint(onto, piece)
    return pixels


def digests(seeds):
    return [hashlib.sha256(drawn(*scene_of(seed))).hexdigest()[:16] for seed in seeds]
