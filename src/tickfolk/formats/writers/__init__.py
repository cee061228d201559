"""Writes a look in another format, chosen by the ending of the file's name.

A writer takes the look and the path, and touches no file. It returns the contents of every file to write, and
notes on what the format cannot hold.
"""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path

from tickfolk.art.look import Look
from tickfolk.core.errors import TickfolkError
from tickfolk.formats import mng, widelands
from tickfolk.formats.writers import animations, atlas, look_file, shp
from tickfolk.formats.writers.losses import Written

Writer = Callable[[Look, Path], Written]

WRITERS: dict[str, Writer] = {
    ".toml": look_file.write,
    ".json": atlas.write,
    ".gif": animations.write_gif,
    ".png": animations.writer("An APNG", animations.encode_apng),
    ".apng": animations.writer("An APNG", animations.encode_apng),
    ".webp": animations.writer("A WebP", animations.encode_webp),
    ".mng": animations.writer("An MNG", mng.encode),
    ".shp": shp.write,
    "conf": widelands.conf_files,
}


def writer_for(out: Path) -> Writer:
    for ending, writer in WRITERS.items():
        if out.name.lower().endswith(ending):
            return writer
    raise TickfolkError(f"No format is written under this name. End it in one of: {', '.join(WRITERS)}.", out)
