"""What a layer, a tile or a shape says that it is, on a map that is seen from the side."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from typing import Any

from tickfolk.formats.tiled.walls import WALL_WORDS, is_true

WALL, HARD, PLATFORM, LADDER, WATER = 1, 2, 4, 8, 16
FOOTING = WALL | PLATFORM | LADDER
CLEAR, DOOR = 32, 64  # these take away what lower layers put there
FINAL = 128  # said by the property `land`, so that nothing round it has a say
LOOSE = 256  # by the word `platforms` alone, which many use for solid ground

_ONE_WAY = ("oneway", "onewayplatform", "jumpthrough", "jumpthru", "semisolid")
_WORDS = {
    **dict.fromkeys(WALL_WORDS, WALL),
    **dict.fromkeys(("hard", "indestructible"), WALL | HARD),
    **{word + ending: PLATFORM for word in ("platform", *_ONE_WAY) for ending in ("", "s")},
    **dict.fromkeys(("ladder", "ladders", "climbable"), LADDER),
    "water": WATER,
}
LANDS = {
    "clear": CLEAR,
    "door": DOOR,
    **{word: _WORDS[word] for word in ("wall", "hard", "platform", "ladder", "water")},
}


def marks_of(words: Iterable[str], properties: Mapping[str, Any]) -> int:
    """`properties` are folded. A false one takes back the words that mean the same."""
    if (land := str(properties.get("land")).casefold()) in LANDS:
        return LANDS[land] | FINAL
    flags = {_plain(key): is_true(value) for key, value in properties.items() if is_mark(key)}
    denied = {_WORDS[word] for word, holds in flags.items() if not holds}
    said = {word for word in map(_plain, words) if word in _WORDS and _WORDS[word] not in denied}
    said |= {word for word, holds in flags.items() if holds}
    marks = 0
    for word in said - {"platforms"}:
        marks |= _WORDS[word]
    if not marks and "platforms" in said:
        return PLATFORM | LOOSE
    return marks & ~WALL if marks & (PLATFORM | LADDER | WATER) and not marks & HARD else marks


def within(inner: int, outer: int) -> int:
    """The inner one counts. But one that only says that it collides leaves the way of that to the outer one."""
    is_refined = inner == WALL and outer & (HARD | PLATFORM | LADDER) and not outer & LOOSE
    return outer if is_refined or not inner else inner


def denies_wall(properties: Mapping[str, Any]) -> bool:
    """As `solid = false` does."""
    return any(_plain(key) in WALL_WORDS and not is_true(value) for key, value in properties.items())


def is_mark(key: str) -> bool:
    return _plain(key) in _WORDS


def _plain(word: str) -> str:
    """`One-Way`, `one_way` and `isOneWay` are alike."""
    return re.sub(r"[\s_-]", "", word.casefold()).removeprefix("is")
