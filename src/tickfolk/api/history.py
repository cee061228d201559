"""A rewind buffer: snapshots, and the commands that lead from each to the ticks after it."""

from __future__ import annotations

import math
import weakref
from bisect import bisect_left
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from itertools import islice, takewhile
from typing import ClassVar

from tickfolk.api.world import World, require_world
from tickfolk.core import inputs
from tickfolk.core.errors import TickfolkError
from tickfolk.sim.command_log import Command, CommandLog, Step
from tickfolk.sim.simulation import Overrun, Simulation, Snapshot

_MOST_BYTES = 256 << 20
_MOST_KEPT = 4096
_MOST_STEP_BYTES = 32 << 20
_TICK_BYTES, _COMMAND_BYTES = 64, 360  # as measured, without the contents of arrays


class History:
    """Lets a world go back to any earlier tick, and forward again. Call `note` after each tick.

    It keeps snapshots at an even spacing, which doubles whenever they fill their memory, and the latest commands. A
    running recording is rewound with it.
    """

    def __init__(self, world: World) -> None:
        require_world(world)
        self._world = world
        self._begin()

    def _begin(self) -> None:
        s = self._world._simulation
        self._log = s.log = s.log or CommandLog(fingerprints=False)
        self._tap = _Tap.of(s)
        self._tap.drain()
        self._tap.unread[self] = []
        self._restores = s.restores
        # The newest tick, and the one at which the world was last seen.
        self._last = self._at = self._world.tick
        self._steps: deque[tuple[Step, ...]] = deque()  # those that led to each of the last ticks
        self._kept: list[Snapshot] = []
        self._bytes = self._step_bytes = 0
        self._spacing = 1
        self.note()

    @property
    def span(self) -> tuple[int, int]:
        """The first and the last tick that `go_near` reaches."""
        return self._kept[0].tick, self._last

    @property
    def exact_span(self) -> tuple[int, int]:
        """The first and the last tick that `go_to` reaches."""
        place = bisect_left(self._kept, self._last - len(self._steps), key=lambda snapshot: snapshot.tick)
        return self._kept[place].tick if place < len(self._kept) else self._last, self._last

    def note(self) -> None:
        """Call after each tick. Going on from an earlier tick forgets what followed it.

        It begins anew if someone else has restored the world, begun a recording or made ticks.
        """
        self._note(keep=False)

    def _note(self, keep: bool) -> None:
        tick = self._world.tick
        if self._is_lost():
            self._begin()
            return
        self._note_steps(tick)
        self._at, self._is_present = tick, True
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

    def _is_lost(self) -> bool:
        s = self._world._simulation
        return s.log is not self._log or s.restores != self._restores or s.tick > self._at + 1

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
        """Those logged since the last call."""
        self._tap.drain()
        steps, self._tap.unread[self] = self._tap.unread[self], []
        return tuple(steps)

    def go_near(self, tick: float) -> None:
        """Restore the kept tick that is nearest, which is quick enough to drag through."""
        tick = inputs.number(tick, "tick", -math.inf, math.inf)
        self._keep_present()
        nearest = min(self._kept, key=lambda snapshot: abs(snapshot.tick - tick))
        if nearest.tick != self._world.tick:
            self._restore(nearest)

    def go_to(self, tick: int, until: Callable[[], object] | None = None) -> None:
        """Go to exactly that tick, or to the nearest in `exact_span`.

        With `until`, the commands that were given at that tick are then given again, one by one, until it returns True.
        """
        tick = inputs.whole(tick, "tick", -(1 << 62), 1 << 62)
        if not (until is None or callable(until)):
            raise TickfolkError(f"until is {until!r}. Give a function of no arguments, or None.")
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
        self._at = tick
        if until is not None:
            for step in takewhile(lambda step: isinstance(step, Command) and not until(), next(later, ())):
                self._repeat(step)

    def _repeat(self, step: Step) -> None:
        if isinstance(step, Command):
            self._world._simulation.repeat(step)
        else:
            with suppress(Overrun):
                self._world.step()

    def _keep_present(self) -> None:
        """So that it can be come back to. The game may also have gone on without a `note`."""
        if self._is_present or self._world.tick != self._at or self._is_lost():
            self._note(keep=True)

    def _restore(self, snapshot: Snapshot) -> None:
        self._world.restore(snapshot)
        self._tap.read = self._log.mark
        self._tap.unread[self] = []
        self._restores, self._at, self._is_present = self._world._simulation.restores, snapshot.tick, False


class _Tap:
    """Hands a log's steps to each History of its world. A log that is no recording's is emptied, and ends with them."""

    _all: ClassVar[weakref.WeakValueDictionary[CommandLog, _Tap]] = weakref.WeakValueDictionary()

    def __init__(self, log: CommandLog) -> None:
        self._log, self.read = log, log.mark
        self.unread: weakref.WeakKeyDictionary[History, list[Step]] = weakref.WeakKeyDictionary()

    @classmethod
    def of(cls, s: Simulation) -> _Tap:
        assert s.log is not None
        if (tap := cls._all.get(s.log)) is None:
            tap = cls._all[s.log] = cls(s.log)
            weakref.finalize(tap, _detach, weakref.ref(s), s.log)
        return tap

    def drain(self) -> None:
        found, mark = [], self._log.mark
        while mark is not self.read and mark is not None:
            mark, step = mark
            found.append(step)
        self.read = self._log.mark = self._log.mark if self._log.fingerprints else None
        for steps in self.unread.values():
            steps.extend(reversed(found))


def _detach(simulation: weakref.ref[Simulation], log: CommandLog) -> None:
    if (s := simulation()) is not None and s.log is log and not log.fingerprints:
        s.log = None


def _size(steps: tuple[Step, ...]) -> int:
    return _TICK_BYTES + sum(
        _COMMAND_BYTES + sum(getattr(part, "nbytes", 0) for part in (step.ids, *step.values))
        for step in steps
        if isinstance(step, Command)
    )
