"""What the puffins of `artillery` hold, throw and build."""

import math
from collections.abc import Callable

import numpy as np

from artwork.beast import SIDE_ON, side_sheet
from artwork.bursts import DUST
from artwork.guns import CORE, FLAME
from artwork.heat import coloured, plane
from artwork.joint import Joint
from artwork.model import Model
from artwork.paint import GOLD, IRON, LINEN, RED, STEEL, WOOD, glow, ramp
from artwork.render import Frame, Stage, render
from artwork.sheet import Sheet

OLIVE = ramp("#2c4434 #48683c #6c9048 #a0bc68", 1.1)
RUST = ramp("#5c2030 #8c2c34 #c84838 #ec7850")
LAMP, DARK_LAMP = glow("#ff4838"), glow("#6c2838")
FACINGS = 32
GIRDER_SLANTS = 8  # in half a turn

Part = Callable[[Model, Joint], None]


def _aimed(name: str, side: int, clips: dict[str, Part]) -> Sheet:
    """Things that point along their heading, centred on the hotspot. Facing left they stay upright."""
    sheet = Sheet(name, Stage((side, side), (side // 2, side // 2), SIDE_ON, sun=None), FACINGS)
    for clip, build in clips.items():
        frames = []
        for facing in range(FACINGS):
            model, heading = Model(SIDE_ON), 360 * facing / FACINGS
            build(model, Joint().turn(180, 180 - heading) if 90 < heading < 270 else Joint().turn(0, heading))
            frames.append(render(model, sheet.stage))
        sheet.add(clip, frames)
    return sheet


def _bazooka(model: Model, at: Joint) -> None:
    model.tube(at.at(-11), 2.5, 2.5, 24, OLIVE).mark(GOLD, lambda x, y, z: abs(z - 18) < 1)
    model.tube(at.at(-14), 3.6, 2.4, 4, IRON)
    model.tube(at.at(12), 2.8, 3.6, 4, IRON)
    model.box(at.at(2, 0, -4), (2, 2, 4), WOOD)


def _shotgun(model: Model, at: Joint) -> None:
    model.tube(at.at(0, 0, 0.6), 1.4, 1.4, 13, STEEL)
    model.tube(at.at(12, 0, 0.6), 1.4, 3, 5, GOLD)
    model.rod(at.at(6, 0, -1), at.at(-1, 0, -0.4), 1.6, WOOD)
    model.rod(at.at(-1, 0, -0.4), at.at(-8, 0, -2), 1.4, WOOD, 2.4)


def _grenade(model: Model, at: Joint) -> None:
    model.ball(at, (3.6, 3.6, 4.1), OLIVE).mark(GOLD, lambda x, y, z: abs(z) < 0.7)
    model.cone(at.at(z=3.4), 1.5, 1.5, 2.2, STEEL)
    model.rod(at.at(0, 0, 5.4), at.at(3.4, 0, 3.6), 0.7, STEEL)


def _mine(model: Model, at: Joint, lit: bool = False) -> None:
    model.ball(at, (6, 6, 5), IRON).cut((0, 0, -1), 0)
    model.cone(at, 6.6, 6.6, 2, GOLD).mark(IRON, lambda x, y, z: (x + z) % 4 < 2)
    model.ball(at.at(z=5.4), 2.2 if lit else 1.7, LAMP if lit else DARK_LAMP)


def puffin_kit() -> Sheet:
    """Each weapon as it is held. The hotspot goes on the middle of the puffin."""
    return _aimed(
        "puffin_kit",
        40,
        {
            "bazooka": _bazooka,
            "shotgun": _shotgun,
            "grenade": lambda model, at: _grenade(model, Joint(at.at(10).origin)),
            "mine": lambda model, at: _mine(model, Joint(at.at(10).origin).at(z=-4)),
        },
    )


def bazooka_shell() -> Sheet:
    """A finned shell with a red nose."""

    def build(model: Model, at: Joint) -> None:
        model.ball(at, (6, 2.7, 2.7), LINEN).mark(RED, lambda x, y, z: x > 1.6)
        model.tube(at.at(-7), 3.2, 1.4, 3.6, OLIVE)
        model.ball(at.at(-9), (2.6, 1.6, 1.6), FLAME).mark(CORE, lambda x, y, z: x > 0)

    return _aimed("bazooka_shell", 26, {"default": build})


def buckshot() -> Sheet:
    """A streak."""
    return _aimed("buckshot", 16, {"default": lambda model, at: model.rod(at.at(-5), at.at(4), 0.5, CORE, 1)})


def hand_grenade() -> Sheet:
    """It spins while it moves. Like the animals, it rests on its hotspot."""

    def build(model: Model, root: Joint, step: int) -> None:
        _grenade(model, root.at(z=3).turn(pitch=45 * step))

    sheet = side_sheet("hand_grenade", (18, 16))
    sheet.film("spin", build, range(8), "fps = 16")
    sheet.film("idle", build, [1])
    return sheet


def land_mine() -> Sheet:
    """Its lamp is dark, then winks once it is armed, and flashes before it goes off."""
    sheet = side_sheet("land_mine", (18, 16))
    sheet.film("idle", _mine, [False])
    sheet.film("armed", _mine, [True, False, False, False], "fps = 4")
    sheet.film("alarm", _mine, [True, False], "fps = 14")
    return sheet


def girder() -> Sheet:
    """A riveted beam, 72 pixels long. Each frame is turned a further sixteenth of a circle clockwise."""

    def build(model: Model, root: Joint, slant: int) -> None:
        at = root.turn(pitch=180 * slant / GIRDER_SLANTS)
        web = model.box(at, (70, 1, 6), RUST)
        web.mark(glow("#7c2834"), lambda x, y, z: abs(abs(x % 10 - 5) - 2.5 - z) > 1.1)
        for edge in (-3, 3):
            model.rod(at.at(-34, 1, edge), at.at(34, 1, edge), 1.1, RUST)
        for end in (-32.5, 32.5):
            model.box(at.at(end, 2, 0), (5, 1, 8), RUST)
            model.ball(at.at(end, 3, 0), 1.1, GOLD)

    sheet = Sheet("girder", Stage((76, 76), (38, 38), SIDE_ON, sun=None))
    sheet.film("default", build, range(GIRDER_SLANTS))
    return sheet


def shell_smoke() -> Sheet:
    """One puff of a shell's trail, centred on the hotspot."""
    sheet, count = Sheet("shell_smoke", Stage((14, 14), (7, 7))), 9
    x, y = plane(sheet.stage)

    def frame(age: float) -> Frame:
        radius = 1.5 + 3.4 * math.sin(math.pi * (0.06 + age) ** 0.7)
        lit = np.where(np.hypot(x, y) < radius, 1.1 - 0.6 * np.hypot(x + 1, y + 1.4) / radius, 0)
        return Frame(coloured(lit, [(least, colour, round(235 - 170 * age)) for least, colour, _ in DUST]))

    sheet.add("default", [frame(step / count) for step in range(count)], "fps = 12, loop = false")
    return sheet
