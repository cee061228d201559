"""Poses for infantry, who hold their weapon in both hands. Each list is as long as the game's action."""

import math
from dataclasses import replace

from artwork.arrays import Triple
from artwork.joint import Joint
from artwork.motions import gait, reaching
from artwork.rig import Pose

FORE_GRIP = 2.6
SHOT_STEP = 2


def hold(pose: Pose, hand: Triple, grip: Triple = (0, 0, 0)) -> Pose:
    """Put the right hand at `hand` from the hips, and the left further along the weapon."""
    x, y, z = Joint().at(*hand).turn(*grip).at(FORE_GRIP, -0.8, -0.4).origin
    return replace(reaching(pose, (x, -y, z), hand), grip=grip)


APART = Pose(left_foot=(0.9, 2.5, 0), right_foot=(-0.9, 2.5, 0))
READY = hold(APART, (3.6, 3.2, 2.2), (-28, -8, 0))
BRACED = Pose((0, 0, -0.5), (22, 4, 0), left_foot=(2.2, 2.4, 0), right_foot=(-2.4, 2.6, 0))
FLAT = Pose((-5, 0, -3.2), (0, 80, 0), (0, 8, 0), left_foot=(-11.5, 3.2, 0), right_foot=(-11.5, 3.2, 0))
PRONE = hold(FLAT, (10, 4, 0.2))
KNEELING = Pose((-1, 0, -1.8), (0, 26, 0), left_foot=(1.5, 2.5, 0), right_foot=(-4.5, 2.5, 0))
DIVING = Pose((-3.5, 0, -2.4), (0, 56, 0), left_foot=(-7, 3, 0), right_foot=(-8.5, 3, 0.5), eyes="shut")
DOWN = [hold(KNEELING, (5, 3.6, 2), (-12, 0, 0)), hold(DIVING, (8, 4, 1))]
FLUNG = Pose(left_hand=(2, 8, 7), right_hand=(2, 8, 6), grip=(40, -30, 0), eyes="shut", mouth="open")
DEAD = Pose((0, 0, 0), (0, 0, 0), (0, 0, 0), (-1, 8.4, 4), (-1, 8, 3), (-1, 3.2, 0), (-1, 3.2, 0))
DEAD = replace(DEAD, grip=(60, 90, 0), topple=86, eyes="shut")
PHASES = [step * math.tau / 6 for step in range(6)]


def march() -> list[Pose]:
    """Six steps at the double."""
    return [
        hold(pose, (3.9, 3.2 + pose.chest[0] / 14, 2.3), (-24 + pose.chest[0], -10, 0))
        for pose in gait(4, 2.8, 8, steps=6)
    ]


def crawl() -> list[Pose]:
    """Six steps on elbows and knees."""
    poses = []
    for phase in PHASES:
        pull, heave = math.cos(phase), abs(math.sin(phase))
        left, right = ((-10 + 2.2 * way, 3.8 + 1.2 * way, 0) for way in (pull, -pull))
        pose = replace(FLAT, chest=(7 * pull, 80 - 6 * heave, 0), left_foot=left, right_foot=right)
        poses.append(reaching(pose, (9 - 2.5 * pull, 4.6, -0.6), (9 + 2.5 * pull, 4.6, 0)))
    return poses


def hang(lean: float) -> list[Pose]:
    """Six steps of dangling from a jet pack, leaning into the flight."""
    poses = []
    for phase in PHASES:
        bob, kick = 2 + 0.8 * math.sin(phase), math.cos(phase)
        left, right = ((-1 - lean / 8 + way, 2.3, bob + 0.3 + lean / 16) for way in (kick, -kick))
        pose = Pose((-lean / 12, 0, bob), (0, lean, 0), left_foot=left, right_foot=right)
        poses.append(hold(pose, (3.8 + lean / 12, 3.4, 2), (-16, 8, 0)))
    return poses


def fire(bodies: list[Pose], hand: Triple, pitch: float = 0) -> list[Pose]:
    """Six steps: raise the weapon, aim, shoot at SHOT_STEP, and ride the kick."""
    poses = []
    beats = ((0.6, 10, 0), (0, 0, 0), (0, 0, 2.6), (1.6, -9, 1.4), (0.8, -5, 0), (0, 0, 0))
    for step, (back, tip, flash) in enumerate(beats):
        body = bodies[step % len(bodies)]
        x, y, z = body.shift
        body = replace(body, shift=(x - (back > 1), y, z), flash=flash, eyes="shut" if back > 1 else "open")
        poses.append(hold(body, (hand[0] - back / 2, *hand[1:]), (0, pitch + tip, 0)))
    return poses


def scan() -> list[Pose]:
    """Fifteen steps: shade the eyes, and search the horizon."""

    def peer(yaw: float) -> Pose:
        pose = replace(APART, shift=(0, 0, 0.8), chest=(yaw / 2, 4, 0), head=(yaw, 0, 0), grip=(10, -60, 0))
        return replace(pose, left_hand=(6, 4, 11.5), right_hand=(1.5, 6.4, 2))

    return [READY, *map(peer, (0, -25, -50, -50, -50, -25, 0, 25, 45, 45, 45, 15)), READY, READY]


def twirl() -> list[Pose]:
    """Fifteen steps: toss the weapon round like a baton, and look pleased."""
    out = replace(APART, right_hand=(0, 10.5, 5.5), head=(22, 0, 0))
    spins = [replace(out, grip=(135, -60 * step, 0)) for step in (0, 1, 2, 3, 4, 5, 0, 1)]
    proud = replace(spins[1], head=(0, -6, -6), left_hand=(1, 8, 7), eyes="glad", mouth="open")
    return [READY, *spins, *[proud] * 4, READY, READY]


def _drop() -> list[Pose]:
    return [replace(FLUNG, topple=angle, right_foot=(angle / 25, 2.6, 0.5)) for angle in (22, 50, 88, 76)]


def keel_over() -> list[Pose]:
    """Fifteen steps: flinch, totter in a circle, and fall flat."""
    flinch = replace(FLUNG, shift=(-1, 0, 0), chest=(0, -14, 0), head=(0, -10, 0), eyes="wide")
    dizzy = Pose((0, 0, -0.8), (0, 6, 10), (0, 4, 12), grip=(0, 55, 0), eyes="shut", mouth="open")
    return [flinch, flinch, *(replace(dizzy, spin=60 * step) for step in range(1, 7)), *_drop(), *[DEAD] * 3]


def blown_away() -> list[Pose]:
    """Fifteen steps: thrown into the air, kicking, to land with a bounce."""
    poses = []
    for step, (height, topple) in enumerate(
        ((1, 8), (5, 22), (8, 36), (10, 50), (11, 62), (10, 74), (8, 84), (4, 92), (0, 90), (2, 80), (2, 84))
    ):
        ahead, up = (height * turn(math.radians(topple)) for turn in (math.sin, math.cos))
        kick = 2 * (-1) ** step
        left, right = (ahead + 1 + kick, 3.4, up + 0.5), (ahead + 1 - kick, 3.4, up + 0.5)
        poses.append(replace(FLUNG, shift=(ahead, 0, up), topple=topple, left_foot=left, right_foot=right))
    return [*poses, *[DEAD] * 4]


def jolt(step: int) -> Pose:
    """Stiff as a star, shaking with the current."""
    shake = (-1) ** step
    left, right, foot = (1, 9.5, 7 + 2 * shake), (1, 9.5, 7 - 2 * shake), (0, 4.6, 1.5)
    pose = Pose((0, shake * 0.6, 1.5), (0, 0, 0), (0, 0, 6 * shake), left, right, foot, foot, (70, -60, 0))
    return replace(pose, eyes="wide", mouth="open")


def shocked() -> list[Pose]:
    """Fifteen steps: eight of shaking, with `flash` counting them, then a stiff fall."""
    return [*(replace(jolt(step), flash=step + 1, spin=50) for step in range(8)), *_drop(), *[DEAD] * 3]


def struggle() -> list[Pose]:
    """Six steps of heaving from side to side."""
    poses = []
    for phase in PHASES:
        lean, push = math.sin(phase), math.cos(phase)
        pose = replace(APART, shift=(0, lean, -1), chest=(16 * push, 6, 12 * lean), head=(0, 0, 8 * lean))
        pose = replace(pose, left_hand=(3, 6.5, 5 + 3 * push), right_hand=(3, 6.5, 5 - 3 * push))
        poses.append(replace(pose, grip=(0, 70, 0), eyes="shut" if push < 0 else "wide", mouth="open"))
    return poses
