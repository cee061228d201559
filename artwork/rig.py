"""The two-legged skeleton: a pose goes in, and joints to hang a costume on come out.

Lengths suit a figure about 24 pixels tall; scale the root for another size.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from artwork.arrays import Floats, Triple
from artwork.joint import Joint, unit
from artwork.model import Model
from artwork.paint import Paint

SIDES = (-1, 1)
HIP_HEIGHT = 5.6
HIP_WIDTH = 1.9
SHOULDER = (0.0, 3.7, 5.6)
NECK_TO_HEAD = 5.6
TORSO_HEIGHT = 7.0
ARM_BONE = 2.5
LEG_BONE = 2.3
# Heads are tipped back and turned a little to the viewer, or a camera above would see mostly hair.
CHIN_UP = 16.0
CHEAT_TO_VIEWER = 27.0


@dataclass(frozen=True)
class Pose:
    """Hands are measured from the hips and feet from the ground, as (forward, outward, up).

    Turns are (yaw, pitch, roll). `topple` tips the whole figure backwards onto its back, `grip` turns what
    the right hand holds, `sway` is how far loose things such as plumes trail, from -1 to 1, and `flash` is
    the radius of a gun's flame.
    """

    shift: Triple = (0, 0, 0)
    chest: Triple = (0, 0, 0)
    head: Triple = (0, 0, 0)
    left_hand: Triple = (0.5, 5.3, 1.4)
    right_hand: Triple = (0.5, 5.3, 1.4)
    left_foot: Triple = (0, 2.1, 0)
    right_foot: Triple = (0, 2.1, 0)
    grip: Triple = (0, 0, 0)
    spin: float = 0
    topple: float = 0
    sway: float = 0
    eyes: str = "open"
    mouth: str = "shut"
    flash: float = 0


@dataclass(frozen=True)
class Limb:
    """Shoulder, elbow and hand, or hip, knee and foot; `side` is -1 on the left and 1 on the right."""

    side: int
    top: Joint
    middle: Joint
    end: Joint


@dataclass(frozen=True)
class Skeleton:
    """A posed figure. `hips` stays upright and `chest` shares its origin; `head` is at the head's centre."""

    pose: Pose
    hips: Joint
    chest: Joint
    head: Joint
    grip: Joint
    arms: tuple[Limb, ...]
    legs: tuple[Limb, ...]


def bend(side: int, top: Joint, end: Joint, bone: float, towards: Floats) -> Limb:
    """Join two joints with two bones that fold `towards` a world direction; too long a reach stretches."""
    span = end.origin - top.origin
    along = unit(span)
    fold = math.sqrt(max(0, (bone * top.size) ** 2 - float(span @ span) / 4))
    middle = top.origin + span / 2 + unit(towards - along * (towards @ along)) * fold
    return Limb(side, top, top.moved_to(middle), end)


def skeleton(model: Model, root: Joint, pose: Pose) -> Skeleton:
    """Pose a figure that stands on `root`."""
    root = root.turn(pose.spin)
    rightwards, downwards, _ = unit(root.axes[:, 0])
    upright = math.cos(math.radians(pose.topple))
    cheat = CHEAT_TO_VIEWER * rightwards * (1 - 0.4 * downwards if downwards > -0.2 else -0.45) * upright
    lying = 1 - upright
    model.blot(root.at(x=pose.shift[0]), 7 + 6 * lying, 7)
    root = root.at(14 * lying, 0, 3.5 * lying).turn(pitch=-pose.topple)
    hips = model.camera.snap(root.at(*pose.shift).at(z=HIP_HEIGHT))
    chest = hips.turn(*pose.chest)
    neck = hips.moved_to(chest.at(z=TORSO_HEIGHT).origin).turn(cheat).turn(*pose.head)
    centre = model.camera.snap(neck.at(z=NECK_TO_HEAD))
    head = Joint(centre.origin, Joint().turn(roll=-CHIN_UP * upright).axes @ centre.axes)
    arms, legs = [], []
    for side, hand, foot in zip(
        SIDES, (pose.left_hand, pose.right_hand), (pose.left_foot, pose.right_foot), strict=True
    ):
        mirror = np.array([1, side, 1])
        shoulder, elbow_way = chest.at(*SHOULDER * mirror), chest.axes @ (mirror * (-1, 0.6, -0.3))
        arms.append(bend(side, shoulder, chest.at(*hand * mirror), ARM_BONE, elbow_way))
        ankle = root.at(*foot * mirror).at(z=1.2)
        legs.append(bend(side, hips.at(y=side * HIP_WIDTH), ankle, LEG_BONE, root.axes[:, 0]))
    grip = hips.moved_to(arms[1].end.origin).turn(*pose.grip)
    return Skeleton(pose, hips, chest, head, grip, tuple(arms), tuple(legs))


def wearing(costume: Callable[[Model, Skeleton], None], scale: float) -> Callable[[Model, Joint, Pose], None]:
    """What `Sheet.film` needs to draw a costume in each pose."""
    return lambda model, root, pose: costume(model, skeleton(model, root.scaled(scale), pose))


def dress_arms(
    model: Model, figure: Skeleton, sleeve: Paint, cuff: Paint, hand: Paint, width: float = 1.4
) -> None:
    """Add both arms."""
    for arm in figure.arms:
        model.group = f"arm {arm.side}"
        model.rod(arm.top, arm.middle, width + 0.15, sleeve, width)
        model.rod(arm.middle, arm.end, width, cuff, 1.0)
        model.ball(arm.end, 1.5, hand)


def dress_legs(model: Model, figure: Skeleton, hose: Paint, shoe: Paint) -> None:
    """Add both legs."""
    for leg in figure.legs:
        model.group = f"leg {leg.side}"
        model.rod(leg.top, leg.middle, 1.7, hose, 1.5)
        model.rod(leg.middle, leg.end, 1.5, hose, 1.3)
        model.ball(leg.end.at(x=0.7), (2.3, 1.6, 1.4), shoe)
