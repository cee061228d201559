"""What `check` finds only by holding kinds and scenes against each other. None of it is an error."""

from __future__ import annotations

from tickfolk.core.findings import Finding
from tickfolk.formats.cross_checks import names, shown, spawn_loops
from tickfolk.formats.cross_checks.project import Project


def findings_of(project: Project) -> list[Finding]:
    """In the order of their files and lines."""
    found = [*names.unmatched(project), *names.bearers_variables(project), *spawn_loops.endless(project)]
    found += shown.never_shown(project)
    return sorted(dict.fromkeys(found), key=lambda finding: (finding.file, finding.line))
