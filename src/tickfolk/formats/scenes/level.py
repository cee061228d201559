"""The half of a scene file that makes the world. Nothing here reads any art."""

from __future__ import annotations

import re
import textwrap
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import msgspec
import numpy as np

from tickfolk.core import constants as core
from tickfolk.core import inputs, rng
from tickfolk.core.errors import TickfolkError
from tickfolk.core.findings import Keys, Refused, Report
from tickfolk.core.inputs import Floats
from tickfolk.formats import movingai, stock
from tickfolk.formats.files import read_text
from tickfolk.formats.kind_file import load_kind
from tickfolk.formats.level_numbers import actor_fault
from tickfolk.formats.scenes.ground_file import Characters
from tickfolk.formats.scenes.homes import Homes
from tickfolk.formats.scenes.schema import GridKeys, Placed, SceneFile, Spawn
from tickfolk.sim import constants as sim
from tickfolk.sim.compile.moves import radius_of
from tickfolk.sim.handles.actor import Group
from tickfolk.sim.handles.placing import cells_of
from tickfolk.sim.handles.world import World
from tickfolk.sim.schema.kind import Kind, start_of
from tickfolk.space.grid.grid import Grid
from tickfolk.space.grid.legend import footing_of
from tickfolk.space.navigation.waypoints import Waypoints
from tickfolk.space.terrain.terrain import Terrain

_TRIES = 200  # for each actor that is scattered


@contextmanager
def blame(report: Report, keys: Keys, code: str) -> Iterator[None]:
    """Report any error raised within at a key of the file. One from another of our files keeps its own findings."""
    try:
        yield
    except Refused as error:
        report.findings += [finding for finding in error.findings if finding not in report.findings]
        report.stop_on_errors()
    except TickfolkError as error:
        raise report.refusal(keys, code, str(error)) from None


class Level:
    """A scene's grid, with the character that each cell was written as."""

    def __init__(self, file: SceneFile, homes: Homes, report: Report) -> None:
        self._file = file
        self.homes = homes
        self._report = report
        self.kinds: list[Kind] = []  # of each [[spawn]]
        self.spawned: dict[Keys, list[Group]] = {}  # by the keys of each [[spawn]]
        self.kind_files: set[Path] = set()
        self.stand_ins: dict[str, Kind] = {}  # spawned in place of the kinds of those names
        self.optional = 0  # how many of the first [[spawn]] may fail without refusing the scene
        self.left_out: dict[int, str] = {}  # why each of those failed
        self.space = self._read_space()

    def _read_space(self) -> Grid | Terrain:
        keys = self._file.grid or GridKeys()
        self.grid, self.characters = self._read_grid(keys)
        with blame(self._report, ("grid", "playable"), "bad-value"):
            self.grid = self.grid.replace(
                playable=keys.playable, level=keys.level, heights_block=keys.heights_block
            )
        return self.grid

    def world(self, world_type: type[World], seed: int) -> World:
        file, waypoints = self._file, None
        if (keys := file.waypoints) is not None:
            with blame(self._report, ("waypoints",), "bad-waypoints"):
                points = self.points(keys, ("waypoints",))
                waypoints = Waypoints(points, keys.link_range, keys.start_range, keys.target_range)
        world = world_type(self.space, file.tick_rate, seed, waypoints=waypoints)
        for table, settings in (("vars", world.vars), ("zones", world.zones)):
            for name, value in getattr(file, table).items():
                with blame(self._report, (table, name), "bad-value"):
                    settings[name] = value
        for i, spawn in enumerate(file.spawn):
            with blame(self._report, ("spawn", i, "kind"), "unknown-kind"):
                near = self.homes.near(spawn.kind, "kind")
                kind = self.stand_ins.get(spawn.kind) or load_kind(spawn.kind, near)
            self.kinds.append(kind)
            self.kind_files.add(stock.find("kind", spawn.kind, near))
            with blame(self._report, ("spawn", i), "bad-spawn"):
                try:
                    self._spawn(world, kind, spawn, ("spawn", i), rng.stream(inputs.seed(seed), -i - 1))
                except TickfolkError as error:
                    if i >= self.optional or error.file:
                        raise
                    self.left_out[i] = error.message
        return world

    def points(self, placed: Placed, keys: Keys) -> Floats:
        """The points of `at` or `on`, as [point, x or y]."""
        if (placed.at is None) == (placed.on is None):
            raise self._report.refusal(
                keys, "missing-key", 'Say where: either `at = [x, y]` or `on = "CHARACTERS"`.'
            )
        if placed.on is not None:
            cells = np.argwhere(np.isin(self.characters, list(placed.on)))
            if not len(cells):
                self._report.warning(
                    (*keys, "on"), "not-on-map", f"The map has no {placed.on!r}. Add one, or remove this."
                )
            return np.asarray((cells[:, ::-1] + 0.5) * self.grid.cell, np.float64)
        given = placed.at or ()
        if all(isinstance(point, tuple) for point in given):
            return np.array(given, np.float64)
        if len(given) != 2 or any(isinstance(part, tuple) for part in given):
            raise self._report.refusal((*keys, "at"), "bad-value", "Give [x, y], or a list of those.")
        return np.array([given], np.float64)

    def _read_grid(self, keys: GridKeys) -> tuple[Grid, Characters]:
        if [keys.rows, keys.file, keys.size].count(None) != 2:
            raise self._report.refusal(
                ("grid",), "missing-key", "Give the map in one way: `rows`, `file` or `size`."
            )
        source, rows = None, keys.rows
        if keys.size is not None:
            rows = ("." * keys.size[0],) * keys.size[1]
            if len(keys.size) > 2:
                message = (
                    f"Only [columns, rows] is read, and the rest is ignored. Write {list(keys.size[:2])}."
                )
                self._report.warning(("grid", "size"), "ignored-value", message)
        elif keys.file is not None:
            with blame(self._report, ("grid", "file"), "bad-map"):
                source = self.homes.file("map", keys.file)
                rows = read_text(source)
                if re.match(r"\s*(type|height|width)\s", rows, re.IGNORECASE):
                    grid = movingai.read_map(source, keys.cell)
                    return grid, np.where(grid.blocked, "#", ".")
        if isinstance(rows, str):
            rows = tuple(
                row if " " in keys.legend else row.rstrip()
                for row in textwrap.dedent(rows).strip("\n").split("\n")
            )
        try:
            grid = Grid.from_text(rows or (), keys.cell, msgspec.to_builtins(keys.legend))
        except TickfolkError as error:
            place = self._report.finding("error", ("grid", "rows" if keys.rows else "size"), "bad-map", "")
            file, first = (str(source), 0) if source else (place.file, place.line)
            line = first + (error.line or 0) if file else 0
            there = Report(file, lambda _: line, self._report.findings)
            raise there.refusal((), "bad-map", error.message) from None
        return grid, np.array([list(row) for row in rows or ()])

    def _spawn(self, world: World, kind: Kind, spawn: Spawn, keys: Keys, stream: int) -> None:
        if spawn.count is not None and spawn.at is None:
            points = self._scattered(world, kind, spawn, stream)
        else:
            points, each = self.points(spawn, keys), 1 if spawn.count is None else spawn.count
            if len(points) * each > sim.MAX_ACTORS:
                raise TickfolkError(
                    f"{each:,} at each of {len(points):,} points is over {sim.MAX_ACTORS:,} actors. Lower `count`."
                )
            points = points.repeat(each, axis=0)
        headings = np.full(len(points), spawn.heading or 0.0)
        if spawn.heading is None and spawn.count is not None:
            headings[:] = [rng.below(rng.stream(stream, i), 360) for i in range(len(points))]
        numbers, self.spawned[keys] = self._numbers(kind, spawn, keys), []
        teams = [spawn.team] if isinstance(spawn.team, str) else spawn.team or ()
        parts: list[tuple[slice, str | None]]
        # Its `enter` effects hand its team on, so each has it from the start.
        if len(teams) > 1 and kind._definition.states[start_of(kind._definition)].enter:
            parts = [(slice(i, i + 1), teams[i % len(teams)]) for i in range(len(points))]
        else:
            parts = [(slice(None), teams[0] if teams else None)]
        for part, team in parts:
            xs, ys = points[part].T
            group = world.spawn_many(kind, xs, ys, headings[part], team=team, vars=numbers or None)
            for i, other in enumerate(teams if len(parts) == 1 else ()):
                group[i :: len(teams)].team = other
            self._set_going(group, spawn)
            self.spawned[keys].append(group)

    def _numbers(self, kind: Kind, spawn: Spawn, keys: Keys) -> dict[str, float]:
        """In the order to give them: `max_health` fills an actor up, so it comes before `health`."""
        if spawn.health is not None and "health" in spawn.vars:
            message = "The spawn has a `health` already. Remove one of them."
            raise self._report.refusal((*keys, "vars", "health"), "conflicting-keys", message)
        numbers = spawn.vars | ({} if spawn.health is None else {"health": spawn.health})
        for name in numbers:
            if fault := actor_fault(name, numbers):
                raise self._report.refusal((*keys, "vars", name), "bad-value", fault)
        if (health := numbers.pop("health", None)) is None:
            return numbers
        return {"max_health": max(health, kind._definition.health)} | numbers | {"health": health}

    @staticmethod
    def _set_going(group: Group, spawn: Spawn) -> None:
        if spawn.state is not None:
            group.state = spawn.state
        if spawn.patrol is not None:
            group.patrol(spawn.patrol)

    def _scattered(self, world: World, kind: Kind, spawn: Spawn, stream: int) -> Floats:
        """Random points where the body fits, by rejection sampling, within `area` and on the characters of `on`."""
        grid = world._simulation.ctx.grid
        walls = grid.walls_for(footing_of(kind._definition.crosses))
        left, top, width, height = map(
            inputs.to_fixed, spawn.area or (0, 0, self.grid.width, self.grid.height)
        )
        allowed = ~walls.blocked() & (np.isin(self.characters, list(spawn.on)) if spawn.on else True)
        rows, columns = np.array(np.nonzero(allowed), np.int64)
        xs, ys = columns * walls.cell, rows * walls.cell
        inside = (
            (xs + walls.cell > left) & (xs <= left + width) & (ys + walls.cell > top) & (ys <= top + height)
        )
        corners = list(zip(xs[inside].tolist(), ys[inside].tolist(), strict=True))
        radius = radius_of(kind, self.grid.cell)
        points: list[tuple[int, int]] = []
        taken: set[tuple[int, int]] = set()
        for _ in range(spawn.count or 0):
            for _ in range(_TRIES if corners else 0):
                draws = [stream := rng.advance(stream) for _ in range(3)]
                x, y = corners[rng.below(draws[0], len(corners))]
                x, y = x + rng.below(draws[1], walls.cell), y + rng.below(draws[2], walls.cell)
                if left <= x <= left + width and top <= y <= top + height and walls.fits(x, y, radius):
                    cells = cells_of(grid, x, y, radius) if kind._definition.blocks else set()
                    if not cells & taken:
                        points.append((x, y))
                        taken |= cells
                        break
            else:
                raise TickfolkError(
                    f"There is no room for a {kind.name!r}. Give a larger `area` with clear ground in it."
                )
        return np.array(points, np.float64).reshape(-1, 2) / core.ONE
