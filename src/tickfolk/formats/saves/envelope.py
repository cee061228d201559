"""What is round a save or a replay: a signature, two versions, a length and a checksum."""

from __future__ import annotations

import hashlib
import struct
import zlib

from tickfolk.core.errors import TickfolkError
from tickfolk.core.limits import MAX_SAVE_BYTES

FORMAT = 1  # of the layout. A new one needs a migration, and the old fixtures stay.
RULES = 1  # of the simulation. It grows whenever equal inputs stop giving equal hashes.

SIGNATURE = b"\x89TICKFOLK\r\n\x1a"
_HEAD = struct.Struct("<12sHHQ")
_CHECKSUM_BYTES = 32
_AGAIN = "Use another copy of it."


def seal(body: bytes) -> bytes:
    if len(body) > MAX_SAVE_BYTES:
        raise TickfolkError(
            f"The save would hold over {MAX_SAVE_BYTES:,} bytes. Remove actors, or record less."
        )
    sealed = _HEAD.pack(SIGNATURE, FORMAT, RULES, len(body)) + zlib.compress(body, 1)
    return sealed + hashlib.sha256(sealed).digest()


def unseal(data: bytes) -> tuple[bytes, int]:
    """The body, and the version of the rules that it was made under."""
    if not data.startswith(SIGNATURE):
        raise TickfolkError(
            "This is no tickfolk save or replay. Give a file that World.save or --record wrote."
        )
    sealed, checksum = data[:-_CHECKSUM_BYTES], data[-_CHECKSUM_BYTES:]
    if len(sealed) < _HEAD.size or hashlib.sha256(sealed).digest() != checksum:
        raise TickfolkError(f"The file is cut off or damaged: its checksum is wrong. {_AGAIN}")
    _, layout, rules, length = _HEAD.unpack_from(sealed)
    if layout > FORMAT:
        raise TickfolkError(
            f"The file has format {layout}, and this version reads up to {FORMAT}. Upgrade tickfolk."
        )
    if length > MAX_SAVE_BYTES:
        raise TickfolkError(
            f"The file unpacks to {length:,} bytes, past the limit of {MAX_SAVE_BYTES:,}. {_AGAIN}"
        )
    try:
        body = zlib.decompressobj().decompress(sealed[_HEAD.size :], length + 1)
    except zlib.error:
        body = None
    if body is None or len(body) != length:
        raise TickfolkError(f"The file does not unpack to the length that it states. {_AGAIN}")
    return body, rules
