"""Sine and arc tangent tables, worked out in whole numbers so that no machine's maths library has a say."""

from __future__ import annotations

from array import array

from tickfolk.core import constants as core

_UNIT = 10**24
_PI = 3_141592653589793238462643  # times _UNIT


def sines() -> memoryview[int]:
    """Sines from 0 to one step past a quarter turn."""
    step = _PI * core.SINE_STEP // core.HALF_TURN
    square = step * step // _UNIT
    sine = step - step * square // (6 * _UNIT) + step * square**2 // (120 * _UNIT**2)
    cosine = _UNIT - square // 2 + square**2 // (24 * _UNIT) - square**3 // (720 * _UNIT**2)
    values = [0, sine]
    for _ in range(core.QUARTER_TURN // core.SINE_STEP):
        values.append(2 * cosine * values[-1] // _UNIT - values[-2])
    return memoryview(array("q", [((value << core.SINE_SHIFT) + _UNIT // 2) // _UNIT for value in values]))


def arcs() -> memoryview[int]:
    """Headings of the slopes from 0 to one step past 1."""
    steps = core.ARC_STEPS
    values = [0]
    for i in range(steps + 1):
        gain = _UNIT * steps // (steps * steps + i * (i + 1))  # the tangent of the angle between two entries
        values.append(values[-1] + gain - gain**3 // (3 * _UNIT**2) + gain**5 // (5 * _UNIT**4))
    return memoryview(array("q", [(value * core.HALF_TURN + _PI // 2) // _PI for value in values]))
