"""Writes an infantry SHP, with its shadows, its `Sequence=` section and a palette."""

from __future__ import annotations

import re
import struct
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from tickfolk.art.frame import Frame, Patch, Pixels
from tickfolk.art.look import Look
from tickfolk.core.pictures import check_size
from tickfolk.formats.cnc.palette import COLOURS, HOUSE, UNIT_PALETTE, neutral_palette, read_palette
from tickfolk.formats.cnc.pictures import OPAQUE, SHADOW_DARKNESS
from tickfolk.formats.files import beside, read_bytes
from tickfolk.formats.writers import colors
from tickfolk.formats.writers.frames import check_count, pixel_of, reach
from tickfolk.formats.writers.losses import Written, lost
from tickfolk.formats.writers.sequence import Sequence

_HEADER = struct.Struct("<4H")
_RECORD = struct.Struct("<6H3B5xI")
_CODED_WITH_GAPS = 3
_GAP = re.compile(rb"\0{1,255}")
_SHADOW_INDEX = 1
_ORDINARY = np.array([*range(1, HOUSE.start), *range(HOUSE.stop, COLOURS)])
_HELD = ("shadows", "team colours", "hotspots", "timing by the actor", "uneven boundaries between facings")


def write(look: Look, out: Path, palette: Path | None = None) -> Written:
    """Colours come from `palette`, or else from the unittem.pal beside `out`, or else from a new one."""
    sequence = Sequence(look, out.stem)
    frames = sequence.frames
    check_count(2 * len(frames))
    notes = lost(look, "An SHP", _HELD) + sequence.notes
    files = {out: b"", out.with_suffix(".ini"): sequence.text.encode("cp1252", errors="replace")}
    notes.append(f"Its actions are in {out.stem}.ini: open that to see them, and copy it into the mod's art.")
    rgb = np.concatenate([frame.body.pixels[_solid(frame) & ~_house(frame)[0], :3] for frame in frames])
    there = beside(out, UNIT_PALETTE)
    palette = palette or (there if there.is_file() else None)
    data = read_bytes(palette) if palette else _new_palette(rgb)
    table = read_palette(data, str(palette))
    if not there.exists():
        files[there] = data
    elif read_bytes(there) != data:
        notes.append(f"It is drawn for {palette}, which differs from the {there.name} beside it.")
    if palette is None:
        notes.append(
            f"It has a new {UNIT_PALETTE}. For the game's own colours, name that file with --palette."
        )
    indices = _ORDINARY[colors.nearest(rgb, table[_ORDINARY])]
    if (table[indices] != rgb).any():
        notes.append("Colours are changed to the nearest in the palette.")
    notes += _roundings(frames)
    left, up, right, down = reach(frames)
    width, height = (a + b if 0 <= b - a <= 1 else 2 * max(a, b) for a, b in ((left, right), (up, down)))
    check_size(width, height)
    bodies, shadows, used = [], [], 0
    for frame in frames:
        (house, shade), solid = _house(frame), _solid(frame)
        own = solid & ~house
        body = np.zeros(solid.shape, np.uint8)
        body[own], used = indices[used : used + own.sum()], used + own.sum()
        ramp = table[HOUSE].max(axis=1).astype(np.int32)
        body[solid & house] = HOUSE.start + np.abs(shade[solid & house, None] - ramp).argmin(axis=1)
        x, y = width // 2 - pixel_of(frame)[0], height // 2 - pixel_of(frame)[1]
        bodies.append(Patch.trimmed(body[:, :, None], frame.body.x + x, frame.body.y + y))
        shadow = frame.shadow or Patch(np.zeros((0, 0, 1), np.uint8))
        dark = (shadow.pixels > shadow.pixels.max(initial=0) // 2).astype(np.uint8) * _SHADOW_INDEX
        shadows.append(Patch.trimmed(dark, shadow.x + x, shadow.y + y))
    files[out] = encode(bodies + shadows, (width, height), table)
    return files, notes


def encode(pictures: list[Patch], size: tuple[int, int], table: Pixels) -> bytes:
    """An SHP of patches of palette indices. What lies outside the canvas is cut off."""
    records, coded = [], bytearray()
    start = _HEADER.size + len(pictures) * _RECORD.size
    for patch in pictures:
        if min(patch.x, patch.y) < 0 or (np.add(patch.pixels.shape[1::-1], (patch.x, patch.y)) > size).any():
            patch = Patch.trimmed(patch.within(0, 0, *size))
        indices = patch.pixels[:, :, 0]
        if not indices.size:
            records.append(bytes(_RECORD.size))
            continue
        rows = [_GAP.sub(lambda gap: bytes((0, len(gap[0]))), row.tobytes()) for row in indices]
        data = b"".join(struct.pack("<H", len(row) + 2) + row for row in rows)
        radar = table[indices[indices != 0]].mean(axis=0).astype(np.int64)
        coded += bytes(-len(coded) % 8)
        box = (patch.x, patch.y, *indices.shape[::-1])
        records.append(_RECORD.pack(*box, _CODED_WITH_GAPS, 0, *radar, start + len(coded)))
        coded += data
    return _HEADER.pack(0, *size, len(pictures)) + b"".join(records) + coded


def _solid(frame: Frame) -> NDArray[np.bool_]:
    return frame.body.pixels[:, :, 3] >= colors.HALF


def _house(frame: Frame) -> tuple[NDArray[np.bool_], Pixels]:
    """Which of the body's pixels take the team colour, and how bright they are."""
    body = frame.body
    team = (frame.team or Patch(np.zeros((0, 0, 2), np.uint8))).within(
        body.x, body.y, *body.pixels.shape[1::-1]
    )
    return team[:, :, 1] >= colors.HALF, team[:, :, 0]


def _roundings(frames: list[Frame]) -> list[str]:
    notes = []
    if any(colors.is_translucent(frame.body.pixels) for frame in frames):
        notes.append("An SHP's pixels are solid or clear, so translucent ones become whichever is nearer.")
    if any(f.shadow and not np.isin(f.shadow.pixels, (0, SHADOW_DARKNESS)).all() for f in frames):
        notes.append("Shadows become evenly dark.")
    if any(
        f.team and (f.body.pixels[_house(f)[0], 1:3].any() or (f.team.pixels[:, :, 1] % OPAQUE).any())
        for f in frames
    ):
        notes.append("Pixels that are mostly team colour become the palette's 16 house colours.")
    return notes


def _six_bits(rgb: Pixels) -> Pixels:
    return np.asarray(rgb >> 2 << 2, np.uint8)


def _new_palette(rgb: Pixels) -> bytes:
    """The look's own colours and the house ramp. Places left over get a spread of others."""
    table = neutral_palette()
    own = colors.distinct(_six_bits(colors.choose(_six_bits(rgb), len(_ORDINARY))))[0]
    spread = np.stack(np.meshgrid(*[np.linspace(0, 255, n) for n in (6, 8, 5)]), axis=-1).reshape(-1, 3)
    spare = np.linspace(0, len(spread) - 1, len(_ORDINARY) - len(own)).astype(np.int64)
    table[_ORDINARY] = np.concatenate([own, spread[spare].astype(np.uint8)])
    table[0] = (0, 0, 255)
    return (table >> 2).tobytes()
