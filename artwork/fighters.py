"""The hero, the hunter and the guard."""

from functools import partial

import numpy as np

from artwork import combat
from artwork.face import EDGE_ON, HEAD, add_face, add_hair, on_head
from artwork.joint import Joint
from artwork.model import Model
from artwork.paint import (
    GOLD,
    IRON,
    LEATHER,
    LINEN,
    RED,
    SKIN,
    STEEL,
    TAN_SKIN,
    TEAM,
    WOOD,
    Paint,
    glow,
    paint,
    ramp,
)
from artwork.render import Stage
from artwork.rig import SIDES, Pose, Skeleton, dress_arms, dress_legs, wearing
from artwork.sheet import Sheet

STAGE = Stage((48, 48), (24, 38))
SCALE = 1.25
JACKET = ramp("#233c78 #2a62ac #3c92dc #78c8f4")
BLOND = ramp("#8c4428 #cc7a28 #f2ae34 #ffdc68")
CLOAK = ramp("#33142e #5c1a38 #8c2440 #c03c48")
SHROUD = ramp("#1a1426 #282038 #3c3250 #5c5074")
BONE = ramp("#7c6c78 #b8a89c #e8dcc0 #fffae6", 0.8)
HERO_FIRE, HUNTER_FIRE, GUARD_FIRE = glow("#7ff0ff"), glow("#ff6a4a"), glow("#ffc84a")
HUNTER_EYES = {"open": "r.. ryr .rr", "wide": "rr. ryr rrr", "glad": ".r. ryr ..."}
RUN = "fps = 12.8, events = { step = [0, 4] }"
STRETCHED = 'loop = false, timing = "stretch"'


def _muzzle(model: Model, muzzle: Joint, pose: Pose, fire: Paint) -> None:
    model.points["muzzle"] = muzzle.origin
    if pose.flash:
        model.group, size = "flash", pose.flash
        flame = model.ball(muzzle.at(x=size * 0.6), (size * 1.1, size, size), fire)
        model.stamp(
            muzzle.at(x=size * 0.6), ".oo. oooo oooo .oo." if size > 2 else "oo oo", {"o": "#fffbe8"}, flame
        )
        for roll in (45, 135, 225, 315):
            model.rod(muzzle.at(x=1), muzzle.turn(roll=roll).at(size * 1.2, 0, size * 1.5), 0.9, fire, 0.4)


def _hero(model: Model, figure: Skeleton, armed: bool = True) -> None:
    dress_legs(model, figure, paint("#464a6e"), LEATHER)
    model.group = "body"
    jacket = model.ball(figure.chest.at(z=2.6), (3.6, 4.1, 5.2), JACKET).cut((0, 0, -1), 3.2)
    jacket.mark(LINEN, lambda x, y, z: (x > 0) & (abs(y) < 1.0) & (z > -1))
    jacket.mark(LEATHER, lambda x, y, z: abs(z + 1.6) < 0.6)
    jacket.mark(GOLD, lambda x, y, z: (abs(z + 1.6) < 0.6) & (abs(y) < 1) & (x > 0))
    dress_arms(model, figure, JACKET, JACKET, SKIN)
    model.group = "scarf"
    neck, sway = figure.chest.at(z=5.9), figure.pose.sway
    model.ball(neck, (4.2, 4.4, 1.6), RED)
    neck = neck.turn(figure.pose.topple)
    flutter = neck.at(-6.2, 1, -0.8 + sway * 0.7)
    model.rod(neck.at(x=-3), flutter, 1.2, RED, 1.5)
    model.rod(flutter, neck.at(-9, 1.6 + sway, -2 - sway), 1.5, RED, 0.8)
    add_face(model, figure, SKIN, large=True)
    hair = add_hair(model, figure, BLOND, fringe=2.2)
    hair.mark(LEATHER, lambda x, y, z: abs(z - 0.45 * x - 1.6) < 0.75)
    for around, down, length in (
        (0, -78, 8.6),
        (70, -52, 8.6),
        (-70, -52, 8.6),
        (150, -42, 9),
        (-150, -42, 9),
        (180, 8, 8.2),
    ):
        model.rod(
            on_head(figure, around, down, 5), on_head(figure, around * 1.1, down - 6, length), 2.1, BLOND, 0.5
        )
    model.group = "goggles"
    for side in SIDES:
        lens = model.tube(on_head(figure, side * 27, -38, 5.6), 2.2, 2.1, 1.7, LEATHER)
        lens.mark(paint("#8fe8f4"), lambda x, y, z: np.hypot(x, y) < 1.45)
    barrel = figure.grip.at(-1, 0, 1.4)
    if armed:
        model.group = "gun"
        model.ball(barrel.at(x=1.8), (3.2, 1.7, 1.8), STEEL).mark(RED, lambda x, y, z: abs(x + 0.6) < 0.6)
        model.tube(barrel.at(x=4), 1.0, 1.0, 2, IRON)
        model.tube(barrel.at(x=5.8), 1.2, 1.7, 1.4, GOLD).mark(HERO_FIRE, lambda x, y, z: np.hypot(x, y) < 1)
    _muzzle(model, barrel.at(x=7.2), figure.pose, HERO_FIRE)


def _hunter(model: Model, figure: Skeleton) -> None:
    sway = figure.pose.sway
    dress_legs(model, figure, SHROUD, IRON)
    model.group = "body"
    body = model.ball(figure.chest.at(z=3), (3.8, 4.4, 5), SHROUD)
    body.mark(BONE, lambda x, y, z: (x > 0) & (abs(y) < 2.2) & (z % 2 < 0.8) & (z > -2.5))
    model.group = "cloak"
    hang = figure.chest.at(z=7).turn(pitch=13 + 6 * sway).at(z=-9.6)
    cloak = model.cone(hang, 6.6, 3.6, 9.6, CLOAK).grained(
        lambda x, y, z: 0.25 * np.cos(np.arctan2(y, x) * 9)
    )
    cloak.open(lambda x, y, z: (x > 0.6) | (z < 1.1 + 1.1 * np.cos(np.arctan2(y, x) * 9)))
    dress_arms(model, figure, CLOAK, SHROUD, BONE)
    for arm in figure.arms:
        model.group = f"arm {arm.side}"
        model.ball(arm.top.at(0, arm.side * 0.6, 0.2), (2.4, 2.3, 1.9), IRON)
    model.group = "head"
    model.ball(figure.head, HEAD, glow("#1a1024"))
    mask = model.ball(figure.head.at(1.6, 0, -0.6), (4.9, 5.2, 4.6), BONE)
    for side in SIDES:
        eye = on_head(figure, side * 27, 8, 6.1)
        mask.mark(
            glow("#2a1024"),
            lambda x, y, z: (abs(abs(y) - 2.7) < 1.9) & (z > -1.7) & (z < 0.2 + abs(y) * 0.45),
        )
        if model.facing_viewer(eye) > EDGE_ON:
            rows = " ".join(row[::side] for row in HUNTER_EYES[figure.pose.eyes].split())
            model.stamp(eye, rows, {"r": "#ff4a3a", "y": "#ffe9a0"}, mask)
    mask.mark(glow("#4a3040"), lambda x, y, z: (z < -2.7) & (abs(y) % 1.6 < 0.7) & (abs(y) < 2.6))
    hood = model.ball(figure.head.at(-0.2, 0, 0.3), (6.8, 6.9, 6.4), CLOAK)
    hood.open(lambda x, y, z: (x > 1.2) & (z < 2.2 + 0.5 * abs(y) - 0.11 * y * y) & (abs(y) < 5.4))
    model.rod(figure.head.at(-3.5, 0, 2), figure.head.at(-9, 0, 0.5 + sway), 3.2, CLOAK, 0.7)
    for side in SIDES:
        model.group = f"horn {side}"
        crook = figure.head.at(1, side * 7.4, 5.4)
        model.rod(figure.head.at(0.4, side * 5, 3.8), crook, 1.6, BONE, 1.25)
        model.rod(crook, figure.head.at(2, side * 6.4, 8.8), 1.25, BONE, 0.4)
    _hunters_weapons(model, figure)


def _hunters_weapons(model: Model, figure: Skeleton) -> None:
    model.group = "gun"
    barrel = figure.grip.at(-1.2, 0, 1.3)
    model.tube(barrel, 1.5, 1.1, 7.4, IRON).mark(
        HUNTER_FIRE, lambda x, y, z: (abs(z - 4.4) < 0.5) | (z > 6.6)
    )
    _muzzle(model, barrel.at(x=7.4), figure.pose, HUNTER_FIRE)
    model.group = "dagger"
    # The blade hangs when the hand is low, levels for a thrust, and points up when it is raised.
    tilt = float(np.interp(figure.pose.left_hand[2], (1.5, 5, 5.7, 7), (30, 0, 0, -75)))
    hilt = figure.hips.moved_to(figure.arms[0].end.origin).turn(pitch=tilt)
    model.rod(hilt.at(1.5, 0, -1.5), hilt.at(1.5, 0, 1.5), 0.7, GOLD)
    model.rod(hilt.at(x=2.6), hilt.at(x=7), 1.15, paint("#dfeaf4", 0.6), 0.35)


def _guard(model: Model, figure: Skeleton) -> None:
    dress_legs(model, figure, IRON, LEATHER)
    model.group = "body"
    coat = model.cone(figure.chest.at(z=-1.2).scaled(0.88, 1, 1), 4.6, 3.6, 8, TEAM)
    coat.mark(LEATHER, lambda x, y, z: (abs(z - 2.2) < 0.55) | ((abs(z - 5 + y * 0.8) < 0.7) & (z > 2)))
    coat.mark(GOLD, lambda x, y, z: (abs(z - 2.2) < 0.55) & (abs(y) < 1) & (x > 0))
    dress_arms(model, figure, TEAM, STEEL, LEATHER, 1.5)
    for arm in figure.arms:
        model.group = f"arm {arm.side}"
        model.ball(arm.top.at(y=arm.side * 0.4), (2.3, 2.2, 1.8), STEEL)
    add_face(model, figure, TAN_SKIN, large=True)
    whiskers = paint("#6b3f2c")
    add_hair(model, figure, whiskers, fringe=3)
    for side in SIDES:
        model.rod(
            on_head(figure, side * 9, 27, 5.9), on_head(figure, side * 38, 34, 6.2), 0.95, whiskers, 0.6
        )
    model.group = "helmet"
    helmet = figure.head.turn(pitch=-8).at(z=2.7)
    model.ball(helmet, (7.6, 7.9, 0.9), STEEL)
    model.ball(helmet, (5.9, 6.2, 4.6), STEEL).cut((0, 0, -1), 0).mark(TEAM, lambda x, y, z: z < 2.1)
    model.ball(helmet.at(-0.6 - 0.3 * figure.pose.sway, 0, 4.6), (3.2, 1.3, 1.7), TEAM)
    model.group = "gun"
    barrel = figure.grip.at(-0.5, 0, 1.3)
    model.rod(barrel.at(-2.4, 0, -0.8), barrel.at(x=2.5), 1.3, WOOD, 1.1)
    model.tube(barrel.at(x=2), 0.9, 0.9, 4, IRON)
    model.tube(barrel.at(x=5.2), 0.9, 1.8, 2, GOLD).mark(IRON, lambda x, y, z: np.hypot(x, y) < 1)
    _muzzle(model, barrel.at(x=7.2), figure.pose, GUARD_FIRE)


def player() -> Sheet:
    """A tousled hero with goggles, a red scarf and a blaster."""
    sheet, build = Sheet("player", STAGE, facings=8), wearing(_hero, SCALE)
    sheet.film("idle", build, combat.keep_watch(), "fps = 8")
    sheet.film("walk", build, combat.advance(running=True), RUN)
    sheet.film("shoot", build, combat.shoot(), "fps = 16, loop = false")
    sheet.film("death", build, combat.death(), "fps = 10, loop = false")
    sheet.film("sit", wearing(partial(_hero, armed=False), SCALE), combat.sit(), "fps = 5")
    return sheet


def hunter() -> Sheet:
    """A horned skull in a crimson hood, with a pistol and a dagger."""
    sheet, build = Sheet("hunter", STAGE, facings=8), wearing(_hunter, SCALE)
    sheet.film("stand", build, combat.breathe(), "fps = 3.2")
    sheet.film("run", build, combat.advance(running=True), RUN)
    sheet.film("shoot", build, combat.shoot(), f"fps = 14.4, {STRETCHED}")
    sheet.film("alert", build, combat.alert(), f"fps = 8, {STRETCHED}")
    sheet.film("stab", build, combat.stab(), f'duration = "93.75ms", {STRETCHED}')
    return sheet


def guard() -> Sheet:
    """A moustached sentry in his team's colours, with a blunderbuss."""
    sheet, build = Sheet("guard", STAGE, facings=8), wearing(_guard, SCALE)
    sheet.film("stand", build, combat.keep_watch(), "fps = 6")
    sheet.film("walk", build, combat.advance(running=False), "fps = 10, events = { step = [0, 4] }")
    sheet.film("run", build, combat.advance(running=True), RUN)
    sheet.film("shoot", build, combat.shoot(), "fps = 14.4, loop = false")
    sheet.film("death", build, combat.death(), "fps = 10, loop = false")
    return sheet
