"""The kinds and scenes that are checked together."""

from __future__ import annotations

from dataclasses import dataclass, field
from pathlib import Path

from tickfolk.art.look import Look
from tickfolk.core.findings import Finding, Keys, Report, Severity
from tickfolk.formats.scenes.schema import SceneFile
from tickfolk.formats.stock import STOCK
from tickfolk.sim.schema.kind import Kind, place_of


@dataclass(frozen=True, slots=True)
class CheckedScene:
    """`kinds` are those of its spawns, and those that it only gives a look."""

    file: SceneFile
    report: Report
    kinds: list[Kind]
    looks: list[Look]


@dataclass(slots=True)
class Project:
    """`whole` is false for a kind file checked alone, which is expected to lack what its companions give."""

    whole: bool
    kinds: list[Kind] = field(default_factory=list)
    scenes: list[CheckedScene] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class Spot:
    """A key of a kind or of a scene."""

    holder: Kind | Report
    keys: Keys

    def finding(self, severity: Severity, code: str, message: str) -> Finding:
        return self._report().finding(severity, self.keys, code, message)

    @property
    def is_stock(self) -> bool:
        """If so, it is not the user's to change."""
        return STOCK in Path(self._report().file).resolve().parents or not self._report().file

    def __str__(self) -> str:
        finding = self.finding("note", "", "")
        return Path(finding.file).name + (f":{finding.line}" if finding.line else "")

    def _report(self) -> Report:
        """An inherited key is in the file of the kind that is extended."""
        if isinstance(self.holder, Report):
            return self.holder
        file, line = place_of(self.holder, self.keys)
        return Report(file or "", lambda keys: line or 0)
