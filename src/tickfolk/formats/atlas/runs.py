"""Makes clips of frames that have only names."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from pathlib import Path

from tickfolk.core.errors import TickfolkError, suggest
from tickfolk.formats import series
from tickfolk.formats.atlas.sheets import Cutter, Sheet
from tickfolk.formats.film import USUAL_MS
from tickfolk.formats.imported import Imported, Tag, clips_of

_PICTURE_ENDING = re.compile(r"\.(png|gif|webp|bmp|jpe?g|tga|psd|svg|ase|aseprite)$", re.IGNORECASE)


def stem_of(name: str) -> str:
    return _PICTURE_ENDING.sub("", name)


def named_runs(names: Sequence[str], animations: Mapping[str, list[str]]) -> list[Tag]:
    """The file's animations; then the other frames, by what comes before their number."""
    numbers = {name: number for number, name in enumerate(names)}
    for animation, wanted in animations.items():
        for name in wanted:
            if name not in numbers:
                raise TickfolkError(
                    f"The animation {animation!r} needs the frame {name!r}. {suggest(name, numbers)}"
                )
    tags = [Tag(clip, [numbers[name] for name in wanted]) for clip, wanted in animations.items() if wanted]
    used = {number for tag in tags for number in tag.frames}
    stems = [stem_of(name) for name in names]
    runs: dict[str, list[int]] = {}
    for number, stem in enumerate(stems):
        if number not in used:
            runs.setdefault(series.unnumbered(stem), []).append(number)
    return tags + [
        Tag(name, sorted(run, key=lambda number: series.numeric_key(stems[number])))
        for name, run in runs.items()
    ]


def imported(path: Path, sheets: Sequence[Sheet]) -> Imported:
    """The art of an atlas that has neither tags nor durations."""
    cutter = Cutter()
    names = [region.name for sheet in sheets for region in sheet.regions]
    if not names:
        raise TickfolkError("It lists no frames. Export it again, with at least one.", path)
    for sheet in sheets:
        cutter.cut(path, sheet, alone=len(sheets) == 1)
    tags = named_runs(names, {})
    lengths: list[float] = [USUAL_MS] * len(names)
    return Imported(cutter.frames, lengths, clips_of(tags, lengths, cutter.notes), cutter.notes)
