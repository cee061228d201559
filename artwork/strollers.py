"""The old woman and the bandsman, who walk the terrain among the animals."""

import math
from dataclasses import replace

from artwork.beast import side_sheet
from artwork.face import add_face, add_hair, on_head
from artwork.joint import Joint
from artwork.model import Model
from artwork.motions import gait
from artwork.paint import GOLD, IRON, LEATHER, LINEN, RED, SKIN, STRAW, WOOD, ramp
from artwork.rig import SIDES, Pose, Skeleton, dress_arms, dress_legs, skeleton
from artwork.sheet import Sheet
from artwork.villagers import Costume

LILAC = ramp("#54387c #7c54a8 #a87cd0 #d0acec")
SILVER = ramp("#7c7c9c #b0b0c8 #dcdce8 #ffffff")
ROSE = ramp("#a04f7e #d87a9e #f5a9bf #ffdfe2")
NAVY = ramp("#20244c #2c3870 #405498 #6480c0")
SCALE = 0.84
TOWARDS_VIEWER = 32


def _old_woman(model: Model, figure: Skeleton) -> None:
    dress_legs(model, figure, LINEN, LEATHER)
    model.group = "body"
    model.cone(figure.hips.turn(pitch=4 * figure.pose.sway).at(z=-2.6), 5.4, 3.6, 6, LILAC).mark(
        LINEN, lambda x, y, z: z < 1
    )
    model.ball(figure.chest.at(-0.8, 0, 4.4), (4.4, 4.4, 3.6), ROSE)
    dress_arms(model, figure, ROSE, LILAC, SKIN)
    model.group = "stick"
    crook = figure.grip.at(1, 0, 1)
    model.rod(crook, crook.at(1.4, 0, -8), 0.75, WOOD)
    model.rod(crook, crook.at(-2, 0, 0.4), 0.8, WOOD)
    head = add_face(model, figure, SKIN)
    lens = ".gg. gllg gllg .gg." if figure.pose.eyes == "shut" else ".gg. gl#g gl#g .gg."
    for side in SIDES:
        model.stamp(
            on_head(figure, side * 25, 12), lens, {"g": "#b07444", "l": "#e4f8ff", "#": "#33203a"}, head
        )
    add_hair(model, figure, SILVER, fringe=2.4)
    model.group = "bun"
    model.ball(figure.head.at(-5, 2.5, 5.4), 3.2, SILVER)
    model.rod(figure.head.at(-8, 5, 4.4), figure.head.at(-2, 3, 9), 0.6, RED)


def _bandsman(model: Model, figure: Skeleton) -> None:
    dress_legs(model, figure, NAVY, IRON)
    model.group = "body"
    coat = model.ball(figure.chest.at(z=2.6), (4.2, 4.3, 5.2), NAVY).cut((0, 0, -1), 3.4)
    coat.mark(RED, lambda x, y, z: z > 3).mark(GOLD, lambda x, y, z: (x > 0) & (abs(y) < 1) & (z % 2.4 < 1.2))
    dress_arms(model, figure, NAVY, RED, LINEN)
    add_face(model, figure, SKIN)
    add_hair(model, figure, WOOD, fringe=3)
    for side in SIDES:
        model.rod(on_head(figure, side * 6, 30), on_head(figure, side * 34, 34), 1.0, WOOD, 0.7)
    model.group = "cap"
    cap = figure.head.turn(roll=-8).at(z=3)
    model.cone(cap, 5.8, 6.8, 3.8, NAVY).mark(RED, lambda x, y, z: z < 1.8)
    model.ball(cap.at(x=4.4), (4.2, 4.6, 0.8), IRON)
    model.ball(cap.at(6, 0, 2.6), 1.2, GOLD)
    model.group = "tambourine"
    hoop = Joint(figure.arms[0].end.origin).at(2, 4, 2).turn(78, 14 * figure.pose.sway)
    model.tube(hoop, 3.4, 3.4, 1.2, RED).mark(STRAW, lambda x, y, z: x * x + y * y < 5)
    for jingle in range(5):
        model.ball(hoop.turn(roll=72 * jingle + 30 * figure.pose.sway).at(1.2, 0, 3.4), 0.8, GOLD)


def _stroller(name: str, costume: Costume, idle: list[Pose], walk: list[Pose]) -> Sheet:
    def build(model: Model, root: Joint, pose: Pose) -> None:
        costume(model, skeleton(model, root.turn(TOWARDS_VIEWER).scaled(SCALE), pose))

    leap = replace(idle[0], left_foot=(3.6, 2, 2.6), right_foot=(-4, 2, 1.6), mouth="open")
    drop = replace(leap, chest=(0, -8, 0), right_hand=(-3, 7, 8), left_hand=(6, 5, 8), eyes="wide")
    kick = replace(drop, left_foot=(-2, 2, 1), right_foot=(3, 2, 2), right_hand=(-4, 7, 6), sway=1)
    sheet = side_sheet(name, (36, 34))
    sheet.film("idle", build, idle, "fps = 6")
    sheet.film("walk", build, walk, "fps = 12")
    sheet.film("jump", build, [replace(leap, sway=sway) for sway in (-1, 0.5)], "fps = 8")
    sheet.film("fall", build, [drop, kick], "fps = 10")
    return sheet


def old_woman() -> Sheet:
    """A stooping grandmother with spectacles and a stick, who mutters."""
    stoop = Pose(chest=(0, 18, 0), head=(0, 6, 0), right_hand=(6.5, 3, 4.6), left_hand=(-2, 4, 2))
    mutter, blink = replace(stoop, mouth="open", head=(0, 10, 0)), replace(stoop, eyes="shut")
    walk = [
        replace(pose, chest=stoop.chest, head=stoop.head, right_hand=(6 + pose.right_hand[0] / 2, 3, 4.6))
        for pose in gait(3, 1.4, swing=2.4)
    ]
    return _stroller("old_woman", _old_woman, [*[stoop] * 4, blink, stoop, *[mutter, stoop] * 3], walk)


def salvation_army() -> Sheet:
    """A bandsman who marches behind his tambourine."""

    def shaking(pose: Pose, beat: float) -> Pose:
        return replace(pose, chest=(0, -3, 0), left_hand=(8, 2.6, 4.4 + 1.6 * beat), sway=beat)

    up, down = shaking(Pose(), 1), shaking(Pose(), -1)
    walk = [shaking(pose, math.cos(step * math.tau / 4)) for step, pose in enumerate(gait(4, 3.2))]
    return _stroller("salvation_army", _bandsman, [*[up, down] * 3, up, replace(down, eyes="shut")], walk)
