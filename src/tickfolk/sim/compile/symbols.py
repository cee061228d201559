"""Numbers a world's names, and what hangs on them: whos, variables and zones."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence

from tickfolk.core import constants as core
from tickfolk.core.columns import Names
from tickfolk.sim import constants as sim
from tickfolk.sim.state.actors import Actors
from tickfolk.sim.state.registry import VARIABLE

Zones = Mapping[str, tuple[tuple[int, ...], ...]]  # each is polygons, as x, y, x, y
_TAKES = {sim.ENEMY: sim.ENEMIES, sim.ALLY: sim.ALLIES, sim.SOMEONE: sim.EVERYBODY, sim.MASTER: sim.ITS_OWNER}


class Symbols:
    def __init__(self, actors: Actors) -> None:
        self.names = Names(sim.BUILT_IN_NAMES)
        self.zones: Zones = {}
        self._actors, self._table, self._whos = actors, actors.tables.names, actors.tables.whos
        self._takes = dict(_TAKES)
        self._who_rows: dict[tuple[int, ...], int] = {}
        self._sought = self._dead_edges = 0
        self._variables: dict[str, int] = {}
        self._linked: object = None
        self._table.reset(len(sim.BUILT_IN_NAMES))
        self._table.bit[sim.ENEMY] = sim.ENEMY_BIT

    def name(self, name: str | None) -> int:
        number = core.NONE if name is None else self.names.number(name)
        if number == self._table.used:
            self._table.claim()
        return number

    def claim(self, name: str | None) -> int:
        """For the name of a team or a kind. From now on "ally", "anyone" or "owner" means only that one."""
        number = self.name(name)
        if number != sim.ENEMY and self._takes.pop(number, 0):
            for names, row in self._who_rows.items():
                self._sum_up(row, names)
        return number

    def who(self, who: str | tuple[str, ...], name: Callable[[str], int]) -> int:
        names = tuple(map(name, [who] if isinstance(who, str) else who or [""]))  # nobody has that name
        if names not in self._who_rows:
            row = self._who_rows[names] = self._whos.used
            for number in names:
                self._whos.append({"name": number, "end": row + len(names)})
                if not self._table.bit[number]:
                    self._table.bit[number] = 4 << self._sought % sim.NAME_BITS
                    self._sought += 1
            self._sum_up(row, names)
        return self._who_rows[names]

    def meaning(self, names: Sequence[str]) -> tuple[int, list[int]]:
        """What a who takes in, and the numbers of its names. Those that nothing has are left out, and stay unknown."""
        numbers = [self.names.number(name) for name in names if name in self.names]
        return sum({self._takes.get(number, 0) for number in numbers}), numbers

    def _sum_up(self, row: int, names: tuple[int, ...]) -> None:
        takes = self._whos.takes[row] = sum({self._takes.get(number, 0) for number in names})
        bits = sum({self._table.bit[number] for number in names})
        self._whos.bits[row] = bits | (sim.SOMEONE_BIT if takes & sim.EVERYBODY else 0)

    def number(self, number: str, name: Callable[[str], int]) -> int:
        """Of a built-in number or a variable. Call `link` before a kernel uses it."""
        if number in sim.NUMBERS:
            return sim.NUMBERS.index(number)
        if number not in self._variables:
            self._variables[number], self._linked = name(number), None
        return sim.VARIABLES + self._variables[number]

    def link(self) -> None:
        """Find each variable's column. A restore may have brought them in another order."""
        store = self._actors.variables
        if self._linked is not store.added:
            store.add_columns(dict.fromkeys(self._variables, VARIABLE))
            for name, number in self._variables.items():
                self._table.column[number] = store.numbers[name]
            self._linked = store.added

    def set_zones(self, zones: Zones) -> None:
        """Their names have numbers already."""
        table = self._table.arrays
        self._actors.tables.edges.used = table["first_edge"][:] = table["end_edge"][:] = self._dead_edges = 0
        for name, polygons in zones.items():
            self._lay_edges(name, polygons)
        self.zones = zones

    def set_zone(self, name: str, polygons: tuple[tuple[int, ...], ...]) -> None:
        """With no polygons, it is taken away. Its old edges are left lying until such are the greater part."""
        self._dead_edges += sum(map(len, self.zones.get(name, ()))) // 2
        self._lay_edges(name, polygons)
        zones = self.zones = {**self.zones, name: polygons}  # snapshots share the old one
        if not polygons:
            del zones[name]
        if 2 * self._dead_edges > self._actors.tables.edges.used:
            self.set_zones(zones)

    def _lay_edges(self, name: str, polygons: tuple[tuple[int, ...], ...]) -> None:
        edges, number = self._actors.tables.edges, self.name(name)
        self._table.first_edge[number] = edges.used
        for corners in polygons:
            for i in range(0, len(corners), 2):
                ends = {
                    "x": corners[i - 2],
                    "y": corners[i - 1],
                    "end_x": corners[i],
                    "end_y": corners[i + 1],
                }
                edges.append(ends | {"closes": i + 2 == len(corners)})
        self._table.end_edge[number] = edges.used
