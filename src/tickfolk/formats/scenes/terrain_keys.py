"""The keys of a scene file's [terrain] table."""

from typing import Annotated, Literal

from tickfolk.core.schema import Name, Number, Record, between
from tickfolk.formats.scenes.terrain_file import RULES
from tickfolk.space.terrain.terrain import ALPHA_THRESHOLD, MAX_WIND


class TerrainKeys(Record, frozen=True, kw_only=True):
    image: Name | None = None
    map: Name | None = None
    mask: Name | None = None
    rule: Literal[*RULES] = "auto"  # type: ignore[valid-type]
    alpha_threshold: Annotated[int, between(1, 255, "a whole number")] = ALPHA_THRESHOLD
    water: Number | None = None
    wind: Annotated[float, between(-MAX_WIND, MAX_WIND)] = 0
    sky: Name | None = None
