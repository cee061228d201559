"""Our own kind files."""

from __future__ import annotations

from functools import cache
from pathlib import Path

from tickfolk.core.errors import TickfolkError
from tickfolk.core.findings import Report
from tickfolk.formats import stock
from tickfolk.formats.toml import read_toml, stem_of
from tickfolk.sim.compile.validate import build_kind
from tickfolk.sim.schema.kind import Kind

_DEEPEST = 16


def read_kind(path: Path, within: tuple[Path, ...] = ()) -> tuple[Kind, Report]:
    """A kind with the others that it names, and its warnings. `within` are the files that led here."""
    if path.resolve() in within or len(within) > _DEEPEST:
        chain = " -> ".join(stem_of(file) for file in (*within, path))
        raise TickfolkError(f"These kinds make each other without end: {chain}. Break the circle.")
    data, report = read_toml(path)

    def other(name: str) -> Kind:
        found = stock.find("kind", name, path)
        return (
            _stock_kind(found)
            if stock.STOCK in found.parents
            else read_kind(found, (*within, path.resolve()))[0]
        )

    return build_kind(data, stem_of(path), report, other), report


def load_kind(name: str | Path, near: Path | None = None) -> Kind:
    """A stock kind, or a file."""
    path = stock.find("kind", name, near)
    return _stock_kind(path) if stock.STOCK in path.parents else read_kind(path)[0]


@cache
def _stock_kind(path: Path) -> Kind:
    return read_kind(path)[0]
