"""What hides a rollback: events that come again are left out, and sprites go on as if nothing had been undone."""

from __future__ import annotations

from collections import Counter, deque
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tickfolk.core import constants as core
from tickfolk.core.events import Batch, Rollback
from tickfolk.sim import constants as sim
from tickfolk.sim.simulation import Simulation
from tickfolk.view.sprite_sync import SpriteSync

LONGEST_UNSEEN = 0.25  # seconds; a frame that goes back by more shows a rewind, and no rollback
_FARTHEST_EASED = 128  # units; one who is corrected by more has been somewhere else, and does not slide there
_UNSEEN = 0.05  # units

_Key = tuple[str, str, int]  # an event's name, and its actor's kind and id
_Told = Batch | Counter[_Key]


class Repeats:
    """Remembers the events that it has let through, to hold them back when their ticks are made again."""

    def __init__(self, tick_rate: int) -> None:
        self._memory, self._grace = sim.LONGEST_ROLLBACK * tick_rate, LONGEST_UNSEEN * tick_rate
        self._rollback = Rollback()
        self._told: deque[tuple[int, _Told]] = deque()
        self._undone: dict[int, _Told] = {}  # by tick, until they come again

    def without(self, batch: Batch, rewound: int) -> Batch:
        """`rewound` is the number of the last restore that the player saw. What that undid comes anew."""
        if batch.rollback is None or not batch.data:
            return batch
        if batch.rollback != self._rollback:
            self._undo(batch.rollback)
        if batch.rollback.number == rewound or batch.tick > batch.rollback.newest + self._grace:
            self._undone.clear()
        while self._told and self._told[0][0] < batch.tick - self._memory:
            self._told.popleft()
        self._told.append((batch.tick, batch))
        before = self._undone.get(batch.tick)
        if isinstance(before, Batch) and _is_same(before, batch):
            del self._undone[batch.tick]
            return batch._replace(data=b"")
        if not self._undone:
            return batch
        return batch._replace(data=batch.rows()[self._new_among(_keys_of(batch), batch.tick)].tobytes())

    def _undo(self, rollback: Rollback) -> None:
        told = sorted([*self._told, *self._undone.items()], key=lambda each: each[0])
        self._rollback, self._undone = rollback, {}
        self._told = deque(each for each in told if each[0] <= rollback.to)
        for tick, events in told:
            if rollback.to < tick <= rollback.newest:
                self._undone[tick] = (
                    _counted(self._undone[tick]) + _counted(events) if tick in self._undone else events
                )

    def _new_among(self, keys: list[_Key], tick: int) -> list[int]:
        """One may come a little sooner or later; or to another of its kind, as one more spawn changes all later ids."""
        new = list(range(len(keys)))
        for other in sorted(self._undone, key=lambda other: abs(other - tick)):
            if new:
                self._undone[other] = undone = _counted(self._undone[other])
                new = [i for i in new if not _take(undone, keys[i])]
        alike: dict[tuple[str, str], list[_Key]] = {}
        for key in (undone := _counted(self._undone.get(tick, Counter()))).elements():
            alike.setdefault(key[:2], []).append(key)
        new = [i for i in new if not (alike.get(keys[i][:2]) and _take(undone, alike[keys[i][:2]].pop()))]
        self._undone = {other: events for other, events in self._undone.items() if events}
        return new


def _is_same(one: Batch, other: Batch) -> bool:
    return (one.data, one.names, one.kinds) == (other.data, other.names, other.kinds)


def _keys_of(batch: Batch) -> list[_Key]:
    rows = batch.rows()[:, [core.EVENT_NAME, core.EVENT_SOURCE, core.EVENT_SERIAL]].tolist()
    return [(batch.names[name], batch.kinds[kind], id_) for name, kind, id_ in rows]


def _counted(events: _Told) -> Counter[_Key]:
    return Counter(_keys_of(events)) if isinstance(events, Batch) else events


def _take(undone: Counter[_Key], key: _Key) -> bool:
    if key not in undone:
        return False
    undone[key] -= 1
    if not undone[key]:
        del undone[key]
    return True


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
        more = now["action_starts"][same] - was["action_starts"][same]
        table["starts"][same] += more
        table["late"][same] = more > 0
        if self._smoothing:
            dx, dy = ((was[name][same] - now[name][same]) / core.ONE for name in "xy")
            near = np.hypot(dx, dy) <= _FARTHEST_EASED
            table["off_x"][same] += dx * near
            table["off_y"][same] += dy * near
            self._sync.easing |= bool(dx.any() or dy.any())
