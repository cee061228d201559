"""The numbers that format 1 gave to names, kinds, states, paths and the parts of drills."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction

from tickfolk.core import durations, inputs
from tickfolk.formats.saves.format_1 import defaults
from tickfolk.formats.saves.format_1.layout import Keys
from tickfolk.formats.saves.layout import KindData

_BUILT_IN_NAMES = (
    *("arrive", "no_route", "hit", "die", "shot", "impact", "strike", "mount", "dismount"),
    *("enemy", "none", "sit"),
)
_WALKING = ("wander", "go_to", "patrol", "chase", "track", "flee", "steer", "walk_to", "roam")
_AIRBORNE = ("fly", "ware", "run_to")
_PATH_KEYS = {"patrol": "points", "walk_to": "places", "wait_for": "places"}
_FARTHEST = 1_000_000 << 16
# How many numbers each thing took in the one list of settings.
_ACTION_WIDTH, _DEATH_WIDTH, _WEAPON_WIDTH, _DRILL_WIDTH, _KEY_WIDTH = 12, 5, 10, 43, 3


@dataclass
class OldKind:
    listed: int  # its place in the file's list
    keys: Keys
    rate: int
    signals: list[str]
    parts: dict[int, str] = field(default_factory=dict)  # its drill's actions, deaths and weapons

    def substeps(self, time: str) -> int:
        seconds = durations.seconds(time, self.rate)
        return max(int(seconds * self.rate + Fraction(1, 2)), int(seconds > 0))


class Numbering:
    """`kinds` have their defaults filled in. Entries come after all that they use."""

    def __init__(
        self, kinds: Sequence[KindData], entries: Sequence[int | str | list[int]], tick_rate: int, cell: float
    ) -> None:
        self.kinds: list[OldKind] = []
        self.states: list[tuple[str, Keys]] = []
        self.sightings: list[int] = []  # for each state, how many of its rules have a `lost_for`
        self._names = dict.fromkeys(_BUILT_IN_NAMES)
        self._paths: dict[tuple[int, ...], int] = {}
        self._path_end = self._settings_end = 0
        for entry in entries:
            if isinstance(entry, int):
                self._kind(entry, kinds[entry], tick_rate, cell)
            elif isinstance(entry, str):
                self._name(entry)
            else:
                self._path(tuple(entry))
        self.names = dict(enumerate(self._names))
        self.paths = {start: list(points) for points, start in self._paths.items()}

    def _name(self, *names: str | None) -> None:
        self._names |= dict.fromkeys(name for name in names if name is not None)

    def _path(self, points: tuple[int, ...]) -> None:
        if points not in self._paths:
            self._paths[points] = self._path_end
            self._path_end += len(points) + 1

    def _kind(self, listed: int, data: KindData, tick_rate: int, cell: float) -> None:
        keys = data.keys
        rules = [*keys["when"], *(rule for state in keys["states"].values() for rule in state["when"])]
        signals = list(dict.fromkeys(rule["signal"] for rule in rules if rule["signal"]))
        kind = OldKind(listed, keys, keys["tick_rate"] or tick_rate, signals)
        self.kinds.append(kind)
        if keys["drill"]:
            for name, width in self._drill(keys["drill"]):
                kind.parts[self._settings_end] = name
                self._settings_end += width
            self._settings_end += _DRILL_WIDTH
        for name, state in keys["states"].items():
            self._state(keys, name, state, cell / keys["cell"] if keys["cell"] else 1)
        self._name(data.name, keys["team"], keys["targets"])

    def _drill(self, drill: Keys) -> Iterator[tuple[str, int]]:
        for name in drill["actions"]:
            self._name(name)
            yield name, _ACTION_WIDTH
        for i, death in enumerate(drill["deaths"]):
            self._name(death["cause"])
            yield str(i), _DEATH_WIDTH + len(death["leaves"])
        for name in ("weapon", "second_weapon"):
            if drill[name]:
                self._name(drill[name]["cause"])
                yield name, _WEAPON_WIDTH

    def _state(self, kind: Keys, name: str, state: Keys, scale: float) -> None:
        move, action = state["move"], state["action"]
        shared = state["interruptible"] and name != kind["death"]
        rules = [*(rule for rule in kind["when"] if shared and rule["go"] != name), *state["when"]]
        self.sightings.append(sum(rule["lost_for"] is not None for rule in rules))
        for rule in rules:
            self._name(rule["touched"], rule["near"], rule["sees"])
        if move in _PATH_KEYS:
            lengths = (inputs.to_fixed(part * scale) for point in state[_PATH_KEYS[move]] for part in point)
            self._path(tuple(max(-_FARTHEST, min(length, _FARTHEST)) for length in lengths))
        moving = action or ("fly" if move in _AIRBORNE else "walk")
        usual = "idle" if move in _WALKING else action or (moving if move in _AIRBORNE else "idle")
        shown = ["Ready"] if kind["drill"] else [moving, state["still_action"] or usual]
        self._name(state.get("fall_action"), *shown, state["event"])
        self._settings_end += _KEY_WIDTH * len(defaults.MOVES[move])
        self.states.append((name, state))
