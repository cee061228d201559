"""All the clips of a look file: those imported with its sheet, those that it adds, and overrides of either."""

from __future__ import annotations

from collections.abc import Collection
from contextlib import suppress

from tickfolk.art.clip import Clip
from tickfolk.art.look import Named
from tickfolk.core.errors import suggest
from tickfolk.core.findings import Refused, Report
from tickfolk.formats.looks.clips import ClipMaker
from tickfolk.formats.looks.joining import join, split_names
from tickfolk.formats.looks.schema import ClipKeys, LookFile
from tickfolk.formats.looks.sheets import COMPANIONS, Reel, SheetCutter

_CUTTING_KEYS = (*COMPANIONS, "transparent", "cell", "margin", "spacing")
_FRAME_KEYS = ("image", "start", "count", "frames", "stride")


class ClipSet:
    """A clip's table that picks no frames changes the clip of that name, where there is one.

    Faults go to the report. `names` has every name that may be played, even of a clip that was refused.
    `found` are the file's clips that stand for pictures in a folder. Those and the imported ones were named by
    others, so their names are read more loosely; `borrowed` has the clips that come of them.
    """

    def __init__(self, file: LookFile, cutter: SheetCutter, report: Report, found: Collection[str]) -> None:
        self._file, self._cutter, self._report = file, cutter, report
        self._sheet = sheet = cutter.reel(file.sheet, ("sheet",)) if file.sheet.image else None
        self._keys = Named(file.clips.items(), "")
        brought = {clip.name.casefold(): clip for clip in sheet.clips} if sheet else {}
        if list(brought) == ["default"] and file.clips and "default" not in self._keys:
            brought = {}
        own = file.clips or ({} if brought else {"default": ClipKeys(facings=file.sheet.facings)})
        theirs = [*(clip.name for clip in brought.values()), *found]
        splits = split_names(dict.fromkeys([*theirs, *own]), set(theirs))
        known = {*brought, *(split.whole.casefold() for split in splits.values())}
        bare = {name for name, keys in own.items() if all(getattr(keys, key) is None for key in _FRAME_KEYS)}
        changed = {name.casefold() for name in bare} & known
        reels = {
            name: self._reel(name, keys, sheet) for name, keys in own.items() if not (found and name in bare)
        }
        cutter.mark()
        made = {clip.name: self._changed(clip, folded in changed) for folded, clip in brought.items()}
        for name, keys in own.items():
            if name.casefold() in changed:
                continue
            if theirs and name in bare:
                advice = suggest(name, [*theirs, *made, *(split.whole for split in splits.values())])
                source = repr(file.sheet.image) if brought else "The folder"
                message = f"{source} has no such clip. {advice} Or give it `frames`."
                report.error(("clips", name), "unknown-clip", message)
                continue
            with suppress(Refused):  # it is in the report, and the other clips may have faults too
                clip = ClipMaker(name, keys, reels[name], cutter, file.tick_rate, report).make()
                made[brought[name.casefold()].name if name.casefold() in brought else name] = clip
        sideways = {
            s.whole.casefold() for s in splits.values() if file.sheet.mirror and s.heading in (0, 180)
        }
        clips, parts, self.notes = join(made.values(), splits, changed | sideways)
        self.clips = [self._changed(c, c.name in self._keys) if c.name in parts else c for c in clips]
        self.parts = [
            self._changed(part, True, whole) if whole.name in self._keys and _alike(part, whole) else part
            for whole in clips
            for part in parts.get(whole.name, ())
        ]
        for name in own:
            if name.casefold() in changed - {found.casefold() for found in (*made, *parts)}:
                message = "No clips of one facing each join into this one. Give it `start` or `frames`."
                report.error(("clips", name), "unknown-clip", message)
        borrowed = {*theirs, *(splits[name].whole for name in theirs if name in splits)}
        self.borrowed = [clip for clip in self.clips if clip.name in borrowed]
        self.names = Named(((name, None) for name in (*own, *made, *parts)), "")

    def _reel(self, name: str, keys: ClipKeys, sheet: Reel | None) -> Reel:
        reel = self._cutter.reel(keys, ("clips", name)) if keys.image else sheet
        if reel is None:
            message = 'There are no pictures. Add `image = "FILE.png"` under [sheet], or to each clip.'
            place = ("clips", name) if self._file.clips else ("sheet",)
            raise self._report.refusal(place, "missing-key", message)
        for key in _CUTTING_KEYS:
            if not keys.image and getattr(keys, key) is not None:
                message = "This needs an `image` beside it. Or move it to [sheet]."
                self._report.error(("clips", name, key), "missing-key", message)
        return reel

    def _changed(self, clip: Clip, has_keys: bool, whole: Clip | None = None) -> Clip:
        """The clip with its own keys and the sheet's applied. A part takes those of its `whole`, and one facing."""
        name = next((n for n in self._keys if n.casefold() == (whole or clip).name.casefold()), clip.name)
        keys = self._keys[name] if has_keys else ClipKeys()
        reel = self._sheet or Reel("", range(0), None, 0)
        report = Report() if whole else self._report  # any fault was already reported for the joined clip
        with suppress(Refused):
            return ClipMaker(name, keys, reel, self._cutter, self._file.tick_rate, report).change(
                clip, turning=whole is None
            )
        return clip


def _alike(part: Clip, whole: Clip) -> bool:
    return part.lengths_ms == whole.lengths_ms
