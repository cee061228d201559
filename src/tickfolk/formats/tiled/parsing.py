"""Runs pytiled-parser, and words its failures."""

from __future__ import annotations

import base64
import codecs
import io
import re
import zlib
from collections.abc import Callable
from contextlib import redirect_stdout, suppress
from pathlib import Path
from typing import TypeVar
from xml.etree.ElementTree import ParseError

from pytiled_parser import UnknownFormat

from tickfolk.core.errors import TickfolkError
from tickfolk.core.limits import MAX_CELLS
from tickfolk.formats.files import missing, read_bytes
from tickfolk.formats.tiled.typed import misfits

T = TypeVar("T")

_PACKED = re.compile(
    rb'(?:>\s*|"data"\s*:\s*")((?:H4sI|e[AFJN])[A-Za-z0-9+/\\]{64,}=*)'
)  # gzip or zlib, in base64
_ANY_HEADER = 32 + zlib.MAX_WBITS
_PIECE = 1 << 20
_CURE = "Open it in Tiled 1.2 or later, and save it again."
_FAILURES = (
    ValueError,
    LookupError,
    TypeError,
    AttributeError,
    ArithmeticError,
    RuntimeError,
    AssertionError,
)


def _unpacked_bytes(data: bytes, most: int) -> int:
    """Counts up to just past `most`, keeping nothing: the parser unpacks with no limit. It reports any damage."""
    count = 0
    for blob in _PACKED.findall(data):
        with suppress(ValueError, zlib.error):
            unpacker, rest = zlib.decompressobj(_ANY_HEADER), base64.b64decode(blob)
            while rest and not unpacker.eof and count <= most:
                count += len(unpacker.decompress(rest, _PIECE))
                rest = unpacker.unconsumed_tail
    return count


def parsed(parse: Callable[[Path, str], T], path: Path) -> T:
    """A map or a tileset."""
    data = read_bytes(path)
    if not data.strip():
        raise TickfolkError("The file is empty. Save it again from Tiled.", path)
    encoding = "utf-16" if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) else "utf-8-sig"
    if re.search(rb"<data>\s*<(tile|chunk)", data):
        raise TickfolkError(
            "Its tile layer format is XML, which is not supported. Set it to CSV in Tiled.", path
        )
    if re.search(rb"<imagelayer[^>]*/>", data):
        raise TickfolkError("An image layer has no image. Give it one, or remove it.", path)
    if _unpacked_bytes(data, 4 * MAX_CELLS) > 4 * MAX_CELLS:
        raise TickfolkError(f"Its layers hold over {MAX_CELLS:,} tiles. Split the map.", path)
    try:
        with redirect_stdout(io.StringIO()):  # the parser prints when it meets a template's tileset
            found = parse(path, encoding)
        if misfit := next(misfits(found), None):
            raise ValueError(misfit)
        return found
    except FileNotFoundError as error:
        raise TickfolkError(
            f"A file that it needs is missing. {missing(Path(error.filename))}", path
        ) from None
    except ParseError as error:
        raise TickfolkError(f"It, or a file that it names, is not XML: {error}. {_CURE}", path) from None
    except (*_FAILURES, UnknownFormat, OSError, EOFError, zlib.error) as error:
        cause = error.__context__ if isinstance(error, UnknownFormat) and error.__context__ else error
        if "zstd" in str(cause):
            message = "Its layers are packed with Zstandard. Run `pip install zstd`, or choose zlib in Tiled."
        elif "parse_color" in str(cause):
            message = (
                "A colour, such as that of a property, is empty or damaged. Pick one in Tiled, or remove it."
            )
        else:
            what = f"{cause} is missing" if isinstance(cause, KeyError) else cause
            message = f"It, or a file that it names, cannot be read: {what}. {_CURE}"
        raise TickfolkError(message, path) from None
