"""Things that stand on the island, seen from the side: trees, a palm, a lighthouse, a bridge and so on."""

import math
from collections.abc import Callable

import numpy as np

from artwork.arrays import Pixels
from artwork.joint import Camera, Joint
from artwork.model import Model
from artwork.noise import scatter
from artwork.paint import GOLD, IRON, LINEN, RED, STONE, STRAW, WOOD, glow, ramp
from artwork.plants import LIME, OAK
from artwork.render import Stage, render
from artwork.rig import SIDES

Thing = Callable[[Model, Joint], None]
STAGE = Stage((260, 260), (130, 190), Camera(3), sun=None)
CRYSTAL = ramp("#4a3c9c #6c64d8 #8cb4f8 #dcf8ff", 1.3)


def picture(thing: Thing, scale: float = 1) -> Pixels:
    """Draw a thing standing on STAGE's hotspot."""
    model = Model(STAGE.camera)
    thing(model, Joint().scaled(scale))
    return render(model, STAGE).body


def palm(model: Model, root: Joint) -> None:
    """A palm that leans out to the left."""
    for ring in range(11):
        model.cone(root, 4.2 - ring * 0.16, 5.2 - ring * 0.16, 8, WOOD)
        root = root.at(z=7.4).turn(pitch=-5 + ring * 0.45)
    for number, (yaw, pitch) in enumerate(((0, -70), (180, -55), (0, -35), (180, -20), (20, -5), (150, 15))):
        model.group, rib = f"frond {number}", root.turn(yaw, pitch)
        leaves = (LIME, OAK)[number % 3 == 0]
        for leaf in range(10):
            model.rod(rib, rib.at(x=4.4), 1.8, leaves)
            model.rod(rib, rib.at(4, 1, -3 - 6 * math.sin(leaf / 3.3)), 2.2, leaves, 0.6)
            rib = rib.at(x=4.4).turn(pitch=9)
    model.group = "nuts"
    for x in (-4, 3):
        model.ball(root.at(x, 9, -4), 3.6, WOOD)


def lighthouse(model: Model, root: Joint) -> None:
    """A striped tower with a lit lamp."""
    model.cone(root, 25, 24, 16, STONE).grained(lambda x, y, z: -0.4 * scatter(x / 7 + z // 5 / 2, z / 5))
    tower = model.cone(root.at(z=16), 21, 14, 92, LINEN).mark(RED, lambda x, y, z: z % 37 > 18.5)
    tower.mark(
        glow("#2b3558"), lambda x, y, z: (np.hypot(x, np.maximum(abs(z % 37 - 9) - 2, 0)) < 3) & (z > 30)
    )
    tower.mark(WOOD, lambda x, y, z: np.hypot(x, np.maximum(z - 10, 0)) < 6)
    model.group = "gallery"
    model.cone(root.at(z=106), 15, 21, 5, IRON)
    lamp = model.cone(root.at(z=111), 11, 11, 20, glow("#ffd860"))
    lamp.mark(glow("#fffbe0"), lambda x, y, z: np.hypot(x, z - 11) < 6)
    lamp.mark(IRON, lambda x, y, z: abs(abs(x) - 7.5) < 0.8)
    model.cone(root.at(z=116), 20, 20, 1.4, IRON)
    for x in range(-19, 20, 6):
        model.rod(root.at(x + 1, 20, 111), root.at(x + 1, 20, 117), 0.6, IRON)
    model.cone(root.at(z=131), 16, 1, 14, RED)
    model.ball(root.at(z=147), 2.8, GOLD)


def bridge(model: Model, root: Joint) -> None:
    """A sagging walk of logs, 220 pixels long, slung below so that nothing stands in a walker's way."""

    def deck(x: float, drop: float = 0) -> Joint:
        return root.at(x, 0, -3.5 - (12 + drop) * (1 - (x / 110) ** 2) - drop)

    for x in range(-108, 109, 6):
        model.group = f"log {x}"
        log = model.tube(deck(x).turn(90), 3.7, 3.7, 3 + x % 12 / 4, WOOD)
        log.mark(STRAW, lambda x, y, z: np.hypot(x, y) < 2.3).mark(WOOD, lambda x, y, z: np.hypot(x, y) < 0.9)
        model.rod(deck(x - 3).at(z=-4), deck(x + 3).at(z=-4), 1.4, WOOD)
        model.rod(deck(x - 3, 12), deck(x + 3, 12), 0.9, STRAW)
        if x % 18 == 0:
            model.rod(deck(x), deck(x, 12), 0.7, STRAW)
    for side in SIDES:
        model.rod(deck(side * 78).at(z=-4), root.at(side * 112, 0, -52), 2.6, WOOD)


def toadstools(model: Model, root: Joint) -> None:
    """A large toadstool and a small one."""
    for x, size, lean in ((0, 1.0, -6), (13, 0.6, 16)):
        model.group, stalk = f"toadstool {x}", root.at(x, x).turn(pitch=lean).scaled(size)
        model.cone(stalk, 4, 2.8, 17, LINEN)
        cap = model.ball(stalk.at(z=15), (12, 12, 10), RED).cut((0, 0, -1), 0)
        cap.mark(LINEN, lambda x, y, z: np.hypot((x + z // 5 * 4) % 8 - 4, z % 5 - 2.5) < 1.7)


def crystals(model: Model, root: Joint) -> None:
    """A cluster of blue crystals."""
    for lean, height in ((-34, 15), (30, 18), (-6, 27)):
        model.group, foot = f"crystal {lean}", root.at(lean / 7).turn(pitch=lean).turn(40)
        crystal = model.box(foot.at(z=height / 2), (6, 6, height), CRYSTAL)
        for x, y in ((1, 0), (-1, 0), (0, 1), (0, -1)):
            crystal.cut((x, y, 0.5), height / 4)


def chest(model: Model, root: Joint) -> None:
    """A treasure chest."""
    body = model.box(root.at(z=6), (26, 12, 12), WOOD)
    lid = model.tube(root.at(-13, 0, 12), 7, 7, 26, WOOD).cut((1, 0, 0), 0)
    body.mark(GOLD, lambda x, y, z: (abs(abs(x) - 9) < 1.2) | (z > 4.6) | (np.hypot(x, z - 3) < 2.6))
    lid.mark(GOLD, lambda x, y, z: abs(abs(z - 13) - 9) < 1.2)


def ammonite(model: Model, root: Joint) -> None:
    """A fossil shell, centred on the root."""
    for number in range(27):
        model.group, radius = f"chamber {number}", 1.6 * 1.075**number
        model.ball(root.turn(pitch=number * 360 / 13).at(radius, number * 1.3), radius * 0.5, STRAW)
