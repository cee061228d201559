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
from tickfolk.formats.imported import listed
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
    look, left_out = (whole, []) if clip is None else _one_clip(whole, clip)
    if heading is not None:
        look = _one_facing(look, heading)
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
    return list(files), [*whole.notes, *left_out, *notes]


def _one_clip(look: Look, name: str) -> tuple[Look, list[str]]:
    """The look with one clip, the actions that name it and the sounds of its events; and a note of the rest."""
    clip = look.clips.get(name) or clip_of(look, name) or look.clips[name]
    actions = {action: clip.name for action in look.actions if look.find(action) is clip}
    sounds = {event: files for event, files in look.sounds.items() if event in clip.events}
    left_out = {
        "programs": list(look.programs),
        "actions": [action for action in look.actions if action not in actions],
        "sounds": [sound for sound in look.sounds if sound not in sounds],
    }
    notes = [
        f"--clip keeps only the clip {clip.name!r}, so these {sort} are left out: {listed(map(repr, names))}."
        for sort, names in left_out.items()
        if names
    ]
    return Look(look.name, look.frames, [clip], actions=actions, sounds=sounds), notes


def _one_facing(look: Look, heading: float) -> Look:
    """The look with one facing of each clip, and all else that it has."""
    clips, parts = (
        [replace(c, tracks=(c.tracks[c.table.facing(heading)],), table=ONE_FACING) for c in some.values()]
        for some in (look.clips, look.clips._unlisted)
    )
    return Look(
        look.name, look.frames, clips, look.programs.values(), look.actions, parts=parts, sounds=look.sounds
    )
