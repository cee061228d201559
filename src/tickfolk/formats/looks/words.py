"""The words for actions and directions that artists put in the names of files, folders and tags."""

from __future__ import annotations

import re
from collections.abc import Collection
from typing import NamedTuple

from tickfolk.art.facings import NAMED_HEADINGS

LONGEST_NAME = 200
# An action of the stock kinds, or a common one, and the words for it: the likeliest first.
ACTIONS = {
    action: (action, *others.split())
    for action, others in {
        "idle": "idling",
        "stand": "standing",
        "walk": "walking move moving",
        "run": "running sprint",
        "jump": "jumping",
        "fall": "falling",
        "climb": "climbing",
        "fly": "flying flight",
        "swim": "swimming",
        "attack": "attacking atk slash slashing melee",
        "shoot": "shooting shot",
        "hurt": "hit damage damaged",
        "death": "die dying dead",
    }.items()
}
_ACTION_OF = {word: action for action, words in ACTIONS.items() for word in words}
_COMPASS = ("east", "southeast", "south", "southwest", "west", "northwest", "north", "northeast")
HEADINGS = {
    **{name.replace("-", ""): heading for name, heading in NAMED_HEADINGS.items()},
    **{"".join(name.split("-")[::-1]): heading for name, heading in NAMED_HEADINGS.items()},
    **{name: 45.0 * i for i, name in enumerate(_COMPASS)},
    "front": 90.0,
    "back": 270.0,
}
SIDE = "side"
LOOSE_HEADINGS = {**HEADINGS, "r": 0.0, "d": 90.0, "l": 180.0, "u": 270.0, SIDE: 0.0}
GAPS = "-_ ./"
_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[^\W\dA-Z_]+|\d+")


class Direction(NamedTuple):
    word: str  # a key of LOOSE_HEADINGS
    rest: str  # the name without it
    is_last: bool


def words_of(name: str) -> tuple[str, ...]:
    """`maleHero_Attack2` has male, hero, attack and 2."""
    return tuple(word.casefold() for word in _WORD.findall(name[:LONGEST_NAME]))


def split_after(name: str, count: int) -> tuple[str, str]:
    """The text of the first `count` words, and of the others."""
    at = [0, *(word.end() for word in _WORD.finditer(name[:LONGEST_NAME]))][count]
    return name[:at], name[at:].lstrip(GAPS)


def action_of(word: str) -> str | None:
    return _ACTION_OF.get(word)


def actions_in(name: str) -> set[str]:
    return {_ACTION_OF[word] for word in words_of(name) if word in _ACTION_OF}


def direction_in(name: str) -> Direction | None:
    """The direction in `left_walk`, `hero_up_left_walk` or `walk_side`. A whole word goes before a letter."""
    words = list(_WORD.finditer(name)) if len(name) <= LONGEST_NAME else []
    runs = [words[i : i + count] for count in (2, 1) for i in range(len(words) - count + 1)]
    found = [
        (word, run[0].start(), run[-1].end())
        for run in runs
        if (word := "".join(part[0] for part in run).casefold()) in LOOSE_HEADINGS
    ]
    if not found:
        return None
    word, start, end = max(found, key=lambda one: (len(one[0]) > 2, len(one[0])))
    before, after = name[:start], name[end:].lstrip(GAPS)
    return Direction(word, (before + after).strip(GAPS), not after)


def tell_of_a_character(names: Collection[str]) -> bool:
    """Whether one of them has an action in it, or all have a direction."""
    return bool(names) and (any(map(actions_in, names)) or all(map(direction_in, names)))
