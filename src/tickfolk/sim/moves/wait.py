"""Stand still. This is the move of a state that names none."""

from typing import ClassVar

from tickfolk.sim.language import State


class Wait(State, frozen=True, kw_only=True, tag="wait"):
    walks: ClassVar[bool] = False
