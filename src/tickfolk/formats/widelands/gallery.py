"""Turns picture files into the frames and clips of one look, for both sorts of Widelands file."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import count, takewhile
from os.path import isfile
from pathlib import Path

import numpy as np
from PIL import Image

from tickfolk.art.clip import Clip, Track
from tickfolk.art.facings import NAMED_HEADINGS, FacingTable
from tickfolk.art.frame import Frame, Patch, Pixels, team_patch
from tickfolk.art.look import Look
from tickfolk.art.program import Program
from tickfolk.core.errors import TickfolkError
from tickfolk.core.findings import Finding, Report, Severity
from tickfolk.core.limits import MAX_FRAMES, MAX_PIXELS
from tickfolk.formats.files import missing
from tickfolk.formats.film import Film
from tickfolk.formats.images import read_film
from tickfolk.formats.series import files_in, read_series

DIRECTIONS = ("ne", "e", "se", "sw", "w", "nw")
USUAL_MS = 250
Pair = tuple[float, float]


class Fault(TickfolkError):
    """What is wrong with one animation. The reader notes it, and goes on to the next."""

    code = "unreadable"

    @classmethod
    def of(cls, code: str, message: str, line: int | None = None) -> Fault:
        fault = cls(message, None, line)
        fault.code = code
        return fault


@dataclass(slots=True)
class Strip:
    """The pictures of one direction, drawn at `scale` times their nominal size."""

    film: Film
    masks: list[Pixels] | None = None
    hotspot: Pair = (0, 0)  # at scale 1
    scale: float = 1


def numbered(pattern: Path) -> list[Path]:
    """The files of a pattern whose last run of ? is a counter from 0, up to the first that is missing."""
    run = re.search(r"(\?+)([^?]*)$", pattern.name)
    if run is None:
        return [pattern] if isfile(pattern) else []
    digits, before = len(run[1]), pattern.name[: run.start()]
    names = (f"{before}{n:0{digits}}{run[2]}" for n in takewhile(lambda n: n < 10**digits, count()))
    return list(takewhile(isfile, map(pattern.with_name, names)))


def mask_of(path: Path) -> Path:
    return path.with_name(f"{path.stem}_pc{path.suffix}")


def frame_ms(fps: int) -> int:
    return max(1000 // fps, 1) if fps else USUAL_MS


@dataclass(slots=True)
class Gallery:
    """Collects what a reader makes and finds."""

    file: Path
    scale: float = 1
    ware_hotspot: Pair = (0, 15)
    frames: list[Frame] = field(default_factory=list)
    clips: dict[str, Clip] = field(default_factory=dict)
    sounds: dict[str, tuple[Path, ...]] = field(default_factory=dict)
    findings: list[Finding] = field(default_factory=list)
    pixels: int = 0

    def note(self, line: int, severity: Severity, code: str, message: str, file: Path | None = None) -> None:
        self.findings.append(Finding(str(file or self.file), line, severity, code, message))

    def blame(self, line: int, name: str, error: TickfolkError, file: Path | None = None) -> None:
        code, text = (error.code, error.message) if isinstance(error, Fault) else ("unreadable", str(error))
        self.note(error.line or line, "error", code, f"{name}: {text}", file)

    def stop_on_errors(self) -> None:
        self.findings.sort(key=lambda finding: (finding.file, finding.line))
        Report(findings=self.findings).stop_on_errors()

    def series(self, pattern: Path, line: int) -> list[Path]:
        """A pattern's files, with a warning if a gap leaves later ones unread."""
        files = numbered(pattern)
        if not files:
            raise Fault.of("missing-frames", missing(pattern.parent / pattern.name.replace("?", "0")), line)
        if "?" in pattern.name:
            like = re.compile(re.escape(pattern.name).replace(r"\?", "[0-9]"))
            later = [path.name for path in files_in(pattern.parent) if like.fullmatch(path.name)]
            if unread := sorted(set(later) - {path.name for path in files}):
                message = (
                    f"Frame {len(files)} of {pattern.name!r} is missing, so {unread[0]!r} is never shown."
                )
                self.note(line, "warning", "missing-frames", f"{message} Add it, or number them again.")
        return files

    def strip(self, files: Sequence[Path], masked: bool | None = None) -> Strip:
        """A series, or one animated file. Unless `masked` says, it has masks if any frame has one."""
        film = _film(files)
        masks = [mask_of(path) for path in files]
        absent = [path.name for path in masks if not isfile(path)]
        if masked is False or (masked is None and len(absent) == len(masks)):
            return Strip(film)
        if absent:
            raise Fault.of("missing-mask", f"There is no {absent[0]!r}. Give every frame a mask, or none.")
        shapes = _film(masks).pictures
        if [mask.shape for mask in shapes] != [picture.shape for picture in film.pictures]:
            raise Fault.of(
                "bad-mask", f"{masks[0].name!r} differs from its picture in size or frames. Redo it."
            )
        return Strip(film, shapes)

    def sound(self, stem: Path, line: int, file: Path | None = None) -> str:
        """The name of a sound's events. Its files are STEM.ogg or STEM_00.ogg and so on, or the same as WAV."""
        name = stem.stem if stem.suffix.lower() in (".ogg", ".wav") else stem.name
        if files := sound_files(stem):
            self.sounds[name] = tuple(files)
        else:
            message = f"There is no file for the sound {name!r}, so only its events come. Add {name}_00.ogg."
            self.note(line, "note", "missing-sound", message, file)
        return name

    def add(
        self,
        name: str,
        strips: Mapping[str, Strip],
        lengths_ms: Sequence[float],
        events: Mapping[str, tuple[int, ...]],
        passes: int = 0,
    ) -> None:
        """Make a clip of strips by direction. One alone goes by any name."""
        counts = {direction: len(strip.film.pictures) for direction, strip in strips.items()}
        if len(set(counts.values())) > 1:
            listed = ", ".join(f"{direction} {number}" for direction, number in counts.items())
            raise Fault.of("missing-frames", f"The directions differ in frames: {listed}. Make them equal.")
        if (last := max((max(at) for at in events.values()), default=0)) >= len(lengths_ms):
            raise Fault.of(
                "bad-value", f"A sound is on frame {last}. Give one from 0 to {len(lengths_ms) - 1}."
            )
        tracks = tuple(Track(tuple(self._frames(strip))) for strip in strips.values())
        table = FacingTable.nearest([NAMED_HEADINGS.get(direction, 0) for direction in strips])
        self.clips[name] = Clip(name, tracks, tuple(lengths_ms), table, passes=passes, events=events)

    def look(self, name: str, programs: Iterable[Program] = (), actions: Mapping[str, str] = {}) -> Look:
        self.stop_on_errors()
        if not self.clips:
            raise TickfolkError("This describes no animation. Add one, such as `idle`.", self.file)
        if "walk" in self.clips and "walkload" not in self.clips:
            actions = {"walkload": "walk", **actions}
        return Look(name, self.frames, self.clips.values(), programs, actions, sounds=self.sounds)

    def _frames(self, strip: Strip) -> range:
        first, zoom = len(self.frames), self.scale / strip.scale
        height, width = strip.film.pictures[0].shape[:2]
        size = (max(round(width * zoom), 1), max(round(height * zoom), 1))
        self.pixels += size[0] * size[1] * len(strip.film.pictures)
        if self.pixels > MAX_PIXELS or first + len(strip.film.pictures) > MAX_FRAMES:
            raise Fault.of(
                "too-large", f"The look passes {MAX_FRAMES:,} frames or {MAX_PIXELS:,} pixels. Split it."
            )
        x, y = (side * self.scale for side in strip.hotspot)
        points = {"ware": (x - self.ware_hotspot[0] * self.scale, y - self.ware_hotspot[1] * self.scale, 1.0)}
        for i, picture in enumerate(strip.film.pictures):
            body, team = _sized(picture, size), None
            if strip.masks:
                team = team_patch(body, _sized(strip.masks[i], size)[:, :, [0, 0, 0, 3]])
            self.frames.append(Frame(size, Patch.trimmed(body), (x, y), team=team, points=points))
        return range(first, len(self.frames))


def sound_files(stem: Path) -> list[Path]:
    like = re.compile(re.escape(stem.name) + r"((_[0-9]+)?\.(ogg|wav))?", re.IGNORECASE)
    return [path for path in files_in(stem.parent) if like.fullmatch(path.name) and path.suffix]


def _film(files: Sequence[Path]) -> Film:
    film = read_film(files[0]) if len(files) == 1 else read_series(list(files))
    for path, picture in zip(files, film.pictures, strict=False):
        if picture.shape != film.pictures[0].shape:
            raise Fault.of(
                "bad-size", f"{path.name!r} is not the size of {files[0].name!r}. Make them equal."
            )
    return film


def _sized(picture: Pixels, size: tuple[int, int]) -> Pixels:
    if picture.shape[1::-1] == size:
        return picture
    return np.array(Image.fromarray(picture).resize(size, Image.Resampling.LANCZOS))
