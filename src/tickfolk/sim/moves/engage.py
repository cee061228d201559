"""Stand, and use the drill's weapon on the target, or else on the nearest in range. The drill does the work."""

from typing import ClassVar

from tickfolk.sim.language import State, Switch


class Engage(State, frozen=True, kw_only=True, tag="engage"):
    walks: ClassVar[bool] = False

    second_weapon: Switch = False
