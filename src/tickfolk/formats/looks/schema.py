"""The keys of a look file."""

from typing import Annotated, Literal

from msgspec import Meta, field

from tickfolk.art.clip import Direction, Timing
from tickfolk.core.durations import Duration, DurationRange
from tickfolk.core.limits import MAX_FACINGS, MAX_FRAMES, MAX_PICTURE_SIDE
from tickfolk.core.schema import Name, Number, Pair, Record, TickRate, between

Index = Annotated[int, between(0, MAX_FRAMES, "a whole number")]
Count = Annotated[int, between(1, MAX_FRAMES, "a whole number")]
Side = Annotated[int, between(1, MAX_PICTURE_SIDE, "a whole number")]
Gap = Annotated[int, between(0, MAX_PICTURE_SIDE, "a whole number")]
Point = Annotated[Pair | tuple[Number, Number, Number], Meta(description="[x, y] or [x, y, depth]")]
Box = Annotated[tuple[Number, Number, Number, Number], Meta(description="[left, top, width, height]")]
Offset = Annotated[int, between(-MAX_PICTURE_SIDE, MAX_PICTURE_SIDE, "a whole number")]
Rect = Annotated[
    tuple[Gap, Gap, Gap, Gap, Offset, Offset, Side, Side],
    Meta(description="[x, y, width, height] on the sheet, then [left, top, width, height] of the canvas"),
]
Indices = Annotated[tuple[Index, ...], Meta(min_length=1)]
Facings = (
    Annotated[int, between(1, MAX_FACINGS, "a whole number")]
    | Annotated[
        tuple[Name | Number, ...],
        Meta(min_length=1, description='a list of headings or names, such as ["down", "left"]'),
    ]
)


class Pictures(Record, frozen=True, kw_only=True):
    """Keys of [sheet] that a clip may also give, for itself."""

    image: Name | None = None
    shadow: Name | None = None
    team_mask: Name | None = None
    team_shade: Name | None = None
    transparent: Name | None = None
    cell: Annotated[tuple[Side, Side], Meta(description="two whole numbers, [width, height]")] | None = None
    margin: Gap | None = None
    spacing: Gap | None = None
    hotspot: Pair | None = None
    facings: Facings | None = None
    mirror: bool | None = None
    fps: Annotated[float, between(0.001, 1000)] | None = None


class Sheet(Pictures, frozen=True, kw_only=True):
    """A point is one for all frames, or a list with one for each."""

    rects: tuple[Rect, ...] = ()
    points: dict[Name, tuple[Number | Point, ...]] = {}
    boxes: dict[Name, Box] = {}


class Marks(Record, frozen=True, kw_only=True):
    """[frames.N] or [frames.FIRST-LAST]."""

    hotspot: Pair | None = None
    points: dict[Name, Point] = {}
    boxes: dict[Name, Box] = {}


class ClipKeys(Pictures, frozen=True, kw_only=True):
    start: Index | None = None
    count: Count | None = None
    frames: Annotated[tuple[Index | Indices, ...], Meta(min_length=1)] | None = None
    stride: Annotated[int, between(-MAX_FRAMES, MAX_FRAMES, "a whole number")] | None = None
    duration: Duration | None = None
    durations: tuple[Duration, ...] | None = None
    loop: bool | Count | None = None
    direction: Direction | None = None
    timing: Timing | None = None
    events: dict[Name, Index | tuple[Index, ...]] = {}
    spans: dict[Name, Annotated[tuple[Index, Index], Meta(description="two steps, [first, last]")]] = {}


class ProgramKeys(Record, frozen=True, kw_only=True):
    play: Name
    for_: DurationRange | None = field(default=None, name="for")
    times: Count | None = None
    next: Name | tuple[Name, ...] | dict[Name, Annotated[float, between(0, 1_000_000)]] = ()
    no_repeat: bool = False
    sound: Name | None = None


class LookFile(Record, frozen=True, kw_only=True):
    format: Literal[1] = 1
    name: Name | None = None
    tick_rate: TickRate | None = None
    sheet: Sheet = Sheet()
    frames: dict[str, Marks] = {}
    clips: dict[Name, ClipKeys] = {}
    programs: dict[Name, ProgramKeys] = {}
    actions: dict[Name, Name] = {}
