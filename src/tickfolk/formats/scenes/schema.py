"""The keys of a scene file."""

from typing import Annotated, Literal

from msgspec import Meta

from tickfolk.core.schema import Name, Number, Pair, Record, TickRate, between
from tickfolk.formats.level_numbers import LEAST_HEALTH
from tickfolk.formats.scenes.cosmetic_keys import Color, CosmeticKeys, Layer, LookSource, ParallaxKeys
from tickfolk.formats.scenes.terrain_keys import TerrainKeys
from tickfolk.sim import constants as sim
from tickfolk.sim.schema.values import MAX_HEALTH, Length, Variable
from tickfolk.space.grid.legend import LEAST_SPEED, MAX_LEVEL, MOST_SPEED, OCCUPANTS, LandName
from tickfolk.view.camera import MAX_ZOOM

Points = Annotated[
    tuple[Pair, ...], Meta(min_length=1, description="a list of points, such as [[0, 0], [100, 0]]")
]
Zone = Annotated[
    tuple[Number | tuple[Number | Pair, ...], ...],
    Meta(
        min_length=1, description="[left, top, width, height], three or more points, or a list of such shapes"
    ),
]
Pixels = Annotated[int, between(16, 8192, "a whole number")]


Cells = Annotated[int, between(0, 4096, "a whole number")]


class CellKeys(Record, frozen=True, kw_only=True):
    land: LandName = "clear"
    height: Annotated[int, between(0, MAX_LEVEL, "a whole number")] = 0
    bridge: bool = False
    occupant: Literal[*OCCUPANTS] = "none"  # type: ignore[valid-type]
    speed: Annotated[float, between(LEAST_SPEED, MOST_SPEED)] = 1


class GridKeys(Record, frozen=True, kw_only=True):
    cell: Annotated[float, between(1, 1024)] = 32
    rows: str | tuple[str, ...] | None = None
    file: Name | None = None
    size: (
        Annotated[
            tuple[Annotated[int, between(1, 4096, "a whole number")], ...],
            Meta(min_length=2, description="[columns, rows]"),
        ]
        | None
    ) = None
    legend: dict[Name, LandName | CellKeys] = {}
    level: Annotated[float, between(0.001, 1024)] | None = None
    heights_block: bool = False
    playable: (
        Annotated[tuple[Cells, Cells, Cells, Cells], Meta(description="[column, row, columns, rows]")] | None
    ) = None


class Placed(Record, frozen=True, kw_only=True):
    """`at` gives one point or several; `on` gives the middle of every cell with one of those characters."""

    at: (
        Annotated[tuple[Number | Pair, ...], Meta(min_length=1, description="[x, y], or a list of those")]
        | None
    ) = None
    on: Name | None = None


class WaypointKeys(Placed, frozen=True, kw_only=True):
    link_range: Length = 1000
    start_range: Length = 800
    target_range: Length = 500


class Spawn(Placed, frozen=True, kw_only=True):
    kind: Name
    count: Annotated[int, between(0, sim.MAX_ACTORS, "a whole number")] | None = None
    area: (
        Annotated[tuple[Number, Number, Length, Length], Meta(description="[left, top, width, height]")]
        | None
    ) = None
    heading: Number | None = None
    team: Name | Annotated[tuple[Name, ...], Meta(min_length=1)] | None = None
    state: Name | None = None
    patrol: Points | None = None
    health: Annotated[float, between(LEAST_HEALTH, MAX_HEALTH)] | None = None
    vars: dict[Name, Variable] = {}


class PropKeys(Placed, frozen=True, kw_only=True):
    look: Name | LookSource
    play: Name | Annotated[tuple[Name, ...], Meta(min_length=1)] | None = None
    layer: Layer = 0
    team_color: Color | None = None


class ViewKeys(Record, frozen=True, kw_only=True):
    projection: Literal["top-down", "isometric"] = "top-down"
    tile: (
        Annotated[
            tuple[Annotated[float, between(1, 4096)], Annotated[float, between(1, 4096)]],
            Meta(description="[width, height] in pixels"),
        ]
        | None
    ) = None
    lift: Length | None = None
    deck_layers: Annotated[int, between(0, 100, "a whole number")] = 0
    ground: Name | None = None
    sky_layer: Layer | None = None
    ground_layer: Layer | None = None
    background: Color | None = None
    center: Pair | None = None
    zoom: Annotated[float, between(0.001, MAX_ZOOM)] = 1
    follow: Name | None = None
    size: Annotated[tuple[Pixels, Pixels], Meta(description="[width, height] in pixels")] = (1280, 720)


class SceneFile(Record, frozen=True, kw_only=True):
    format: Literal[1] = 1
    extends: Name | None = None
    title: str = ""
    tick_rate: TickRate = 60
    seed: int = 0
    folders: tuple[Name, ...] = ()
    grid: GridKeys | None = None
    terrain: TerrainKeys | None = None
    waypoints: WaypointKeys | None = None
    vars: dict[Name, Variable] = {}
    zones: dict[Name, Zone] = {}
    spawn: tuple[Spawn, ...] = ()
    looks: dict[Name, Name | LookSource | tuple[Name | LookSource, ...]] = {}
    layers: dict[Name, Layer] = {}
    teams: dict[Name, Color] = {}
    props: tuple[PropKeys, ...] = ()
    sounds: dict[Name, Name] = {}
    cosmetics: CosmeticKeys = CosmeticKeys()
    parallax: tuple[ParallaxKeys, ...] = ()
    view: ViewKeys = ViewKeys()
