"""What the registry says of a column."""

from __future__ import annotations

import struct
from typing import Any, NamedTuple

from tickfolk.core.columns import Narrows, Reals, Wides

Refers = str | tuple[str, ...] | None


class Column(NamedTuple):
    """`refers` is a table whose rows it numbers, "actor", "signals", "scripts", or the names of its values or `bits`.

    A save holds those names. A plain number in a save must be from `low` to `high`. A `real` column holds the bits
    of floats. One that is `timed` is a "moment" on its kind's clock, or a "speed" for each substep.
    """

    code: str
    default: int = 0
    refers: Refers = None
    low: int = 0
    high: int = (1 << 31) - 2
    bits: bool = False
    real: bool = False
    timed: str | None = None


class Rows(NamedTuple):
    """A copy of a store."""

    used: int
    free: bytes
    added: tuple[tuple[str, Column], ...]
    data: tuple[bytes, ...]


def wide(default: int = 0, refers: Refers = None, **more: Any) -> Wides:
    """Declares a column of 64 bits. On a store, the attribute is the column's view."""
    return Column("q", default, refers, **more)  # type: ignore[return-value]


def narrow(default: int = 0, refers: Refers = None, **more: Any) -> Narrows:
    """The same for 32 bits."""
    return Column("i", default, refers, **more)  # type: ignore[return-value]


def real(default: float = 0, low: int = 0, high: int = 0) -> Reals:
    """The same for floats."""
    bits = struct.unpack("q", struct.pack("d", default))[0]
    return Column("q", bits, None, low, high, real=True)  # type: ignore[return-value]
