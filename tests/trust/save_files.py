"""Takes saves and replays apart and seals them again, by the layout that docs/saves.md gives."""

import hashlib
import struct
import zlib
from pathlib import Path

import msgspec
import numpy as np

from tickfolk.formats.saves import envelope

FIXTURES = Path(__file__).parent / "fixtures"


def sealed(content, layout=envelope.FORMAT, rules=envelope.RULES):
    data = envelope.SIGNATURE + struct.pack("<HHQ", layout, rules, len(content)) + zlib.compress(content, 1)
    return data + hashlib.sha256(data).digest()


def body_of(path):
    return msgspec.msgpack.decode(envelope.unseal(path.read_bytes())[0])


def rewritten(path, change=lambda body: None, to=None, **versions):
    """The file with its body or its versions changed, and a right checksum."""
    _, layout, rules = envelope.unseal(path.read_bytes())
    body = body_of(path)
    change(body)
    (to or path).write_bytes(
        sealed(msgspec.msgpack.encode(body), **{"layout": layout, "rules": rules} | versions)
    )
    return to or path


def numbers(*values):
    return np.array(values, "<i8").tobytes()


def for_all(body, column, value):
    """Give every actor of a body of format 2 a number, or a label if that is in a list."""
    count = len(body["state"]["columns"]["serial"]) // 8
    body["state"]["columns"][column] = (
        {"labels": value, "picks": bytes(8 * count)} if isinstance(value, list) else numbers(value) * count
    )
