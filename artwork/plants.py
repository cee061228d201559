"""Trees, bushes and rocks."""

import math
from collections.abc import Sequence
from functools import partial

import numpy as np

from artwork.arrays import Floats, Triple
from artwork.joint import Joint
from artwork.model import Model
from artwork.noise import dice, scatter
from artwork.paint import RED, STONE, WOOD, Paint, glow, paint, ramp
from artwork.render import LIGHT_FROM, Stage
from artwork.sheet import Sheet

OAK = ramp("#27584c #37804a #58a648 #93cf5a", 0.85)
LIME = ramp("#35683f #559440 #86bb46 #c3df68", 0.85)
BLOSSOM = ramp("#a04f7e #d87a9e #f5a9bf #ffdfe2", 0.85)
AMBER = ramp("#8c3e34 #c4642f #ea9a36 #fbd062", 0.85)
PINE = ramp("#1e4348 #28624f #3b8858 #6ab264")
MOSS = ramp("#37684a #4f8c4a #72ae52 #9ccc62")
SUN = (-0.3, 0.3, 1.0)
SWAY = (0, 1, 0, -1)
GOLDEN_ANGLE = 137.5


def foliage(
    model: Model, centre: Joint, radii: Triple, leaves: Paint, clumps: int, sway: float = 0
) -> list[Joint]:
    """Add a crown of leafy clumps, lit partly as one mass, and return a place on the skin of each clump."""
    random, size = dice("foliage", radii), 2.6 + radii[0] * 0.2
    model.group = "crown"
    model.ball(centre, radii, leaves).grained(lambda x, y, z: np.full_like(x, -0.9))
    places = []
    for number in range(clumps):
        up = 1 - 1.6 * (number + 0.5) / clumps
        outwards = Joint().turn(number * GOLDEN_ANGLE + random.uniform(-12, 12), -math.degrees(math.asin(up)))
        direction = outwards.axes[:, 0]
        place = centre.at(*direction * radii).at(x=sway * max(0, up + 0.4) * random.uniform(0.4, 1))
        lit = float(direction @ LIGHT_FROM) * 0.62 - 0.24
        radius = size * random.uniform(0.85, 1.2)
        clump = model.camera.snap(place)
        model.ball(clump, (radius * 1.1, radius, radius * 0.88), leaves).grained(
            partial(_dappled, lit, number)
        )
        for leaf in range(4):
            tip = clump.turn(leaf * 50 + random.uniform(0, 40), random.uniform(-10, 50)).at(x=radius * 0.98)
            model.ball(clump.moved_to(tip.origin), size * 0.34, leaves).grained(
                partial(_dappled, lit - 0.1, leaf)
            )
        places.append(clump.at(0, radius * 0.85, radius * 0.2))
    return places


def _dappled(lit: float, seed: int, x: Floats, y: Floats, z: Floats) -> Floats:
    return lit + 0.26 * (scatter(x / 2.2 + seed, z / 1.8) - 0.5)


def _trunk(model: Model, root: Joint, height: float, radius: float) -> None:
    model.group = "trunk"
    model.cone(root, radius, radius * 0.7, height, WOOD).grained(
        lambda x, y, z: -0.5 * scatter(x / 1.2, z / 6)
    )
    for yaw in (15, 95, 170):
        model.rod(root.at(z=4), root.turn(yaw).at(radius * 1.8, 0, 0.4), radius * 0.6, WOOD, 1.1)


def broadleaf(leaves: Paint, radius: float, fruit: bool, model: Model, root: Joint, sway: int) -> None:
    """Add a tree with a round crown."""
    _trunk(model, root, 26, radius * 0.22)
    model.blot(root.at(4, -1), radius + 5, radius + 2)
    places = foliage(model, root.at(z=21 + radius), (radius, radius * 0.85, radius * 0.85), leaves, 26, sway)
    for place in places[3::2] if fruit else []:
        model.ball(model.camera.snap(place.at(y=1.5)), 1.9, RED)


def pine(size: float, model: Model, root: Joint, sway: int) -> None:
    """Add a conifer of five tiers."""
    root = root.scaled(size)
    _trunk(model, root, 14, 3.2)
    model.blot(root.at(3, -1), 19, 17)
    for tier in range(5):
        model.group = f"tier {tier}"
        radius, base = 18 - 3.1 * tier, root.at(sway * tier * 0.22, 0, 15 + 10.5 * tier)
        model.cone(base, radius - 2, 0.3, 21 - tier, PINE).grained(lambda x, y, z: 0.1 - z / 40)
        boughs = 14 - 2 * tier
        for bough in range(boughs):
            outwards = base.turn(360 * (bough + tier / 2) / boughs)
            model.rod(outwards.at(radius * 0.45, 0, 7), outwards.at(radius, 0, -1), 2.9, PINE, 1.0)


def tree() -> Sheet:
    """Trees that stir in the wind, each at its own pace."""
    sheet = Sheet("tree", Stage((64, 88), (32, 74), sun=SUN))
    sorts = {
        "oak": partial(broadleaf, OAK, 20, False),
        "young_oak": partial(broadleaf, OAK, 15, False),
        "lime": partial(broadleaf, LIME, 18, False),
        "apple": partial(broadleaf, OAK, 17, True),
        "cherry": partial(broadleaf, BLOSSOM, 16, False),
        "maple": partial(broadleaf, AMBER, 17.5, False),
        "pine": partial(pine, 1.0),
        "fir": partial(pine, 0.82),
    }
    for number, (name, build) in enumerate(sorts.items()):
        sheet.film(name, build, SWAY, f'duration = "{430 + 40 * number}ms"')
    return sheet


def bush() -> Sheet:
    """Plain, flowering, berried and autumn bushes."""

    def build(model: Model, root: Joint, sort: tuple[Paint, float, Paint | None]) -> None:
        leaves, radius, dots = sort
        model.blot(root.at(1.5), radius + 6, radius + 4)
        places = foliage(model, root.at(z=7), (radius, radius * 0.7, radius * 0.8), leaves, 11)
        for place in places:
            if dots:
                model.ball(model.camera.snap(place.at(y=1)), 1.3, dots)

    sheet = Sheet("bush", Stage((36, 34), (18, 24), sun=SUN))
    sheet.film("plain", build, [(OAK, 9, None)])
    sheet.film("flowering", build, [(OAK, 8.5, glow("#ffe9ee"))])
    sheet.film("berries", build, [(LIME, 8, paint("#e0405a"))])
    sheet.film("young", build, [(LIME, 7, None)])
    return sheet


def rock() -> Sheet:
    """Boulders, chipped from balls by random planes and capped with moss."""

    def build(model: Model, root: Joint, boulders: Sequence[Triple]) -> None:
        for x, y, radius in boulders:
            model.group, random = f"boulder {x}", dice("rock", x, radius)
            model.blot(root.at(x + 1.5, y), radius * 1.1, radius * 1.1)
            stone = model.ball(root.at(x, y, radius * 0.3), radius * 1.15, STONE).cut(
                (0, 0, -1), radius * 0.3
            )
            for face in range(13):
                nx, ny, nz = Joint().turn(face * GOLDEN_ANGLE, -random.uniform(0, 12) - 6 * face).axes[:, 0]
                stone.cut((nx, ny, nz), radius * random.uniform(0.68, 0.9))
            stone.grained(lambda x, y, z: z / 22 - x / 30 - 0.22 + 0.15 * scatter(x / 3, z / 2))
            stone.mark(
                MOSS,
                partial(
                    lambda r, x, y, z: z - x / 2 - y / 2 + 3 * scatter(x / 2, y / 2) > r * 0.7 + 1.5, radius
                ),
            )

    sheet = Sheet("rock", Stage((36, 30), (18, 20), sun=SUN))
    sheet.film("boulder", build, [[(0, 0, 13)]])
    sheet.film("pair", build, [[(-3, -1, 10), (8, 5, 5.5)]])
    sheet.film("heap", build, [[(3, -3, 9), (-7, 2, 6.5), (4, 8, 4)]])
    return sheet
