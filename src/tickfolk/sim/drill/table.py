"""Lays a kind's drill out as numbers, as `constants` describes."""

from __future__ import annotations

from tickfolk.core import constants as core
from tickfolk.core import inputs
from tickfolk.core.columns import Table
from tickfolk.sim.drill import constants as c
from tickfolk.sim.drill.keys import POSTURES, REMOVED, USUAL_CAUSE, Death, Drill, Run, Weapon
from tickfolk.sim.language import State, Units
from tickfolk.sim.moves.engage import Engage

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
    **dict.fromkeys(("Ready", "Up", "Undeploy"), c.UPRIGHT),
    **dict.fromkeys(("Down", "Prone"), c.PRONE),
    **dict.fromkeys(("Deploy", "Deployed"), c.DEPLOYED),
    **dict.fromkeys(("Tread", "Swim"), c.WET),
}


class Drilled:
    """Appends a drill to a world's settings, and knows where its parts lie. Without one, all are NONE."""

    def __init__(self, drill: Drill | None, speed: float, units: Units, settings: Table) -> None:
        self.place = core.NONE
        self._runs: dict[str | None, int] = {}
        self._weapons = [core.NONE, core.NONE]
        self._units = units
        self._settings = settings
        if drill is not None:
            self._lay(drill, speed)

    def run(self, action: str | None) -> int:
        return self._runs.get(action, core.NONE)

    def weapon_of(self, state: State) -> int:
        return self._weapons[state.second_weapon] if isinstance(state, Engage) else core.NONE

    def _append(self, numbers: list[int]) -> int:
        return self._settings.append(len(numbers), number=numbers)

    def _lay(self, drill: Drill, speed: float) -> None:
        u, first = self._units, self._settings.length
        self._runs = {name: first + i * c.RUN_WIDTH for i, name in enumerate(drill.actions)}
        self._append([number for name, run in drill.actions.items() for number in self._run(name, run)])
        end = self._settings.length
        self._append([number for death in drill.deaths for number in self._death(death)])
        self._weapons = [self._weapon(drill.weapon, c.FIRE), self._weapon(drill.second_weapon, c.SECOND_FIRE)]
        postures = (_JUMP_JET_ROLES, *_ROLES[1:]) if drill.jump_jet else _ROLES
        self.place = self._append(
            [
                u.beats(drill.fear)[0],
                max(u.beats(drill.prone_fear)[0], 1),
                drill.ducks_moving,
                u.speed(speed),
                u.speed(speed if drill.prone_speed is None else drill.prone_speed),
                drill.jump_jet,
                u.length(drill.altitude),
                *(u.beats(drill.idle) if drill.idle else (core.NONE, core.NONE)),
                u.name_number(USUAL_CAUSE),
                *map(self.run, ("Down", "Up", "Hover", "Undeploy")),
                *(self._weapons[0], first, end, end, len(drill.deaths)),
                *(self.run(action) for roles in postures for action in roles),
            ]
        )

    def _run(self, name: str, run: Run) -> list[int]:
        u = self._units
        return [
            *(u.name_number(name), run.count, u.beats(run.delay)[0], run.locked, run.loops),
            c.REMOVED if run.then == REMOVED else self.run(run.then),
            core.NONE if run.face is None else inputs.to_fixed(run.face) % core.TURN,
            *(run.shot_stage, run.random_start),
            core.NONE if run.from_height is None else u.length(run.from_height),
            self.run(run.on_landing),
            _TAKES.get(name, core.NONE),
        ]

    def _weapon(self, weapon: Weapon | None, role: int) -> int:
        if weapon is None:
            return core.NONE
        u = self._units
        return self._append(
            [
                *(role, inputs.to_fixed(weapon.damage), u.beats(weapon.reload)[0], u.length(weapon.range)),
                u.name_number(weapon.cause),
                *(u.kind_number(kind) if kind else core.NONE for kind in (weapon.shot, weapon.impact)),
                *map(u.length, weapon.muzzle),
            ]
        )

    def _death(self, death: Death) -> list[int]:
        u = self._units
        return [
            u.name_number(death.cause) if death.cause else core.NONE,
            POSTURES.index(death.posture) if death.posture else core.NONE,
            *(self.run(death.action), u.beats(death.linger)[0], len(death.leaves)),
            *map(u.kind_number, death.leaves),
        ]
