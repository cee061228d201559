"""Gives actors new rules. The new kinds are entered beside the old, and each actor moves over, by names."""

from __future__ import annotations

import copy
from collections.abc import Sequence

from tickfolk.core import constants as core
from tickfolk.core.inputs import Ints
from tickfolk.sim import constants as sim
from tickfolk.sim.compile.compiler import Compiled, KindCompiler
from tickfolk.sim.context import StepContext
from tickfolk.sim.motion import attachments
from tickfolk.sim.rules import changes
from tickfolk.sim.schema.kind import Kind, cooldowns_of
from tickfolk.sim.schema.script import Script
from tickfolk.sim.schema.states import State
from tickfolk.sim.state import portable


def update(ctx: StepContext, compiler: KindCompiler, kinds: Sequence[Kind]) -> None:
    slots = portable.present(ctx.actors)
    ctx.foreseen, ctx.built_changed = 0, True
    numbers = ctx.actors.arrays["kind"][slots]
    latest = [compiled.number for compiled in compiler.latest.values()]
    olds = [compiler.kinds[number] for number in sorted({*numbers.tolist(), *latest})]
    scripts = [compiler.scripts.known[key] for key in sorted(portable.scripts_in_use(ctx.actors))]
    before = [old.kind for old in olds] + [kind for script in scripts for kind in script.uses.values()]
    after = dict(zip(before, _renewed(before, kinds), strict=True))
    for old in olds:
        kind = after[old.kind]
        new = old if kind == old.kind else compiler.prefer(kind)
        new.kind = kind  # if the rules are equal, its lines may yet have moved
        ctx.set_clocks(ctx.tick)
        if new is not old:
            _move_over(ctx, compiler, slots[numbers == old.number], old, new)
    for script in scripts:
        _renew_script(ctx, compiler, script, after)


def _renew_script(ctx: StepContext, compiler: KindCompiler, script: Script, after: dict[Kind, Kind]) -> None:
    """A status keeps its effects, but those spawn the new kinds."""
    renewed = Script(script.keys, lambda name: after[script.uses[name]])
    if renewed.key != script.key:
        compiler.scripts.add(compiler.admit(renewed))
        ctx.set_clocks(ctx.tick)
        store = ctx.actors.modifiers
        for keys in (store.arrays[name] for name, column in store.added if column.refers == "scripts"):
            keys[keys == script.key] = renewed.key


def _renewed(olds: Sequence[Kind], given: Sequence[Kind]) -> list[Kind]:
    """Each old kind with the given ones in place of their namesakes, also among all that it shoots and spawns."""
    named = {kind.name: kind for kind in given}
    successors: dict[Kind, Kind] = {}
    pairs = [(old, named[old.name]) for old in olds if old.name in named]
    for old, new in pairs:
        if old not in successors:
            successors[old] = new
            pairs += [
                (old._uses[called], other) for called, other in new._uses.items() if called in old._uses
            ]
    copies: dict[int, Kind] = {}
    unlinked: list[Kind] = []

    def renewed(kind: Kind) -> Kind:
        successor = successors.get(kind, kind)
        kind = named.get(kind.name) or (successor if successor.name == kind.name else kind)
        if id(kind) not in copies:
            copies[id(kind)] = made = copy.copy(kind)
            made._source = kind._source
            vars(made).pop("_digest", None)
            unlinked.append(made)
        return copies[id(kind)]

    found = list(map(renewed, olds))
    for made in unlinked:
        made._uses = {called: renewed(other) for called, other in made._uses.items()}
    return found


def _move_over(ctx: StepContext, compiler: KindCompiler, slots: Ints, old: Compiled, new: Compiled) -> None:
    """One whose state is gone begins the first, or the new `death`. One whose move has changed begins it anew."""
    actors, c, kinds = ctx.actors, ctx.actors.arrays, ctx.kinds
    before, after = old.kind._definition, new.kind._definition
    _change_rate(ctx, slots, old.number, new.number)
    c["kind"][slots] = new.number
    c["flags"][slots] &= ~(sim.SETTLED | sim.AT_REST)
    if after.blocks:
        c["moved_x"][slots] = c["moved_y"][slots] = 0
        c["flags"][slots] &= ~(sim.KNOCKED | sim.JOSTLED | sim.BLOCKED | sim.BENEATH)
    c["team"][slots[c["team"][slots] == kinds.team[old.number]]] = kinds.team[new.number]
    heard, c["signals"][slots] = c["signals"][slots], 0
    for bit, name in enumerate(old.signals):
        if name in new.signals:
            c["signals"][slots] |= (heard >> bit & 1) << new.signals.index(name)
    _match_cooldowns(ctx, slots, old, new)
    rerouted = {
        name for name, state in after.states.items() if _goal(state) != _goal(before.states.get(name))
    }
    for slot in slots.tolist():
        name = compiler.state_names[actors.state[slot]]
        actors.equip(slot)
        goes_on = _match_drill(ctx, compiler, slot, old, new) and name in new.states
        if actors.flags[slot] & sim.DEAD and name not in new.states:
            state = kinds.death[new.number]
        else:
            state = new.states.get(name, kinds.start[new.number])
        if state == core.NONE:
            actors.state[slot] = kinds.start[new.number]
            ctx.remove(slot)
        elif goes_on and type(before.states[name]) is type(after.states[name]):
            if isinstance(before.states[name].speed, str):
                actors.modifiers.own_speed[actors.modifiers_row[slot]] = core.NONE
            changes.change_motor(ctx, slot, state)
            actors.state[slot] = state
            attachments.put_clear(ctx, slot)
            if name in rerouted and actors.orders[slot] == sim.FREE:
                actors.order(slot, sim.FREE)
        else:
            changes.remember(ctx, slot, state, sim.TOLD)
            changes.enter(ctx, slot, state, sim.BY_TOLD, core.NONE)


def _goal(state: State | None) -> list[object]:
    """The keys from which a move works out where to go, once."""
    return [getattr(state, key, None) for key in ("to", "nearest", "points", "place", "places", "land")]


def _change_rate(ctx: StepContext, slots: Ints, old: int, new: int) -> None:
    before, after = ctx.kinds.rate[old], ctx.kinds.rate[new]
    for _, store, row_column in portable.stores_of(ctx.actors) if before != after else ():
        rows = slots if row_column is None else ctx.actors.arrays[row_column][slots]
        for name, column in store.columns.items():
            for row in rows[store.arrays[name][rows] != column.default].tolist() if column.timed else ():
                value = int(store.arrays[name][row])
                if column.timed == "moment":
                    value = ctx.kinds.clock[new] + (value - ctx.kinds.clock[old]) * after // before
                else:
                    value = value * before // after
                store.arrays[name][row] = min(max(value, column.low), column.high)


def _match_cooldowns(ctx: StepContext, slots: Ints, old: Compiled, new: Compiled) -> None:
    """A rule that has changed is ready at once."""
    rows = ctx.actors.arrays["cooldowns_row"][slots]
    table = ctx.actors.cooldowns.blocks[0]
    before, timers = table[:, rows], cooldowns_of(old.kind._definition)
    table[:, rows] = 0
    for number, timer in enumerate(cooldowns_of(new.kind._definition)):
        if timer in timers:
            table[number, rows] = before[timers.index(timer)]


def _match_drill(ctx: StepContext, compiler: KindCompiler, slot: int, old: Compiled, new: Compiled) -> bool:
    """False if the action player has to start over."""
    player, row = ctx.actors.player, ctx.actors.player_row[slot]
    matched = bool(old.kind._definition.drill) == bool(new.kind._definition.drill)
    for name, column in player.columns.items() if row else ():
        if column.refers in compiler.rows and (number := player.arrays[name][row]) != core.NONE:
            rows = compiler.rows[str(column.refers)]
            label = next(key[1] for key, value in rows.items() if value == number)
            player.arrays[name][row] = rows.get((new.number, label), core.NONE)
            matched &= (new.number, label) in rows
    if row and not matched:
        ctx.actors.restart_player(slot)
    return matched
