"""Frames in order, with durations, frame events and facings."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from tickfolk.art.facings import ONE_FACING, FacingTable
from tickfolk.core import inputs

Direction = Literal["forward", "reverse", "pingpong", "pingpong_reverse"]
Timing = Literal["own", "stage", "stretch"]


@dataclass(frozen=True, slots=True)
class Track:
    """The frames of one facing, as they are written: before `direction` orders them."""

    frames: tuple[int, ...]
    mirrored: bool = False


@dataclass(frozen=True, eq=False, slots=True)
class Clip:
    """An animation. `lengths_ms`, `hotspots`, `events` and `spans` go by position in a track, from 0."""

    name: str
    tracks: tuple[Track, ...]  # one for each facing, all equally long
    lengths_ms: tuple[float, ...]  # 0 holds the frame for ever
    table: FacingTable = ONE_FACING
    direction: Direction = "forward"
    passes: int = 0  # 0 is endless; a ping-pong counts each way as one
    timing: Timing = "own"
    hotspots: tuple[tuple[float, float] | None, ...] = ()  # where given, in place of the frames' own
    events: Mapping[str, tuple[int, ...]] = field(default_factory=dict)
    spans: Mapping[str, tuple[int, int]] = field(default_factory=dict)  # first and last position

    @property
    def facings(self) -> int:
        """How many facings there are."""
        return len(self.tracks)

    @property
    def durations(self) -> list[float]:
        """Milliseconds for each step of one cycle."""
        return [_plain(self.lengths_ms[position]) for position in self.cycle()]

    def frames(self, heading: float = 0) -> list[int]:
        """The look's frame numbers for a heading, step by step through one cycle."""
        track = self.tracks[self.table.facing(heading)]
        return [track.frames[position] for position in self.cycle()]

    def mirrored(self, heading: float = 0) -> bool:
        """Whether the frames for a heading are drawn flipped left to right."""
        return self.tracks[self.table.facing(heading)].mirrored

    def cycle(self) -> list[int]:
        """The position shown at each step of one cycle. A ping-pong shows its turning frames once."""
        positions = list(range(len(self.lengths_ms)))
        if self.direction.endswith("reverse"):
            positions.reverse()
        if self.direction.startswith("pingpong") and self.passes != 1:
            positions += positions[-2:0:-1]
        return positions

    def steps_in(self, passes: int) -> int:
        """How many steps that many passes take."""
        count, passes = len(self.lengths_ms), inputs.whole(passes, "passes", 0, 1 << 48)
        if self.direction.startswith("pingpong") and self.passes != 1 and count > 1:
            return 1 + passes * (count - 1)
        return passes * count

    def __repr__(self) -> str:
        return f"<Clip {self.name!r}: {len(self.lengths_ms)} frames, {self.facings} facings>"


def _plain(value: float) -> float:
    return int(value) if value == int(value) else value
