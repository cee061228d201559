"""PAL files: the 256 colours that an SHP's indices stand for."""

from __future__ import annotations

import numpy as np

from tickfolk.art.frame import Pixels
from tickfolk.core.errors import TickfolkError

UNIT_PALETTE = "unittem.pal"
ANIMATION_PALETTE = "anim.pal"
COLOURS = 256
HOUSE = slice(16, 32)  # the ramp of a unit palette that takes the player's colour

_PALETTE_BYTES = 3 * COLOURS
_BRIGHTEST = 63
_RAMP = 16
_CURE = "Use a game palette such as unittem.pal, or save this one as PAL (Westwood)."


def read_palette(data: bytes, file: str) -> Pixels:
    """The colours as [index, channel], with 8 bits to a channel."""
    if len(data) != _PALETTE_BYTES:
        raise TickfolkError(f"The palette has {len(data):,} bytes, not {_PALETTE_BYTES}. {_CURE}", file)
    values = np.frombuffer(data, np.uint8).reshape(COLOURS, 3)
    if values.max() > _BRIGHTEST:
        index = int(np.argmax(values.max(axis=1) > _BRIGHTEST))
        raise TickfolkError(
            f"Colour {index} is {tuple(values[index].tolist())}, but channels end at {_BRIGHTEST}. {_CURE}",
            file,
        )
    return (values << 2 | values >> 4).astype(np.uint8)


def neutral_palette() -> Pixels:
    """Greys in ramps from light to dark, as game palettes are laid out, and the usual red house ramp."""
    colours = np.zeros((COLOURS, 3), np.uint8)
    colours[:] = np.tile(np.linspace(220, 40, _RAMP), COLOURS // _RAMP)[:, None]
    colours[HOUSE] = np.linspace((255, 0, 0), (32, 0, 0), _RAMP)
    return colours


def has_house_ramp(colours: Pixels) -> bool:
    """Whether this is a unit palette, going by its pure red ramp."""
    return bool(colours[HOUSE, 0].all() and not colours[HOUSE, 1:].any())
