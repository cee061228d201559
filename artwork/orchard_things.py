"""The coins, lifts, flags and other things of `platformer`, seen from the side."""

import math

import numpy as np

from artwork.beast import SIDE_ON
from artwork.joint import Joint
from artwork.model import Model
from artwork.orchard_folk import PETAL
from artwork.orchard_tiles import PLANK, TIMBER
from artwork.paint import GOLD, IRON, LINEN, RED, STEEL, STONE, WOOD, Paint, glow, ramp
from artwork.render import Stage
from artwork.sheet import Sheet

AZURE = ramp("#243c84 #3060c0 #4888e8 #80b8ff")
GLINT = glow("#fff8c8")
RIPPLES = [step / 6 for step in range(6)]


def _sheet(name: str, cell: tuple[int, int], hotspot: tuple[int, int]) -> Sheet:
    """A look that shows the same whichever way its actor faces."""
    return Sheet(name, Stage(cell, hotspot, SIDE_ON, sun=None))


def spit_seed() -> Sheet:
    """A thorny seed that spins about its hotspot."""

    def build(model: Model, root: Joint, turn: int) -> None:
        model.ball(root, 3.2, PETAL)
        for thorn in range(4):
            model.cone(root.turn(pitch=turn + 90 * thorn).at(z=2.4), 1.5, 0.3, 3.2, GOLD)

    sheet = _sheet("spit_seed", (16, 16), (8, 8))
    sheet.film("idle", build, [0, 30, 60], "fps = 18")
    return sheet


def doubloon() -> Sheet:
    """A spinning gold coin, which leaps and bursts into glints when it is taken."""

    def spin(model: Model, root: Joint, turn: float) -> None:
        coin = model.tube(root.at(z=7).turn(90 + turn).at(x=-1.2), 6.2, 6.2, 2.4, GOLD)
        coin.grained(lambda x, y, z: 0.3 - 0.75 * (abs(np.hypot(x, y) - 4.2) < 0.5))
        coin.mark(GLINT, lambda x, y, z: abs(x) / 3 + abs(y) / 1.8 < 1)

    def taken(model: Model, root: Joint, step: int) -> None:
        if step < 3:
            spin(model, root.at(z=(5, 11, 14)[step]), step * 60)
        for glint in range(6 * (step >= 3)):
            model.ball(root.at(z=22).turn(pitch=60 * glint).at(z=3 * step - 5), 3.2 - step * 0.45, GLINT)

    sheet = _sheet("doubloon", (28, 40), (14, 37))
    sheet.film("idle", spin, [0, 25, 50, 90, 130, 155], "fps = 10")
    sheet.film("taken", taken, list(range(6)), "fps = 20, loop = false")
    return sheet


def hoist() -> Sheet:
    """A deck that two propellers hold up. The hotspot is on its bottom row."""

    def build(model: Model, root: Joint, turn: int) -> None:
        deck = model.box(root.at(z=PLANK / 2 - 1.5), (62, 10, PLANK - 2), TIMBER)
        deck.grained(lambda x, y, z: -0.6 * (x % 12 < 1)).mark(STEEL, lambda x, y, z: abs(x) > 26)
        for x in (-18, 18):
            model.group = f"motor {x}"
            model.cone(root.at(x, 0, -5), 2.4, 4.6, 5, RED)
            model.rod(root.at(x, 0, -5), root.at(x, 0, -8), 0.9, IRON)
            model.group = f"blade {x}"
            model.ball(root.at(x, 0, -8.6).turn(turn), (10, 1.6, 1.1), LINEN)

    sheet = _sheet("hoist", (68, 24), (34, 10))
    sheet.film("idle", build, [0, 45, 80, 135], "fps = 24")
    return sheet


def springcap() -> Sheet:
    """A springy blue toadstool."""

    def build(model: Model, root: Joint, stretch: float) -> None:
        root = root.scaled(stretch**-0.4, 1, stretch)
        model.cone(root, 5, 3.6, 8, LINEN)
        model.group = "cap"
        cap = model.ball(root.at(z=7), (13, 10, 8), AZURE).cut((0, 0, -1), 0.6)
        for across, up in ((-8, 2), (-2, 5.4), (3, 1.6), (8.4, 3.6)):
            cap.mark(LINEN, lambda x, y, z, a=across, b=up: np.hypot(x - a, z - b) < 1.9)  # type: ignore[misc]

    sheet = _sheet("springcap", (40, 28), (20, 24))
    sheet.film("idle", build, [1, 1, 1, 0.92], "fps = 4")
    sheet.film("bounce", build, [0.55, 1.35, 0.8, 1.15, 0.92, 1], "fps = 18, loop = false")
    return sheet


def signpost(model: Model, root: Joint) -> None:
    """A board with an arrow that points down."""
    model.cone(root, 1.8, 1.8, 16, WOOD)
    model.group = "board"
    board = model.box(root.at(0, 3, 22), (18, 2, 16), TIMBER)
    board.mark(RED, lambda x, y, z: (z < 6) & (abs(x) < np.where(z > 0, 2, z + 6.5)))


def _pole(model: Model, root: Joint, height: float) -> None:
    model.group = "pole"
    model.cone(root, 5, 3.6, 4, STONE)
    model.cone(root, 1.4, 1.2, height, WOOD)
    model.ball(root.at(z=height + 1), 2.4, GOLD)


def _cloth(model: Model, hoisted: Joint, heights: list[float], phase: float, paints: list[Paint]) -> None:
    """A flag in upright strips a pixel wide, chequered if it has two paints."""
    model.group = "cloth"
    for out, height in enumerate(heights):
        angle = out / 3.4 - phase * math.tau
        strip = model.box(
            hoisted.at(out + 1.5, 0, math.sin(angle) * min(out / 7, 1.5)), (1.05, 1, height), paints[0]
        )
        strip.grained(lambda x, y, z, a=angle: x * 0 + 0.3 * math.cos(a))  # type: ignore[misc]
        strip.mark(paints[-1], lambda x, y, z, a=out: (a // 5 + (z + 10) // 5) % 2 > 0)  # type: ignore[misc]


def waypost() -> Sheet:
    """A pole whose pennant runs up when the hero passes."""

    def build(model: Model, root: Joint, step: tuple[float, float]) -> None:
        up, phase = step
        _pole(model, root, 40)
        _cloth(
            model,
            root.at(z=11 + 22 * up),
            [11 - out * 0.6 for out in range(16)],
            phase,
            [RED if up else STONE],
        )

    sheet = _sheet("waypost", (40, 52), (18, 48))
    sheet.film("idle", build, [(0.0, 0.0)])
    sheet.film("raise", build, [(0.2 + phase, phase) for phase in RIPPLES[:5]], "fps = 16, loop = false")
    sheet.film("wave", build, [(1.0, phase) for phase in RIPPLES], "fps = 10")
    return sheet


def summit_flag() -> Sheet:
    """The chequered flag at the end."""

    def build(model: Model, root: Joint, phase: float) -> None:
        _pole(model, root, 66)
        _cloth(model, root.at(z=53), [20] * 30, phase, [LINEN, IRON])

    sheet = _sheet("summit_flag", (48, 76), (12, 73))
    sheet.film("idle", build, RIPPLES, "fps = 10")
    return sheet
