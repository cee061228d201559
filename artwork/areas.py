"""Effects that show what an attack covers. Each is round on screen and centred on its hotspot."""

import math

import numpy as np

from artwork.arrays import Floats, Pixels
from artwork.heat import BLAST, Bands, coloured, fireball, over, plane, sparks, turned
from artwork.noise import dice
from artwork.render import Frame, Stage
from artwork.sheet import Sheet

RADIUS = 70
STAGE = Stage((144, 144), (72, 72))
POISON: Bands = (
    (0, "#58d048", 22),
    (0.25, "#58d048", 48),
    (0.5, "#6ce048", 82),
    (0.75, "#a4f050", 120),
    (0.95, "#c4ff60", 170),
)
SHOCK: Bands = ((0, "#f8802c", 70), (0.35, "#ffc83c", 150), (0.7, "#fff6c4", 220))
SWEEP: Bands = ((0, "#4c8ce0", 130), (0.2, "#9fdcff", 215), (0.45, "#ffffff", 255))
SLASH_RADIUS, SLASH_HALF_ANGLE, SLASH_FACINGS = 40, 60, 16


def aura() -> Sheet:
    """A ring of poison with curling fumes and bubbles, faint enough to see a crowd through."""
    sheet, count = Sheet("aura", STAGE), 8
    x, y = plane(STAGE)
    depth, angle = RADIUS - np.hypot(x, y), np.arctan2(y, x)

    def picture(phase: float) -> Pixels:
        curl = np.sin(angle * 11 + depth / 3.5 - phase * math.tau)
        fumes = np.where(depth < 1.6, 1, np.clip(0.85 - depth / (27 + 10 * curl), 0.01, 1))
        random = dice("aura")
        for bubble in range(14):
            age = (phase + random.uniform()) % 1
            along, across = turned(x, y + 7 * age, (bubble + random.uniform()) * math.tau / 14)
            away = np.hypot(along - random.uniform(0.55, 0.84) * RADIUS, across)
            fumes = np.where(abs(away - 0.5 - 2.4 * age) < 0.6, 0.8 if age < 0.8 else 0.6, fumes)
        return coloured(fumes * (depth > 0), POISON)

    sheet.add("default", [Frame(picture(step / count)) for step in range(count)], "fps = 10")
    return sheet


def blast() -> Sheet:
    """A grenade's burst: a shock ring that runs out to the radius, round a fireball that soon clears."""
    sheet = Sheet("blast", STAGE)
    x, y = plane(STAGE)
    radius = np.hypot(x, y)

    def ring(reach: float, width: float, strength: float = 1) -> Pixels:
        return coloured((1 - (reach - radius) / width) * strength * (radius < reach), SHOCK)

    flash = 1.5 * np.maximum(1 - radius / 30, sparks(x, y, 11, 12, 40, 8))
    pictures = [over(ring(42, 8), coloured(np.where(flash > 0.38, flash, 0), BLAST))]
    # The fireball's spread, size and warmth, then the ring's reach, width and strength.
    for step, (spread, size, warmth, *shock) in enumerate(
        (
            (24, 17, 1.35, 60, 12, 1),
            (37, 19, 1.1, RADIUS, 12, 1),
            (44, 20, 0.8, RADIUS, 6, 0.9),
            (48, 18, 0.5, RADIUS, 3, 0.6),
            (52, 15, 0.3, RADIUS, 2, 0.3),
            (55, 11, 0.2, 0, 1, 0),
            (58, 7, 0.14, 0, 1, 0),
        )
    ):
        embers = sparks(x, y, 17, min(67, 52 + 4 * step), 8 / (step + 1) + 1, 2.4)
        heat = np.maximum(fireball(x, y, spread, size, warmth, step), np.where(embers > 0.3, embers + 0.2, 0))
        pictures.append(over(ring(*shock), coloured(heat, BLAST)))
    sheet.add("default", [Frame(picture) for picture in pictures], "fps = 20, loop = false")
    return sheet


def _crescent(along: Floats, across: Floats, tail: float, tip: float, width: float) -> Pixels:
    """The part of the sweep from `tail` to `tip`, which are shares of it; it is thickest near the tip."""
    swept = 0.5 - np.degrees(np.arctan2(across, along)) / (2 * SLASH_HALF_ANGLE)
    share = np.clip((swept - tail) / (tip - tail), 0, 1)
    thickness = width * np.sin(math.pi * share**1.6) ** 0.7 + 1e-6
    depth = SLASH_RADIUS - np.hypot(along, across)
    heat = (1 - depth / thickness) * (0.45 + 0.55 * share) * min(1, width / 8)
    return coloured(heat * (depth > 0), SWEEP)


def slash() -> Sheet:
    """A sword's arc of 120 degrees, from the right of its heading to the left. The hotspot is the swordsman's."""
    sheet = Sheet("slash", Stage((84, 84), (42, 42)), SLASH_FACINGS)
    x, y = plane(sheet.stage)
    steps = ((0, 0.45, 11), (0, 0.85, 17), (0, 1, 17), (0.3, 1, 10), (0.6, 1, 4))
    frames = [
        Frame(_crescent(*turned(x, y, facing * math.tau / SLASH_FACINGS), *step))
        for facing in range(SLASH_FACINGS)
        for step in steps
    ]
    sheet.add("default", frames, "fps = 20, loop = false")
    return sheet
