"""A rewind buffer for the window: snapshots, and the commands that lead from each to the ticks after it."""

from __future__ import annotations

from bisect import bisect_left
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from itertools import islice, takewhile

from tickfolk.sim.command_log import Command, CommandLog, Mark, Step
from tickfolk.sim.handles.world import World
from tickfolk.sim.simulation import Overrun, Snapshot

_MOST_BYTES = 256 << 20
_MOST_KEPT = 4096
_MOST_STEP_BYTES = 32 << 20
_TICK_BYTES, _COMMAND_BYTES = 64, 360  # as measured, without the contents of arrays


class History:
    """Snapshots at an even spacing, which doubles whenever they fill their memory, and the latest commands.

    It reads the log of a running recording, which is thus rewound with it.
    """

    def __init__(self, world: World) -> None:
        self._world = world
        self._begin()

    def _begin(self) -> None:
        s = self._world._simulation
        self._log = s.log = s.log or CommandLog(fingerprints=False)
        self._read: Mark = self._log.mark
        self._restores = s.restores
        self._last = self._world.tick
        self._steps: deque[tuple[Step, ...]] = deque()  # those that led to each of the last ticks
        self._kept: list[Snapshot] = []
        self._bytes = self._step_bytes = 0
        self._spacing = 1
        self.note()

    @property
    def span(self) -> tuple[int, int]:
        """The first and the last tick that `go_to` reaches."""
        return self._kept[0].tick, self._last

    @property
    def exact_span(self) -> tuple[int, int]:
        """The first and the last tick that `replay_to` reaches."""
        place = bisect_left(self._kept, self._last - len(self._steps), key=lambda snapshot: snapshot.tick)
        return self._kept[place].tick if place < len(self._kept) else self._last, self._last

    def note(self, keep: bool = False) -> None:
        """Call after each tick. Going on from an earlier tick forgets what followed it.

        It begins anew if someone else has restored the world, begun a recording or made ticks.
        """
        s, tick = self._world._simulation, self._world.tick
        if s.log is not self._log or s.restores != self._restores or tick > self._last + 1:
            self._begin()
            return
        self._note_steps(tick)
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

    def _note_steps(self, tick: int) -> None:
        steps = self._take_steps()
        is_new = any(not isinstance(step, Command) for step in steps)
        for _ in range(min(self._last - tick + is_new, len(self._steps))):
            self._step_bytes -= _size(self._steps.pop())
        self._last = tick
        if not is_new:
            if not self._steps:
                return
            self._step_bytes -= _size(self._steps[-1])
            steps = self._steps.pop() + steps
        self._steps.append(steps)
        self._step_bytes += _size(steps)
        while self._step_bytes > _MOST_STEP_BYTES:
            self._step_bytes -= _size(self._steps.popleft())

    def _take_steps(self) -> tuple[Step, ...]:
        """Those logged since the last call. A log that is no recording's is emptied."""
        found, mark = [], self._log.mark
        while mark is not self._read and mark is not None:
            mark, step = mark
            found.append(step)
        self._read = self._log.mark = self._log.mark if self._log.fingerprints else None
        return tuple(reversed(found))

    def go_to(self, tick: float) -> None:
        """Restore the kept tick that is nearest, which is quick enough to drag through."""
        self._keep_present()
        nearest = min(self._kept, key=lambda snapshot: abs(snapshot.tick - tick))
        if nearest.tick != self._world.tick:
            self._restore(nearest)

    def replay_to(self, tick: int, until: Callable[[], bool] = lambda: True) -> None:
        """Go to exactly that tick of `exact_span`. Then give the commands that were given at it, `until` that holds."""
        self._keep_present()
        first, last = self.exact_span
        tick = min(max(tick, first), last)
        start = next(snapshot for snapshot in reversed(self._kept) if snapshot.tick <= tick)
        self._restore(start)
        later = islice(self._steps, len(self._steps) - (last - start.tick), None)
        for steps in islice(later, tick - start.tick):
            for step in steps:
                self._repeat(step)
        self._take_steps()
        for step in takewhile(lambda step: isinstance(step, Command) and not until(), next(later, ())):
            self._repeat(step)

    def _repeat(self, step: Step) -> None:
        if isinstance(step, Command):
            self._world._simulation.repeat(step)
        else:
            with suppress(Overrun):
                self._world.step()

    def _keep_present(self) -> None:
        """So that it can be come back to."""
        if self._is_present:
            self.note(keep=True)

    def _restore(self, snapshot: Snapshot) -> None:
        self._world.restore(snapshot)
        self._read, self._restores, self._is_present = self._log.mark, self._world._simulation.restores, False


def _size(steps: tuple[Step, ...]) -> int:
    return _TICK_BYTES + sum(
        _COMMAND_BYTES + sum(getattr(part, "nbytes", 0) for part in (step.ids, *step.values))
        for step in steps
        if isinstance(step, Command)
    )
