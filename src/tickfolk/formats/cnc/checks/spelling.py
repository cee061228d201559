"""Keys that the game passes over because they are misspelt or in the wrong letter case."""

from __future__ import annotations

from functools import lru_cache

from tickfolk.formats.cnc.checks.review import Review
from tickfolk.formats.cnc.section import Section

_SHORTEST_GUESSED = 6  # shorter keys are too often one letter away from other real keys


def check_keys(review: Review, section: Section, known: frozenset[str]) -> None:
    """Reports the near misses of `known`. Any other key may be one that does not concern us."""
    review.study(section.name, known)
    for key, entry in section.entries.items():
        if key in known or not (meant := _meant(key, known)):
            continue
        if meant in section and section.text(meant) == entry.value:
            continue
        fix = f"Remove it: {meant}= is set too." if meant in section else f"Write {meant}=."
        if key.lower() == meant.lower():
            message = f"The game ignores {key}= in [{section.name}], as letter case matters. {fix}"
            review.add("warning", "wrong-case", entry, message)
        else:
            review.add(
                "warning", "misspelt-key", entry, f"The game ignores {key}= in [{section.name}]. {fix}"
            )


@lru_cache(maxsize=4096)
def _meant(key: str, known: frozenset[str]) -> str | None:
    for name in sorted(known):
        if key.lower() == name.lower():
            return name
        if len(name) >= _SHORTEST_GUESSED and not key[-1].isdigit() and _one_slip(key.lower(), name.lower()):
            return name
    return None


def _one_slip(typed: str, meant: str) -> bool:
    """Whether one letter was added, left out, changed or swapped with its neighbour."""
    if abs(len(typed) - len(meant)) > 1:
        return False
    while typed and typed[:1] == meant[:1]:
        typed, meant = typed[1:], meant[1:]
    return typed[1:] in (meant, meant[1:]) or typed == meant[1:] or typed[1::-1] + typed[2:] == meant
