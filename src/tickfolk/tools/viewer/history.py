"""A rewind buffer for the window: snapshots, and the commands that lead from each to the ticks after it."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress

from tickfolk.sim.command_log import Command, CommandLog, Mark, Step
from tickfolk.sim.handles.world import World
from tickfolk.sim.simulation import Overrun, Snapshot

_MOST_BYTES = 256 << 20
_MOST_KEPT = 4096


class History:
    """Snapshots at an even spacing, which doubles whenever they fill their memory.

    It shares the log of a running recording, which is thus rewound with it.
    """

    def __init__(self, world: World) -> None:
        self._world = world
        self._begin()

    def _begin(self) -> None:
        s = self._world._simulation
        self._log = s.log = s.log or CommandLog(fingerprints=False)
        self._restores = s.restores
        self._first = self._world.tick
        self._marks: list[Mark] = []  # the log's, for each tick
        self._kept: list[Snapshot] = []
        self._bytes = 0
        self._spacing = 1
        self.note()

    @property
    def span(self) -> tuple[int, int]:
        """The first and the last tick that can be gone to."""
        return self._first, self._first + len(self._marks) - 1

    def note(self, keep: bool = False) -> None:
        """Call after each tick. Going on from an earlier tick forgets what followed it.

        It begins anew if someone else has restored the world, begun a recording or made ticks.
        """
        s, tick = self._world._simulation, self._world.tick
        if s.log is not self._log or s.restores != self._restores or tick > self.span[1] + 1:
            self._begin()
            return
        self._marks[tick - self._first :] = [self._log.mark]
        self._is_present = True
        while self._kept and self._kept[-1].tick >= tick:
            self._bytes -= self._kept.pop()._size()
        if self._kept and tick - self._kept[-1].tick < self._spacing and not keep:
            return
        if len(self._kept) > 2 and (self._bytes > _MOST_BYTES or len(self._kept) >= _MOST_KEPT):
            self._kept = self._kept[::2]
            self._bytes = sum(map(Snapshot._size, self._kept))
            self._spacing *= 2
        self._kept.append(self._world.snapshot())
        self._bytes += self._kept[-1]._size()

    def go_to(self, tick: float) -> None:
        """Restore the kept tick that is nearest, which is quick enough to drag through."""
        self._keep_present()
        nearest = min(self._kept, key=lambda snapshot: abs(snapshot.tick - tick))
        if nearest.tick != self._world.tick:
            self._restore(nearest)

    def replay_to(self, tick: int, until: Callable[[], bool] = lambda: True) -> None:
        """Go to exactly that tick of the span. Then give the commands that were given at it, `until` that holds."""
        self._keep_present()
        place = min(max(tick - self._first, 0), len(self._marks) - 1)
        start = next(snapshot for snapshot in reversed(self._kept) if snapshot.tick <= self._first + place)
        self._restore(start)
        for step in _steps(self._marks[start.tick - self._first], self._marks[place]):
            if isinstance(step, Command):
                self._world._simulation.repeat(step)
            else:
                with suppress(Overrun):
                    self._world.step()
        self._log.mark = self._marks[place]  # an equal chain, but the one that later marks lead back to
        for step in _steps(self._marks[place], self._marks[min(place + 1, len(self._marks) - 1)]):
            if not isinstance(step, Command) or until():
                break
            self._world._simulation.repeat(step)

    def _keep_present(self) -> None:
        """So that it can be come back to."""
        if self._is_present:
            self.note(keep=True)

    def _restore(self, snapshot: Snapshot) -> None:
        self._world.restore(snapshot)
        self._restores, self._is_present = self._world._simulation.restores, False


def _steps(earlier: Mark, later: Mark) -> list[Step]:
    found = []
    while later is not earlier and later is not None:
        later, step = later
        found.append(step)
    return found[::-1]
