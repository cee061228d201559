"""MIX archives, plain or encrypted. Only the index is read until a member is wanted."""

from __future__ import annotations

import struct
import zlib
from dataclasses import dataclass
from pathlib import Path

from tickfolk.core.errors import TickfolkError
from tickfolk.core.limits import MAX_FILE_BYTES
from tickfolk.formats.cnc.code_pages import CODE_PAGES, decode_lines
from tickfolk.formats.files import unreadable
from tickfolk.formats.watching import note

_FLAGS = struct.Struct("<I")
_HEADER = struct.Struct("<HI")  # members, and bytes in the body
_MEMBER = struct.Struct("<3I")  # id, offset in the body, size
_ENCRYPTED = 0x20000
_CHECKSUM_BYTES = 20

# The games' public key, which unwraps the Blowfish key of an archive's index.
_MODULUS = 0x51BCDA086D39FCE4565160D651713FA2E8AA54FA6682B04AABDD0E6AF8B0C1E6D1FB4F3DAA437F15
_EXPONENT = 65537
_WRAPPED_BYTES = 40
_KEY_BYTES = 56
_BLOCK = 8

_NAME_LIST = "local mix database.dat"
_NAME_LIST_HEADER = 52
_CURE = "Pack it again, or restore it from a copy."


class DamagedArchive(TickfolkError):
    """A MIX whose index does not fit its size."""


def member_id(name: str, encoding: str = "cp1252") -> int:
    """The number under which an archive keeps a file name, in any letter case."""
    text = name.encode(encoding, "replace").upper()
    if spare := len(text) % 4:
        text += bytes([spare]) + text[-spare:][:1] * (3 - spare)
    return zlib.crc32(text)


@dataclass(frozen=True, slots=True)
class Span:
    """Bytes on disk: a whole file, or a member, whose `label` then reads `archive.mix!name`."""

    label: str
    path: Path
    start: int
    size: int

    def read(self, at: int = 0, count: int | None = None) -> bytes:
        """`count` bytes from `at`, or all. Fewer come back where the span ends."""
        left = max(self.size - at, 0)
        count = left if count is None else min(count, left)
        if count > MAX_FILE_BYTES:
            raise TickfolkError(f"The file is larger than {MAX_FILE_BYTES:,} bytes. Split it.", self.label)
        note(self.path)
        try:
            with self.path.open("rb") as file:
                file.seek(self.start + at)
                return file.read(count)
        except OSError as error:
            raise TickfolkError(unreadable(error), self.label) from None


class Mix:
    """An archive whose members are all known to lie inside it."""

    def __init__(self, span: Span) -> None:
        self.span = span
        index, self._body = _encrypted_index(span) if _is_encrypted(span) else _plain_index(span)
        self.body_size: int = _HEADER.unpack_from(index)[1]
        self.members = {id_: (at, size) for id_, at, size in _MEMBER.iter_unpack(index[_HEADER.size :])}
        end = self._body + max(map(sum, self.members.values()), default=0)
        if end > span.size:
            raise DamagedArchive(
                f"The MIX is cut off or damaged: a member ends at byte {end:,} of {span.size:,}. {_CURE}",
                span.label,
            )

    def find(self, name: str) -> Span | None:
        """The member of that name."""
        for encoding in ["ascii"] if name.isascii() else [*CODE_PAGES, "utf-8"]:
            if place := self.members.get(member_id(name, encoding)):
                at, size = place
                start = self.span.start + self._body + at
                return Span(f"{self.span.label}!{name}", self.span.path, start, size)
        return None

    def names(self) -> list[str]:
        """The members that the archive's own list names. Most stock archives have no such list."""
        listing = self.find(_NAME_LIST)
        names = decode_lines(listing.read(_NAME_LIST_HEADER).split(b"\0"))[0] if listing else []
        return [name for name in names if name != _NAME_LIST and self.find(name)]


def looks_like_mix(span: Span) -> bool:
    """Whether the sizes in a plain index add up to the file's. An encrypted index is not opened for this."""
    try:
        mix = None if _is_encrypted(span) else Mix(span)
    except TickfolkError:
        return False
    return bool(mix and mix.members and span.size - mix._body - mix.body_size in (0, _CHECKSUM_BYTES))


def _is_encrypted(span: Span) -> bool:
    flags = int.from_bytes(span.read(0, _FLAGS.size), "little")
    return not flags & 0xFFFF and bool(flags & _ENCRYPTED)


def _exactly(span: Span, at: int, count: int) -> bytes:
    if at + count > span.size:
        raise DamagedArchive(
            f"The MIX is cut off or damaged: its index ends at byte {at + count:,} of {span.size:,}. {_CURE}",
            span.label,
        )
    return span.read(at, count)


def _index_size(header: bytes) -> int:
    return _HEADER.size + int(_HEADER.unpack_from(header)[0]) * _MEMBER.size


def _plain_index(span: Span) -> tuple[bytes, int]:
    """The index, and where the body starts. An archive of the old style has no flags."""
    at = 0 if any(span.read(0, 2)) else _FLAGS.size
    size = _index_size(_exactly(span, at, _HEADER.size))
    return _exactly(span, at, size), at + size


def _encrypted_index(span: Span) -> tuple[bytes, int]:
    try:
        from Crypto.Cipher import Blowfish
    except ImportError:
        raise TickfolkError(
            "The MIX is encrypted, and reading it needs pycryptodome. Run: pip install pycryptodome",
            span.label,
        ) from None
    key, at = b"", _FLAGS.size
    while len(key) < _KEY_BYTES:
        wrapped = int.from_bytes(_exactly(span, at, _WRAPPED_BYTES), "little")
        key += pow(wrapped, _EXPONENT, _MODULUS).to_bytes(_WRAPPED_BYTES, "little")[:-1]
        at += _WRAPPED_BYTES
    cipher = Blowfish.new(key[:_KEY_BYTES], Blowfish.MODE_ECB)
    size = _index_size(cipher.decrypt(_exactly(span, at, _BLOCK)))
    padded = size + -size % _BLOCK
    return cipher.decrypt(_exactly(span, at, padded))[:size], at + padded
