"""A rewind buffer of snapshots, for the window's slider."""

from __future__ import annotations

from tickfolk.sim.handles.world import World
from tickfolk.sim.simulation import Snapshot

_MOST_BYTES = 256 << 20
_MOST_KEPT = 4096


class History:
    """Snapshots at an even spacing, which doubles whenever they fill their memory."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._kept: list[Snapshot] = []
        self._bytes = 0
        self._spacing = 1
        self.note()

    @property
    def span(self) -> tuple[int, int]:
        """The first and the last tick that can be gone to."""
        return self._kept[0].tick, max(self._kept[-1].tick, self._world.tick)

    def note(self) -> None:
        """Call after each tick. Going on from an earlier tick forgets what followed it."""
        tick = self._world.tick
        while self._kept and self._kept[-1].tick >= tick:
            self._bytes -= self._kept.pop()._size()
        if self._kept and tick - self._kept[-1].tick < self._spacing:
            return
        self._kept.append(self._world.snapshot())
        self._bytes += self._kept[-1]._size()
        if len(self._kept) > 2 and (self._bytes > _MOST_BYTES or len(self._kept) > _MOST_KEPT):
            self._kept = self._kept[::2]
            self._bytes = sum(map(Snapshot._size, self._kept))
            self._spacing *= 2

    def go_to(self, tick: float) -> None:
        """Restore the kept tick that is nearest. The present is kept too, so that it can be come back to."""
        if self._world.tick > self._kept[-1].tick:
            self._kept.append(self._world.snapshot())
            self._bytes += self._kept[-1]._size()
        nearest = min(self._kept, key=lambda snapshot: abs(snapshot.tick - tick))
        if nearest.tick != self._world.tick:
            self._world.restore(nearest)
