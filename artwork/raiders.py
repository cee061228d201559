"""Those who storm the valley, and the lair that they come from. Red is theirs, and blue the defenders'."""

import math
from dataclasses import replace

import numpy as np

from artwork import combat
from artwork.arrays import Floats, Mask
from artwork.face import EDGE_ON
from artwork.fighters import BONE, CLOAK, STRETCHED
from artwork.guns import CAMERA
from artwork.joint import Joint
from artwork.model import Model
from artwork.motions import gait
from artwork.noise import dice, scatter
from artwork.paint import INK, IRON, LEATHER, RED, STEEL, WOOD, glow, ramp
from artwork.plants import SUN
from artwork.render import Stage
from artwork.rig import SIDES, Pose, Skeleton, dress_arms, dress_legs, wearing
from artwork.sheet import Sheet
from artwork.undead import add_skull

HIDE = ramp("#3c3458 #5c5080 #8474a4 #ac9cc4")
BELLY = ramp("#6c5c80 #9c88a4 #c8b4c0 #e4d4d4", 0.7)
BASALT = ramp("#241c34 #3c3250 #5c5074 #8478a0", 1.3)
GLARE = tuple(glow(code) for code in ("#2a1024", "#75223e", "#d8402e", "#ffa63a"))
FEATURES = {"#": INK, "y": "#ffe45c"}


def _creep(model: Model, root: Joint, step: tuple[float, float]) -> None:
    """`step` is how far the right foot leads, and the body's height."""
    lead, height = step
    model.blot(root, 5, 5)
    for side in SIDES:
        model.ball(root.at(0.5 + side * lead, side * 2.2, 0.8), (1.8, 1.3, 1.2), CLOAK)
    # Turned a little to the viewer, so that both horns and the eyes show from the side.
    body = model.camera.snap(root.at(z=height)).turn(42 * root.axes[0, 0] * (root.axes[1, 0] > -0.2))
    skin = model.ball(body, (4.3, 4.5, 4.1), RED)
    for side in SIDES:
        model.rod(body.at(0.4, side * 2.8, 2.8), body.at(1, side * 3.9, 5.6), 1.1, BONE, 0.6)
        eye = body.turn(side * 27, -14).at(x=4.2)
        if model.facing_viewer(eye) > EDGE_ON:
            model.stamp(eye, "y #", FEATURES, skin)


def creep() -> Sheet:
    """A red ball on feet. Its pale horns keep it distinct in a crowd, where little else of it shows."""
    sheet = Sheet("creep", Stage((16, 18), (8, 13)), facings=8)
    sheet.film("idle", _creep, [(0, 5.6), (0, 4.6)], "fps = 3")
    sheet.film("walk", _creep, [(2.4, 5), (0, 6.2), (-2.4, 5), (0, 6.2)], "fps = 10")
    return sheet


def _troll(model: Model, figure: Skeleton) -> None:
    dress_legs(model, figure, HIDE, HIDE)
    model.group = "body"
    model.cone(figure.hips.at(z=-2.2).scaled(0.9, 1, 1), 4.9, 4.4, 3, RED)
    model.ball(figure.chest.at(0.4, 0, 3.8), (4.6, 5, 4.8), HIDE).mark(
        BELLY, lambda x, y, z: (x > 0) & (np.hypot(y, z + 1) < 3)
    ).mark(LEATHER, lambda x, y, z: abs(z + y * 0.9 - 0.5) < 0.7)
    dress_arms(model, figure, HIDE, HIDE, HIDE, 1.7)
    model.group = "pauldron"
    shoulder = figure.arms[0].top.at(0, -0.8, 0.8)
    model.ball(shoulder, (2.4, 2.3, 1.8), IRON)
    model.rod(shoulder.at(z=1.4), shoulder.at(0, -1, 3.4), 0.7, BONE, 0.2)
    model.group, head = "head", figure.head.moved_to(figure.chest.at(2.2, 0, 9.4).origin)
    skull = model.ball(head, (2.7, 2.8, 2.8), HIDE)
    model.ball(head.at(-0.6, 0, 2.4), (2, 0.8, 1.3), RED)
    for side in SIDES:
        model.rod(head.at(y=side * 2.5), head.at(-0.5, side * 4, 1), 0.8, HIDE, 0.3)
        eye = head.turn(side * 27, -12).at(x=2.7)
        if model.facing_viewer(eye) > EDGE_ON:
            model.stamp(eye, "### yy#" if side > 0 else "### #yy", FEATURES, skull)
    model.group = "jaw"
    model.ball(head.at(1.1, 0, -1.9), (2.3, 2.7, 1.3), BELLY)
    for side in SIDES:
        model.rod(head.at(2.7, side * 1.7, -1.4), head.at(3.1, side * 2.1, 0), 0.5, BONE, 0.25)
    model.group, knob = "club", figure.grip.at(x=7)
    model.rod(figure.grip.at(x=-1), knob, 0.7, WOOD, 1.8)
    for roll in range(0, 360, 72):
        model.ball(knob.turn(roll=roll).at(z=1.8), 0.55, STEEL)


def troll() -> Sheet:
    """A tusked giant with a club, for a radius of 22. His `attack` lands three fifths of the way through."""

    def build(model: Model, root: Joint, pose: Pose) -> None:
        wearing(_troll, 2.5)(model, root.scaled(1, 1.12, 1), pose)

    sheet = Sheet("troll", Stage((88, 84), (44, 62)), facings=8)
    ready = replace(combat.READY, right_hand=(2.6, 6.2, 2.6), left_hand=(1, 6.4, 1.4), grip=(12, -58, 0))
    walk = [
        replace(pose, shift=(0, 0, pose.shift[2] / 2), right_hand=ready.right_hand, grip=ready.grip)
        for pose in gait(2.6, 1.4, 8, 2, steps=6)
    ]
    high = replace(ready, chest=(15, -10, 0), right_hand=(1, 6, 9.5), grip=(0, -125, 0))
    blow = replace(ready, shift=(1, 0, -0.8), chest=(-20, 22, 0), right_hand=(3, 4.5, 4), grip=(-12, 20, 0))
    sheet.film("idle", build, [ready, replace(ready, shift=(0, 0, -0.45))], "fps = 2")
    sheet.film("walk", build, walk, "fps = 7")
    sheet.film("attack", build, [ready, high, high, blow, blow], f"fps = 6, {STRETCHED}")
    return sheet


def _lair(model: Model, root: Joint, phase: float) -> None:
    root = root.scaled(1.22)
    random, mouth = dice("lair"), root.at(-4, 12).turn(62)
    for number, (x, y, size) in enumerate(
        ((-18, -34, 22), (18, -36, 19), (-8, -4, 31), (-28, 22, 14), (-28, 46, 11), (30, -8, 11))
    ):
        model.group = f"crag {number}"
        crag = model.ball(root.at(x, y), (size, size * 1.2, size * 1.9), BASALT).cut((0, 0, -1), 0)
        for yaw in range(0, 360, 40):
            slope = Joint().turn(yaw, -random.uniform(5, 35)).axes[:, 0]
            crag.cut((slope[0], slope[1], slope[2]), size * random.uniform(0.75, 0.9))
        crag.grained(lambda x, y, z: -0.4 * (scatter(x / 6 + y / 6, z / 2) > 0.9))
    model.group = "portal"
    portal = model.ball(mouth.at(24), (3, 23, 40), GLARE[0]).cut((0, 0, -1), 0)
    swirl = phase * math.tau
    for heat, colour in enumerate(GLARE[1:]):

        def hot(x: Floats, y: Floats, z: Floats, least: float = heat * 0.55 - 0.5) -> Mask:
            radius = np.hypot(y, z - 15)
            arms = np.sin(2 * np.arctan2(z - 15, y) + radius / 2.6 + swirl)
            return np.asarray(arms * 0.6 + 0.8 - radius / 14 > least)

        portal.mark(colour, hot)
    for number, angle in enumerate(np.radians(np.linspace(8, 172, 9))):
        model.group = f"arch {number}"
        stone = mouth.at(20, 25 * math.cos(angle), 41 * math.sin(angle)).turn(roll=90 - math.degrees(angle))
        model.box(stone, (18, 13, 10), BASALT)
        if number % 2:
            model.rod(stone.at(5, 0, 4), stone.at(7, 0, 15), 3, BONE, 0.5)
    add_skull(model, mouth.at(30, 0, 44).turn(12, -25).scaled(1.5), GLARE[2])


def lair() -> Sheet:
    """A burning portal in black crags, three cells by three, anchored in the middle. It opens down and right."""
    sheet = Sheet("lair", Stage((124, 128), (56, 78), CAMERA, SUN))
    sheet.film("idle", _lair, [step / 6 for step in range(6)], "fps = 10")
    return sheet
