"""MNG animations: the subset that sprites are saved in, with a delay for each frame and full alpha."""

from tickfolk.formats.mng.chunks import SIGNATURE
from tickfolk.formats.mng.reader import decode
from tickfolk.formats.mng.writer import encode

__all__ = ["SIGNATURE", "decode", "encode"]
