"""A small stage for the tests of what a view shows."""

import numpy as np
from support import field

import tickfolk as tf

GREY, RED, BLUE, GREEN, WHITE = (100, 100, 100), (255, 0, 0), (0, 0, 255), (0, 255, 0), (255, 255, 255)
DUMMY = tf.make_kind("dummy", {"keep_apart": False, "states": {"a": {}}})
SIZE = (120, 120)


def block(color, size=(10, 10), **keys):
    """With its hotspot at the middle of its foot."""
    return tf.make_look(np.full((size[1], size[0], 4), (*color, 255), np.uint8), **keys)


def staged(kind=DUMMY, look=None, **cosmetics):
    """One actor at (60, 80) of the screen, which is the world's too."""
    world = field()
    actor = world.spawn(kind, 60, 80)
    scene = tf.Scene(world, {kind.name: look or block(GREY)}, camera=tf.Camera(60, 60), cosmetics=cosmetics)
    return actor, tf.View(scene)


def pixels(view, size=SIZE):
    return np.asarray(view.image(size)).astype(int)


def color_at(view, x, y, size=SIZE):
    return view.image(size).getpixel((x, y))


def box_of(picture, color):
    """Left, top, right and bottom round a colour, or None."""
    rows, columns = np.nonzero((picture == color).all(axis=2))
    return (columns.min(), rows.min(), columns.max() + 1, rows.max() + 1) if len(rows) else None


def labels(view):
    return sorted(sprite.label for sprite in view.animator if sprite.label)
