"""A cosmetic rule: play a clip for a while, with a sound, then pick what follows."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True, eq=False, slots=True)
class Program:
    """With neither `for_ms` nor `times`, the clip plays through once. With no `next`, the program repeats.

    A `nested` one plays another program and all that follows that: for `for_ms`, or else for one round.
    """

    name: str
    play: str  # a clip, or a program if `nested`
    for_ms: tuple[float, float] | None = None  # least and most; the clip loops or holds meanwhile
    times: int | None = None
    next: Mapping[str, float] = field(default_factory=dict)  # weights; a clip plays once and comes back here
    sound: str | None = None  # "SOUND:start" comes when it begins, and "SOUND:stop" however it ends
    no_repeat: bool = False  # it never makes the same pick twice running
    nested: bool = False
    hotspot: tuple[float, float] | None = None  # in place of the clip's
