"""Packed sheets with a JSON file, as Aseprite and TexturePacker export them."""

from tickfolk.formats.atlas.reader import claims, read

__all__ = ["claims", "read"]
