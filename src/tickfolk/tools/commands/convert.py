"""`tickfolk convert`: from any look to another format."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path
from typing import Any

from tickfolk.art.facings import ONE_FACING
from tickfolk.art.look import Look
from tickfolk.core.errors import TickfolkError
from tickfolk.core.findings import naming
from tickfolk.formats import catalog, cnc
from tickfolk.formats.cnc.palette import UNIT_PALETTE
from tickfolk.formats.files import beside
from tickfolk.formats.writers import shp, writer_for
from tickfolk.formats.writers.frames import clip_of
from tickfolk.formats.writers.saving import save_all


def convert(
    source: str,
    name: str | None,
    out: Path,
    clip: str | None = None,
    heading: float | None = None,
    force: bool = False,
    **options: Any,
) -> tuple[list[Path], list[str]]:
    """The files written, and notes on what was assumed in reading and lost in writing."""
    write, path = writer_for(out), Path(source)
    palette = options.get("palette")
    if write is shp.write and not cnc.claims(path):
        options.pop("palette", None)  # it is for the file written alone
    whole = catalog.load_look(source, name, None, **options)
    look = _narrowed(whole, clip, heading)
    with naming(out):
        if write is shp.write:
            own = beside(path / "_" if path.is_dir() else path, UNIT_PALETTE)
            usable = cnc.claims(path) and own.is_file() and not beside(out, UNIT_PALETTE).exists()
            files, notes = shp.write(look, out, palette or (own if usable else None))
        else:
            files, notes = write(look, out)
    if path.is_file() and any(file.is_file() and file.samefile(path) for file in files):
        raise TickfolkError("This would overwrite the source. Choose another --out.", path)
    save_all(files, force)
    return list(files), [*whole.notes, *notes]


def _narrowed(look: Look, name: str | None, heading: float | None) -> Look:
    """The look with one clip, or one facing of each, or both."""
    clips = list(look.clips.values())
    if name is not None:
        clips = [look.clips.get(name) or clip_of(look, name) or look.clips[name]]
    if heading is not None:
        clips = [replace(c, tracks=(c.tracks[c.table.facing(heading)],), table=ONE_FACING) for c in clips]
    return look if name is None and heading is None else Look(look.name, look.frames, clips)
