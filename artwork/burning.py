"""Two ways to end as a heap of ash: the burning man, and electrocution."""

import math
from dataclasses import replace
from itertools import pairwise

import numpy as np

from artwork import drill
from artwork.arrays import Pixels
from artwork.face import EDGE_ON, HEAD, on_head
from artwork.heat import FLAMES, Bands, blaze, coloured, over
from artwork.joint import Joint
from artwork.model import Model
from artwork.motions import gait
from artwork.noise import dice
from artwork.paint import Paint, glow, ramp, rgb
from artwork.render import Frame, Stage, render
from artwork.rig import SIDES, Pose, Skeleton, dress_arms, dress_legs, skeleton
from artwork.sheet import Sheet

EMBER = ramp("#75223e #b02c38 #dc4a30 #f8802c")
ASH = ramp("#4c4862 #706c86 #9894a8 #c0bcc8")
BONE = glow("#ffffff")
X_RAY = Paint((rgb("#7ff0ff"), *[rgb("#28306c")] * 4))
ARC = Paint((rgb("#3c92dc"), *[rgb("#f0ffff")] * 4))
SMOKE: Bands = ((0.1, "#5c5668", 120), (0.4, "#86808c", 170))
FEATURES = {"o": "#ffffff", "#": "#241a2c"}
STAGE = Stage((44, 56), (22, 48))
FRONT = 80


def _features(model: Model, figure: Skeleton, eye: str, mouth: str) -> None:
    head = model.solids[-1]
    for around, down, rows in ((-26, 2, eye), (26, 2, eye), (0, 36, mouth)):
        place = on_head(figure, around, down)
        if model.facing_viewer(place) > EDGE_ON:
            model.stamp(place, rows, FEATURES, head)


def _silhouette(model: Model, figure: Skeleton, colour: Paint) -> None:
    dress_legs(model, figure, colour, colour)
    dress_arms(model, figure, colour, colour, colour)
    model.group = "body"
    model.ball(figure.chest.at(z=3), (3.4, 3.9, 4.6), colour)
    model.group = "head"
    model.ball(figure.head, HEAD, colour)


def _scorched(model: Model, figure: Skeleton, colour: Paint = ASH) -> None:
    _silhouette(model, figure, colour)
    eye = "... ... ooo" if figure.pose.eyes == "shut" else "ooo o#o ooo"
    _features(model, figure, eye, "## ##" if figure.pose.mouth == "open" else ".")


def bones(model: Model, figure: Skeleton) -> None:
    """Add a figure as an X-ray shows it."""
    _silhouette(model, figure, X_RAY)

    def lifted(joint: Joint) -> Joint:
        return joint.moved_to(joint.origin + model.camera.basis[2] * 7)

    for limb in (*figure.arms, *figure.legs):
        model.rod(lifted(limb.top), lifted(limb.end), 0.6, BONE)
    model.rod(lifted(figure.chest), lifted(figure.chest.at(z=7)), 0.6, BONE)
    for height in (0.4, 2.8, 5.2):
        model.rod(
            lifted(figure.chest.at(0, -2.4, height)), lifted(figure.chest.at(0, 2.4, height)), 0.5, BONE
        )
    model.ball(lifted(figure.head), (4.6, 5.0, 4.6), BONE)
    model.stamp(figure.head.at(1, 0, -1), "##..## ##..## ...... .#.#.# ", FEATURES, model.solids[-1])


def arcs(model: Model, figure: Skeleton, step: int) -> None:
    """Add forks of lightning around a figure, different at each step."""
    model.group, random = "arcs", dice("arcs", step)
    centre = Joint(figure.chest.at(z=7).origin, model.camera.basis.T)
    for fork in range(4):
        way = centre.turn(90 * fork + 45 + random.uniform(-28, 28))
        bends = [way.at(9 + 2.6 * bend, (-1) ** bend * random.uniform(0.8, 2.2)) for bend in range(4)]
        for start, end in pairwise(bends):
            model.rod(start, end, 0.6, ARC)


def _flailing() -> list[Pose]:
    poses = []
    for pose, phase in zip(gait(4.6, 3.6, 6, steps=6), drill.PHASES, strict=True):
        wave, ahead = math.sin(phase), math.cos(phase)
        left, right = (2 + 4 * ahead, 8.6, 9.5 + 3.5 * wave), (2 - 4 * ahead, 8.6, 9.5 - 3.5 * wave)
        poses.append(replace(pose, left_hand=left, right_hand=right, head=(0, -4, 8 * wave), mouth="open"))
    return poses


def _alight(heading: float, pose: Pose, phase: float, strength: float = 1, drift: float = 0) -> Frame:
    model = Model(STAGE.camera)
    figure = skeleton(model, Joint().turn(heading), pose)
    _scorched(model, figure, EMBER)
    frame = render(model, STAGE)

    def fire(bands: Bands, *places: tuple[Joint, float]) -> Pixels:
        seen = [(model.camera.project(joint.origin), size) for joint, size in places]
        fires = [(x, y, size * strength) for (x, y, _), size in seen]
        return coloured(blaze(STAGE, fires, phase, drift), bands)

    head, hands = figure.head, [(arm.end, 4.4) for arm in figure.arms]
    crown, waist = Joint(head.origin), Joint(figure.chest.origin)
    tongues = [(crown.at(side * 5.5, 0, 1), 5.2) for side in SIDES]
    tongues += [(waist.at(side * 4.5, 0, 2), 5.6) for side in SIDES]
    behind = fire(FLAMES, (crown.at(z=4), 7), *tongues, *hands)
    before = fire(FLAMES[1:], (crown.at(-2, 0, 6), 3.8), (crown.at(2.5, 0, 6), 3.4), (waist, 2.8))
    return Frame(over(behind, frame.body, before), frame.shadow)


def _crumbling(left: float, phase: float, embers: bool) -> Frame:
    """A heap of ash, on which the head sinks as `left` goes from 1 to 0; the eyes go last."""
    model, root = Model(STAGE.camera), Joint()
    model.blot(root, 8, 7)
    model.cone(root, 7.4 - 2 * left, 1.2, 5 + 4 * left, EMBER if embers and left > 0.5 else ASH)
    if left > 0:
        model.ball(root.at(z=3 + 10 * left), 3 + 3 * left, EMBER if embers and left > 0.5 else ASH)
    if left > -0.3:
        for side in SIDES:
            eye = model.camera.snap(root.at(side * 2.4, 6, 7 + 9 * left)).at(0.5, 0, 0.5)
            model.stamp(eye, "#", FEATURES, model.ball(eye, 1.6, BONE))
    frame = render(model, STAGE)
    wisp = blaze(STAGE, [(0, -9 - 9 * left, 4.4 + 3 * left)], phase, 3)
    return Frame(over(coloured(wisp, FLAMES if embers and left > -0.3 else SMOKE), frame.body), frame.shadow)


def burning_man() -> Sheet:
    """A glowing figure who runs ablaze, and collapses to ash."""
    sheet = Sheet("burning_man", STAGE, facings=8)
    run = [
        _alight(heading, pose, step / 6, drift=-6 * math.cos(math.radians(heading)))
        for heading in range(0, 360, 45)
        for step, pose in enumerate(_flailing())
    ]
    sheet.add("run", run, 'fps = 5, timing = "stage"')
    sheet.add(
        "fall",
        [Frame(frame.body, np.zeros(STAGE.cell[::-1], bool)) for frame in run],
        'fps = 5, timing = "stage"',
    )
    slump = Pose((0, 0, -2.2), (0, 14, 0), left_foot=(-2, 3, 0), right_foot=(-2, 3, 0))
    poses = [drill.jolt(0), drill.jolt(1), drill.jolt(0), Pose(), Pose(eyes="shut"), slump]
    death = [_alight(FRONT, pose, step / 6, 1.05 - step * 0.05) for step, pose in enumerate(poses)]
    lefts = (0.9, 0.6, 0.3, 0.1, 0, -0.1, -0.3, -0.5)
    death += [_crumbling(left, step / 6, embers=True) for step, left in enumerate(lefts)]
    sheet.add("death", death, 'fps = 15, loop = false, timing = "stage"', turns=False)
    return sheet


def electrocution() -> Sheet:
    """A figure lit to the bone, who blinks once and crumbles."""

    def build(model: Model, root: Joint, step: int) -> None:
        pose = drill.jolt(step // 2) if step < 9 else Pose(eyes="shut" if step == 11 else "open")
        figure = skeleton(model, root.turn(FRONT), pose)
        (bones if step < 9 and step % 3 < 2 else _scorched)(model, figure)
        if step < 9:
            arcs(model, figure, step)

    sheet, frames = Sheet("electrocution", STAGE), []
    for step in range(13):
        model = Model(STAGE.camera)
        build(model, Joint(), step)
        frames.append(render(model, STAGE))
    lefts = (0.9, 0.55, 0.2, 0, -0.1, -0.3, -0.5)
    frames += [_crumbling(left, step / 6, embers=False) for step, left in enumerate(lefts)]
    sheet.add("default", frames, "fps = 15, loop = false")
    return sheet
