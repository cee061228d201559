"""Finds whom the commands of a replay meant, when it was made under other rules.

Shots and effects may now come and go at other times, so later actors get other ids and slots. The replay is
played once, to pair each actor that it spawns with the one that it spawned then.
"""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from tickfolk.core import constants as core
from tickfolk.core.inputs import Ints
from tickfolk.sim import constants as sim
from tickfolk.sim.command_log import FOR_THE_LIVING, Command, Step, with_actor
from tickfolk.sim.simulation import Simulation
from tickfolk.sim.state import portable


def relinked(s: Simulation, steps: Sequence[Step], by_slot: bool) -> list[Step]:
    """The steps, with today's ids. Format 1 told actors `by_slot`, and later ones by id. `s` is left as it was."""
    start = s.snapshot()
    slots = portable.present(s.actors)
    ids = s.columns["serial"][slots]
    paired: dict[int, int] = dict(zip((slots if by_slot else ids).tolist(), ids.tolist(), strict=True))
    known = set(paired.values())

    def meant(key: int) -> int:
        """One whom the engine spawned can only be guessed at: whoever of those has the slot or the id now."""
        if not by_slot:
            return paired.get(key, 0 if key in known else key)
        serial = paired.get(key, 0)
        there = int(s.columns["serial"][key]) if 0 <= key < s.actors.used else 0
        if there == serial or (
            serial and portable.slots_of(s.actors, np.array([serial], np.int64))[0] != core.NONE
        ):
            return serial
        return 0 if there in known else there

    def all_meant(keys: Ints) -> Ints:
        return np.array([meant(key) for key in keys.tolist()], np.int64)

    found: list[Step] = []
    for step in steps:
        if not isinstance(step, Command):
            s.pipeline.step()
            s.actors.log.take()
            s.overrun()
        elif step.name == "spawn":
            step = step._replace(values=with_actor(step.name, step.values, all_meant))
            slots = s.repeat(step)
            ids = s.columns["serial"][slots]
            paired.update(zip(step.ids.tolist(), ids.tolist(), strict=True))
            known.update(ids.tolist())
            step = step._replace(ids=ids)
        else:
            ids = all_meant(step.ids)
            step = Command(step.name, _able(s, step, ids), with_actor(step.name, step.values, all_meant))
            s.repeat(step)
        found.append(step)
    s.restore(start)
    return found


def _able(s: Simulation, command: Command, ids: Ints) -> Ints:
    """The ids, with 0 for any who cannot take the command now: one who has died, or a guess of the wrong kind."""
    if command.name not in FOR_THE_LIVING:
        return ids
    able = np.zeros(len(ids), np.bool_)
    for i, slot in enumerate(portable.slots_of(s.actors, ids).tolist()):
        if slot != core.NONE and not s.columns["flags"][slot] & sim.DEAD:
            states = s.compiler.kinds[s.columns["kind"][slot]].states
            able[i] = command.name != "state" or command.values[0] in states
    return np.where(able, ids, 0)
