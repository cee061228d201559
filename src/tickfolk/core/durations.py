"""Times as files write them: "250ms", "2s" or "3t"."""

from __future__ import annotations

import re
from fractions import Fraction
from functools import lru_cache
from typing import Annotated

from msgspec import Meta

from tickfolk.core.limits import MAX_SECONDS

_PATTERN = r"^ *([0-9]{1,12}(?:\.[0-9]{0,12})?|\.[0-9]{1,12}) *(ms|s|t) *$"
_SECONDS = {"ms": Fraction(1, 1000), "s": Fraction(1)}

Duration = Annotated[str, Meta(pattern=_PATTERN, description='a time with its unit, such as "250ms" or "2s"')]
DurationRange = Duration | tuple[Duration, Duration]


def fault(text: str, tick_rate: int | None) -> str | None:
    """What is wrong with a well-formed duration, if anything."""
    if text.rstrip().endswith("t") and tick_rate is None:
        return f'"{text}" counts ticks, but the file states no rate. Add `tick_rate = 60` at its top.'
    if seconds(text, tick_rate) > MAX_SECONDS:
        return f'"{text}" is longer than a day. Give a shorter time.'
    return None


@lru_cache(1024)
def seconds(text: str, tick_rate: int | None) -> Fraction:
    """A checked duration, exactly."""
    amount, unit = re.findall(_PATTERN, text)[0]
    return Fraction(amount) * _SECONDS.get(unit, Fraction(1, tick_rate or 1))


def least_and_most(time: str | tuple[str, str], tick_rate: int | None) -> tuple[Fraction, Fraction]:
    """One duration, or a range written either way round."""
    ends = [seconds(text, tick_rate) for text in ([time] if isinstance(time, str) else time)]
    return min(ends), max(ends)
