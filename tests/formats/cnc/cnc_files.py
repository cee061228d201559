"""Writers of small SHP, PAL and MIX files and of whole mods, for the tests in this folder."""

import struct
from itertools import groupby

from tickfolk.formats.cnc.mix import member_id

CANVAS = (12, 10)
FIRST_DIGIT = 100  # a numbered frame shows its number as two indices from here up, in base 100


def palette():
    """Red and green tell each index apart, but for the usual red house ramp."""
    colours = [(i % 64, i // 64 + 1, 7) for i in range(256)]
    colours[16:32] = [(63 - 3 * i, 0, 0) for i in range(16)]
    return bytes(channel for colour in colours for channel in colour)


def coded(rows):
    out = b""
    for row in rows:
        runs = (bytes(run) if solid else bytes([0, len(list(run))]) for solid, run in groupby(row, bool))
        data = b"".join(runs)
        out += struct.pack("<H", len(data) + 2) + data
    return out


def raw_shp(frames, canvas=CANVAS):
    """`frames` holds (x, y, width, height, flags, data), or None for an empty frame."""
    table, body = b"", b""
    for frame in frames:
        *record, data = frame or (0, 0, 0, 0, 0, b"")
        table += struct.pack("<5H10xI", *record, 8 + 24 * len(frames) + len(body) if frame else 0)
        body += data
    return struct.pack("<4H", 0, *canvas, len(frames)) + table + body


def numbered_shp(count):
    """Each frame is one row: its number, a gap, and one pixel of the house ramp."""
    rows = ([FIRST_DIGIT + n // 100, FIRST_DIGIT + n % 100, 0, 17] for n in range(count))
    return raw_shp([(2, n % CANVAS[1], 4, 1, 3, coded([row])) for n, row in enumerate(rows)])


def number_shown(look, frame):
    """The number drawn on a frame of a numbered SHP, or None if it is empty."""
    pixels = look.frames[frame].body.pixels
    if not pixels.size:
        return None
    high, low = (
        (int(red) >> 2) + 64 * ((int(green) >> 2) - 1) - FIRST_DIGIT for red, green in pixels[0, :2, :2]
    )
    return 100 * high + low


def shown(look, clip, heading=0):
    return [number_shown(look, frame) for frame in look.clips[clip].frames(heading)]


def mix(members, *, listed=False, old_style=False, encoding="cp1252"):
    members = {name: data.encode() if isinstance(data, str) else data for name, data in members.items()}
    if listed:
        members["local mix database.dat"] = bytes(52) + "".join(f"{name}\0" for name in members).encode(
            encoding
        )
    index, body = b"", b""
    for name, data in members.items():
        index += struct.pack("<3I", member_id(name, encoding), len(body), len(data))
        body += data
    return (b"" if old_style else bytes(4)) + struct.pack("<HI", len(members), len(body)) + index + body


def write(folder, files):
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data.encode() if isinstance(data, str) else data)
    return folder


SEQUENCE = {
    "Ready": "0,1,1",
    "Guard": "0,1,1",
    "Prone": "86,1,6",
    "Walk": "8,6,6",
    "FireUp": "164,6,6",
    "Down": "260,2,2",
    "Crawl": "86,6,6",
    "Up": "276,2,2",
    "FireProne": "212,6,6",
    "Idle1": "56,15,0,W",
    "Idle2": "71,14,0,E",
    "Die1": "134,15,0",
    "Die2": "149,15,0",
    "Die3": "0,1,1",
    "Die4": "0,0,0",
}
FRAMES = 584


def mod(folder, runs=None, *, art="", rules="", more_art="", more_rules="", md="", files=None):
    """A sound mod with the one armed soldier GI. `runs` replaces entries of his sequence; None drops one.

    `art` and `rules` are added to his sections, and `more_art` and `more_rules` to the ends of the files.
    `md="md"` names the files as Yuri's Revenge does.
    """
    entries = "".join(f"{key}={value}\n" for key, value in (SEQUENCE | (runs or {})).items() if value)
    standard = {
        f"rules{md}.ini": f"[InfantryTypes]\n1=GI\n[GI]\nStrength=125\nPrimary=Gun\n{rules}\n{more_rules}",
        f"art{md}.ini": f"[GI]\nSequence=GISequence\n{art}\n[GISequence]\n{entries}{more_art}",
        "gi.shp": numbered_shp(FRAMES),
        "unittem.pal": palette(),
    }
    return write(
        folder, {name: data for name, data in (standard | (files or {})).items() if data is not None}
    )
