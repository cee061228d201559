"""The village map, one character a cell.

Walkable: `.` grass, `;` long grass, `*` flowers, `%` crops, `,` path, `:` cobbles, `=` bridge.
Blocked: `~` water, `T` tree, `B` bush, `R` rock, `W` well, `S` stall, `H` cottage, `#` the rest of a cottage.
"""

from itertools import pairwise
from pathlib import Path

import numpy as np

from artwork.arrays import Mask
from artwork.noise import clouds, dice

COLUMNS, ROWS = 144, 88
WALKABLE = list(".;*%,:=")
OPEN = list(".;*")
Y, X = np.mgrid[:ROWS, :COLUMNS]

# The opening view, laid out by hand. Its roads and its stream meet the generated ones at its edges.
CENTRE = """
;;;;;;.............,,.....;;;..~~~;;;;;;
;T;;;.....;;...**..,,.....;;..~~~~.;;;;;
;;;T..###.;###.....,,..###.T..~~~..###T;
T;;..*#H#B.#H#*.T..,,.B#H#*..~~~R..#H#.;
.......,*...,......,,...,....~~~...*,*.T
.%%%%%.,,,,,,,,,::::::::,.*..~~~....,...
.%%%%%......*..:::S::S:::..T.~~~~...,.B.
.%%%%%..###...::::::::::::.*..~~~...,...
.%%%%%.B#H#*.::S::::::::S::...~~~...,...
.........,...::::::::::::::...~~~..,,,,,
,,,,,,,,,,,,,::::::::::::::,,,===,,,,,,,
,,,,,,,,,,,,,::::::W:::::::,,,===,,,,...
..*..,.......::::::::::::::...~~~.......
.....,....T..::::::::::::::.B.~~~~..*T;.
.###.,..*.....::::::::::::...~~~~~~..;;;
.#H#.,.###.....::::::::::..*~~~~~~~~.;;T
B*,..,.#H#B.**..::::::::...~~~~~~~~~~.;;
..,,,,,,,*..*T.....,,..T..~~~~~BT~~~~.R;
;;.................,,.....~~~~~~R~~~~.;;
T;;..%%%%%%..###...,,..**..~~~~~~~~~..;T
;;T;.%%%%%%..#H#*..,,.B*..R..~~~~~...;;;
;;;;.%%%%%%...,,,,,,,.....;;..~~~..T;;;;
T;;T..........*....,,...;T;;;.~~~.;;;T;;
;;;;;;.R...........,,..;;;;T;.~~~.;;;;;;
""".strip().splitlines()
LEFT, TOP = 52, 32
STREAMS = (
    ((84, 33), (86, 26), (92, 20), (92, 12), (88, 6), (89, -2)),
    ((83, 54), (83, 60), (87, 66), (87, 76), (82, 83), (82, 90)),
)
ROADS = (
    ((52, 42.5), (42, 42.5), (34, 45.5), (22, 45.5), (12, 41.5), (-2, 41.5)),
    ((91, 41.5), (102, 41.5), (110, 44.5), (124, 44.5), (134, 40.5), (146, 40.5)),
    ((71.5, 32), (71.5, 26), (67.5, 20), (67.5, 8), (70.5, -2)),
    ((71.5, 55), (71.5, 62), (68.5, 68), (68.5, 78), (71.5, 90)),
    ((28.5, 45), (28.5, 30), (33, 18.5), (48, 15.5), (112, 15.5), (118.5, 24), (118.5, 44)),
    ((28.5, 45), (28.5, 58), (36, 70.5), (108, 70.5), (118.5, 62), (118.5, 44)),
)
SQUARES = ((28, 45), (118, 44), (67, 15), (68, 70))
LAKES = ((14, 72, 9, 6), (132, 12, 7, 5), (46, 27, 4, 3), (130, 76, 6, 4))


def _along(route: tuple[tuple[float, float], ...], radius: float) -> Mask:
    near = np.zeros((ROWS, COLUMNS), dtype=bool)
    for (x0, y0), (x1, y1) in pairwise(route):
        dx, dy = x1 - x0, y1 - y0
        share = np.clip(((X - x0) * dx + (Y - y0) * dy) / (dx * dx + dy * dy), 0, 1)
        near |= np.hypot(X - x0 - share * dx, Y - y0 - share * dy) <= radius
    return near


class Village:
    """Grows the countryside around the hand-made centre."""

    def __init__(self) -> None:
        self.cells = np.full((ROWS, COLUMNS), ".")
        self.random = dice("village")
        self.woods = clouds((ROWS, COLUMNS), (8, 13), "woods") + 0.4 * clouds(
            (ROWS, COLUMNS), (22, 36), "copses"
        )
        self.outskirts = np.ones((ROWS, COLUMNS), dtype=bool)
        centre = np.s_[TOP : TOP + len(CENTRE), LEFT : LEFT + len(CENTRE[0])]
        self.outskirts[centre] = False
        self._lay_land()
        self.cells[centre] = [list(row) for row in CENTRE]
        self._build()
        self._plant()

    def _lay_land(self) -> None:
        self.cells[self.woods > 0.25] = ";"
        shore = 0.25 * clouds((ROWS, COLUMNS), (18, 30), "shore")
        for x, y, width, height in LAKES:
            self.cells[np.hypot((X - x) / width, (Y - y) / height) + shore < 1] = "~"
        for stream in STREAMS:
            self.cells[_along(stream, 1.6)] = "~"
        roads = np.any([_along(road, 1.05) for road in ROADS], axis=0)
        self.cells[roads] = np.where(self.cells[roads] == "~", "=", ",")
        for x, y in SQUARES:
            self.cells[np.hypot((X - x) / 5.3, (Y - y) / 3.7) < 1] = ":"
            self.cells[y, x] = "W"
            self.cells[y - 2, [x - 2, x + 2]] = "S"

    def _is_open(self, left: int, top: int, width: int, height: int) -> bool:
        area = np.s_[max(top, 0) : top + height, max(left, 0) : left + width]
        return bool((np.isin(self.cells[area], OPEN) & self.outskirts[area]).sum() == width * height)

    def _spots(self, where: Mask) -> list[list[int]]:
        spots: list[list[int]] = self.random.permutation(np.argwhere(where & self.outskirts)).tolist()
        return spots

    def _build(self) -> None:
        roads = np.isin(self.cells, [",", ":"])
        for y, x in self._spots(np.roll(roads, -3, axis=0) & (self.woods < 0.5))[::3]:
            if self._is_open(x - 3, y - 2, 7, 5):
                self.cells[y - 2 : y + 2, x - 2 : x + 3] = "."
                self.cells[y - 1 : y + 1, x - 1 : x + 2] = "#"
                self.cells[y : y + 3, x] = list("H,,")
                self.cells[y + 1, x + self.random.choice([-1, 1])] = "*"
        for y, x in self._spots(self.woods < -0.3)[:70]:
            width, height = self.random.randint(5, 10), self.random.randint(3, 6)
            if self._is_open(x - 2, y - 2, width + 4, height + 4):
                self.cells[y : y + height, x : x + width] = "%"

    def _plant(self) -> None:
        blooms = clouds((ROWS, COLUMNS), (20, 32), "blooms")
        for y, x in self._spots(np.isin(self.cells, OPEN)):
            roll, wooded = self.random.uniform(), self.woods[y, x] > 0.4
            # Clear ground all round each prop means that no cell is ever cut off.
            if roll < (0.5 if wooded else 0.028) and self._is_open(x - 1, y - 1, 3, 3):
                self.cells[y, x] = self.random.choice(list("TTTTTTTB" if wooded else "TTBBR"))
            elif roll > 0.55 and blooms[y, x] > 0.55 and not wooded:
                self.cells[y, x] = "*"

    def write(self, stock: Path) -> None:
        """Write `stock/maps/village.txt`."""
        (stock / "maps").mkdir(parents=True, exist_ok=True)
        (stock / "maps" / "village.txt").write_text(
            "".join("".join(row) + "\n" for row in self.cells), newline="\n"
        )
