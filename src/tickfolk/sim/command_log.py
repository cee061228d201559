"""The log that a recording writes."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from tickfolk.core.inputs import Ints


class Command(NamedTuple):
    """`ids` are those whom it was given to, or whom it spawned. An actor among the `values` is an id too."""

    name: str
    ids: Ints
    values: tuple[Any, ...]


FOR_THE_LIVING = ("go_to", "drive", "state", "knock")  # the commands that a corpse ignores
_ACTOR_VALUES = {"hurt": 1, "target": 0, "owner": 0, "spawn": 5}  # which of a command's values is an actor
Step = Command | bytes  # a command, or the fingerprint of a tick
Mark = tuple[Any, Step] | None


def as_arrays(values: tuple[Any, ...]) -> tuple[Any, ...]:
    return tuple(np.array(value, np.int64) if type(value) is list else value for value in values)


def with_actor(name: str, values: tuple[Any, ...], convert: Callable[[Ints], Ints]) -> tuple[Any, ...]:
    """A command's values, with any actor or actors among them converted."""
    at = _ACTOR_VALUES.get(name, len(values))
    if at >= len(values):
        return values
    given = values[at]
    actors = convert(given) if isinstance(given, np.ndarray) else int(convert(np.array([given], np.int64))[0])
    return (*values[:at], actors, *values[at + 1 :])


class CommandLog:
    """Each step links back to the one before, so a snapshot can keep its place, and a restore return to it."""

    def __init__(self, fingerprints: bool = True) -> None:
        # Without them it cannot be verified, but a tick adds next to nothing.
        self.fingerprints = fingerprints
        self.mark: Mark = None

    def add(self, step: Step) -> None:
        self.mark = (self.mark, step)

    def steps(self) -> list[Step]:
        found, mark = [], self.mark
        while mark is not None:
            mark, step = mark
            found.append(step)
        return found[::-1]
