"""Things made of light: bolts, sparks, the explosion and the brazier's fire. Each is a field of heat."""

import math
from collections.abc import Sequence

import numpy as np

from artwork.arrays import Floats, Pixels
from artwork.joint import Joint
from artwork.model import Model
from artwork.noise import clouds, dice
from artwork.paint import GOLD, IRON, STONE, glow, rgb
from artwork.render import Frame, Stage, render
from artwork.sheet import Sheet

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
BOLT_FACINGS = 16


def _plane(stage: Stage) -> tuple[Floats, Floats]:
    (width, height), (left, top) = stage.cell, stage.hotspot
    x, y = np.meshgrid(np.arange(width) + 0.5 - left, np.arange(height) + 0.5 - top)
    return x, y


def _coloured(heat: Floats, bands: Bands) -> Pixels:
    pixels = np.zeros((*heat.shape, 4), np.uint8)
    for least, colour, alpha in bands:
        pixels[heat > least] = (*rgb(colour), alpha)
    return pixels


def _turned(x: Floats, y: Floats, angle: float) -> tuple[Floats, Floats]:
    return x * math.cos(angle) + y * math.sin(angle), y * math.cos(angle) - x * math.sin(angle)


def _sparks(x: Floats, y: Floats, count: int, distance: float, length: float, width: float) -> Floats:
    heat, random = np.zeros_like(x), dice("sparks", count)
    for spark in range(count):
        along, across = _turned(x, y, (spark + random.uniform(-0.3, 0.3)) * math.tau / count)
        heat = np.maximum(
            heat, 1 - np.hypot((along - distance * random.uniform(0.75, 1)) / length, across / width)
        )
    return heat


def _bolt(name: str, bands: Bands) -> Sheet:
    sheet = Sheet(name, Stage((28, 28), (14, 14)), BOLT_FACINGS)
    x, y = _plane(sheet.stage)
    flight = []
    for facing in range(BOLT_FACINGS):
        along, across = _turned(x, y, facing * math.tau / BOLT_FACINGS)
        for radius, tail in ((4.6, 13), (5.2, 11)):
            heat = 1 - np.hypot(
                along / np.where(along > 0, radius + 1, tail),
                across / radius * (1 - np.minimum(along, 0) / 14),
            )
            flight.append(Frame(_coloured(heat, bands)))
    sheet.add("fly", flight, "fps = 20")
    impact = [
        Frame(
            _coloured(np.maximum(1 - np.hypot(x, y) / core, _sparks(x, y, 7, distance, length, width)), bands)
        )
        for core, distance, length, width in (
            (8, 3, 6, 2.4),
            (6, 7, 5, 2.4),
            (3, 10, 3, 2),
            (0.1, 12, 1.7, 1.5),
        )
    ]
    sheet.add("impact", impact, "fps = 20, loop = false", turns=False)
    return sheet


def bullet() -> Sheet:
    """The hero's blue bolt."""
    return _bolt("bullet", BLUE)


def hunter_bullet() -> Sheet:
    """The hunter's red bolt."""
    return _bolt("hunter_bullet", CRIMSON)


def _fireball(x: Floats, y: Floats, spread: float, size: float, warmth: float, rise: float) -> Floats:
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


def explosion() -> Sheet:
    """A flash, a fireball and a ring of smoke, centred on the hotspot."""
    sheet = Sheet("explosion", Stage((96, 96), (48, 48)))
    x, y = _plane(sheet.stage)
    flash = 1.5 * np.maximum(1 - np.hypot(x, y) / 20, _sparks(x, y, 9, 8, 26, 6))
    heats = [np.where(flash > 0.38, flash, 0)]
    stages = ((16, 12, 1.3), (24, 14, 1.05), (28, 14.5, 0.76), (31, 13, 0.48), (33, 10, 0.27), (35, 6, 0.17))
    for step, (spread, size, warmth) in enumerate(stages):
        embers = _sparks(x, y, 13, min(45, 33 + 4 * step), 7 / (step + 1) + 1, 2.2) * (step < 5)
        heats.append(
            np.maximum(_fireball(x, y, spread, size, warmth, step), np.where(embers > 0.3, embers + 0.2, 0))
        )
    sheet.add("default", [Frame(_coloured(heat, BLAST)) for heat in heats], "fps = 16, loop = false")
    return sheet


def _iron_bowl(stage: Stage) -> Frame:
    model, root = Model(stage.camera), Joint()
    model.blot(root, 9, 9)
    model.cone(root, 7, 6, 3, STONE)
    model.group = "stem"
    model.cone(root.at(z=3), 3.4, 2, 7, IRON)
    model.group = "bowl"
    bowl = model.cone(root.at(z=9), 4, 8.5, 6, IRON).mark(GOLD, lambda x, y, z: z > 4.6)
    bowl.mark(glow("#8c2a2c"), lambda x, y, z: (z > 5.9) & (np.hypot(x, y) < 6.8))
    return render(model, stage)


def brazier() -> Sheet:
    """An iron bowl of fire."""
    sheet, count = Sheet("brazier", Stage((32, 48), (16, 41))), 8
    bowl, (x, y) = _iron_bowl(sheet.stage), _plane(sheet.stage)
    up, frames = -y - 14, []
    for step in range(count):
        phase, climb = step * math.tau / count, np.clip(up / 17, 0, 2)
        licks = np.roll(np.tile(clouds((24, 32), (4, 9), "licks"), (2, 1)), -3 * step, axis=0)
        across = x - 1.8 * climb * np.sin(up / 3 - phase)
        heat = (
            1
            - np.hypot(across / 6.6 * (1 + 0.5 * climb), up / np.where(up > 0, 19, 4.2))
            + 0.42 * licks * np.minimum(climb, 0.9)
        )
        fire = _coloured(heat, FLAMES)
        for ember, column in enumerate((12, 19)):
            fire[15 - (step + 4 * ember) % count * 3 // 2, column + round(math.sin(phase))] = (
                *rgb("#ffc83c"),
                255,
            )
        frames.append(Frame(np.where(fire[..., 3:] > 0, fire, bowl.body), bowl.shadow))
    sheet.add("default", frames, "fps = 11")
    return sheet
