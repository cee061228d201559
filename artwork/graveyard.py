"""The graveyard at night: its dark turf, the raised plots that are its walls, and the stones that stand on them."""

from collections.abc import Callable

import numpy as np

from artwork.arrays import Pixels
from artwork.joint import Joint
from artwork.meadow import TUFTS
from artwork.model import Model
from artwork.noise import scatter
from artwork.paint import ramp
from artwork.render import Stage
from artwork.sheet import Sheet
from artwork.solid import Solid
from artwork.tiles import INTERIOR, TILE, Ground, X, Y, blank, doodle, fill, seamless, square_depth, strew

TURF = {"d": "#21302e", "l": "#374e42"}
LITTER = (
    ("b....b .bbbb. b....b", {"b": "#4c5650"}),
    (".ll. lssd .dd.", {"l": "#46524f", "s": "#3a4646", "d": "#212d2d"}),
    (".cc. cccc .s.. .s..", {"c": "#47465a", "s": "#414c4a"}),
    ("b.... .bb.b ...b. ....b", {"b": "#3f3e36"}),
)
PLAIN_TURFS, WORN_TURFS = 10, 4
GRANITE = ramp("#484c64 #747c90 #98a0b0 #bcc4cc", 1.8)
ENGRAVING = ramp("#2c2e42 #3a3e54 #484c62 #585e74")
LICHEN = ramp("#2c4440 #3c5c48 #527450 #6c8c5c")


def turf(variant: int) -> Pixels:
    """Dark grass; later variants have a bare patch, and the last have a bone, a pebble, a toadstool or a twig."""
    tile = blank()
    fill(tile, X > 0, "#293a35")
    fill(tile, seamless((5, 4), "night turf", variant) > 0.35, "#2b3d37")
    if 0 <= variant - PLAIN_TURFS < WORN_TURFS:
        wear = seamless((4, 4), "wear", variant) * 6 + seamless((12, 12), "grit", variant) * 3
        fill(tile, (np.hypot(X - TILE / 2, (Y - TILE / 2) * 1.4) + wear < 11) & (INTERIOR > 0.2), "#303c34")
    strew(tile, variant % 4 + 1, TUFTS, TURF, ("night", variant))
    if (litter := variant - PLAIN_TURFS - WORN_TURFS) >= 0:
        doodle(tile, 6 + 5 * litter, 20 - 4 * litter, *LITTER[litter])
    return tile


def plot(corners: int, variant: int) -> Pixels:
    """Turned earth within a stone kerb, and the kerb's shadow on the grass."""
    tile, depth, key = blank(), square_depth(corners), (corners, variant)
    for reach, alpha in ((-5, 40), (-2.5, 85)):
        fill(tile, depth > reach, "#10141c", alpha)
    slope_down, slope_across = np.gradient(depth)
    along = np.where(abs(slope_down) > abs(slope_across), X, Y)
    fill(tile, depth > 0, "#1a1e28")
    fill(tile, (depth > 1) & ((along + 4) % 8 > 1), "#383e4e")
    fill(tile, (depth > 2) & ((along + 4) % 8 > 1), "#464c5c")
    fill(tile, (depth > 1) & (seamless((5, 5), "lichen", key) > 0.5), "#34483e")
    fill(tile, depth > 4, "#1f1c24")
    fill(tile, depth > 5, "#2e282c")
    fill(tile, (depth > 6) & (seamless((8, 6), "clods", key) > 0.25), "#352e30")
    strew(tile, 6, ("l d", "ll dd"), {"l": "#443a38", "d": "#241f26"}, key, depth > 6)
    return tile


def graveyard() -> Ground:
    """For maps of `.` grass and `#` wall."""
    ground = Ground("graveyard")
    ground.cells("turf", "", turf, [8] * PLAIN_TURFS + [2] * WORN_TURFS + [1] * len(LITTER))
    ground.corners("plots", "#", plot, 3)
    return ground


def _weathered(stone: Solid, light: float = 0) -> Solid:
    """Pit a stone and stain its foot. `light` is added all over."""
    stone.grained(lambda x, y, z: light - 0.35 * (scatter(x / 2 + y, z / 1.5) > 0.95))
    return stone.mark(LICHEN, lambda x, y, z: (scatter(x / 3, z / 3 + y / 3) > 0.8) & (x + z < -3))


def _headstone(model: Model, foot: Joint) -> None:
    _weathered(model.box(foot.at(z=7), (17, 5, 14), GRANITE)).mark(
        ENGRAVING, lambda x, y, z: (y > 2.4) & (abs(x) < 5) & (z % 3.4 < 1.15) & (abs(z) < 4)
    )
    arch = model.tube(foot.at(0, -2.5, 14).turn(90), 8.5, 8.5, 5, GRANITE).cut((1, 0, 0), 0)
    arch.mark(
        ENGRAVING,
        lambda x, y, z: (
            (abs(y) < 1) & (x > -6.5) & (z > 4.9) | (abs(x + 3.8) < 0.7) & (abs(y) < 3) & (z > 4.9)
        ),
    )


def _cross(model: Model, foot: Joint) -> None:
    foot = foot.turn(pitch=5)
    _weathered(model.box(foot.at(z=13), (6, 4, 26), GRANITE))
    _weathered(model.box(foot.at(z=17.5), (18, 4, 5.5), GRANITE))


def _obelisk(model: Model, foot: Joint) -> None:
    shaft = _weathered(model.box(foot.at(z=15).turn(30), (11, 11, 30), GRANITE))
    for x, y in ((1, 0), (-1, 0), (0, 1), (0, -1)):
        shaft.cut((x, y, 0.07), 4.2).cut((x, y, 0.7), 10.5)


def _broken(model: Model, foot: Joint) -> None:
    slab = _weathered(model.box(foot.turn(pitch=-7).at(z=8), (16, 5, 18), GRANITE)).cut((0.7, 0, 1), 5.5)
    slab.mark(ENGRAVING, lambda x, y, z: (y > 2.4) & (abs(x - abs(z % 6 - 3) + 2) < 0.7) & (z > -4))
    model.group = "shard"
    model.box(foot.at(7, 8, -0.5).turn(35, 15), (6, 5, 3.5), GRANITE)


def tombstone() -> Sheet:
    """Four gravestones, each to stand in the middle of a wall cell."""

    def build(model: Model, root: Joint, stone: Callable[[Model, Joint], None]) -> None:
        root = root.at(y=7).turn(-8)
        model.blot(root.at(x=1), 13, 9)
        model.group = "plinth"
        _weathered(model.box(root.at(z=1.5), (21, 10, 3), GRANITE), -0.35)
        model.group = "stone"
        stone(model, root.at(z=3))

    sheet = Sheet("tombstone", Stage((32, 40), (16, 29)))
    for name, stone in (
        ("headstone", _headstone),
        ("cross", _cross),
        ("obelisk", _obelisk),
        ("broken", _broken),
    ):
        sheet.film(name, build, [stone])
    return sheet
