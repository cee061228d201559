"""Aseprite's own files, .aseprite and .ase."""

from __future__ import annotations

from pathlib import Path

from tickfolk.core.errors import TickfolkError
from tickfolk.formats.aseprite.chunks import MAGIC, read_document
from tickfolk.formats.aseprite.layers import flattened
from tickfolk.formats.files import read_bytes
from tickfolk.formats.imported import Imported, clips_of, plain_frame, with_slices


def claims(path: Path) -> bool:
    return path.is_file() and read_bytes(path, 6)[4:] == MAGIC


def read(path: Path) -> Imported:
    """Each frame is its visible layers, merged as Aseprite merges them."""
    data = read_bytes(path)
    try:
        document = read_document(data)
        frames = [plain_frame(document.size, body) for body in flattened(document)]
    except TickfolkError as error:
        raise TickfolkError(error.message, path) from None
    lengths, notes = document.lengths_ms, document.notes
    clips = clips_of(document.tags, lengths, notes)
    return Imported(with_slices(frames, document.slices, notes), lengths, clips, notes)
