"""What a scene shows for events, statuses and health. None of it touches the world."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import NamedTuple, TypeVar

from tickfolk.art.colors import Rgb
from tickfolk.art.lettering import Label
from tickfolk.art.look import Look

T = TypeVar("T")
ANYONE = "anyone"  # in place of a kind, among the bars
AMOUNT = "{amount}"
FIGURES = "0123456789.-"  # all that an amount is written with
MOST_STATUSES = 62  # each has a bit


class Flash(NamedTuple):
    color: Rgb
    seconds: float


class Number(NamedTuple):
    """Floating text. AMOUNT in it stands for the event's."""

    label: Label
    seconds: float
    rise: float


class Shake(NamedTuple):
    pixels: float
    seconds: float


class Reaction(NamedTuple):
    """To an event. The `look` plays once; with no `layer`, just above the actor's."""

    flash: Flash | None = None
    number: Number | None = None
    shake: Shake | None = None
    look: Look | None = None
    play: str | None = None
    layer: int | None = None
    attach: bool = False


class Dressing(NamedTuple):
    """Of one who has a status."""

    tint: Rgb | None = None
    look: Look | None = None
    play: str | None = None
    point: str | None = None
    behind: bool = False


class Bar(NamedTuple):
    color: Rgb
    low: Rgb
    of_team: bool
    size: tuple[int, int]
    above: float
    hide_full: bool


class Cosmetics(NamedTuple):
    """Events and statuses go by "NAME" or "KIND.NAME", and bars by kind."""

    events: Mapping[str, Reaction] = {}
    statuses: Mapping[str, Dressing] = {}
    bars: Mapping[str, Bar | None] = {}

    def looks(self) -> Iterator[Look]:
        parts: list[Reaction | Dressing] = [*self.events.values(), *self.statuses.values()]
        return (part.look for part in parts if part.look is not None)


def names_in(table: Mapping[str, object]) -> set[str]:
    """Of a table by "NAME" or "KIND.NAME"."""
    return {key.rpartition(".")[2] for key in table}


def entry_for(table: Mapping[str, T], kind: str | None, name: str) -> T | None:
    return table.get(f"{kind}.{name}", table.get(name))
