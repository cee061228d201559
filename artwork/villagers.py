"""The four villagers, and the things that they carry."""

from collections.abc import Callable

import numpy as np

from artwork import motions
from artwork.face import EDGE_ON, add_face, add_hair, on_head
from artwork.joint import Joint
from artwork.model import Model
from artwork.paint import (
    BROWN_SKIN,
    GOLD,
    IRON,
    LEATHER,
    LINEN,
    RED,
    SKIN,
    STEEL,
    STRAW,
    TAN_SKIN,
    TEAM,
    WOOD,
    glow,
    paint,
    ramp,
)
from artwork.render import Stage
from artwork.rig import SIDES, Pose, Skeleton, dress_arms, dress_legs, skeleton
from artwork.sheet import Sheet

Costume = Callable[[Model, Skeleton], None]

IDLE = """
[programs.idle]
play = "stand"
for = ["1s", "4s"]
next = { idle = 4, look_around = 3, wave = 2, stretch = 1, hop = 1 }
"""


def farmer(model: Model, figure: Skeleton) -> None:
    """A straw hat, a belted smock and stout boots."""
    dress_legs(model, figure, paint("#55628f"), LEATHER)
    model.group = "body"
    smock = model.ball(figure.chest.at(z=2.6), (3.8, 4.3, 5.2), TEAM).cut((0, 0, -1), 3.2)
    smock.mark(LEATHER, lambda x, y, z: abs(z + 1.2) < 0.6)
    smock.mark(GOLD, lambda x, y, z: (abs(z + 1.2) < 0.6) & (abs(y) < 1) & (x > 0))
    dress_arms(model, figure, TEAM, TAN_SKIN, TAN_SKIN)
    add_face(model, figure, TAN_SKIN)
    add_hair(model, figure, paint("#7a452c"), fringe=2.2, nape=-3)
    model.group = "hat"
    hat = figure.head.turn(pitch=-10).at(z=3.6)
    model.ball(hat, (8.2, 8.8, 1.0), STRAW)
    model.ball(hat, (4.8, 5.0, 4.6), STRAW).cut((0, 0, -1), 0).mark(TEAM, lambda x, y, z: z < 2.1)


def maid(model: Model, figure: Skeleton) -> None:
    """Copper plaits, a kerchief and an apron over a full skirt."""
    copper = ramp("#80322f #b54e2e #e07a38 #f8ab58")
    dress_legs(model, figure, LINEN, LEATHER)
    model.group = "body"
    model.ball(figure.chest.at(z=4.2), (3.0, 3.5, 3.6), TEAM)
    skirt = model.cone(figure.hips.turn(pitch=4 * figure.pose.sway).at(z=-2.6), 5.4, 3.0, 5.6, TEAM)
    skirt.mark(LINEN, lambda x, y, z: (x > 0) & (abs(y) < 2.4) & (z > 1))
    dress_arms(model, figure, TEAM, SKIN, SKIN)
    add_face(model, figure, SKIN)
    hair = add_hair(model, figure, copper, nape=-4.5)
    hair.mark(TEAM, lambda x, y, z: (z - 0.9 * x > 2.2) & (z - 0.9 * x < 5.4))
    for side in SIDES:
        model.group = f"plait {side}"
        plait = figure.head.at(-2.2, side * 6.0, 0.5).turn(
            pitch=12, roll=-side * (24 + 10 * figure.pose.sway)
        )
        model.ball(plait, 1.6, GOLD)
        model.rod(plait.at(0, side * 0.8, -1.6), plait.at(0, side * 0.4, -4.6), 1.9, copper, 1.0)


def monk(model: Model, figure: Skeleton) -> None:
    """A round habit with a rope belt, a shining pate and a white beard."""
    dress_legs(model, figure, BROWN_SKIN, LEATHER)
    model.group = "body"
    habit = model.ball(figure.chest.at(0.3, 0, 0.8), (4.8, 5.0, 6.8), TEAM).cut((0, 0, -1), 3.8)
    habit.mark(STRAW, lambda x, y, z: (abs(z - 0.6) < 0.6) | ((z < 0.6) & (abs(y - 1.5) < 0.6) & (x > 0)))
    model.group = "hood"
    model.ball(figure.chest.at(-3.6, 0, 6.0), (2.8, 4.0, 2.6), TEAM)
    dress_arms(model, figure, TEAM, TEAM, BROWN_SKIN, 1.7)
    head = add_face(model, figure, BROWN_SKIN)
    model.stamp(
        figure.head.moved_to(figure.head.origin + np.array([-2, 2, 5.5])), "oo", {"o": "#ecc08c"}, head
    )
    tonsure = model.ball(figure.head.at(-0.6, 0, 0), (6.1, 6.7, 6.0), LINEN)
    tonsure.open(lambda x, y, z: (x > 0.4) | (z > 1.4) | (z < -2.4))
    for side in SIDES:
        model.ball(on_head(figure, side * 92, -4), 1.7, LINEN)
        model.rod(on_head(figure, side * 8, 34, 6.2), on_head(figure, side * 42, 42, 6.0), 1.0, LINEN, 0.9)
        brow = on_head(figure, side * 28, -16)
        if model.facing_viewer(brow) > EDGE_ON:
            model.stamp(brow, "oo", {"o": "#f7f1e6"}, head)
    model.rod(on_head(figure, 0, 58, 5.4), on_head(figure, 0, 56, 9.4), 2.2, LINEN, 0.9)


def knight(model: Model, figure: Skeleton) -> None:
    """An open helmet with a plume, a surcoat and a little shield."""
    dress_legs(model, figure, IRON, STEEL)
    model.group = "body"
    coat = model.cone(figure.chest.at(z=-1.2).scaled(0.88, 1, 1), 4.5, 3.4, 8, TEAM)
    coat.mark(LEATHER, lambda x, y, z: abs(z - 2.4) < 0.6)
    coat.mark(GOLD, lambda x, y, z: (abs(z - 2.4) < 0.6) & (abs(y) < 1) & (x > 0))
    dress_arms(model, figure, STEEL, IRON, STEEL, 1.5)
    model.group = "shield"
    shield = model.tube(figure.chest.at(-3.4, 0, 3).turn(180), 3.6, 3.3, 1.4, GOLD)
    shield.mark(TEAM, lambda x, y, z: (np.hypot(x, y) > 1) & (np.hypot(x, y) < 2.6))
    add_face(model, figure, SKIN)
    helmet = model.ball(figure.head.at(z=0.3), (6.5, 6.9, 6.3), STEEL)
    helmet.open(lambda x, y, z: ((x > 0.6) & (z < 1.5) & (abs(y) < 5.6)) | (z < -4.4))
    helmet.mark(GOLD, lambda x, y, z: (x > 0) & (abs(z - 2.1) < 0.6))
    model.group = "plume"
    crest = figure.head.at(z=6.0)
    model.rod(crest.at(0.6), crest.at(-3, 0, 0.2), 1.6, TEAM, 2.1)
    model.rod(crest.at(-3, 0, 0.2), crest.at(-7.2, 0, -2.6 + figure.pose.sway), 2.1, TEAM, 1.2)


def villager(name: str, costume: Costume) -> Sheet:
    """Film a costume standing, walking and fidgeting."""

    def build(model: Model, root: Joint, pose: Pose) -> None:
        figure = skeleton(model, root, pose)
        costume(model, figure)
        model.points["hand"] = figure.grip.origin

    sheet = Sheet(name, Stage((32, 32), (16, 28)), facings=8, programs=IDLE)
    sheet.film("stand", build, [motions.STAND])
    sheet.film("walk", build, motions.gait(), "fps = 12, events = { step = [0, 4] }")
    sheet.film("wave", build, motions.wave(), "fps = 8, loop = false")
    glances = '"90ms", "600ms", "110ms", "90ms", "600ms", "110ms"'
    sheet.film("look_around", build, motions.look_around(), f"durations = [{glances}], loop = false")
    yawn = '"120ms", "120ms", "450ms", "450ms", "140ms", "260ms"'
    sheet.film("stretch", build, motions.stretch(), f"durations = [{yawn}], loop = false")
    sheet.film("hop", build, motions.hop(), "fps = 10, loop = false")
    return sheet


def basket() -> Sheet:
    """A basket of apples, whose hotspot is the top of its handle."""

    def build(model: Model, root: Joint, _: int) -> None:
        bowl = model.cone(root.at(z=-6.4), 2.6, 3.8, 3.2, STRAW)
        bowl.grained(lambda x, y, z: (np.floor(x) + np.floor(z)) % 2 * -0.5)
        model.ball(root.at(-1.3, 0.6, -2.9), 1.6, RED)
        model.ball(root.at(1.4, 0.6, -2.9), 1.5, paint("#8cc63f"))
        for side in SIDES:
            model.rod(root.at(side * 3.4, 0, -3), root.at(side * 1.6, 0, 0.4), 0.6, WOOD)
        model.rod(root.at(-1.6, 0, 0.5), root.at(1.6, 0, 0.5), 0.6, WOOD)

    sheet = Sheet("basket", Stage((12, 12), (6, 3), sun=None))
    sheet.film("default", build, [0])
    return sheet


def lantern() -> Sheet:
    """A flickering lantern, whose hotspot is its ring."""

    def build(model: Model, root: Joint, flame: str) -> None:
        root = root.at(x=0.5)
        model.cone(root.at(z=-2.2), 2.4, 0.6, 2.4, IRON)
        glass = model.cone(root.at(z=-6.2), 2.1, 2.3, 4.0, glow("#ffb53c"))
        model.stamp(root.at(z=-5.4), flame, {"o": "#fffbe0", "y": "#ffe272"}, glass)
        model.cone(root.at(z=-6.8), 2.2, 2.2, 0.8, IRON)

    sheet = Sheet("lantern", Stage((10, 12), (4, 2), sun=None))
    sheet.film("default", build, [".y. yoy yoy", "y.. yoy yoy", "... .y. yoy", "..y yoy yoy"], "fps = 7")
    return sheet
