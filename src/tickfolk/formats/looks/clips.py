"""Builds a clip from its table in a look file."""

from __future__ import annotations

from dataclasses import replace

from tickfolk.art.clip import Clip, Track
from tickfolk.art.facings import NAMED_HEADINGS, ONE_FACING, FacingTable
from tickfolk.core import durations, inputs
from tickfolk.core.errors import suggest
from tickfolk.core.findings import Keys, Report
from tickfolk.core.limits import MAX_FACINGS, MAX_SPANS
from tickfolk.formats.film import USUAL_MS
from tickfolk.formats.looks.schema import ClipKeys
from tickfolk.formats.looks.sheets import Reel, SheetCutter

_SHORTEST_MS = 1


class ClipMaker:
    """Raises `Refused` at the first fault of the clip."""

    def __init__(
        self,
        name: str,
        keys: ClipKeys,
        reel: Reel,
        cutter: SheetCutter,
        tick_rate: int | None,
        report: Report,
    ) -> None:
        self._name = name
        self._keys = keys
        self._reel = reel
        self._cutter = cutter
        self._tick_rate = tick_rate
        self._report = report

    def make(self) -> Clip:
        k = self._keys
        headings = self._headings()
        if listed := self._listed(len(headings)):
            steps, tracks = listed[0], [Track(self._numbers(each, 0, 0)) for each in listed]
        else:
            steps = self._steps(len(headings))
            stride = len(steps) if k.stride is None else k.stride
            tracks = [Track(self._numbers(steps, facing, stride)) for facing in range(len(headings))]
        if self._cutter.setting(k, "mirror") and (k.mirror or headings == self._all_headings()):
            self._mirror(headings, tracks)
        own = self._reel.lengths_ms
        return Clip(
            self._name,
            tuple(tracks),
            self._lengths(len(steps)) or tuple(own[step] if own else USUAL_MS for step in steps),
            FacingTable.nearest(headings),
            k.direction or "forward",
            self._passes(k.direction or "forward", self._reel.passes),
            k.timing or "own",
            self._hotspots(tracks[0]),
            self._events(len(steps)),
            k.spans,
        )

    def change(self, clip: Clip, turning: bool = True) -> Clip:
        """An existing clip with these keys applied. Its facings stay as they are unless `turning`."""
        k, count = self._keys, len(clip.lengths_ms)
        headings, tracks, table = list(clip.table.headings), list(clip.tracks), clip.table
        if turning:
            stated = self._all_headings()
            if len(stated) == len(tracks) and (k.facings or (table is ONE_FACING and len(stated) == 1)):
                headings = stated
            elif k.facings:
                message = f"The clip has {len(tracks)}, not {len(stated)}. Give as many, or give it `frames`."
                raise self._refuse(("facings",), "bad-value", message)
            if self._cutter.setting(k, "mirror"):
                self._mirror(headings, tracks)
            if tuple(headings) != table.headings:
                table = FacingTable.nearest(headings)
        direction = k.direction or clip.direction
        return replace(
            clip,
            tracks=tuple(tracks),
            lengths_ms=self._lengths(count, inherited=not self._reel.clips) or clip.lengths_ms,
            table=table,
            direction=direction,
            passes=self._passes(direction, clip.passes),
            timing=k.timing or clip.timing,
            hotspots=self._hotspots(tracks[0]) or clip.hotspots,
            events={**clip.events, **self._events(count)},
            spans={**clip.spans, **k.spans},
        )

    def _hotspots(self, track: Track) -> tuple[tuple[float, float] | None, ...]:
        own, hotspot = self._cutter.own_hotspots, self._keys.hotspot
        return tuple(None if number in own else hotspot for number in track.frames) if hotspot else ()

    def _events(self, count: int) -> dict[str, tuple[int, ...]]:
        events = {name: (at,) if isinstance(at, int) else at for name, at in self._keys.events.items()}
        self._check_steps(events, count)
        return events

    def _by_facing(self) -> list[tuple[int, ...]]:
        return [each for each in self._keys.frames or () if isinstance(each, tuple)]

    def _listed(self, facings: int) -> list[list[int]]:
        """The frames of each facing, where `frames` has a list for each."""
        k, listed = self._keys, self._by_facing()
        if listed and (k.start, k.count, k.stride) != (None, None, None):
            message = "A list for each facing takes the place of `start`, `count` and `stride`. Remove those."
            raise self._refuse(("frames",), "conflicting-keys", message)
        if listed and (not facings == len(listed) == len(k.frames or ()) or len(set(map(len, listed))) > 1):
            message = f"Give a list for each of the {facings} facings, all equally long."
            raise self._refuse(("frames",), "bad-value", message)
        return [list(each) for each in listed]

    def _refuse(self, key: Keys, code: str, message: str) -> Exception:
        return self._report.refusal(("clips", self._name, *key), code, message)

    def _all_headings(self) -> list[float]:
        facings = self._cutter.setting(self._keys, "facings") or 1
        if isinstance(facings, int):
            return [360 * i / facings for i in range(facings)]
        place: Keys = ("clips", self._name, "facings") if self._keys.facings else ("sheet", "facings")
        headings = []
        for facing in facings:
            name = facing.lower().replace("_", "-") if isinstance(facing, str) else None
            if name is not None and name not in NAMED_HEADINGS:
                raise self._report.refusal(
                    place, "bad-value", f"There is no facing {facing!r}. {suggest(name, NAMED_HEADINGS)}"
                )
            headings.append(NAMED_HEADINGS[name] if name else facing % 360)
        if len({_rounded(heading) for heading in headings}) < len(headings) or len(headings) > MAX_FACINGS:
            raise self._report.refusal(
                place, "bad-value", f"Give each heading once, and up to {MAX_FACINGS} in all."
            )
        return headings

    def _headings(self) -> list[float]:
        """The sheet's facings count only for a clip with a stride."""
        k, headings = self._keys, self._all_headings()
        if k.stride and self._cutter.setting(k, "facings") is None:
            raise self._refuse(
                ("stride",),
                "no-facings",
                "A stride needs facings. Add `facings = 8`, or as many as there are.",
            )
        return headings if k.stride or k.facings or self._by_facing() or len(headings) == 1 else [0]

    def _steps(self, facings: int) -> list[int]:
        """The frames of the first facing, counted within the reel."""
        k = self._keys
        if k.frames is not None:
            if k.start is not None or k.count is not None:
                raise self._refuse(
                    ("frames",), "conflicting-keys", "Give either `frames`, or `start` and `count`."
                )
            return [frame for frame in k.frames if isinstance(frame, int)]
        start = k.start or 0
        count = (
            k.count
            or len(k.durations or ())
            or abs(k.stride or 0)
            or (len(self._reel.numbers) - start) // facings
        )
        return list(range(start, start + max(count, 1)))

    def _numbers(self, steps: list[int], facing: int, stride: int) -> tuple[int, ...]:
        numbers = self._reel.numbers
        wanted = [step + facing * stride for step in steps]
        for frame in (max(wanted), min(wanted)):
            if not 0 <= frame < len(numbers):
                which = f"Facing {facing}" if facing else "It"
                raise self._refuse(
                    (),
                    "frame-out-of-range",
                    f"{which} needs frame {frame}, but {self._reel.name!r} has only 0 to {len(numbers) - 1}. "
                    "Check its start, count and stride, and the sheet's cell.",
                )
        return tuple(numbers[frame] for frame in wanted)

    def _mirror(self, headings: list[float], tracks: list[Track]) -> None:
        """Add the mirror image of each facing whose opposite is missing."""
        drawn = {_rounded(heading) for heading in headings}
        for heading, track in list(zip(headings, tracks, strict=True)):
            if _rounded(180 - heading) not in drawn:
                headings.append((180 - heading) % 360)
                tracks.append(Track(track.frames, mirrored=True))

    def _lengths(self, count: int, inherited: bool = False) -> tuple[float, ...]:
        """Empty where the keys do not say. An `inherited` clip has already had the sheet's `fps`."""
        k = self._keys
        given = [key for key in ("fps", "duration", "durations") if getattr(k, key) is not None]
        if len(given) > 1:
            raise self._refuse((given[1],), "conflicting-keys", f"Give either `{given[0]}` or `{given[1]}`.")
        if k.durations is not None and len(k.durations) != count:
            message = f"There are {len(k.durations)} for {count} frames. Give one for each."
            raise self._refuse(("durations",), "bad-value", message)
        if times := k.durations or (k.duration and (k.duration,) * count):
            lengths = tuple(float(durations.seconds(time, self._tick_rate) * 1000) for time in times)
            if min(lengths) < _SHORTEST_MS:
                raise self._refuse(
                    (given[0],), "bad-value", f'A frame is too short. Give at least "{_SHORTEST_MS}ms".'
                )
            return lengths
        fps = k.fps if inherited else self._cutter.setting(k, "fps")
        return (1000 / fps,) * count if fps else ()

    def _passes(self, direction: str, usual: int) -> int:
        """A ping-pong that plays once goes there and back."""
        loop = self._keys.loop
        if loop is None:
            return usual
        if loop is False:
            return 2 if direction.startswith("pingpong") else 1
        return 0 if loop is True else loop

    def _check_steps(self, events: dict[str, tuple[int, ...]], count: int) -> None:
        spans = self._keys.spans
        for key, marks in (("events", events), ("spans", spans)):
            for name, steps in marks.items():
                if max(steps, default=0) >= count:
                    message = (
                        f"Step {max(steps)} is past the clip's end. Its steps count from 0 to {count - 1}."
                    )
                    raise self._refuse((key, name), "step-out-of-range", message)
        for name, (first, last) in spans.items():
            if first > last:
                raise self._refuse(
                    ("spans", name), "bad-value", f"It ends before it starts. Write [{last}, {first}]."
                )
        if len(spans) > MAX_SPANS:
            raise self._refuse(
                ("spans",), "bad-value", f"A clip has up to {MAX_SPANS} spans. Use events for some."
            )


def _rounded(heading: float) -> int:
    return inputs.to_fixed(heading) % inputs.to_fixed(360)
