"""Headings and vectors in integers. A heading is fixed-point degrees: 0 along +x, 90 along +y."""

from __future__ import annotations

from tickfolk.core import angle_tables, fixed
from tickfolk.core import constants as core
from tickfolk.core.columns import Wides
from tickfolk.core.kernels import nogil

_SINES: Wides = angle_tables.sines()
_ARCS: Wides = angle_tables.arcs()


@nogil
def sine(heading: int) -> int:
    """The sine, with SINE_SHIFT fraction bits."""
    heading %= core.TURN
    part = heading % core.HALF_TURN
    if part > core.QUARTER_TURN:
        part = core.HALF_TURN - part
    entry = part // core.SINE_STEP
    low = _SINES[entry]
    value = low + (_SINES[entry + 1] - low) * (part % core.SINE_STEP) // core.SINE_STEP
    return value if heading < core.HALF_TURN else -value


@nogil
def along_x(heading: int, distance: int) -> int:
    """The x part of `distance` along a heading."""
    return fixed.scale(sine(heading + core.QUARTER_TURN), distance, 1 << core.SINE_SHIFT)


@nogil
def along_y(heading: int, distance: int) -> int:
    """The y part of `distance` along a heading."""
    return fixed.scale(sine(heading), distance, 1 << core.SINE_SHIFT)


@nogil
def heading_of(dx: int, dy: int) -> int:
    """The heading of a vector shorter than 2**38, from 0 up to TURN. The zero vector gives 0."""
    wide = abs(dx)
    tall = abs(dy)
    if wide == 0 and tall == 0:
        return 0
    slope = fixed.divide(min(wide, tall) * core.ARC_STEPS * core.ONE, max(wide, tall))
    low = _ARCS[slope >> core.SHIFT]
    heading = low + ((_ARCS[(slope >> core.SHIFT) + 1] - low) * (slope & core.ONE - 1) >> core.SHIFT)
    heading = core.QUARTER_TURN - heading if tall > wide else heading
    heading = core.HALF_TURN - heading if dx < 0 else heading
    return core.TURN - heading if (dy < 0) & (heading != 0) else heading


@nogil
def between(start: int, end: int) -> int:
    """The shortest turn from one heading to another, from -HALF_TURN up to HALF_TURN."""
    return (end - start + core.HALF_TURN) % core.TURN - core.HALF_TURN
