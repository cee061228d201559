"""The keys of a scene file's [cosmetics] and [[parallax]]."""

from typing import Annotated, ClassVar, Literal

from msgspec import Meta, field

from tickfolk.art.constants import MAX_LAYER
from tickfolk.art.lettering import LEAST_SIZE, MOST_SIZE, USUAL_SIZE
from tickfolk.core.durations import Duration
from tickfolk.core.limits import MAX_COORDINATE
from tickfolk.core.schema import Name, Number, Pair, Record, between
from tickfolk.sim.constants import BUILT_IN_EVENTS
from tickfolk.view.camera import MOST_SHAKE
from tickfolk.view.cosmetics import AMOUNT
from tickfolk.view.scene import MOST_PARALLAX

Byte = Annotated[int, between(0, 255, "a whole number")]
Color = Annotated[
    Name | tuple[Byte, Byte, Byte], Meta(description='a colour, such as "red", "#ff8000" or [255, 128, 0]')
]
Layer = Annotated[int, between(-MAX_LAYER, MAX_LAYER, "a whole number")]
_Jolt = Annotated[float, between(0, MOST_SHAKE)]
_Factor = Annotated[float, between(-MOST_PARALLAX, MOST_PARALLAX)]
_Period = Annotated[float, between(0, MAX_COORDINATE)]
_BarSide = Annotated[int, between(3, 256, "a whole number")]


class LookSource(Record, frozen=True, kw_only=True):
    source: Name
    name: Name | None = None
    palette: Name | None = None
    art: Name | None = None
    game: Name | None = None
    game_dir: Name | None = None


class FlashKeys(Record, frozen=True, kw_only=True):
    color: Color = "white"
    for_: Duration | None = field(default=None, name="for")


class NumberKeys(Record, frozen=True, kw_only=True):
    color: Color = "white"
    text: str = AMOUNT
    size: Annotated[int, between(LEAST_SIZE, MOST_SIZE, "a whole number")] = USUAL_SIZE
    font: Name | None = None
    rise: Number = 24
    for_: Duration = field(default="0.8s", name="for")


class ShakeKeys(Record, frozen=True, kw_only=True):
    pixels: _Jolt
    for_: Duration | None = field(default=None, name="for")


class EventKeys(Record, frozen=True, kw_only=True):
    flash: Color | FlashKeys | None = None
    number: Color | NumberKeys | None = None
    shake: _Jolt | ShakeKeys | None = None
    look: Name | LookSource | None = None
    play: Name | None = None
    layer: Layer | None = None
    attach: bool = False

    slips: ClassVar[dict[str, str]] = {
        "tint": "An event takes `flash`; `tint` is for a status.",
        "text": 'Put it in the number: number = { text = "..." }.',
        "for": 'Put it in what is to last: flash = { color = "white", for = "0.1s" }.',
        "sound": "Put it under [sounds].",
    } | dict.fromkeys(BUILT_IN_EVENTS, 'For one kind\'s event, put quotes round both names: "player.hit".')


class StatusKeys(Record, frozen=True, kw_only=True):
    tint: Color | None = None
    look: Name | LookSource | None = None
    play: Name | None = None
    point: Name | None = None
    behind: bool = False

    slips: ClassVar[dict[str, str]] = {"flash": "A status takes `tint`; `flash` is for an event."}


class BarKeys(Record, frozen=True, kw_only=True):
    color: Color | None = None  # or "team"
    low: Color | None = None
    size: Annotated[tuple[_BarSide, _BarSide], Meta(description="[width, height], from 3 to 256 pixels")] = (
        26,
        5,
    )
    above: Number = 0
    hide_full: bool = False


class CosmeticKeys(Record, frozen=True, kw_only=True):
    events: dict[Name, EventKeys] = {}
    statuses: dict[Name, StatusKeys] = {}
    bars: dict[Name, bool | BarKeys] = {}


class ParallaxKeys(Record, frozen=True, kw_only=True):
    image: Name | None = None
    at: Pair = (0, 0)
    layer: Layer | None = None
    factor: _Factor | Annotated[tuple[_Factor, _Factor], Meta(description="two numbers, [x, y]")] = 1
    repeat: (
        Literal["x", "y", "both"]
        | Annotated[tuple[_Period, _Period], Meta(description="[width, height] in pixels")]
        | None
    ) = None
