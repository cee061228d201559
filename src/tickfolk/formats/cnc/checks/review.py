"""The findings of one check of a mod, and what its parts share."""

from __future__ import annotations

from collections.abc import Iterable

from tickfolk.core.errors import TickfolkError
from tickfolk.core.findings import Finding, Severity
from tickfolk.formats.cnc.catalogue import Catalogue
from tickfolk.formats.cnc.ini_file import Entry
from tickfolk.formats.cnc.mix import Span
from tickfolk.formats.cnc.mod import Mod
from tickfolk.formats.cnc.shp import Shp

_NAMES_SHOWN = 3


class Review:
    """Gathers the findings, and what later parts need to know of earlier ones."""

    def __init__(self, mod: Mod) -> None:
        self.mod = mod
        self.findings: list[Finding] = []
        self.absent: dict[str, None] = {}  # SHPs
        self.sequences: set[str] = set()  # that have been checked
        self.drawn: set[str | None] = set()  # sequences of soldiers whose SHP is the mod's own
        self._studied: dict[str, frozenset[str] | None] = {}
        self._lone_image = None
        if mod.lone:
            offered = Catalogue(mod).offered
            self._lone_image = (offered[0].image if len(offered) == 1 else mod.lone.path.stem).lower()

    def study(self, section: str, keys: frozenset[str] | None = None) -> None:
        """Marks keys of a section as bearing on soldiers or animations. None stands for all."""
        earlier = self._studied.get(section, frozenset())
        self._studied[section] = None if keys is None or earlier is None else keys | earlier

    def weight(self, section: str, key: str | None = None) -> Severity:
        """How grave a slip there is: only a note, unless it bears on soldiers or animations."""
        keys = self._studied.get(section, frozenset())
        return "warning" if keys is None or (key in keys if key else keys) else "note"

    def has_own(self, image: str) -> bool:
        """Whether an image is the mod's own art, rather than the stock game's."""
        return image.lower() == self._lone_image or bool(self.mod.store.own(f"{image}.shp"))

    def add(self, severity: Severity, code: str, place: Entry, message: str) -> None:
        """Notes a finding at an entry's line."""
        self.findings.append(Finding(place.file, place.line, severity, code, message))

    def damaged(self, error: TickfolkError) -> None:
        """Notes a file that loading would refuse."""
        self.add("error", "damaged-file", Entry("", error.file or "", error.line or 0), error.message)

    def image(self, image: str) -> Shp | None:
        """The SHP of an image name, unless it is absent or damaged."""
        span = self.mod.lone if image.lower() == self._lone_image else self.mod.image(image)
        if span is None:
            self.absent[f"{image.lower()}.shp"] = None
        return self.shp(span) if span else None

    def shp(self, span: Span) -> Shp | None:
        """An SHP, unless it is damaged."""
        try:
            return self.mod.shp(span)
        except TickfolkError as error:
            self.damaged(error)
            return None


def some(names: Iterable[str]) -> str:
    """The first few names, and how many more there are."""
    names = list(names)
    more = len(names) - _NAMES_SHOWN
    return ", ".join(names[:_NAMES_SHOWN]) + (f" and {more} more" if more > 0 else "")


def file_name(label: str) -> str:
    """A file's label without its folder."""
    return label.replace("\\", "/").rpartition("/")[2]
