"""A mod's soldier as the keys of a kind file. A number that the game would take and a kind cannot is clamped."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from tickfolk.core.limits import MAX_COORDINATE, MAX_SECONDS
from tickfolk.formats.cnc.games import TICK_RATE, normalise
from tickfolk.formats.cnc.general import Settings
from tickfolk.formats.cnc.mod import Mod
from tickfolk.formats.cnc.sequence import COMPASS
from tickfolk.formats.cnc.soldier import Action, Soldier, Weapon
from tickfolk.sim.schema.drill import MAX_STAGES
from tickfolk.sim.schema.values import MAX_HEALTH

CELL = 256
# By the warhead's InfDeath. Tiberian Sun knows the first six.
CAUSES = (
    "vanish",
    "shot",
    "blast",
    "explode",
    "burn",
    "shock",
    "head_pop",
    "nuke",
    "virus",
    "mutate",
    "brute",
)
FIRST_GENERATION_CAUSES = 6
_LATER_ANIMATIONS = ("InfantryHeadPop", "InfantryNuked", "InfantryVirus", "InfantryMutate", "InfantryBrute")
_ELECTROCUTION = "ELECTRO"
_NORTH = 270
_CRUISE_HEIGHT = 500
_EXTRAS: dict[str, dict[str, Any]] = {
    "Struggle": {"random_start": True},
    "Paradrop": {"from_height": 4 * CELL, "on_landing": "Ready"},
    "AirDeathFalling": {"on_landing": "AirDeathFinish"},
}

# From an animation and its stand-in to a kind, or none.
Remains = Callable[[str | None, str | None], list[str]]
Table = dict[str, Any]


def ticks(count: int) -> str:
    return f"{_within(count, 0, MAX_SECONDS * TICK_RATE)}t"


def _within(value: float, low: float, high: float) -> Any:
    return max(low, min(value, high))


def soldier_keys(keys: Table, soldier: Soldier, mod: Mod, settings: Settings, remains: Remains) -> Table:
    """`keys` are the stock soldier's, which stay where the mod says nothing."""
    drill, states = keys["drill"], keys["states"]
    if soldier.strength is not None:
        keys["health"] = _within(soldier.strength, 1, MAX_HEALTH)
    step = (
        keys["speed"] // TICK_RATE
        if soldier.speed is None
        else _within(soldier.speed * CELL // 100, 0, CELL - 1)
    )
    keys["speed"] = step * TICK_RATE
    cruise = mod.rules("JumpjetControls").integer("CruiseHeight", _CRUISE_HEIGHT)
    drill |= {
        "actions": {name: _run(action) for name, action in soldier.actions.items()},
        "prone_speed": (step - step // 3 if soldier.crawls else step + step // 2) * TICK_RATE,
        "idle": [ticks(end) for end in settings.idle_ticks],
        "jump_jet": soldier.jump_jet,
        "altitude": _within(soldier.rules.integer("JumpjetHeight", cruise), 0, MAX_COORDINATE),
        "deaths": _deaths(soldier, mod, settings, remains),
    }
    if soldier.fearless:
        del drill["fear"]
    if not soldier.actions.get("Struggle") or not soldier.actions["Struggle"].run.count:
        del states["webbed"]
        keys["when"] = [rule for rule in keys["when"] if rule["go"] != "webbed"]
    usual = drill.pop("weapon")
    if soldier.primary or not soldier.rules:
        drill["weapon"] = _weapon(usual, soldier.primary, soldier.primary_flh, mod)
        for state in ("hunt", "attack"):
            states[state]["when"][0]["within"] = drill["weapon"]["range"]
    else:
        states["guard"] = states["hunt"] = {}
        del states["attack"]
    if soldier.secondary:
        drill["second_weapon"] = _weapon(usual, soldier.secondary, soldier.secondary_flh, mod)
        states["second"] = {"move": "engage", "second_weapon": True}
        keys["when"].append({"signal": "second", "go": "second"})
    return keys


def _run(action: Action) -> Table:
    rule, run = action.rule, action.run
    keys = {
        "count": _within(run.count, 0, MAX_STAGES),
        "delay": ticks(normalise(rule.delay_ticks) if rule.normalised else rule.delay_ticks),
        "locked": rule.locked,
        "loops": rule.loops,
        **_EXTRAS.get(action.name, {}),
    }
    if rule.then:
        keys["then"] = rule.then
    if run.compass:
        keys["face"] = (_NORTH + 360 // len(COMPASS) * COMPASS.index(run.compass)) % 360
    if action.shot_stage:  # no stage equals one below 0
        keys["shot_stage"] = action.shot_stage if 0 < action.shot_stage < MAX_STAGES else MAX_STAGES
    return keys


def _weapon(usual: Table, weapon: Weapon | None, flh: tuple[int, ...], mod: Mod) -> Table:
    """One that the rules do not describe is the stock rifle. The game's lateral offset is to the left."""
    forward, left, up = (_within(part, -MAX_COORDINATE, MAX_COORDINATE) for part in flh)
    keys = usual | {"muzzle": [forward, -left, up]}
    del keys["impact"]
    if weapon and mod.rules(weapon.name):
        known = len(CAUSES) if mod.game.second_generation else FIRST_GENERATION_CAUSES
        keys |= {
            "damage": _within(weapon.damage, 0, MAX_HEALTH),
            "reload": ticks(weapon.reload_ticks),
            "range": _within(weapon.range_cells * CELL, 0, MAX_COORDINATE),
            "cause": CAUSES[weapon.inf_death if 0 <= weapon.inf_death < known else 0],
        }
    return keys


def _deaths(soldier: Soldier, mod: Mod, settings: Settings, remains: Remains) -> list[Table]:
    """The exceptions come first, as the first that fits is taken."""
    later = soldier.game.second_generation
    explode = {"leaves": remains(settings.explosion, "gibs")}
    bodies = () if soldier.doggie else soldier.rules.names("DeadBodies") or settings.dead_bodies
    corpses = [kind for name in bodies for kind in remains(name, None)]

    def by(action: str, **conditions: str) -> list[Table]:
        """Nothing, if the action cannot start."""
        playable = soldier.actions[action].run.count > 0
        return [{**conditions, "action": action, "leaves": corpses}] if playable else []

    deaths: list[Table] = []
    if later:
        if anims := [kind for name in soldier.death_anims for kind in remains(name, None)]:
            return [{"leaves": anims}]
        deaths += [death | {"leaves": []} for death in by("AirDeathStart", posture="flying")]
        deaths += by("WetDie2", posture="wet", cause="blast") + by("WetDie1", posture="wet")
    if soldier.jump_jet:
        return [*deaths, explode]
    if soldier.cyborg:
        deaths.append({"posture": "prone", **explode})
    if later and soldier.not_human:
        return [*deaths, *by("Die1"), {}]
    deaths += [*by("Die1", cause="shot"), *by("Die2", cause="blast"), {"cause": "explode", **explode}]
    if soldier.doggie:
        return deaths + by("Die5", cause="burn") + by("Die5", cause="shock")
    deaths.append({"cause": "burn", "leaves": remains(settings.burning_man or "FLAMEGUY", "burning_man")})
    deaths.append({"cause": "shock", "leaves": remains(_ELECTROCUTION, "electrocution")})
    for cause, key in zip(CAUSES[FIRST_GENERATION_CAUSES:], _LATER_ANIMATIONS, strict=True) if later else ():
        name = mod.rules("AudioVisual").first_name(key) or mod.rules("General").first_name(key)
        deaths.append({"cause": cause, "leaves": remains(name, "gibs")})
    return deaths
