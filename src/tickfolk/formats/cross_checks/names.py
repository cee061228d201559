"""Names that are used but never given, or given but never used.

The game can give any of them from Python. So such a name is a note, unless it is one slip away from a name that
would match: then it is a warning.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from tickfolk.core.errors import nearest
from tickfolk.core.findings import Finding
from tickfolk.formats.cross_checks import mentions
from tickfolk.formats.cross_checks.mentions import Mention, Role, Sort
from tickfolk.formats.cross_checks.project import Project, Spot
from tickfolk.sim import constants as sim
from tickfolk.sim.compile.check_effects import expressions_of, in_status, own_variables
from tickfolk.sim.schema.drill import USUAL_CAUSE
from tickfolk.sim.schema.kind import Kind, effects_of, family_of


class _Complaint(NamedTuple):
    code: str
    fault: str
    cure: str | None = None  # without one, it is so usual that only a slip is told


_COMPLAINTS: dict[tuple[Sort, Role], _Complaint] = {
    ("variable", "uses"): _Complaint(
        "unset-variable",
        "No kind has or sets the variable {name!r}, so it is 0 unless the game sets it.",
        "Give it a first value under `vars`.",
    ),
    ("world", "uses"): _Complaint(
        "unset-variable",
        "Nothing sets world.{name}, so it is 0 unless the game sets it.",
        "Give it a first value under the scene's [vars].",
    ),
    ("status", "uses"): _Complaint(
        "ungiven-status",
        "No effect gives the status {name!r}, so nobody has it unless the game gives it.",
        'Give it with {{ status = "{name}" }}.',
    ),
    ("signal", "uses"): _Complaint(
        "unsent-signal",
        "No effect sends the signal {name!r}, so this holds only if the game sends it.",
        'Send it with {{ signal = "{name}" }}.',
    ),
    ("zone", "uses"): _Complaint(
        "unknown-zone",
        "There is no zone {name!r} in {scene}, so this holds only if the game makes one.",
        "Add it to [zones], or give a shape that name in Tiled.",
    ),
    ("signal", "gives"): _Complaint(
        "unheard-signal",
        "No rule listens for the signal {name!r}, unless in a kind that only the game spawns.",
        "To tell the game itself, use `event`.",
    ),
    ("cause", "uses"): _Complaint(
        "misspelt-name", "No damage has the cause {name!r}, unless the game deals it."
    ),
    ("who", "uses"): _Complaint(
        "misspelt-name", "No kind or team is called {name!r}, unless the game makes one."
    ),
    ("cause", "gives"): _Complaint("misspelt-name", "No `harm` or death has the cause {name!r}."),
    ("status", "gives"): _Complaint("misspelt-name", "No rule tests or cures the status {name!r}."),
    ("variable", "gives"): _Complaint("misspelt-name", "No kind has or reads the variable {name!r}."),
    ("world", "gives"): _Complaint("misspelt-name", "No scene has world.{name}, and no rule reads it."),
}
_BUILT_IN: dict[Sort, Sequence[str]] = {
    "variable": sim.NUMBERS,
    "world": ("time",),
    "who": ("enemy", "ally", "anyone", "owner"),
    "cause": (USUAL_CAUSE, "blast"),
}
_TAKEN_FOR: dict[Sort, dict[str, str]] = {  # words that do nothing, though they sound as if they would
    "variable": {"speed": "speed_scale", "hp": "health", "max_hp": "max_health"},
    "who": {"enemies": "enemy", "allies": "ally", "all": "anyone", "any": "anyone", "everyone": "anyone"},
}
_SHORTEST_SLIP = 4  # letters: shorter names are too often one apart


def unmatched(project: Project) -> Iterator[Finding]:
    """Each scene has its own zones. All other names are shared by the whole project."""
    found = _in_kinds(project.kinds) + [one for scene in project.scenes for one in mentions.in_scene(scene)]
    yield from _unmatched([one for one in found if one.sort != "zone"], project.whole)

    placed = set()
    for scene in project.scenes:
        zones = [one for one in (*_in_kinds(scene.kinds), *mentions.in_scene(scene)) if one.sort == "zone"]
        placed |= {kind.name for kind in family_of(*scene.kinds)}
        yield from _unmatched(zones, True, Path(scene.report.file).name)
    others = [
        one for one in found if one.sort == "zone" and getattr(one.spot.holder, "name", None) not in placed
    ]
    yield from _unmatched(others, bool(project.scenes), "any scene")


def _in_kinds(kinds: Sequence[Kind]) -> list[Mention]:
    return [one for kind in family_of(*kinds) for one in mentions.in_kind(kind)]


def _unmatched(found: Sequence[Mention], with_notes: bool, scene: str = "") -> Iterator[Finding]:
    """Where a pair of names is a slip, nothing says which is right. It is told once: where it is used."""
    told: set[tuple[Sort, str, str]] = set()
    for role in ("uses", "gives"):
        matches: dict[Sort, dict[str, Spot | None]] = {
            sort: dict.fromkeys(names) for sort, names in _BUILT_IN.items()
        }
        for one in found:
            if one.role != role:
                matches.setdefault(one.sort, {}).setdefault(one.name, one.spot)
        for one in found:
            known = matches.get(one.sort, {})
            if one.role != role or one.name in known or one.spot.is_stock:
                continue
            code, fault, cure = _COMPLAINTS[one.sort, one.role]
            fault = fault.format(name=one.name, scene=scene)
            meant = next((name for name in known if is_slip(one.name, name)), None)
            meant = meant or _TAKEN_FOR.get(one.sort, {}).get(one.name)
            if meant and (one.sort, meant, one.name) not in told:
                told.add((one.sort, one.name, meant))
                yield one.spot.finding("warning", code, f"{fault} {_offer(meant, known[meant])}")
            elif not meant and cure and with_notes:
                near = nearest(one.name, known)
                advice = _offer(near, known[near]) if near else cure.format(name=one.name)
                yield one.spot.finding("note", code, f"{fault} {advice}")


def _offer(name: str, spot: Spot | None) -> str:
    return f"Did you mean {name!r}{'' if spot is None else f', as in {spot}'}?"


def is_slip(one: str, other: str) -> bool:
    """Whether two names differ only in case and separators, or by one letter added, changed or swapped.

    Names that differ in their first letter ("slow", "glow") or in a tag ("key1", "key_b") are meant to differ.
    """
    plain = [name.casefold().replace("-", "_").replace(" ", "_") for name in (one, other)]
    short, long = sorted((name.replace("_", "") for name in plain), key=len)
    if short == long:
        return True
    if len(long) < _SHORTEST_SLIP or all(name[-2:-1] == "_" for name in plain):
        return False
    at = next((i for i, letter in enumerate(short) if letter != long[i]), len(short))
    if long[at].isdigit():
        return False
    if len(short) < len(long):
        return at > 0 and short[at:] == long[at + 1 :]
    swapped = long[at : at + 2][::-1] + long[at + 2 :]
    return short[at:] == swapped or (at > 0 and short[at + 1 :] == long[at + 1 :])


def bearers_variables(project: Project) -> Iterator[Finding]:
    """A plain name in the `do` of a status that is given to another reads the bearer's variable, not the giver's."""
    kinds = family_of(*project.kinds)
    for kind in kinds:
        effects = dict(effects_of(kind._definition))
        theirs = {name for other in kinds if other.name != kind.name for name in other._definition.vars}
        for keys, effect in effects.items():
            outer, given_away = keys, False
            while in_status(outer) and outer[:-2] in effects:
                outer = outer[:-2]
                given_away |= effects[outer].to != "self"
            for inner, text in expressions_of(effect) if given_away else ():
                spot = Spot(kind, (*keys, *inner))
                for name in () if spot.is_stock else (str(one.operand) for one in own_variables(text)):
                    message = f"In a status, `{name}` is the bearer's. For the giver's, write `owner.{name}`."
                    if effect.to == "self":
                        message += f" If the bearer's is meant, write `other.{name}`."
                    yield spot.finding("note" if name in theirs else "warning", "bearers-variable", message)
