"""The level of `platformer`: a Tiled map, its two tilesets and its backdrop."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np

from artwork import orchard_tiles as tiles
from artwork import plants, scenery
from artwork.arrays import Pixels
from artwork.noise import dice
from artwork.orchard_things import signpost
from artwork.sky import ZENITH, inland
from artwork.tiles import TILE
from artwork.tmx import TiledMap, Tileset

# `#` is earth, and `/`, `\`, `ab` and `cd` are its slopes. `B` is masonry, `=` a plank, `H` a ladder and `~` water.
# `;` and `:` are the far walls of the cave and the ruin, and `n` is a window.
PLAN = r"""
...........................................................................................................B
...........................................................................................................B
...........................................................................................................B
...........................................................................................................B
............................................................................................:.:.:.HBBBBBBBBB
............................................................................................::::::H:::::BBBB
........................................................................#####.........:.:.:.:n::n:H::n::BBBB
.......................................................................######.........::::::::::::H:::::BBBB
.......................................................................#######........::n::====:===:::::BBBB
.......................................................................#######........::::::::::::::::::BBBB
.....................................H###########........####cd........#######........:===:::n:::n::===:BBBB
#....................................H###########........######cd......#######........::::::::::::::::::BBBB
##.............................===...H###########........###########===########;;###BBBBBBBBBBBBBBBBBBBBBBBB
##...................................H###########........###########;;;##;;;;##;;###BBBBBBBBBBBBBBBBBBBBBBBB
##........ab######\.........===......H###########........###########;;;;;;;;;;;;;###########################
##......ab#########\.................H###########........###########;;;;;;;;;;;;;###########################
#########################..######################........###########;;;;;;;;;;;;;###########################
#########################..######################........######################;;###########################
#########################~~######################~~~~~~~~###################################################
#########################~~######################~~~~~~~~###################################################
############################################################################################################
"""
# Places are (column, row). Whatever stands, stands on the top of that row.
ACTORS: dict[str, list[tuple[float, float]]] = {
    "scamp": [(5, 16)],
    "waypost": [(4.6, 16), (39, 10), (58, 10), (82, 12)],
    "spitbloom": [(47, 10), (77, 17)],
    "springcap": [(65.6, 12)],
    "prowler": [(101, 10)],
    "summit_flag": [(105, 4)],
}
FACING_LEFT = ("spitbloom", "prowler")
PILLBUGS = (((16.5, 14), (12.5, 14)), ((23.5, 16), (20.5, 16)), ((35, 16), (29, 16)), ((75, 17), (71.5, 17)))
COINS = (
    *((9, 15.2), (10, 14.7), (11, 14.2), (13, 12.6), (14, 12.3), (15, 12.6), (19, 15.3)),
    *((24.6, 14.8), (25.5, 14.1), (26.4, 14.8), (29, 14), (30, 14), (32, 12), (33, 12), (37, 13), (37, 12)),
    *((43, 10), (44, 10), (51.5, 10), (52.5, 10), (53.5, 10), (61, 10.2), (62, 10.7), (63, 11.2)),
    *(
        (65.6, 10),
        (65.6, 9),
        (65.6, 8),
        (69, 14),
        (69, 15),
        (69, 16),
        (72, 17),
        (73, 17),
        (79.5, 15),
        (79.5, 14),
    ),
    *((88, 10), (89, 10), (92, 8), (93, 8), (100, 4), (101, 4)),
)
LIFTS = (((50, 10), (56, 10)), ((80, 17), (80, 12)))  # the middle of the deck's top, at each end of its way
# What grows or lies behind the actors: how to draw it, its scale, and its places.
SCENERY: tuple[tuple[scenery.Thing, float, list[tuple[float, float]]], ...] = (
    (
        partial(plants.broadleaf, plants.OAK, 22, True, sway=0),
        1.7,
        [(6.5, 16), (34.6, 16), (45, 10), (75, 6)],
    ),
    (partial(plants.broadleaf, plants.BLOSSOM, 19, False, sway=0), 1.6, [(16.9, 14), (59.7, 10)]),
    (partial(plants.broadleaf, plants.AMBER, 19, False, sway=0), 1.4, [(21.5, 16), (84, 12)]),
    (partial(plants.pine, 1.25, sway=0), 1.3, [(0.2, 11), (41.6, 10), (72.5, 6)]),
    (scenery.toadstools, 0.7, [(2.4, 16), (27.6, 16), (70.5, 17)]),
    (signpost, 1, [(67.4, 12)]),
    (scenery.crystals, 0.8, [(68.2, 17), (74, 17)]),
)
SCENERY_CELL = (112, 128)
ROOTS = 3  # how far scenery reaches into the ground


def _foot(column: float, row: float) -> tuple[float, float]:
    return round((column + 0.5) * TILE), round(row * TILE)


def _cut_out(thing: scenery.Thing, scale: float) -> Pixels:
    (x, y), (width, height) = scenery.STAGE.hotspot, SCENERY_CELL
    return scenery.picture(thing, scale)[y - height + 2 : y + 2, x - width // 2 : x + width // 2]


def _cells(picture: Pixels) -> Iterator[tuple[int, int, Pixels]]:
    for row in range(len(picture) // TILE):
        for column in range(picture.shape[1] // TILE):
            if (cell := picture[row * TILE :, column * TILE :][:TILE, :TILE])[..., 3].any():
                yield row, column, cell


class Orchard:
    """Each layer is painted whole, in patterns that repeat with the grid, and cut into the tiles that differ."""

    def write(self, stock: Path) -> None:
        """Write the map and what it names into `stock/maps`."""
        plan = np.array([list(line) for line in PLAN.split()])
        ground = Tileset("orchard.tiles", (TILE, TILE), columns=16)
        growth = Tileset("orchard.scenery", SCENERY_CELL, columns=len(SCENERY))
        level = TiledMap("orchard", plan.shape, TILE, [ground, growth], {"view": "side"})

        def cut(picture: Pixels, solid: bool = False) -> dict[tuple[int, int], int]:
            return {
                (row, column): ground.add(cell, shape=tiles.SHAPES[plan[row, column]] if solid else ())
                for row, column, cell in _cells(picture)
            }

        def everywhere(mark: str, tile: int) -> dict[tuple[int, int], int]:
            return {(int(row), int(column)): tile for row, column in np.argwhere(plan == mark)}

        level.settings = {"backgroundcolor": "#{:02x}{:02x}{:02x}".format(*ZENITH), "parallaxoriginy": 420}
        for name, image, top, factor in inland(horizon=560):
            level.add_image(name, image, offsety=top, parallaxx=factor, parallaxy=0.4, repeatx=1)
        level.add_tiles("far walls", cut(tiles.far_walls(plan)))
        level.add_objects("scenery")
        for thing, scale, places in SCENERY:
            tile = growth.add(_cut_out(thing, scale))
            for x, y in (_foot(*place) for place in places):
                level.add_picture(growth, tile, x - SCENERY_CELL[0] // 2, y + ROOTS)
        level.add_tiles("land", cut(tiles.land(plan), solid=True))
        timber = everywhere("H", ground.add(tiles.ladder(), "ladder"))
        for row, column in np.argwhere(plan == "=").tolist():
            plank = tiles.plank(*(plan[row, column + side] != "=" for side in (-1, 1)))
            timber[row, column] = ground.add(plank, "platform", tiles.SHAPES["="])
        level.add_tiles("timber", timber)
        tufts = [ground.add(tiles.tuft(variant)) for variant in range(tiles.TUFTS)]
        lawn = np.argwhere((plan[:-1] == ".") & (plan[1:] == "#")).tolist()
        level.add_tiles("flowers", {(r, c): tufts[dice("tuft", r, c).randint(len(tufts))] for r, c in lawn})
        self._add_actors(level)
        surface = int((plan == "~").any(axis=1).argmax())
        level.add_zone(
            "pond", 0, surface * TILE + 20, plan.shape[1] * TILE, (len(plan) - surface) * TILE - 20
        )
        waves = ground.add_animation([tiles.waves(step) for step in range(tiles.WAVE_STEPS)], 140)
        pond = everywhere("~", ground.add(tiles.deep_water()))
        level.add_tiles("pond", pond | {cell: waves for cell in pond if cell[0] == surface})
        level.write(stock / "maps")

    def _add_actors(self, level: TiledMap) -> None:
        level.add_objects("actors")
        for kind, places in ACTORS.items():
            for place in places:
                level.add_spawn(kind, [_foot(*place)], {"heading": 180} if kind in FACING_LEFT else {})
        for beat in PILLBUGS:
            level.add_spawn("pillbug", [_foot(*place) for place in beat], {})
        for way in LIFTS:
            level.add_spawn("hoist", [(column * TILE, row * TILE + tiles.PLANK) for column, row in way], {})
        for column, row in COINS:
            level.add_spawn("doubloon", [_foot(column, row - 0.25)], {})
