"""The carrier and the woodcutter."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from artwork import chores, motions
from artwork.chores import Act
from artwork.face import add_face, add_hair, on_head
from artwork.joint import Joint
from artwork.model import Model
from artwork.paint import (
    GOLD,
    LEATHER,
    LINEN,
    RED,
    SKIN,
    STEEL,
    STONE,
    TEAM,
    WOOD,
    paint,
    ramp,
)
from artwork.render import Stage
from artwork.rig import SIDES, Pose, Skeleton, dress_arms, dress_legs, skeleton
from artwork.sheet import Sheet
from artwork.villagers import Costume

STAGE = Stage((52, 48), (26, 37))
BEARD = ramp("#3c2430 #5c3430 #7c4834 #9c6440")
CHESTNUT = ramp("#6c302c #984828 #c06c34 #e09850")
PLAID = ramp("#4c4854 #706c78 #96909a #b0aaac", team=True)
FRONT, ASLANT = 70, 32
ONCE = "loop = false"
REST = """
[programs.rest]
play = "sit_down"
times = 1
next = { resting = 1 }

[programs.resting]
play = "sit"
for = ["4s", "9s"]
next = { rise = 1 }

[programs.rise]
play = "get_up"
times = 1
next = { idle = 1 }
"""
CARRIER_IDLE = """
[programs.idle]
play = "stand"
for = ["2s", "5s"]
next = { kick_stone = 2, rest = 2, exercise = 1, yawn = 2, scratch_leg = 2, play_yoyo = 2 }
no_repeat = true

[programs.play_yoyo]
play = "yoyo"
times = 5
sound = "whirr"
next = { idle = 1 }
"""
WOODCUTTER_IDLE = """
[programs.idle]
play = "stand"
for = ["2s", "5s"]
next = { wipe_brow = 3, look_around = 2, yawn = 1, rest = 1 }
no_repeat = true
"""


def _carrier(model: Model, figure: Skeleton) -> None:
    dress_legs(model, figure, paint("#7c8498"), LEATHER)
    model.group = "body"
    tunic = model.ball(figure.chest.at(z=2.7), (3.6, 4.1, 5.1), TEAM).cut((0, 0, -1), 3.2)
    tunic.mark(LEATHER, lambda x, y, z: abs(z + 1.4) < 0.6)
    tunic.mark(GOLD, lambda x, y, z: (abs(z + 1.4) < 0.6) & (abs(y) < 1) & (x > 0))
    dress_arms(model, figure, LINEN, SKIN, SKIN)
    add_face(model, figure, SKIN)
    add_hair(model, figure, CHESTNUT, fringe=1.8, nape=-3)
    model.group = "cap"
    cap = figure.head.turn(pitch=-16).at(z=3.2)
    model.ball(cap, (5.9, 6.2, 3.8), TEAM).cut((0, 0, -1), 0).mark(LINEN, lambda x, y, z: z < 1.2)
    tip = cap.at(-7, 3, -1.5 + figure.pose.sway)
    model.rod(cap.at(-3, 1, 1.6), tip, 2.4, TEAM, 1.2)
    model.ball(tip.at(-0.8, 0.4, -1), 1.4, GOLD)


def _lumberjack(model: Model, figure: Skeleton) -> None:
    dress_legs(model, figure, paint("#4c5878"), LEATHER)
    model.group = "body"
    shirt = model.ball(figure.chest.at(z=2.7), (4.3, 4.8, 5.2), TEAM).cut((0, 0, -1), 3.2)
    shirt.mark(PLAID, lambda x, y, z: (np.floor(z / 2) + np.floor(np.arctan2(y, x) * 2)) % 2 < 1)
    shirt.mark(LEATHER, lambda x, y, z: z < -1.4)
    dress_arms(model, figure, TEAM, SKIN, SKIN, 1.6)
    add_face(model, figure, SKIN)
    add_hair(model, figure, BEARD, fringe=3, nape=-3.5)
    model.ball(on_head(figure, 0, 58, 5.4), (2.8, 3.6, 2.2), BEARD)
    for side in SIDES:
        model.rod(on_head(figure, side * 80, 18, 5.4), on_head(figure, side * 36, 52, 5.4), 1.3, BEARD, 1.8)
    model.group = "hat"
    hat = figure.head.turn(pitch=-12).at(z=2.8)
    model.ball(hat, (6.2, 6.5, 4.8), TEAM).cut((0, 0, -1), 0).mark(PLAID, lambda x, y, z: z < 1.7)
    model.ball(hat.at(-figure.pose.sway * 0.6, 0, 5.2), 1.7, LINEN)


def _axe(model: Model, grip: Joint) -> None:
    model.group = "axe"
    model.rod(grip.at(x=-1.5), grip.at(x=12.5), 0.85, WOOD)
    blade = model.box(grip.at(11, 0, -1.4), (6, 1.8, 6.4), STEEL)
    blade.cut((1, 0, 0.3), 2).cut((-1, 0, 0.3), 2).mark(LINEN, lambda x, y, z: z < -2)


def _chopper(model: Model, figure: Skeleton) -> None:
    _lumberjack(model, figure)
    _axe(model, figure.grip)


def _axe_slung(model: Model, figure: Skeleton) -> None:
    _lumberjack(model, figure)
    _axe(model, figure.chest.at(-5.2, -3, -1).turn(90, -42))


def _work(costume: Costume, model: Model, root: Joint, act: Act) -> Skeleton:
    figure = skeleton(model, root, act.pose)
    costume(model, figure)
    model.points["ware"] = root.at(*act.thing).origin
    return figure


def _kicking(model: Model, root: Joint, act: Act) -> None:
    _work(_carrier, model, root, act)
    model.group = "stone"
    model.ball(model.camera.snap(root.at(*act.thing)), (1.8, 1.8, 1.5), STONE)
    model.blot(root.at(*act.thing[:2]), 2, 2)


def _playing(model: Model, root: Joint, act: Act) -> None:
    hand = _work(_carrier, model, root, act).grip
    model.group, spool = "yoyo", model.camera.snap(root.at(*act.thing))
    model.thread(spool.moved_to(np.append(spool.origin[:2], hand.origin[2])), spool, "#fffcf2")
    model.stamp(spool, "oo oo", {"o": "#ffe272"}, model.ball(spool, 2.2, RED))


def _film(
    sheet: Sheet,
    clip: str,
    costume: Costume,
    steps: Sequence[Pose | Act],
    timing: str = "",
    only: float | None = None,
) -> None:
    def build(model: Model, root: Joint, step: Pose | Act) -> None:
        _work(costume, model, root, step if isinstance(step, Act) else Act(step))

    sheet.film(clip, build, steps, timing, only)


def _worker(name: str, costume: Costume, idle: str, overhead: bool) -> Sheet:
    sheet = Sheet(name, STAGE, facings=8, programs=idle + REST)
    film, walking = partial(_film, sheet), "fps = 12, events = { step = [0, 4] }"
    grasp = (chores.STEADYING, chores.ON_HEAD) if overhead else (chores.CRADLING, chores.IN_ARMS)
    film("stand", costume, [motions.STAND])
    film("walk", costume, motions.gait(), walking)
    film("walkload", costume, chores.carry(*grasp), walking)
    film("pick_up", costume, chores.pick_up(overhead), f"fps = 10, {ONCE}")
    film("put_down", costume, chores.pick_up(overhead)[::-1], f"fps = 10, {ONCE}")
    film("sit_down", costume, chores.sit_down(), f"fps = 8, {ONCE}", ASLANT)
    film("sit", costume, chores.sit(), "fps = 3", ASLANT)
    rise = [replace(pose, eyes="open") for pose in chores.sit_down()[::-1]]
    film("get_up", costume, rise, f"fps = 8, {ONCE}", ASLANT)
    slow = '"150ms", "150ms", "550ms", "550ms", "160ms", "300ms"'
    film(
        "yawn", costume, motions.stretch(), f"durations = [{slow}], {ONCE}, events = {{ yawn = [1] }}", FRONT
    )
    return sheet


def carrier() -> Sheet:
    """A lad who carries wares on his head, and is easily bored."""
    sheet = _worker("carrier", _carrier, CARRIER_IDLE, overhead=True)
    kick = f"fps = 8, {ONCE}, events = {{ kick = [{chores.STONE_KICKED}] }}"
    sheet.film("kick_stone", _kicking, chores.kick_stone(), kick, only=15)
    _film(sheet, "exercise", _carrier, chores.exercise(), f"fps = 8, {ONCE}", 90)
    _film(sheet, "scratch_leg", _carrier, chores.scratch_leg(), f"fps = 8, {ONCE}", ASLANT)
    sheet.film("yoyo", _playing, chores.yoyo(), "fps = 12, events = { yoyo = [0] }", only=80)
    return sheet


def woodcutter() -> Sheet:
    """A bearded man in a plaid shirt, who carries logs in his arms and his axe on his back."""
    sheet = _worker("woodcutter", _axe_slung, WOODCUTTER_IDLE, overhead=False)
    _film(sheet, "chop", _chopper, chores.chop(), f"fps = 8, events = {{ chop = [{chores.AXE_LANDS}] }}")
    _film(sheet, "wipe_brow", _axe_slung, chores.wipe_brow(), f"fps = 7, {ONCE}", FRONT)
    _film(sheet, "look_around", _axe_slung, motions.look_around(), f"fps = 3, {ONCE}", 90)
    return sheet
