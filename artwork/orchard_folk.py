"""The hero of `platformer` and his three enemies, seen from the side."""

import math
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from artwork.beast import COLOURS, side_sheet
from artwork.face import add_face, add_hair, on_head
from artwork.joint import Joint
from artwork.model import Model
from artwork.motions import gait
from artwork.paint import GOLD, IRON, LEATHER, LINEN, RED, SKIN, paint, ramp
from artwork.plants import LIME, OAK
from artwork.rig import SIDES, Pose, Skeleton, dress_arms, dress_legs, skeleton
from artwork.sheet import Sheet
from artwork.villagers import Costume

TEAL = ramp("#183c58 #1c5c78 #28849c #50b0b8")
DUSK = ramp("#38245c #54348c #7c4cbc #a878e0")
GREY = ramp("#585878 #8484a4 #b0b0c8 #dcdce8", 0.7)
SHELL = ramp("#8c2c30 #d04c28 #f88434 #ffc068", 1.1)
PETAL = ramp("#80205c #c03080 #f05ca0 #ffa0c8")
SCALE = 1.12
TOWARDS_VIEWER = 30
AWAY = -120  # the further turn that shows a climber's back
STAND = Pose(mouth="smile")
LEAP = Pose(
    left_foot=(4, 2, 3.6),
    right_foot=(-3.6, 2, 0.6),
    left_hand=(5.5, 5, 9),
    right_hand=(-4, 6, 2),
    mouth="open",
    sway=-1,
)
DROP = Pose(
    chest=(0, -6, 0),
    left_foot=(3, 2, 0.4),
    right_foot=(-2.6, 2, 2),
    left_hand=(4, 7, 8),
    right_hand=(-4, 7.5, 8),
    sway=1,
)


def _scamp(model: Model, figure: Skeleton) -> None:
    dress_legs(model, figure, TEAL, LEATHER)
    model.group = "body"
    model.ball(figure.chest.at(z=2.8), (3.8, 4.1, 4.8), LINEN).mark(TEAL, lambda x, y, z: z < 0.6)
    dress_arms(model, figure, LINEN, SKIN, SKIN)
    model.group = "scarf"
    model.ball(figure.chest.at(z=6.6), (4.2, 4.4, 1.4), GOLD)
    model.rod(
        figure.chest.at(-3, 0, 6.4), figure.chest.at(-8.4, 0, 5.4 + 2.2 * figure.pose.sway), 1.1, GOLD, 1.5
    )
    add_face(model, figure, SKIN, large=True)
    add_hair(model, figure, paint("#8c4428"), fringe=3)
    model.group = "cap"
    cap = figure.head.turn(-24, -8).at(z=2.8)
    model.ball(cap, (6.1, 6.4, 4.8), RED).cut((0, 0, -1), 0)
    model.ball(cap.at(x=5), (4.4, 4.4, 0.9), RED)
    model.ball(cap.at(z=4.8), 1.1, LINEN)


def _prowler(model: Model, figure: Skeleton) -> None:
    dress_legs(model, figure, DUSK, IRON)
    model.group = "body"
    model.ball(figure.chest.at(z=3), (4.4, 4.6, 5.2), DUSK).mark(GREY, lambda x, y, z: (x > 2.4) & (z < 2))
    dress_arms(model, figure, DUSK, DUSK, GREY)
    model.group, tail = "tail", figure.hips.at(-3.4).turn(pitch=-84 + 12 * figure.pose.sway)
    for ring, radius in enumerate((1.4, 2.0, 2.4, 2.3, 1.6)):
        model.ball(tail, radius, GREY if ring % 2 else DUSK)
        tail = tail.at(z=2.2).turn(pitch=17)
    model.group = "head"
    head = model.ball(figure.head, (5.7, 6.4, 5.4), DUSK).mark(IRON, lambda x, y, z: (x > 0) & (abs(z) < 2))
    model.rod(on_head(figure, -10, 24, 4), on_head(figure, -14, 24, 8), 2.3, GREY, 1.4)
    model.ball(on_head(figure, -14, 18, 9.2), 1.1, IRON)
    for side in SIDES:
        model.cone(figure.head.at(-1, side * 3.8, 3).turn(roll=side * 20), 2.4, 0.2, 6, DUSK)
        glare = "y.. yyy y#y" if side > 0 else "..y yyy y#y"
        eye = {"shut": "... ... ooo", "out": "o.o .o. o.o"}.get(figure.pose.eyes, glare)
        if figure.pose.spin != AWAY:
            model.stamp(on_head(figure, side * 26, -6), eye, {**COLOURS, "y": "#ffe45c"}, head)


def _climber(name: str, costume: Costume, lean: float, further: dict[str, tuple[list[Pose], str]]) -> Sheet:
    """Film all that a side-view walker shows, and further clips with their timing."""

    def build(model: Model, root: Joint, pose: Pose) -> None:
        costume(model, skeleton(model, root.turn(TOWARDS_VIEWER).scaled(SCALE), pose))

    def rung(reach: float) -> Pose:
        return Pose(
            spin=AWAY,
            left_hand=(3, 7.4, 8 + 3 * reach),
            right_hand=(3, 7.4, 8 - 3 * reach),
            left_foot=(1, 2.6, 1.6 - 1.6 * reach),
            right_foot=(1, 2.6, 1.6 + 1.6 * reach),
        )

    out = replace(STAND, shift=(0, 0, -0.8), sway=-0.7)
    sheet = side_sheet(name, (44, 44))
    sheet.film(
        "idle", build, [STAND, STAND, out, out, STAND, STAND, out, replace(out, eyes="shut")], "fps = 5"
    )
    sheet.film("walk", build, gait(5, 3.4, lean, swing=4.4), "fps = 18")
    sheet.film("jump", build, [LEAP, replace(LEAP, sway=-0.4)], "fps = 10")
    sheet.film("fall", build, [DROP, replace(DROP, sway=1.7)], "fps = 10")
    sheet.film("climb", build, [rung(reach) for reach in (-1, 0, 1, 0)], "fps = 10")
    sheet.film("hang", build, [rung(0)])
    for clip, (poses, timing) in further.items():
        sheet.film(clip, build, poses, timing)
    return sheet


def scamp() -> Sheet:
    """A boy in a red cap and a yellow scarf."""
    glad = Pose(spin=30, left_hand=(1, 8.5, 10), right_hand=(1, 8.5, 10), eyes="glad", mouth="open")
    hops = [
        replace(glad, shift=(0, 0, up), left_foot=(0, 2.6, up), right_foot=(0, 2.6, up), sway=up / 3 - 0.5)
        for up in (0, 3, 4, 3)
    ]
    reel = replace(DROP, eyes="out", mouth="open")
    fall = [
        replace(reel, topple=angle, sway=angle / 30, right_hand=(1, 6, 8), shift=(2, 0, 0))
        for angle in (10, 35, 60, 82)
    ]
    further = {
        "hurt": ([replace(reel, chest=(0, -18, 0))], ""),
        "cheer": (hops, "fps = 8"),
        "death": (fall, "fps = 10, loop = false"),
    }
    return _climber("scamp", _scamp, 9, further)


def prowler() -> Sheet:
    """A masked, ring-tailed thief."""
    slump = Pose(shift=(0, 0, -3), left_foot=(5, 2, 0), right_foot=(4, 3, 0))
    doze = [replace(slump, head=(0, nod, 0), chest=(0, nod / 2, 0), eyes="shut") for nod in (8, 18)]
    daze = [replace(slump, head=(0, 0, roll), chest=(0, roll / 2, 0), eyes="out") for roll in (-14, 0, 14, 0)]
    return _climber("prowler", _prowler, 18, {"sleep": (doze, "fps = 1.5"), "dazed": (daze, "fps = 8")})


def _pillbug(model: Model, root: Joint, phase: float) -> None:
    for leg in range(4):
        model.group, angle = f"leg {leg}", (phase + leg / 2) * math.tau
        hip = root.at(leg * 3.8 - 7, 4, 4)
        model.rod(hip, hip.at(1.6 * math.cos(angle), 1, max(0, -math.sin(angle)) * 1.4 - 3), 0.9, IRON)
    body = root.at(-1.5, 0, 3.4 + (phase % 0.5 > 0.2))
    model.group = "shell"
    shell = model.ball(body, (9, 6.5, 10), SHELL).cut((0, 0, -1), 0)
    shell.grained(lambda x, y, z: -0.9 * (np.arctan2(z + 5, x) % 0.42 < 0.08))
    model.group = "head"
    centre = model.camera.snap(body.at(8, 5, 2.6))
    head = model.ball(centre, (4.4, 4, 4), GREY)
    for side in SIDES:
        model.stamp(centre.at(0.8 + side * 1.6, 0, 0.4), "oo o# o#", COLOURS, head)
        model.rod(centre.at(side, 0, 3.4), centre.at(1.5 + side * 2.4, 0, 7), 0.55, IRON)


def pillbug() -> Sheet:
    """A plodding bug with a banded shell."""

    def flat(model: Model, root: Joint, height: float) -> None:
        _pillbug(model, root.scaled(1.5 - height / 2, 1, height), 0)

    sheet = side_sheet("pillbug", (44, 26))
    sheet.film("idle", _pillbug, [0.0])
    sheet.film("walk", _pillbug, [step / 6 for step in range(6)], "fps = 12")
    sheet.film("death", flat, [0.7, 0.35, 0.45], "fps = 16, loop = false")
    return sheet


class Bloom(NamedTuple):
    """How far the flower leans forward, how swollen its head is, and how tall it stands."""

    lean: float = 0
    swell: float = 0
    height: float = 1


def _spitbloom(model: Model, root: Joint, step: Bloom) -> None:
    root = root.scaled(1, 1, step.height)
    centre = model.camera.snap(root.at(step.lean, 0, 16))
    model.group = "stalk"
    model.rod(root.at(z=1), root.at(-2, 0, 7), 1.6, OAK)
    model.rod(root.at(-2, 0, 7), centre, 1.5, OAK)
    for side in SIDES:
        model.group = f"leaf {side}"
        model.ball(root.at(side * 5, 2, 3.4).turn(pitch=-side * 26), (5, 2, 1.9), LIME)
    for petal in range(7):
        model.group = f"petal {petal}"
        model.ball(centre.at(-2.4, -2).turn(48).turn(roll=petal * 360 / 7).at(z=7), (1.4, 3, 3.2), GOLD)
    model.group = "head"
    head = model.ball(centre.at(y=2), 5.4 + step.swell, PETAL)
    model.tube(centre.at(3.4, 3, -1.4).turn(22), 1.8, 3.2 - step.swell, 6, PETAL).mark(
        IRON, lambda x, y, z: (z > 5.8) & (x * x + y * y < 4.4)
    )
    model.stamp(centre.at(0.5, 0, 1.6), "##..## .o#.o# .o#.o#", COLOURS, head)


def spitbloom() -> Sheet:
    """A flower with a spout, which swells before it spits."""
    sheet = side_sheet("spitbloom", (36, 36))
    sheet.film("idle", _spitbloom, [Bloom(lean) for lean in (0, 1, 0, -1)], "fps = 4")
    swelling = [Bloom(-1, 0.4), Bloom(-2, 0.8), Bloom(-3, 1.2)]
    sheet.film("swell", _spitbloom, swelling, "fps = 8, loop = false")
    sheet.film(
        "spit", _spitbloom, [Bloom(3, -0.6), Bloom(2, -0.3), Bloom(1), Bloom()], "fps = 14, loop = false"
    )
    sheet.film(
        "death", _spitbloom, [Bloom(2, 0, height) for height in (0.7, 0.3, 0.4)], "fps = 16, loop = false"
    )
    return sheet
