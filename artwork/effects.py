"""Things made of light: bolts, sparks, the explosion and the brazier's fire. Each is a field of heat."""

import math

import numpy as np

from artwork.heat import BLAST, BLUE, CRIMSON, FLAMES, Bands, coloured, fireball, over, plane, sparks, turned
from artwork.joint import Joint
from artwork.model import Model
from artwork.noise import clouds
from artwork.paint import GOLD, IRON, STONE, glow, rgb
from artwork.render import Frame, Stage, render
from artwork.sheet import Sheet

BOLT_FACINGS = 16


def _bolt(name: str, bands: Bands) -> Sheet:
    sheet = Sheet(name, Stage((28, 28), (14, 14)), BOLT_FACINGS)
    x, y = plane(sheet.stage)
    flight = []
    for facing in range(BOLT_FACINGS):
        along, across = turned(x, y, facing * math.tau / BOLT_FACINGS)
        for radius, tail in ((4.6, 13), (5.2, 11)):
            heat = 1 - np.hypot(
                along / np.where(along > 0, radius + 1, tail),
                across / radius * (1 - np.minimum(along, 0) / 14),
            )
            flight.append(Frame(coloured(heat, bands)))
    sheet.add("fly", flight, "fps = 20")
    impact = [
        Frame(
            coloured(np.maximum(1 - np.hypot(x, y) / core, sparks(x, y, 7, distance, length, width)), bands)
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


def explosion() -> Sheet:
    """A flash, a fireball and a ring of smoke, centred on the hotspot."""
    sheet = Sheet("explosion", Stage((96, 96), (48, 48)))
    x, y = plane(sheet.stage)
    flash = 1.5 * np.maximum(1 - np.hypot(x, y) / 20, sparks(x, y, 9, 8, 26, 6))
    heats = [np.where(flash > 0.38, flash, 0)]
    stages = ((16, 12, 1.3), (24, 14, 1.05), (28, 14.5, 0.76), (31, 13, 0.48), (33, 10, 0.27), (35, 6, 0.17))
    for step, (spread, size, warmth) in enumerate(stages):
        embers = sparks(x, y, 13, min(45, 33 + 4 * step), 7 / (step + 1) + 1, 2.2) * (step < 5)
        heats.append(
            np.maximum(fireball(x, y, spread, size, warmth, step), np.where(embers > 0.3, embers + 0.2, 0))
        )
    sheet.add("default", [Frame(coloured(heat, BLAST)) for heat in heats], "fps = 16, loop = false")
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
    bowl, (x, y) = _iron_bowl(sheet.stage), plane(sheet.stage)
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
        fire = coloured(heat, FLAMES)
        for ember, column in enumerate((12, 19)):
            fire[15 - (step + 4 * ember) % count * 3 // 2, column + round(math.sin(phase))] = (
                *rgb("#ffc83c"),
                255,
            )
        frames.append(Frame(over(bowl.body, fire), bowl.shadow))
    sheet.add("default", frames, "fps = 11")
    return sheet
