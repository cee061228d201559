"""Our own scene files: a level, with its looks, props, sounds and camera."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from tickfolk.art import colors
from tickfolk.art.frame import Pixels
from tickfolk.art.look import Look
from tickfolk.core import schema
from tickfolk.core.errors import nearest, suggest
from tickfolk.core.findings import Keys, Report
from tickfolk.core.kernels import COMPILED
from tickfolk.formats import catalog, stock
from tickfolk.formats.files import beside
from tickfolk.formats.images import read_film
from tickfolk.formats.scenes.cosmetic_keys import LookSource
from tickfolk.formats.scenes.cosmetics import CosmeticsReader
from tickfolk.formats.scenes.extending import PICTURE_KEYS, InheritedReport, extended
from tickfolk.formats.scenes.ground_file import read_backdrop, read_ground, scatter
from tickfolk.formats.scenes.homes import Homes
from tickfolk.formats.scenes.level import Level, blame
from tickfolk.formats.scenes.parallax import lay_out
from tickfolk.formats.scenes.schema import PropKeys, SceneFile
from tickfolk.formats.scenes.terrain_level import TerrainLevel
from tickfolk.formats.toml import read_toml, require_no_circle, sort_of, stem_of
from tickfolk.sim.handles.world import World
from tickfolk.space.grid.grid import USUAL_CELL, Grid
from tickfolk.space.terrain.terrain import Terrain
from tickfolk.view.camera import Camera
from tickfolk.view.cosmetics import ANYONE
from tickfolk.view.ground import BACKGROUND, Ground
from tickfolk.view.landscape import Landscape
from tickfolk.view.projection import Projection
from tickfolk.view.scene import Prop, Scene
from tickfolk.view.words import words


class Written(NamedTuple):
    """A scene file, as it is written and as it is parsed."""

    path: Path
    data: dict[str, Any]
    file: SceneFile
    report: Report
    homes: Homes


def read_written(path: Path, children: tuple[Path, ...] = ()) -> Written:
    """With `children`, which are the files that extend it, it need not be a whole scene."""
    data, report = read_toml(path)
    if (sort := sort_of(path)) not in ("scene", None):
        raise report.refusal(
            (), "not-a-scene", f"This is a {sort} file. Name a scene file, which has a [grid] or a [terrain]."
        )
    return parse_scene(data, path, report, children)


def read_parent(data: Any, path: Path, report: Report, children: tuple[Path, ...] = ()) -> Written | None:
    """The scene that the keys of the file at `path` extend, if any."""
    if not (isinstance(data, Mapping) and isinstance(named := data.get("extends"), str)):
        return None
    with blame(report, ("extends",), "bad-value"):
        found, line = stock.existing("scene", named, path), (*children, path.resolve())
        require_no_circle("scene", line, found)
        return read_written(found, line)


def parse_scene(data: Any, path: Path, report: Report, children: tuple[Path, ...] = ()) -> Written:
    """Files are named from `path`."""
    if parent := read_parent(data, path, report, children):
        report = InheritedReport(report, data, parent.report, parent.data)
        data = extended(parent.data, data)
    file = schema.parse(data, SceneFile, report)
    homes = Homes.of_scene(path, file.folders, report, parent.homes if parent else None)
    if children:
        return Written(path, data, file, report, homes)
    if (file.grid is None) == (file.terrain is None):
        raise report.refusal(
            () if file.grid is None else ("terrain",),
            "missing-key",
            "A scene has one space. Give either a [grid] or a [terrain].",
        )
    if file.terrain is not None:
        if file.terrain.image is None and file.terrain.map is None:
            message = "`image` is missing. Add it, as a picture's name in quotes; or name a Tiled `map`."
            raise report.refusal(("terrain",), "missing-key", message)
        for key in PICTURE_KEYS if file.terrain.map else ():
            if key in data["terrain"]:
                message = "This is for a picture, and the land comes from a Tiled `map`. Remove one of them."
                raise report.refusal(("terrain", key), "conflicting-keys", message)
    return Written(path, data, file, report, homes)


class SceneReader:
    """Makes a scene from the keys of a scene file. Its warnings are in `report` afterwards."""

    path: Path
    file: SceneFile
    report: Report
    level: Level
    reported: Collection[str] = ()  # those of the scene's notes that are in `report` too

    def scene(
        self, scene_type: type[Scene] = Scene, world_type: type[World] = World, seed: int | None = None
    ) -> Scene:
        file = self.file
        world = self.level.world(world_type, file.seed if seed is None else seed)
        if COMPILED:  # or else it would take many seconds, and most of it may never be needed
            world.prepare()
        scene = scene_type(world, camera=self._camera(world))
        scene.title = file.title or stem_of(self.path)
        scene._size = scene.camera.size = file.view.size
        scene._deck_layers = file.view.deck_layers
        scene._usual_looks = self._usual_looks
        kinds = world._simulation.compiler.kind_names
        for kind, given in file.looks.items():
            looks = [
                self._look(one, ("looks", kind)) for one in (given if isinstance(given, tuple) else [given])
            ]
            scene.looks[kind] = looks[0] if len(looks) == 1 else looks
        self._report_unknown_kinds(kinds)
        for kind in kinds:
            with blame(self.report, ("spawn",), "bad-look"):
                scene.looks_of(kind)
        scene.layers = dict(file.layers)
        scene.team_colors = {team: self._color(color, ("teams", team)) for team, color in file.teams.items()}
        for event, name in file.sounds.items():
            with blame(self.report, ("sounds", event), "bad-sound"):
                scene.sounds[event] = self.level.homes.file("sound", name)
        scene._props = [self._prop(keys, i) for i, keys in enumerate(file.props)]
        with blame(self.report, ("view", "ground"), "bad-ground"):
            if isinstance(self.level, TerrainLevel):
                named = file.view.background
                background = None if named is None else self._color(named, ("view", "background"))
                scene._ground = self._landscape(world.space, self.level.sky(), background)
            else:
                scene._ground = self._ground()
        scene._cosmetics = CosmeticsReader(self.level.homes, self.report).read(file.cosmetics, file.tick_rate)
        self._lay_layers(scene)
        return scene

    def _lay_layers(self, scene: Scene) -> None:
        lay_out(scene, self.file, self.level.homes, self.report)

    def kind_files_nearby(self) -> dict[str, Path]:
        """Those that the game may spawn, by name: in stock, beside the kinds of the scene, and in its homes."""
        folders = [
            stock.STOCK / "kinds",
            *sorted(file.parent for file in self.level.kind_files),
            *(path.parent for path in reversed(self.level.homes.paths)),
        ]
        return {stem_of(file): file for folder in folders for file in sorted(folder.glob("*.kind.toml"))}

    def kinds_named(self) -> list[tuple[Keys, str]]:
        """In the tables that say how each is shown."""
        file, cosmetics = self.file, self.file.cosmetics
        named: list[tuple[Keys, str]] = [(("looks", kind), kind) for kind in file.looks]
        named += [(("layers", kind), kind) for kind in file.layers]
        named += [(("cosmetics", "bars", kind), kind) for kind in cosmetics.bars if kind != ANYONE]
        for place, table in (
            (("cosmetics", "events"), cosmetics.events),
            (("cosmetics", "statuses"), cosmetics.statuses),
            (("sounds",), file.sounds),
        ):
            named += [((*place, key), key.rpartition(".")[0]) for key in table if "." in key]
        return named

    def _report_unknown_kinds(self, spawned: Collection[str]) -> None:
        absent = [(keys, kind) for keys, kind in self.kinds_named() if kind not in spawned]
        known = [*spawned, *self.kind_files_nearby()] if absent else []
        for keys, kind in absent:
            if kind in known:
                continue
            message = f"There is no kind {kind!r} in the scene, beside it or in stock."
            if near := nearest(kind, known):
                self.report.warning(keys, "unused-look", f"{message} Did you mean {near!r}?")
            else:
                self.report.note(keys, "unused-look", f"{message} Remove this, unless the game makes one.")

    def _usual_looks(self, kind: str) -> Look | list[Look] | None:
        """For a kind that [looks] leaves out: KIND.look.toml in one of its homes, or else stock art."""
        own = self._own_look(kind)
        looks = [catalog.load_look(own)] if own.is_file() else catalog.usual_looks(kind)
        return looks[0] if looks and len(looks) == 1 else looks

    def _own_look(self, kind: str) -> Path:
        return beside(self.level.homes.near(name := f"{kind}.look.toml"), name)

    def _look(self, given: str | LookSource, keys: Keys) -> Look:
        return CosmeticsReader(self.level.homes, self.report).look(given, keys)

    def _color(self, color: colors.Color, keys: Keys) -> colors.Rgb:
        return CosmeticsReader(self.level.homes, self.report).color(color, keys)

    def _prop(self, keys: PropKeys, number: int) -> Prop:
        """Without `play`: the look's "idle" if it has one, or else all its clips as variants."""
        place = ("props", number)
        look = self._look(keys.look, (*place, "look"))
        names = (
            [keys.play]
            if isinstance(keys.play, str)
            else keys.play or (["idle"] if look.find("idle") else list(look.clips))
        )
        for name in names:
            CosmeticsReader(self.level.homes, self.report).clip(look, name, (*place, "play"))
        points = self.level.points(keys, place)
        plays = [names[draw % len(names)] for draw in scatter((1, len(points)), number)[0]]
        color = None if keys.team_color is None else self._color(keys.team_color, (*place, "team_color"))
        return Prop(look, [(x, y) for x, y in points.tolist()], plays, keys.layer, color)

    def _camera(self, world: World) -> Camera:
        keys, space = self.file.view, world.space
        cell = space.cell if isinstance(space, Grid) else USUAL_CELL  # what a `tile` is measured against
        if keys.projection == "isometric":
            projection = Projection.isometric(keys.tile or (2 * cell, cell), cell, keys.lift)
        else:
            scale_x, scale_y = (side / cell for side in keys.tile or (cell, cell))
            projection = Projection(0, scale_x, scale_y, scale_x if keys.lift is None else keys.lift)
        x, y = keys.center or (space.width / 2, space.height / 2)
        camera = Camera(x, y, keys.zoom, 0, projection)
        if keys.follow is not None:
            followed = world.actors(keys.follow)
            if not len(followed):
                message = f"No {keys.follow!r} is spawned. {suggest(keys.follow, set(world.actors().kind))}"
                raise self.report.refusal(("view", "follow"), "unknown-kind", message)
            camera.follow = followed[0]
        return camera

    def _landscape(self, terrain: Terrain, sky: Pixels | None, background: colors.Rgb | None) -> Landscape:
        return Landscape(terrain, sky, background)

    def _ground(self) -> Ground:
        keys, grid = self.file.view, self.level.grid
        background = (
            BACKGROUND if keys.background is None else self._color(keys.background, ("view", "background"))
        )
        if keys.ground is None:
            return Ground.plain(grid, background)
        path = self.level.homes.file("ground", keys.ground)
        size = (grid.width, grid.height)
        if path.suffix.lower() == ".toml":
            return read_backdrop(path, background) or read_ground(
                path, self.level.characters, size, background
            )
        return Ground(words(read_film(path).pictures[0][None]), np.zeros((1, 1), np.int32), size, background)


class FileReader(SceneReader):
    """Of a scene file that names no Tiled map."""

    def __init__(self, written: Written) -> None:
        self.path, _, self.file, self.report, homes = written
        self.level = (Level if self.file.terrain is None else TerrainLevel)(self.file, homes, self.report)
