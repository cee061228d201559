"""Colour ramps: one colour becomes an outline and four tones, cooler in shade and warmer in light."""

import colorsys
from dataclasses import dataclass

Rgb = tuple[int, int, int]

OUTLINE, DEEP, SHADE, BASE, LIGHT = range(5)
COOL_HUE = 0.72
WARM_HUE = 0.14
INK = "#2a1c30"


def rgb(code: str) -> Rgb:
    """Read "#rrggbb"."""
    return int(code[1:3], 16), int(code[3:5], 16), int(code[5:7], 16)


def mix(first: Rgb, second: Rgb, share: float) -> Rgb:
    """Blend `share` of the second colour into the first."""
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(first, second, strict=True))
    return red, green, blue


def _shifted(colour: Rgb, towards: float, turn: float, saturate: float, value: float) -> Rgb:
    hue, saturation, brightness = colorsys.rgb_to_hsv(*(channel / 255 for channel in colour))
    gap = (towards - hue + 0.5) % 1 - 0.5
    hue = (hue + max(-turn, min(turn, gap))) % 1
    shifted = colorsys.hsv_to_rgb(hue, min(1, max(0, saturation + saturate)), min(1, brightness * value))
    red, green, blue = (round(channel * 255) for channel in shifted)
    return red, green, blue


@dataclass(frozen=True)
class Paint:
    """A surface's colours, indexed by OUTLINE, DEEP, SHADE, BASE and LIGHT.

    `relief` scales how strongly the light models the surface; `team` puts it in the team mask.
    """

    tones: tuple[Rgb, ...]
    relief: float = 1.0
    team: bool = False


def paint(code: str, relief: float = 1.0) -> Paint:
    """Build a hue-shifted ramp around a base colour."""
    base = rgb(code)
    deep = _shifted(base, COOL_HUE, 0.055, 0.12, 0.58)
    shade = _shifted(base, COOL_HUE, 0.025, 0.07, 0.80)
    light = _shifted(base, WARM_HUE, 0.025, -0.10, 1.18)
    return Paint((mix(deep, rgb(INK), 0.72), deep, shade, base, light), relief)


def ramp(codes: str, relief: float = 1.0, team: bool = False) -> Paint:
    """Take four chosen tones, darkest first, separated by spaces."""
    tones = tuple(rgb(code) for code in codes.split())
    return Paint((mix(tones[0], rgb(INK), 0.78), *tones), relief, team)


def glow(code: str) -> Paint:
    """A colour that gives its own light, so has no shading."""
    colour = rgb(code)
    return Paint((mix(colour, rgb(INK), 0.72), colour, colour, colour, colour), 0.0)


TEAM = ramp("#77727c #b0aaac #e6e0d6 #fffcf2", team=True)
SKIN = ramp("#b86c5c #e8a07c #fcc9a0 #ffd9b4", 0.7)
TAN_SKIN = ramp("#96523f #c98058 #e8a672 #f2b884", 0.7)
BROWN_SKIN = ramp("#6e3c2c #a0623e #c48650 #d49860", 0.7)
LINEN = ramp("#948ca8 #cfc8d2 #f7f1e6 #ffffff")
STEEL = ramp("#474c6c #727fa0 #a9b8cc #e9f3f7", 1.2)
IRON = ramp("#26263c #3b3e58 #575e7a #8590a8", 1.1)
GOLD = ramp("#8f5424 #cf8a2c #f4c243 #fff09a", 1.1)
STRAW = ramp("#9a6432 #cf9a44 #eec765 #fbe592")
LEATHER = ramp("#402630 #60382f #865235 #a87044")
WOOD = ramp("#4d2f2b #724630 #9a6a3e #bf9056")
STONE = ramp("#55546e #7b7c90 #a3a4ac #c9c8c2")
RED = ramp("#75223e #ad2f42 #de4a48 #f87f62")
