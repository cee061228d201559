"""When a drill pulls its weapon's trigger, and how it dies."""

from __future__ import annotations

from tickfolk.core import constants as core
from tickfolk.sim import constants as sim
from tickfolk.sim.actions.player import ActionPlayer
from tickfolk.sim.combat import weapons

SCAN_EVERY = 8  # substeps between two looks for someone to fire at


def fire(p: ActionPlayer, moving: bool) -> None:
    """Begin to fire if he can. The shot leaves when the stage equals its action's, whatever is playing by then."""
    engages = p.ctx.states.engages[p.actors.state[p.slot]]
    if p.rows.firing[p.row] == core.NONE and not take_aim(p, engages, moving):
        return
    weapon = p.rows.firing[p.row]
    action = firing_action(p, weapon)
    if p.rows.stage[p.row] != (0 if action == core.NONE else p.actions.shot_stage[action]):
        return
    p.rows.firing[p.row] = core.NONE
    target = in_range(p, weapon)
    if target != core.NONE or engages == core.NONE:
        weapons.fire_ahead(p.ctx, p.slot, weapon, target)
    else:
        p.start(p.role(sim.STANDS), False)


def take_aim(p: ActionPlayer, engages: int, moving: bool) -> bool:
    """In a state that engages he needs a target. In any other, the fire button is enough."""
    actors = p.actors
    weapon = engages
    if engages != core.NONE:
        age = p.now - actors.entered_at[p.slot]
        if (age == 0 or (age + actors.stagger[p.slot]) % SCAN_EVERY == 0) and in_range(
            p, weapon
        ) == core.NONE:
            scan(p, weapon)
    elif (
        actors.flags[p.slot] & sim.FIRE_RELEASED or actors.input.buttons[actors.input_row[p.slot]] & sim.FIRE
    ):
        weapon = p.drills.weapon[p.drill]
    if weapon == core.NONE or p.now < actors.loaded_at[p.slot]:
        return False
    target = in_range(p, weapon)
    if target == core.NONE and engages != core.NONE:
        return False
    action = firing_action(p, weapon)
    if action == p.playing() or p.locked() or (moving and not p.drills.jump_jet[p.drill]):
        return False
    p.start(action, False)
    p.rows.firing[p.row] = weapon
    face(p, target)
    return True


def scan(p: ActionPlayer, weapon: int) -> None:
    """Take the nearest in range and sight as the target, or none."""
    actors = p.actors
    who = p.ctx.kinds.targets[actors.kind[p.slot]]
    found = p.ctx.search.nearest(p.slot, who, 0, p.ctx.tables.weapons.range[weapon], core.HALF_TURN)
    if found != core.NONE:
        p.ctx.senses.note(p.slot, found)
    elif actors.living(actors.target[p.slot]) != core.NONE:
        actors.target[p.slot] = 0


def in_range(p: ActionPlayer, weapon: int) -> int:
    """The target, if it can be hit; or else NONE."""
    if p.actors.target[p.slot] == 0:
        return core.NONE
    target = p.actors.living(p.actors.target[p.slot])
    if target == core.NONE or p.actors.distance(p.slot, target) > p.ctx.tables.weapons.range[weapon]:
        return core.NONE
    is_seen = not p.ctx.senses.is_hidden(target) and p.ctx.senses.in_sight(p.slot, target, core.HALF_TURN)
    return target if is_seen else core.NONE


def firing_action(p: ActionPlayer, weapon: int) -> int:
    action = p.role(p.ctx.tables.weapons.role[weapon])
    return action if p.playable(action) else p.role(sim.FIRES)


def face(p: ActionPlayer, target: int) -> None:
    if target != core.NONE:
        p.actors.heading[p.slot] = p.actors.bearing(p.slot, target)


def die(p: ActionPlayer) -> None:
    """Begin the first death that fits the cause and the posture."""
    deaths = p.ctx.tables.deaths
    cause = p.drills.usual_cause[p.drill] if p.rows.cause[p.row] == core.NONE else p.rows.cause[p.row]
    posture = sim.FLYING if p.rows.lift[p.row] > 0 else p.rows.posture[p.row]
    p.rows.held[p.row] = p.rows.firing[p.row] = core.NONE
    for death in range(p.drills.first_death[p.drill], p.drills.end_death[p.drill]):
        if fits(deaths.cause[death], cause) and fits(deaths.posture[death], posture):
            p.rows.death[p.row] = death
            if p.start(deaths.action[death], True) or deaths.action[death] == p.playing():
                return
            break
    if p.drills.end_death[p.drill] > p.drills.first_death[p.drill]:
        vanish(p)


def fits(wanted: int, actual: int) -> bool:
    return wanted == core.NONE or wanted == actual


def vanish(p: ActionPlayer) -> None:
    actors = p.actors
    tables = p.ctx.tables
    death = p.rows.death[p.row]
    actors.flags[p.slot] |= sim.SPENT
    if death != core.NONE and tables.length(tables.deaths.leaves[death]):
        leaves = tables.deaths.leaves[death]
        kind = tables.item(leaves, actors.draw(p.slot, tables.length(leaves)))
        p.ctx.spawn_child(p.slot, kind, actors.x[p.slot], actors.y[p.slot], actors.z[p.slot])
