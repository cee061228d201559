"""Matches actions to the clips that a file names otherwise: `hero_walk`, `Running` or `Take hit`."""

from __future__ import annotations

from collections.abc import Container, Iterable, Mapping
from itertools import takewhile
from typing import NamedTuple

from tickfolk.art.clip import Clip
from tickfolk.art.look import Look, Named
from tickfolk.formats.imported import listed
from tickfolk.formats.looks.words import ACTIONS, action_of, split_after, words_of

Words = tuple[str, ...]
_EVERYDAY = {"idle", "stand", "walk", "run"}  # whoever has one of these is a character
_STAND_INS = {"walk": "run", "run": "walk", "idle": "stand", "stand": "idle"}  # as a view falls back


class Matched(NamedTuple):
    actions: dict[str, str]
    notes: list[str]


def matched(clips: Iterable[Clip], taken: Container[str]) -> Matched:
    """Actions for the clips, but none that is `taken`. Each clip also answers to its name less the prefix.

    Where prefixes tell of several characters, the actions are those of the one who has the most.
    """
    named = _words_of(clips)
    characters = _characters(named)
    if not characters:
        return Matched({}, [])
    prefix = next(iter(characters))
    own = {clip: words[len(prefix) :] for clip, words in named.items() if words[: len(prefix)] == prefix}
    found = {action: clip for action in ACTIONS if (clip := _clip_for(action, own))}
    plain = {action for action, clip in found.items() if _is_plain(own[clip])}
    found = {a: clip for a, clip in found.items() if a in plain or _STAND_INS.get(a) not in plain}
    for clip, words in own.items():
        if not words and clip.facings > 1 and not found.keys() & {"walk", "run"}:
            found["walk"] = clip
        elif words in ((), ("front",)) and not found.keys() & {"idle", "stand"}:
            found["idle"] = clip
    if "fly" in found and not found.keys() & _EVERYDAY:
        found["idle"] = found["fly"]
    guessed = {action: clip.name for action, clip in found.items() if action not in taken}
    skipped = {clip: len(words_of(clip.name)) - len(words) for clip, words in own.items() if words}
    short = {split_after(clip.name, count)[1]: clip.name for clip, count in skipped.items() if count}
    actions = guessed | {
        name: clip for name, clip in short.items() if name not in taken and name.casefold() not in guessed
    }
    notes = []
    if guessed:
        pairs = ", ".join(f"{action} plays {clip!r}" for action, clip in guessed.items())
        notes.append(f"Going by the names, {pairs}. Give `actions` to match them otherwise.")
    if guessed and prefix and len(names := [repr(name) for name in characters.values() if name]) > 1:
        notes.append(
            f"It seems to hold {len(names)} characters: {listed(names)}. Give one as the look's name."
        )
    return Matched(actions, notes)


def character_of(look: Look, name: str, actions: Mapping[str, str]) -> Look | None:
    """The look with only the clips whose names begin with `name`, and the given `actions` over its own."""
    named = {clip: words_of(clip.name) for clip in look.clips.values()}
    characters = {words: clip.name for clip, words in named.items()} | _characters(named)
    prefix = next((words for words in characters if "".join(words) == "".join(words_of(name))), None)
    if not prefix:
        return None
    clips, parts = (
        [clip for clip in some.values() if words_of(clip.name)[: len(prefix)] == prefix]
        for some in (look.clips, look.clips._unlisted)
    )
    taken = Named(((name, None) for name in (*actions, *look.programs)), "")
    before, now = matched(look.clips.values(), taken), matched(clips, taken)
    notes = [note for note in look.notes if note not in before.notes] + now.notes
    others = [clip for clip in named if named[clip][: len(prefix)] != prefix]  # a program may play them
    return Look(
        characters[prefix],
        look.frames,
        clips,
        look.programs.values(),
        {**now.actions, **actions},
        notes,
        parts + others,
    )


def _words_of(clips: Iterable[Clip]) -> dict[Clip, Words]:
    """Without the serial numbers of `01-Idle` and `02-Run`. A number that clips share is a character's."""
    named = {clip: words_of(clip.name) for clip in clips}
    numbers = {clip: words[0] for clip, words in named.items() if words[1:] and words[0].isdigit()}
    is_serial = len(set(numbers.values())) == len(numbers)
    return {clip: words[is_serial and clip in numbers :] for clip, words in named.items()}


def _is_plain(words: Words) -> bool:
    """`Walking` and `Walk 2` are, but not `Walk Back`."""
    return sum(not word.isdigit() for word in words) == 1


def _characters(named: Mapping[Clip, Words]) -> dict[Words, str]:
    """What comes before an action's word, and how that is written. The one to prefer is first."""
    columns = map(set, zip(*named.values(), strict=False))
    common = len(list(takewhile(lambda words: len(words) == 1, columns)))
    if not any(action_of(word) for words in named.values() for word in words[common:]):
        common = 0  # as in attack_light and attack_heavy; but `Flying eye_attack` keeps its prefix
    has: dict[Words, set[str]] = {}
    written: dict[Words, str] = {}
    for clip, words in named.items():
        for at, word in enumerate(words[common:], common):
            if action := action_of(word):
                has.setdefault(words[:at], set()).add(action)
                written.setdefault(words[:at], split_after(clip.name, at)[0])
                break
    whole = [prefix for prefix in has if has[prefix] & _EVERYDAY]
    has_bare = any(_is_plain(rest := words[common:]) and action_of(rest[0]) for words in named.values())
    ranked = sorted(whole or has, key=lambda p: (has_bare and len(p) > common, -len(has[p]), len(p) > common))
    return {prefix: written[prefix] for prefix in (ranked if whole else ranked[:1])}


def _clip_for(action: str, clips: Mapping[Clip, Words]) -> Clip | None:
    """`Jump` goes before `Jump 2`, that before `Jump Start`, and that before `Wall Jump`.

    Where layers come apart, `Jump_full` goes before `Jump_body`.
    """
    ranks = {}
    for clip, words in clips.items():
        letters = [word for word in words if not word.isdigit()]
        for place, word in enumerate(letters[:1] + letters[-1:]):
            if action_of(word) == action:
                ranks[clip] = (
                    place,
                    len(letters),
                    ACTIONS[action].index(word),
                    len(words),
                    "full" not in words,
                )
                break
    return min(ranks, key=ranks.__getitem__, default=None)
