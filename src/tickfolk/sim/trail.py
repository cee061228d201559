"""The log that a recording writes."""

from __future__ import annotations

from typing import Any

from tickfolk.sim.commands import Command

Step = Command | bytes  # a command, or the fingerprint of a tick
Mark = tuple[Any, Step] | None


class Trail:
    """Each step links back to the one before, so a snapshot can keep its place, and a restore return to it."""

    def __init__(self) -> None:
        self.mark: Mark = None

    def add(self, step: Step) -> None:
        self.mark = (self.mark, step)

    def steps(self) -> list[Step]:
        found, mark = [], self.mark
        while mark is not None:
            mark, step = mark
            found.append(step)
        return found[::-1]
