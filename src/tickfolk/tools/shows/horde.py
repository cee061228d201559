"""The demo `horde`, with any number of chasers."""

from __future__ import annotations

import math

import numpy as np

from tickfolk.api.loading import make_scene
from tickfolk.api.scene import Scene
from tickfolk.core.errors import TickfolkError
from tickfolk.formats import stock
from tickfolk.formats.files import read_text
from tickfolk.formats.toml import read_toml

MOST = 1_000_000
_ROOM_FOR = 25_000  # in one copy of the ruins


def scene_of(count: str, seed: int | None) -> Scene:
    """More than the ruins have room for get more of those, side by side."""
    if not (count.isdecimal() and 1 <= int(count) <= MOST):
        raise TickfolkError(f"The count of chasers is {count!r}. Give a whole number from 1 to {MOST:,}.")
    side = math.ceil(math.sqrt(int(count) / _ROOM_FOR))
    ruins = np.array([list(row) for row in read_text(stock.find("map", "ruins")).split()])
    cells = np.pad(np.tile(ruins[1:-1, 1:-1], (side, side)), 1, constant_values="#")
    player, chasers = read_toml(path := stock.find("scene", "horde"))[0]["spawn"]
    keys = {"title": f"{int(count):,} chasers", "grid": {"rows": list(map("".join, cells))}}
    return make_scene(keys | {"extends": path, "spawn": [player, chasers | {"count": int(count)}]}, seed)
