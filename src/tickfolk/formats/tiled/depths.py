"""Which of the scene's layers each of a Tiled map's is drawn on, and which of them move."""

from __future__ import annotations

import math
from collections.abc import Container

from tickfolk.art.constants import MAX_LAYER
from tickfolk.formats.tiled.plan import Plan, Stratum
from tickfolk.view.scene import MOST_PARALLAX

_APART = 60  # layers, so that none which a game is likely to use has parallax


class Depths:
    """`of` has the layer of each one's sprites. Those in `moving` have parallax or repeat, and so are never ground.

    Actors stand on layer 0: in `actors`, or else in the highest object layer without parallax, or above all.
    `marked` are the layers that show walls or land. They stay where those are.
    """

    def __init__(self, plan: Plan, actors: Stratum | None, marked: Container[Stratum]) -> None:
        self._plan, self._marked, count = plan, marked, len(plan.strata)
        still = [s for s in plan.strata if s.layer.type == "objectgroup" and s.parallax == (1, 1)]
        actors = actors or (still[-1] if still else None)
        level = count if actors is None else plan.strata.index(actors)
        depths = {
            stratum: number + (count if str(stratum.properties.get("above")).casefold() == "true" else -level)
            for number, stratum in enumerate(plan.strata)
        }
        self.moving = {s for s in plan.strata if _would_move(s) and self._can_move(s, depths[s])}
        behind = max((depths[s] for s in self.moving if depths[s] < 0), default=-math.inf)
        before = min((depths[s] for s in self.moving if depths[s] > 0), default=math.inf)
        apart = min(max(MAX_LAYER - 1 - max(map(abs, depths.values()), default=0), 0), _APART)
        self.of = {
            stratum: min(max(depth + apart * ((depth >= before) - (depth <= behind)), -MAX_LAYER), MAX_LAYER)
            for stratum, depth in depths.items()
        }

    def _can_move(self, stratum: Stratum, depth: int) -> bool:
        if depth == 0:
            fault = "the actors stand in it. Put its pictures in a layer of their own"
        elif stratum in self._marked:
            fault = "it has walls or land. For scenery, use tiles that have no collision"
        elif abs(depth) >= MAX_LAYER:
            fault = "too many layers lie between it and the actors. Merge some"
        elif max(map(abs, stratum.parallax)) > MOST_PARALLAX:
            fault = f"its parallax factor is over {MOST_PARALLAX}. Lower that"
        else:
            return True
        self._plan.notes.append(f"The layer {stratum.layer.name!r} moves with the map, as {fault}.")
        return False


def _would_move(stratum: Stratum) -> bool:
    layer = stratum.layer
    repeats = layer.type == "imagelayer" and (layer.repeat_x or layer.repeat_y)
    return stratum.visible and (stratum.parallax != (1, 1) or repeats)
