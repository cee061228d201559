"""Poses in sequence: gaits and fidgets that suit any two-legged figure."""

import math
from dataclasses import replace

from artwork.arrays import Triple
from artwork.joint import Joint
from artwork.rig import Pose

STAND = Pose()


def gait(
    stride: float = 3.4, knee: float = 2.0, lean: float = 4, swing: float = 3.2, steps: int = 8
) -> list[Pose]:
    """Contact, down, passing and up, on the right foot and then on the left."""

    def foot(phase: float) -> Triple:
        return stride * math.cos(phase), 2.0, knee * max(0, -math.sin(phase + 0.35))

    def hand(phase: float) -> Triple:
        ahead = -math.cos(phase)
        return 0.6 + swing * ahead, 5.2 - 0.5 * max(ahead, 0), 1.4 + swing * 0.35 * ahead**2

    poses = []
    for step in range(steps):
        phase = step * math.tau / steps
        poses.append(
            Pose(
                shift=(0, 0, (0, -0.2, 1.0, 1.0)[step * 8 // steps % 4]),
                chest=(-9 * math.cos(phase), lean, 0),
                right_foot=foot(phase),
                left_foot=foot(phase + math.pi),
                right_hand=hand(phase),
                left_hand=hand(phase + math.pi),
                sway=math.sin(2 * phase),
            )
        )
    return poses


def reaching(pose: Pose, left: Triple, right: Triple) -> Pose:
    """Place the hands from the hips in upright axes, however the chest is turned."""
    axes = Joint().turn(*pose.chest).axes

    def local(side: int, hand: Triple) -> Triple:
        x, y, z = axes.T @ (hand[0], side * hand[1], hand[2])
        return float(x), float(side * y), float(z)

    return replace(pose, left_hand=local(-1, left), right_hand=local(1, right))


def wave() -> list[Pose]:
    """Wave the left hand, since the right may be carrying something."""
    glad = Pose(head=(0, 0, 7), chest=(0, 0, 5), mouth="open")
    out, back = replace(glad, left_hand=(2.2, 10, 9)), replace(glad, left_hand=(3, 8, 11.5), sway=0.6)
    half = Pose(left_hand=(2, 7.5, 4.5), mouth="smile")
    return [half, out, back, out, back, out, back, half]


def look_around() -> list[Pose]:
    """Look one way, blink, and look the other."""
    turns = ((-22, "open"), (-48, "open"), (-10, "shut"), (22, "open"), (48, "open"), (15, "open"))
    return [Pose(head=(yaw, 0, 0), chest=(yaw / 4, 0, 0), eyes=eyes) for yaw, eyes in turns]


def stretch() -> list[Pose]:
    """Reach up, yawn, and slump."""

    def reach(hand: Triple, rise: float, roll: float, mouth: str) -> Pose:
        return Pose((0, 0, rise), (0, -4, roll), (0, -6, roll), hand, hand, eyes="shut", mouth=mouth)

    high = (1.5, 8.4, 11.5)
    return [
        reach((2.5, 5.5, 4.5), 0, 0, "shut"),
        reach((2, 8.5, 8), 0, 0, "smile"),
        reach(high, 1, -7, "open"),
        reach(high, 1, 7, "open"),
        reach((0.5, 8.5, 5), 0, 0, "smile"),
        Pose(shift=(0, 0, -1), head=(0, 8, 0), eyes="shut"),
    ]


def hop() -> list[Pose]:
    """Crouch, jump for joy, and land."""

    def air(height: float, hand: Triple, sway: float) -> Pose:
        foot = (-0.8, 2.5, height + 0.8)
        pose = Pose((0, 0, height), left_hand=hand, right_hand=hand, left_foot=foot, right_foot=foot)
        return replace(pose, mouth="open", sway=sway)

    crouch = Pose((0, 0, -1.4), (0, 10, 0), left_hand=(-2, 5.5, 2), right_hand=(-2, 5.5, 2), eyes="shut")
    return [crouch, air(1.2, (1.5, 7.5, 5), -1), air(2.3, (1.5, 8.6, 9), 0), air(1.2, (1, 8.5, 7), 1), crouch]
