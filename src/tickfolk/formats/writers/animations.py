"""Writes formats that hold one animation and nothing else: GIF, APNG and WebP."""

from __future__ import annotations

import io
from collections.abc import Callable, Sequence
from itertools import accumulate, pairwise
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image

from tickfolk.art.frame import Pixels
from tickfolk.art.look import Look
from tickfolk.core.errors import TickfolkError
from tickfolk.core.pictures import check_size
from tickfolk.formats.film import USUAL_MS
from tickfolk.formats.writers import colors
from tickfolk.formats.writers.frames import Baker, check_count, pixel_of, reach
from tickfolk.formats.writers.losses import Written, lost

Encode = Callable[[list[Pixels], list[float], int], bytes]  # pictures, milliseconds, passes (0 is endless)

_GIF_UNIT_MS, _GIF_SHORTEST_MS = 10, 20  # browsers show anything shorter for a tenth of a second
_GIF_COLORS = 255  # and one that is clear
_LONGEST_MS = 65_535
_WEBP_SIDE = 16_383


def writer(
    title: str, encode: Encode, unit_ms: int = 1, shortest_ms: int = 1
) -> Callable[[Look, Path], Written]:
    """The writer of a format that counts time in `unit_ms`. It plays every facing of every clip in turn."""

    def write(look: Look, out: Path) -> Written:
        pictures, exact, passes = _film(look)
        # So that it cannot drift.
        ends = [round(end / unit_ms) * unit_ms for end in accumulate(exact, initial=0)]
        lengths: list[float] = [min(max(b - a, shortest_ms), _LONGEST_MS) for a, b in pairwise(ends)]
        notes = lost(look, title)
        if (tracks := sum(clip.facings for clip in look.clips.values())) > 1:
            notes.append(
                f"{title} holds one animation, so the look's {tracks} clips and facings play in turn, unnamed. "
                "Choose one with --clip and --heading."
            )
        if lengths != exact:
            notes.append(
                f"Durations are rounded to {unit_ms} ms, from {shortest_ms} ms to {_LONGEST_MS:,} ms."
            )
        if any(np.array_equal(a, b) for a, b in pairwise(pictures)):
            notes.append("Equal frames in a row may be stored as one longer frame.")
        return {out: encode(pictures, lengths, passes)}, notes

    return write


def write_gif(look: Look, out: Path) -> Written:
    files, notes = writer("A GIF", encode_gif, _GIF_UNIT_MS, _GIF_SHORTEST_MS)(look, out)
    shown = {number for clip in look.clips.values() for track in clip.tracks for number in track.frames}
    bodies = [look.frames[number].body.pixels for number in shown]
    if any(map(colors.is_translucent, bodies)):
        notes.append("A GIF's pixels are solid or clear, so translucent ones become whichever is nearer.")
    if any(len(colors.distinct(body[body[:, :, 3] >= colors.HALF, :3])[0]) > _GIF_COLORS for body in bodies):
        notes.append(f"A GIF's frame has {_GIF_COLORS} colours, so some are changed.")
    return files, notes


def _film(look: Look) -> tuple[list[Pixels], list[float], int]:
    """The pictures share a canvas, on which their hotspots meet."""
    baker = Baker(look)
    numbers: list[int] = []
    lengths: list[float] = []
    first, *others = look.clips.values()
    alone = not others and first.facings == 1
    passes = first.passes if alone else 0
    for clip in look.clips.values():
        steps = clip.cycle()
        if passes and clip.direction.startswith("pingpong"):  # it may stop at either end
            check_count(count := clip.steps_in(passes))
            steps, passes = [steps[i % len(steps)] for i in range(count)], 1
        for facing in range(clip.facings):
            track = baker.track(clip, facing)
            numbers += [track[step] for step in steps]
            lengths += [clip.lengths_ms[step] or USUAL_MS for step in steps]
    frames = [baker.frames[number] for number in numbers]
    left, up, right, down = reach(frames)
    check_size(left + right, up + down, len(frames))
    corners = [(x - left, y - up) for x, y in map(pixel_of, frames)]
    pictures = [f.body.within(*at, left + right, up + down) for f, at in zip(frames, corners, strict=True)]
    return pictures, lengths, passes


def encode_gif(pictures: list[Pixels], lengths_ms: list[float], passes: int) -> bytes:
    repeats = {} if passes == 1 else {"loop": max(passes - 1, 0)}
    images = [_paletted(picture) for picture in pictures]
    return _saved(images, "GIF", lengths_ms, disposal=2, transparency=0, optimize=False, **repeats)


def encode_apng(pictures: list[Pixels], lengths_ms: list[float], passes: int) -> bytes:
    return _saved([Image.fromarray(picture) for picture in pictures], "PNG", lengths_ms, loop=passes)


def encode_webp(pictures: list[Pixels], lengths_ms: list[float], passes: int) -> bytes:
    if (side := max(pictures[0].shape)) > _WEBP_SIDE:
        raise TickfolkError(f"A WebP has up to {_WEBP_SIDE:,} pixels a side, not {side:,}. Write a .png.")
    images = [Image.fromarray(picture) for picture in pictures]
    return _saved(images, "WEBP", lengths_ms, loop=passes, lossless=True, background=(0, 0, 0, 0))


def _saved(images: Sequence[Image.Image], sort: str, lengths_ms: list[float], **settings: Any) -> bytes:
    file = io.BytesIO()
    duration = [int(ms) for ms in lengths_ms] if images[1:] else int(lengths_ms[0])
    images[0].save(file, sort, save_all=True, append_images=images[1:], duration=duration, **settings)
    return file.getvalue()


def _paletted(picture: Pixels) -> Image.Image:
    solid = picture[:, :, 3] >= colors.HALF
    rgb = picture[solid, :3]
    palette = colors.choose(rgb, _GIF_COLORS)
    indices = np.zeros(solid.shape, np.uint8)
    indices[solid] = 1 + colors.nearest(rgb, palette)
    image = Image.fromarray(indices)
    taken = {tuple(color) for color in palette.tolist()}
    clear = next(color for blue in range(256) if (color := (255, 0, 255 - blue)) not in taken)
    image.putpalette(bytes(clear) + palette.tobytes())
    image.info["transparency"] = 0
    return image
