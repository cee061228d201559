"""How the ground plane is laid on the screen."""

from __future__ import annotations

from dataclasses import dataclass

from tickfolk.core import inputs

_LEAST = 0.001


@dataclass(frozen=True, slots=True)
class Projection:
    """The ground is turned by `turn` degrees, then scaled; a unit of z lifts a sprite by `lift` pixels.

    The default is top-down, with a pixel for each unit.
    """

    turn: float = 0
    scale_x: float = 1
    scale_y: float = 1
    lift: float = 1

    def __post_init__(self) -> None:
        inputs.degrees(self.turn, "turn")
        inputs.pair((self.scale_x, self.scale_y), "the scale", _LEAST)
        inputs.number(self.lift, "lift", 0)

    @classmethod
    def isometric(
        cls, tile: tuple[float, float] = (64, 32), cell: float = 32, lift: float | None = None
    ) -> Projection:
        """A cell shows as a diamond of `tile` pixels, with +x down to the right and +y down to the left."""
        width, height = inputs.pair(tile, "tile", 1)
        diagonal = inputs.number(cell, "cell", 1) * 2**0.5
        return cls(
            45, width / diagonal, height / diagonal, width / diagonal * 0.75**0.5 if lift is None else lift
        )
