"""Where a scene's files are looked for: beside it, in its `folders`, and then as for the scene that it extends."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from tickfolk.core.errors import suggest
from tickfolk.core.findings import Report
from tickfolk.formats import stock
from tickfolk.formats.files import sought, usable


class Homes:
    """Readers name files from a path beside them. `paths` has one for each scene file, and one for each folder."""

    def __init__(self, paths: Sequence[Path]) -> None:
        self.paths = tuple(paths)

    @classmethod
    def of_scene(cls, path: Path, folders: Sequence[str], report: Report, parent: Homes | None) -> Homes:
        found = [sought(path, name) for name in folders]
        for i, folder in enumerate(found):
            if not usable(folder).is_dir():
                others = [other.name for other in path.parent.iterdir() if other.is_dir()]
                advice = suggest(folders[i], others) if others else "Make it, or remove this."
                raise report.refusal(
                    ("folders", i), "bad-value", f"There is no folder {folders[i]!r}. {advice}"
                )
        return cls([path, *(folder / path.name for folder in found), *(parent.paths if parent else ())])

    def near(self, name: str, sort: str | None = None) -> Path:
        """The first that has the file beside it. For a misspelt word, it is one with others of the sort to suggest."""
        first, ending = self.paths[0], stock.ending_of(sort) if sort else ""
        if len(self.paths) == 1:
            return first
        for whole in (name + ending, name):
            for path in self.paths:
                if usable(sought(path, whole)).exists():
                    return path
        alike = (
            path
            for path in self.paths
            if sort and name.isidentifier() and any(path.parent.glob(f"*{ending}"))
        )
        return next(alike, first)

    def file(self, sort: str, name: str) -> Path:
        """One that exists: the scene's own, or in stock."""
        return stock.existing(sort, name, self.near(name, sort))
