"""The keys of a kind in format 1, with the defaults that it left out. None also stands for a required key.

This is a record of a released format: never change it.
"""

from typing import Any

KIND: dict[str, Any] = {
    "format": 1,
    "name": None,
    "tick_rate": None,
    "cell": None,
    "health": 100,
    "speed": 60,
    "turn_speed": None,
    "radius": 8,
    "height": 32,
    "keep_apart": True,
    "push": 0,
    "give_way": None,
    "team": None,
    "targets": "enemy",
    "vars": {},
    "start": None,
    "death": None,
    "drill": None,
    "when": (),
    "states": {},
    "work": {},
}
STATE: dict[str, Any] = {
    "action": None,
    "still_action": None,
    "speed": None,
    "stage_every": None,
    "event": None,
    "spawn": None,
    "passable": False,
    "interruptible": True,
    "when": (),
}
RULE: dict[str, Any] = {
    "go": None,
    "remove": False,
    "after": None,
    "every": None,
    "chance": None,
    "arrived": None,
    "no_route": None,
    "impact": None,
    "hit": None,
    "signal": None,
    "health_below": None,
    "health_above": None,
    "target_dead": None,
    "touched": None,
    "near": None,
    "sees": None,
    "within": None,
    "cone": None,
    "nearer_than": None,
    "farther_than": None,
    "lost_for": None,
}
DRILL: dict[str, Any] = {
    "actions": None,
    "fear": "0s",
    "prone_fear": "0s",
    "ducks_moving": False,
    "prone_speed": None,
    "jump_jet": False,
    "altitude": 0,
    "idle": None,
    "weapon": None,
    "second_weapon": None,
    "deaths": (),
}
ACTION: dict[str, Any] = {
    "count": None,
    "delay": "0s",
    "locked": False,
    "loops": False,
    "then": None,
    "face": None,
    "shot_stage": 0,
    "random_start": False,
    "from_height": None,
    "on_landing": None,
}
WEAPON: dict[str, Any] = {
    "damage": None,
    "range": None,
    "reload": "1s",
    "cause": "shot",
    "muzzle": (0, 0, 0),
    "shot": None,
    "impact": None,
}
DEATH: dict[str, Any] = {"cause": None, "posture": None, "action": None, "linger": "0s", "leaves": ()}
MOVES: dict[str, Any] = {
    "wait": {},
    "wander": {"range": 128, "leash": None, "rest": "0s"},
    "go_to": {"to": "home"},
    "patrol": {"points": ((0, 0),), "back_and_forth": False, "rest": "0s"},
    "chase": {"stop_at": 0, "nearest": False},
    "track": {"reached_within": 10},
    "flee": {"dash": 96},
    "steer": {"turn_speed": 180, "shot": None, "muzzle": (0, 0, 0), "reload": "0s", "automatic": False},
    "man_gun": {
        "shot": None,
        "muzzle": (0, 0, 0),
        "seat": (0, 0, 0),
        "reload": "0s",
        "seat_within": 100,
        "rearm_beyond": 200,
        "aim_speed": 32,
        "pan": (-30, 30),
        "tilt": (-10, 30),
    },
    "shoot": {"shot": None, "reload": "500ms", "muzzle": (0, 0, 0), "aim_within": 2, "lead": False},
    "strike": {"damage": None, "delay": "0s", "reach": None},
    "fly": {"damage": 0, "lifetime": "10s", "harmless_within": 0, "passes_lower": False, "wall_height": None},
    "walk_to": {"place": "home", "places": ((0, 0),), "within": 0},
    "wait_for": {"place": "home", "places": ((0, 0),), "within": 0, "ware": None},
    "pick_up": {"ware": None, "within": 40},
    "put_down": {"use_up": False},
    "ware": {},
    "engage": {"second_weapon": False},
    "run_to": {
        "land": "water",
        "search": (-5, 5),
        "bias": 0,
        "legs": 1000000,
        "grain": 0,
        "climb": None,
        "gravity": 500,
        "fastest_fall": 1000,
        "stride": None,
        "fall_action": None,
        "splash": None,
        "splash_height": 0,
    },
    "roam": {
        "gravity": 600,
        "top_speed": 1600,
        "bounce": 0.5,
        "friction": 0.96,
        "turn_chance": 0,
        "splash": None,
        "climb": 4,
        "drop": 3,
        "far_probe": None,
        "close_probe": None,
        "roof": None,
        "jump_angle": 25,
        "jump_speed": (250, 350),
        "at_edge": "fall",
        "at_wall": "turn",
        "steered": False,
        "face_drift": False,
        "trail": None,
        "trail_at": (0, 0),
    },
    "tumble": {
        "gravity": 600,
        "top_speed": 1600,
        "bounce": 0.5,
        "friction": 0.96,
        "turn_chance": 0,
        "splash": None,
    },
    "dig": {
        "gravity": 600,
        "top_speed": 1600,
        "bounce": 0.5,
        "friction": 0.96,
        "turn_chance": 0,
        "splash": None,
        "tunnel": 0,
        "jump_angle": 45,
        "jump_speed": (150, 150),
    },
    "drift": {"rise": 0, "wind": 1, "scatter": 0},
    "blast": {
        "crater": 0,
        "damage": 0,
        "reach": None,
        "knock": 0,
        "shard": None,
        "shards": 1,
        "shard_speed": (200, 300),
        "shard_spread": 90,
    },
}


def filled(keys: dict[str, Any]) -> dict[str, Any]:
    """A saved kind, with all that it left out."""
    kind = KIND | keys
    kind["when"] = [RULE | rule for rule in kind["when"]]
    states = {name: {"move": "wait"} | state for name, state in kind["states"].items()}
    kind["states"] = {name: STATE | MOVES[state["move"]] | state for name, state in states.items()}
    for state in kind["states"].values():
        state["when"] = [RULE | rule for rule in state["when"]]
    if kind["drill"] is not None:
        drill = kind["drill"] = DRILL | kind["drill"]
        drill["actions"] = {name: ACTION | action for name, action in drill["actions"].items()}
        drill["deaths"] = [DEATH | death for death in drill["deaths"]]
        drill |= {
            name: WEAPON | drill[name] for name in ("weapon", "second_weapon") if drill[name] is not None
        }
    return kind
