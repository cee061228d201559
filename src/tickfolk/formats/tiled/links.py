"""The files that a map names. As in Tiled, it opens without those that cannot be read."""

from __future__ import annotations

import os
from pathlib import Path, PureWindowsPath

from tickfolk.core.errors import TickfolkError
from tickfolk.formats.files import beside, sought


class Links:
    """`notes` are the map's own. `lost` has those among them that tell of a file which it needs, with the errors."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.notes: list[str] = []
        self.lost: dict[str, TickfolkError] = {}

    def file(self, owner: Path, name: str) -> Path:
        """What `owner` names. One that is not where it was saved is looked for beside that, and beside the map."""
        if os.path.exists(file := sought(owner, name)):
            return file
        for near in (sought(each, PureWindowsPath(name).name) for each in (owner, self.path)):
            if os.path.isfile(near) and near != owner:
                self.notes.append(f"The file {name!r} is missing, so {near.name!r} nearby is used.")
                return near
        return beside(owner, name)

    def lose(self, what: str, error: TickfolkError) -> None:
        if (note := self.left_out(what, error)) not in self.lost:
            self.lost[note] = error
            self.notes.append(note)

    @staticmethod
    def left_out(what: str, error: TickfolkError) -> str:
        return f"A {what} is left out. {error}"
