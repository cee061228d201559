"""The bat and the slimes. They keep their faces to the viewer whatever their heading."""

from functools import partial
from typing import NamedTuple

import numpy as np

from artwork.joint import Joint
from artwork.model import Model
from artwork.paint import INK, Paint, glow, ramp
from artwork.render import Stage
from artwork.rig import SIDES
from artwork.sheet import Sheet

FUR = ramp("#3c2c6c #5a449c #7c62c4 #a48ce0")
MEMBRANE = ramp("#4c3884 #6c54b0 #9078d4 #b09ce8", 0.5)
OOZE = ramp("#1f7048 #34a044 #62cc3c #a8ec58")
YOUNG_OOZE = ramp("#3c8440 #6cb434 #a0dc3c #d8f870")
FEATURES = {"o": "#ffffff", "#": INK, "y": "#ffe45c"}
FACE_YAW = 68


def _bat(model: Model, root: Joint, beat: tuple[float, float]) -> None:
    """`beat` is the wings' angle above level, and the body's height."""
    lift, height = beat
    model.blot(root, 5, 4)
    # Upright to the camera, so that the wings show their whole span.
    body = model.camera.snap(root.at(z=height))
    body = Joint(body.origin, Joint().turn(roll=-model.camera.elevation).axes).turn(90)
    for side in SIDES:
        model.group = f"wing {side}"
        shoulder = body.at(-1, side * 2).scaled(1, side, 1).turn(roll=-lift)
        wing = model.ball(shoulder.at(0, 4.4, -1.4), (0.6, 6, 4.4), MEMBRANE)
        wing.open(lambda x, y, z: z < -2.6 + 2.6 * abs(np.sin(y * 0.75 + 1.2)) + y / 6)
        wing.mark(FUR, lambda x, y, z: np.hypot(y / 6, (z + 1.3) / 4.4) > 1)
    model.group = "body"
    fur = model.ball(body, (3.4, 3.8, 3.9), FUR)
    for side in SIDES:
        model.rod(body.at(0, side * 2, 2.4), body.at(0, side * 3, 6), 1.4, FUR, 0.5)
    model.stamp(body.at(3, -0.6, -0.4), "y...y yy.yy ..... .o.o.", FEATURES, fur)


def bat() -> Sheet:
    """A violet bat that flaps above its shadow."""
    sheet = Sheet("bat", Stage((28, 28), (14, 23)))
    beats = [(48, 11), (18, 11), (-18, 12), (-44, 13), (-8, 13), (28, 12)]
    sheet.film("idle", _bat, beats, "fps = 10")
    sheet.film("walk", _bat, beats, "fps = 16")
    return sheet


class Wobble(NamedTuple):
    """One step: vertical stretch, and height above the ground as a share of the radius."""

    stretch: float
    hop: float = 0


def _slime(radius: float, ooze: Paint, face: str, model: Model, root: Joint, step: Wobble) -> None:
    spread = step.stretch**-0.6
    model.blot(root, radius * spread + 1, radius * spread + 1)
    base = model.camera.snap(root.at(z=step.hop * radius))
    body = base.scaled(radius * spread, radius * spread, radius * step.stretch)
    dome = model.ball(body.at(z=0.36), (0.95, 0.9, 0.92), ooze).cut((0, 0, -1), 0.36)
    dome.mark(glow("#f0ffd0"), lambda x, y, z: np.hypot(x + 0.42, (z - 0.7) * 1.3) + (y < 0) < 0.17)
    model.rod(body.at(-0.05, 0, 1.05), body.at(-0.28, 0, 1.46), 0.3, ooze, 0.08)
    if not step.hop:
        for yaw in (5, 60, 120, 175):
            model.ball(body.turn(yaw).at(0.74, 0, 0.08), (0.32, 0.36, 0.2), ooze)
    model.stamp(body.at(z=0.36).turn(FACE_YAW, -18).at(x=0.9), face, FEATURES, dome)


def _slimes(name: str, stage: Stage, radius: float, ooze: Paint, face: str, fps: int) -> Sheet:
    sheet, build = Sheet(name, stage, mirrored=True), partial(_slime, radius, ooze, face)
    sheet.film("idle", build, [Wobble(stretch) for stretch in (1, 0.93, 0.86, 0.93)], "fps = 5")
    hop = [Wobble(0.76), Wobble(0.95), Wobble(1.2, 0.12), Wobble(1.1, 0.34), Wobble(1, 0.2), Wobble(0.84)]
    sheet.film("walk", build, hop, f"fps = {fps}")
    return sheet


def slime() -> Sheet:
    """A scowling heap of green ooze."""
    face = "##......## .###..###. .o##..o##. .###..###. .......... ...####... ..#....#.."
    return _slimes("slime", Stage((32, 32), (16, 24)), 11, OOZE, face, 10)


def slimelet() -> Sheet:
    """What a slime splits into: smaller, yellower and quicker."""
    return _slimes("slimelet", Stage((20, 20), (10, 14)), 6, YOUNG_OOZE, "#..# #..#", 12)
