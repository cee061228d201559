"""What hides a rollback: events that come again are left out, and sprites go on as if nothing had been undone."""

from __future__ import annotations

from collections import Counter, defaultdict, deque
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tickfolk.core import constants as core
from tickfolk.core.events import Batch, Rollback
from tickfolk.sim import constants as sim
from tickfolk.sim.simulation import Simulation
from tickfolk.view.sprite_sync import SpriteSync

_FARTHEST_EASED = 128  # units; one who is corrected by more has been somewhere else, and does not slide there
_UNSEEN = 0.05  # units

_Key = tuple[str, str, int]  # an event's name, and its actor's kind and id


class Repeats:
    """Remembers the events that it has let through, to hold them back when their ticks are made again."""

    def __init__(self, tick_rate: int) -> None:
        self._memory = sim.LONGEST_ROLLBACK * tick_rate
        self._rollback = Rollback()
        self._told: deque[tuple[int, Batch | list[_Key]]] = deque()
        # Those of the ticks that were undone, until they come again: by name and kind, and then by tick.
        self._undone: dict[tuple[str, str], dict[int, Counter[int]]] = {}

    def without(self, batch: Batch) -> Batch:
        if batch.rollback is None or not batch.data:
            return batch
        if batch.rollback != self._rollback:
            self._undo(batch.rollback)
        while self._told and self._told[0][0] < batch.tick - self._memory:
            self._told.popleft()
        if not self._undone or batch.tick > batch.rollback.newest:
            self._told.append((batch.tick, batch))
            return batch
        keys = _keys_of(batch)
        self._told.append((batch.tick, keys))
        new = [i for i, key in enumerate(keys) if not self._came(key, batch.tick)]
        new = [i for i in new if not self._came_otherwise(keys[i], batch.tick)]
        return batch._replace(data=batch.rows()[new].tobytes())

    def _undo(self, rollback: Rollback) -> None:
        told = list(self._told)
        for (name, kind), ticks in self._undone.items():
            told += [(tick, [(name, kind, id_) for id_ in ids.elements()]) for tick, ids in ticks.items()]
        told.sort(key=lambda each: each[0])
        self._rollback, self._told = rollback, deque(each for each in told if each[0] <= rollback.to)
        self._undone = defaultdict(lambda: defaultdict(Counter))
        for tick, events in told:
            if rollback.to < tick <= rollback.newest:
                for name, kind, id_ in _keys_of(events) if isinstance(events, Batch) else events:
                    self._undone[name, kind][tick][id_] += 1

    def _came(self, key: _Key, tick: int) -> bool:
        ids = self._undone.get(key[:2], {}).get(tick, Counter())
        if key[2] not in ids:
            return False
        ids[key[2]] -= 1
        if not ids[key[2]]:
            del ids[key[2]]
        return True

    def _came_otherwise(self, key: _Key, tick: int) -> bool:
        """A little sooner or later; or to another of its kind, as one more spawn changes all later ids."""
        ticks = self._undone.get(key[:2], {})
        if any(self._came(key, other) for other in ticks):
            return True
        return any(self._came((*key[:2], id_), tick) for id_ in ticks.get(tick, ()))


def _keys_of(batch: Batch) -> list[_Key]:
    return [(event.name, event.kind, event.actor._serial) for event in batch.read()]


class _Moment(NamedTuple):
    """Some columns, as a tick left them."""

    tick: int
    restores: int
    columns: dict[str, NDArray[Any]]


class Corrections:
    """When the tick that was shown last is made again, it tells the sprites what has turned out otherwise.

    With `smoothing`, each then starts from where it was shown, and makes up half the way in so many seconds.
    """

    def __init__(self, simulation: Simulation, sync: SpriteSync, smoothing: float) -> None:
        self._simulation, self._sync, self._smoothing = simulation, sync, smoothing
        self._names = ("action_starts", "x", "y") if smoothing else ("action_starts",)
        self._latest: _Moment | None = None
        self._shown: _Moment | None = None
        self._remade: _Moment | None = None

    def stepped(self) -> None:
        m = self._simulation
        is_remade = self._shown is not None and self._shown.tick == m.tick
        names = ("serial", *self._names) if is_remade else self._names
        self._latest = _Moment(
            m.tick, m.restores, {name: m.columns[name][: m.actors.used].copy() for name in names}
        )
        if is_remade:
            self._remade = self._latest

    def apply(self) -> None:
        """Call it before the world is shown."""
        m, latest = self._simulation, self._latest
        if self._shown is not None and self._remade is not None and m.tick >= self._shown.tick:
            self._correct(self._shown.columns, self._remade.columns)
            self._shown = self._remade
        self._remade = None
        if latest is not None and latest.tick == m.tick and latest.restores == m.restores:
            self._shown = latest
        elif self._shown is not None and self._shown.tick != m.tick:
            self._shown = None

    def advance(self, seconds: float) -> bool:
        """Returns whether any sprite is to move."""
        if not (self._sync.easing and seconds):
            return False
        offsets = [self._sync.table.arrays[name] for name in ("off_x", "off_y")]
        for offset in offsets:
            offset *= 0.5 ** (seconds / self._smoothing)
            offset[abs(offset) < _UNSEEN] = 0
        self._sync.easing = any(offset.any() for offset in offsets)
        return True

    def _correct(self, was: dict[str, NDArray[Any]], now: dict[str, NDArray[Any]]) -> None:
        table = self._sync.table.arrays
        count = min(len(was["action_starts"]), len(now["action_starts"]), len(table["serial"]))
        same = np.flatnonzero(table["serial"][:count] == now["serial"][:count])
        table["starts"][same] += now["action_starts"][same] - was["action_starts"][same]
        if self._smoothing:
            dx, dy = ((was[name][same] - now[name][same]) / core.ONE for name in "xy")
            near = np.hypot(dx, dy) <= _FARTHEST_EASED
            table["off_x"][same] += dx * near
            table["off_y"][same] += dy * near
            self._sync.easing |= bool(dx.any() or dy.any())
