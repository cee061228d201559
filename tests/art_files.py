"""Small files made for the importers' tests, and ways to compare pictures."""

import struct
import zlib

import numpy as np

RED, GREEN, BLUE, CLEAR = (255, 0, 0, 255), (0, 255, 0, 255), (0, 0, 255, 255), (0, 0, 0, 0)


def seen(image):
    """A picture's pixels, with no colour under alpha 0."""
    pixels = np.array(image.convert("RGBA"))
    pixels[pixels[:, :, 3] == 0] = 0
    return pixels


def rows(image):
    return [[tuple(pixel) for pixel in row] for row in seen(image).tolist()]


def chunk(sort, data):
    return struct.pack("<IH", len(data) + 6, sort) + data


def text(name):
    return struct.pack("<H", len(name.encode())) + name.encode()


def layer(name="layer", flags=1, sort=0, level=0, blend=0, opacity=255):
    tileset = bytes(4) if sort == 2 else b""
    return chunk(0x2004, struct.pack("<3H4xHB3x", flags, sort, level, blend, opacity) + text(name) + tileset)


def cel(index, pixels, x=0, y=0, z=0, opacity=255):
    pixels = np.array(pixels, np.uint8)
    head = struct.pack("<HhhBHh5xHH", index, x, y, opacity, 2, z, pixels.shape[1], len(pixels))
    return chunk(0x2005, head + zlib.compress(pixels.tobytes()))


def tags(*each):
    """Each is a name, its first and last frame, its direction and its repeat."""
    body = b"".join(struct.pack("<HHBH10x", *numbers) + text(name) for name, *numbers in each)
    return chunk(0x2018, struct.pack("<H8x", len(each)) + body)


def slices(name, *keys):
    """Each key is a frame, a box and perhaps a pivot."""
    body = b"".join(struct.pack(f"<{len(key)}i", *key) for key in keys)
    return chunk(0x2022, struct.pack("<II4x", len(keys), 2 * (len(keys[0]) > 5)) + text(name) + body)


def aseprite(path, frames, size=(1, 1), flags=1, bits=32, lengths=None):
    """`frames` has a list of chunks for each frame."""
    body = b""
    for chunks, ms in zip(frames, lengths or [100] * len(frames), strict=True):
        data = b"".join(chunks)
        body += struct.pack("<I3H2xI", len(data) + 16, 0xF1FA, len(chunks), ms, 0) + data
    path.write_bytes(
        struct.pack("<I5HI110x", len(body) + 128, 0xA5E0, len(frames), *size, bits, flags) + body
    )
    return path


def strip(path, count, *chunks, lengths=None):
    """Frames of 2 by 1 pixels, whose left pixel has the frame's number as its red."""
    frames = [[cel(0, [[(number, 9, 9, 255), CLEAR]])] for number in range(count)]
    frames[0] = [layer(), *chunks, *frames[0]]
    return aseprite(path, frames, (2, 1), lengths=lengths)
