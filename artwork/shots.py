"""Friendly shots, in gold, white, iron or ice blue, and the lich's, which is magenta with a black heart.

All are centred on their hotspots.
"""

import math
from collections.abc import Callable

import numpy as np

from artwork.arrays import Floats, Pixels
from artwork.guns import CORE, ENAMEL, FLAME
from artwork.heat import Bands, coloured, over, plane, turned
from artwork.joint import Camera, Joint
from artwork.model import Model
from artwork.paint import GOLD, LINEN, STEEL, STRAW, glow, ramp
from artwork.render import Frame, Stage
from artwork.rig import SIDES
from artwork.sheet import Sheet

BRASS: Bands = (
    (0.05, "#f8a02c", 100),
    (0.25, "#f8a02c", 255),
    (0.42, "#ffe45c", 255),
    (0.62, "#ffffff", 255),
)
FROST: Bands = ((-0.75, "#3c92dc", 110), (0, "#7fe0ff", 255), (0.4, "#ffffff", 255))
HEX: Bands = (
    (0, "#ff3cc8", 80),
    (0.2, "#58104c", 255),
    (0.3, "#ff28b8", 255),
    (0.5, "#ffc4f0", 255),
    (0.64, "#30082c", 255),
)
EDGE: Bands = ((-1, "#26304c", 255), (0, "#ffffff", 255), (1.3, "#bcd4ec", 255), (2.8, "#7f98c0", 255))
HUB: Bands = ((0, "#8f5424", 255), (0.25, "#f4c243", 255), (0.65, "#26304c", 255))
BLUR: Bands = ((0, "#bfeaf8", 70),)
CASING = ramp("#26304c #3c4c74 #6078a8 #d4e4f8", 1.2)
JET, JET_CORE = glow("#48c8ff"), glow("#ffffff")


def _aimed(name: str, size: int, facings: int, paint: Callable[[Floats, Floats, int], Pixels]) -> Sheet:
    """A shot that flickers between two steps. `paint` takes the offsets along and across it, and the step."""
    sheet = Sheet(name, Stage((size, size), (size // 2, size // 2)), facings)
    headings = [turned(*plane(sheet.stage), facing * math.tau / facings) for facing in range(facings)]
    sheet.add("fly", [Frame(paint(*axes, step)) for axes in headings for step in range(2)], "fps = 20")
    return sheet


def pellet() -> Sheet:
    """A small golden slug."""

    def paint(along: Floats, across: Floats, step: int) -> Pixels:
        taper = 1 - np.minimum(along, 0) / 10
        return coloured(
            1 - np.hypot(along / np.where(along > 0, 4, 9 - step * 1.5), across / 3.6 * taper), BRASS
        )

    return _aimed("pellet", 20, 16, paint)


def arrow() -> Sheet:
    """An arrow of ice. Being long, it has twice the usual facings."""

    def paint(along: Floats, across: Floats, step: int) -> Pixels:
        off = abs(across)
        head = np.minimum((12 - along) * 0.45 - off, along - 4.5 + off * 0.4)
        shaft = np.minimum(0.9 - off, 9.5 - abs(along + 1.5))
        vanes = np.minimum(np.minimum(3 - off, 1.7 - abs(along + 7.5 + off)), 0.35)
        ice = np.maximum(np.maximum(head, shaft), vanes)
        glint = 0.9 - np.hypot(along + 14 + step, across - 2.5 * SIDES[step])
        return coloured(np.maximum(ice, glint), FROST)

    return _aimed("arrow", 36, 32, paint)


def blade() -> Sheet:
    """Three curved edges round a brass hub, 24 pixels across, spinning clockwise."""
    sheet, count, edges, reach = Sheet("blade", Stage((28, 28), (14, 14))), 4, 3, 12.5
    x, y = plane(sheet.stage)
    radius, sector, frames = np.hypot(x, y), math.tau / edges, []
    for step in range(count):
        swept = np.arctan2(y, x) + (radius / reach) ** 2 * 0.9 - sector * step / count
        # Pixels behind the nearest cutting edge, or negative just ahead of it.
        behind = ((sector / 4 - swept) % sector - sector / 4) * radius
        width = 7.5 * np.sqrt(np.clip(1 - radius / reach, 0, 1))
        inside = np.minimum(np.minimum(behind, (width - behind) * 1.2), reach - radius)
        steel = np.where(inside > 0, behind, inside)
        blur = np.minimum(reach - 0.5 - radius, radius - 8.5)
        frames.append(
            Frame(over(coloured(blur, BLUR), coloured(steel, EDGE), coloured(1 - radius / 3.8, HUB)))
        )
    sheet.add("fly", frames, "fps = 30")
    return sheet


def _missile(model: Model, root: Joint, flame: float) -> None:
    model.ball(root.at(x=0.5), (6.5, 2.5, 2.5), LINEN).mark(GOLD, lambda x, y, z: x > 2.6).cut((-1, 0, 0), 5)
    for side in SIDES:
        model.rod(root.at(-1.5, side * 2), root.at(-5, side * 4.2), 1.2, ENAMEL, 0.7)
    model.group = "flame"
    model.rod(root.at(x=-6.4), root.at(x=-7 - flame), 1.9, JET, 0.5)
    model.ball(root.at(-6.4, 0, 1.4), (2, 1.1, 1.1), JET_CORE)


def missile() -> Sheet:
    """A small white missile on a blue jet."""
    stage = Stage((32, 32), (16, 16), Camera(70), sun=None)
    sheet = Sheet("missile", stage, facings=32, true_aim=True)
    sheet.film("fly", _missile, [4, 7], "fps = 20")
    return sheet


def _grenade(model: Model, root: Joint, step: int) -> None:
    model.blot(root.at(y=8), 4.5, 4.5)
    bomb = Joint(axes=Joint().turn(roll=-model.camera.elevation).axes).turn(pitch=45 * step)
    model.ball(bomb, 5.2, CASING).mark(GOLD, lambda x, y, z: abs(z) < 0.9)
    model.cone(bomb.at(z=4), 1.9, 1.9, 1.8, CASING)
    model.rod(bomb.at(z=5.5), bomb.at(-0.8, 0, 7.4), 0.6, STRAW)
    model.group = "spark"
    model.ball(bomb.at(-1, 0, 8.4), 1.7 + 0.6 * (step % 2), FLAME)
    model.ball(bomb.at(-1, 2, 8.4), 1.1, CORE)


def grenade() -> Sheet:
    """A round bomb that tumbles, with its fuse lit."""
    sheet = Sheet("grenade", Stage((24, 24), (12, 12)))
    sheet.film("fly", _grenade, range(8), "fps = 16")
    return sheet


def hex_orb() -> Sheet:
    """A throbbing ring, unlike any friendly shot in shape and colour."""
    sheet = Sheet("hex_orb", Stage((20, 20), (10, 10)))
    radius = np.hypot(*plane(sheet.stage))
    sheet.add("fly", [Frame(coloured(1 - radius / size, HEX)) for size in (7.6, 8.2, 8.9, 8.2)], "fps = 12.5")
    return sheet


def _quarrel(model: Model, root: Joint, _: int) -> None:
    model.rod(root.at(x=-7), root.at(x=4), 0.8, STRAW)
    model.tube(root.at(x=3), 2.2, 0.2, 5, STEEL)
    for side in SIDES:
        model.rod(root.at(x=-4.5), root.at(-7, side * 1.6), 0.8, LINEN)


def quarrel() -> Sheet:
    """A crossbow's bolt, with a steel head and white vanes."""
    sheet = Sheet("quarrel", Stage((20, 20), (10, 10), Camera(70), sun=None), facings=32, true_aim=True)
    sheet.film("fly", _quarrel, [0])
    return sheet


def cannonball() -> Sheet:
    """An iron ball above its shadow."""

    def build(model: Model, root: Joint, _: int) -> None:
        model.blot(root.at(y=14), 3.5, 3.5)
        model.ball(root, 3.8, CASING)

    sheet = Sheet("cannonball", Stage((12, 16), (6, 6)))
    sheet.film("fly", build, [0])
    return sheet
