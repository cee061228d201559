"""Things to pick up, drawn pixel by pixel. Each hovers just above its hotspot, and a glint crosses it."""

from collections.abc import Mapping

import numpy as np

from artwork.arrays import Pixels
from artwork.heat import plane
from artwork.paint import mix, rgb
from artwork.render import Frame, Stage
from artwork.sheet import Sheet
from artwork.tiles import blank, doodle

WHITE = rgb("#ffffff")
GEM = """
...##...
..#wl#..
.#wllb#.
#wlllbb#
#lllbbb#
#bbbddd#
.#bbdd#.
..#bd#..
...##...
"""
RUBY = """
...########...
..#wwlllllb#..
.#wwlwlllbbb#.
#lllllllbbbbd#
#yyyyyyyyyyyy#
.#bblllbbddd#.
..#bbllbddd#..
...#bllbdd#...
....#blbd#....
.....#bd#.....
......##......
"""
HEART = """
..####..####..
.#oooo##oooo#.
#olwlboobbbbo#
#owlbbbbbbbbo#
#olbbbbbbbbdo#
#obbbbbbbbbdo#
.#obbbbbbbdo#.
..#obbbbbdo#..
...#obbbdo#...
....#oddo#....
.....#oo#.....
......##......
"""
KEY = """
..####..............
.#wwll#.............
#wlbbll#............
#wb##bl###########..
#lb##blwwwllllllll#.
#lb##bbbbbbbbbbbbd#.
#llllbd#####bd#bd#..
.#bbdd#....#bd#bd#..
..####.....#dd#dd#..
............##.##...
"""
BOB = (0, 0, 1, 1, 1, 0)
"""How far a pickup rises in each frame."""
GLINTS = (None, None, 0.25, 0.5, 0.75, None)
"""How far the glint has crossed it."""
MARGIN = 2


def _picture(rows: str, colours: Mapping[str, str], stage: Stage, rise: int, glint: float | None) -> Pixels:
    tile, (width, height) = blank(), stage.cell
    doodle(tile, MARGIN, MARGIN - rise, rows, {"w": "#ffffff", **colours})
    picture = tile[:height, :width]
    if glint is not None:
        down, across = np.mgrid[:height, :width]
        inside = (picture[..., 3] > 0) & (picture[..., :3] != rgb(colours["#"])).any(axis=2)
        for row, column in np.argwhere(inside & (abs(across + down - glint * (width + height)) < 1.6)):
            red, green, blue = map(int, picture[row, column, :3])
            picture[row, column, :3] = mix((red, green, blue), WHITE, 0.7)
    return picture


def _pickup(name: str, rows: str, colours: Mapping[str, str], flies: bool = True) -> Sheet:
    lines = rows.split()
    width, height = len(lines[0]) + 2 * MARGIN, len(lines) + 3 * MARGIN
    stage = Stage((width, height), (width // 2, height - 2 * MARGIN))
    sheet, (x, y) = Sheet(name, stage), plane(stage)
    shadow = np.hypot(x / (width / 2 - MARGIN), (y - 0.5) / 2) < 1
    idle = [Frame(_picture(rows, colours, stage, *step), shadow) for step in zip(BOB, GLINTS, strict=True)]
    sheet.add("idle", idle, 'durations = ["300ms", "200ms", "80ms", "80ms", "80ms", "260ms"]')
    if flies:
        flight = [Frame(_picture(rows, colours, stage, 1, glint), shadow) for glint in (0.3, 0.45, 0.6, 0.75)]
        sheet.add("fly", flight, "fps = 20")
    return sheet


def gem() -> Sheet:
    """A small blue crystal."""
    return _pickup("gem", GEM, {"#": "#14204c", "d": "#2454d0", "b": "#2c8cf8", "l": "#70d0ff"})


def ruby() -> Sheet:
    """A cut ruby in a gold girdle."""
    return _pickup(
        "ruby", RUBY, {"#": "#3c0c20", "d": "#9c1028", "b": "#e01c2c", "l": "#ff6850", "y": "#ffd048"}
    )


def heart() -> Sheet:
    """A red heart, whose white rim tells it from a ruby."""
    colours = {"#": "#3c0c20", "o": "#fff0f0", "d": "#c01c3c", "b": "#f83850", "l": "#ff98a0"}
    return _pickup("heart", HEART, colours)


def key() -> Sheet:
    """A golden key."""
    return _pickup("key", KEY, {"#": "#402630", "d": "#b06c24", "b": "#f0b030", "l": "#ffe45c"}, flies=False)
