"""The ghoul and the skeleton, and the skull that the lich shares."""

from dataclasses import replace

import numpy as np

from artwork import combat
from artwork.adventurers import add_sword
from artwork.face import EDGE_ON, HEAD, on_head
from artwork.fighters import BONE, STRETCHED
from artwork.joint import Joint
from artwork.model import Model
from artwork.motions import gait, reaching
from artwork.paint import INK, RED, Paint, glow, ramp
from artwork.render import Stage
from artwork.rig import SIDES, Pose, Skeleton, dress_arms, dress_legs, wearing
from artwork.sheet import Sheet

ROT = ramp("#48687c #6c9c9c #9cc8b8 #cce8d0", 0.9)
RAGS = ramp("#482c3c #6c4450 #946060 #b48474")
RUST = ramp("#58343c #8c5c50 #a4a0a8 #d4d4dc", 0.8)
HOLLOW = glow("#241428")
FEATURES = {"#": INK, "r": "#ff5040", "o": "#f7f1e6"}
GHOUL_SCALE, SKELETON_SCALE = 1.0, 1.15


def _ghoul(model: Model, figure: Skeleton) -> None:
    dress_legs(model, figure, RAGS, ROT)
    model.group = "body"
    shirt = model.ball(figure.chest.at(z=3), (3.9, 4.3, 5), RAGS)
    shirt.mark(ROT, lambda x, y, z: z < -2.2 + np.cos(np.arctan2(y, x) * 5))
    dress_arms(model, figure, RAGS, ROT, ROT)
    model.group = "head"
    head = model.ball(figure.head.scaled(0.92), HEAD, ROT)
    for side in SIDES:
        model.rod(on_head(figure, side * 88, 0, 5), on_head(figure, side * 100, -22, 8), 1.5, ROT, 0.5)
    for around, down, rows in ((-28, 2, "### #r# .#."), (28, 2, "### #r# .#."), (0, 38, "o#o# ####")):
        place = on_head(figure, around, down, 5.3)
        if model.facing_viewer(place) > EDGE_ON:
            model.stamp(place, rows, FEATURES, head)


def _groping(pose: Pose, lurch: float) -> Pose:
    """Stoop with both arms held out, leaning right by `lurch`, from -1 to 1."""
    pose = replace(pose, chest=(0, 20, 7 * lurch), head=(0, 0, 9 * lurch))
    return reaching(pose, (8, 4.2, 4.6 + lurch), (8, 4.2, 4.6 - lurch))


def ghoul() -> Sheet:
    """A grey-green corpse that lurches along with its arms out."""
    sheet, build = Sheet("ghoul", Stage((30, 36), (15, 29)), facings=8), wearing(_ghoul, GHOUL_SCALE)
    lurches = (1, 0.5, -0.5, -1, -0.5, 0.5)
    sheet.film("idle", build, [_groping(Pose(), lurch) for lurch in (-0.5, 0.5)], "fps = 2.5")
    sheet.film("walk", build, list(map(_groping, gait(3.2, 1.6, steps=6), lurches)), "fps = 8")
    return sheet


def add_skull(model: Model, head: Joint, eyes: Paint, gape: float = 0) -> None:
    """Add a skull with lit sockets, centred on `head`; `gape` drops its jaw."""
    model.group = "skull"
    skull = model.ball(head.at(z=0.4), (5.6, 5.8, 5.1), BONE)
    skull.mark(
        HOLLOW, lambda x, y, z: (x > 0) & (np.hypot(abs(y) - 2.5, z + 0.6) < 1.85) & (z < abs(y) * 0.45 - 0.2)
    )
    skull.mark(eyes, lambda x, y, z: (x > 0) & (np.hypot(abs(y) - 2.4, z + 0.7) < 0.75))
    skull.mark(HOLLOW, lambda x, y, z: (x > 0) & (z > -3.2) & (abs(y) < (-1.6 - z) * 0.55))
    teeth = model.cone(head.at(1.8, 0, -5.2), 3, 3.3, 2.4, BONE).grained(lambda x, y, z: np.full_like(x, 0.3))
    teeth.mark(HOLLOW, lambda x, y, z: (x > 0) & (abs(y) % 1.5 > 1) & (z < 1.4))
    model.cone(head.at(1.6, 0, -5.6 - gape), 2.7, 2.7, gape + 0.5, HOLLOW)
    model.cone(head.at(1.8, 0, -6.6 - gape), 2.4, 3, 1.1, BONE)


def _skeleton(model: Model, figure: Skeleton) -> None:
    for number, limb in enumerate(figure.legs + figure.arms):
        model.group = f"limb {number}"
        model.rod(limb.top, limb.middle, 0.95, BONE)
        model.rod(limb.middle, limb.end, 0.85, BONE)
        model.ball(limb.end.at(x=0.4), (1.7, 1.3, 1.2), BONE)
    model.group = "body"
    model.ball(figure.chest.at(z=3.6), (2.8, 3.5, 3.2), BONE).mark(
        HOLLOW, lambda x, y, z: (z % 2 < 0.9) & (abs(y) > 0.6)
    )
    model.cone(figure.hips.at(z=-1.6), 3.2, 2.4, 2.4, RED)
    add_skull(
        model,
        figure.head.at(z=1).turn(pitch=-6).scaled(0.98),
        glow(FEATURES["r"]),
        figure.pose.mouth == "open",
    )
    add_sword(model, figure, 10, RUST)


def skeleton() -> Sheet:
    """A skeleton with a rusty sword. The blow of `attack` lands three fifths of the way through."""
    sheet, build = Sheet("skeleton", Stage((48, 48), (24, 35)), facings=8), wearing(_skeleton, SKELETON_SCALE)
    ready = replace(combat.READY, right_hand=(3, 5.6, 2.8), grip=(25, -40, 0))
    walk = [replace(pose, right_hand=ready.right_hand, grip=ready.grip) for pose in gait(steps=6)]
    lift = replace(ready, chest=(12, -4, 0), right_hand=(2, 7, 7), grip=(20, -80, 0))
    high = replace(lift, shift=(-1, 0, 0), chest=(20, -10, 0), right_hand=(1, 7.5, 10), grip=(0, -120, 0))
    blow = Pose((2.4, 0, -1), (-25, 16, 0), right_hand=(5, 5, 5), right_foot=(4, 2.4, 0), grip=(-8, 5, 0))
    high, blow = replace(high, mouth="open"), replace(blow, mouth="open")
    after = replace(blow, shift=(1.4, 0, -1), right_hand=(4.4, 5, 3.4), grip=(-15, 25, 0), mouth="shut")
    sheet.film("idle", build, [ready, replace(ready, shift=(0, 0, -0.9), mouth="open")], "fps = 2.5")
    sheet.film("walk", build, walk, "fps = 10")
    sheet.film("attack", build, [lift, high, high, blow, after], f"fps = 10, {STRETCHED}")
    return sheet
