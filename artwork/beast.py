"""What the four-legged animals share: their steps, legs and eyes. They are seen from the side."""

import math
from collections.abc import Callable
from typing import NamedTuple

from artwork.arrays import Triple
from artwork.joint import Camera, Joint
from artwork.model import Model
from artwork.paint import Paint
from artwork.render import Stage
from artwork.rig import SIDES
from artwork.sheet import Sheet
from artwork.solid import Solid

SIDE_ON = Camera(4)
COLOURS = {"o": "#ffffff", "#": "#2a1c30", "p": "#b8506c"}
# Heads are turned towards the viewer, so that both eyes show.
HEAD_YAW = 48


class Stride(NamedTuple):
    """One step. `phase` is None off the walk; `splay` throws the legs out; `pitch` dips the nose.

    `paw` lifts the right front hoof and moves it so many pixels forward.
    """

    phase: float | None = None
    rise: float = 0
    pitch: float = 0
    splay: float = 0
    nod: float = 0
    wag: float = 0
    eyes: str = "open"
    paw: float = 0


Beast = Callable[[Model, Joint, Stride], None]
_STILL, _WAG, _NOD = Stride(), Stride(wag=1), Stride(nod=14, wag=-0.5)
IDLE = [
    _STILL,
    _STILL,
    _WAG,
    _STILL,
    _WAG,
    _STILL,
    Stride(eyes="shut"),
    _STILL,
    _NOD,
    Stride(nod=7),
    _NOD,
    _STILL,
]
WALK = [
    Stride(
        step / 8, rise=(0, 1, 1, 0)[step % 4], nod=(4, 0, -3, 0)[step % 4], wag=math.sin(step * math.tau / 8)
    )
    for step in range(8)
]
JUMP = [Stride(rise=1, pitch=-22, splay=splay, nod=6, wag=-1) for splay in (0.8, 1)]
FALL = [Stride(rise=2, pitch=18, splay=splay, nod=-16, wag=splay, eyes="wide") for splay in (0.3, 0.8)]


def trunk(model: Model, root: Joint, step: Stride, height: float) -> Joint:
    """The middle of a body that stands `height` above the ground."""
    return model.camera.snap(root.at(z=height + step.rise)).turn(pitch=step.pitch)


def add_legs(model: Model, body: Joint, step: Stride, size: Triple, hide: Paint, hoof: Paint) -> None:
    """Add four trotting legs. `size` is the reach from the middle, the body's height and the legs' radius."""
    reach, height, radius = size
    for end in SIDES:
        for side in SIDES:
            model.group = f"leg {end} {side}"
            hip = body.at(end * reach - side * 1.1, side * 2.4, -height * 0.35)
            ahead, lift = end * step.splay * height * 0.42, step.splay * 1.4 + step.rise * (step.splay > 0)
            if step.phase is not None:
                angle = (step.phase + (end == side) / 2) * math.tau
                ahead, lift = height * 0.28 * math.cos(angle), 1.8 * max(0, -math.sin(angle))
            if step.paw and end == side == 1:
                ahead, lift = step.paw, abs(step.paw) / 2
            foot = hip.at(ahead, 0, -height * 0.65 - step.rise + lift + 1.2)
            model.rod(hip, foot, radius * 1.2, hide, radius)
            model.ball(foot.at(0.2, 0, -0.2), (radius + 0.3, radius + 0.2, 1.1), hoof)


def add_eyes(model: Model, head: Joint, skull: Solid, step: Stride, place: Triple) -> None:
    """Stamp two round eyes, at `place` and its mirror image."""
    rows = {"open": "oo o# o#", "shut": ".. .. ##", "wide": "o# oo oo"}[step.eyes]
    centre = model.camera.snap(head.at(place[0], 0, place[2]))
    for side in SIDES:
        model.stamp(Joint(centre.origin).at(side * place[1] + 0.4, 0, 0.4), rows, COLOURS, skull)


def side_sheet(name: str, cell: tuple[int, int]) -> Sheet:
    """An empty mirrored look, whose hotspot is on the ground in the middle of the cell."""
    return Sheet(name, Stage(cell, (cell[0] // 2, cell[1] - 5), SIDE_ON, sun=None), mirrored=True)


def animal(name: str, build: Beast, cell: tuple[int, int] = (36, 32)) -> Sheet:
    """Film an animal waiting, walking, rising and falling."""
    sheet = side_sheet(name, cell)
    sheet.film("idle", build, IDLE, "fps = 6")
    sheet.film("walk", build, WALK, "fps = 16")
    sheet.film("jump", build, JUMP, "fps = 8")
    sheet.film("fall", build, FALL, "fps = 10")
    return sheet
