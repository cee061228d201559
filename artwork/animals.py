"""The sheep, skunk, mole, cow and goat, and the bomblet."""

import math

import numpy as np

from artwork.beast import COLOURS, HEAD_YAW, Stride, add_eyes, add_legs, animal, side_sheet, trunk
from artwork.guns import CORE, FLAME
from artwork.joint import Joint
from artwork.model import Model
from artwork.paint import GOLD, IRON, LEATHER, LINEN, RED, STRAW, WOOD, ramp
from artwork.rig import SIDES
from artwork.sheet import Sheet

WOOL = ramp("#a098b8 #d8d0dc #fcf6ea #ffffff", 0.9)
SLATE = ramp("#3c3852 #56526e #726e8a #908ca4", 0.7)
PITCH = ramp("#26223a #38344e #4c4866 #6c6888")
PINK = ramp("#b8506c #e88490 #fcb0ac #ffd4c4", 0.8)
VELVET = ramp("#46304a #684858 #8c6870 #b08c88")
FAWN = ramp("#7c4838 #b07444 #dca460 #f4cc88")
HORN = ramp("#86705c #b8a080 #e8d8b0 #fff8dc")


def _sheep(model: Model, root: Joint, step: Stride) -> None:
    body = trunk(model, root.at(x=-1), step, 9)
    add_legs(model, body, step, (3.4, 9, 0.85), SLATE, PITCH)
    model.group = "wool"
    model.ball(body, (6.4, 4.6, 4.6), WOOL)
    for curl in range(9):
        angle = curl * math.tau / 9
        model.ball(body.at(5.2 * math.cos(angle), 1.6, 0.4 + 3.3 * math.sin(angle)), 2.6, WOOL)
    for x, z in ((-2.4, 0.8), (1.2, -0.2)):
        model.ball(body.at(x, 3.2, z), 2.7, WOOL)
    model.ball(body.at(-8.2, 0, 2 + step.wag), 1.8, WOOL)
    model.group = "head"
    head = model.camera.snap(body.at(6.4, 8, 3 - step.nod / 12)).turn(HEAD_YAW + 14, step.nod)
    skull = model.ball(head.turn(pitch=30), (4.6, 4.2, 4.3), SLATE)
    add_eyes(model, head, skull, step, (1.0, 1.5, 0))
    model.ball(head.at(3.8, 0, -2.6), (0.8, 1.1, 0.7), PINK)
    for side in SIDES:
        model.rod(head.at(-1, side * 3.4, 1.6), head.at(-1.6, side * 6.2, 0.6 + 2.4 * step.splay), 1.1, SLATE)
    model.group = "topknot"
    for x, y, z in ((0, -1.6, 4.2), (-0.4, 1.6, 4.2), (-1, 0, 4.8)):
        model.ball(head.at(x, y, z), 1.7, WOOL)


def _skunk(model: Model, root: Joint, step: Stride) -> None:
    body = trunk(model, root, step, 6)
    add_legs(model, body, step, (2.8, 6, 1.0), PITCH, PITCH)
    model.group = "body"
    model.ball(body, (5.8, 3.6, 3.5), PITCH).mark(LINEN, lambda x, y, z: z > 1.5 - 0.04 * x * x)
    model.group, tail = "tail", body.at(-4.4, 0, 1).turn(pitch=-52 + 7 * step.wag - 16 * step.splay)
    for radius, curl in ((1.6, 30), (2.5, 30), (3.1, 10), (3.2, -35), (2.6, -55), (1.7, 0)):
        plume = model.ball(tail, (radius, radius, radius * 1.2), PITCH)
        plume.mark(LINEN, lambda x, y, z: (x < 0.6) & (y > -x * 0.9))
        tail = tail.at(z=2.5).turn(pitch=curl)
    model.group = "head"
    head = model.camera.snap(body.at(5.4, 3, 2.6)).turn(HEAD_YAW, step.nod)
    skull = model.ball(head, (4.4, 4.6, 4.2), SLATE)
    add_eyes(model, head, skull, step, (0.6, 1.5, 0.4))
    model.rod(head.at(2.6, 0, -2), head.at(5.4, 0, -1.6), 1.5, LINEN, 0.9)
    model.ball(head.at(6.1, 0, -1.2), 1.1, PINK)
    model.rod(head.at(-1, 0, 4.2), head.at(2.2, 0, 5), 1.3, LINEN, 0.8)
    for side in SIDES:
        model.ball(head.at(-1.4, side * 3.4, 3.2), 1.5, PITCH)


def _mole(model: Model, root: Joint, step: Stride) -> None:
    body = trunk(model, root.at(x=-1), step, 6)
    add_legs(model, body, step, (3, 6, 0.9), VELVET, PINK)
    model.group = "body"
    model.ball(body.at(z=0.4), (6.6, 4.4, 4.6), VELVET)
    model.rod(body.at(-6, 0, 0), body.at(-9, 0, 2 + step.wag), 0.9, PINK, 0.6)
    head = model.camera.snap(body.at(4.4, 2, 2)).turn(28, step.nod)
    skull = model.ball(head, (4.4, 4.2, 4), VELVET)
    model.stamp(head.at(2, 0, 0.2), "o#.o# o#.o#" if step.eyes == "wide" else "##.##", COLOURS, skull)
    model.rod(head.at(3, 0, -1.4), head.at(6.4, 0, -0.8), 1.9, PINK, 1.0)
    model.ball(head.at(7.2, 0, -0.4), 1.4, RED)
    model.group = "hat"
    hat = head.turn(pitch=-12).at(z=2.4)
    model.ball(hat, (4.2, 4.2, 3.8), GOLD).cut((0, 0, -1), 0)
    model.ball(hat.at(x=0.6), (5.4, 4.8, 0.8), GOLD)
    model.tube(hat.at(3, 0, 2.4), 1.2, 1.6, 2, IRON).mark(CORE, lambda x, y, z: z > 1)
    model.group, angle = "paw", (step.phase or 0) * math.tau
    paw = body.at(3.6 + 2 * math.sin(angle) + 3 * step.splay, 6.6, -3 + math.cos(angle) * 0.8)
    model.ball(paw, (2, 1, 1.8), PINK)
    for claw in (-1, 1):
        model.rod(paw.at(1.4, 0, claw), paw.at(3, 0, claw * 1.2 - 0.4), 0.55, LINEN)


def _digging(model: Model, root: Joint, step: int) -> None:
    _mole(model, root, Stride(step / 3, rise=1 + step % 2, pitch=38, wag=(-1) ** step))
    model.group = "clods"
    for clod in range(4):
        age = (step / 6 + clod / 4) % 1
        place = root.at(6 - (19 if clod % 2 else -7) * age, -8, 4 + (56 - 6 * clod) * age * (1.15 - age))
        model.ball(place, 1.6 - 0.7 * age, WOOD)


def _cow(model: Model, root: Joint, step: Stride) -> None:
    body = trunk(model, root.at(x=-1), step, 9.5)
    add_legs(model, body, step, (4.4, 9.5, 1.1), LINEN, PITCH)
    model.group = "body"
    hide = model.ball(body, (8.6, 5.4, 5.6), LINEN).cut((0, 0, 1), 4.6).cut((0, 0, -1), 4.4)
    hide.mark(PITCH, lambda x, y, z: (np.hypot(x + 4.6, z - 2.8) < 3.2) | (np.hypot(x - 0.6, z + 1.6) < 2.2))
    model.ball(body.at(-1.6, 3, -4.6), (2.1, 1.8, 1.6), PINK)
    tuft = body.at(-10.4 - step.wag * 0.7, 0, -1 + 6 * step.splay)
    model.rod(body.at(-7.6, 0, 3), tuft, 0.6, LINEN)
    model.ball(tuft, 1.2, PITCH)
    model.group = "bell"
    model.cone(body.at(6, 6, -4.4), 1.8, 1, 2.8, GOLD)
    model.group = "head"
    head = model.camera.snap(body.at(6.4, 6, 5 - step.nod / 12)).turn(HEAD_YAW + 6, step.nod)
    skull = model.ball(head, (4, 4, 4.2), LINEN)
    model.stamp(head.at(1.6, 0, 0.6), "##.##" if step.eyes == "shut" else "#..# #..#", COLOURS, skull)
    muzzle = model.ball(head.at(2.8, 0, -2.8), (3.2, 3.8, 2.4), PINK)
    model.stamp(head.at(4.2, 0, -2.4), "p..p", COLOURS, muzzle)
    for side in SIDES:
        model.rod(head.at(-0.6, side * 2.4, 3.4), head.at(-0.4, side * 3.6, 5.8), 1.0, STRAW, 0.6)
        model.rod(head.at(-1, side * 4, 1.8), head.at(-1.4, side * 6.4, 1 + 2 * step.splay), 1.2, PITCH)


def _goat(model: Model, root: Joint, step: Stride) -> None:
    body = trunk(model, root.at(x=-1), step, 12)
    add_legs(model, body, step, (5, 12, 1.15), FAWN, PITCH)
    model.group = "body"
    model.ball(body, (9, 5, 5), FAWN).mark(LINEN, lambda x, y, z: z < -2.6 + 0.02 * x * x)
    model.rod(body.at(-8, 0, 2.4), body.at(-10.6 + step.wag, 0, 6), 1.6, LINEN, 0.8)
    model.rod(body.at(5, 1, 1), body.at(7.4, 3, 7), 3.4, FAWN, 2.6)
    model.cone(body.at(5.8, 1.6, 2.6).turn(pitch=26), 3.7, 3.5, 1.6, RED)
    model.ball(body.at(9, 4.6, 0.6), 1.5, GOLD)
    model.group = "head"
    head = model.camera.snap(body.at(8.4, 5, 9.4 - step.nod / 10)).turn(HEAD_YAW - 12, step.nod)
    skull = model.ball(head, (4.4, 4.2, 4.1), FAWN)
    add_eyes(model, head, skull, step, (0.6, 1.5, 0.6))
    model.rod(head.at(2.4, 0, -2.4), head.at(5, 0, -2.6), 2.1, LINEN, 1.8)
    model.ball(head.at(6.4, 0, -1.6), (0.9, 1.2, 0.8), PINK)
    model.rod(head.at(3.8, 0, -4.6), head.at(3.6 + step.wag * 0.7, 0, -8), 1.3, WOOL, 0.6)
    for side in SIDES:
        model.group = f"horn {side}"
        horn = head.at(0, side * 1.9, 3.2).turn(-28, -14)
        for radius in (1.5, 1.3, 1.1, 0.8):
            model.rod(horn, horn.at(z=2.6), radius, HORN, radius - 0.2)
            horn = horn.at(z=2.6).turn(pitch=-38)
        model.rod(head.at(-1.6, side * 3.8, 1), head.at(-3, side * 6.4, 3 * step.splay - 0.8), 1.3, LEATHER)


def sheep() -> Sheet:
    """A cloud on four sticks."""
    return animal("sheep", _sheep)


def skunk() -> Sheet:
    """Mostly tail."""
    return animal("skunk", _skunk)


def mole() -> Sheet:
    """A miner with a lamp on his hat, who also digs."""
    sheet = animal("mole", _mole)
    sheet.film("dig", _digging, range(6), "fps = 18")
    return sheet


def cow() -> Sheet:
    """A piebald cow with a bell."""
    return animal("cow", _cow, (36, 36))


def goat() -> Sheet:
    """A bearded goat, half as big again as the others."""
    return animal("goat", _goat, (44, 44))


def bomblet() -> Sheet:
    """A tumbling bomb with a lit fuse. Like the animals, it rests on its hotspot."""

    def build(model: Model, root: Joint, step: int) -> None:
        centre = root.at(z=3)
        model.ball(centre, 3.2, IRON)
        spun = centre.turn(pitch=45 * step)
        model.cone(spun.at(z=2.4), 1.3, 1.3, 1.6, GOLD)
        model.ball(spun.at(z=5.2), 1.0 + step % 2 * 0.5, (CORE, FLAME)[step % 2])

    sheet = side_sheet("bomblet", (18, 16))
    sheet.film("default", build, range(8), "fps = 16")
    return sheet
