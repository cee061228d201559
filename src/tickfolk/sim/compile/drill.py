"""Lowers a [drill] to the action player's tables. The names by which a file's actions get roles end here."""

from __future__ import annotations

from collections.abc import Callable

from tickfolk.core import constants as core
from tickfolk.sim import constants as sim
from tickfolk.sim.compile.units import Numbers, Units
from tickfolk.sim.schema.drill import REMOVED, USUAL_CAUSE, Drill
from tickfolk.sim.state.tables import Tables

# For each posture, the action for each role.
_ROLES = (
    ("Ready", "Walk", "FireUp", "SecondaryFire", "Idle1", "Idle2"),
    ("Prone", "Crawl", "FireProne", "SecondaryProne", None, None),
    ("Deployed", None, "DeployedFire", "DeployedFire", "DeployedIdle", "DeployedIdle"),
    ("Tread", "Swim", "WetAttack", "WetAttack", "WetIdle1", "WetIdle2"),
)
_JUMP_JET_ROLES = ("Ready", "Fly", "FireFly", "FireFly", "Idle1", "Idle2")
# The actions that change the posture as they start.
_TAKES = {
    **dict.fromkeys(("Ready", "Up", "Undeploy"), sim.UPRIGHT),
    **dict.fromkeys(("Down", "Prone"), sim.PRONE),
    **dict.fromkeys(("Deploy", "Deployed"), sim.DEPLOYED),
    **dict.fromkeys(("Tread", "Swim"), sim.WET),
}
FIRST_ACTION = _ROLES[sim.UPRIGHT][sim.STANDS]


def lower_drill(
    drill: Drill, speed: float, units: Units, tables: Tables, append: Callable[[str, str, Numbers], int]
) -> int:
    """Returns its row. `append` adds a row to a table, under the name that a save knows it by."""
    first_action, first_death = tables.actions.used, tables.deaths.used
    rows: dict[str | None, int] = {name: first_action + i for i, name in enumerate(drill.actions)}

    def row(action: str | None) -> int:
        return rows.get(action, core.NONE)

    for name, run in drill.actions.items():
        links = {
            "then": sim.REMOVE if run.then == REMOVED else row(run.then),
            "on_landing": row(run.on_landing),
        }
        append(
            "actions",
            name,
            units.numbers(run) | links | {"name": units.name(name), "posture": _TAKES.get(name, core.NONE)},
        )
    for i, death in enumerate(drill.deaths):
        posture = sim.POSTURES.index(death.posture) if death.posture else core.NONE
        leaves = units.items([units.kind(name) for name in death.leaves])
        append(
            "deaths",
            str(i),
            units.numbers(death) | {"posture": posture, "action": row(death.action), "leaves": leaves},
        )
    n = {"prone_speed": units.speed(speed)} | units.numbers(drill)
    if drill.weapon:
        n["weapon"] = append("weapons", "weapon", units.numbers(drill.weapon) | {"role": sim.FIRES})
    if drill.second_weapon:
        append("weapons", "second_weapon", units.numbers(drill.second_weapon) | {"role": sim.FIRES_SECOND})
    postures = (_JUMP_JET_ROLES, *_ROLES[1:]) if drill.jump_jet else _ROLES
    n |= {name.lower(): row(name) for name in ("Down", "Up", "Hover", "Undeploy")}
    n |= {"roles": units.items([row(action) for roles in postures for action in roles])}
    n |= {
        "prone_fear": max(n["prone_fear"], 1),
        "speed": units.speed(speed),
        "usual_cause": units.name(USUAL_CAUSE),
    }
    n |= {"first_action": first_action, "end_action": tables.actions.used}
    return tables.drills.append(n | {"first_death": first_death, "end_death": tables.deaths.used})
