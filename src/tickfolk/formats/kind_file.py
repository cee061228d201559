"""Our own kind files."""

from __future__ import annotations

from functools import cache, partial
from pathlib import Path

from tickfolk.core.errors import TickfolkError
from tickfolk.core.findings import Report
from tickfolk.formats import stock
from tickfolk.formats.toml import read_toml, stem_of
from tickfolk.sim.compile.validate import define, link
from tickfolk.sim.schema.kind import Kind

_DEEPEST = 16  # kinds that extend each other


def read_kind(path: Path) -> tuple[Kind, Report]:
    """A kind with the others that it names, and its warnings."""
    kind = link(_Reader().define(path))
    assert kind._source is not None
    return kind, kind._source.report


class _Reader:
    """Reads each file once, so that kinds can spawn each other."""

    def __init__(self) -> None:
        self._defined: dict[Path, Kind] = {}
        self._extending: list[Path] = []

    def define(self, path: Path) -> Kind:
        whole = path.resolve()
        if whole in self._extending or len(self._extending) > _DEEPEST:
            chain = " -> ".join(stem_of(file) for file in (*self._extending, path))
            raise TickfolkError(f"These kinds extend each other without end: {chain}. Break the circle.")
        if whole not in self._defined:
            data, report = read_toml(path)
            self._extending.append(whole)
            try:
                self._defined[whole] = define(data, stem_of(path), report, partial(self._find, path))
            finally:
                self._extending.pop()
        return self._defined[whole]

    def _find(self, near: Path, name: str) -> Kind:
        found = stock.find("kind", name, near)
        return _stock_kind(found) if stock.STOCK in found.parents else self.define(found)


def load_kind(name: str | Path, near: Path | None = None) -> Kind:
    """A stock kind, or a file."""
    path = stock.find("kind", name, near)
    return _stock_kind(path) if stock.STOCK in path.parents else read_kind(path)[0]


@cache
def _stock_kind(path: Path) -> Kind:
    return read_kind(path)[0]
