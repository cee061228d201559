"""Exact orientation tests, lengths and edge costs, for vectors whose parts are below 2**36."""

from __future__ import annotations

import math

from tickfolk.core import constants as core
from tickfolk.space import constants as space


def turn(ax: int, ay: int, bx: int, by: int) -> int:
    """A number with the sign of ax * by - ay * bx, which itself may not fit 64 bits."""
    mask = (1 << space.SPLIT_BITS) - 1
    low = (ax & mask) * by - (ay & mask) * bx
    high = (ax >> space.SPLIT_BITS) * by - (ay >> space.SPLIT_BITS) * bx + (low >> space.SPLIT_BITS)
    return high if high != 0 else low & mask


def span(dx: int, dy: int) -> int:
    """The length of a vector, rounded up: so rounded, no detour is ever shorter than the straight line."""
    # The float is only a first guess, right to far less than 1: integers then make the result exact.
    if abs(dx) < space.SHORT and abs(dy) < space.SHORT:
        square = dx * dx + dy * dy
        root = int(math.sqrt(square))
        return root + (root * root < square)
    root = int(math.hypot(dx, dy) - 1)
    while turn(root - dx, dy, dy, root + dx) < 0:
        root += 1
    return root


def cost(x0: int, y0: int, x1: int, y1: int) -> int:
    """The length of a leg, with TIE_BITS low bits hashed from its midpoint to break ties. Symmetric.

    The extra is from a half to a whole step of length, so one leg always beats two along the same line, and
    routes that mirror each other almost never cost the same.
    """
    mixed = (x0 + x1) * space.TIE_X + (y0 + y1) * space.TIE_Y
    mixed = ((mixed ^ mixed >> space.SPLIT_BITS) & core.LOW_31) * space.TIE_MIX >> space.SPLIT_BITS
    return (span(x1 - x0, y1 - y0) << space.TIE_BITS) + space.TIE_HALF + (mixed & space.TIE_HALF - 1)
