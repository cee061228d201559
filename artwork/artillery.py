"""The pieces of `artillery`, and the recipes of its sounds."""

from collections.abc import Callable

from artwork import ordnance, puffins
from artwork.sheet import Sheet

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
