"""The rifleman and the flame-thrower, with a clip for each of a soldier's actions."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np

from artwork import drill
from artwork.burning import arcs, bones
from artwork.face import add_face, on_head
from artwork.guns import CORE, FLAME, muzzle_flash
from artwork.joint import Joint
from artwork.model import Model
from artwork.paint import GOLD, IRON, LEATHER, LINEN, RED, SKIN, STEEL, TEAM, WOOD, glow, ramp
from artwork.render import Stage
from artwork.rig import SIDES, Pose, Skeleton, dress_arms, dress_legs, skeleton
from artwork.sheet import Sheet

Kit = Callable[[Model, Skeleton], None]
KHAKI = ramp("#54503c #847c4c #b0a468 #d8cc8c")
RUBBER = ramp("#34304a #524e66 #78748a #a4a0b0")
TANK = ramp("#9c4a24 #dc7c28 #fcb434 #ffe680", 1.1)
SILK = replace(LINEN, tones=(LINEN.tones[1], *[LINEN.tones[4]] * 4))
DOWN_RIGHT, DOWN_LEFT = 45, 135
TICK_RATE = 15
ACTIONS = """
[actions]
idle = "Ready"
"""


def _vest(model: Model, figure: Skeleton) -> None:
    model.group = "body"
    vest = model.ball(figure.chest.at(z=2.9), (3.7, 4.3, 4.9), TEAM).cut((0, 0, -1), 3.4)
    vest.mark(LEATHER, lambda x, y, z: abs(z + 1.9) < 0.7)
    vest.mark(GOLD, lambda x, y, z: (abs(z + 1.9) < 0.7) & (abs(y) < 1) & (x > 0))


def _rifleman(model: Model, figure: Skeleton) -> None:
    dress_legs(model, figure, KHAKI, IRON)
    _vest(model, figure)
    model.group = "pack"
    model.box(figure.chest.at(-4.2, 0, 3), (3, 5.4, 4.4), KHAKI).mark(LEATHER, lambda x, y, z: abs(y) < 0.7)
    dress_arms(model, figure, TEAM, KHAKI, SKIN)
    add_face(model, figure, SKIN).mark(LEATHER, lambda x, y, z: x < -1.5)
    model.group = "helmet"
    hat = figure.head.turn(pitch=-13).at(z=1.3)
    model.ball(hat, (6.5, 6.8, 5.3), TEAM).cut((0, 0, -1), 0).mark(KHAKI, lambda x, y, z: z < 1.5)
    model.ball(hat, (7.3, 7.5, 0.9), TEAM)
    model.ball(hat.at(5.3, 0, 2.9), (0.9, 1.3, 1.3), GOLD)
    model.group = "gun"
    gun = figure.grip.at(z=1)
    model.rod(gun.at(-2.5, 0, -0.5), gun.at(x=4.5), 1.3, WOOD, 1.1)
    model.rod(gun.at(0.5, 0, 0.7), gun.at(8.5, 0, 0.5), 1.0, IRON, 0.8)
    model.ball(gun.at(8.5, 0, 0.6), 1.0, STEEL)
    muzzle_flash(model, gun.at(9.3, 0, 0.5), figure.pose.flash)


def _flamer(model: Model, figure: Skeleton) -> None:
    dress_legs(model, figure, RUBBER, IRON)
    _vest(model, figure)
    for side in SIDES:
        model.group = f"tank {side}"
        foot = figure.chest.at(-6, side * 2.5, 1)
        model.rod(foot, foot.at(z=5.4), 2.6, TANK)
        model.cone(foot.at(z=2), 2.8, 2.8, 1.4, RED)
        model.ball(foot.at(z=8.2), 1.1, STEEL)
    dress_arms(model, figure, TEAM, RUBBER, TANK, 1.5)
    model.group = "head"
    hood = model.ball(figure.head, (6.1, 6.5, 6.0), TEAM)
    hood.mark(RUBBER, lambda x, y, z: (x > 1.2) & (z < 2.4))
    lens = "... ggg" if figure.pose.eyes in ("shut", "glad") else "oog ogg ggd"
    for side in SIDES:
        place = on_head(figure, side * 27, 3)
        if model.facing_viewer(place) > 0.2:
            model.stamp(place, lens, {"o": "#ffffff", "g": "#8ff0e0", "d": "#3cb0b8"}, hood)
    model.tube(on_head(figure, 0, 36, 5), 1.7, 2.0, 2.6, STEEL).mark(IRON, lambda x, y, z: np.hypot(x, y) < 1)
    model.group = "gun"
    gun = figure.grip.at(z=0.8)
    model.rod(figure.chest.at(-4, 4.4, 0), gun.at(-2, 0, -1), 0.9, IRON)
    model.rod(gun.at(x=-1.5), gun.at(x=6), 1.2, STEEL, 1.0)
    model.tube(gun.at(x=5.5), 1.3, 2.1, 3, GOLD).mark(IRON, lambda x, y, z: np.hypot(x, y) < 1.2)
    if figure.pose.topple < 45:
        model.ball(gun.at(9.2, 0, -0.6), 0.9, glow("#7fd8ff"))
    muzzle_flash(model, gun.at(x=8.5), figure.pose.flash * 1.25)


def _afoot(kit: Kit, model: Model, root: Joint, pose: Pose) -> None:
    kit(model, skeleton(model, root, pose))
    if pose.chest[1] > 45:
        model.blot(root, 12.5, 7)


def _flying(kit: Kit, model: Model, root: Joint, pose: Pose) -> None:
    figure = skeleton(model, root, pose)
    kit(model, figure)
    flicker = round(pose.shift[2] * 7 + pose.left_foot[0] * 3) % 3
    for side in SIDES:
        model.group = f"jet {side}"
        nozzle = figure.chest.at(-5.6, side * 4.2, 1).turn(pitch=12, roll=-side * 14)
        model.rod(nozzle.at(z=4.5), nozzle, 1.5, STEEL, 2.0)
        model.rod(nozzle.at(z=-2.4), nozzle.at(z=-6.5 - 1.4 * flicker), 2.0, FLAME, 0.5)
        heart = nozzle.at(z=-2.8)
        model.ball(heart.moved_to(heart.origin + model.camera.basis[2] * 1.4), (1.1, 1.1, 1.9), CORE)


def _webbed(kit: Kit, model: Model, root: Joint, pose: Pose) -> None:
    figure = skeleton(model, root, pose)
    kit(model, figure)
    model.group = "web"
    knot = figure.chest.at(z=5)
    pegs = [Joint().turn(45 * peg + 12).at(14, 0, 0.5) for peg in range(8)]
    for peg, following in zip(pegs, [*pegs[1:], pegs[0]], strict=True):
        model.rod(knot, peg, 0.55, SILK)
        ends = [Joint(knot.origin * 0.25 + end.origin * 0.75) for end in (peg, following)]
        model.rod(ends[0], ends[1], 0.5, SILK)
    for height, tilt in ((0.5, 14), (3.5, -16)):
        model.cone(figure.chest.at(z=height).turn(roll=tilt), 5, 5, 1.3, LINEN)


def _shocked(kit: Kit, model: Model, root: Joint, pose: Pose) -> None:
    figure, step = skeleton(model, root, replace(pose, flash=0)), round(pose.flash)
    (bones if step % 2 else kit)(model, figure)
    model.points["muzzle"] = figure.grip.origin
    if step:
        arcs(model, figure, step)


def _paced(delay_ticks: int = 1, loop: bool = True) -> str:
    return f'fps = {TICK_RATE / delay_ticks:g}, timing = "stage"' + ("" if loop else ", loop = false")


def _infantry(name: str, kit: Kit) -> Sheet:
    sheet = Sheet(name, Stage((56, 50), (28, 36)), facings=8, programs=ACTIONS)
    afoot, flying, once = partial(_afoot, kit), partial(_flying, kit), _paced(loop=False)
    shot = f"{once}, events = {{ shot = [{drill.SHOT_STEP}] }}"
    sheet.film("Ready", afoot, [drill.READY], _paced())
    sheet.film("Walk", afoot, drill.march(), _paced(3))
    sheet.film("Prone", afoot, [drill.PRONE], _paced(6))
    sheet.film("Crawl", afoot, drill.crawl(), _paced())
    sheet.film("Down", afoot, drill.DOWN, once)
    sheet.film("Up", afoot, drill.DOWN[::-1], once)
    sheet.film("FireUp", afoot, drill.fire([drill.BRACED], (3.6, 4.2, 3.6)), shot)
    sheet.film("FireProne", afoot, drill.fire([drill.FLAT], (10, 4, 0.2)), shot)
    sheet.film("Fly", flying, drill.hang(38), _paced())
    sheet.film("Hover", flying, drill.hang(4), _paced())
    sheet.film("FireFly", flying, drill.fire(drill.hang(8), (4, 4.2, 3.2), 14), shot)
    sheet.film("Idle1", afoot, drill.scan(), once, only=DOWN_LEFT)
    sheet.film("Idle2", afoot, drill.twirl(), once, only=DOWN_RIGHT)
    # Every death ends in the corpse's pose, so that nothing jumps when the corpse takes over.
    sheet.film("Die1", afoot, drill.keel_over(), once, only=25)
    sheet.film("Die2", afoot, drill.blown_away(), once, only=25)
    sheet.film("Die5", partial(_shocked, kit), drill.shocked(), once, only=25)
    sheet.film("Struggle", partial(_webbed, kit), drill.struggle(), _paced(3), only=80)
    sheet.film("corpse", afoot, [drill.DEAD], _paced(), only=25)
    return sheet


def soldier() -> Sheet:
    """A rifleman under a helmet a size too large."""
    return _infantry("soldier", _rifleman)


def flamer() -> Sheet:
    """A masked trooper with twin tanks and a flame-thrower."""
    return _infantry("flamer", _flamer)
