"""Text as pictures: outlined, so that it reads on any ground."""

from __future__ import annotations

import unicodedata
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from io import BytesIO
from os import PathLike, fspath
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from tickfolk.art import colors
from tickfolk.art.frame import Frame, Patch
from tickfolk.core import inputs
from tickfolk.core.errors import TickfolkError

if TYPE_CHECKING:
    from PIL import Image

INK = (20, 20, 28)
USUAL_SIZE, LEAST_SIZE, MOST_SIZE = 13, 4, 256
_UNSEEN = ("Mn", "Me", "Cf")  # the categories of accents, joiners and the like
_WHITE = (255, 255, 255)
MOST_LETTERS = 1000
_NO_LETTER = "\U0010ffff"  # no font has it, so it shows what the font draws for those that it lacks

Letter = tuple[Frame, int, int]  # and where its hotspot goes


@dataclass(frozen=True, slots=True)
class Label:
    """Text to show over a sprite. `size` is in pixels of the screen, and `font` is a TrueType or OpenType file."""

    text: str
    color: colors.Color = "white"
    size: int = USUAL_SIZE
    font: str | PathLike[str] | None = None

    def __post_init__(self) -> None:
        if not isinstance(self.text, str):
            raise TickfolkError(f"A label's text is {self.text!r}. Give a string.")
        if not isinstance(self.font, str | PathLike | None):
            raise TickfolkError(f"A label's font is {self.font!r}. Give the path of a .ttf or .otf file.")
        object.__setattr__(self, "color", colors.rgb(self.color, "A label's color"))
        object.__setattr__(self, "size", inputs.whole(self.size, "A label's size", LEAST_SIZE, MOST_SIZE))
        object.__setattr__(self, "font", font := None if self.font is None else fspath(self.font))
        font_of(self.size, font)

    @property
    def _packed(self) -> int:
        return colors.packed(self.color, "color")


@lru_cache(64)
def font_of(size: int, path: Any = None) -> Any:
    from PIL import ImageFont

    try:
        if path is None:
            return ImageFont.load_default(size)
        # By name, it would search the system.
        return ImageFont.truetype(BytesIO(Path(path).read_bytes()), size)
    except (OSError, ValueError, TypeError) as error:
        raise TickfolkError(f"Cannot read it as a font: {error}. Name a .ttf or .otf file.", path) from None


def outline_of(size: int) -> int:
    return 1 + size // 20


def lettering(words: str, color: colors.Rgb, size: int, font: Any = None) -> Image.Image:
    """Text in one picture, which starts at its top left."""
    from PIL import Image, ImageDraw

    outline, face = outline_of(size), font_of(size, font)
    ruler = ImageDraw.Draw(Image.new("L", (1, 1)))
    _, _, right, bottom = ruler.multiline_textbbox((outline, outline), words, face, stroke_width=outline)
    image = Image.new("RGBA", (int(right) + 1, max(int(bottom), size + 3 * outline) + 1), (*INK, 0))
    ImageDraw.Draw(image).multiline_text(
        (outline, outline), words, color, face, stroke_width=outline, stroke_fill=INK
    )
    return image


class Alphabet:
    """The letters of one font and size, in white. Each is drawn once, so changing text costs no memory."""

    def __init__(self, size: int, font: Any) -> None:
        self._size, self._font = size, font
        self._face = font_of(size, font)
        self._line = size + 3 * outline_of(size)
        self._lacking = self._shape(_NO_LETTER)
        self._box = self._drawn_box()
        self._known: dict[str, list[tuple[Frame, int]]] = {}

    def laid_out(self, text: str) -> list[Letter]:
        """Lines are centred, and the last ends at (0, 0)."""
        text = text if len(text) <= MOST_LETTERS else text[:MOST_LETTERS] + "..."
        lines = unicodedata.normalize("NFC", text).splitlines()
        letters: list[Letter] = []
        for number, line in enumerate(lines, -len(lines)):
            run = [letter for character in line for letter in self._letters(character)]
            x = -sum(advance for _, advance in run) // 2
            for frame, advance in run:
                letters += [(frame, x, number * self._line)] * bool(frame.body.pixels.size)
                x += advance
        return letters

    def _letters(self, character: str) -> list[tuple[Frame, int]]:
        """One that the font lacks is shown without its accents, or else as a box."""
        from PIL import Image

        if character not in self._known:
            bare = [
                c for c in unicodedata.normalize("NFKD", character) if unicodedata.category(c) not in _UNSEEN
            ]
            choices = [[" "]] if character.isspace() else [[character], bare]
            self._known[character] = [self._box]
            with suppress(
                OSError, ValueError, StopIteration, Image.DecompressionBombError
            ):  # a damaged letter too
                shown = next(choice for choice in choices if all(map(self._has, choice)))
                self._known[character] = list(map(self._drawn, shown))
        return self._known[character]

    def _has(self, character: str) -> bool:
        is_odd = unicodedata.category(character) in ("Cc", "Cs")
        return character == " " or (not is_odd and self._shape(character) not in (None, self._lacking))

    def _shape(self, character: str) -> bytes | None:
        try:
            return bytes(self._face.getmask(character))
        except OSError:
            return None

    def _drawn(self, character: str) -> tuple[Frame, int]:
        """After a space, so that what overhangs to the left is kept."""
        image, outline = lettering(" " + character, _WHITE, self._size, self._font), outline_of(self._size)
        hotspot = outline + round(self._face.getlength(" ")), 0
        frame = Frame(image.size, Patch.trimmed(np.asarray(image)), hotspot)
        return frame, round(self._face.getlength(character)) + outline

    def _drawn_box(self) -> tuple[Frame, int]:
        width, height = self._size // 3 + 5, self._size * 3 // 4 + 3
        pixels = np.full((height, width, 4), (*INK, 255), np.uint8)
        pixels[1:-1, 1:-1, :3] = _WHITE
        pixels[2:-2, 2:-2, :3] = INK
        return Frame((width, height), Patch(pixels), (0, height - self._size - 2)), width
