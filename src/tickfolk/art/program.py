"""A cosmetic rule: play a clip for a while, then pick what follows."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True, eq=False, slots=True)
class Program:
    """With neither `for_ms` nor `times`, the clip plays through once. With no `next`, the program repeats."""

    name: str
    play: str  # a clip
    for_ms: tuple[float, float] | None = None  # least and most; the clip loops or holds meanwhile
    times: int | None = None
    next: Mapping[str, float] = field(default_factory=dict)  # weights; a clip plays once and comes back here
