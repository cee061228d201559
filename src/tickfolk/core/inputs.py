"""Checks on what callers pass in, and the one place where their floats become fixed point."""

from __future__ import annotations

import reprlib
from numbers import Integral, Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tickfolk.core import constants as core
from tickfolk.core.errors import TickfolkError
from tickfolk.core.limits import MAX_COORDINATE

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Numbers = Ints | list[int]  # one for each actor. A list, for a single one, spares the cost of NumPy.

_MAX_DEGREES = 1e12
_SEED_BITS = 63
_REAL: Any = (float, int, Real)  # the plain types first, as they are much quicker to test


def number(value: Any, name: str, low: float = -MAX_COORDINATE, high: float = MAX_COORDINATE) -> float:
    """`value` as a float from `low` to `high`. NaN is outside every range."""
    if isinstance(value, _REAL) and low <= value <= high:
        try:
            return float(value)
        except OverflowError:
            pass
    raise TickfolkError(f"{name} is {reprlib.repr(value)}. Give a number from {low:,.10g} to {high:,.10g}.")


def whole(value: Any, name: str, low: int, high: int) -> int:
    """`value` as an int from `low` to `high`."""
    if isinstance(value, _REAL) and low <= value <= high and value == int(value):
        return int(value)
    raise TickfolkError(f"{name} is {reprlib.repr(value)}. Give a whole number from {low:,} to {high:,}.")


def flag(value: Any, name: str) -> bool:
    try:
        return bool(value)
    except ValueError:
        raise TickfolkError(f"{name} is {reprlib.repr(value)}. Give True or False.") from None


def is_text(value: str) -> bool:
    """Whether it can be hashed and saved: it has no lone surrogate."""
    return value.isascii() or value.encode(errors="replace").decode() == value


def text(value: Any, name: str) -> str:
    if isinstance(value, str) and is_text(value):
        return str.__str__(value)  # a NumPy string or an enum's member cannot be saved
    raise TickfolkError(f"{name} is {reprlib.repr(value)}. Give one name, as a string.")


def seed(value: Any) -> int:
    """Any whole number, cut to the bits that the generator uses."""
    if isinstance(value, Integral):
        return int(value) % (1 << _SEED_BITS)
    raise TickfolkError(f"seed is {reprlib.repr(value)}. Give a whole number.")


def pair(
    value: Any, name: str, low: float = -MAX_COORDINATE, high: float = MAX_COORDINATE
) -> tuple[float, float]:
    """`value` as (x, y)."""
    try:
        x, y = value
    except (TypeError, ValueError):
        raise TickfolkError(f"{name} is {reprlib.repr(value)}. Give two numbers: (x, y).") from None
    return number(x, f"x of {name}", low, high), number(y, f"y of {name}", low, high)


def numbers(
    values: Any, name: str, count: int | None, low: float = -MAX_COORDINATE, high: float = MAX_COORDINATE
) -> Floats:
    """`values` as a 1D array. With a `count`, it has that length, and a single number stands for all."""
    try:
        array = np.asarray(values)
    except ValueError:
        array = np.asarray(None)
    if array.dtype.kind not in "fiub":
        raise TickfolkError(
            f"{name} is {reprlib.repr(values)}. Give a number, or a flat list or array of numbers."
        )
    if array.ndim == 0 and count is not None:
        return np.full(count, number(array.item(), name, low, high))
    if array.ndim != 1 or count not in (None, len(array)):
        wanted = (
            "a flat list or array" if count is None else f"one number, or a flat list or array of {count}"
        )
        raise TickfolkError(f"{name} has the shape {array.shape}. Give {wanted}.")
    floats = array.astype(np.float64, copy=False)
    if len(floats) and not low <= floats.min() <= floats.max() <= high:
        first = int(np.argmin((floats >= low) & (floats <= high)))
        number(floats[first].item(), f"{name}[{first}]", low, high)
    return floats


def degrees(value: Any, name: str = "heading") -> float:
    """An angle, from 0 up to 360."""
    return number(value, name, -_MAX_DEGREES, _MAX_DEGREES) % 360 % 360  # -1e-20 % 360 is 360


def many_degrees(values: Any, name: str, count: int) -> Floats:
    """`count` angles, from 0 up to 360."""
    return numbers(values, name, count, -_MAX_DEGREES, _MAX_DEGREES) % 360 % 360


def to_fixed(value: float) -> int:
    """A checked number in fixed point, rounded to the nearest."""
    return round(value * core.ONE)


def many_to_fixed(values: Floats) -> Ints:
    """Checked numbers in fixed point, rounded as `to_fixed` does."""
    return np.rint(values * core.ONE).astype(np.int64)


def read_only(array: NDArray[Any]) -> NDArray[Any]:
    """`array`, which the caller owns, locked against writing."""
    array.flags.writeable = False
    return array
