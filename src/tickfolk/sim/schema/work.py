"""The [work.NAME] tables of a kind file."""

from __future__ import annotations

from typing import Annotated

from msgspec import Meta, field

from tickfolk.core.durations import DurationRange
from tickfolk.core.schema import Name, Record
from tickfolk.sim.schema.states import Rule
from tickfolk.sim.schema.values import Length, Path, Place, SpeedFormula


class Step(Record, frozen=True, kw_only=True):
    """It has exactly one of the first six keys."""

    walk_to: Place | None = None
    work: Name | None = None
    pick_up: bool | None = None
    put_down: bool | None = None
    wait: DurationRange | None = None
    wait_for: Place | None = None

    for_: DurationRange | None = field(default=None, name="for")
    within: Length | None = None
    speed: SpeedFormula | None = None
    ware: Name | None = None
    use_up: bool | None = None
    action: Name | None = None
    event: Name | None = None
    spawn: Name | None = None


class Work(Record, frozen=True, kw_only=True):
    """[work.NAME]. Without `next` it repeats, and without `otherwise` a step that fails starts it over."""

    steps: Annotated[tuple[Step, ...], Meta(min_length=1)]
    places: Path = ((0, 0),)
    next: Name | None = None
    otherwise: Name | None = None
    when: tuple[Rule, ...] = ()
