"""Which facing of a clip shows for a heading."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass

from tickfolk.core import constants as core
from tickfolk.core import inputs

_COMPASS = ("e", "se", "s", "sw", "w", "nw", "n", "ne")
_SCREEN = ("right", "down-right", "down", "down-left", "left", "up-left", "up", "up-right")
NAMED_HEADINGS = {name: 45.0 * i for names in (_SCREEN, _COMPASS) for i, name in enumerate(names)}


@dataclass(frozen=True, slots=True)
class FacingTable:
    """The circle cut into sectors. Sector i starts at `starts[i]` (fixed point; the first is 0)."""

    headings: tuple[float, ...]  # the way that each facing looks, in degrees
    starts: tuple[int, ...]
    facings: tuple[int, ...]  # of each sector

    @classmethod
    def nearest(cls, headings: Sequence[float], bias: float = 0) -> FacingTable:
        """Each facing shows for the headings nearest to its own, once `bias` degrees are added to those.

        Half way between two, the more level one wins, so that a figure with four facings is seen from the
        side on every diagonal.
        """
        order = sorted((inputs.to_fixed(h) % core.TURN, facing) for facing, h in enumerate(headings))
        sectors = []
        for (before, _), (heading, facing) in zip([order[-1], *order], order, strict=False):
            gap = (heading - before) % core.TURN
            loses_tie = not bias and _steepness(heading) > _steepness(before)
            sectors.append(((before + gap // 2 + loses_tie - inputs.to_fixed(bias)) % core.TURN, facing))
        sectors.sort()
        if sectors[0][0] != 0:
            sectors.insert(0, (0, sectors[-1][1]))
        starts, facings = zip(*sectors, strict=True)
        return cls(tuple(h % 360 for h in headings), starts, facings)

    @classmethod
    def even(cls, count: int) -> FacingTable:
        """`count` facings: the first looks right, and they turn clockwise on screen."""
        return cls.nearest([360 * i / count for i in range(count)])

    def facing(self, heading: float) -> int:
        """The facing for a heading in degrees."""
        turned = inputs.to_fixed(inputs.degrees(heading)) % core.TURN
        return self.facings[bisect_right(self.starts, turned) - 1]


def _steepness(heading: int) -> int:
    return core.QUARTER_TURN - abs(heading % core.HALF_TURN - core.QUARTER_TURN)


ONE_FACING = FacingTable.even(1)
