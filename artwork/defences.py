"""What guards the valley: three towers, a wall, the castle and a ballista.

Each building fills its cells as seen from above, and has its hotspot in their middle.
"""

import math

import numpy as np

from artwork.arrays import Triple
from artwork.buildings import TIMBER, courses
from artwork.guns import BORE, CAMERA, ENAMEL, Shot, muzzle_flash
from artwork.joint import Joint
from artwork.model import Model
from artwork.paint import GOLD, IRON, LINEN, STEEL, STONE, STRAW, WOOD, glow, ramp
from artwork.plants import SUN
from artwork.render import Stage
from artwork.rig import SIDES
from artwork.scenery import CRYSTAL
from artwork.sheet import Sheet
from artwork.solid import Solid
from artwork.tiles import TILE

DEEP = TILE / float(CAMERA.basis[1, 1])  # the depth of ground that shows as one cell
ASHLAR = ramp("#5c5870 #8c8898 #bcb8b8 #e4e0d4")
TOWER = Stage((60, 68), (30, 48), CAMERA, SUN)
LOOSED = (0, 0.1, 0.45, 0.8)  # how far a bow is drawn, in each step after a shot


def block(model: Model, foot: Joint, size: Triple) -> Solid:
    """Add a box of masonry that stands on `foot`, with a light top and darker courses on its face."""
    top = size[2] / 2
    return model.box(foot.at(z=top), size, ASHLAR).grained(
        lambda x, y, z: np.where(z > top - 0.01, 0.2, courses(x, z + top, 8, 5.4) - 0.3)
    )


def _drum(model: Model, foot: Joint, radius: float, height: float) -> Solid:
    return model.cone(foot, radius + 1, radius, height, ASHLAR).grained(
        lambda x, y, z: np.where(z > height - 0.01, 0, courses(np.arctan2(y, x) * radius, z, 7, 5.4))
    )


def _plinth(model: Model) -> Joint:
    """Add the slab that shows a tower's cell, and return its top. It never turns."""
    model.group = "plinth"
    model.box(Joint().at(z=1.5), (TILE - 3, DEEP - 7, 3), STONE).grained(
        lambda x, y, z: np.where(z > 1.49, courses(x, y, 10, 10.2) * 0.9, -0.5)
    )
    model.group = "tower"
    return Joint().at(0, 3, 3)


def _crossbow(model: Model, pivot: Joint, drawn: float) -> None:
    model.group = "bow"
    model.rod(pivot.at(x=-9), pivot.at(x=9), 1.7, TIMBER)
    for side in SIDES:
        elbow, tip = pivot.at(7.5 - drawn, side * 6), pivot.at(5 - 3.5 * drawn, side * (12 - drawn))
        model.rod(pivot.at(x=8), elbow, 1.6, ENAMEL)
        model.rod(elbow, tip, 1.6, ENAMEL, 1)
        model.ball(tip, 1.3, GOLD)
        model.rod(tip, pivot.at(4 - 11 * drawn, 0, 1.5), 0.5, LINEN)
    if drawn == 1:
        model.group = "quarrel"
        model.rod(pivot.at(-6, 0, 2), pivot.at(10, 0, 2), 0.8, STRAW)
        model.tube(pivot.at(10, 0, 2), 2.2, 0.2, 5, STEEL)
    model.points["muzzle"] = pivot.at(14, 0, 2).origin


def _arrow_tower(model: Model, root: Joint, drawn: float) -> None:
    foot = _plinth(model)
    _drum(model, foot, 9.5, 21).mark(BORE, lambda x, y, z: (abs(x) < 1.2) & (abs(z - 7) < 4))
    model.group = "platform"
    model.cone(foot.at(z=20), 11, 13.5, 5, WOOD).grained(
        lambda x, y, z: np.where(np.hypot(x, y) < 11.5, -0.5 * (x % 4 < 1), -0.5 * (z < 4.9))
    )
    _crossbow(model, root.moved_to(foot.at(z=29).origin), drawn)


def arrow_tower() -> Sheet:
    """A slim tower with a great crossbow that turns."""
    sheet = Sheet("arrow_tower", TOWER, facings=16, true_aim=True)
    sheet.film("idle", _arrow_tower, [1.0])
    sheet.film("shoot", _arrow_tower, LOOSED, "fps = 16, loop = false")
    return sheet


def _cannon_tower(model: Model, root: Joint, shot: Shot) -> None:
    recoil, flash = shot
    foot = _plinth(model)
    drum = _drum(model, foot, 13, 14).mark(ENAMEL, lambda x, y, z: abs(z - 10.5) < 1.6)
    drum.mark(TIMBER, lambda x, y, z: np.hypot(x, y) < 10)
    for merlon in range(8):
        model.box(foot.turn(45 * merlon + 22.5).at(11.8, 0, 15), (3, 5, 4), ASHLAR)
    model.group, breech = "barrel", root.moved_to(foot.at(z=21).origin).at(x=-4 - recoil)
    model.ball(breech, 5.6, IRON)
    model.tube(breech, 5.6, 4, 16, IRON).mark(GOLD, lambda x, y, z: abs(z - 4) < 1)
    model.tube(breech.at(x=15), 4.6, 5, 3, GOLD).mark(BORE, lambda x, y, z: np.hypot(x, y) < 3.3)
    muzzle_flash(model, breech.at(x=18), flash)


def cannon_tower() -> Sheet:
    """A squat bastion with a black gun that turns."""
    sheet = Sheet("cannon_tower", TOWER, facings=16, true_aim=True)
    sheet.film("idle", _cannon_tower, [(0, 0)])
    sheet.film("shoot", _cannon_tower, [(1, 5), (4, 3), (2, 0)], "fps = 14, loop = false")
    return sheet


def _frost_tower(model: Model, _: Joint, step: tuple[float, float]) -> None:
    """`step` is the crystal's turn, and how brightly it flares."""
    turn, flare = step
    foot = _plinth(model)
    _drum(model, foot, 10, 11)
    model.cone(foot.at(z=11), 10, 12, 3, ENAMEL).mark(glow("#bff4ff"), lambda x, y, z: np.hypot(x, y) < 8)
    for yaw in range(45, 360, 90):
        model.rod(foot.turn(yaw).at(10.5, 0, 13), foot.turn(yaw).at(12, 0, 21), 2, LINEN, 0.6)
    model.group, heart = "crystal", foot.at(z=33 + math.sin(math.radians(4 * turn)))
    crystal = model.box(heart.turn(turn).scaled(1 + flare / 6), (20, 20, 36), CRYSTAL)
    crystal.grained(lambda x, y, z: np.full_like(x, flare + 0.1))
    for yaw in np.radians(range(0, 360, 90)):
        for side in SIDES:
            crystal.cut((math.cos(yaw), math.sin(yaw), side * 0.38), 6.6)
    model.points["muzzle"] = heart.origin


def frost_tower() -> Sheet:
    """A crystal that spins above a basin of ice. It has one facing."""
    sheet = Sheet("frost_tower", TOWER)
    sheet.film("idle", _frost_tower, [(turn, 0) for turn in range(0, 90, 15)], "fps = 8")
    sheet.film("shoot", _frost_tower, [(15, 1.2), (45, 0.7), (75, 0.3)], "fps = 14, loop = false")
    return sheet


def wall_block() -> Sheet:
    """One cell of battlement, which joins its neighbours on any side."""

    def build(model: Model, root: Joint, _: int) -> None:
        top = block(model, root, (TILE - 1, DEEP - 1.5, 13))
        top.mark(STONE, lambda x, y, z: (abs(x) < 11) & (abs(y) < 17))
        top.grained(
            lambda x, y, z: np.where(
                z > 6.49, -0.5 * (courses(x, y, 11, 11) < -0.5) * (abs(x) < 11), courses(x, z, 8, 5.4) - 0.3
            )
        )
        model.group = "merlons"
        for x in SIDES:
            for y in SIDES:
                block(model, root.at(x * 11, y * 17.5, 13), (8, 11, 5))

    sheet = Sheet("wall_block", Stage((44, 52), (18, 32), CAMERA, SUN))
    sheet.film("idle", build, [0])
    return sheet


def _turret(model: Model, foot: Joint, radius: float, height: float) -> None:
    model.group = f"turret {foot.origin}"
    _drum(model, foot, radius, height).mark(
        glow("#ffd977"), lambda x, y, z: (abs(x) < 1.6) & (abs(z - height + 15) < 3.5)
    )
    model.cone(foot.at(z=height), radius + 2.5, 0.5, radius * 2.4, ENAMEL).grained(
        lambda x, y, z: -0.45 * (z % 6 < 1.3)
    )
    model.ball(foot.at(z=height + radius * 2.4), 1.8, GOLD)


def _castle(model: Model, root: Joint, phase: float) -> None:
    half = 1.5 * DEEP - 13
    block(model, root, (76, 2 * half, 8)).mark(WOOD, lambda x, y, z: z > 3.99)
    for side in SIDES:
        model.group = f"curtain {side}"
        block(model, root.at(x=side * 37), (9, 2 * half, 28))
        block(model, root.at(y=side * half), (76, 11, 28))
        for merlon in range(-3, 4):
            block(model, root.at(merlon * 9, side * (half + 3), 28), (5, 5, 5))
            block(model, root.at(side * 40, merlon * 14, 28), (4, 7, 5))
        for row in SIDES:
            _turret(model, root.at(side * 35, row * half), 11, 42)
    model.group = "gate"
    gate = block(model, root.at(y=half + 4), (28, 14, 35))
    gate.mark(BORE, lambda x, y, z: (y > 6.9) & (np.hypot(x, np.maximum(z + 3, 0) * 0.8) < 10))
    gate.mark(WOOD, lambda x, y, z: (y > 6.9) & (np.hypot(x, np.maximum(z + 3, 0) * 0.8) < 8.5) & (x % 4 > 1))
    model.group = "donjon"
    donjon = block(model, root.at(y=2), (42, 50, 62))
    donjon.mark(ENAMEL, lambda x, y, z: (y > 24.9) & (abs(x) < 6) & (z > abs(x) - 2) & (z < 26))
    donjon.mark(GOLD, lambda x, y, z: (y > 24.9) & (abs(x) + abs(z - 15) * 0.7 < 3.6))
    donjon.mark(glow("#ffd977"), lambda x, y, z: (y > 24.9) & (abs(abs(x) - 13.5) < 2) & (abs(z - 16) < 4.5))
    model.group, eaves = "roof", root.at(0, 2, 62)
    roof = model.box(eaves, (48, 56, 80), ENAMEL).cut((0, 0, -1), 0)
    roof.grained(lambda x, y, z: -0.45 * (z % 6 < 1) - 0.1)
    for side in SIDES:
        roof.cut((side * 40 / 24, 0, 1), 40).cut((0, side * 40 / 28, 1), 40)
    model.group = "pennant"
    model.rod(eaves.at(z=38), eaves.at(z=60), 0.9, TIMBER)
    for column in range(16):
        wave = math.sin(column * 0.5 - phase * math.tau) * min(1.8, column / 4)
        model.box(eaves.at(1.5 + column, 0, 54 + wave), (1, 0.4, 11 - column * 0.6), GOLD)


def castle() -> Sheet:
    """The keep that the player holds, three cells by three."""
    sheet = Sheet("castle", Stage((128, 148), (52, 96), CAMERA, SUN, self_shadow=True))
    sheet.film("idle", _castle, [step / 4 for step in range(4)], "fps = 6")
    return sheet


def _ballista(model: Model, root: Joint, step: tuple[float, float]) -> None:
    """`step` is the wheels' turn, and how far the bow is drawn."""
    roll, drawn = step
    model.blot(root, 14, 12)
    bed = model.box(root.at(z=6), (22, 13, 4), WOOD).grained(lambda x, y, z: -0.5 * (y % 4.4 < 1))
    bed.mark(ENAMEL, lambda x, y, z: abs(x) > 9)
    for side in SIDES:
        for x in (-6.5, 6.5):
            model.group = f"wheel {side} {x}"
            wheel = model.cone(root.at(x, side * 7, 5).turn(pitch=roll, roll=side * 90), 5, 5, 2.4, TIMBER)
            wheel.mark(STRAW, lambda x, y, z: np.minimum(abs(x), abs(y)) < 0.9)
            wheel.mark(IRON, lambda x, y, z: np.hypot(x, y) > 3.9)
    model.group = "post"
    model.cone(root.at(z=8), 3.4, 2.4, 5, IRON)
    _crossbow(model, root.at(z=14).turn(pitch=-5).scaled(1.1), drawn)


def ballista() -> Sheet:
    """A great crossbow on a cart, 12 pixels in radius."""
    sheet = Sheet("ballista", Stage((44, 42), (22, 27), CAMERA), facings=16, true_aim=True)
    sheet.film("idle", _ballista, [(0, 1)])
    sheet.film("walk", _ballista, [(roll, 1) for roll in (0, 30, 60)], "fps = 10")
    sheet.film("shoot", _ballista, [(0, drawn) for drawn in LOOSED], "fps = 10, loop = false")
    return sheet
