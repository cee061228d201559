"""Reads picture files, still or animated, as RGBA arrays."""

from __future__ import annotations

import io
import struct
import warnings
from pathlib import Path

from PIL import Image, UnidentifiedImageError

from tickfolk.core.errors import TickfolkError
from tickfolk.core.limits import MAX_PIXELS
from tickfolk.core.pictures import check_size
from tickfolk.formats import gif, unsupported
from tickfolk.formats.files import read_bytes
from tickfolk.formats.film import Film, film_of

ENDINGS = (".png", ".apng", ".gif", ".webp", ".mng", ".bmp", ".jpg", ".jpeg", ".tga")
_FORMATS = ("PNG", "WEBP", "BMP", "JPEG", "TGA")
_SIGNATURES = (b"\x89PNG", b"\x8aMNG", b"GIF8", b"\xff\xd8\xff")


def is_picture(path: Path) -> bool:
    head = read_bytes(path, 12)
    is_bitmap = head.startswith(b"BM") and b"\0" in head  # text may begin so too
    return head.startswith(_SIGNATURES) or is_bitmap or head[8:] == b"WEBP" or path.suffix.lower() == ".tga"


def read_film(path: Path, embedded: bytes | None = None) -> Film:
    """A still, a GIF, an APNG, an MNG or a WebP. Sizes are checked before anything is decoded.

    `embedded` is a picture that the file at `path` holds within it.
    """
    data = read_bytes(path) if embedded is None else embedded
    try:
        if data.startswith(b"\x8aMNG"):
            from tickfolk.formats import mng

            return mng.decode(data)
        if data.startswith(b"GIF8"):
            return gif.decode(data)
        if (
            data.startswith(b"\x89PNG") and data[12:16] == b"IHDR"
        ):  # Pillow fills an APNG's canvas on opening it
            check_size(*struct.unpack_from(">II", data, 16))
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", Image.DecompressionBombWarning)
            return film_of(Image.open(io.BytesIO(data), formats=_FORMATS))
    except TickfolkError as error:
        raise TickfolkError(error.message, path) from None
    except UnidentifiedImageError:
        message = "This is not a picture, or its start is damaged. Save it as PNG, GIF or WebP."
        raise TickfolkError(unsupported.refusal(path) or message, path) from None
    except Image.DecompressionBombError:
        raise TickfolkError(f"The picture has over {MAX_PIXELS:,} pixels. Make it smaller.", path) from None
    except (
        OSError,
        ValueError,
        TypeError,
        SyntaxError,
        EOFError,
        IndexError,
        OverflowError,
        struct.error,
    ) as error:
        raise TickfolkError(f"The picture is damaged or cut off ({error}). Export it again.", path) from None
