"""What a scene shows for events, statuses and health. None of it touches the world."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import TypeVar

from tickfolk.art.colors import Rgb
from tickfolk.art.lettering import Label
from tickfolk.art.look import Look

T = TypeVar("T")
ANYONE = "anyone"  # in place of a kind, among the bars
AMOUNT = "{amount}"
MOST_STATUSES = 62  # each has a bit


@dataclass(frozen=True, slots=True)
class Flash:
    color: Rgb
    seconds: float


@dataclass(frozen=True, slots=True)
class Number:
    """Floating text. AMOUNT in it stands for the event's."""

    label: Label
    seconds: float
    rise: float


@dataclass(frozen=True, slots=True)
class Shake:
    pixels: float
    seconds: float


@dataclass(frozen=True, slots=True)
class Reaction:
    """To an event. The `look` plays once; with no `layer`, just above the actor's."""

    flash: Flash | None = None
    number: Number | None = None
    shake: Shake | None = None
    look: Look | None = None
    play: str | None = None
    layer: int | None = None
    attach: bool = False


@dataclass(frozen=True, slots=True)
class Dressing:
    """Of one who has a status."""

    tint: Rgb | None = None
    look: Look | None = None
    play: str | None = None
    point: str | None = None
    behind: bool = False


@dataclass(frozen=True, slots=True)
class Bar:
    color: Rgb
    low: Rgb
    of_team: bool
    size: tuple[int, int]
    above: float
    hide_full: bool


@dataclass(frozen=True, slots=True)
class Cosmetics:
    """Events and statuses go by "NAME" or "KIND.NAME", and bars by kind."""

    events: Mapping[str, Reaction] = field(default_factory=dict)
    statuses: Mapping[str, Dressing] = field(default_factory=dict)
    bars: Mapping[str, Bar | None] = field(default_factory=dict)

    def looks(self) -> Iterator[Look]:
        parts: list[Reaction | Dressing] = [*self.events.values(), *self.statuses.values()]
        return (part.look for part in parts if part.look is not None)


def names_in(table: Mapping[str, object]) -> set[str]:
    """Of a table by "NAME" or "KIND.NAME"."""
    return {key.rpartition(".")[2] for key in table}


def entry_for(table: Mapping[str, T], kind: str | None, name: str) -> T | None:
    return table.get(f"{kind}.{name}", table.get(name))
