# cython: cdivision=True
"""Integer arithmetic that gives the same result on every machine, compiled or not. No negative number is divided."""

from __future__ import annotations

import math

from tickfolk.core import constants as core
from tickfolk.core.kernels import nogil

SHORT = core.ONE << 13
EXACT = core.NEVER >> 10  # below this, the square root of a float rounds down rightly


@nogil
def isqrt(n: int) -> int:
    """The floor of the square root, for 0 <= n < 2**62."""
    root: int = int(math.sqrt(n))
    if n < EXACT:
        return root
    while root * root > n:
        root -= 1
    while (root + 1) * (root + 1) <= n:
        root += 1
    return root


@nogil
def length(dx: int, dy: int) -> int:
    """The length of a vector, rounded down. Past 2**30 both parts are scaled down first, to 30 bits."""
    if (dx + SHORT | dy + SHORT) & -2 * SHORT == 0:
        return isqrt(dx * dx + dy * dy)
    dx = abs(dx)
    dy = abs(dy)
    shift = 0
    while (dx | dy) >> shift > core.LOW_31 >> 1:
        shift += 1
    dx >>= shift
    dy >>= shift
    return isqrt(dx * dx + dy * dy) << shift


@nogil
def divide(a: int, b: int) -> int:
    """a / b for b > 0, rounded toward zero, so that a move and its mirror image agree."""
    sign = a >> 63  # in place of a branch, which would be mispredicted
    return (abs(a) // b ^ sign) - sign


@nogil
def scale(value: int, top: int, bottom: int) -> int:
    """value * top / bottom for bottom > 0 and abs(value) <= bottom, rounded toward zero.

    Exact while the product fits 62 bits; beyond that `value` and `bottom` lose their low bits.
    """
    if (bottom | abs(top)) > core.LOW_31:
        room = core.NEVER // (abs(top) + 1)
        while bottom > room:
            value = divide(value, 2)
            bottom >>= 1
    return divide(value * top, bottom)


@nogil
def clamp(value: int, low: int, high: int) -> int:
    return min(max(value, low), high)


@nogil
def wrapped(value: int) -> int:
    """Its low 32 bits, with their sign."""
    return (value + core.LOW_31 + 1 & core.LOW_32) - core.LOW_31 - 1


@nogil
def narrowed(value: int) -> int:
    return clamp(value, -core.LOW_31, core.LOW_31)


@nogil
def times(value: int, factor: float, most: int) -> int:
    """value * factor, rounded to the nearest, and kept from -most to most. Both whole numbers are below 2**53."""
    product: float = min(max(value * factor, float(-most)), float(most))
    return int(math.floor(product + 0.5))  # noqa: RUF046  # compiled, `floor` gives a float
