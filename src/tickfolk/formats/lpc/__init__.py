"""Character sheets of the Liberated Pixel Cup. They carry no data, so they are told by their layout."""

from tickfolk.formats.lpc.reader import fits, read

__all__ = ["fits", "read"]
