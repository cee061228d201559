"""Letters are FreeType's work and differ with its version, and the Pillow that is built here for Pyodide has none.

So labels are drawn in Pillow's bitmap font. This is also a plugin of pytest.
"""

from typing import Any
from unittest import mock

from PIL import ImageFont


class PlainFont(ImageFont.ImageFont):
    def __init__(self, size: int) -> None:
        self._plain = ImageFont.load_default_imagefont()

    def getmask(self, text: Any, *more: Any, **keys: Any) -> Any:
        return self._plain.getmask(text.encode("ascii", "replace"))

    def getbbox(self, text: Any, *more: Any, **keys: Any) -> Any:
        return self._plain.getbbox(text.encode("ascii", "replace"))

    def getlength(self, text: Any, *more: Any, **keys: Any) -> Any:
        return self.getbbox(text)[2]


def pytest_configure() -> None:
    mock.patch.object(ImageFont, "load_default", PlainFont).start()
