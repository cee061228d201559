"""`tickfolk check`: prints the findings, once or at every save."""

from __future__ import annotations

import json
import sys
import time
from dataclasses import asdict
from pathlib import Path
from typing import Any

from tickfolk.core.errors import TickfolkError
from tickfolk.formats import checks
from tickfolk.tools.commands import watch


def report(paths: list[Path], options: dict[str, Any], ignored: set[str], as_json: bool) -> int:
    """Returns the number of errors."""
    found = dict.fromkeys(f for path in paths for f in checks.check(path, **options) if f.code not in ignored)
    errors, warnings = (sum(f.severity == severity for f in found) for severity in ("error", "warning"))
    if as_json:
        print(json.dumps([asdict(finding) for finding in found]), flush=True)
    else:
        for finding in found:
            print(finding, flush=True)
        print(
            f"{errors} error{'s' * (errors != 1)}, {warnings} warning{'s' * (warnings != 1)}", file=sys.stderr
        )
    return errors


def keep_reporting(paths: list[Path], options: dict[str, Any], ignored: set[str], as_json: bool) -> None:
    """A file that is absent for a moment, as when an editor saves it, does not end the watch."""

    def again() -> None:
        print(f"\n{time.strftime('%H:%M:%S')} checking (Ctrl+C stops)", file=sys.stderr)
        try:
            report(paths, options, ignored, as_json)
        except TickfolkError as error:
            print(f"error: {error}", file=sys.stderr)

    watch.at_every_save(again)
