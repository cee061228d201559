"""The one exception that tickfolk raises, and help in wording it."""

from collections.abc import Iterable
from os import PathLike

_CHOICES_LISTED = 12
_LONGEST_COMPARED = 100


class TickfolkError(Exception):
    """A refusal. The text names the place, the offending value and what to do; nothing was changed."""

    def __init__(
        self, message: str, file: str | PathLike[str] | None = None, line: int | None = None
    ) -> None:
        super().__init__(message, file, line)
        self.message = message
        self.file = None if file is None else str(file)
        self.line = line

    def __str__(self) -> str:
        place = ":".join(str(part) for part in (self.file, self.line) if part)
        return f"{place}: {self.message}" if place else self.message


class UnknownName(TickfolkError, KeyError):
    """A refusal that code written for a dictionary also understands."""


def nearest(wrong: object, choices: Iterable[str]) -> str | None:
    """The choice that a word is probably a slip for."""
    from difflib import get_close_matches

    known = {choice.casefold(): choice for choice in choices}
    return next((known[near] for near in get_close_matches(str(wrong).casefold(), known, n=1)), None)


def suggest(wrong: object, choices: Iterable[str]) -> str:
    """A sentence that offers the nearest of `choices`, or lists them: if there are many, those most like it."""
    from difflib import get_close_matches

    known = {choice.casefold(): choice for choice in choices}
    if (near := nearest(wrong, known.values())) is not None:
        return f"Did you mean {near!r}?"
    if not known:
        return "There are none."
    if (more := len(known) - _CHOICES_LISTED) <= 0:
        return f"Use one of: {', '.join(known.values())}."
    likest = get_close_matches(str(wrong).casefold()[:_LONGEST_COMPARED], known, _CHOICES_LISTED, cutoff=0)
    return f"Use one of: {', '.join(known[choice] for choice in likest)} and {more} more."
