"""Checks the numbers of a call, and makes them fixed point. For a single actor, a plain number needs no NumPy.

Whatever else is given, and whatever is wrong, is left to `inputs`, so that the errors are the same for one and many.
"""

from __future__ import annotations

import math
import reprlib
from struct import Struct
from typing import Any

import numpy as np

from tickfolk.core import constants as core
from tickfolk.core import inputs, limits
from tickfolk.core.errors import TickfolkError
from tickfolk.sim import constants as sim

FARTHEST: float = limits.MAX_COORDINATE
NAN: float = float("nan")
_ZERO: object = 0
_BITS: Any = Struct("q").unpack
_BYTES: Any = Struct("d").pack


def plain(value: object) -> float:
    """NaN for anything but a float or a modest int."""
    if value is _ZERO:  # as most axes are; compiled, the `try` costs more
        return 0.0
    if type(value) is int:
        try:
            whole: int = value
        except OverflowError:
            return NAN
        return whole if -core.LOW_31 <= whole <= core.LOW_31 else NAN
    return value if isinstance(value, float) else NAN


def rounded(value: float) -> int:
    """As `inputs.to_fixed`: a half goes to the even side."""
    scaled: float = value * core.ONE
    whole: int = int(math.floor(scaled))  # noqa: RUF046  # compiled, `floor` gives a float
    return whole + (scaled - whole > 0.5 or (scaled - whole == 0.5 and whole & 1 != 0))


def within(value: object, name: object, low: float, high: float) -> int:
    """For what must be one number."""
    number: float = plain(value)
    return rounded(number if low <= number <= high else inputs.number(value, name, low, high))  # type: ignore[arg-type]


def one(value: object, name: object) -> int:
    return within(value, name, -FARTHEST, FARTHEST)


def heading(value: object, name: object) -> int:
    number: float = plain(value)
    return rounded(number if 0 <= number <= 360 else inputs.degrees(value, name)) % core.TURN  # type: ignore[arg-type]


def lengths(values: object, name: object, count: int, low: float, high: float) -> object:
    number: float = plain(values)
    if count == 1 and low <= number <= high:
        return [rounded(number)]
    return inputs.many_to_fixed(inputs.numbers(values, name, count, low, high))  # type: ignore[arg-type]


def fixed(values: object, name: str, count: int, low: float, high: float) -> Any:
    """`Numbers`."""
    return lengths(values, name, count, low, high)


def point(x: object, y: object, count: int) -> Any:
    return lengths(x, "x", count, -FARTHEST, FARTHEST), lengths(y, "y", count, -FARTHEST, FARTHEST)


def velocities(velocity: Any, count: int) -> Any:
    try:
        vx, vy = velocity
    except (TypeError, ValueError):
        raise TickfolkError(
            f"velocity is {reprlib.repr(velocity)}. Give (vx, vy), in units a second."
        ) from None
    return lengths(vx, "vx", count, -FARTHEST, FARTHEST), lengths(vy, "vy", count, -FARTHEST, FARTHEST)


def headings(values: object, count: int) -> Any:
    if count == 1 and abs(plain(values)) <= FARTHEST:
        return [heading(values, "heading")]
    return inputs.many_to_fixed(inputs.many_degrees(values, "heading", count)) % core.TURN


def bits(values: Any, name: str, count: int, low: float, high: float) -> Any:
    """Those of floats, as a command holds them. Adding 0 makes -0 into 0."""
    if count == 1 and low <= plain(values) <= high:
        return list(_BITS(_BYTES(values + 0.0)))
    return (inputs.numbers(values, name, count, low, high) + 0.0).view(np.int64)


def repeated(number: int, count: int) -> Any:
    return [number] if count == 1 else np.full(count, number, np.int64)


def controls(
    move: Any, forward: object, turn: object, tilt: object, aim: object, fire: object, use: object
) -> Any:
    """The axes and the buttons of `control`."""
    x, y = move if type(move) is tuple and len(move) == 2 else inputs.pair(move, "move", -1, 1)
    axes = (
        within(x, "x of move", -1, 1),
        within(y, "y of move", -1, 1),
        within(forward, "forward", -1, 1),
        within(turn, "turn", -1, 1),
        within(tilt, "tilt", -1, 1),
        0 if aim is None else heading(aim, "aim"),
    )
    return axes, sim.FIRE * is_pressed(fire, "fire") | sim.USE * is_pressed(use, "use") | sim.AIM * (
        aim is not None
    )


def is_pressed(button: object, name: object) -> bool:
    return button is True or (button is not False and inputs.flag(button, name))  # type: ignore[arg-type]
