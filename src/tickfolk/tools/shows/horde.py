"""The demo `horde`, with any number of chasers."""

from __future__ import annotations

import math
from typing import cast

import numpy as np
from msgspec.structs import replace

from tickfolk.api.scene import Scene
from tickfolk.api.world import World
from tickfolk.core.errors import TickfolkError
from tickfolk.formats import stock
from tickfolk.formats.files import read_text
from tickfolk.formats.scenes.scene_file import FileReader, read_written

MOST = 1_000_000
_ROOM_FOR = 25_000  # in one copy of the ruins


def scene_of(count: str, seed: int | None) -> Scene:
    """More than the ruins have room for get more of those, side by side."""
    if not (count.isdecimal() and 1 <= int(count) <= MOST):
        raise TickfolkError(f"The count of chasers is {count!r}. Give a whole number from 1 to {MOST:,}.")
    written = read_written(stock.find("scene", "horde"))
    file, side = written.file, math.ceil(math.sqrt(int(count) / _ROOM_FOR))
    assert file.grid is not None
    ruins = np.array([list(row) for row in read_text(stock.find("map", str(file.grid.file))).split()])
    cells = np.pad(np.tile(ruins[1:-1, 1:-1], (side, side)), 1, constant_values="#")
    player, chasers = file.spawn
    file = replace(
        file,
        title=f"{int(count):,} chasers",
        grid=replace(file.grid, file=None, rows=tuple(map("".join, cells))),
        spawn=(player, replace(chasers, count=int(count))),
    )
    return cast(Scene, FileReader(written._replace(file=file)).scene(Scene, World, seed))
