"""Shows a scene's cosmetics for events: flashes, floating numbers, looks that play once, and shaking."""

from __future__ import annotations

from collections import deque
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tickfolk.art import constants as art
from tickfolk.art.animator import Animator
from tickfolk.art.clip import Clip, Track
from tickfolk.art.frame import Frame, Patch
from tickfolk.art.look import Look
from tickfolk.art.sprite import SpriteGroup
from tickfolk.core import constants as core
from tickfolk.core.events import Batch, Events
from tickfolk.core.inputs import Ints
from tickfolk.core.limits import MAX_COORDINATE
from tickfolk.sim import constants as sim
from tickfolk.view.cosmetics import AMOUNT, Number, Reaction, entry_for, names_in
from tickfolk.view.rollback import Repeats
from tickfolk.view.scene import Scene
from tickfolk.view.sprite_sync import SpriteSync

MOST_SHOWN = 2000  # floating numbers and looks at once
_STALE = 0.5  # seconds, after which an event that no frame has shown is dropped
_STILL_SECONDS = 0.3  # for a look that holds one frame
_OPAQUE_SHARE = 2 / 3  # of a number's time
_SCATTER = np.array([0, -6, 6, -3, 9, -9, 3])  # so that one number does not hide the last
_NOTHING = Look(
    "number",
    [Frame((1, 1), Patch(np.zeros((0, 0, 4), np.uint8)), (0, 0))],
    [Clip("default", (Track((0,)),), (0,))],
)
_FLEETING = np.dtype(
    [
        ("slot", "i"),
        ("serial", "i"),
        ("start", "q"),
        ("end", "q"),
        ("above", "f"),
        ("rise", "f"),
        ("fades", "?"),
    ]
)


class Reactions:
    def __init__(self, scene: Scene, animator: Animator, sync: SpriteSync) -> None:
        self._scene, self._animator, self._sync = scene, animator, sync
        self._simulation = scene.world._simulation
        self._table = scene._cosmetics.events
        self._names = names_in(self._table)
        self._clip_names = self._names - set(sim.BUILT_IN_EVENTS)
        self._repeats = Repeats(self._simulation.tick_rate)
        self._waiting: deque[tuple[Batch, Sequence[str]]] = deque(maxlen=self._simulation.tick_rate)
        self._fleeting = np.zeros(0, _FLEETING)
        self._numbers = 0
        self._letters = lru_cache(4096)(self._laid_out)

    def stepped(self, events: Batch) -> None:
        if (new := self._repeats.without(events.only(self._names))).data:
            self._waiting.append((new, self._simulation.compiler.kind_names))

    def show(self, of_clips: Events[Any]) -> None:
        """Those of the ticks since the last call, and these of the sprites."""
        m = self._simulation
        while self._waiting:
            batch, kinds = self._waiting.popleft()
            if 0 <= m.tick - batch.tick <= _STALE * m.tick_rate:
                self._react_to_all(batch.rows(), batch.names, kinds)
        for batch in of_clips._batches if self._clip_names else ():
            rows = self._as_the_worlds(batch.only(self._clip_names).rows())
            self._react_to_all(rows, batch.names, m.compiler.kind_names)
        if len(self._fleeting):
            self._move_on(self._animator._playback.now)

    def clear(self) -> None:
        self._move_on(art.HOLD)

    def _as_the_worlds(self, rows: Ints) -> Ints:
        """A sprite's events as its actor's."""
        sprites = rows[:, [core.EVENT_SLOT, core.EVENT_SERIAL]].tolist()
        slots = np.array([self._sync.actor_of(*sprite) for sprite in sprites], np.int64)
        rows, slots = rows.compress(slots != core.NONE, axis=0), slots[slots != core.NONE]
        rows[:, core.EVENT_SLOT], rows[:, core.EVENT_VALUE] = slots, 0
        for place, name in ((core.EVENT_SERIAL, "serial"), (core.EVENT_SOURCE, "kind"), (core.EVENT_Z, "z")):
            rows[:, place] = self._simulation.columns[name][slots]
        return rows

    def _react_to_all(self, rows: Ints, names: Sequence[str], kinds: Sequence[str]) -> None:
        pairs = rows[:, core.EVENT_NAME] * len(kinds) + rows[:, core.EVENT_SOURCE]
        for pair in dict.fromkeys(pairs.tolist()):
            name, kind = names[pair // len(kinds)], kinds[pair % len(kinds)]
            if (reaction := entry_for(self._table, kind, name)) is not None:
                self._react(reaction, kind, rows[pairs == pair])

    def _react(self, reaction: Reaction, kind: str, rows: Ints) -> None:
        if reaction.flash:
            sprites = self._sprites_of(rows)
            self._animator._flash(sprites[sprites != core.NONE], reaction.flash.color, reaction.flash.seconds)
        if not (reaction.shake or reaction.number or reaction.look):
            return
        camera = self._scene.camera
        nearness = camera._nearness(*_places(rows)[:2])
        if reaction.shake:
            camera.shake(reaction.shake.pixels * max(nearness.max(), 0), reaction.shake.seconds)
        rows = rows[nearness > 0]
        if reaction.number:
            self._float(reaction.number, kind, rows)
        if reaction.look:
            self._play(reaction, reaction.look, kind, rows)

    def _sprites_of(self, rows: Ints) -> NDArray[np.int32]:
        """NONE for an actor who is gone or has none."""
        return self._sync.sprites_of(rows[:, core.EVENT_SLOT], rows[:, core.EVENT_SERIAL])

    def _float(self, number: Number, kind: str, rows: Ints) -> None:
        if AMOUNT in number.label.text:
            rows = rows[rows[:, core.EVENT_VALUE] != 0]
        if not len(rows := rows[: MOST_SHOWN - len(self._fleeting)]):
            return
        sprites, (x, y, z) = self._animator._sprites, _places(rows)
        x = x + _SCATTER.take(np.arange(len(rows)) + self._numbers, mode="wrap")
        self._numbers = (self._numbers + len(rows)) % len(_SCATTER)
        x = x.clip(-MAX_COORDINATE, MAX_COORDINATE)
        group = self._animator.add_many(_NOTHING, None, x, y, z=z, layer=art.MAX_LAYER)
        color = number.label._packed
        for slot, amount in zip(group._live().tolist(), rows[:, core.EVENT_VALUE].tolist(), strict=True):
            text = number.label.text.replace(AMOUNT, _written(amount / core.ONE))
            sprites.set_label(slot, text, self._letters(number, text), color)
        looks = self._scene._looks_of(kind)
        top = max(map(self._animator._library.top, looks), default=0)
        self._keep(group, number.seconds * art.SECOND, top, number.rise, True)

    def _laid_out(self, number: Number, text: str) -> tuple[int, ...]:
        return self._animator._library.letters(replace(number.label, text=text))

    def _play(self, reaction: Reaction, look: Look, kind: str, rows: Ints) -> None:
        if not len(rows := rows[: MOST_SHOWN - len(self._fleeting)]):
            return
        animator, (x, y, z), parents = self._animator, _places(rows), self._sprites_of(rows)
        layer = min(self._sync.resolver.layer(kind) + 1, art.MAX_LAYER)
        group = animator.add_many(
            look, reaction.play, x, y, z=z, layer=layer if reaction.layer is None else reaction.layer
        )
        columns, has_parent = animator._sprites.table.arrays, parents != core.NONE
        slots, parents = group._live()[has_parent], parents[has_parent]
        for name in ("heading", "team_color", "floor")[: 2 + ("floor" in columns)]:
            columns[name][slots] = columns[name][parents]
        for slot, parent in zip(slots.tolist(), parents.tolist(), strict=True) if reaction.attach else ():
            animator._sprites.attach(slot, parent, art.IN_FRONT)
        nodes, node = animator._library.timelines.nodes.arrays, animator._library.node(look, reaction.play)
        lengths = int(nodes["most"][node]), int(nodes["ring"][node]), _STILL_SECONDS * art.SECOND
        self._keep(group, next(length for length in lengths if length < art.HOLD), 0, 0, False)

    def _keep(self, group: SpriteGroup, flicks: float, above: float, rise: float, fades: bool) -> None:
        now, new = self._animator._playback.now, np.zeros(len(group), _FLEETING)
        new[:] = (0, 0, now, now + max(round(flicks), 1), above, rise, fades)
        new["slot"], new["serial"] = group._slots, group._serials
        self._fleeting = np.concatenate([self._fleeting, new])

    def _move_on(self, now: int) -> None:
        sprites, all_ = self._animator._sprites, self._fleeting
        exists = sprites.table.arrays["serial"][all_["slot"]] == all_["serial"]
        for slot, serial in all_[["slot", "serial"]][exists & (all_["end"] <= now)].tolist():
            if sprites.table.arrays["serial"][slot] == serial:
                self._animator._playback.remove(slot)
        self._fleeting = all_ = all_[exists & (all_["end"] > now)]
        numbers = all_[all_["fades"]]
        left = (numbers["end"] - now) / (numbers["end"] - numbers["start"])
        sprites.adornments.arrays["above"][numbers["slot"]] = numbers["above"] + numbers["rise"] * (
            1 - left**2
        )
        sprites.table.arrays["opacity"][numbers["slot"]] = np.minimum(left / (1 - _OPAQUE_SHARE), 1)


def _places(rows: Ints) -> Any:
    places = rows[:, [core.EVENT_X, core.EVENT_Y, core.EVENT_Z]].T / core.ONE
    return places.clip(-MAX_COORDINATE, MAX_COORDINATE)


def _written(amount: float) -> str:
    """Whole from 10 up, and never 0."""
    return f"{amount:.0f}" if abs(amount) >= 10 else f"{amount:.{1 + (abs(amount) >= 1)}g}"
