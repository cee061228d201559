"""The chaser: a small round imp that bounds along."""

from typing import NamedTuple

from artwork.face import EDGE_ON
from artwork.joint import Joint
from artwork.model import Model
from artwork.paint import ramp
from artwork.render import Stage
from artwork.rig import SIDES
from artwork.sheet import Sheet

HIDE = ramp("#2c6a54 #44a04c #7ad048 #c4f070")
BELLY = ramp("#7c9c58 #c0d078 #ecf0a4 #fcffd0")
HORN = ramp("#a06c50 #dcb078 #fce8b0 #fffce4")
FEATURES = {"o": "#ffffff", "#": "#2a1c30", "m": "#7a2444"}


class Bound(NamedTuple):
    """One step: height above the ground, vertical stretch, and how far the right foot leads."""

    height: float
    stretch: float
    stride: float = 0
    blink: bool = False


def _imp(model: Model, root: Joint, step: Bound) -> None:
    model.blot(root, 6.6, 6.6)
    for side in SIDES:
        model.group = f"foot {side}"
        ahead = side * step.stride
        model.ball(root.at(1 + ahead, side * 3, 1.2 + step.height * 0.7), (2.2, 1.7, 1.4), HIDE)
    rightwards, downwards, _ = root.axes[:, 0]
    centre = model.camera.snap(root.at(z=1.6 + step.height + 5.6 * step.stretch))
    centre = centre.turn(36 * rightwards * (1 - 0.5 * downwards) * (downwards > -0.2), 0, step.stride * 1.5)
    body = Joint(centre.origin, Joint().turn(roll=-16).axes @ centre.axes)
    body = body.scaled(step.stretch**-0.5, step.stretch**-0.5, step.stretch)
    model.group = "body"
    skin = model.ball(body, (6.4, 6.7, 5.9), HIDE).mark(BELLY, lambda x, y, z: (x - z > 6.9) & (z < -2.6))
    model.rod(body.at(-5, 0, -2.5), body.at(-8.6, step.stride * 0.6, 0.4), 1.3, HIDE, 0.7)
    for side in SIDES:
        model.rod(body.at(0, side * 5.2, 1), body.at(-1, side * 8.8, 3.4 - step.height * 0.5), 1.8, HIDE, 0.5)
        model.rod(body.at(1.2, side * 2.8, 4.6), body.at(1.6, side * 3.6, 7.6), 1.3, HORN, 0.5)
        eye = body.turn(side * 27, -2).at(x=6)
        if model.facing_viewer(eye) > EDGE_ON:
            glance = rightwards if abs(rightwards) > 0.3 else -eye.axes[0, 0]
            looking = ".oo o## o## .oo" if glance > 0 else "oo. ##o ##o oo."
            model.stamp(eye, "... ... ###" if step.blink else looking, FEATURES, skin)
    mouth = body.turn(0, 30).at(x=6)
    if model.facing_viewer(mouth) > EDGE_ON:
        model.stamp(mouth, "m..m .mm.", FEATURES, skin)


def chaser() -> Sheet:
    """The imp, running and waiting."""
    sheet = Sheet("chaser", Stage((32, 32), (16, 26)), facings=8)
    tall, low = Bound(0, 1), Bound(0, 0.88)
    sheet.film("stand", _imp, [tall, tall, low, low, tall, tall, low, Bound(0, 0.88, blink=True)], "fps = 6")
    leaps = [(0, 0.82, 0.5), (1.6, 1.12, 2.4), (3.2, 1.04, 3), (1.6, 0.98, 1.8)]
    run = [Bound(height, stretch, side * stride) for side in SIDES for height, stretch, stride in leaps]
    sheet.film("run", _imp, run, "fps = 14")
    return sheet
