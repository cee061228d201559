"""Shows a scene's cosmetics for events: flashes, floating numbers, looks that play once, and shaking."""

from __future__ import annotations

from collections import deque
from collections.abc import Sequence
from itertools import cycle
from typing import Any

import numpy as np

from tickfolk.art import constants as art
from tickfolk.art.animator import Animator
from tickfolk.art.frame import Frame, Patch
from tickfolk.art.look import Look, plain_look
from tickfolk.core import columns
from tickfolk.core import constants as core
from tickfolk.core.events import Batch, Events
from tickfolk.core.inputs import Ints
from tickfolk.sim import constants as sim
from tickfolk.view.cosmetics import AMOUNT, Number, Reaction, entry_for, names_in
from tickfolk.view.fleeting import Fleeting
from tickfolk.view.rollback import Repeats
from tickfolk.view.scene import Scene
from tickfolk.view.sprite_sync import SpriteSync

MOST_SHOWN = 2000  # floating numbers and looks at once
_MOST_WAITING = 1024  # ticks
_STALE = 1  # seconds, after which an event that no frame has shown is dropped
_STILL_SECONDS = 0.3  # for a look that holds one frame
_SCATTER = (0, -6, 6, -3, 9, -9, 3)  # pixels, so that one number does not hide the last
_NOTHING = plain_look("number", [Frame((1, 1), Patch(np.zeros((0, 0, 4), np.uint8)), (0, 0))], [0])


class Reactions:
    def __init__(self, scene: Scene, animator: Animator, sync: SpriteSync) -> None:
        self._scene, self._animator, self._sync = scene, animator, sync
        self._simulation = scene.world._simulation
        self._table = scene._cosmetics.events
        self._names = names_in(self._table)
        self._clip_names = self._names - set(sim.BUILT_IN_EVENTS)
        self._repeats = Repeats(self._simulation.tick_rate)
        self._waiting: deque[Batch] = deque(maxlen=_MOST_WAITING)
        self._fleeting = Fleeting(animator._playback)
        self._scatter = cycle(_SCATTER)

    def stepped(self, events: Batch | None) -> None:
        """What waits from ticks that have since been undone is never shown."""
        while self._waiting and self._waiting[-1].tick >= self._simulation.tick:
            self._waiting.pop()
        if events is not None and (events := events.only(self._names)).data:
            self._waiting.append(events)

    def show(self, of_clips: Events[Any], rewound: int) -> None:
        """Those of the ticks since the last call, and these of the sprites."""
        m = self._simulation
        while self._waiting:
            batch = self._waiting.popleft()
            if 0 <= m.tick - batch.tick <= _STALE * m.tick_rate:
                self._react_to_all(self._repeats.without(batch, rewound).rows(), batch.names, batch.kinds)
        for batch in of_clips._batches if self._clip_names else ():
            rows = self._as_the_worlds(batch.only(self._clip_names).rows())
            self._react_to_all(rows, batch.names, m.compiler.kind_names)
        self._fleeting.move_on(self._animator._playback.now)

    def clear(self) -> None:
        self._fleeting.move_on(art.HOLD)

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
        for pair, places in sorted(columns.groups(pairs), key=lambda group: group[1][0]):
            name, kind = names[pair // len(kinds)], kinds[pair % len(kinds)]
            if (reaction := entry_for(self._table, kind, name)) is not None:
                self._react(reaction, kind, rows[places])

    def _react(self, reaction: Reaction, kind: str, rows: Ints) -> None:
        sprites = self._sync.sprites_of(rows[:, core.EVENT_SLOT], rows[:, core.EVENT_SERIAL])
        if reaction.flash:
            flash = self._animator._flash(reaction.flash.color, reaction.flash.seconds)
            self._animator._sprites.start_flashes(sprites[sprites != core.NONE].data, *flash)
        if not (reaction.shake or reaction.number or reaction.look):
            return
        camera = self._scene.camera
        nearness = camera._nearness(rows[:, core.EVENT_X] / core.ONE, rows[:, core.EVENT_Y] / core.ONE)
        self._sync.zero_hidden(columns.view(rows.ravel()), sprites.data, nearness.data)
        if reaction.shake:
            camera.shake(reaction.shake.pixels * max(nearness.max(), 0), reaction.shake.seconds)
        seen = np.flatnonzero(nearness > 0)[: MOST_SHOWN - self._fleeting.count]
        if reaction.number:
            self._float(reaction.number, kind, rows[seen].tolist(), sprites[seen].tolist())
        if reaction.look:
            seen = seen[: MOST_SHOWN - self._fleeting.count]
            self._play(reaction, reaction.look, kind, rows[seen].tolist(), sprites[seen].tolist())

    def _float(self, number: Number, kind: str, rows: list[list[int]], parents: list[int]) -> None:
        """One for each actor, with the sum of its amounts."""
        firsts: dict[int, tuple[list[int], int]] = {}
        for row, parent in zip(rows, parents, strict=True):
            if (first := firsts.setdefault(row[core.EVENT_SERIAL], (row, parent))[0]) is not row:
                first[core.EVENT_VALUE] += row[core.EVENT_VALUE]
        library, label, fleeting = self._animator._library, number.label, self._fleeting
        node, color, flicks = library.node(_NOTHING, None), label._packed, round(number.seconds * art.SECOND)
        top = max(map(library.top, self._scene.looks_of(kind)), default=0)
        for row, parent in firsts.values():
            if row[core.EVENT_VALUE] or AMOUNT not in label.text:
                (x, y, z), text = (
                    _place(row),
                    label.text.replace(AMOUNT, _written(row[core.EVENT_VALUE] / core.ONE)),
                )
                slot = fleeting.add(node, x, y, z, art.MAX_LAYER, flicks)
                fleeting.float_last(parent, top, next(self._scatter), number.rise)
                self._animator._sprites.set_label(
                    slot, text, library.letters(text, label.size, label.font), color
                )

    def _play(
        self, reaction: Reaction, look: Look, kind: str, rows: list[list[int]], parents: list[int]
    ) -> None:
        animator, usual = self._animator, self._sync.resolver.layer(kind)
        node = animator._library.node(look, reaction.play)
        nodes = animator._library.timelines.nodes.arrays
        lengths = int(nodes["most"][node]), int(nodes["ring"][node]), round(_STILL_SECONDS * art.SECOND)
        flicks = next(length for length in lengths if length < art.HOLD)
        for row, parent in zip(rows, parents, strict=True):
            under = usual if parent == core.NONE else int(animator._sprites.table.arrays["layer"][parent])
            layer = min(under + 1, art.MAX_LAYER) if reaction.layer is None else reaction.layer
            slot = self._fleeting.add(node, *_place(row), layer, flicks)
            if parent == core.NONE:
                continue
            arrays = animator._sprites.table.arrays
            for name in arrays.keys() & {"heading", "team_color", "floor"}:
                arrays[name][slot] = arrays[name][parent]
            if reaction.attach:
                animator._sprites.attach(slot, parent, art.IN_FRONT)


def _place(row: list[int]) -> tuple[float, float, float]:
    return row[core.EVENT_X] / core.ONE, row[core.EVENT_Y] / core.ONE, row[core.EVENT_Z] / core.ONE


def _written(amount: float) -> str:
    """Whole from 1 up, and never 0."""
    return (
        f"{amount:.0f}"
        if abs(amount) >= 1
        else np.format_float_positional(amount, 1, fractional=False, trim="-")
    )
