"""A look's frames as its clips show them, for formats that know nothing of mirroring or hotspots."""

from __future__ import annotations

import io
import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from PIL import Image

from tickfolk.art.clip import Clip
from tickfolk.art.frame import Frame, Patch, Pixels
from tickfolk.art.look import Look
from tickfolk.art.program import Program
from tickfolk.core.errors import TickfolkError
from tickfolk.core.limits import MAX_FRAMES
from tickfolk.core.pictures import check_size

Rect = tuple[int, int, int, int]  # left, top, width, height
_GAP = 1  # between packed frames, so that filtering does not mix them


class Baker:
    """`frames` starts as the look's own, and grows by those that a clip flips or gives another hotspot."""

    def __init__(self, look: Look) -> None:
        self.frames = list(look.frames)
        self._made: dict[object, int] = {}

    def track(self, clip: Clip, facing: int) -> list[int]:
        """Numbers in `frames`, as the track is written."""
        track = clip.tracks[facing]
        hotspots = clip.hotspots or (None,) * len(track.frames)
        return [self._number(n, at, track.mirrored) for n, at in zip(track.frames, hotspots, strict=True)]

    def _number(self, number: int, hotspot: tuple[float, float] | None, mirrored: bool) -> int:
        frame = self.frames[number]
        if not mirrored and hotspot in (None, frame.hotspot):
            return number
        if (key := (number, hotspot, mirrored)) not in self._made:
            frame = replace(frame, hotspot=hotspot or frame.hotspot)
            self._made[key] = len(self.frames)
            self.frames.append(_flipped(frame) if mirrored else frame)
            check_count(len(self.frames))
        return self._made[key]


def check_count(frames: int) -> None:
    if frames > MAX_FRAMES:
        raise TickfolkError(f"It would take {frames:,} frames; the most is {MAX_FRAMES:,}. Choose a --clip.")


def _flipped(frame: Frame) -> Frame:
    width = frame.size[0]

    def flip(patch: Patch) -> Patch:
        return Patch(patch.pixels[:, ::-1], width - patch.x - patch.pixels.shape[1], patch.y)

    return Frame(
        frame.size,
        flip(frame.body),
        (width - frame.hotspot[0], frame.hotspot[1]),
        frame.shadow and flip(frame.shadow),
        frame.team and flip(frame.team),
        {name: (width - x, y, depth) for name, (x, y, depth) in frame.points.items()},
        {name: (width - x - wide, y, wide, tall) for name, (x, y, wide, tall) in frame.boxes.items()},
    )


def pixel_of(frame: Frame) -> tuple[int, int]:
    """The hotspot, in whole pixels."""
    return round(frame.hotspot[0]), round(frame.hotspot[1])


def reach(frames: Sequence[Frame]) -> Rect:
    """How far the canvases go left, up, right and down from their hotspots."""
    spots = [(pixel_of(frame), frame.size) for frame in frames]
    left, up = (max(spot[i] for spot, _ in spots) for i in (0, 1))
    right, down = (max(size[i] - spot[i] for spot, size in spots) for i in (0, 1))
    return left, up, right, down


def bounds(*patches: Patch | None) -> Rect:
    """The rectangle round the patches; one pixel if they are all empty."""
    drawn = [patch for patch in patches if patch and patch.pixels.size]
    if not drawn:
        return 0, 0, 1, 1
    left, top = min(p.x for p in drawn), min(p.y for p in drawn)
    right, bottom = max(p.x + p.pixels.shape[1] for p in drawn), max(p.y + len(p.pixels) for p in drawn)
    return left, top, right - left, bottom - top


def pack(pictures: Sequence[Pixels]) -> tuple[Pixels, list[tuple[int, int]]]:
    """A roughly square sheet, and where each picture lies on it. Equal pictures share a place."""
    keys = [(picture.shape, picture.tobytes()) for picture in pictures]
    distinct = dict(zip(keys, pictures, strict=True))
    area = sum((len(p) + _GAP) * (p.shape[1] + _GAP) for p in distinct.values())
    width = max(math.isqrt(area) + 1, *(p.shape[1] for p in pictures))
    places = {}
    x = y = right = bottom = 0
    for key, picture in sorted(distinct.items(), key=lambda item: -len(item[1])):
        if x + picture.shape[1] > width:
            x, y = 0, bottom + _GAP
        places[key] = (x, y)
        right, bottom = max(right, x + picture.shape[1]), max(bottom, y + len(picture))
        x += picture.shape[1] + _GAP
    check_size(right, bottom)
    sheet = np.zeros((bottom, right, pictures[0].shape[2]), np.uint8)
    for key, (x, y) in places.items():
        sheet[y : y + key[0][0], x : x + key[0][1]] = distinct[key]
    return sheet, [places[key] for key in keys]


def png(pixels: Pixels) -> bytes:
    """Of 1 channel (grey), 2 (grey and alpha) or 4."""
    file = io.BytesIO()
    Image.fromarray(pixels[:, :, 0] if pixels.shape[2] == 1 else pixels).save(file, "PNG")
    return file.getvalue()


def plain(number: float) -> float:
    """A number to write: whole if it can be."""
    return int(number) if number == int(number) else float(number)


def clip_of(look: Look, name: str) -> Clip | None:
    """The clip that a name plays first, through any action and any nested programs."""
    found = look.find(name)
    while isinstance(found, Program) and found.nested:
        found = look.programs[found.play]
    return look.clips[found.play] if isinstance(found, Program) else found
