"""Wares, the things that stand in a workers' yard, and the keep's gate."""

import math
from collections.abc import Callable
from functools import partial
from itertools import pairwise

import numpy as np

from artwork.arrays import Floats, Mask
from artwork.joint import Camera, Joint
from artwork.model import Model
from artwork.noise import scatter
from artwork.paint import GOLD, IRON, RED, STEEL, STONE, TEAM, WOOD, glow, ramp
from artwork.plants import LIME, SUN
from artwork.render import Stage
from artwork.sheet import Sheet

HEARTWOOD = ramp("#b07c48 #dcac6c #f4d498 #fce8b8", 0.3)
RINGS = ramp("#946038 #b88450 #d0a064 #d8ac70", 0.3)
BURLAP = ramp("#94704c #c4a070 #e8cc98 #fcecc0")
WARE = Stage((24, 18), (12, 14), sun=None)


def _still(name: str, stage: Stage, build: Callable[[Model, Joint], None]) -> Sheet:
    sheet = Sheet(name, stage)
    sheet.film("default", lambda model, root, _: build(model, root), [0])
    return sheet


def _timber(model: Model, foot: Joint, radius: float, length: float) -> None:
    """Add a length of trunk that stands on `foot`, sawn at both ends."""

    def sawn(x: Floats, y: Floats, z: Floats) -> Mask:
        return (abs(z - length / 2) > length / 2 - 0.05) & (np.hypot(x, y) < radius - 0.5)

    trunk = model.cone(foot, radius, radius, length, WOOD)
    trunk.grained(
        lambda x, y, z: np.where(sawn(x, y, z), 0.2, -0.5 * scatter(np.arctan2(y, x) * radius, z / 5))
    )
    trunk.mark(HEARTWOOD, sawn).mark(RINGS, lambda x, y, z: sawn(x, y, z) & (np.hypot(x, y) % 2.6 < 1))


def log() -> Sheet:
    """A log, lying across the view."""

    def build(model: Model, root: Joint) -> None:
        _timber(model, root.turn(148).at(-8, 0, 3).turn(pitch=90), 3, 16)
        model.rod(root.at(2, 0, 5), root.at(3.6, 0, 7.6), 1, WOOD)

    return _still("log", WARE, build)


def sack() -> Sheet:
    """A plump sack, tied at the neck."""

    def build(model: Model, root: Joint) -> None:
        body = model.ball(root.at(z=4), (6.6, 4.2, 4.4), BURLAP).cut((0, 0, -1), 3.6)
        body.mark(RINGS, lambda x, y, z: (abs(x - 1.5) < 1.6) & (abs(z) < 1.6))
        model.group = "neck"
        model.cone(root.at(-2, 0, 7.6).turn(pitch=-32), 1.2, 3.2, 3.6, BURLAP).mark(
            RED, lambda x, y, z: z < 1.6
        )

    return _still("sack", WARE, build)


def stone() -> Sheet:
    """A dressed block with a chipped corner."""

    def build(model: Model, root: Joint) -> None:
        block = model.box(root.at(z=4).turn(32), (9, 7, 5.4), STONE).cut((1, 1, 1), 8.6)
        block.grained(lambda x, y, z: np.where(z > 2.6, 0.3, -0.15) - 0.3 * (scatter(x, y + z) > 0.9))

    return _still("stone", WARE, build)


def stump() -> Sheet:
    """What the woodcutter leaves, with a new shoot."""

    def build(model: Model, root: Joint) -> None:
        model.blot(root.at(x=1), 10, 8)
        _timber(model, root, 5.6, 7)
        for yaw in (15, 95, 170):
            model.rod(root.turn(yaw).at(3.5, 0, 2.6), root.turn(yaw).at(8.4, 0, 0.4), 2.4, WOOD, 1.1)
        model.group = "shoot"
        model.rod(root.at(5.5, 1, 3), root.at(8, 1, 8), 0.6, LIME)
        model.ball(root.at(9, 1, 9).turn(pitch=-30), (2.2, 1, 1.3), LIME)

    return _still("stump", Stage((28, 22), (14, 14), sun=SUN), build)


def woodpile() -> Sheet:
    """Nine logs, stacked between stakes."""

    def build(model: Model, root: Joint) -> None:
        root = root.turn(18)
        for row, count in enumerate((4, 3, 2)):
            for number in range(count):
                model.group = f"log {row} {number}"
                end = root.at((number - (count - 1) / 2) * 7, -8 + (number + row) % 2 * 1.6, 3.4 + 6 * row)
                _timber(model, end.turn(90, 90), 3.4, 15)
        model.group = "stakes"
        for x in (-15, 15):
            model.rod(root.at(x, 4), root.at(x, 4, 12), 1, WOOD)

    return _still("woodpile", Stage((44, 36), (21, 26), sun=SUN), build)


def flag() -> Sheet:
    """A pennant in the team's colour, waving from a pole whose foot is the hotspot."""

    def build(model: Model, root: Joint, step: int) -> None:
        model.blot(root.at(x=1), 5.5, 4.5)
        for yaw in (20, 140, 260):
            model.ball(root.turn(yaw).at(2, 0, 0.8), 2, STONE)
        model.group = "pole"
        model.rod(root, root.at(z=29), 1.0, WOOD)
        model.ball(root.at(z=30), 1.8, GOLD)
        model.group = "cloth"
        for column in range(14):
            ripple = column * 0.55 - step * math.tau / 8
            place = root.at(1.5 + column, 0, 22.5 + math.sin(ripple) * min(1.5, column / 4))
            strip = model.box(place, (1, 0.4, 10 - column * 0.5), TEAM)
            strip.grained(
                partial(lambda light, x, y, z: np.full_like(x, light), 0.1 - 0.45 * math.cos(ripple))
            )
            if 2 <= column <= 5:
                strip.mark(GOLD, partial(lambda half, x, y, z: abs(z) < half, 2.8 - abs(column - 3.5)))

    sheet = Sheet("flag", Stage((26, 36), (8, 31), sun=SUN))
    sheet.film("default", build, range(8), "fps = 10")
    return sheet


def gate() -> Sheet:
    """A padlocked ring of bars on a glowing sill. Being round, it suits any turn of the camera."""
    wards = [glow(code) for code in ("#381c38", "#75223e", "#de4a48")]

    def ripple(middle: float, half: float, x: Floats, y: Floats, z: Floats) -> Mask:
        return (abs((np.hypot(x, y) - middle) % 12 - 6) < half) & (np.hypot(x, y) < 13)

    def build(model: Model, root: Joint, step: int) -> None:
        model.blot(root, 17, 17)
        model.group = "sill"
        sill = model.cone(root, 16, 15.4, 2, STONE)
        for ward, half in zip(wards, (7, 2.6, 0.9), strict=True):
            sill.mark(ward, partial(ripple, step * 1.5, half))
        for bar in range(14):
            foot, following = (root.turn(360 * (bar + turn) / 14).at(x=14) for turn in (0, 1))
            near = foot.origin[1] > -1
            model.group, metal = f"bars {near}", STEEL if near else IRON
            model.cone(foot, 1.1, 1.1, 24, metal)
            model.cone(foot.at(z=24), 1.8, 0.2, 5, metal)
            for height in (6, 20):
                model.rod(foot.at(z=height), following.at(z=height), 0.9, IRON)
        model.group = "padlock"
        lock = Joint(axes=model.camera.basis.T).at(0, 1, 30)
        body = model.box(lock, (10, 8, 2), GOLD).grained(lambda x, y, z: -(x + y) / 14)
        model.stamp(lock, ".##. #### .##. .##.", {"#": "#402630"}, body)
        for start, end in pairwise(lock.at(y=-5).turn(-45 * bend).at(x=3.2) for bend in range(5)):
            model.rod(start, end, 1, GOLD)

    sheet = Sheet("gate", Stage((38, 50), (19, 36), Camera(40)))
    sheet.film("default", build, range(8), "fps = 10")
    return sheet
