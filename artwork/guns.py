"""The mannable cannon, the automatic sentry and the rocket. Each points exactly along its screen heading."""

import numpy as np

from artwork.joint import Camera, Joint
from artwork.model import Model
from artwork.paint import GOLD, IRON, LEATHER, LINEN, RED, STEEL, WOOD, glow, ramp
from artwork.render import Stage
from artwork.rig import SIDES
from artwork.sheet import Sheet

# Higher than the figures' camera, so that a barrel keeps more of its length when it points up or down.
CAMERA = Camera(42)
ENAMEL = ramp("#233c78 #2a62ac #3c92dc #78c8f4")
FLAME, CORE, BORE = glow("#ffa63a"), glow("#fff4c0"), glow("#1c1626")
Shot = tuple[float, float]
"""How far the barrel has recoiled, and the radius of its flash."""


def muzzle_flash(model: Model, muzzle: Joint, size: float) -> None:
    """Name the muzzle, and add a flame of radius `size` unless that is 0."""
    model.points["muzzle"] = muzzle.origin
    if size:
        model.group = "flash"
        model.rod(muzzle.at(x=size * 0.8), muzzle.at(x=size * 2.2), size, FLAME, size * 0.25)
        heart = muzzle.at(x=size * 0.8)
        model.ball(heart.moved_to(heart.origin + model.camera.basis[2] * size), size * 0.62, CORE)
        for side in SIDES:
            model.rod(muzzle.at(x=1), muzzle.at(size, side * size * 1.7), size * 0.45, FLAME, 0.5)


def _turret(model: Model, root: Joint, shot: Shot) -> None:
    recoil, flash = shot
    ground = Joint()
    model.blot(ground, 16, 16)
    model.blot(root.at(x=12 - recoil), 12, 4.5)
    model.group = "base"
    base = model.cone(ground, 14, 13, 3.5, WOOD).grained(
        lambda x, y, z: -0.5 * (x % 5 < 1) * (np.hypot(x, y) < 11)
    )
    base.mark(IRON, lambda x, y, z: np.hypot(x, y) > 11)
    for bolt in range(8):
        model.ball(ground.turn(45 * bolt + 22.5).at(12.2, 0, 3.4), 1.1, GOLD)
    model.group = "carriage"
    model.cone(root.at(z=3), 7.5, 6.5, 3, IRON)
    for side in SIDES:
        model.group = f"cheek {side}"
        model.box(root.at(0, side * 5.8, 9), (11, 2.4, 10), ENAMEL).cut((1, 0, 0.6), 5.6).cut(
            (-1, 0, 0.6), 5.6
        )
        model.ball(root.at(0, side * 7, 11.5), 1.9, GOLD)
    model.group = "barrel"
    breech = root.at(-6 - recoil, 0, 13)
    model.ball(breech, 5.2, STEEL)
    model.tube(breech, 5.2, 3.5, 25, STEEL).mark(GOLD, lambda x, y, z: (abs(z - 3) < 1) | (abs(z - 14) < 1))
    model.tube(breech.at(x=24), 4.4, 4.8, 3, GOLD).mark(BORE, lambda x, y, z: np.hypot(x, y) < 3.1)
    for side in SIDES:
        model.rod(breech.at(-3, side * 2), breech.at(-7, side * 4.5, -1), 0.9, IRON)
        model.ball(breech.at(-7, side * 4.5, -1), 1.6, LEATHER)
    muzzle_flash(model, breech.at(x=27), flash)


def turret() -> Sheet:
    """A cannon on a turntable. Its handles are 13 pixels behind the pivot."""
    sheet = Sheet("turret", Stage((72, 64), (36, 38), CAMERA), facings=32, true_aim=True)
    sheet.film("stand", _turret, [(0, 0)])
    sheet.film("fire", _turret, [(1.5, 5.5), (5, 3.5), (3.5, 0), (1.5, 0)], "fps = 14, loop = false")
    return sheet


def _sentry(model: Model, root: Joint, shot: Shot) -> None:
    recoil, flash = shot
    ground = Joint()
    model.blot(ground, 10, 10)
    model.group = "legs"
    for yaw in (30, 150, 270):
        knee, foot = ground.turn(yaw).at(6.5, 0, 5), ground.turn(yaw).at(9, 0, 1)
        model.rod(ground.at(z=6), knee, 1.4, IRON)
        model.rod(knee, foot, 1.3, IRON)
        model.ball(foot, (2, 2, 1.3), GOLD)
    model.cone(ground.at(z=3), 2.5, 3.5, 6, IRON)
    model.group = "head"
    head = root.at(-recoil / 3, 0, 13)
    model.ball(head, (6.6, 6.2, 5.4), STEEL).mark(RED, lambda x, y, z: abs(x + 1.6) < 1.3)
    model.ball(head.at(3.6, 0, 3), 2.5, IRON)
    model.ball(head.at(4.6, 0, 3.8), 1.7, CORE if flash else glow("#ff5a48"))
    model.rod(head.at(-4, 0, 3), head.at(-5.5 - recoil / 2, 0, 10), 0.6, IRON)
    model.ball(head.at(-5.5 - recoil / 2, 0, 10), 1.2, GOLD)
    for side in SIDES:
        model.group = f"barrel {side}"
        barrel = head.at(3 - recoil, side * 2.4, -1.6)
        model.tube(barrel, 1.6, 1.3, 9, IRON)
        model.tube(barrel.at(x=8), 1.8, 1.8, 2, GOLD).mark(BORE, lambda x, y, z: np.hypot(x, y) < 1)
    muzzle_flash(model, head.at(13 - recoil, 0, -1.6), flash)


def sentry() -> Sheet:
    """A twin gun on a tripod, with one red eye."""
    sheet = Sheet("sentry", Stage((48, 44), (24, 30), CAMERA), facings=16, true_aim=True)
    sheet.film("stand", _sentry, [(0, 0)])
    sheet.film("fire", _sentry, [(1, 3.4), (2.6, 2), (1.2, 0)], "fps = 18, loop = false")
    return sheet


def _rocket(model: Model, root: Joint, flame: float) -> None:
    model.blot(root, 8, 3)
    model.ball(root, (8.5, 3.3, 3.3), LINEN).mark(RED, lambda x, y, z: x > 3.2).cut((-1, 0, 0), 6)
    for roll in (45, 135, 225, 315):
        model.rod(root.turn(roll=roll).at(-3, 0, 2.4), root.turn(roll=roll).at(-7, 0, 4.8), 1.3, RED, 0.8)
    model.group = "flame"
    model.rod(root.at(x=-8.6), root.at(x=-9 - flame), 2.5, FLAME, 0.6)
    heart = root.at(x=-8.4)
    model.ball(heart.moved_to(heart.origin + model.camera.basis[2] * 1.6), (2.4, 1.4, 1.4), CORE)


def rocket() -> Sheet:
    """A rocket centred on its hotspot, like its shadow."""
    sheet = Sheet("rocket", Stage((40, 40), (20, 20), Camera(55)), facings=16, true_aim=True)
    sheet.film("fly", _rocket, [5, 8.5, 6.5], "fps = 18")
    return sheet
