"""Every change from outside. A command holds only numbers and definitions, so it replays exactly."""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np

from tickfolk.core import angles, fixed, rng
from tickfolk.core import constants as core
from tickfolk.core.columns import reals, view
from tickfolk.core.inputs import Ints
from tickfolk.sim import constants as sim
from tickfolk.sim import updating
from tickfolk.sim.combat import damage
from tickfolk.sim.compile.compiler import KindCompiler
from tickfolk.sim.context import StepContext
from tickfolk.sim.motion import attachments, driving, edits, riding
from tickfolk.sim.rules import births, lifecycle, numbers, statuses
from tickfolk.sim.schema.kind import Kind
from tickfolk.sim.schema.script import Script
from tickfolk.sim.state.portable import present, scripts_in_use
from tickfolk.sim.state.registry import VARIABLE
from tickfolk.space.terrain.terrain import CHANGES


class Commands(NamedTuple):
    """A method for each. All take the slots of those whom they are given to."""

    ctx: StepContext
    compiler: KindCompiler

    @property
    def _c(self) -> dict[str, Any]:
        return self.ctx.actors.arrays

    def _rows(self, name: str, slots: Ints) -> tuple[dict[str, Any], Ints]:
        """A sparse store's columns, and these actors' rows in it, which they get if they have none."""
        store, rows = getattr(self.ctx.actors, name), self._c[f"{name}_row"]
        for slot in slots[rows[slots] == 0].tolist():
            rows[slot] = store.claim()
        return store.arrays, rows[slots]

    def _replan(self, slots: Ints) -> None:
        self.ctx.actors.route.arrays["replan_at"][self._c["route_row"][slots]] = 0

    def _order(self, slots: Ints, orders: int) -> None:
        attachments.release_many(self.ctx, view(slots))
        self._c["orders"][slots] = orders

    def _assign(self, slots: Ints, name: str, bits: Ints, fresh: bool = False) -> None:
        number = self.compiler.symbols.number(name, self.compiler.name)
        self.compiler.symbols.link()
        numbers.assign_many(self.ctx, view(slots), number, reals(np.array(bits)), fresh)

    def _launch(self, slots: Ints, vxs: Ints, vys: Ints) -> None:
        """A shot flies that way by itself, so it can still home and bounce."""
        actors = self.ctx.actors
        if not len(slots) or not driving.is_straight_shot(self.ctx, actors.state[slots[0]]):
            driving.drive(self.ctx, view(slots), view(vxs), view(vys), True)
            return
        for slot, vx, vy in zip(slots.tolist(), vxs.tolist(), vys.tolist(), strict=True):
            speed = min(driving.rounded(fixed.length(vx, vy), actors.rate(slot)), sim.MAX_POSITION)
            births.launch(
                self.ctx, slot, angles.heading_of(vx, vy) if speed else actors.heading[slot], 0, speed
            )

    def _admit(self, script: Script) -> Script:
        self.compiler.scripts.collect(lambda: scripts_in_use(self.ctx.actors))
        self.compiler.admit(script)
        self.ctx.set_clocks(self.ctx.tick)
        return script

    def spawn(
        self,
        slots: Ints,
        kind: Kind,
        xs: Ints,
        ys: Ints,
        headings: Ints,
        team: str | None,
        owners: Ints | None = None,
        vxs: Ints | None = None,
        vys: Ints | None = None,
        names: tuple[str, ...] = (),
        *values: Ints,
    ) -> Ints:
        """Fills in `slots`, and returns the ids. For each of the `names` of numbers there are the bits of floats."""
        number = self.compiler.enter(kind)
        team_number = core.NONE if team is None else self.compiler.enter(team)
        owners = np.full(len(slots), core.NONE) if owners is None else owners
        self.ctx.set_clocks(self.ctx.tick)
        lifecycle.spawn_many(
            self.ctx, view(slots), number, view(xs), view(ys), view(headings), team_number, view(owners)
        )
        for name in names:  # first, so that the columns are laid out only once
            self.compiler.symbols.number(name, self.compiler.name)
        for name, bits in zip(names, values, strict=True):
            self._assign(slots, name, bits, fresh=True)
        if vxs is not None and vys is not None:
            self._launch(slots, vxs, vys)
        ids: Ints = self._c["serial"][slots]
        return ids

    def remove(self, slots: Ints) -> None:
        for slot in slots.tolist():
            self.ctx.remove(slot)

    def place(self, slots: Ints, xs: Ints, ys: Ints) -> None:
        c = self._c
        if self.ctx.tables.has_solids:
            riding.follow_placing(self.ctx, view(slots), view(xs), view(ys))
        c["x"][slots] = c["home_x"][slots] = xs
        c["y"][slots] = c["home_y"][slots] = ys
        c["z"][slots] = [
            self.ctx.space.ground(x, y, 0) for x, y in zip(xs.tolist(), ys.tolist(), strict=True)
        ]
        c["moved_x"][slots] = c["moved_y"][slots] = c["velocity_x"][slots] = c["velocity_y"][slots] = 0
        c["flags"][slots] &= ~(sim.ALOFT | sim.KNOCKED | sim.BENEATH)
        self.ctx.built_changed |= bool(self.ctx.states.arrays["shuts"][c["state"][slots]].any())
        for slot in slots[c["stance_row"][slots] != 0].tolist():
            self.ctx.actors.let_go(slot)
        self._replan(slots)

    def drive(self, slots: Ints, vxs: Ints, vys: Ints) -> None:
        driving.drive(self.ctx, view(slots), view(vxs), view(vys), not self.ctx.space.side_view)

    def go_to(self, slots: Ints, xs: Ints, ys: Ints, nearest: bool = False) -> None:
        driving.send(self.ctx, view(slots), view(xs), view(ys), nearest)

    def release(self, slots: Ints) -> None:
        """One who has resumed an order ends that too."""
        c = self._c
        resumed = self.ctx.states.arrays["to"][c["state"][slots]] == sim.TO_ORDERED
        self._order(slots[(c["orders"][slots] != sim.FREE) | resumed], sim.FREE)
        self.ctx.actors.route.arrays["manner"][c["route_row"][slots]] &= ~(sim.ORDERED | sim.NEAREST)
        self._c["flags"][slots] &= ~sim.PINNED

    def turn(self, slots: Ints, headings: Ints) -> None:
        self._c["heading"][slots] = self._c["home_heading"][slots] = headings

    def team(self, slots: Ints, name: str | None) -> None:
        """A target is dropped if it has become an ally, or is no longer of a team that the kind `targets`."""
        c, actors = self._c, self.ctx.actors
        number = core.NONE if name is None else self.compiler.enter(name)
        hunters = np.flatnonzero(c["target"][: actors.used])
        targets = c["target"][hunters] & (sim.MAX_ACTORS - 1)
        keep = (c["serial"][targets] == c["target"][hunters] >> sim.SLOT_BITS) & (
            c["orders"][hunters] != sim.CARRIED
        )
        hunters, targets = hunters[keep], targets[keep]
        who, whos = self.ctx.kinds.arrays["targets"][c["kind"][hunters]], actors.tables.whos.arrays

        def standing() -> tuple[Any, Any]:
            ours, theirs = c["team"][hunters], c["team"][targets]
            allied = (ours == theirs) & (theirs != core.NONE)
            side = np.where(allied, sim.ALLIES, sim.ENEMIES) * (theirs != core.NONE)
            wanted = whos["takes"][who] & (side | sim.EVERYBODY) != 0
            for nth in range(int((whos["end"][who] - who).max(initial=0))):
                wanted |= theirs == whos["name"][np.minimum(who + nth, whos["end"][who] - 1)]
            return allied, wanted

        allied, wanted = standing()
        c["team"][slots] = number
        now_allied, now_wanted = standing()
        c["target"][hunters[(now_allied & ~allied) | (wanted & ~now_wanted)]] = 0

    def action(self, slots: Ints, name: str | None, restart: bool) -> None:
        if name is None:
            self._c["flags"][slots] &= ~sim.PINNED
            return
        number = self.compiler.name(name)
        self._c["flags"][slots] |= sim.PINNED
        for slot in (slots if restart else slots[self._c["action"][slots] != number]).tolist():
            self.ctx.actors.begin_action(slot, number)

    def state(self, slots: Ints, name: str) -> None:
        for slot, kind in zip(slots.tolist(), self._c["kind"][slots].tolist(), strict=True):
            self.ctx.change(slot, self.compiler.kinds[kind].states[name], sim.TOLD, core.NONE)

    def signal(self, slots: Ints, name: str) -> None:
        known = [1 << k.signals.index(name) if name in k.signals else 0 for k in self.compiler.kinds]
        bits = np.array(known, np.int32)[self._c["kind"][slots]]
        self._c["signals"][slots] |= bits
        self._c["flags"][slots[bits != 0]] |= sim.SIGNALLED

    def hurt(self, slots: Ints, amounts: Ints, attacker: int, cause: str | None = None) -> None:
        number = core.NONE if cause is None else self.compiler.name(cause)
        lifecycle.hurt_many(self.ctx, view(slots), view(amounts), attacker, number)

    def health(self, slots: Ints, amounts: Ints) -> None:
        """Setting 0 kills. The dead stay dead."""
        self._assign(slots, "health", (amounts / core.ONE).view(np.int64))

    def number(self, slots: Ints, name: str, bits: Ints) -> None:
        """A scale, or `max_health`."""
        self._assign(slots, name, bits)

    def owner(self, slots: Ints, other: int) -> None:
        self._c["owner"][slots[slots != other]] = self.ctx.actors.reference(other)

    def knock(self, slots: Ints, vxs: Ints, vys: Ints) -> None:
        damage.knock_many(self.ctx, view(slots), view(vxs), view(vys))

    def do(self, slots: Ints, script: Script) -> None:
        with self.compiler.scripts.lent(self._admit(script)) as (first, end):
            self.compiler.symbols.link()
            self.ctx.index.invalidate(sim.MOVED)  # it may search for a name that nobody did before
            lifecycle.queue_many(self.ctx, view(slots), first, end)
            lifecycle.settle(self.ctx)

    def status(
        self,
        slots: Ints,
        name: str,
        script: Script | None,
        stacks: int,
        lasts: int,
        first: int,
        every: int,
        *scales: float,
    ) -> None:
        """One as it was in another world. It next pulses after `first`; its power follows its `scales`."""
        ctx, store, number = self.ctx, self.ctx.actors.modifiers, self.compiler.name(name)
        key = 0 if script is None else self.compiler.scripts.add(self._admit(script))
        self.compiler.symbols.link()
        for slot in slots.tolist():
            statuses.cure(ctx, slot, number)
            if (at := statuses.begin(ctx, slot, number, lasts, first, 1)) != core.NONE:
                for field, value in (
                    (sim.STATUS_STACKS, stacks),
                    (sim.STATUS_EVERY, every),
                    (sim.STATUS_SCRIPT, key),
                ):
                    statuses.put(ctx, at, field, value)
                for field, real in zip((*range(len(sim.SCALES)), sim.STATUS_POWER), scales, strict=True):
                    store.real[at + field * store.capacity] = real

    def world_variable(self, slots: Ints, name: str, value: float) -> None:
        numbers.set_global(self.ctx, self.compiler.name(name), value)

    def zone(self, slots: Ints, name: str, *polygons: tuple[int, ...]) -> None:
        self.compiler.name(name)
        self.compiler.symbols.set_zone(name, polygons)

    def random(self, slots: Ints) -> float:
        """From 0 up to 1, with 53 bits."""
        actors = self.ctx.actors
        actors.draws += 1
        high = rng.mix(rng.stream(actors.seed, 0) + rng.mix(actors.draws) + (actors.draws >> 32))
        return float((high << 21 | rng.mix(high + actors.draws) >> 11) / (1 << 53))

    def update(self, slots: Ints, *kinds: Kind) -> None:
        updating.update(self.ctx, self.compiler, kinds)

    def target(self, slots: Ints, other: int) -> None:
        """A carried ware's target is its bearer, and a gun's its gunner: another parts them."""
        c, reference = self._c, self.ctx.actors.reference(other)
        changed = slots[c["target"][slots] != reference]
        self._order(changed[c["orders"][changed] == sim.CARRIED], sim.FREE)
        self.ctx.actors.holds.arrays["rider"][c["holds_row"][changed]] = 0
        c["target"][slots] = reference
        self._replan(slots)

    def patrol(self, slots: Ints, points: tuple[int, ...]) -> None:
        route, rows = self._rows("route", slots)
        route["path"][rows] = self.compiler.enter(points) if points else core.NONE
        route["path_step"][rows] = 0
        self._order(slots[self._c["orders"][slots] == sim.FREE], sim.FREE)

    def control(self, slots: Ints, axes: tuple[int, ...], buttons: int) -> None:
        driving.control(self.ctx, view(slots), view(np.array(axes)), buttons)

    def variable(self, slots: Ints, name: str, bits: Ints) -> None:
        self.ctx.actors.variables.add_columns({name: VARIABLE})
        variables, rows = self._rows("variables", slots)
        variables[name][rows] = bits
        self._c["flags"][slots] &= ~sim.SETTLED

    def shut(self, slots: Ints, column: int, row: int, closed: bool) -> None:
        if self.ctx.grid.cells.is_wall(column, row) != closed:
            self.ctx.grid.cells.set_shut(column, row, closed)
            edits.after_edit(self.ctx, column, row, column, row)

    def change_land(self, name: str, *values: Any) -> int:
        done = CHANGES[name](self.ctx.space.public._land, *values)
        self.ctx.land_changed |= done != 0
        self.ctx.terrain.read_weather()
        if name == "add" and done:
            for slot in present(self.ctx.actors).tolist():
                attachments.put_clear(self.ctx, slot)
        return done


NAMES = frozenset(name for name in vars(Commands) if name[0] != "_") - {*Commands._fields, "change_land"}
# Those that change nothing that the spatial index holds.
UNSEEN = frozenset(("random", "world_variable", "zone", "variable", "number", "signal", "control"))
