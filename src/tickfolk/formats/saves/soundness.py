"""Checks that a state read from a file is one that a world could be in."""

from __future__ import annotations

import numpy as np

from tickfolk.core import constants as core
from tickfolk.core.errors import TickfolkError
from tickfolk.formats.saves.references import dangling
from tickfolk.sim import constants as sim
from tickfolk.sim.machine import Machine
from tickfolk.sim.terrain import constants as side
from tickfolk.space.terrain.terrain import Terrain

_FARTHEST = 1 << 40
_POINTS = [f"{point}_{axis}" for point in ("moved", "goal", "want", "home", "way", "seen") for axis in "xy"]


def check_state(m: Machine) -> None:
    """A checksum proves a file whole, but not that tickfolk wrote it."""
    used = m.actors.used
    c = {name: column[:used] for name, column in m.columns.items()}
    here = c["serial"] != 0
    names, kinds = len(m.book.names.texts), len(m.book.kinds)
    ranges = {
        "serial": (0, m.actors.made),
        "kind": (0, kinds - 1),
        "team": (core.NONE, names - 1),
        "action": (core.NONE, names - 1),
        "state": (0, len(m.book.state_names) - 1),
        "target": (core.NONE, used - 1),
        "owner": (core.NONE, used - 1),
        "path": (core.NONE, m.book.rules.paths.length - 1),
        "heading": (0, core.TURN - 1),
        "orders": (sim.FREE, sim.SEATED),
        "age": (0, core.LOW_31),
        **dict.fromkeys(
            ("starts", "unseen", "stage"), (core.NONE, core.LOW_31 - 1)
        ),  # kernels add 1 to these
        **dict.fromkeys(("x", "y", "z", *_POINTS), (-_FARTHEST, _FARTHEST)),
    }
    if "drill stage" in c:
        ranges["drill stage"] = (-_FARTHEST, _FARTHEST)
    for name, (low, high) in ranges.items():
        _require(bool(((c[name] >= low) & (c[name] <= high)).all()), f"an actor's {name} is out of range")
    owners = np.array([kind.number for kind in m.book.kinds for _ in kind.states], np.int64)
    _require(bool((owners[c["state"]] == c["kind"]).all()), "an actor is in a state of another kind")
    _require(
        len(np.unique(c["serial"][here])) == here.sum() == m.actors.count, "the count of actors is wrong"
    )
    for name in dangling(m, {name: column[here] for name, column in c.items()}):
        _require(False, f"an actor's {name} is not there")

    free, slot = used - m.actors.count, m.actors.free
    while free and 0 <= slot < used and not here[slot]:
        free, slot = free - 1, int(c["target"][slot])
    _require((free, slot) == (0, core.NONE), "the free slots are not chained")

    events = np.frombuffer(m.actors.log.peek(), np.int64).reshape(-1, core.EVENT_WIDTH)
    for field, count in (
        (core.EVENT_NAME, names),
        (core.EVENT_SOURCE, kinds),
        (core.EVENT_SLOT, used),
        (core.EVENT_OTHER_SLOT, used),
    ):
        _require(
            bool(((events[:, field] >= 0) & (events[:, field] < count)).all()), "an event is out of range"
        )
    if isinstance(m.space, Terrain):
        reasons = np.append(events[:, core.EVENT_Z], c["way_x"][here]) % (1 << side.REASON_BITS)
        _require(bool((reasons < len(side.REASONS)).all()), "the reason for an event is unknown")


def _require(sound: bool, fault: str) -> None:
    if not sound:
        raise TickfolkError(f"The saved state is not sound: {fault}. Use a file that tickfolk wrote.")
