"""Checking a whole mod, against merely reading its INI files with `configparser`."""

import configparser
from pathlib import Path

from bench.measure import DATA, Row, race
from tickfolk.formats import cnc


def read_with_configparser(folder: Path) -> None:
    for path in folder.glob("*.ini"):
        parser = configparser.RawConfigParser(strict=False, allow_no_value=True, inline_comment_prefixes=";")
        parser.read(path, encoding="latin-1")


def run() -> list[Row]:
    """No rows without the sample mods, which may not be redistributed."""
    mods = {path.parent for path in DATA.glob("cnc/*/*.ini")}
    if not mods:
        return []
    largest = max(mods, key=lambda folder: sum(path.stat().st_size for path in folder.glob("*.ini")))
    ours, theirs = race(lambda: cnc.check(largest), lambda: read_with_configparser(largest), rounds=5)
    return [Row(f"check the mod {largest.name}", ours, "configparser, reading only", theirs, at_least=0.5)]
