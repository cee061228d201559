"""The World: actors on a grid or a terrain, advancing in whole ticks."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import partial
from os import PathLike
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from tickfolk.core import constants as core
from tickfolk.core import inputs
from tickfolk.core.errors import TickfolkError, suggest
from tickfolk.core.events import NO_EVENTS, Batch, Events
from tickfolk.core.inputs import Numbers
from tickfolk.core.limits import MAX_COORDINATE, MAX_TICK_RATE
from tickfolk.sim import constants as sim
from tickfolk.sim.compile.moves import check_suits
from tickfolk.sim.differences import fingerprint
from tickfolk.sim.handles import arguments, finding, forecast, newcomers, single, surveys
from tickfolk.sim.handles.actor import Actor, Group
from tickfolk.sim.handles.placing import admitted_kind
from tickfolk.sim.handles.rays import RayHit, cast, point_of
from tickfolk.sim.handles.variables import WorldVariables
from tickfolk.sim.handles.zones import Zones
from tickfolk.sim.schema.kind import Kind
from tickfolk.sim.simulation import NOBODY, Simulation, Snapshot
from tickfolk.space.grid.grid import Grid
from tickfolk.space.navigation.waypoints import Waypoints
from tickfolk.space.terrain.terrain import Terrain

Point = tuple[float, float]
KindLike = Kind | str | PathLike[str]  # the public World resolves names and paths


class Event(NamedTuple):
    """Something that happened to an actor, at the actor's x and y. The actor may be gone by now."""

    name: str
    actor: Actor
    x: float
    y: float
    kind: str
    other: Actor | None  # the attacker, the victim, the shot or the gunner
    amount: float  # of damage
    reason: str | None = None  # why it exploded; on a terrain, also why it leapt, turned or fell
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
        if isinstance(space, Terrain) and waypoints is not None:
            raise TickfolkError(
                "Waypoints need a Grid, and the space is a Terrain, where `track` needs none. Leave them out."
            )
        self._simulation = Simulation(space, rate, inputs.seed(seed), waypoints)

    @property
    def space(self) -> Any:
        """The `Grid` as it was given, or this world's own copy of the `Terrain`, whose changes are commands."""
        return self._simulation.space.public

    @property
    def waypoints(self) -> Waypoints | None:
        return self._simulation.waypoints

    @property
    def tick_rate(self) -> int:
        return self._simulation.tick_rate

    @property
    def seed(self) -> int:
        """What its actors' random streams come from. A restore brings the snapshot's."""
        return self._simulation.actors.seed

    @property
    def tick(self) -> int:
        """How many ticks have been made."""
        return self._simulation.tick

    @property
    def vars(self) -> WorldVariables:
        """The game's own numbers that belong to no actor, as a dictionary. An expression calls one world.NAME."""
        return WorldVariables(self._simulation)

    @property
    def zones(self) -> Zones:
        """The parts of the level that the condition `inside` names, as a dictionary."""
        return Zones(self._simulation)

    @property
    def kinds(self) -> dict[str, Kind]:
        """By name, the newest rules of every kind that it has had, and of all that those can shoot and spawn."""
        return {name: compiled.kind for name, compiled in self._simulation.compiler.latest.items()}

    def spawn(
        self,
        kind: KindLike,
        x: float,
        y: float,
        heading: float = 0,
        *,
        team: str | None = None,
        owner: Actor | None = None,
        velocity: tuple[float, float] | None = None,
        vars: Mapping[str, float] | None = None,
    ) -> Actor:
        """Add an actor. One that overlaps a wall is nudged clear; deep in a wall or off the grid is refused.

        It has its owner's `damage_scale`, and that one's team unless it has its own. Its `enter` effects see `vars`.
        """
        s = self._simulation
        xs, ys = [arguments.one(x, "x")], [arguments.one(y, "y")]
        kind, headings, slots, made = (
            self._kind(kind),
            [arguments.heading(heading, "heading")],
            [0],
            s.actors.made,
        )
        self._spawn(slots, kind, xs, ys, headings, team, owner, velocity, vars)
        return Actor(s, slots[0], made + 1, kind.name)  # its own effects may have killed it

    def spawn_many(
        self,
        kind: KindLike,
        xs: ArrayLike,
        ys: ArrayLike,
        heading: ArrayLike = 0,
        *,
        team: str | None = None,
        owner: Actor | Group | None = None,
        velocity: tuple[ArrayLike, ArrayLike] | None = None,
        vars: Mapping[str, ArrayLike] | None = None,
    ) -> Group:
        """Add an actor at each position. If one is refused, none is added."""
        s = self._simulation
        kind = self._kind(kind)
        count = len(inputs.numbers(ys, "ys", None)) if np.isscalar(xs) and not np.isscalar(ys) else None
        x = inputs.many_to_fixed(inputs.numbers(xs, "xs", count))
        y = inputs.many_to_fixed(inputs.numbers(ys, "ys", len(x)))
        headings = inputs.many_to_fixed(inputs.many_degrees(heading, "heading", len(x))) % core.TURN
        slots = np.empty(len(x), np.int64)
        ids = self._spawn(slots, kind, x, y, headings, team, owner, velocity, vars)
        return Group(s, slots[s.columns["serial"][slots] == ids])

    def _spawn(
        self, slots: Numbers, kind: Kind, xs: Numbers, ys: Numbers, headings: Numbers, team: Any, *more: Any
    ) -> Any:
        s = self._simulation
        team = None if team is None else inputs.text(team, "team")
        more = newcomers.settings(s, len(xs), *more)
        if s.actors.used + len(xs) > sim.MAX_ACTORS and s.count + len(xs) > sim.MAX_ACTORS:
            raise TickfolkError(f"A world holds up to {sim.MAX_ACTORS:,} actors. Remove some first.")
        return s.command("spawn", slots, kind, *admitted_kind(s.space, kind, xs, ys), headings, team, *more)

    def adopt(self, actor: Actor, x: float, y: float) -> Actor:
        """Spawn one like an actor of another world, with its kind, team, numbers and statuses. That one stays."""
        if not isinstance(actor, Actor) or not actor.alive:
            raise TickfolkError(f"The actor is {actor!r}. Give a living actor.")
        return newcomers.adopt(self._simulation, actor, partial(self.spawn, x=x, y=y))

    def update_kinds(self, *kinds: KindLike) -> None:
        """Give every actor of these names the new rules, and so all that they shoot and spawn.

        States, variables, signals and actions are matched by name. One whose state is gone begins the first.
        """
        found = [self._kind(kind) for kind in kinds]
        for kind in found:
            check_suits(kind, self._simulation.space.side_view)
        self._simulation.command("update", NOBODY, *found)

    def random(self) -> float:
        """A number from 0 up to 1, from a stream that is saved and rewound with the world."""
        return float(self._simulation.command("random", NOBODY))

    def ray(
        self, start: Point | Actor, end: Point | Actor, hits: str | Sequence[str] | None = None
    ) -> RayHit | None:
        """The first wall, land or body on a line, or None. `hits` is a who; an empty list leaves out all bodies.

        It passes out of the actor that is its `start`, or of any body that covers a point of start.
        """
        return cast(self._simulation, start, end, hits)

    def predict(
        self,
        kind: KindLike,
        x: float,
        y: float,
        heading: float = 0,
        *,
        ticks: int = 250,
        velocity: Point | None = None,
    ) -> forecast.Forecast:
        """On a terrain: what `Actor.predict` would give for an actor spawned now. The world is not changed."""
        at_x, at_y = map(inputs.to_fixed, inputs.pair((x, y), "the point"))
        turn = inputs.to_fixed(inputs.degrees(heading)) % core.TURN
        more = newcomers.settings(self._simulation, 1, None, velocity, None)
        return forecast.of_newcomer(self._simulation, self._kind(kind), at_x, at_y, turn, ticks, *more)

    def aim(self, kind: KindLike, start: Point | Actor, goal: Point | Actor) -> Point | None:
        """On a terrain: a velocity, within the kind's `speed`, at which a throw gets to a point; or None.

        It is the slowest, or with no gravity the quickest. It allows for the wind, and meets no land or solid on
        the way. An actor stands for its middle.
        """
        s = self._simulation
        return forecast.aim(
            s, self._kind(kind), *point_of(s, start, "start")[:2], *point_of(s, goal, "goal")[:2]
        )

    def path(self, start: Point, goal: Point, kind: KindLike) -> inputs.Floats | None:
        """The route that one of a kind would take now, as an (n, 2) array from start to goal; or None."""
        return surveys.path(self._simulation, start, goal, self._kind(kind))

    def prepare(self, *kinds: KindLike) -> None:
        """Build now what the first routes would: for the kinds that the world has, and these. No result changes."""
        surveys.prepare(self._simulation, [self._kind(kind) for kind in kinds])

    def visible(self, team: str, within: float) -> NDArray[np.bool_]:
        """[row, column]: True for the cells that a living member of a team sees, within a range."""
        return surveys.visible(self._simulation, self.actors(team=inputs.text(team, "team"))._live(), within)

    def step(self) -> Events[Event]:
        """Make one tick. Returns its events in the order they happened, after any that commands caused."""
        s = self._simulation
        rows = s.step(fingerprint)
        batch = None
        if rows:
            make = single.EventReader(s, Event, Actor)
            batch = Batch(
                rows, s.compiler.names.texts, make, False, s.compiler.kind_names, s.tick, s.rollback
            )
        for reference in s.watchers:
            if (watcher := reference()) is not None:
                watcher.stepped(batch)
        return NO_EVENTS if batch is None else Events((batch,))

    def actors(self, kind: str | None = None, *, state: str | None = None, team: str | None = None) -> Group:
        """All living actors, or those of a kind, state and team, in order of id."""
        with self._simulation.lock:
            return Group(self._simulation, self._query(kind, state, team).everywhere())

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
        at_x, at_y = arguments.one(x, "x of the point"), arguments.one(y, "y of the point")
        reach = arguments.within(radius, "radius", 0, 4 * MAX_COORDINATE)
        with self._simulation.lock:
            return Group(self._simulation, self._query(kind, state, team).near(at_x, at_y, reach))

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
        with self._simulation.lock:
            return Group(
                self._simulation, self._query(kind, state, team).inside(x, y, x + wide - 1, y + tall - 1)
            )

    def signal(self, name: str) -> None:
        """Make the condition `signal = NAME` hold in the next tick, for everyone who listens for it."""
        self._simulation.command("signal", self.actors()._live(), inputs.text(name, "The signal"))

    def shut(self, column: int, row: int) -> None:
        """Make a cell a wall. Anyone in it is put out, and all routes are soon planned again."""
        self._simulation.command("shut", NOBODY, *self._cell(column, row), True)

    def open(self, column: int, row: int) -> None:
        """Open a door, or take a wall away."""
        self._simulation.command("shut", NOBODY, *self._cell(column, row), False)

    def is_shut(self, column: int, row: int) -> bool:
        """Whether a cell is a wall, a shut door or under a building just now."""
        cell = self._cell(column, row)
        return self._simulation.ctx.grid.walls.is_shut(*cell)

    def hash(self) -> str:
        """A digest of the whole state, as 32 hexadecimal digits."""
        return self._simulation.hash()

    def snapshot(self) -> Snapshot:
        """The whole state, for `restore`."""
        return self._simulation.snapshot()

    def restore(self, snapshot: Snapshot) -> None:
        """Go back, or forward, to a snapshot of this level. Handles on the actors in it work again."""
        self._simulation.restore(snapshot)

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

    def _query(self, kind: Kind | str | None, state: str | None, team: str | None) -> Any:
        compiler = self._simulation.compiler
        query: Any = finding.Query(self._simulation.ctx)
        if kind is not None:
            kind = kind.name if isinstance(kind, Kind) else inputs.text(kind, "kind")
            query.kind = compiler.names.number(kind) if kind in compiler.names else core.NEVER
        if state is not None:
            query.state, query.state_names = inputs.text(state, "state"), compiler.state_names
        if team is not None:
            query.team = (
                compiler.names.number(team) if inputs.text(team, "team") in compiler.names else core.NEVER
            )
        if state is not None and kind in compiler.latest and state not in compiler.latest[kind].states:
            known = [
                name for compiled in compiler.kinds if compiled.kind.name == kind for name in compiled.states
            ]
            if state not in known:
                raise TickfolkError(f"The kind {kind!r} has no state {state!r}. {suggest(state, known)}")
        return query

    def __repr__(self) -> str:
        return f"<World at tick {self.tick} with {self._simulation.count} actors>"
