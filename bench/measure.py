"""How everything is timed, and the rows that the table is made of."""

import os
import statistics
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

import tickfolk as tf

# Real maps and mods, which may not be redistributed.
DATA = Path(os.environ.get("TICKFOLK_TEST_DATA", Path(__file__).parents[2] / "shared" / "data"))
THREADS = {1: "one thread", 2: "two threads"}
T = TypeVar("T")


@dataclass(frozen=True)
class Row:
    """One comparison. `ours` and `theirs` are seconds unless `unit` says otherwise."""

    work: str
    ours: float
    peer: str = ""
    theirs: float | None = None
    at_least: float | None = None  # the bar for theirs / ours
    at_most: float | None = None  # the bar for `ours` itself
    unit: str = "s"

    @property
    def ratio(self) -> float | None:
        return None if self.theirs is None else self.theirs / self.ours

    @property
    def met(self) -> bool | None:
        """Whether the bar is met, if there is one."""
        if self.at_most is not None:
            return self.ours <= self.at_most
        return None if self.at_least is None or self.ratio is None else self.ratio >= self.at_least


def on_threads(count: int, runner: Callable[[], T]) -> Callable[[], T]:
    """Every benchmark has one thread, but for what is run by this."""

    def run() -> T:
        tf.set_threads(count)
        try:
            return runner()
        finally:
            tf.set_threads(1)

    return run


def cost(call: Callable[[], object]) -> float:
    """The seconds that one call takes."""
    start = time.perf_counter()
    call()
    return time.perf_counter() - start


def race(*runners: Callable[[], object], rounds: int = 7, calls: int = 1) -> list[float]:
    """Seconds a call for each runner: the median over the rounds of the mean of `calls` calls.

    The runners take turns within each round, so that a busy moment on the machine hits all of them.
    A first, untimed round warms them up.
    """
    times: list[list[float]] = [[] for _ in runners]
    for _ in range(rounds + 1):
        for runner, found in zip(runners, times, strict=True):
            start = time.perf_counter()
            for _ in range(calls):
                runner()
            found.append((time.perf_counter() - start) / calls)
    return [statistics.median(found[1:]) for found in times]
