"""The lich: a crowned skull in a robe, which floats. Its magic has the magenta of its `hex_orb`."""

import math
from functools import partial
from typing import NamedTuple

import numpy as np

from artwork.arrays import Floats, Mask
from artwork.fighters import BONE, STRETCHED
from artwork.joint import Joint
from artwork.model import Model
from artwork.paint import GOLD, LEATHER, Paint, glow, ramp
from artwork.render import Stage
from artwork.rig import SIDES, Pose, Skeleton, dress_arms, skeleton
from artwork.sheet import Sheet
from artwork.undead import HOLLOW, add_skull

ROBE = ramp("#281850 #44247c #6834ac #9458d4")
RAGING_ROBE = ramp("#50103c #90184c #d42858 #ff6478")
LINING = ramp("#48103c #7c1458 #b01c74 #d8408c")
HEX, HEX_CORE, FURY = glow("#ff3cc8"), glow("#ffe0f8"), glow("#ffe45c")
SCALE = 2.3
FOLDS = 9
CHEAT_TO_VIEWER = 52
TOWARDS_THE_VIEWER = 90


class Spell(NamedTuple):
    """One step. `phase` ripples the hem, from 0 to 1; `arms` raises them, from 0 to 1; `power` swells the orb.

    `slump`, from 0 to 1, lets the robe collapse and the skull drop onto it.
    """

    phase: float = 0
    lean: float = 0
    arms: float = 0
    power: float = 0
    raging: bool = False
    slump: float = 0


def _below_hem(phase: float, x: Floats, y: Floats, z: Floats, band: float = 0) -> Mask:
    return np.asarray(z < 1 + band + np.cos(np.arctan2(y, x) * FOLDS + phase * math.tau))


def _robe(model: Model, figure: Skeleton, step: Spell, cloth: Paint) -> None:
    model.group, height = "robe", 14 - 9 * step.slump
    hang = figure.chest.at(z=7).turn(pitch=step.lean / 2).at(z=-height)
    robe = model.cone(hang, 8.4 + step.slump, 3.8, height, cloth)
    robe.grained(lambda x, y, z: 0.25 * np.cos(np.arctan2(y, x) * FOLDS))
    robe.mark(GOLD, lambda x, y, z: (x > 0) & (abs(y) < 3 - z / 7))
    robe.mark(LINING, lambda x, y, z: (x > 0) & (abs(y) < 2.2 - z / 7))
    robe.mark(GOLD, partial(_below_hem, step.phase, band=0.8)).open(partial(_below_hem, step.phase))
    model.group = "collar"
    collar = model.cone(figure.chest.at(-1, 0, 6.4), 4, 8.2, 7 - 5 * step.slump, LINING)
    collar.mark(GOLD, lambda x, y, z: np.hypot(x, y) > 7.7).open(
        lambda x, y, z: (x > -0.8) | (z > 6.95 - 5 * step.slump)
    )
    dress_arms(model, figure, cloth, cloth, BONE, 1.9)
    for arm in figure.arms:
        model.group, pad = f"pauldron {arm.side}", arm.top.at(0, arm.side * 1.2, 0.6)
        model.ball(pad, (2.6, 2.7, 1.7), GOLD)
        model.rod(pad, pad.at(0, arm.side * 3.6, 2.4), 1.1, BONE, 0.25)


def _crown(model: Model, head: Joint) -> None:
    model.group = "crown"
    band = head.turn(pitch=-6).at(z=3.2)
    model.cone(band, 4.9, 5.2, 1.6, GOLD).open(lambda x, y, z: np.hypot(x, y) < 4.4)
    for point in range(7):
        foot = band.turn(360 * point / 7).at(4.7, 0, 1.2)
        model.cone(foot.turn(pitch=12), 1.2, 0.2, 3.4 if point else 4.8, GOLD)
    model.ball(band.at(5.1, 0, 1), 1, HEX)


def _orb(model: Model, place: Joint, radius: float) -> None:
    model.group = "orb"
    model.ball(place, radius, HEX)
    model.ball(place.moved_to(place.origin + model.camera.basis[2] * radius * SCALE), radius * 0.55, HEX_CORE)


def _staff(model: Model, figure: Skeleton, step: Spell) -> None:
    model.group = "staff"
    top = figure.grip.at(z=10)
    model.rod(figure.grip.at(z=-7), top, 0.6, LEATHER, 0.7)
    for side in SIDES:
        crook = top.at(0, side * 2.3, 1.8)
        model.rod(top, crook, 0.7, GOLD)
        model.rod(crook, top.at(0, side * 1.8, 4.6), 0.7, GOLD, 0.25)
    _orb(model, top.at(z=2.8), 1.6 + 2 * step.power)


def _lich(model: Model, root: Joint, step: Spell) -> None:
    # Side on, the staff would hide the face.
    root = root.turn(CHEAT_TO_VIEWER * root.axes[0, 0])
    hover = (3.4 + 0.6 * math.sin(step.phase * math.tau)) * (1 - step.slump) - 7.6 * step.slump
    hand = (3.5 - step.arms, 8 + 1.5 * step.arms, 2.5 + 5.5 * step.arms + 1.5 * step.slump)
    pose = Pose(
        (0, 0, hover),
        (0, step.lean, 0),
        (0, 0, 24 * step.slump),
        hand,
        hand,
        grip=(0, step.lean, 8 * step.arms),
    )
    figure = skeleton(model, root.scaled(SCALE), pose)
    model.blot(root, 23, 23)
    _robe(model, figure, step, RAGING_ROBE if step.raging else ROBE)
    head = figure.head.at(0.8, 0, -0.4 - step.slump).scaled(0.84)
    add_skull(model, head, HOLLOW if step.slump > 0.9 else FURY if step.raging else HEX, 1.6 * step.arms)
    _crown(model, head)
    if not step.slump:
        _staff(model, figure, step)
    if step.power > 0.3:
        _orb(model, figure.arms[0].end.at(z=3), 2.4 * step.power)
    if 0 < step.slump < 1:
        for wisp in range(7):
            place = (
                root.scaled(SCALE)
                .turn(360 * wisp / 7)
                .at(7 + 9 * step.slump, 0, 8 + (8 + wisp % 3 * 5) * step.slump)
            )
            _orb(model, place, 2.4 - 1.8 * step.slump)


def lich() -> Sheet:
    """The boss. `cast` peaks two thirds of the way through; `rage` is a loop, in a crimson robe."""
    sheet = Sheet("lich", Stage((84, 100), (42, 84)), facings=4)
    phases = [step / 4 for step in range(4)]
    cast = [Spell(0, 0, 0.3, 0.2), Spell(0.25, -4, 0.7, 0.5), Spell(0.5, -6, 1, 0.75)]
    cast += [cast[-1], Spell(0.75, 6, 0.8, 1), cast[0]]
    rage = [Spell(phase, -4, 1 - phase % 0.5 / 2, 0.9 - phase % 0.5, raging=True) for phase in phases]
    throes = [Spell(0, -8, 1, 1, raging=True), Spell(0.5, -4, 0.8, 0.5)] * 2
    collapse = [Spell(0, 0, 1 - slump, slump=slump) for slump in (0.1, 0.25, 0.45, 0.65, 0.85, 1)]
    sheet.film("idle", _lich, [Spell(phase) for phase in phases], "fps = 5")
    sheet.film("walk", _lich, [Spell(phase, lean=8) for phase in phases], "fps = 8")
    sheet.film("cast", _lich, cast, f"fps = 10, {STRETCHED}")
    sheet.film("rage", _lich, rage, "fps = 10")
    sheet.film("death", _lich, throes + collapse, "fps = 10, loop = false", only=TOWARDS_THE_VIEWER)
    return sheet
