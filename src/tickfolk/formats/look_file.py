"""Our own look files, and looks made in memory from the same keys."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from tickfolk.art.clip import Clip
from tickfolk.art.look import Look, Named
from tickfolk.art.program import Program
from tickfolk.core import durations, schema
from tickfolk.core.errors import suggest
from tickfolk.core.findings import Keys, Refused, Report
from tickfolk.formats.clips import ClipMaker
from tickfolk.formats.files import beside
from tickfolk.formats.look_schema import ClipKeys, LookFile
from tickfolk.formats.series import read_source
from tickfolk.formats.sheets import Cutter, Open
from tickfolk.formats.toml import read_toml, stem_of


def read_look(path: Path) -> Look:
    data, report = read_toml(path)
    return build_look(data, stem_of(path), report, lambda name: read_source(beside(path, name)))


def build_look(data: Any, name: str, report: Report, open_film: Open) -> Look:
    """Validate a look's keys and make it. `open_film` gives the pictures that an image key names."""
    file = schema.parse(data, LookFile, report)
    clip_keys = file.clips or {"default": ClipKeys(facings=file.sheet.facings)}
    cutter = Cutter(file, report, open_film)
    sheet = cutter.reel(file.sheet, ("sheet",)) if file.sheet.image else None
    reels = {}
    for clip, keys in clip_keys.items():
        reel = cutter.reel(keys, ("clips", clip)) if keys.image else sheet
        if reel is None:
            message = 'There are no pictures. Add `image = "FILE.png"` under [sheet], or to each clip.'
            raise report.refusal(("clips", clip) if file.clips else ("sheet",), "missing-key", message)
        for key in ("shadow", "team_mask", "transparent", "cell", "margin", "spacing"):
            if not keys.image and getattr(keys, key) is not None:
                report.error(
                    ("clips", clip, key),
                    "missing-key",
                    "This needs an `image` beside it. Or move it to [sheet].",
                )
        reels[clip] = reel
    cutter.mark()
    clips: list[Clip] = []
    for clip, keys in clip_keys.items():
        with suppress(Refused):  # it is in the report, and the other clips may have faults too
            clips.append(ClipMaker(clip, keys, reels[clip], cutter, file.tick_rate, report).make())
    programs = list(programs_of(file, Named(clip_keys.items(), ""), report))
    report.stop_on_errors()
    return Look(file.name or name, cutter.frames, clips, programs, file.actions)


def programs_of(file: LookFile, clips: Mapping[str, object], report: Report) -> Iterator[Program]:
    """The file's programs, with the names in them and in its actions checked."""
    playable = Named([*clips.items(), *file.programs.items()], "")

    def require(name: str, among: Mapping[str, object], keys: Keys) -> None:
        if name not in among:
            sort = "clip" if among is clips else "clip or program"
            report.error(keys, "unknown-clip", f"There is no {sort} {name!r}. {suggest(name, among)}")

    for action, name in file.actions.items():
        require(name, playable, ("actions", action))
    for name, keys in file.programs.items():
        place = ("programs", name)
        require(keys.play, clips, (*place, "play"))
        weights: dict[str, float] = dict(Counter([keys.next] if isinstance(keys.next, str) else keys.next))
        for successor in weights:
            require(successor, playable, (*place, "next", successor))
        if weights and not any(weights.values()):
            report.error((*place, "next"), "bad-value", "Every weight is 0. Give one above 0.")
        if keys.for_ is not None and keys.times is not None:
            report.error((*place, "times"), "conflicting-keys", "Give either `for` or `times`.")
        for_ms = None
        if keys.for_ is not None:
            least, most = (float(end * 1000) for end in durations.least_and_most(keys.for_, file.tick_rate))
            for_ms = least, most
            if most < 1:
                report.error((*place, "for"), "bad-value", 'A program must take time. Give at least "1ms".')
        yield Program(name, keys.play, for_ms, keys.times, {key: w for key, w in weights.items() if w})
