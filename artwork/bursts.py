"""Brief effects that play once: a splash, puffs, a gout of flame, a spark and a cloud of gas."""

import math
from collections.abc import Iterable

import numpy as np

from artwork.arrays import Pixels
from artwork.heat import BLAST, FLAMES, Bands, blaze, coloured, fireball, over, plane, sparks, turned
from artwork.joint import Joint
from artwork.model import Model
from artwork.noise import dice
from artwork.paint import GOLD, IRON, STEEL, Paint, rgb
from artwork.render import Frame, Stage, render
from artwork.sheet import Sheet

WATER: Bands = ((0.02, "#3c84c8", 255), (0.2, "#8fd8f4", 255), (0.45, "#ffffff", 255))
RIPPLE: Bands = ((0.05, "#bfeaf8", 150), (0.5, "#ffffff", 220))
DUST: Bands = ((0.02, "#948ca8", 200), (0.42, "#cfc8d2", 240), (0.6, "#f7f1e6", 255), (0.8, "#ffffff", 255))
SPARK: Bands = ((0.05, "#f8802c", 255), (0.25, "#ffc83c", 255), (0.5, "#ffffff", 255))


def _once(name: str, stage: Stage, pictures: Iterable[Pixels], fps: int = 15) -> Sheet:
    sheet = Sheet(name, stage)
    sheet.add("default", [Frame(picture) for picture in pictures], f"fps = {fps}, loop = false")
    return sheet


def splash() -> Sheet:
    """A plume, drops and rings; the hotspot is on the water."""
    stage, count = Stage((48, 48), (24, 37)), 12
    x, y = plane(stage)

    def picture(age: float) -> Pixels:
        random, rings = dice("splash"), np.zeros_like(x)
        for radius in (6 + 15 * age, 22 * age - 8):
            rings = np.maximum(rings, (1 - abs(np.hypot(x, y * 2.2) - radius) / 2) * (1.2 - age))
        spray, rise = np.zeros_like(x), math.sin(min(1, age * 1.45) * math.pi)
        for lean, height in ((0, 27), (-0.5, 16), (0.5, 17), (-1.2, 8), (1.2, 8)) if rise > 0.1 else ():
            up = -y / (height * rise)
            width = (4.6 - abs(lean)) * np.sqrt(np.clip(1 - up, 0.001, 1))
            jet = 1 - abs(x - lean * (4 - y * (0.4 + age))) / width
            spray = np.maximum(spray, jet * (up < 1) * (y < 2 - abs(x) / 5))
        for drop in range(11):
            flight = age * random.uniform(1.05, 1.4)
            across, peak = (drop - 5) * 3.6 * flight, random.uniform(22, 34) * (1 - abs(drop - 5) / 11)
            if flight < 1:
                away = np.hypot(x - across, y + 4 * peak * flight * (1 - flight))
                spray = np.maximum(spray, 1 - away / (2.7 - flight))
        return over(coloured(rings, RIPPLE), coloured(spray, WATER))

    return _once("splash", stage, (picture((step + 1) / (count + 1)) for step in range(count)))


def gibs() -> Sheet:
    """A puff of dust and stars that leaves a helmet and a pair of boots; the hotspot is on the ground."""
    stage, count = Stage((56, 56), (28, 47), sun=None), 14
    x, y = plane(stage)
    star = Paint((rgb("#cf8a2c"), *[GOLD.tones[4]] * 4))

    def picture(step: int) -> Pixels:
        model, root, age = Model(stage.camera), Joint(), step / (count - 1)
        for side in (-1, 1):
            model.cone(root.at(side * 2.6), 1.7, 1.9, 4.4, IRON)
            model.ball(root.at(side * 3.4, 1.4, 1), (2.2, 2.2, 1.4), IRON)
        model.group, flight = "helmet", min(1, age * 1.15)
        hat = root.at(12 * flight, 3, 20 * (1 - flight) + 100 * flight * (1 - flight)).turn(
            pitch=360 * flight
        )
        model.ball(hat, (5.2, 5.2, 4.6), STEEL).cut((0, 0, -1), 0)
        model.ball(hat, (6.2, 6.2, 0.9), STEEL)
        for number in range(5 if 0 < step < 8 else 0):
            place = (
                Joint(axes=stage.camera.basis.T).at(y=-14, z=20).turn(72 * number - 18).at(x=11 + 1.4 * step)
            )
            for arm in (0, 90):
                model.ball(place.turn(arm + 25 * step), (2.8 - step / 5, 0.7, 0.7), star)
        size = 7.5 * math.sin(math.pi * min(1, 0.28 + age * 0.85))
        cloud = fireball(x, y + 11, 6 + 11 * age**0.6, size, 0.95 - 0.5 * age, 7 * age) * (size > 1)
        things, dust = render(model, stage).body, coloured(cloud, DUST)
        bang = coloured(sparks(x, y + 12, 9, 6, 15, 5) * (step == 0), SPARK)
        return (
            over(things, dust, bang)
            if step < 2
            else over(dust, np.where((y > -9)[..., None] & (dust[..., 3:] > 0), dust, things))
        )

    return _once("gibs", stage, map(picture, range(count)))


def flame() -> Sheet:
    """A gout that swells, lifts and burns out; the hotspot is its root."""
    stage = Stage((32, 44), (16, 35))
    sizes = (3.5, 5.5, 7, 7.6, 7.2, 6, 4.6, 3.2, 2)

    def picture(step: int, size: float) -> Pixels:
        lift = max(0, step - 3) ** 1.6
        fires = [(0, -2 - lift, size), (-size * 0.7, -lift, size * 0.6), (size * 0.7, -lift, size * 0.6)]
        heat = blaze(stage, fires, step / 6)
        return coloured(heat * 0.8, FLAMES) if step < 7 else coloured(heat * 0.3, BLAST)

    return _once("flame", stage, (picture(step, size) for step, size in enumerate(sizes)))


def spark() -> Sheet:
    """A bullet's strike, centred on the hotspot."""
    stage = Stage((20, 20), (10, 10))
    x, y = plane(stage)
    steps = ((4, 2, 4, 1.8), (3, 4.5, 3.4, 1.7), (0.1, 6.5, 2.2, 1.4), (0.1, 8, 1.2, 1.1))
    heats = (np.maximum(1 - np.hypot(x, y) / core, sparks(x, y, 6, *rays)) for core, *rays in steps)
    return _once("spark", stage, (coloured(heat, SPARK) for heat in heats))


def gas() -> Sheet:
    """A green puff, centred on the hotspot, that grows and fades for a second."""
    stage, count = Stage((36, 36), (18, 18)), 15
    x, y = plane(stage)

    def picture(age: float) -> Pixels:
        alpha, growth = round(230 * (1 - age**2)), age**0.5
        tones = ((0.02, "#3f8a48"), (0.45, "#6cbc40"), (0.62, "#a4e050"), (0.82, "#dcf88c"))
        cloud = fireball(*turned(x, y, age * 0.9), 1.5 + 8 * growth, 2 + 3.6 * growth, 0.9 - 0.35 * age, 0)
        return coloured(cloud, [(least, colour, alpha) for least, colour in tones])

    return _once("gas", stage, (picture(step / count) for step in range(count)))


def puff() -> Sheet:
    """A quarter of a second of dust where a small enemy fell; the hotspot is on the ground."""
    stage = Stage((32, 32), (16, 22))
    x, y = plane(stage)

    def picture(spread: float, size: float, alpha: int) -> Pixels:
        dust = np.zeros_like(x)
        for lobe in range(6):
            angle, radius = lobe * math.tau / 6 + 0.4, size * (1, 0.78)[lobe % 2]
            across, down = x - spread * math.cos(angle), y + 6 - spread * math.sin(angle)
            lit = 1.05 - np.hypot(across + radius / 4, down + radius / 3) / radius * 0.62
            dust = np.where(np.hypot(across, down) < radius, lit, dust)
        return coloured(dust, [(least, colour, alpha) for least, colour, _ in DUST])

    steps = ((2.5, 4, 255), (5.5, 5, 240), (8.5, 4.2, 210), (10.5, 3, 170), (12, 1.8, 120))
    return _once("puff", stage, (picture(*step) for step in steps), fps=20)


def shellburst() -> Sheet:
    """A cannonball's burst, about 24 pixels in radius and centred on the hotspot."""
    stage = Stage((56, 56), (28, 28))
    x, y = plane(stage)
    flash = 1.5 * np.maximum(1 - np.hypot(x, y) / 13, sparks(x, y, 7, 7, 15, 4))
    steps = ((9, 7, 1.05, 0), (13, 7.5, 0.8, 0), (16, 6.5, 0.5, 1), (18, 5, 0.28, 2), (19, 3.4, 0.12, 3))
    heats = [np.where(flash > 0.38, flash, 0), *(fireball(x, y, *step) for step in steps)]
    return _once("shellburst", stage, (coloured(heat, BLAST) for heat in heats), fps=20)
