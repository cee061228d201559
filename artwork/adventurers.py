"""Two heroes: the survivor of the graveyard and the swordsman of the dungeon."""

from dataclasses import replace

import numpy as np

from artwork import combat
from artwork.face import add_face, add_hair
from artwork.fighters import JACKET, RUN, SCALE
from artwork.model import Model
from artwork.motions import gait, reaching
from artwork.paint import GOLD, IRON, LEATHER, LINEN, RED, SKIN, STEEL, WOOD, Paint, paint, ramp
from artwork.render import Stage
from artwork.rig import SIDES, Pose, Skeleton, dress_arms, dress_legs, wearing
from artwork.sheet import Sheet

STAGE = Stage((60, 56), (30, 41))
COAT = ramp("#a8481c #e07c1c #ffb02c #ffdc68")
BLADE = paint("#dfeaf4", 0.6)
GUARD = replace(combat.READY, right_hand=(3, 5.6, 2.8), grip=(25, -50, 0), left_hand=(2.6, 5, 2.8))
DEATH = "fps = 12.5, loop = false"
DEATH_STEPS = 12
TOWARDS_THE_SIDE = 0


def _breathing(pose: Pose) -> list[Pose]:
    out = replace(pose, shift=(0, 0, -0.8), sway=0.7)
    return [pose, pose, out, out, pose, pose, out, replace(out, eyes="shut")]


def _cape(model: Model, figure: Skeleton, cloth: Paint) -> None:
    model.group = "cape"
    hang = figure.chest.at(z=6.8).turn(pitch=16 + 7 * figure.pose.sway).at(z=-9)
    cape = model.cone(hang, 6.2, 3.6, 9, cloth).grained(lambda x, y, z: 0.25 * np.cos(np.arctan2(y, x) * 8))
    cape.open(lambda x, y, z: (x > -0.4) | (z < 0.1))


def _survivor(model: Model, figure: Skeleton) -> None:
    dress_legs(model, figure, LINEN, LEATHER)
    model.group = "body"
    coat = model.cone(figure.chest.at(z=-1.4).scaled(0.9, 1, 1), 4.8, 3.5, 8, COAT)
    coat.mark(LINEN, lambda x, y, z: (x > 0) & (abs(y) < 1) & (z > 3))
    coat.mark(LEATHER, lambda x, y, z: abs(z - 2.6) < 0.55)
    _cape(model, figure, RED)
    dress_arms(model, figure, COAT, COAT, SKIN)
    add_face(model, figure, SKIN, large=True)
    add_hair(model, figure, paint("#8c4428"), fringe=2.6)
    model.group = "hat"
    hat = figure.head.turn(pitch=-3, roll=6).at(z=3)
    model.ball(hat, (8.6, 9, 0.9), LINEN)
    model.ball(hat, (5.3, 5.5, 6), LINEN).cut((0, 0, -1), 0).mark(RED, lambda x, y, z: z < 2.6)
    model.rod(hat.at(-1, -4.6, 2), hat.at(-5.5 - figure.pose.sway / 2, -5.4, 6), 1.5, COAT, 0.7)
    model.group = "crossbow"
    stock = figure.grip.at(-1, 0, 1.3)
    model.rod(stock, stock.at(x=6.5), 1.1, WOOD, 0.9)
    for side in SIDES:
        model.rod(stock.at(x=6), stock.at(4.4, side * 3.6), 0.9, STEEL, 0.6)


def survivor() -> Sheet:
    """A monster hunter in a white hat, an amber coat and a red cape: colours that no enemy wears."""
    sheet, build = Sheet("survivor", STAGE, facings=8), wearing(_survivor, SCALE)
    sheet.film("idle", build, _breathing(combat.READY), "fps = 5")
    sheet.film("walk", build, combat.advance(running=True), RUN)
    sheet.film("death", build, combat.death()[:DEATH_STEPS], DEATH, only=TOWARDS_THE_SIDE)
    return sheet


def add_sword(model: Model, figure: Skeleton, length: float, metal: Paint) -> None:
    """Put a sword in the right hand, along the grip's forward axis."""
    model.group, hilt = "sword", figure.grip
    model.rod(hilt.at(1.8, -2), hilt.at(1.8, 2), 0.75, GOLD)
    model.rod(hilt.at(x=3), hilt.at(x=length - 2), 1.15, metal, 1.05)
    model.rod(hilt.at(x=length - 2), hilt.at(x=length), 1.05, metal, 0.3)


def _swordsman(model: Model, figure: Skeleton) -> None:
    dress_legs(model, figure, IRON, LEATHER)
    model.group = "body"
    tabard = model.cone(figure.chest.at(z=-1.2).scaled(0.88, 1, 1), 4.6, 3.6, 8, JACKET)
    tabard.mark(GOLD, lambda x, y, z: (x > 0) & (abs(y) < 0.9))
    tabard.mark(LEATHER, lambda x, y, z: abs(z - 2.2) < 0.55)
    _cape(model, figure, JACKET)
    dress_arms(model, figure, STEEL, STEEL, LEATHER)
    add_face(model, figure, SKIN, large=True)
    helmet = add_hair(model, figure, STEEL, fringe=2.2, nape=-4.5)
    helmet.mark(GOLD, lambda x, y, z: (abs(y) < 0.9) & (z > 0))
    model.group, sway = "plume", figure.pose.sway
    crest = figure.head.at(-3.6, 0, 7.4)
    model.rod(figure.head.at(0.6, 0, 7), crest, 1.5, RED, 2)
    model.rod(crest, figure.head.at(-8, sway, 3.6 + sway), 2, RED, 0.9)
    model.group = "shield"
    boss = figure.chest.moved_to(figure.arms[0].end.origin).turn(-40).at(x=1.2)
    shield = model.tube(boss, 3.7, 3.7, 1, GOLD).mark(RED, lambda x, y, z: np.hypot(x, y) < 2.8)
    shield.mark(GOLD, lambda x, y, z: np.hypot(x, y) < 1)
    add_sword(model, figure, 13, BLADE)


def _swing(bearing: float, lunge: float) -> Pose:
    """The sword held level, `bearing` degrees to the right of straight ahead."""
    angle = np.radians(bearing)
    hand = (1.5 + 5 * float(np.cos(angle)), 1.5 + 5 * float(np.sin(angle)), 4.2)
    pose = Pose((lunge, 0, -0.8), (bearing / 2, 8, 0), grip=(bearing, -5, 0), sway=1, mouth="open")
    return reaching(replace(pose, left_foot=(-2, 2.5, 0), right_foot=(3, 2.5, 0)), (-1, 5.6, 3), hand)


def swordsman() -> Sheet:
    """A plumed knight with a sword and a round shield. He cuts from his right to his left, as `slash` does."""
    sheet, build = Sheet("swordsman", STAGE, facings=8), wearing(_swordsman, SCALE)
    run = [
        replace(
            pose, right_hand=(3 + pose.right_hand[0] / 4, 5.6, 3), left_hand=GUARD.left_hand, grip=GUARD.grip
        )
        for pose in gait(4.4, 3.2, 10)
    ]
    cut = [_swing(70, 0), _swing(15, 1.5), _swing(-40, 2), _swing(-70, 1.5), _swing(-55, 0.5)]
    sheet.film("idle", build, _breathing(GUARD), "fps = 5")
    sheet.film("walk", build, run, RUN)
    sheet.film("slash", build, cut, "fps = 20, loop = false")
    fall = [replace(pose, grip=(70, -40 + pose.topple * 1.3, 0)) for pose in combat.death()[:DEATH_STEPS]]
    sheet.film("death", build, fall, DEATH, only=TOWARDS_THE_SIDE)
    return sheet
