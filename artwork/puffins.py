"""The puffins of `artillery`, whose tin hats are too heavy for flying or swimming, and what is left of one."""

import math
from typing import NamedTuple

import numpy as np

from artwork.animals import PITCH
from artwork.beast import COLOURS, SIDE_ON, side_sheet
from artwork.joint import Joint
from artwork.model import Model
from artwork.paint import GOLD, LINEN, TEAM, WOOD, ramp
from artwork.render import Stage
from artwork.rig import SIDES
from artwork.sheet import Sheet

ORANGE = ramp("#b03c28 #e8602c #ff8c38 #ffb860", 0.7)
SCARLET = ramp("#a02838 #d83c34 #f85c3c #ff8c58", 0.6)
DOWN = ramp("#b0a8c4 #e4e0e8 #ffffff #ffffff", 0.6)
EYES = {"open": "## o# ##", "shut": "... ... ###", "wide": ".#. #o# .#.", "out": "#.# .#. #.#"}
MIDDLE = 12  # above the feet: the height at which it holds a gun, and about which it tumbles
SUNK = 1  # into the grass, so that it hovers less on a slope


class Waddle(NamedTuple):
    """One step. `phase` is None off the walk; `flap` raises the wings; `hat` lifts the hat off the head."""

    phase: float | None = None
    rise: float = 0
    pitch: float = 0
    nod: float = 0
    flap: float = 0
    hat: float = 0
    gape: float = 0
    kick: float = 0
    eyes: str = "open"


def _add_hat(model: Model, at: Joint) -> None:
    model.group = "hat"
    model.ball(at, (6, 6, 5), TEAM).cut((0, 0, -1), 0)
    model.ball(at, (8, 7.4, 1.1), TEAM)


def _add_head(model: Model, body: Joint, step: Waddle) -> None:
    model.group = "head"
    head = model.camera.snap(body.at(1, 1, 7)).turn(14, step.nod)
    skull = model.ball(head, (6, 5.6, 5.6), PITCH)
    skull.mark(DOWN, lambda x, y, z: np.hypot(x - 2, z + 0.2) < 4.9)
    model.stamp(head.at(2.6, 4, 0.6), EYES[step.eyes], COLOURS, skull)
    model.group = "beak"
    for jaw in SIDES:
        hinge = head.at(4.4, 0, -1.2).turn(pitch=-jaw * step.gape)
        half = model.ball(hinge, (7.2, 2.8, 4.2 if jaw > 0 else 3), SCARLET)
        half.cut((0, 0, -jaw), 0).cut((-1, 0, 0), 0).mark(GOLD, lambda x, y, z: x < 2.6)
    _add_hat(model, head.turn(pitch=-14 - 3 * step.hat).at(-0.4, 0, 3.2 + step.hat))


def _puffin(model: Model, root: Joint, step: Waddle) -> None:
    body = model.camera.snap(root.at(z=MIDDLE - SUNK + step.rise)).turn(pitch=step.pitch)
    for side in SIDES:
        model.group, ahead, lift = f"foot {side}", side * (step.kick - 1.6), abs(step.kick) / 3
        if step.phase is not None:
            angle = (step.phase + (side > 0) / 2) * math.tau
            ahead, lift = 3.6 * math.cos(angle), 2.4 * max(0, -math.sin(angle)) - step.rise
        foot = body.at(ahead, side * 2.6, lift + 1 - MIDDLE).turn(pitch=-5 * side * step.kick)
        model.rod(body.at(ahead / 2, side * 2.6, -8), foot, 0.9, ORANGE)
        model.ball(foot.at(1.4), (3, 2, 1.1), ORANGE)
    model.group = "body"
    model.ball(body.at(z=-3), (6.4, 5.8, 6.8), PITCH).mark(DOWN, lambda x, y, z: x > -0.6 + 0.25 * z)
    model.rod(body.at(-4, 0, -6), body.at(-8.6, 0, -6.4), 2.2, PITCH, 0.8)
    for side in SIDES:
        model.group = f"wing {side}"
        wing = body.at(-2, side * 5.6, 0).turn(pitch=24 + step.flap)
        model.ball(wing.at(z=-3.6), (2.6, 1.2, 4.8), PITCH)
    model.group = "scarf"
    model.ball(body.at(0.4, 1, 1.4), (6.4, 7, 1.6), TEAM)
    model.rod(body.at(-5, 2, 1.4), body.at(-9, 2, step.flap / 40 + step.rise - 0.6), 1.3, TEAM)
    _add_head(model, body, step)


def puffin() -> Sheet:
    """A stout bird, whose hat and scarf take its team's colour."""
    sheet, still, sunk = side_sheet("puffin", (48, 46)), Waddle(), Waddle(nod=5, flap=10)
    idle = [still, still, sunk, sunk, still, Waddle(eyes="shut"), still, sunk, sunk, Waddle(nod=-10), still]
    sheet.film("idle", _puffin, idle, "fps = 5")
    walk = [
        Waddle(n / 8, (0, 1, 1, 0)[n % 4], pitch=5 + 4 * math.sin(n * math.tau / 8), flap=(10, 25)[n // 4])
        for n in range(8)
    ]
    sheet.film("walk", _puffin, walk, "fps = 16")
    sheet.film("jump", _puffin, [Waddle(pitch=-8, flap=flap, kick=-2) for flap in (30, 95)], "fps = 14")
    fall = [
        Waddle(pitch=6, flap=flap, hat=2, gape=14, kick=kick, eyes="wide")
        for flap, kick in ((110, 3), (50, -1))
    ]
    sheet.film("fall", _puffin, fall, "fps = 14")
    reel = [Waddle(rise=2, pitch=-45 * n, flap=80, gape=18, kick=3, eyes="shut") for n in range(8)]
    sheet.film("reel", _puffin, reel, "fps = 16")
    faint = [Waddle(pitch=pitch, nod=pitch, gape=12, flap=40, eyes="out") for pitch in (-12, -4, 6, -4)]
    sheet.film("faint", _puffin, faint, "fps = 8")
    cheer = [
        Waddle(rise=rise, nod=-18, flap=flap, hat=rise / 2, gape=16, kick=rise / 2, eyes="shut")
        for rise, flap in ((0, 20), (3, 110), (5, 60), (3, 110))
    ]
    sheet.film("cheer", _puffin, cheer, "fps = 9")
    return sheet


def tin_hat() -> Sheet:
    """A fallen puffin's hat, hung on a stick."""

    def build(model: Model, root: Joint, _: int) -> None:
        model.rod(root, root.at(0.6, 0, 12), 1.1, WOOD)
        model.rod(root.at(-3.4, 1, 6), root.at(4, 1, 6.6), 0.9, WOOD)
        _add_hat(model, root.at(0.6, 0, 11).turn(pitch=14).scaled(0.85))

    sheet = side_sheet("tin_hat", (20, 24))
    sheet.film("default", build, [0])
    return sheet


def feather() -> Sheet:
    """It rocks as it falls, centred on the hotspot."""

    def build(model: Model, root: Joint, pitch: int) -> None:
        model.ball(root.turn(pitch=pitch), (3.4, 1, 1.2), LINEN)

    sheet = Sheet("feather", Stage((10, 10), (5, 5), SIDE_ON, sun=None))
    sheet.film("default", build, [-40, -20, 0, 20, 40, 20, 0, -20], "fps = 12")
    return sheet
