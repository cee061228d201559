"""The keys of the JSON that Aseprite and TexturePacker export. Any others are ignored."""

from typing import Annotated

from msgspec import Meta, Struct, field

from tickfolk.art.clip import Direction
from tickfolk.core.limits import MAX_COORDINATE, MAX_FRAMES, MAX_SECONDS
from tickfolk.core.schema import Number

Place = Annotated[int, Meta(ge=-MAX_COORDINATE, le=MAX_COORDINATE)]
Extent = Annotated[int, Meta(ge=0, le=MAX_COORDINATE)]
Index = Annotated[int, Meta(ge=0, le=MAX_FRAMES)]


class Size(Struct):
    w: Extent
    h: Extent


class Spot(Struct):
    x: Number
    y: Number


class Rect(Struct):
    x: Place
    y: Place
    w: Extent = 0
    h: Extent = 0

    @property
    def box(self) -> tuple[int, int, int, int]:
        return self.x, self.y, self.w, self.h


class Entry(Struct, rename="camel"):
    """A rotated frame's `w` and `h` are those before it was turned. `anchor` and `pivot` are fractions."""

    frame: Rect
    filename: str = ""
    rotated: bool = False
    sprite_source_size: Rect | None = None
    source_size: Size | None = None
    duration: Annotated[float, Meta(ge=0, le=MAX_SECONDS * 1000)] | None = None
    anchor: Spot | None = None
    pivot: Spot | None = None
    triangles: list[object] = []


class FrameTag(Struct):
    name: str
    first: Index = field(name="from")
    to: Index
    direction: Direction = "forward"
    repeat: Index = 0


class Key(Struct):
    frame: Index
    bounds: Rect
    pivot: Spot | None = None


class Slice(Struct):
    name: str
    keys: list[Key] = []


class About(Struct):
    image: str = ""
    size: Size | None = None
    scale: float = 1
    frame_tags: list[FrameTag] = field(default_factory=list, name="frameTags")
    slices: list[Slice] = []
    related_multi_packs: list[str] = []


class Page(Struct):
    frames: list[Entry]
    image: str = ""
    size: Size | None = None


class Atlas(Struct):
    frames: list[Entry] = []
    textures: list[Page] = []
    animations: dict[str, list[str]] = {}
    meta: About = field(default_factory=About)
