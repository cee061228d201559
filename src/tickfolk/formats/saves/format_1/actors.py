"""The actors of format 1, in today's columns. Its moves lent columns to each other, and its timers counted down."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from tickfolk.core.inputs import Ints
from tickfolk.formats.saves import validate
from tickfolk.formats.saves.arrays import labelled, packed
from tickfolk.formats.saves.format_1.layout import NONE, Keys
from tickfolk.formats.saves.format_1.numbering import Numbering, OldKind
from tickfolk.formats.saves.layout import GridData, Label, Labelled, TerrainData

_SAME = (
    "serial",
    "health",
    "x",
    "y",
    "z",
    "home_x",
    "home_y",
    "moved_x",
    "moved_y",
    "heading",
    "home_heading",
    "tilt",
    "stage",
)
_RENAMED = {
    "dice": "rng",
    "luck": "state_roll",
    "starts": "action_starts",
    "path_step": "route.path_step",
    "input_x": "input.move_x",
    "input_y": "input.move_y",
    **{f"input_{axis}": f"input.{axis}" for axis in ("forward", "turn", "tilt", "aim")},
}
# The first fourteen are the bits of `flags`. ALOFT was bit 28, and the rest were told in other ways.
_FLAGS = (
    *("arrived", "hit", "impact", "target_died", "no_route", "blocked", "pinned", "dying", "dead", "direct"),
    *(
        "seen",
        "arriving",
        "jostled",
        "spent",
        "aloft",
        "fire_released",
        "use_pressed",
        "signalled",
        "moving",
        "acted",
    ),
)
_KEPT_FLAGS, _DEAD, _SEEN, _ALOFT = (1 << 14) - 1, 1 << 8, 1 << 10, 1 << 28
_BUTTONS, _FIRE_RELEASED, _USE_PRESSED = ("fire", "use", "aim"), 8, 16
_ORDERS = ("free", "driven", "sent", "seated", "carried")
_FREE, _DRIVEN, _SENT, _SEATED, _CARRIED = range(5)
_PHASES = {  # by number, for each move that had any
    "wander": ("starting", "resting", "going"),
    "patrol": ("resting", "going"),
    **dict.fromkeys(("go_to", "walk_to", "chase"), ("starting", "going", "there")),
    "track": ("starting", "there", "going"),
    "man_gun": ("starting", "seating", "manned", "vacated"),
    **dict.fromkeys(("pick_up", "put_down"), ("starting", "there")),
    "run_to": ("starting", "going", "falling", "there"),
}
# A tracker's phase was this, plus its start node times the count of nodes, plus its end node.
_FIRST_ROUTE = 3
_IN_HAND = -102  # a ware's phase
_ROUTED = ("wander", "go_to", "patrol", "chase", "track", "flee", "walk_to", "run_to")
_POSTURES = ("upright", "prone", "deployed", "wet")
_REASONS = (
    *(None, "far_probe", "close_probe", "edge", "roof", "wall", "no_ground", "ground", "ceiling", "rebound"),
    *("drift", "control", "dig", "blast", "water", "off_map", "fuse", "signal", "rule", "death", "told"),
)
_REASON_BITS = 8
_RNG_STRIDE = 0x1E3779B9
_STAGGER = (1 << 30) - 1
_UNSET = 0x7FF8 << 48  # a variable that is NaN


def reason_and_pixel(why: int) -> tuple[str | None, int]:
    return _REASONS[why % (1 << _REASON_BITS)], (why >> _REASON_BITS) - 1


class OldActors:
    """`self.c` are the old columns of those who exist, and `self.new` today's."""

    def __init__(
        self,
        columns: dict[str, Ints],
        numbering: Numbering,
        tick: int,
        tick_rate: int,
        space: GridData | TerrainData,
    ) -> None:
        here = columns["serial"] != 0
        c = self.c = {name: column[here] for name, column in columns.items()}
        validate.require((c["kind"] >= 0) & (c["state"] >= 0), "an actor has no kind or no state")
        self.numbering = numbering
        self.side_view = isinstance(space, TerrainData)
        self.nodes = len(space.waypoints[0]) if isinstance(space, GridData) and space.waypoints else 0
        self.clock = self.of_kinds(lambda kind: tick * kind.rate // tick_rate)
        self.places = {serial: i for i, serial in enumerate(c["serial"].tolist())}
        self.new: dict[str, bytes | Labelled] = {}

    def columns(self, events: Sequence[dict[str, int]]) -> dict[str, bytes | Labelled]:
        c, numbering = self.c, self.numbering
        for name in (*_SAME, *_RENAMED):
            self.put(_RENAMED.get(name, name), c[name])
        self.label("kind", c["kind"], lambda kind, _: kind.listed)
        self.label("state", c["state"], lambda _, state: numbering.states[state][0])
        self.label("signals", c["signals"], lambda kind, bits: _set_in(bits, kind.signals))
        self.label("input.buttons", c["buttons"], lambda _, bits: _set_in(bits, _BUTTONS))
        self.label("route.path", c["path"], lambda _, path: list(numbering.paths[path]))
        for name in ("team", "action"):
            self.label(name, c[name], lambda _, number: numbering.names[number])
        self.put("rng_stride", np.full(len(self.clock), _RNG_STRIDE, np.int64))
        self.put("stagger", c["serial"] & _STAGGER)
        self.put("entered_at", self.clock - c["age"])
        for name, left in (("loaded_at", "reload"), ("yields_until", "yielding")):
            self.put(name, self.clock + c[left], c[left] > 0)
        for name in (name for name in c if name.startswith("value of ")):
            self.put(name, c[name], c[name.replace("value", "holder", 1)] == c["serial"], _UNSET)
        self.links()
        self.memory()
        self.phases()
        if self.side_view:
            self.flight()
        else:
            self.routes()
        self.drills(events)
        self.flags()
        return self.new

    def put(self, name: str, values: Ints, where: Any = True, otherwise: int = 0) -> None:
        self.new[name] = packed(np.where(where, values, otherwise))

    def label(self, name: str, numbers: Ints, label: Callable[[OldKind, int], Label]) -> None:
        kinds = self.numbering.kinds
        self.new[name] = labelled(
            self.c["kind"], numbers, lambda k, n: None if n == NONE else label(kinds[k], n)
        )

    def of_kinds(self, number: Callable[[OldKind], int]) -> Ints:
        numbers = np.array([number(kind) for kind in self.numbering.kinds], np.int64)
        return np.asarray(numbers[self.c["kind"]])

    def of_states(self, number: Callable[[Keys], int]) -> Ints:
        numbers = np.array([number(state) for _, state in self.numbering.states], np.int64)
        return np.asarray(numbers[self.c["state"]])

    def doing(self, *moves: str) -> Any:
        """Those in one of these moves, who have no orders."""
        return (self.of_states(lambda state: state["move"] in moves) != 0) & (self.c["orders"] == _FREE)

    def give(self, receivers: Ints, values: Ints, givers: Any) -> Ints:
        """A column with each giver's value at the actor whose id he holds."""
        column = np.zeros(len(receivers), np.int64)
        for receiver, value in zip(receivers[givers].tolist(), values[givers].tolist(), strict=True):
            if receiver in self.places:
                column[self.places[receiver]] = value
        return column

    def links(self) -> None:
        """A gunner had his gun in his goal. A gun had its gunner as its target, and a ware its bearer."""
        c = self.c
        target = np.where(c["target"] == NONE, 0, c["target_serial"])
        seated, carried = c["orders"] == _SEATED, self.doing("ware") & (c["phase"] == _IN_HAND)
        self.put("target", target)
        self.put("owner", c["owner_serial"], c["owner"] != NONE)
        self.put("bearer", np.where(carried, target, c["goal_y"]), seated | carried)
        self.put("holds.rider", target, self.doing("man_gun") & (c["phase"] != 0))
        self.put("holds.ware", self.give(target, c["serial"], carried))
        self.label("orders", np.where(carried, _CARRIED, c["orders"]), lambda _, orders: _ORDERS[orders])
        for axis in "xy":
            self.put(f"input.drive_{axis}", c[f"goal_{axis}"], c["orders"] == _DRIVEN)

    def memory(self) -> None:
        """All of a state's `lost_for` shared one timer."""
        c = self.c
        for axis in "xy":
            self.put(f"memory.seen_{axis}", c[f"seen_{axis}"], c["flags"] & _SEEN != 0)
        counts = np.array(self.numbering.sightings, np.int64)[c["state"]]
        for number in range(counts.max(initial=0)):
            self.put(f"memory.sighting {number}", self.clock - c["unseen"], counts > number)

    def phases(self) -> None:
        c, names = self.c, ["starting"]
        phases = np.zeros(len(self.clock), np.int64)
        for move, known in _PHASES.items():
            these = self.doing(move)
            phase = np.minimum(c["phase"][these], len(known) - 1) if move == "track" else c["phase"][these]
            validate.require((phase >= 0) & (phase < len(known)), "an actor's phase is out of range")
            phases[these] = len(names) + phase
            names += known
        self.label("phase", phases, lambda _, phase: names[phase])

    def routes(self) -> None:
        c, sent = self.c, self.c["orders"] == _SENT
        routed, running = self.doing(*_ROUTED) | sent, self.doing("run_to")
        for axis in "xy":
            # Those who were sent and have arrived keep their goal, by which latecomers know them.
            self.put(f"route.goal_{axis}", c[f"goal_{axis}"], routed | (c["orders"] == _FREE))
            self.put(f"route.corner_{axis}", c[f"way_{axis}"], routed & ~running)
        self.put("route.replan_at", self.clock + c["replan"], routed & (c["replan"] > 0))
        walking = self.doing("wander") & (c["phase"] == _PHASES["wander"].index("going"))
        self.put("route.phase_until", self.clock + c["timer"] - walking, self.doing("wander", "patrol"))
        self.put("route.waited", c["timer"], sent)
        self.put("route.legs", c["timer"], running)
        self.put("route.fall_speed", c["way_y"], running & (c["phase"] == _PHASES["run_to"].index("falling")))
        tracking = self.doing("track") & (c["phase"] >= _FIRST_ROUTE)
        start, end = np.divmod(c["phase"] - _FIRST_ROUTE, max(self.nodes, 1))
        for name, nodes in (("start_node", start), ("node", c["timer"]), ("end_node", end)):
            self.put(f"route.{name}", nodes, tracking, NONE)

    def flight(self) -> None:
        c = self.c
        for axis in "xy":
            self.put(f"velocity_{axis}", c[f"goal_{axis}"], c["flags"] & _ALOFT != 0)
        self.put("route.phase_until", self.clock + c["timer"], self.doing("dig"))
        # One that was put in a blast by a death or by the game found its reason only on going off.
        waiting = self.doing("blast") & (c["phase"] == 0)
        why = np.where(c["flags"] & _DEAD, _REASONS.index("death"), _REASONS.index("told"))
        why = np.where(waiting, why, c["way_x"])
        self.label("reason", why % (1 << _REASON_BITS), lambda _, reason: _REASONS[reason])
        self.put("pixel", (why >> _REASON_BITS) - 1)

    def drills(self, events: Sequence[dict[str, int]]) -> None:
        """A row counted only for its holder. Fear came from a hit's event, once a tick had heard it."""
        c, clock = self.c, self.clock
        drilled = self.of_kinds(lambda kind: kind.keys["drill"] is not None) != 0
        nothing = np.zeros(len(clock), np.int64)

        def old(name: str) -> Ints:
            return np.asarray(c.get(f"drill {name}", nothing))

        begun = drilled & (old("holder") == c["serial"])
        for name, was in (("action", "run"), ("held", "held"), ("firing", "firing"), ("death", "death")):
            self.label(f"player.{name}", np.where(begun, old(was), NONE), lambda kind, part: kind.parts[part])
        self.label("player.posture", old("posture") * begun, lambda _, posture: _POSTURES[posture])
        caused = drilled & (old("cause holder") == c["serial"]) & (c["flags"] & _DEAD != 0)
        self.label(
            "player.cause", np.where(caused, old("cause"), NONE), lambda _, name: self.numbering.names[name]
        )
        for name in ("stage", "lift"):
            self.put(f"player.{name}", old(name), begun)
        self.put("player.next_stage_at", clock + old("wait") - 1, begun & (old("wait") > 0), NONE)
        dying = begun & (old("death") != NONE)
        self.put(
            "player.fidget_at",
            np.maximum(clock + old("idle") - 1, 0),
            begun & ~dying & (old("idle") >= 0),
            NONE,
        )
        linger = np.zeros(len(clock), np.int64)
        for i in np.flatnonzero(dying).tolist():
            kind = self.numbering.kinds[c["kind"][i]]
            linger[i] = kind.substeps(
                kind.keys["drill"]["deaths"][int(kind.parts[old("death")[i]])]["linger"]
            )
        self.put("player.vanish_at", clock + old("idle"), dying & (old("idle") < linger), NONE)
        hit = [e["serial"] for e in events if self.numbering.names[e["name"]] == "hit" and e["other_serial"]]
        full = self.of_kinds(
            lambda kind: kind.substeps(kind.keys["drill"]["fear"]) if kind.keys["drill"] else 0
        )
        fear = np.where(np.isin(c["serial"], hit), full, old("fear") * begun)
        self.put("player.afraid_until", clock + fear, fear > 0)

    def flags(self) -> None:
        """A gunner's release of `fire` is now his gun's."""
        c, seated = self.c, self.c["orders"] == _SEATED
        released = c["buttons"] & _FIRE_RELEASED != 0
        struck = np.zeros(len(self.clock), np.int64)
        for i in np.flatnonzero(self.of_states(lambda state: state["move"] == "strike")).tolist():
            delay = self.numbering.kinds[c["kind"][i]].substeps(
                self.numbering.states[c["state"][i]][1]["delay"]
            )
            struck[i] = c["age"][i] > delay
        told = {
            "aloft": c["flags"] & _ALOFT != 0,
            "fire_released": (released & ~seated) | (self.give(c["goal_y"], released, seated) != 0),
            "use_pressed": c["buttons"] & _USE_PRESSED != 0,
            "signalled": c["signals"] != 0,
            "moving": (c["want_x"] != 0) | (c["want_y"] != 0),
            "acted": (struck != 0) | (self.doing("blast") & (c["phase"] != 0)),
        }
        flags = c["flags"] & _KEPT_FLAGS | sum(
            is_set * (1 << _FLAGS.index(name)) for name, is_set in told.items()
        )
        self.label("flags", flags, lambda _, bits: _set_in(bits, _FLAGS))


def _set_in(bits: int, names: Sequence[str]) -> Label:
    return [name for bit, name in enumerate(names) if bits >> bit & 1]
