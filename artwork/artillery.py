"""The pieces of `artillery`, and the recipes of its sounds."""

from collections.abc import Callable

from artwork import ordnance, puffins
from artwork.arrays import Floats
from artwork.sheet import Sheet
from artwork.sounds import BRASSY, HOLLOW, PURE, hiss, mix, tone, tune, voice

PIECES: dict[str, Callable[[], Sheet]] = {
    "puffin": puffins.puffin,
    "tin_hat": puffins.tin_hat,
    "feather": puffins.feather,
    "puffin_kit": ordnance.puffin_kit,
    "bazooka_shell": ordnance.bazooka_shell,
    "shell_smoke": ordnance.shell_smoke,
    "buckshot": ordnance.buckshot,
    "hand_grenade": ordnance.hand_grenade,
    "land_mine": ordnance.land_mine,
    "girder": ordnance.girder,
}

RECIPES: dict[str, tuple[float, Callable[[], Floats]]] = {
    "squawk": (0.4, lambda: voice(0.26, [420, 640, 560, 330], [[900, 1150, 800], [1900, 2300, 1600]], 1)),
    "bugle": (0.28, lambda: tune([7, 12, 16], 0.09, 0.26, BRASSY)),
    "toss": (0.25, lambda: hiss(0.24, [500, 2600, 900], 1)),
    "clink": (0.25, lambda: mix((0, tone(0.09, [1250], HOLLOW, 6)), (0, tone(0.06, [1930], PURE, 6) / 2))),
    "shotgun": (
        0.7,
        lambda: mix(
            (0, hiss(0.34, [7000, 1500, 400], 5)),
            (0, tone(0.16, [210, 60], decay=4)),
            *((start, hiss(0.05, [2500, 4500]) / 4) for start in (0.36, 0.47)),
        ),
    ),
    "beep": (0.22, lambda: tone(0.07, [1760], PURE, 0.5)),
    "thud": (0.5, lambda: mix((0, tone(0.18, [150, 55], decay=4)), (0, hiss(0.1, [900, 200])))),
}
