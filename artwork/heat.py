"""Fields of heat over a frame, and the bands of colour that turn them into fire, sparks and smoke."""

import math
from collections.abc import Sequence

import numpy as np

from artwork.arrays import Floats, Pixels, Triple
from artwork.noise import clouds, dice
from artwork.paint import rgb
from artwork.render import Stage

Bands = Sequence[tuple[float, str, int]]
"""The least heat, colour and alpha of each band, from cool to hot."""

BLUE: Bands = ((0.05, "#3c92dc", 90), (0.28, "#2a7ce0", 255), (0.46, "#7ff0ff", 255), (0.68, "#ffffff", 255))
CRIMSON: Bands = (
    (0.05, "#e0304a", 90),
    (0.28, "#c81e48", 255),
    (0.46, "#ff7a4a", 255),
    (0.68, "#fff4d0", 255),
)
FLAMES: Bands = (
    (0.05, "#c8382e", 255),
    (0.24, "#f8802c", 255),
    (0.46, "#ffc83c", 255),
    (0.72, "#fff6c4", 255),
)
BLAST: Bands = (
    (0.02, "#4c4058", 130),
    (0.12, "#7a6470", 150),
    (0.24, "#c8402e", 190),
    (0.38, "#f8802c", 215),
    (0.56, "#ffc83c", 230),
    (0.78, "#fff2a8", 240),
    (1.0, "#ffffff", 245),
)


def plane(stage: Stage) -> tuple[Floats, Floats]:
    (width, height), (left, top) = stage.cell, stage.hotspot
    x, y = np.meshgrid(np.arange(width) + 0.5 - left, np.arange(height) + 0.5 - top)
    return x, y


def coloured(heat: Floats, bands: Bands) -> Pixels:
    pixels = np.zeros((*heat.shape, 4), np.uint8)
    for least, colour, alpha in bands:
        pixels[heat > least] = (*rgb(colour), alpha)
    return pixels


def turned(x: Floats, y: Floats, angle: float) -> tuple[Floats, Floats]:
    return x * math.cos(angle) + y * math.sin(angle), y * math.cos(angle) - x * math.sin(angle)


def sparks(x: Floats, y: Floats, count: int, distance: float, length: float, width: float) -> Floats:
    heat, random = np.zeros_like(x), dice("sparks", count)
    for spark in range(count):
        along, across = turned(x, y, (spark + random.uniform(-0.3, 0.3)) * math.tau / count)
        heat = np.maximum(
            heat, 1 - np.hypot((along - distance * random.uniform(0.75, 1)) / length, across / width)
        )
    return heat


def fireball(x: Floats, y: Floats, spread: float, size: float, warmth: float, rise: float) -> Floats:
    heat, random = np.zeros_like(x), dice("fireball")
    rough = clouds((x.shape[0], x.shape[1]), (16, 16), "billows")
    for puff in range(17):
        ring = 1.0 if puff < 10 else 0.52 if puff < 16 else 0.0
        angle = puff * math.tau / (10 if puff < 10 else 6) + random.uniform(-0.2, 0.2)
        distance, radius = spread * ring * random.uniform(0.85, 1.05), size * random.uniform(0.8, 1.15)
        # The middle burns out first, which leaves a ring of smoke.
        radius *= 1 - (1 - ring) * max(0, 1 - warmth * 1.7)
        across, down = x - distance * math.cos(angle), y + rise - distance * math.sin(angle) * 0.9
        inside = np.hypot(across, down) + rough * 1.3 < radius
        lit = 1 - np.hypot(across + radius * 0.15, down + radius * 0.25) / (radius * 1.3 + 1) + rough * 0.07
        heat = np.where(inside, np.maximum(0.03, warmth * (0.3 + 0.62 * lit + 0.36 * (1 - ring))), heat)
    return heat


def blaze(stage: Stage, fires: Sequence[Triple], phase: float, drift: float = 0) -> Floats:
    """Flames from each (x, y, radius), leaning right by `drift`. They repeat as `phase` goes from 0 to 1."""
    x, y = plane(stage)
    heat = np.zeros_like(x)
    for number, (left, top, size) in enumerate(fires):
        for lick in range(4):
            age = (phase + lick / 4 + number * 0.37) % 1
            radius = size * (1 - 0.72 * age)
            waver = math.sin(lick * 2.4 + number * 1.7 + age * 3) * size * 0.6
            across, down = x - left - (waver + drift) * age, y - top + age * size * 2.5
            glow = 1 - np.hypot(across, down / np.where(down < 0, 1.8, 1)) / radius
            heat += (np.maximum(glow, 0) * (1 - 0.45 * age)) ** 2
    return np.sqrt(heat)


def over(*layers: Pixels) -> Pixels:
    """Lay pictures on one another, the first at the back; any pixel that is not clear replaces."""
    picture = layers[0]
    for layer in layers[1:]:
        picture = np.where(layer[..., 3:] > 0, layer, picture)
    return picture
