"""Poses for figures with a gun in the right hand. A pose is repeated to hold it for longer."""

from dataclasses import replace

from artwork.motions import gait
from artwork.rig import Pose

READY = Pose(right_hand=(3.2, 4.6, 2.8), grip=(0, 14, 0), left_foot=(0.6, 2.4, 0), right_foot=(-0.6, 2.4, 0))
AIM = Pose(
    chest=(-16, 2, 0),
    right_hand=(3.6, 4.4, 4.2),
    left_hand=(-1, 5.6, 2),
    left_foot=(-1.6, 2.5, 0),
    right_foot=(1.6, 2.5, 0),
)


def advance(running: bool) -> list[Pose]:
    """Eight steps with the gun held level."""
    poses = gait(4.4, 3.2, 10, 3.8) if running else gait()
    return [
        replace(pose, right_hand=(3.4 + pose.right_hand[0] / 6, 4.6, 3.4), grip=(0, 4, 0)) for pose in poses
    ]


def keep_watch() -> list[Pose]:
    """Twenty-five steps: breathe, blink, and glance to each side."""
    out = replace(READY, shift=(0, 0, -0.8), sway=0.7)
    left, right = replace(READY, head=(-28, 0, 0), sway=-0.5), replace(READY, head=(28, 0, 0), sway=-0.5)
    first = [READY] * 4 + [out] * 3 + [replace(out, eyes="shut")]
    return first + [READY] * 2 + [left] * 4 + [out] * 3 + [right] * 4 + [READY] + [out] * 3


def breathe() -> list[Pose]:
    """Five steps of heavy breathing."""
    sinks = ((0, 0, -0.6), (0, 2, 0.2), (-0.8, 5, 0.9), (-0.8, 4, 0.3), (0, 1, -0.2))
    return [replace(READY, shift=(0, 0, z), chest=(0, lean, 0), sway=sway) for z, lean, sway in sinks]


def shoot() -> list[Pose]:
    """Six steps. The flash comes first, since the shot leaves as the action starts."""
    kick = replace(
        AIM, shift=(-1, 0, 0), chest=(-10, -7, 0), grip=(0, -20, 0), right_hand=(2.6, 4.4, 4.6), sway=1
    )
    settle = replace(AIM, grip=(0, -8, 0), sway=0.4)
    return [replace(AIM, flash=2.4), replace(kick, flash=1.4, grip=(0, -8, 0)), kick, settle, AIM, AIM]


def alert() -> list[Pose]:
    """Twenty-five steps: start, then peer this way and that."""
    crouch = replace(READY, shift=(0, 0, -1.4), chest=(0, 10, 0), eyes="wide")
    start = Pose((0, 0, 2), (0, -8, 0), (0, -6, 0), (1, 8, 7), (2, 7, 6), (0, 3, 2), (0, 3, 2), (0, -45, 0))

    def peer(yaw: float) -> Pose:
        return replace(
            crouch, head=(yaw, 0, 0), chest=(yaw / 2, 10, 0), grip=(yaw * 0.7, 0, 0), sway=yaw / 50
        )

    left, right = [peer(-22), *[peer(-48)] * 5, peer(-22)], [peer(22), *[peer(48)] * 5, peer(22)]
    return [
        crouch,
        *[replace(start, eyes="wide", sway=1)] * 2,
        *[crouch] * 3,
        *left,
        crouch,
        *right,
        crouch,
        *[AIM] * 3,
    ]


def stab() -> list[Pose]:
    """Sixty steps: strike with the left hand at the second, then hold the blade high and laugh."""
    wind = Pose((-1.2, 0, -0.6), (-30, -6, 0), left_hand=(-1, 6, 5), eyes="wide", sway=-1)
    lunge = Pose(
        (2.6, 0, -1.2), (38, 14, 0), (0, 0, 0), (4.4, 6.4, 5.6), (-2, 5.5, 3), (4.4, 2.2, 0), (-3, 2.4, 0)
    )
    lunge = replace(lunge, grip=(20, 50, 0), eyes="wide", sway=1)
    back = replace(READY, left_hand=(3, 6, 4), shift=(1, 0, 0), grip=(0, 40, 0))
    proud = Pose(chest=(0, -6, 0), head=(0, -10, 0), left_hand=(6, 7.4, 8.6), grip=(10, 50, 0), eyes="glad")
    shake = replace(proud, shift=(0, 0, -0.8), head=(0, -2, 0), left_hand=(6, 7.4, 7.8), sway=0.8)
    admire = replace(proud, head=(-30, 0, -6), left_hand=(6.5, 5.6, 7), eyes="open")
    laugh = [proud, proud, shake] * 6
    return [wind, *[lunge] * 5, *[back] * 3, *laugh, *[admire] * 9, *laugh, *[back] * 2, *[READY] * 4]


def death() -> list[Pose]:
    """Twenty-five steps: flinch, reel, fall backwards, bounce and lie still."""
    flung = Pose(left_hand=(2, 8, 7), right_hand=(2, 8, 6), grip=(40, -30, 0), eyes="out", mouth="open")
    flinch = replace(flung, shift=(-1, 0, 0), chest=(0, -14, 0), head=(0, -10, 0), eyes="wide", sway=1)
    reel = [replace(READY, head=(0, 6, r), chest=(0, 4, r), grip=(0, 55, 0), eyes="out") for r in (-10, 10)]
    falls = [
        replace(flung, topple=angle, right_foot=(angle / 25, 2.6, 0.5)) for angle in (22, 48, 72, 88, 76)
    ]
    still = Pose(left_hand=(-1, 8.4, 4), right_hand=(-1, 8, 3), grip=(60, 90, 0), topple=86, eyes="out")
    still = replace(still, left_foot=(-1, 3, 0), right_foot=(-1, 3, 0))
    return [flinch, flinch, *[reel[0]] * 2, *[reel[1]] * 2, *falls, *[still] * 14]


def sit() -> list[Pose]:
    """Sit with both hands on a gun's handles."""
    hand, foot = (4.8, 3.2, 5), (4.4, 2.6, 0.8)
    seated = Pose((0, 0, -1.6), (0, 5, 0), (0, 0, 0), hand, hand, foot, foot)
    return [replace(seated, sway=sway) for sway in (-0.6, 0.1, 0.8, 0.1)]
