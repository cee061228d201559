"""What a validator finds. Loading raises the first error; `check` lists everything."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from tickfolk.core.errors import TickfolkError

Severity = Literal["error", "warning", "note"]
Keys = tuple[str | int, ...]


@dataclass(frozen=True, slots=True)
class Finding:
    """One fault or remark. `code` is stable, in lower case with hyphens; `line` is 0 for a whole file."""

    file: str
    line: int
    severity: Severity
    code: str
    message: str

    def __str__(self) -> str:
        return f"{self.file}:{self.line}: {self.severity} {self.code}: {self.message}"


class Refused(TickfolkError):
    """Raised for a definition with errors. It reads as the first, and carries every finding."""

    findings: tuple[Finding, ...] = ()


@contextmanager
def naming(path: Path) -> Iterator[None]:
    """An error that names no file is this one's."""
    try:
        yield
    except Refused:
        raise
    except TickfolkError as error:
        raise TickfolkError(error.message, error.file or path, error.line) from None


@dataclass(slots=True)
class Report:
    """Collects the findings of one file or dictionary. `locate` gives the line of a path of keys."""

    file: str = ""
    locate: Callable[[Keys], int] = lambda keys: 0
    findings: list[Finding] = field(default_factory=list)

    def error(self, keys: Keys, code: str, message: str) -> None:
        self._add("error", keys, code, message)

    def warning(self, keys: Keys, code: str, message: str) -> None:
        self._add("warning", keys, code, message)

    def note(self, keys: Keys, code: str, message: str) -> None:
        self._add("note", keys, code, message)

    def finding(self, severity: Severity, keys: Keys, code: str, message: str) -> Finding:
        """Word one for a place in the file, without keeping it."""
        path = "".join(f"[{key}]" if isinstance(key, int) else f".{key}" for key in keys).lstrip(".")
        return Finding(
            self.file, self.locate(keys), severity, code, f"{path}: {message}" if path else message
        )

    def refusal(self, keys: Keys, code: str, message: str) -> Refused:
        """Note an error that validation cannot go on from, and return the exception to raise."""
        self.error(keys, code, message)
        return self._refused()

    def stop_on_errors(self) -> None:
        if any(finding.severity == "error" for finding in self.findings):
            raise self._refused()

    def _refused(self) -> Refused:
        first = next(finding for finding in self.findings if finding.severity == "error")
        refused = Refused(first.message, first.file or None, first.line or None)
        refused.findings = tuple(self.findings)
        return refused

    def _add(self, severity: Severity, keys: Keys, code: str, message: str) -> None:
        self.findings.append(self.finding(severity, keys, code, message))
