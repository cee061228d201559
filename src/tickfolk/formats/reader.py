"""What the catalogue knows of each format that holds looks."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path

from tickfolk.art.look import Look
from tickfolk.core.errors import TickfolkError, suggest
from tickfolk.core.findings import Finding

SHARED_ENDINGS = (".json", ".xml", ".txt", ".pack", ".toml", ".tsx")  # most such files are nothing of ours


class UnknownOption(TickfolkError):
    """It is raised before anything is loaded."""


@dataclass(frozen=True, slots=True)
class Format:
    """One with `names` holds several looks, and its `load` takes a name after the path.

    `options` are the keywords that it takes, or None if it checks them itself. Without a `check` of its own,
    a source is checked by loading it.

    When a folder is searched, a format is asked about the files with its `endings`, and about those with none.
    One with a `check` is asked about whole folders instead; the pictures in its `folders` are its own.
    """

    title: str
    claims: Callable[[Path], bool]
    load: Callable[..., Look]
    names: Callable[..., list[str]] | None = None
    check: Callable[..., list[Finding]] | None = None
    options: tuple[str, ...] | None = ()
    endings: tuple[str, ...] = ()
    folders: Callable[[Path], list[Path]] | None = None

    def require(self, options: Iterable[str], path: Path) -> None:
        """Raises unless it takes all the options."""
        for option in options:
            if self.options is not None and option not in self.options:
                raise UnknownOption(
                    f"There is no option {option!r} for this {self.title}. {suggest(option, self.options)}",
                    path,
                )

    def suits(self, file: Path) -> bool:
        return bool(self.endings) and (not file.suffix or file.name.lower().endswith(self.endings))

    def owns_ending(self, file: Path) -> bool:
        """Whether the name alone says that the file is meant to be of this format."""
        return any(file.name.lower().endswith(end) for end in self.endings if end not in SHARED_ENDINGS)
