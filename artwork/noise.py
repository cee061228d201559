"""Repeatable randomness for textures and maps."""

import zlib

import numpy as np

from artwork.arrays import Floats


def dice(*key: object) -> np.random.RandomState:
    """A generator seeded by its key. RandomState is the one whose stream NumPy promises never to change."""
    return np.random.RandomState(zlib.crc32(repr(key).encode()))


def smooth(share: Floats) -> Floats:
    """Ease values from 0 to 1 in and out."""
    return share * share * (3 - 2 * share)


def clouds(shape: tuple[int, int], lumps: tuple[int, int], *key: object) -> Floats:
    """Smooth noise from -1 to 1 that wraps at its edges, with so many lumps down and across."""
    values = dice(*key).uniform(-1, 1, lumps)
    for axis in (0, 1):
        place = (np.arange(shape[axis]) + 0.5) * lumps[axis] / shape[axis]
        before, share = place.astype(int), np.expand_dims(smooth(place % 1), 1 - axis)
        values = values.take(before, axis) * (1 - share) + values.take(before + 1, axis, mode="wrap") * share
    return values


def scatter(first: Floats, second: Floats) -> Floats:
    """A value from 0 to 1 for each square of a unit lattice, unrelated to its neighbours'."""
    mixed = np.floor(first).astype(np.int64) * 7349 + np.floor(second).astype(np.int64) * 9151 + 40503
    return np.asarray(mixed * mixed // 64 % 251 / 251, dtype=float)
