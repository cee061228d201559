"""A Tiled tileset as a look."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path

from tickfolk.art.frame import Patch
from tickfolk.core.errors import TickfolkError
from tickfolk.core.findings import naming
from tickfolk.core.limits import MAX_FRAMES, MAX_PIXELS
from tickfolk.formats.film import USUAL_MS
from tickfolk.formats.imported import Imported, Tag, clips_of, plain_frame
from tickfolk.formats.tiled.documents import read_document
from tickfolk.formats.tiled.links import Links
from tickfolk.formats.tiled.reading import Reader
from tickfolk.formats.tiled.tiles import Tiles


def imported(path: Path) -> Imported:
    """Frames are numbered by tile id, and each animated tile is a clip."""
    links = Links(path)
    with naming(path):
        tileset = replace(Reader(links).tileset(read_document(path, "tileset"), path), first_gid=1)
        tiles, described = Tiles([tileset], links, (1, 1)), tileset.tiles
        count = max(described, default=-1) + 1
        if (sheet := tiles.image(tileset.picture)) is not None:
            columns, rows = tiles.sheet_size(tileset, sheet)
            count = min(tileset.tile_count or columns * rows, columns * rows)
        pictures = [tiles.picture(n + 1) for n in range(count if count <= MAX_FRAMES else 0)]
        for error in links.lost.values():
            raise error
        if not pictures:
            raise TickfolkError(f"It has {count:,} tile ids. A look has from 1 to {MAX_FRAMES:,} frames.")
        if sum(picture.size // 4 for picture in pictures) > MAX_PIXELS:
            raise TickfolkError(f"Its tiles pass {MAX_PIXELS:,} pixels. Use fewer or smaller ones.")
        animated = [tile for tile in described.values() if tile.animation]
        timelines = [tiles.steps(tile.id + 1) for tile in animated]
        for gid in {gid for steps in timelines for gid, _ in steps}:
            if not 0 < gid <= count:
                raise TickfolkError(
                    f"An animation shows tile {gid - 1}, which is not there. Mend it in Tiled."
                )
    notes = list(dict.fromkeys(links.notes))
    frames = [plain_frame((p.shape[1], len(p)), Patch.trimmed(p)) for p in pictures]
    names = [tile.class_ or ("default" if len(animated) == 1 else f"tile_{tile.id}") for tile in animated]
    tags = [Tag(name, [gid - 1 for gid, _ in steps]) for name, steps in zip(names, timelines, strict=True)]
    lengths: list[float] = [USUAL_MS] * count
    clips = clips_of(tags, lengths, notes)
    for i, steps in enumerate(timelines):
        clips[i] = replace(clips[i], lengths_ms=tuple(ms for _, ms in steps))
    return Imported(frames, lengths, clips, notes)
