"""Our own look files, and looks made in memory from the same keys."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from pathlib import Path
from typing import Any

from tickfolk.art.look import Look, Named
from tickfolk.art.program import Program
from tickfolk.core import durations, schema
from tickfolk.core.errors import suggest
from tickfolk.core.findings import Keys, Report
from tickfolk.formats.files import beside
from tickfolk.formats.looks import program_checks
from tickfolk.formats.looks.actions import matched
from tickfolk.formats.looks.clip_set import ClipSet
from tickfolk.formats.looks.schema import LookFile
from tickfolk.formats.looks.sheets import Open, SheetCutter
from tickfolk.formats.looks.sources import read_source
from tickfolk.formats.toml import read_toml, stem_of


def read_look(path: Path) -> Look:
    data, report = read_toml(path)
    return build_look(data, stem_of(path), report, lambda name: read_source(beside(path, name)))


def build_look(data: Any, name: str, report: Report, open_film: Open, found: Collection[str] = ()) -> Look:
    """Validate a look's keys and make it. `open_film` gives the pictures that an image key names.

    `found` are the clips that were named after the pictures in a folder.
    """
    file = schema.parse(data, LookFile, report)
    cutter = SheetCutter(file, report, open_film)
    made = ClipSet(file, cutter, report, found)
    programs = list(programs_of(file, made.names, report))
    report.stop_on_errors()
    for program, code, message in program_checks.faults(Named(((p.name, p) for p in programs), "")):
        report.error(("programs", program), code, message)
    report.stop_on_errors()
    own = Named([*made.names.items(), *file.programs.items(), *file.actions.items()], "")
    brought = {action: clip for action, clip in cutter.actions.items() if action not in own and clip in own}
    guessed = matched(made.borrowed, Named([*own.items(), *brought.items()], ""))
    notes = cutter.notes + made.notes + guessed.notes
    return Look(
        file.name or name,
        cutter.frames,
        made.clips,
        programs,
        guessed.actions | brought | file.actions,
        notes,
        made.parts,
    )


def programs_of(file: LookFile, clips: Mapping[str, object], report: Report) -> Iterator[Program]:
    """The file's programs, with the names in them and in its actions checked."""
    programs = Named(file.programs.items(), "")
    playable = Named([*clips.items(), *file.programs.items()], "")

    def require(name: str, among: Mapping[str, object], keys: Keys) -> None:
        if name not in among:
            sort = "clip" if among is clips else "clip or program"
            report.error(keys, "unknown-clip", f"There is no {sort} {name!r}. {suggest(name, among)}")

    for action, name in file.actions.items():
        require(name, playable, ("actions", action))
    for name, keys in file.programs.items():
        place = ("programs", name)
        nested = keys.play in programs and programs[keys.play] is not keys
        require(keys.play, clips if keys.play in programs and not nested else playable, (*place, "play"))
        if nested and keys.times is not None:
            report.error(
                (*place, "times"), "conflicting-keys", "Only a clip has `times`. Give `for`, or neither."
            )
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
        weights = {key: weight for key, weight in weights.items() if weight}
        yield Program(name, keys.play, for_ms, keys.times, weights, keys.sound, keys.no_repeat, nested)
