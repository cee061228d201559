"""Poses for workers: carrying, chopping, and passing the time on the spot."""

import math
from dataclasses import replace
from typing import NamedTuple

from artwork.arrays import Triple
from artwork.drill import APART, hold
from artwork.motions import STAND, gait, reaching
from artwork.rig import Pose


class Act(NamedTuple):
    """A pose, and the place of the thing that it handles, from the ground as (forward, right, up)."""

    pose: Pose
    thing: Triple = (0, 0, 0)


AXE_LANDS = 5
STONE_KICKED = 4
ON_GROUND, IN_ARMS, ON_HEAD = (8.5, 0, 0), (6, 0, 4.5), (0, 0, 23.5)
STEADYING, CRADLING = (-2.2, 7.2, 14), (5.5, 5, 0.6)
SEATED = Pose((-2, 0, -4.2), (0, -8, 0), (0, 0, 0), (-2.5, 6, 0), (-2.5, 6, 0), (5.2, 3, 0.4), (5.2, 3, 0.4))


def carry(hands: Triple, load: Triple) -> list[Act]:
    """Eight steps with both hands on a load, which bobs with the hips."""
    x, y, z = load
    poses = [replace(pose, chest=(0, 0, 0), left_hand=hands, right_hand=hands) for pose in gait()]
    return [Act(pose, (x, y, z + round(pose.shift[2]))) for pose in poses]


def pick_up(overhead: bool) -> list[Act]:
    """Bend, take hold, and heave a load into the arms, or on up to the head."""

    def bent(sink: float, lean: float, hands: Triple, load: Triple, eyes: str = "open") -> Act:
        pose = replace(APART, shift=(0, 0, -sink), chest=(0, lean, 0), head=(0, lean / 4, 0), eyes=eyes)
        return Act(reaching(pose, hands, hands), load)

    acts = [
        bent(0.6, 14, (3.5, 5, 1), ON_GROUND),
        bent(2, 36, (7.5, 4.6, -1), ON_GROUND),
        bent(1.6, 22, (6.5, 4.8, 0), (7.5, 0, 2), "shut"),
        bent(0, 0, CRADLING, IN_ARMS),
    ]
    heave = [bent(0, -6, (5, 6, 8), (6, 0, 15), "shut"), bent(0, 0, STEADYING, ON_HEAD)]
    return acts + heave if overhead else acts


def chop() -> list[Pose]:
    """Eight steps: heave the axe back, and bring it down at AXE_LANDS."""
    swing = (
        (4, (4.4, 3.4, 3), -25),
        (0, (4, 4.6, 5.5), -65),
        (-7, (2, 6.2, 10.5), -108),
        (-12, (-1, 6.8, 11.5), -142),
        (8, (6, 4.6, 8.5), -55),
        (24, (6.5, 1.6, 2.4), 6),
        (20, (6.2, 1.6, 2.6), 2),
        (12, (5, 2.4, 2.6), -6),
    )
    stance, poses = Pose(left_foot=(2, 2.6, 0), right_foot=(-2, 2.6, 0)), []
    for step, (lean, hand, pitch) in enumerate(swing):
        pose = replace(stance, shift=(lean / 20, 0, -(lean > 15)), chest=(8 - lean, lean, 0), sway=-lean / 20)
        poses.append(hold(replace(pose, eyes="shut" if step == AXE_LANDS else "open"), hand, (0, pitch, 0)))
    return poses


def kick_stone() -> list[Act]:
    """Eye a pebble, kick it at STONE_KICKED, and watch it go."""
    eyeing, rest = Pose(head=(0, 16, 0), chest=(0, 6, 0)), (7, 2, 1)
    wind = replace(eyeing, right_foot=(-5.5, 2.2, 2.6), right_hand=(3, 6, 3), left_hand=(-2, 6.5, 3))
    kick = Pose(chest=(0, -12, 0), right_foot=(6.5, 2, 3), right_hand=(-3, 7, 4), left_hand=(3, 7, 5))
    glad = Pose(mouth="smile", head=(-10, 0, 0))
    return [
        *[Act(eyeing, rest)] * 2,
        *[Act(wind, rest)] * 2,
        Act(kick, (9.5, 2, 4)),
        Act(replace(kick, right_foot=(5.5, 2, 5), mouth="open"), (12.5, 2, 9)),
        Act(replace(glad, right_foot=(2.5, 2, 1)), (15, 2, 10)),
        *(Act(glad, (x, 2, z)) for x, z in ((17, 7), (19, 1), (20.5, 3), (22, 1))),
        Act(replace(glad, eyes="glad", mouth="open", right_hand=(2, 8.5, 9)), (22.5, 2, 1)),
        Act(replace(glad, eyes="glad", mouth="open", right_hand=(2, 8.5, 11)), (22.5, 2, 1)),
        Act(glad, (22.5, 2, 1)),
    ]


def sit_down() -> list[Pose]:
    """Squat, and drop the last of the way."""
    squat = Pose((-0.5, 0, -1.4), (0, 16, 0), left_hand=(3, 5, 2), right_hand=(3, 5, 2))
    lower = replace(squat, shift=(-1, 0, -2.6), left_foot=(2.4, 2.8, 0), right_foot=(2.4, 2.8, 0))
    bump = replace(SEATED, left_foot=(4.6, 3.4, 2.4), right_foot=(4.6, 3.4, 2.4), eyes="shut", sway=1)
    return [STAND, squat, lower, bump, SEATED]


def sit() -> list[Pose]:
    """Waggle the feet, and enjoy the sun."""
    left = replace(SEATED, left_foot=(5, 3.2, 2.4), head=(0, 0, -5), mouth="smile")
    right = replace(SEATED, right_foot=(5, 3.2, 2.4), head=(0, 0, 5), mouth="smile")
    return [
        left,
        right,
        left,
        right,
        *[SEATED] * 2,
        *[replace(SEATED, head=(0, -10, 0), eyes="shut")] * 3,
        SEATED,
    ]


def exercise() -> list[Pose]:
    """Three star jumps, then a bend to each side."""

    def star(rise: float, spread: float, hand: Triple) -> Pose:
        foot = (0, spread, max(rise, 0))
        return Pose((0, 0, rise), (0, 0, 0), (0, 0, 0), hand, hand, foot, foot, sway=rise / 2)

    air, wide = star(2, 3.4, (0.5, 9.4, 6)), replace(star(-0.6, 4.8, (1, 8.4, 12)), mouth="open")
    left = replace(wide, chest=(0, 0, -18), head=(0, 0, -16), left_hand=(1, 5.6, 1.4), eyes="shut")
    right = replace(wide, chest=(0, 0, 18), head=(0, 0, 16), right_hand=(1, 5.6, 1.4), eyes="shut")
    return [*[STAND, air, wide, air] * 3, wide, *[left] * 3, wide, *[right] * 3, wide, STAND]


def scratch_leg() -> list[Pose]:
    """Notice an itch, stand on one leg, and see to it."""
    notice = Pose(head=(14, 14, 6), eyes="wide")
    hop = Pose(
        (-1, 0, 0), (0, 14, 4), (10, 10, 4), left_foot=(-2, 0.5, 0), right_foot=(6, 3, 4.4), eyes="shut"
    )
    high, low = (reaching(hop, (-4, 6, 6), (x, 4.8, 1)) for x in (3, 6.4))
    return [notice, notice, *[high, low] * 5, *[Pose(eyes="glad", mouth="smile")] * 3]


def yoyo() -> list[Act]:
    """Ten steps of a yo-yo going down and up."""
    acts = []
    for step in range(10):
        drop, flick = math.sin(step * math.pi / 10), math.cos(step * math.tau / 10 + 1)
        pose = Pose(head=(16, 10 * round(drop), 0), right_hand=(2.5, 10.5, 9.5 - flick), mouth="smile")
        acts.append(Act(pose, (2.5, 11, 12.5 - 11 * drop)))
    return acts


def wipe_brow() -> list[Pose]:
    """Draw a sleeve across the forehead, and puff."""
    wipes = [Pose(left_hand=(6.5, y, 12), eyes="shut") for y in (1, 3.5, 6)]
    puff = Pose((0, 0, -0.8), left_hand=(2, 9, 8), eyes="shut", mouth="open")
    return [Pose(left_hand=(5, 4, 6)), *wipes, *wipes, puff, puff, STAND]
