"""Writes the TOML files of the stock art."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import tomlkit


def write_toml(path: Path, piece: str, keys: Mapping[str, Any], *more: Mapping[str, Any]) -> None:
    """Under a comment that says how to make it again. `more` are tables that go at the end."""
    document = tomlkit.document().add(tomlkit.comment(f"Made by `python -m artwork {piece}`."))
    document.update({"format": 1, **keys})
    path.write_text("\n".join(map(tomlkit.dumps, (document, *more))), newline="\n")
