"""GIFs whose frames are partial, opaque or disposed of. ImageMagick's -coalesce gives the same pictures."""

import struct

import numpy as np
import pytest
from support import refusal

import tickfolk as tf

COLORS = {"r": (255, 0, 0, 255), "g": (0, 255, 0, 255), "b": (0, 0, 255, 255), ".": (0, 0, 0, 0)}
KEEP, CLEAR, PREVIOUS = 1, 2, 3


def gif(*frames):
    """One row of 3 pixels. A frame is its left, its pixels and its disposal; it is opaque unless it has a dot."""
    data = (
        b"GIF89a" + struct.pack("<HHBBB", 3, 1, 0x81, 1, 0) + bytes(v for c in COLORS.values() for v in c[:3])
    )
    for left, row, disposal in frames:
        codes = [
            *(code for pixel in row for code in (4, list(COLORS).index(pixel))),
            5,
        ]  # 4 clears, and 5 ends
        packed = sum(code << 3 * i for i, code in enumerate(codes)).to_bytes(3, "little")
        data += b"!\xf9\x04" + struct.pack("<BHBB", disposal << 2 | ("." in row), 5, 3, 0)
        data += b"," + struct.pack("<4HB", left, 0, len(row), 1, 0) + b"\x02\x03" + packed + b"\0"
    return data + b";"


@pytest.mark.parametrize(
    ("frames", "shown"),
    [
        ([(0, "rrr", CLEAR), (0, ".b.", KEEP)], "rrr .b."),
        ([(0, "rrr", KEEP), (0, ".b.", CLEAR), (2, "g", KEEP)], "rrr rbr ..g"),
        ([(0, "r..", KEEP), (1, "bb", CLEAR), (2, "g", KEEP)], "r.. rbb r.g"),
        ([(1, "r", KEEP), (2, "b", KEEP)], ".r. .rb"),
        ([(0, "rrr", PREVIOUS), (0, "b", KEEP), (0, "gg", PREVIOUS), (2, "r", 0)], "rrr b.. gg. b.r"),
        ([(0, "r", CLEAR), (1, "g", 0), (2, "b", 0)], "r.. .g. .gb"),
    ],
)
def test_frames_are_composed_as_in_a_browser(tmp_path, frames, shown):
    (tmp_path / "a.gif").write_bytes(gif(*frames))
    look = tf.load(tmp_path / "a.gif")
    ours = [np.array(look.image(number))[0].tolist() for number in range(len(look.frames))]
    assert ours == [[list(COLORS[pixel]) for pixel in row] for row in shown.split()]


def test_a_missing_trailer_is_no_fault_but_a_cut_frame_or_a_vast_canvas_is(tmp_path):
    data, path = gif((0, "rrr", KEEP), (0, "ggg", KEEP)), tmp_path / "a.gif"
    path.write_bytes(data[:-1])
    assert tf.load(path).clips["default"].durations == [50, 50]
    for damaged, words in (
        (data[:-4], "cut off"),
        (data[:20], "cut off"),
        (gif((40_000, "r", KEEP)), "32,767"),
    ):
        path.write_bytes(damaged)
        assert words in refusal(tf.load, path)
