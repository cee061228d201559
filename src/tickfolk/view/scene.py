"""A world, with the looks, ground and camera that show it."""

from __future__ import annotations

import zlib
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from tickfolk.art import colors
from tickfolk.art.constants import MAX_LAYER
from tickfolk.art.look import Look
from tickfolk.core import inputs
from tickfolk.core.errors import TickfolkError
from tickfolk.sim.handles.actor import Actor
from tickfolk.sim.handles.world import World
from tickfolk.space.terrain.terrain import Terrain
from tickfolk.view.camera import Camera
from tickfolk.view.cosmetics import Cosmetics
from tickfolk.view.ground import Ground
from tickfolk.view.landscape import Landscape

Looks = Look | Sequence[Look] | None
MOST_PARALLAX = 100

_SPARE_COLORS = [(226, 68, 62), (66, 124, 232), (244, 196, 48), (70, 178, 84), (164, 92, 214), (246, 140, 48)]


@dataclass(frozen=True, slots=True)
class Prop:
    """Scenery: sprites that no actor owns. Each point has its own clip or program."""

    look: Look
    points: Sequence[tuple[float, float]]
    plays: Sequence[str]
    layer: int = 0
    team_color: colors.Rgb | None = None
    fixed: bool = False  # part of the map: all play in step, and only its `doors` are gates
    pieces: Sequence[int | None] = ()  # for each point, the piece of a Collage that it shows until cut
    doors: Sequence[tuple[int, int] | None] = ()  # for each point, the cell that it shows while shut


@dataclass(frozen=True, eq=False, slots=True, kw_only=True)
class SceneObject:
    """An object of a Tiled map, in the world's units.

    `x` and `y` are the point that Tiled shows as its position, and about which it is turned by `rotation`
    degrees. `width` and `height` are from before that turn, and `points` are its outline after it.
    """

    id: int
    name: str
    class_: str
    layer: str
    shape: str  # rectangle, ellipse, polygon, polyline, point, tile or text
    x: float
    y: float
    width: float
    height: float
    rotation: float
    points: tuple[tuple[float, float], ...]
    visible: bool
    text: str
    properties: dict[str, Any]
    actors: tuple[Actor, ...]  # those that it spawned

    @property
    def center(self) -> tuple[float, float]:
        """The middle of the box around its outline."""
        xs, ys = zip(*self.points, strict=True)
        return (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2


class Scene:
    """`looks` maps a kind's name to a look, to several that its actors share out, or to None for no picture."""

    def __init__(
        self,
        world: World,
        looks: Mapping[str, Looks] | None = None,
        *,
        camera: Camera | None = None,
        team_colors: Mapping[str, colors.Color] | None = None,
    ) -> None:
        if not isinstance(world, World):
            raise TickfolkError(f"The scene's world is {world!r}. Give a World.")
        if not isinstance(looks, Mapping | None):
            raise TickfolkError(
                f"looks is {looks!r}. Give a dict from kinds' names, such as {{'wanderer': look}}."
            )
        self.world = world
        if not isinstance(camera, Camera | None):
            raise TickfolkError(f"camera is {camera!r}. Give a Camera.")
        if not isinstance(team_colors, Mapping | None):
            raise TickfolkError(f"team_colors is {team_colors!r}. Give a dict from teams to colours.")
        self.looks = {
            inputs.text(getattr(kind, "name", kind), "A kind"): look for kind, look in (looks or {}).items()
        }
        for kind in self.looks:
            self.looks_of(kind)
        self.camera = camera or Camera(world.space.width / 2, world.space.height / 2)
        self.team_colors = {
            team: colors.rgb(color, f"The colour of {team!r}") for team, color in (team_colors or {}).items()
        }
        self.layers: dict[str, int] = {}  # by kind, for the sprites that are made from now on
        self.sky_layer = self.ground_layer = -MAX_LAYER  # each is drawn before the sprites of its layer
        self.parallax: dict[int, float | tuple[float, float]] = {}  # by layer: how fast it scrolls
        self.repeat: dict[
            int, float | tuple[float, float]
        ] = {}  # by layer: after how many pixels; 0 for never
        self.title = ""
        self.notes: tuple[str, ...] = ()  # what the reader had to leave out
        self.objects: tuple[SceneObject, ...] = ()  # of a Tiled map
        self.properties: dict[str, Any] = {}  # of a Tiled map
        self.sounds: dict[str, Path] = {}  # by "EVENT" or "KIND.EVENT"
        self._size = (1280, 720)
        self._deck_layers = 0
        self._ground: Ground | None = Landscape(world.space) if isinstance(world.space, Terrain) else None
        self._parallax_origin = (world.space.width / 2, world.space.height / 2)
        self._cosmetics = Cosmetics()
        self._props: list[Prop] = []
        self._usual_looks: Callable[[str], Looks] = lambda kind: None

    def looks_of(self, kind: str) -> list[Look]:
        """Those that a kind wears: from `looks`, or else the look of that name among the scene's files or in stock."""
        if (kind := inputs.text(getattr(kind, "name", kind), "The kind")) not in self.looks:
            self.looks[kind] = self._usual_looks(kind)
        given = self.looks[kind]
        looks = [] if given is None else list(given) if isinstance(given, Iterable) else [given]
        if not all(isinstance(look, Look) for look in looks):
            raise TickfolkError(
                f"The look of {kind!r} is {given!r}. Give what tickfolk.load returns, a list of those, or None."
            )
        return looks

    def _worn_looks(self) -> list[Look]:
        return [look for kind in self.looks for look in self.looks_of(kind)]

    def _color_of(self, team: str) -> colors.Rgb:
        """The scene's colour for a team; else the colour that it is named after; else one picked by its name."""
        try:
            return colors.rgb(self.team_colors.get(team, team), team)
        except TickfolkError:
            return _SPARE_COLORS[zlib.crc32(team.encode(errors="replace")) % len(_SPARE_COLORS)]

    def __repr__(self) -> str:
        return f"<Scene {self.title!r} of {self.world!r}>"
