"""The boar, which paws the ground and reddens before it charges."""

from typing import NamedTuple

import numpy as np

from artwork.beast import Stride, add_legs, trunk
from artwork.face import EDGE_ON
from artwork.fighters import BONE, STRETCHED
from artwork.joint import Joint
from artwork.model import Model
from artwork.noise import scatter
from artwork.paint import INK, IRON, Paint, glow, mix, ramp
from artwork.render import Stage
from artwork.rig import CHEAT_TO_VIEWER, SIDES
from artwork.sheet import Sheet

HIDE, ANGRY_HIDE = ramp("#4d2f2b #7a4c32 #a8703e #cc9858"), ramp("#8c1428 #d02028 #ff4030 #ff8c58")
MANE, ANGRY_MANE = ramp("#2c1c28 #44282c #60382f #865235"), ramp("#58102c #8c1428 #c02028 #f04830")
SNOUT = ramp("#94485c #c8707c #f09c9c #ffc4b8", 0.5)
DUST = ramp("#8c7c70 #b0a088 #d4c4a4 #ece0c4", 0.6)
STAR = glow("#ffe45c")
EYES = {"open": "o# ##", "wide": "yy oy", "out": "o.o .o. o.o"}
FEATURES = {"o": "#ffffff", "#": INK, "y": "#ffe45c"}
BODY_HEIGHT = 11.5


class Temper(NamedTuple):
    """One step. `anger` runs from 0 to 1, `dust` is the size of a cloud behind, and `daze` turns the stars."""

    stride: Stride
    anger: float = 0
    dust: float = 0
    daze: float | None = None


def _flushed(calm: Paint, angry: Paint, anger: float) -> Paint:
    return Paint(tuple(mix(*pair, anger) for pair in zip(calm.tones, angry.tones, strict=True)))


def _head(model: Model, head: Joint, hide: Paint, mane: Paint, eyes: str) -> None:
    model.group = "head"
    skull = model.ball(head, (6, 5.8, 5.6), hide)
    model.tube(head.at(3, 0, -1.4), 3.8, 2.8, 5, hide)
    model.tube(head.at(7.6, 0, -1.4), 3, 3, 1.4, SNOUT).mark(
        glow("#58243c"), lambda x, y, z: np.hypot(x * 0.7, abs(y) - 1.2) < 0.75
    )
    for side in SIDES:
        model.group = "head"
        model.rod(head.at(-1, side * 3.8, 3.8), head.at(-2, side * 6.4, 7.6), 2, mane, 0.6)
        eye = head.turn(side * 40, -24).at(x=5.7)
        if model.facing_viewer(eye) > EDGE_ON:
            model.stamp(eye, EYES[eyes], FEATURES, skull)
        model.group = f"tusk {side}"
        crook = head.at(7, side * 5.6, -1.6)
        model.rod(head.at(5, side * 3.2, -3), crook, 1.2, BONE, 1.15)
        model.rod(crook, head.at(8.4, side * 5.8, 3), 1.15, BONE, 0.45)


def _boar(model: Model, root: Joint, step: Temper) -> None:
    stride = step.stride
    hide, mane = _flushed(HIDE, ANGRY_HIDE, step.anger), _flushed(MANE, ANGRY_MANE, step.anger)
    model.blot(root, 14, 10)
    body = trunk(model, root.at(x=-2), stride, BODY_HEIGHT)
    add_legs(model, body.scaled(1, 1.9, 1), stride, (5.5, BODY_HEIGHT, 1.6), mane, IRON)
    model.group = "body"
    for place, radii in ((body.at(x=-2), (9, 8, 6.4)), (body.at(2.5, 0, 1.2), (7, 9.2, 7.6))):
        model.ball(place, radii, hide).grained(lambda x, y, z: -0.4 * (scatter(x / 3, z + abs(y)) > 0.8))
    model.rod(body.at(-10.5, 0, 2), body.at(-13, 2 * stride.wag, 4.5), 0.9, mane, 0.7)
    for x, z in ((5, 7.4), (2, 8), (-1, 7.4), (-4, 6), (-7, 4.8)):
        model.rod(body.at(x, 0, z), body.at(x - 2, 0, z + 3.2 + 1.5 * step.anger), 2.2, mane, 0.5)
    loll = stride.wag * 10 * (step.daze is not None)
    head = body.at(8.5, 0, 0.6).turn(CHEAT_TO_VIEWER * root.axes[0, 0], stride.nod - 6, loll).scaled(1.15)
    _head(model, head, hide, mane, stride.eyes)
    model.group = "dust"
    for side in SIDES if step.dust else ():
        cloud = root.at(-10 - step.dust * 2 + side * 2, side * 4, step.dust)
        for back, up, size in ((0, 0, 0.9), (2.6, -0.8, 0.6)):
            model.ball(cloud.at(-back, side, up), step.dust * size, DUST)
    if step.daze is not None:
        model.group = "stars"
        for number in range(3):
            orbit = root.at(5, 0, 25).turn(step.daze + 120 * number).at(x=8)
            star = Joint(model.camera.snap(orbit).origin, model.camera.basis.T).at(0.5, 0.5)
            for arm in (0, 90):
                model.ball(star.turn(arm), (2.6, 1.05, 1), STAR)


def boar() -> Sheet:
    """A bristling boar. `windup` goes from brown to red over the length of its state, and `charge` stays red."""
    sheet = Sheet("boar", Stage((52, 52), (26, 36)), facings=8, true_aim=True)
    idle = [Temper(Stride(nod=nod, wag=wag)) for nod, wag in ((0, -1), (9, 1))]
    walk = [Temper(Stride(step / 6, rise=step % 3 == 1, nod=(4, 0, 2)[step % 3])) for step in range(6)]
    scrapes = [(7, 0), (2, 0), (-5, 2.2), (-1, 3.2)] * 2
    windup = [
        Temper(Stride(pitch=4 - paw * 1.4, nod=14, eyes="wide", paw=paw), min(1, (step + 2) / 7), dust)
        for step, (paw, dust) in enumerate(scrapes)
    ]
    gallop = ((0, 6, -0.5, 2), (2, -5, 0.6, 2.8), (3, 0, 1.2, 3.4), (1, 9, 0.4, 2.4))
    charge = [
        Temper(Stride(rise=rise, pitch=pitch, splay=splay, nod=16, eyes="wide"), 1, dust)
        for rise, pitch, splay, dust in gallop
    ]
    stunned = [
        Temper(Stride(rise=-2.5, splay=0.8, nod=8, wag=wag, eyes="out"), daze=30 * step)
        for step, wag in enumerate((-1, 0, 1, 0))
    ]
    sheet.film("idle", _boar, idle, "fps = 2.5")
    sheet.film("walk", _boar, walk, "fps = 12")
    sheet.film("windup", _boar, windup, f"fps = 12.5, {STRETCHED}")
    sheet.film("charge", _boar, charge, "fps = 16")
    sheet.film("stunned", _boar, stunned, "fps = 10")
    return sheet
