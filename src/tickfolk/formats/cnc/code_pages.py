"""The text in a mod. The games take it as bytes, so it is in whatever encoding its author's Windows had."""

from __future__ import annotations

import re

from tickfolk.formats.files import encoding_of

CODE_PAGES = {"cp1252": "Windows-1252", "cp1251": "Windows-1251", "gb18030": "GBK"}

_WORD = re.compile(rb"[\x80-\xff]{3}")  # in another script; a lone accent is too little to judge by


def decode_lines(lines: list[bytes], most_bytes: int | None = None) -> tuple[list[str], str]:
    """Each line as text, cut to `most_bytes` first, and the encoding that they are taken to be in.

    Only lines that are not ASCII are judged, since a few names would be lost among a mod's numbers.
    """
    sample = b"\n".join([b"", *(line for line in lines if not line.isascii()), b""])
    encoding = encoding_of(sample, ["utf-8", *(CODE_PAGES if _WORD.search(sample) else ["cp1252"])])
    return [line[:most_bytes].decode(encoding, "replace") for line in lines], encoding
