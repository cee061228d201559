"""Our own kind files."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path

from tickfolk.core.findings import Report
from tickfolk.formats import stock, watching
from tickfolk.formats.files import sought
from tickfolk.formats.toml import read_toml, require_no_circle, stem_of
from tickfolk.sim.compile.validate import define, link
from tickfolk.sim.schema.kind import Kind


@dataclass(frozen=True, slots=True)
class KindFile:
    """The absolute path of a kind's file, and all that was read with it: what it extends, shoots and spawns."""

    path: Path
    reads: watching.Reads


def file_of(kind: Kind) -> KindFile | None:
    """None for a stock kind, and for one from `make_kind`, a mod or a save."""
    return kind._source.watch if kind._source else None


def read_kind(path: Path) -> tuple[Kind, Report]:
    """A kind with the others that it names, and its warnings."""
    with watching.noting() as reads:
        kind = link(_Reader(reads).define(path))
    assert kind._source is not None
    return kind, kind._source.report


class _Reader:
    """Reads each file once, so that kinds can spawn each other."""

    def __init__(self, reads: watching.Reads) -> None:
        self._reads = reads
        self._defined: dict[Path, Kind] = {}
        self._extending: list[Path] = []

    def define(self, path: Path) -> Kind:
        require_no_circle("kind", self._extending, path)
        whole = path.resolve()
        if whole not in self._defined:
            data, report = read_toml(path)
            self._extending.append(whole)
            try:
                kind = self._defined[whole] = define(data, stem_of(path), report, partial(self._find, path))
            finally:
                self._extending.pop()
            if kind._source is not None and stock.STOCK not in path.parents:
                kind._source.watch = KindFile(path.absolute(), self._reads)
        return self._defined[whole]

    def _find(self, near: Path, name: str) -> Kind:
        watching.note(sought(near, f"{name}.kind.toml"))  # if it is absent, making it changes what is found
        found = stock.find("kind", name, near)
        return stock_kind(found) if stock.STOCK in found.parents else self.define(found)


def load_kind(name: str | Path, near: Path | None = None) -> Kind:
    """A stock kind, or a file."""
    path = stock.find("kind", name, near)
    return stock_kind(path) if stock.STOCK in path.parents else read_kind(path)[0]


@cache
def stock_kind(path: Path) -> Kind:
    return read_kind(path)[0]
