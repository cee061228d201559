"""One palette for all the frames of a GIF, so that what stands still does not flicker."""

from __future__ import annotations

import numpy as np
from PIL import Image

from tickfolk.art.colors import Rgb
from tickfolk.art.frame import Pixels
from tickfolk.core.inputs import Ints
from tickfolk.view.words import words

_LETTERING = 16  # colours kept for the words
_ART = 255 - _LETTERING
_AT_ONCE = 4096  # colours matched in one go


def of(art: list[Image.Image], paper: Rgb, ink: Rgb) -> Pixels:
    """The art's own colours where there is room for them all, and the shades from paper to ink."""
    pixels = np.concatenate([_distinct(image)[0] for image in art])
    colors = np.unique(pixels, axis=0)
    if len(colors) > _ART:
        reduced = Image.fromarray(pixels[None]).quantize(_ART).convert("RGB")
        colors = _distinct(reduced)[0]
    return np.concatenate([colors, np.linspace(paper, ink, _LETTERING).round()]).astype(np.uint8)


def indexed(image: Image.Image, colors: Pixels) -> Image.Image:
    """Each pixel takes the nearest colour. Pillow's own matching misses even an exact one."""
    distinct, which = _distinct(image)
    parts = np.array_split(distinct.astype(np.int32), len(distinct) // _AT_ONCE + 1)
    nearest = np.concatenate([((part[:, None] - colors) ** 2).sum(axis=2).argmin(axis=1) for part in parts])
    made = Image.frombytes("P", image.size, nearest.astype(np.uint8)[which].tobytes())
    made.putpalette(colors.tobytes())
    return made


def _distinct(image: Image.Image) -> tuple[Pixels, Ints]:
    """Its colours, and which of them each pixel has."""
    rgba = np.asarray(image.convert("RGBA")).reshape(-1, 4)
    _, first, which = np.unique(words(rgba), return_index=True, return_inverse=True)
    return rgba[first, :3], which
