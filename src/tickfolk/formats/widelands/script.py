"""The calls that an `init.lua` makes, answered without running it."""

from __future__ import annotations

from collections.abc import Callable
from os.path import exists, isfile
from pathlib import Path
from typing import Any

from tickfolk.core.errors import TickfolkError
from tickfolk.formats.widelands.gallery import numbered
from tickfolk.formats.widelands.lua import Call, Parser, Table

_TYPES = (
    *("worker", "carrier", "ferry", "soldier", "critter", "ship", "ware", "immovable", "market", "warehouse"),
    *("productionsite", "militarysite", "trainingsite", "constructionsite", "dismantlesite"),
)
_MAX_INCLUDES = 32


def from_data_root(file: Path, name: str, found: Callable[[Path], object] = exists) -> Path:
    """A path that a file gives: whole, or from the nearest folder above the file in which it exists."""
    tries = [folder / name for folder in file.absolute().parents]
    return next((path for path in tries if found(path)), tries[0])


class Script:
    """`types` are the tables given to `new_worker_type` and its like."""

    def __init__(self, file: Path) -> None:
        self.types: list[Table] = []
        self._names: dict[str, Any] = {}
        self._includes = 0
        self._calls: dict[str, Callable[[Call], Any]] = {
            **dict.fromkeys(("push_textdomain", "pop_textdomain", "set_textdomain"), lambda call: None),
            **dict.fromkeys(("_", "pgettext"), lambda call: _text(call, -1)),
            **dict.fromkeys((f":new_{name}_type" for name in _TYPES), self._describe),
            **dict.fromkeys(("add_directional_animation", "add_walking_animations"), _add_animation),
            "add_animation": _add_animation,
            "wl.Descriptions": lambda call: None,
            "path.dirname": lambda call: f"{Path(_text(call, 0)).parent}/",
            "path.list_files": _list_files,
            "include": self._include,
        }
        self._read(file)

    def _read(self, file: Path) -> None:
        outer, self._names["__file__"] = self._names.get("__file__"), str(file.absolute())
        Parser(file, self._names, self._calls).read()
        self._names["__file__"] = outer

    def _describe(self, call: Call) -> None:
        self.types.append(_table(call))

    def _include(self, call: Call) -> None:
        """Scripts outside the art, such as those for help texts, need not be there."""
        self._includes += 1
        if self._includes > _MAX_INCLUDES:
            raise TickfolkError("Files include each other without end. Remove this.", call.file, call.line)
        name = _text(call, 0)
        path = from_data_root(call.file, name)
        if isfile(path) and not name.startswith("scripting/"):
            self._read(path)


def _text(call: Call, number: int) -> str:
    if len(call.arguments) <= max(number, 0) or not isinstance(text := call.arguments[number], str):
        raise TickfolkError(f"{call.name} lacks a string. Is a name misspelt?", call.file, call.line)
    return text


def _table(call: Call) -> Table:
    if not call.arguments or not isinstance(table := call.arguments[0], Table):
        raise TickfolkError(f"{call.name} lacks its table. Is a name misspelt?", call.file, call.line)
    return table


def _list_files(call: Call) -> Table:
    files = Table(call.file, call.line)
    pattern = from_data_root(call.file, _text(call, 0), numbered)
    files.update(enumerate(map(str, numbered(pattern)), 1))
    return files


def _add_animation(call: Call) -> None:
    entry = Table(call.file, call.line)
    given = zip(("directory", "basename", "hotspot", "fps"), call.arguments[2:], strict=False)
    entry.update({key: value for key, value in given if value is not None})
    entry["directional"] = call.name != "add_animation"
    _table(call)[_text(call, 1)] = entry
