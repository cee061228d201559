"""Looks, kinds and scenes as users of each format have written them. These copies are never edited."""

from pathlib import Path

import pytest

from tickfolk.formats import checks

FILES = sorted((Path(__file__).parent / "fixtures").glob("text-format-*/*.toml"))


@pytest.mark.parametrize("path", FILES, ids=lambda path: f"{path.parent.name}-{path.name}")
def test_a_file_of_any_format_still_opens_without_an_error(path):
    assert [str(finding) for finding in checks.check(path) if finding.severity == "error"] == []
