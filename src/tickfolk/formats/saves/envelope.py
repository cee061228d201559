"""What is round a save or a replay: a signature, two versions, a length and a checksum."""

from __future__ import annotations

import hashlib
import struct
import sys
import zlib

from tickfolk.core.errors import TickfolkError
from tickfolk.core.limits import MAX_SAVE_BYTES

FORMAT = 2  # of the layout. A new one needs a migration, and the old fixtures stay.
RULES = 2  # of the simulation. It grows whenever equal inputs stop giving equal hashes.

SIGNATURE = b"\x89TICKFOLK\r\n\x1a"
_HEAD = struct.Struct("<12sHHQ")
_CHECKSUM_BYTES = 32
_AGAIN = "Use another copy of it."


def seal(body: bytes, rules: int = RULES) -> bytes:
    if len(body) > MAX_SAVE_BYTES:
        raise TickfolkError(
            f"The save would hold over {MAX_SAVE_BYTES:,} bytes. Remove actors, or record less."
        )
    sealed = _HEAD.pack(SIGNATURE, FORMAT, rules, len(body)) + zlib.compress(body, 1)
    return sealed + hashlib.sha256(sealed).digest()


def unseal(data: bytes) -> tuple[bytes, int, int]:
    """The body, and the versions of the format and the rules that it was made under."""
    if not data.startswith(SIGNATURE):
        raise TickfolkError(
            "This is no tickfolk save or replay. Give a file that World.save or --record wrote."
        )
    sealed, checksum = data[:-_CHECKSUM_BYTES], data[-_CHECKSUM_BYTES:]
    if len(sealed) < _HEAD.size or hashlib.sha256(sealed).digest() != checksum:
        raise TickfolkError(f"The file is cut off or damaged: its checksum is wrong. {_AGAIN}")
    _, layout, rules, length = _HEAD.unpack_from(sealed)
    for name, version, newest in (("format", layout, FORMAT), ("rules", rules, RULES)):
        if version > newest:
            raise TickfolkError(
                f"The file has {name} {version}, and this version reads up to {newest}. Upgrade tickfolk."
            )
    if length > MAX_SAVE_BYTES:
        raise TickfolkError(
            f"The file unpacks to {length:,} bytes, past the limit of {MAX_SAVE_BYTES:,}. {_AGAIN}"
        )
    try:
        body = zlib.decompressobj().decompress(sealed[_HEAD.size :], min(length + 1, sys.maxsize))
    except zlib.error:
        body = None
    if body is None or len(body) != length:
        raise TickfolkError(f"The file does not unpack to the length that it states. {_AGAIN}")
    return body, layout, rules
