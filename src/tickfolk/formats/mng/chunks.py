"""The chunks that MNG and PNG files are made of."""

from __future__ import annotations

import zlib
from collections.abc import Iterator
from typing import NamedTuple

from tickfolk.core.errors import TickfolkError

SIGNATURE = b"\x8aMNG\r\n\x1a\n"
PNG_SIGNATURE = b"\x89PNG\r\n\x1a\n"
ENDLESS = 0x7FFFFFFF


class Chunk(NamedTuple):
    name: str
    data: bytes
    at: int  # its first byte in the file

    def refusal(self, message: str) -> TickfolkError:
        return TickfolkError(f"The {self.name} chunk at byte {self.at:,} {message}")


def pack(name: str, data: bytes = b"") -> bytes:
    body = name.encode() + data
    return len(data).to_bytes(4) + body + zlib.crc32(body).to_bytes(4)


def unpack(data: bytes) -> Iterator[Chunk]:
    """The chunks after the signature and before MEND, with their checksums tested."""
    at = len(SIGNATURE)
    while True:
        end = at + 8 + int.from_bytes(data[at : at + 4])
        name = data[at + 4 : at + 8]
        if end + 4 > len(data) or not name.isalpha():
            raise TickfolkError(f"The MNG is cut off or damaged at byte {at:,}. Export it again.")
        chunk = Chunk(name.decode(), data[at + 8 : end], at)
        if zlib.crc32(data[at + 4 : end]) != int.from_bytes(data[end : end + 4]):
            raise chunk.refusal("has a bad checksum, so the file is damaged. Export it again.")
        if name == b"MEND":
            return
        yield chunk
        at = end + 4
