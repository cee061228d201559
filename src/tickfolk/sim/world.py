"""The World: actors on a grid or a terrain, advancing in whole ticks."""

from __future__ import annotations

from functools import partial
from os import PathLike
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from tickfolk.core import constants as core
from tickfolk.core import inputs
from tickfolk.core.errors import TickfolkError, suggest
from tickfolk.core.events import NO_EVENTS, Batch, Events
from tickfolk.core.inputs import Ints
from tickfolk.core.limits import MAX_COORDINATE, MAX_TICK_RATE
from tickfolk.sim import constants as sim
from tickfolk.sim.actor import Actor, Group
from tickfolk.sim.differences import fingerprint
from tickfolk.sim.kind import Kind
from tickfolk.sim.machine import Machine, Snapshot
from tickfolk.sim.rulebook import Rulebook
from tickfolk.sim.terrain import forecast
from tickfolk.sim.terrain.machine import TerrainMachine
from tickfolk.space.grid.grid import Grid
from tickfolk.space.navigation.waypoints import Waypoints
from tickfolk.space.terrain.terrain import Terrain

KindLike = Kind | str | PathLike[str]  # the public World resolves names and paths
_NOBODY = np.zeros(0, np.int64)


class Event(NamedTuple):
    """Something that happened to an actor, at the actor's x and y. The actor may be gone by now."""

    name: str
    actor: Actor
    x: float
    y: float
    kind: str
    other: Actor | None  # the attacker, the victim, the shot or the gunner
    amount: float  # of damage
    reason: str | None = None  # on a terrain: why it happened
    pixel: tuple[int, int] | None = None  # and the pixel of land that decided it


class World:
    """Equal kinds, space, seed and commands give the same state and events on any machine."""

    def __init__(
        self, space: Grid | Terrain, tick_rate: int = 60, seed: int = 0, *, waypoints: Waypoints | None = None
    ) -> None:
        if not isinstance(space, Grid | Terrain):
            raise TickfolkError(
                f"The space is a {type(space).__name__}. Give a Grid, such as Grid(blocked, cell=32), or a Terrain."
            )
        if not isinstance(waypoints, Waypoints | None):
            raise TickfolkError(f"waypoints is a {type(waypoints).__name__}. Give Waypoints(points).")
        rate = inputs.whole(tick_rate, "tick_rate", 1, MAX_TICK_RATE)
        if isinstance(space, Grid):
            self._machine = Machine(space, rate, inputs.seed(seed), waypoints)
        elif waypoints is None:
            self._machine = TerrainMachine(space, rate, inputs.seed(seed))
        else:
            raise TickfolkError("Waypoints need a Grid, and the space is a Terrain. Leave them out.")

    @property
    def space(self) -> Any:
        """The `Grid` as it was given, or this world's own copy of the `Terrain`, whose changes are commands."""
        return self._machine.space

    @property
    def waypoints(self) -> Waypoints | None:
        return self._machine.beat.waypoints

    @property
    def tick_rate(self) -> int:
        return self._machine.tick_rate

    @property
    def tick(self) -> int:
        """How many ticks have been made."""
        return self._machine.tick

    def spawn(
        self, kind: KindLike, x: float, y: float, heading: float = 0, *, team: str | None = None
    ) -> Actor:
        """Add an actor. One that overlaps a wall is nudged clear; deep in a wall or off the grid is refused."""
        point = [inputs.number(x, "x")], [inputs.number(y, "y")]
        return self.spawn_many(kind, *point, inputs.degrees(heading), team=team)[0]

    def spawn_many(
        self, kind: KindLike, xs: ArrayLike, ys: ArrayLike, heading: ArrayLike = 0, *, team: str | None = None
    ) -> Group:
        """Add an actor at each position. If one is refused, none is added."""
        m = self._machine
        kind = self._kind(kind)
        x = inputs.many_to_fixed(inputs.numbers(xs, "xs", None))
        y = inputs.many_to_fixed(inputs.numbers(ys, "ys", len(x)))
        headings = inputs.many_to_fixed(inputs.many_degrees(heading, "heading", len(x))) % core.TURN
        team = None if team is None else inputs.text(team, "team")
        if m.actors.count + len(x) > sim.MAX_ACTORS:
            raise TickfolkError(f"A world holds up to {sim.MAX_ACTORS:,} actors. Remove some first.")
        slots = np.empty(len(x), np.int64)
        m.command("spawn", slots, kind, *m.fitted(kind, x, y), headings, team)
        return Group(m, slots)

    def predict(
        self, kind: KindLike, x: float, y: float, heading: float = 0, *, ticks: int = 250
    ) -> forecast.Forecast:
        """On a terrain: what `Actor.predict` would give for an actor spawned now. The world is not changed."""
        at_x, at_y = map(inputs.to_fixed, inputs.pair((x, y), "the point"))
        turn = inputs.to_fixed(inputs.degrees(heading)) % core.TURN
        return forecast.of_newcomer(self._machine, self._kind(kind), at_x, at_y, turn, ticks)

    def step(self) -> Events[Event]:
        """Make one tick. Returns its events in the order they happened, after any that commands caused."""
        m = self._machine
        m.step()
        if m.trail is not None:
            m.trail.add(fingerprint(m, m.actors.log.peek()))
        if not m.actors.log.count:
            return NO_EVENTS
        return Events((Batch(m.actors.log.take(), m.book.names.texts, partial(_event, m, m.book)),))

    def actors(self, kind: str | None = None, *, state: str | None = None, team: str | None = None) -> Group:
        """All living actors, or those of a kind, state and team, in order of id."""
        return self._group(np.flatnonzero(self._machine.columns["serial"]), kind, state, team)

    def near(
        self,
        x: float,
        y: float,
        radius: float,
        kind: str | None = None,
        *,
        state: str | None = None,
        team: str | None = None,
    ) -> Group:
        """Those whose position is within `radius` of a point, nearest first."""
        at_x, at_y = (inputs.to_fixed(part) for part in inputs.pair((x, y), "the point"))
        reach = inputs.to_fixed(inputs.number(radius, "radius", 0, 4 * MAX_COORDINATE))
        slots = self._group(
            self._in_box(at_x - reach, at_y - reach, at_x + reach, at_y + reach), kind, state, team
        )._live()
        columns = self._machine.columns
        dx, dy = ((columns[name][slots] - at).astype(np.float64) for name, at in (("x", at_x), ("y", at_y)))
        squares = dx * dx + dy * dy  # products and sums round alike on every machine, where hypot does not
        order = np.argsort(squares, kind="stable")
        return Group(self._machine, slots[order[squares[order] <= float(reach) * reach]])

    def inside(
        self,
        left: float,
        top: float,
        width: float,
        height: float,
        kind: str | None = None,
        *,
        state: str | None = None,
        team: str | None = None,
    ) -> Group:
        """Those whose position is in a rectangle, in order of id. Its right and bottom edges are outside."""
        x, y = (inputs.to_fixed(part) for part in inputs.pair((left, top), "the corner"))
        wide, tall = (inputs.to_fixed(part) for part in inputs.pair((width, height), "the size", 0))
        return self._group(self._in_box(x, y, x + wide - 1, y + tall - 1), kind, state, team)

    def signal(self, name: str) -> None:
        """Make the condition `signal = NAME` hold in the next tick, for everyone who listens for it."""
        self._machine.command("signal", self.actors()._live(), inputs.text(name, "The signal"))

    def shut(self, column: int, row: int) -> None:
        """Make a cell a wall. Anyone in it is put out, and all routes are planned again."""
        self._machine.command("shut", _NOBODY, *self._cell(column, row), True)

    def open(self, column: int, row: int) -> None:
        """Open a door, or take a wall away."""
        self._machine.command("shut", _NOBODY, *self._cell(column, row), False)

    def is_shut(self, column: int, row: int) -> bool:
        """Whether a cell is a wall or a shut door just now."""
        return self._machine.walls.is_shut(*self._cell(column, row))

    def hash(self) -> str:
        """A digest of the whole state, as 32 hexadecimal digits."""
        return self._machine.hash()

    def snapshot(self) -> Snapshot:
        """The whole state, for `restore`."""
        return self._machine.snapshot()

    def restore(self, snapshot: Snapshot) -> None:
        """Go back, or forward, to a snapshot of this level. Handles on the actors in it work again."""
        self._machine.restore(snapshot)

    @staticmethod
    def _kind(kind: Any) -> Kind:
        if not isinstance(kind, Kind):
            raise TickfolkError(f"The kind is {kind!r}. Give a stock kind's name, or what load_kind returns.")
        return kind

    def _cell(self, column: int, row: int) -> tuple[int, int]:
        if isinstance(self.space, Terrain):
            raise TickfolkError("A Terrain has no cells to open or shut. Use world.space.carve and add.")
        return inputs.whole(column, "column", 0, self.space.columns - 1), inputs.whole(
            row, "row", 0, self.space.rows - 1
        )

    def _in_box(self, left: int, top: int, right: int, bottom: int) -> Ints:
        roster = self._machine.beat.senses.roster(sim.ANYONE, core.NONE)
        count = roster.gather(left, top, right, bottom)
        return np.asarray(roster.found)[:count].astype(np.int64)

    def _group(self, slots: Ints, kind: str | None, state: str | None, team: str | None) -> Group:
        m = self._machine
        slots = slots[m.columns["flags"][slots] & sim.DEAD == 0]
        kinds = [compiled.kind.name for compiled in m.book.kinds]
        for column, wanted, names in (
            ("kind", kind, kinds),
            ("state", state, m.book.state_names),
            ("team", team, m.book.names.texts),
        ):
            if wanted is not None:
                wanted = wanted.name if isinstance(wanted, Kind) else inputs.text(wanted, column)
                slots = slots[
                    np.array([*(name == wanted for name in names), False])[m.columns[column][slots]]
                ]
        if state is not None and kind in kinds:
            known = [
                name for compiled in m.book.kinds if compiled.kind.name == kind for name in compiled.states
            ]
            if state not in known:
                raise TickfolkError(f"The kind {kind!r} has no state {state!r}. {suggest(state, known)}")
        return Group(m, slots[np.argsort(m.columns["serial"][slots])])

    def __repr__(self) -> str:
        return f"<World at tick {self.tick} with {self._machine.actors.count} actors>"


def _event(m: Machine, book: Rulebook, name: str, row: list[int]) -> Event:
    other = row[core.EVENT_OTHER_SERIAL]
    x, y, reason, pixel = m.explain(row)
    return Event(
        name,
        Actor(m, row[core.EVENT_SLOT], row[core.EVENT_SERIAL]),
        x,
        y,
        book.kinds[row[core.EVENT_SOURCE]].kind.name,
        Actor(m, row[core.EVENT_OTHER_SLOT], other) if other else None,
        row[core.EVENT_VALUE] / core.ONE,
        reason,
        pixel,
    )
