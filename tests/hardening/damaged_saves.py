"""Damage to one value of a save or a replay, which is often one that its column could hold."""

import numpy as np

from tickfolk.formats.saves.format_1.layout import NARROW
from tickfolk.sim.state import portable
from tickfolk.sim.state.actors import Actors
from tickfolk.sim.state.column import Column

_REALS = (0.0, -0.0, -1.0, 5e-324, 0.5, 1e6, 1e6 + 1, 2.0**53, -(2.0**53), 1e308, np.inf, np.nan)
_FORMULAS = (
    *("9e15 * 9e15", "-9e15", "unheard_of", "target.unheard_of", "world.unheard_of", "other.has('new')"),
    *("count(['new', 'ally'], 9e15)", "1 if x else " * 31 + "1", "1 if x else " * 32 + "1", "", "x +"),
)


def _declared():
    """With some of those that a store has only on demand."""
    actors = Actors(0)
    for name in (
        "modifiers.status 1",
        "cooldowns.ready_at 1",
        "flight.body 1",
        "memory.sighting 0",
        "value of mana",
    ):
        portable.make_room(actors, name)
    return portable.declared(actors)


_COLUMNS = _declared()


def damage_value(body, random):
    """Changes a body of either format in place."""
    commands = [step for step in body["steps"] or () if isinstance(step, list)]
    if commands and random.random() < 0.2:
        return _command(random.choice(commands), random.choice(commands), random)
    columns, old = body["state"]["columns"], "counters" in body["state"]
    if not old and random.random() < 0.15:
        return _beside_the_actors(body["state"], random)
    name = random.choice(sorted(columns if old else {*columns, *_COLUMNS}))
    column, count = _COLUMNS.get(name, Column("q")), len(columns["serial"]) // 8
    if random.random() < 0.2 and not old:  # these choose which kernels run
        name = random.choice(["flags", "orders", "phase", "state"])
        column = _COLUMNS[name]
    if old or column.refers in (None, "actor", "waypoints"):
        data = columns.get(name, np.full(count, column.default, "<i8").tobytes())
        columns[name] = _numbers(data, random, column, "<i4" if old and name in NARROW else "<i8")
        return None
    usual = [] if column.bits else column.refers[0] if isinstance(column.refers, tuple) else None
    data = columns.setdefault(name, {"labels": [usual], "picks": bytes(8 * count)})
    picks = np.frombuffer(data["picks"], "<i8").copy()
    picks[_some(count, random)] = len(data["labels"])
    data["labels"].append(_label(body, column, random))
    data["picks"] = picks.tobytes()
    return None


def _beside_the_actors(state, random):
    """The world's variables, zones and draws, and the scripts of statuses."""
    name, scripts = random.choice(["score", "exit", "time", "", "enemy", "mana"]), state.get("scripts")
    part = random.choice(["vars", "zones", "draws", *["scripts"] * 3 * bool(scripts)])
    if part == "vars":
        state["vars"][name] = random.choice(_REALS)
    elif part == "zones":
        corners = [_number(0, random, _COLUMNS["x"]) // 2 for _ in range(random.choice([0, 1, 2, 4, 6, 6]))]
        state["zones"][name] = [corners] * random.randrange(3)
    elif part == "draws":
        state["draws"] = random.choice([-1, 2**32, 2**60, 2**63 - 1])
    elif random.random() < 0.2:
        scripts.insert(0, random.choice(scripts)) if random.random() < 0.5 else scripts.pop()
    else:
        _script(random.choice(scripts), random)


def _script(script, random):
    effect = random.choice(script["keys"]["do"])
    key = random.choice([key for key, value in effect.items() if value or random.random() < 0.05])
    value = random.choice([*_FORMULAS, *_REALS])
    if random.random() < 0.2:
        script["keys"] |= {"tick_rate": random.choice([0, 1, 1000]), "cell": random.choice([None, 1, 1024])}
    elif script["uses"] and random.random() < 0.2:
        script["uses"] = dict.fromkeys(script["uses"], random.randint(-1, 3))
    else:
        effect[key] = (
            {random.choice(["new", "health", "x"]): value} if isinstance(effect[key], dict) else value
        )


def _some(count, random):
    return slice(None) if random.random() < 0.5 else random.randrange(count)


def _number(near, random, column):
    if column.real:
        return int(np.array(random.choice(_REALS)).view(np.int64))
    return random.choice(
        [
            *(column.low, column.high, column.low - 1, column.high + 1, -column.high),
            *(random.randint(-2, 12), random.randint(-2, 12), random.randint(column.low, column.high)),
            *(near + random.choice([-1, 1]) * (1 << random.randrange(40)), near ^ 1 << random.randrange(31)),
        ]
    )


def _numbers(data, random, column, code="<i8"):
    values = np.frombuffer(data, code).copy()
    if len(values):
        number = _number(int(random.choice(values)), random, column)
        values[_some(len(values), random)] = np.array(number % 2**64, np.uint64).astype(code)
    return values.tobytes()


def _label(body, column, random):
    kind = random.choice(body["kinds"])["keys"]
    known = {
        "kinds": range(len(body["kinds"])),
        "states": list(kind["states"]),
        "actions": [None, *(kind["drill"] or {"actions": ()})["actions"]],
        "weapons": [None, "weapon", "second_weapon"],
        "deaths": [None, "0", "1", "2"],
        "paths": [None, [0, 0], [1 << 35, -(1 << 35), 5, 5]],
        "names": [None, "hit", "none", "new"],
        "scripts": [None, -1, *range(len(body["state"].get("scripts", ())) + 1)],
        "signals": ["go", "fire", "search"],
    }.get(column.refers, column.refers)
    return random.sample(known, random.randint(0, 3)) if column.bits else random.choice(known)


def _command(command, other, random):
    """A command is its name, its actors and its values."""
    values, length = command[2], _COLUMNS["x"]
    at = random.randrange(len(values)) if values else None
    if random.random() < 0.2:
        command[0], command[2] = other[0], list(other[2])
    elif at is None or random.random() < 0.3:
        command[1] = _numbers(command[1], random, Column("q", high=20))
    elif isinstance(values[at], dict) and "array" in values[at]:
        column = random.choice([length, length, _COLUMNS["value of mana"]])
        values[at] = {"array": _numbers(values[at]["array"], random, column)}
    elif isinstance(values[at], dict) and "script" in values[at]:
        _script(values[at]["script"], random)
    elif type(values[at]) is float:
        values[at] = random.choice(_REALS)
    elif type(values[at]) is str and random.random() < 0.7:
        values[at] = random.choice(["health", "max_health", "heading", "x", "time", "ally", "new"])
    elif isinstance(values[at], list):
        values[at] = [random.choice([one, one, _number(one, random, length)]) for one in values[at]]
    elif type(values[at]) is int:
        values[at] = _number(values[at], random, length)
    else:
        values[at] = random.choice([None, "", "dead", 3, True, {"kind": 0}, *other[2]])
