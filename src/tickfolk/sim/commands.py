"""Every change from outside. A command holds only whole numbers and definitions, so it replays exactly."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from tickfolk.core import angles
from tickfolk.core import constants as core
from tickfolk.core.columns import view
from tickfolk.core.inputs import Ints
from tickfolk.sim import constants as sim
from tickfolk.sim import variables
from tickfolk.sim.drill.runs import CAUSE, CAUSE_HOLDER
from tickfolk.sim.kind import Kind

if TYPE_CHECKING:
    from tickfolk.sim.machine import Machine

CONTROLS = ("input_x", "input_y", "input_forward", "input_turn", "input_tilt", "input_aim")


class Command(NamedTuple):
    """One entry of a recording."""

    name: str
    slots: Ints
    values: tuple[Any, ...]


def spawn(m: Machine, slots: Ints, kind: Kind, xs: Ints, ys: Ints, headings: Ints, team: str | None) -> None:
    """Fills in `slots`."""
    number = m.book.enter(kind)
    team_number = core.NONE if team is None else m.book.enter(team)
    m.actors.spawn_many(view(slots), number, view(xs), view(ys), view(headings), team_number)
    _stand(m, slots, xs, ys)


def _stand(m: Machine, slots: Ints, xs: Ints, ys: Ints) -> None:
    if not m.beat.relief.flat:
        m.columns["z"][slots] = list(map(m.beat.relief.surface, xs.tolist(), ys.tolist()))


def remove(m: Machine, slots: Ints) -> None:
    for slot in slots.tolist():
        m.actors.remove(slot)


def place(m: Machine, slots: Ints, xs: Ints, ys: Ints) -> None:
    c = m.columns
    c["x"][slots] = c["home_x"][slots] = xs
    c["y"][slots] = c["home_y"][slots] = ys
    c["moved_x"][slots] = c["moved_y"][slots] = c["replan"][slots] = 0
    _stand(m, slots, xs, ys)


def _order(m: Machine, slots: Ints, orders: int) -> None:
    c = m.columns
    c["orders"][slots] = orders
    c["phase"][slots] = c["timer"][slots] = c["replan"][slots] = 0
    c["flags"][slots] &= ~(sim.NO_ROUTE | sim.DIRECT)


def drive(m: Machine, slots: Ints, vxs: Ints, vys: Ints) -> None:
    """The velocity is in units a second."""
    c = m.columns
    _order(m, slots, sim.DRIVEN)
    rates = m.book.rules.kinds.arrays["rate"][c["kind"][slots]]
    for column, speeds in (("goal_x", vxs), ("goal_y", vys)):
        c[column][slots] = np.sign(speeds) * ((abs(speeds) + rates // 2) // rates)
    going = (vxs != 0) | (vys != 0)
    c["heading"][slots[going]] = list(map(angles.heading_of, vxs[going].tolist(), vys[going].tolist()))


def go_to(m: Machine, slots: Ints, xs: Ints, ys: Ints) -> None:
    _order(m, slots, sim.SENT)
    m.columns["goal_x"][slots], m.columns["goal_y"][slots] = xs, ys


def release(m: Machine, slots: Ints) -> None:
    _order(m, slots[m.columns["orders"][slots] != sim.FREE], sim.FREE)
    m.columns["flags"][slots] &= ~sim.PINNED


def turn(m: Machine, slots: Ints, headings: Ints) -> None:
    m.columns["heading"][slots] = m.columns["home_heading"][slots] = headings


def team(m: Machine, slots: Ints, name: str | None) -> None:
    m.columns["team"][slots] = core.NONE if name is None else m.book.enter(name)


def action(m: Machine, slots: Ints, name: str | None, restart: bool) -> None:
    if name is None:
        m.columns["flags"][slots] &= ~sim.PINNED
        return
    number = m.book.enter(name)
    m.columns["flags"][slots] |= sim.PINNED
    for slot in (slots if restart else slots[m.columns["action"][slots] != number]).tolist():
        m.actors.begin_action(slot, number)


def state(m: Machine, slots: Ints, name: str) -> None:
    for slot, kind in zip(slots.tolist(), m.columns["kind"][slots].tolist(), strict=True):
        m.actors.enter(slot, m.book.kinds[kind].states[name])


def signal(m: Machine, slots: Ints, name: str) -> None:
    bits = np.array([1 << k.signals.index(name) if name in k.signals else 0 for k in m.book.kinds], np.int32)
    m.columns["signals"][slots] |= bits[m.columns["kind"][slots]]


def hurt(m: Machine, slots: Ints, amounts: Ints, attacker: int, cause: str | None = None) -> None:
    for slot, amount in zip(slots.tolist(), amounts.tolist(), strict=True):
        m.actors.hurt(slot, amount, attacker)
    killed = slots[m.columns["flags"][slots] & sim.DYING != 0]
    if cause is not None:
        for column, values in ((CAUSE, m.book.enter(cause)), (CAUSE_HOLDER, m.columns["serial"][killed])):
            m.actors.table.ints(column, "q")
            m.columns[column][killed] = values
    for slot in killed.tolist():
        m.actors.die(slot)


def health(m: Machine, slots: Ints, amounts: Ints) -> None:
    """Setting 0 kills. The dead stay dead."""
    c = m.columns
    healed = (amounts > 0) & (c["flags"][slots] & sim.DEAD == 0)
    c["health"][slots[healed]] = amounts[healed]
    hurt(m, slots[~healed], c["health"][slots[~healed]], core.NONE)


def target(m: Machine, slots: Ints, other: int) -> None:
    m.columns["target"][slots] = other
    m.columns["target_serial"][slots] = 0 if other == core.NONE else m.columns["serial"][other]
    m.columns["replan"][slots] = 0


def patrol(m: Machine, slots: Ints, points: tuple[int, ...]) -> None:
    c = m.columns
    c["path"][slots] = m.book.enter(points) if points else core.NONE
    c["path_step"][slots] = 0
    _order(m, slots[c["orders"][slots] == sim.FREE], sim.FREE)


def control(m: Machine, slots: Ints, axes: tuple[int, ...], buttons: int) -> None:
    c = m.columns
    for column, value in zip(CONTROLS, axes, strict=True):
        c[column][slots] = value
    before = c["buttons"][slots]
    released = np.where(before & ~buttons & sim.FIRE, sim.FIRE_RELEASED, 0)
    pressed = np.where(~before & buttons & sim.USE, sim.USE_PRESSED, 0)
    c["buttons"][slots] = before & (sim.FIRE_RELEASED | sim.USE_PRESSED) | released | pressed | buttons


def variable(m: Machine, slots: Ints, name: str, bits: Ints) -> None:
    variables.write(m, slots, name, bits)


def shut(m: Machine, slots: Ints, column: int, row: int, closed: bool) -> None:
    """Everyone plans again, and those caught in the cell are put out of it."""
    version = m.walls.version
    m.walls.set_shut(column, row, closed)
    if m.walls.version == version:
        return
    c = m.columns
    c["replan"][: m.actors.used] = 0
    cell = m.walls.cell
    radii = m.book.rules.kinds.arrays["radius"][c["kind"]]
    away = np.maximum(abs(c["x"] - column * cell - cell // 2), abs(c["y"] - row * cell - cell // 2))
    walking = m.book.rules.states.arrays["airborne"][c["state"]] == 0
    for slot in np.flatnonzero((c["serial"] != 0) & walking & (away <= radii + cell // 2)).tolist():
        c["x"][slot], c["y"][slot] = m.walls.move_and_slide(
            int(c["x"][slot]), int(c["y"][slot]), 0, 0, int(radii[slot])
        )


COMMANDS: dict[str, Callable[..., None]] = {
    command.__name__: command
    for command in (
        *(spawn, remove, place, drive, go_to, release, turn, team, action, state),
        *(signal, hurt, health, target, patrol, control, variable, shut),
    )
}
