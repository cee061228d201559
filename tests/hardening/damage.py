"""Damage that keeps enough of a file's shape to get deep into its reader."""

import re
import zlib
from contextlib import suppress

import msgspec
from hardening.damaged_saves import damage_value

_EDGES = [0, 1, -1, 2, 7, 255, 256, 361, 32_767, 65_535, 65_536, 10**6, 2**31 - 1, -(2**31), 2**40, 2**63 - 1]
_NUMBERS = [*map(str, _EDGES), "9" * 30, "9" * 5000, "1e308", "1e-300", "0.5", "-0.0", "nan", "inf", "²", ""]
_WORDS = ["", ".", "..", "\0", "\\u0000", "é", "x" * 300, "*", "{", "a.png", "a.look.toml", "0s", "9999999s"]
_SHAPES = ["[]", "{}", "[[]]", "true", "null", '""', "[" * 3000, "(" * 3000, "-" * 3000]
_VALUES = [*_EDGES, None, True, 0.5, float("nan"), 1e308, "", "x", b"", bytes(8), [], [0], {}, {"kind": 0}]


def damaged(data, random):
    """`data` with one change, of a sort that suits it."""
    try:
        body = msgspec.msgpack.decode(data)
    except (msgspec.DecodeError, ValueError, RecursionError):
        body = None
    if isinstance(body, dict):
        if random.random() < 0.7:
            with suppress(
                LookupError, TypeError, ValueError, AttributeError
            ):  # of a body that is damaged already
                damage_value(body, random)
                return msgspec.msgpack.encode(body)
        return msgspec.msgpack.encode(_tree(body, random))
    return _bytes(data, random) if b"\0" in data[:16] or not data else _text(data, random)


def _text(data, random):
    lines = data.split(b"\n")
    pattern, choices = random.choice(
        [
            *[(rb"-?\d+(\.\d+)?", _NUMBERS)] * 3,
            (rb'(?<=")[\w.#]+(?=")|(?<==)\w+', _WORDS),
            (rb'\[[^][]*\]|\{[^{}]*\}|"[^"]*"|\d+', _SHAPES),
            (rb"\w+", re.findall(r"\w+", data.decode("latin-1"))),
            (rb".*\n", ["", random.choice(lines).decode("latin-1") + "\n"]),
        ]
    )
    places = list(re.finditer(pattern, data))
    if not places or not choices:
        return _bytes(data, random)
    place = random.choice(places)
    return data[: place.start()] + random.choice(choices).encode() + data[place.end() :]


def _bytes(data, random, aligned=False):
    width = random.choice([4, 8] if aligned else [1, 2, 4])
    at = random.randrange(len(data) + 1)
    if random.random() < 0.05:
        return data[:at]
    at = max(0, min(at - at % width * aligned, len(data) - width))
    order = "little" if aligned else random.choice(["little", "big"])
    return data[:at] + (random.choice(_EDGES) % 256**width).to_bytes(width, order) + data[at + width :]


def _tree(node, random):
    if isinstance(node, dict | list) and node and random.random() < 0.95:
        keys = list(node) if isinstance(node, dict) else range(len(node))
        key = random.choice(
            [*keys, *(k for k in keys if k in ("state", "columns", "steps") for _ in range(4))]
        )
        if random.random() < 0.03:
            del node[key]
        else:
            node[key] = _tree(node[key], random)
        return node
    if isinstance(node, bytes) and random.random() < 0.95:
        return _bytes(node, random, aligned=True)
    return random.choice(_EDGES if isinstance(node, int | float) and random.random() < 0.8 else _VALUES)


def with_right_checksums(data):
    """A PNG or MNG whose chunks pass their CRC again. Other files are left alone."""
    if not data.startswith((b"\x89PNG", b"\x8aMNG")):
        return data
    mended, at = bytearray(data), 8
    while (end := at + 8 + int.from_bytes(data[at : at + 4])) + 4 <= len(data):
        mended[end : end + 4] = zlib.crc32(data[at + 4 : end]).to_bytes(4)
        at = end + 4
    return bytes(mended)
