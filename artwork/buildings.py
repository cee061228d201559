"""Cottages, the well and market stalls. All face the viewer: x is right, y is nearer and z is up."""

from dataclasses import dataclass

import numpy as np

from artwork.arrays import Floats
from artwork.joint import Camera, Joint
from artwork.model import Model
from artwork.noise import scatter
from artwork.paint import GOLD, IRON, LINEN, RED, STONE, STRAW, WOOD, Paint, glow, paint, ramp
from artwork.plants import OAK, SUN
from artwork.render import Stage
from artwork.rig import SIDES
from artwork.sheet import Sheet
from artwork.solid import Grain, Solid

PLASTER = ramp("#a8908a #d8c2a6 #f6e8c8 #fff6de")
TIMBER = ramp("#3f2829 #573529 #734a32 #8e603c")
TILES = ramp("#6e2c38 #a34238 #cc6244 #e88c58")
SLATE = ramp("#303a5c #43587e #5c7ca2 #84a6c2")
THATCH = ramp("#86562f #b8843e #dcb056 #f2d47e")
SHINGLE = ramp("#274a4c #336a60 #4a8e74 #74b48a")
CAMERA = Camera(36.87)
WALL_HEIGHT = 36
WIDTH, DEPTH = 86, 62


@dataclass(frozen=True)
class Cottage:
    """A cottage's materials; `gable` is -1, 0 or 1 for the left, middle or right bay."""

    roof: Paint
    walls: Paint
    trim: Paint
    gable: int


def courses(along: Floats, up: Floats, width: float, height: float) -> Floats:
    """Light and shade for things laid in staggered rows."""
    row = np.floor(up / height)
    place = along / width + row % 2 / 2
    joint = (up % height < height * 0.24) | (place % 1 < 1 / width)
    return np.where(joint, -0.55, 0.3 * scatter(place, row) - 0.08)


def _roofing(roof: Paint, sideways: bool = False) -> Grain:
    def grain(x: Floats, y: Floats, z: Floats) -> Floats:
        along, up = (y * 0.6, abs(x)) if sideways else (x, z * 0.8 - y * 0.6)
        if roof is THATCH:
            ragged = (up + 2.5 * scatter(along / 2, up * 0)) % 11
            return np.where(ragged < 2, -0.75, 0.5 * scatter(along, up / 5) - 0.42)
        return courses(along, up - 1.2 * np.cos(along / 7 * np.pi) ** 2 * (roof is TILES), 7, 6) - 0.14

    return grain


def _gabled(model: Model, base: Joint, size: tuple[float, float, float], colour: Paint, ridge: str) -> Solid:
    """A prism on `base` whose ridge runs along x or y."""
    width, depth, height = size
    prism = model.box(base, (width, depth, height * 2), colour).cut((0, 0, -1), 0)
    for side in SIDES:
        prism.cut(
            (0, side * 2 * height / depth, 1) if ridge == "x" else (side * 2 * height / width, 0, 1), height
        )
    return prism


def _window(model: Model, place: Joint, trim: Paint) -> None:
    model.group = "window"
    frame = model.box(place, (12, 1.5, 14), TIMBER)
    frame.mark(glow("#ffd977"), lambda x, y, z: (abs(x) < 5) & (abs(z) < 5.6) & (abs(x) > 1) & (abs(z) > 0.7))
    for side in SIDES:
        model.box(place.at(side * 8), (4, 1.5, 14), trim).grained(lambda x, y, z: -0.4 * (z % 3.75 < 1.2))
    model.box(place.at(0, 2, -9), (16, 4, 3.5), WOOD)
    for number in range(5):
        model.ball(place.at(number * 3.2 - 6.4, 3, -6.5), 2.3, OAK)
        model.ball(place.at(number * 3.2 - 6.4, 5, -5 + number % 2 * 1.5), 1.2, (RED, LINEN)[number % 2])


def _door(model: Model, place: Joint, trim: Paint) -> None:
    model.group = "door"
    door = model.box(place.at(z=15), (20, 2, 30), TIMBER)
    for side in SIDES:
        door.cut((side, 0, 0.8), 17)
    door.mark(trim, lambda x, y, z: (np.hypot(x, np.maximum(z - 3, 0) * 0.8) < 8) & (y > 0.9))
    door.mark(glow("#ffd977"), lambda x, y, z: np.hypot(x, (z - 5) * 0.8) < 2.4)
    door.grained(lambda x, y, z: -0.4 * (x % 4 < 1))
    model.ball(place.at(5, 1.5, 12), 1.3, GOLD)
    model.box(place.at(0, 3, 1), (24, 7, 2.5), STONE)


def _cottage(model: Model, root: Joint, style: Cottage) -> None:
    front = root.at(y=18)
    middle = front.at(y=-DEPTH / 2)
    walls = model.box(middle.at(z=WALL_HEIGHT / 2), (WIDTH, DEPTH, WALL_HEIGHT), style.walls)
    if style.walls is STONE:
        walls.grained(lambda x, y, z: courses(x, z, 9, 6.25) + 0.1)
    else:
        walls.mark(TIMBER, lambda x, y, z: ((x + 43) % 27.7 < 3) | (abs(z + 11) < 1.2))
    model.box(middle.at(z=2.5), (WIDTH + 2, DEPTH + 2, 5), STONE).grained(
        lambda x, y, z: courses(x, z + 2.5, 8, 6)
    )
    _door(model, front, style.trim)
    for side in SIDES:
        _window(model, front.at(side * 28, 0, 20), style.trim)

    model.group = "roof"
    eaves = middle.at(z=WALL_HEIGHT + 1)
    _gabled(model, eaves, (WIDTH + 12, DEPTH + 8, 36), style.roof, "x").grained(_roofing(style.roof))
    model.rod(eaves.at(-48, 0, 36), eaves.at(48, 0, 36), 2.3, style.roof)
    for side in SIDES:
        model.rod(eaves.at(side * 48.5, DEPTH / 2 + 4, 0), eaves.at(side * 48.5, 0, 36), 1.6, WOOD)
    model.box(eaves.at(0, DEPTH / 2 + 3, -0.8), (WIDTH + 12, 2, 2), TIMBER)

    model.group = "gable"
    gable = front.at(style.gable * 25, -10, WALL_HEIGHT)
    _gabled(model, gable, (46, 30, 25), style.roof, "y").grained(_roofing(style.roof, sideways=True))
    face = _gabled(model, gable.at(y=15), (42, 1, 23), PLASTER, "y")
    face.mark(TIMBER, lambda x, y, z: (z < 2.4) | (abs(x) < 1) | (np.hypot(x, (z - 10) * 0.8) < 4.6))
    face.mark(glow("#ffd977"), lambda x, y, z: np.hypot(x, (z - 10) * 0.8) < 3.2)
    for side in SIDES:
        model.rod(gable.at(side * 23, 16, 0), gable.at(0, 16, 25), 1.7, WOOD)

    model.group = "chimney"
    chimney = eaves.at(-26 if style.gable > 0 else 26, 8, 34)
    model.box(chimney, (10, 9, 24), STONE).grained(lambda x, y, z: courses(x, z, 5, 5))
    model.box(chimney.at(z=12), (13, 11, 3), STONE).mark(IRON, lambda x, y, z: (abs(x) < 4) & (abs(y) < 3))


def cottage() -> Sheet:
    """Cottages three cells wide and two deep, anchored in the middle cell of the front row."""
    sheet = Sheet("cottage", Stage((128, 96), (54, 76), CAMERA, SUN, self_shadow=True))
    for name, style in {
        "tiled": Cottage(TILES, PLASTER, paint("#3f8f86"), 0),
        "thatched": Cottage(THATCH, PLASTER, paint("#c8504a"), -1),
        "slated": Cottage(SLATE, PLASTER, paint("#d89a3c"), 1),
        "stone": Cottage(TILES, STONE, paint("#4f7cc0"), 1),
        "shingled": Cottage(SHINGLE, PLASTER, paint("#b85a4a"), 0),
    }.items():
        sheet.film(name, _cottage, [style])
    return sheet


def well() -> Sheet:
    """A stone well with a windlass and a tiled roof."""

    def build(model: Model, root: Joint, _: int) -> None:
        ring = model.cone(root, 14, 14, 11, STONE)
        ring.grained(lambda x, y, z: np.where(z > 10.9, 0.2, courses(np.arctan2(y, x) * 14, z, 7, 5)))
        ring.mark(glow("#2b3558"), lambda x, y, z: np.hypot(x, y) < 10)
        ring.mark(glow("#52a4cf"), lambda x, y, z: (np.hypot(x, y) < 10) & (np.hypot(x, y - 7) < 10))
        model.group = "frame"
        for side in SIDES:
            model.box(root.at(side * 12.5, 0, 26), (3, 3, 30), WOOD)
        model.rod(root.at(-12, 0, 28), root.at(17, 0, 28), 1.3, WOOD)
        model.rod(root.at(17, 0, 28), root.at(17, 0, 23), 0.9, IRON)
        model.rod(root.at(0.5, 1, 28), root.at(0.5, 1, 20), 0.6, STRAW)
        model.cone(root.at(0.5, 1, 16), 2.6, 3.4, 5, WOOD).mark(IRON, lambda x, y, z: abs(z - 2.5) < 0.7)
        model.group = "roof"
        _gabled(model, root.at(z=40), (36, 20, 11), TILES, "x").grained(_roofing(TILES))
        model.rod(root.at(-17, 0, 51), root.at(17, 0, 51), 1.6, TILES)

    sheet = Sheet("well", Stage((60, 58), (24, 46), CAMERA, SUN))
    sheet.film("default", build, [0])
    return sheet


def stall() -> Sheet:
    """Market stalls, one cell each, with striped awnings."""

    def build(model: Model, root: Joint, goods: tuple[Paint, Paint, Paint]) -> None:
        stripe, *wares = goods
        model.box(root.at(0, 3, 5.5), (32, 16, 11), WOOD).grained(lambda x, y, z: -0.5 * (x % 5 < 1))
        for side, ware in zip(SIDES, wares, strict=True):
            model.group = "posts"
            model.box(root.at(side * 16, 8, 17), (2, 2, 34), TIMBER)
            for number in range(6):
                model.group = f"wares {number}"
                model.ball(root.at(side * (3.5 + number % 3 * 4.2), 3 + number // 3 * 5, 13), 2.4, ware)
        model.group = "awning"
        awning = root.at(0, 0, 38).turn(roll=22)
        model.box(awning, (40, 24, 1.5), LINEN).mark(stripe, lambda x, y, z: (x + 20) % 11.43 < 5.7)
        for scallop in range(7):
            edge = root.moved_to(awning.at((scallop - 3) * 5.71, 12, -0.8).origin)
            model.ball(edge, (2.9, 0.8, 3.4), (stripe, LINEN)[scallop % 2])

    sheet = Sheet("stall", Stage((60, 56), (24, 45), CAMERA, SUN))
    sheet.film("fruit", build, [(RED, RED, paint("#9ccc48"))])
    sheet.film("bread", build, [(paint("#4f88d0"), STRAW, paint("#c8844a"))])
    sheet.film("greens", build, [(paint("#eab038"), paint("#62b058"), paint("#f08a34"))])
    return sheet
