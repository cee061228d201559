"""Writes any look as MNG files and a `conf` that uses them."""

from __future__ import annotations

import io
import math
import re
from collections.abc import Iterator, Mapping
from pathlib import Path

import numpy as np
from PIL import Image

from tickfolk.art.clip import Clip
from tickfolk.art.facings import NAMED_HEADINGS
from tickfolk.art.frame import Frame, Patch, Pixels
from tickfolk.art.look import Look
from tickfolk.art.program import Program
from tickfolk.core.pictures import check_size
from tickfolk.formats import mng
from tickfolk.formats.widelands.gallery import DIRECTIONS, mask_of

_MOST_NAMES = 100  # in one `nextstate`, where a weight is a name given several times
_HELD_MS = 3_600_000

Placed = tuple[Frame, float, float, bool]  # with its hotspot as it is drawn, and whether that is mirrored


def conf_files(look: Look, out: Path) -> tuple[dict[Path, bytes], list[str]]:
    """The files to write, `out` last and the rest beside it, and notes on what they cannot hold."""
    writer = _Writer(look, out)
    return writer.files, list(dict.fromkeys(writer.notes))


class _Writer:
    def __init__(self, look: Look, out: Path) -> None:
        self.files: dict[Path, bytes] = {}
        self.notes: list[str] = []
        self._look = look
        self._out = out
        self._taken = {"idlefx", out.name.casefold()}
        self._sections = {program: self._free(program.name) for program in look.programs.values()}
        named = [*look.actions.values(), *(name for p in self._sections for name in (p.play, *p.next))]
        clips = dict.fromkeys(look.clips[name] for name in [*look.clips, *named] if name in look.clips)
        self._prefixes = {clip: self._prefix(clip) for clip in clips}
        self._keys = {clip: self._write_clip(clip) for clip in clips}
        self._blocks: dict[str, list[str]] = {}
        self._played: set[Clip] = set()
        self._returning: set[str] = set()  # sections for clips that a program picks
        for program in look.programs.values():
            self._write_program(program)
        for clip, prefix in self._prefixes.items():
            if clip not in self._played and prefix not in self._blocks:
                self._blocks[prefix] = self._keys[clip]
                if clip.passes:
                    self.notes.append(f"{clip.name!r} stops at its end, but in a conf it loops.")
        for action in look.actions:
            target = look.find(action)
            if target is not None and action not in look.clips and action not in look.programs:
                keys = (
                    self._keys[target] if isinstance(target, Clip) else [f"graphic={self._sections[target]}"]
                )
                wrapped = isinstance(target, Clip) and self._prefixes[target] in self._blocks
                self._blocks[self._free(action)] = keys[:1] if wrapped else keys
        top = [*self._ware(), *(f"program={name}" for name in self._blocks if name not in self._returning)]
        blocks = [top, *([f"[{name}]", *keys] for name, keys in self._blocks.items())]
        self.files[out] = ("\n\n".join("\n".join(lines) for lines in blocks).strip() + "\n").encode()

    def _free(self, name: str) -> str:
        """A name that is safe for a file and a section, and not yet in use."""
        safe = base = re.sub(r"[^\w-]+", "_", name) or "_"
        while safe.casefold() in self._taken or safe.endswith("_pc"):
            safe = f"{base}_{len(self._taken)}" if safe == base else f"{safe}_"
        self._taken.add(safe.casefold())
        return safe

    def _prefix(self, clip: Clip) -> str:
        namesake = self._look.programs.get(clip.name)
        prefix = self._free(f"{clip.name}_clip" if namesake else clip.name)
        if prefix != clip.name:
            self.notes.append(f"The clip {clip.name!r} is written as {prefix!r}.")
        return prefix

    def _write_program(self, program: Program) -> None:
        look, name = self._look, self._sections[program]
        if program.nested:
            keys = [f"graphic={self._sections[look.programs[program.play]]}"]
        else:
            keys = self._playing(look.clips[program.play], program)
        self._blocks[name] = keys
        if program.for_ms is not None:
            keys.append(f"loop={'-'.join(dict.fromkeys(str(round(ms)) for ms in program.for_ms))} s")
        if program.sound:
            keys.append(f"playFX={self._sound(program.sound)}")
        names = []
        for successor, count in self._counts(program.next).items():
            if successor in look.programs:
                names += [self._sections[look.programs[successor]]] * count
            else:
                names += [self._free(f"{name}_{successor}")] * count
                self._returning.add(names[-1])
                self._blocks[names[-1]] = [*self._playing(look.clips[successor], None), f"nextstate={name}"]
        keys += [f"nextstate={' '.join(names)}"] * bool(names) + ["norepeat=true"] * program.no_repeat

    def _playing(self, clip: Clip, program: Program | None) -> list[str]:
        self._played.add(clip)
        keys = list(self._keys[clip])
        if program and program.hotspot:
            keys[1] = f"hotspot={program.hotspot[0]:g} {program.hotspot[1]:g}"
        times = 1 if program is None or program.times is None else program.times
        times *= 1 if clip.direction.startswith("pingpong") else clip.passes or 1
        timed = program is not None and program.for_ms is not None
        return keys + [f"loop={times} x"] * (times != 1 and not timed and clip.lengths_ms != (0,))

    def _counts(self, weights: Mapping[str, float]) -> dict[str, int]:
        total = sum(weights.values())
        for names in range(1, _MOST_NAMES + 1):
            counts = {name: max(round(weight / total * names), 1) for name, weight in weights.items()}
            if all(math.isclose(counts[name] / names, weight / total) for name, weight in weights.items()):
                return counts
        self.notes.append("Weights are rounded to hundredths.")
        return counts

    def _sound(self, name: str) -> str:
        safe = re.sub(r"[^\w-]+", "_", name)
        for i, path in enumerate(self._look.sounds.get(name, ())):
            self.files[self._out.with_name(f"{safe}_{i:02}{path.suffix}")] = path.read_bytes()
        return safe

    def _ware(self) -> Iterator[str]:
        frames = self._look.frames
        spots = {(f.hotspot[0] - p[0], f.hotspot[1] - p[1]) for f in frames if (p := f.points.get("ware"))}
        if len(spots) == 1:
            yield "ware_hotspot={:g} {:g}".format(*spots.pop())
        if spots or any(frame.boxes or frame.points.keys() - {"ware"} for frame in frames):
            self.notes.append("Points and boxes are left out.")
        if any(frame.shadow for frame in frames):
            self.notes.append("Shadows are left out.")

    def _write_clip(self, clip: Clip) -> list[str]:
        """Write its files, and return the keys that go beside it."""
        prefix, cycle = self._prefixes[clip], clip.cycle()
        ways = {"": 0.0}
        if clip.facings > 1:
            upright = [way for way in "ns" if NAMED_HEADINGS[way] in clip.table.headings]
            ways = {f".{way}": NAMED_HEADINGS[way] for way in (*DIRECTIONS, *upright)}
            if set(ways.values()) != set(clip.table.headings):
                self.notes.append(
                    f"The {clip.facings} facings of {clip.name!r} become the nearest {len(ways)}."
                )
        if clip.spans or clip.timing != "own":
            self.notes.append("Spans, and timing by stage or by stretching, are left out.")
        rows = {way: list(self._placed(clip, heading)) for way, heading in ways.items()}
        every = [placed for row in rows.values() for placed in row]
        left, top = max(x for _, x, _, _ in every), max(y for _, _, y, _ in every)
        width = max(round(left - x) + frame.size[0] for frame, x, _, _ in every)
        height = max(round(top - y) + frame.size[1] for frame, _, y, _ in every)
        check_size(width, height, len(cycle))
        still = clip.lengths_ms == (0,)
        lengths = [clip.lengths_ms[position] or _HELD_MS for position in cycle]
        for way, row in rows.items():
            path = self._out.with_name(f"{prefix}{way}.{'png' if still else 'mng'}")
            for file, is_mask in [(path, False)] + [(mask_of(path), True)] * any(f.team for f, *_ in every):
                pictures = [
                    Patch(_canvas(frame, is_mask, mirrored), round(left - x), round(top - y)).within(
                        0, 0, width, height
                    )
                    for frame, x, y, mirrored in row
                ]
                self.files[file] = _png(pictures[0]) if still else mng.encode(pictures, lengths)
        marks = [
            (step, name)
            for step, position in enumerate(cycle)
            for name, at in clip.events.items()
            if position in at
        ]
        return [
            f"graphic={prefix}",
            f"hotspot={left:g} {top:g}",
            *(f"sfx={s} {self._sound(n)}" for s, n in marks),
        ]

    def _placed(self, clip: Clip, heading: float) -> Iterator[Placed]:
        mirrored = clip.mirrored(heading)
        for position, number in zip(clip.cycle(), clip.frames(heading), strict=True):
            frame = self._look.frames[number]
            x, y = (clip.hotspots[position] if clip.hotspots else None) or frame.hotspot
            yield frame, frame.size[0] - x if mirrored else x, y, mirrored


def _canvas(frame: Frame, is_mask: bool, mirrored: bool) -> Pixels:
    if is_mask:
        weight = (frame.team or Patch(np.zeros((0, 0, 2), np.uint8))).within(0, 0, *frame.size)[:, :, 1]
        pixels = np.dstack([weight, weight, weight, np.full_like(weight, 255)])
    else:
        pixels = frame.body.within(0, 0, *frame.size)
    return pixels[:, ::-1] if mirrored else pixels


def _png(picture: Pixels) -> bytes:
    file = io.BytesIO()
    Image.fromarray(picture).save(file, "PNG", optimize=True)
    return file.getvalue()
