"""What shows a Tiled map: ground for the lowest layers that fit the grid, and sprites for everything else."""

from __future__ import annotations

from collections.abc import Container

import numpy as np

from tickfolk.art import colors
from tickfolk.core.inputs import Ints
from tickfolk.formats.film import USUAL_MS
from tickfolk.formats.tiled.depths import Depths
from tickfolk.formats.tiled.placing import Placing
from tickfolk.formats.tiled.plan import Plan, Stratum, Tint
from tickfolk.formats.tiled.walls import DOOR, tile_lands
from tickfolk.view.stacked_ground import Reel, StackedGround


class Scenery(Placing):
    def __init__(self, plan: Plan, depths: Depths, skipped: Container[int]) -> None:
        super().__init__(plan, depths, skipped)
        self._flat: list[tuple[Ints, Tint]] = []
        doors = np.zeros(plan.shape, bool)  # these hide, so they and what lies on them are sprites
        is_open = True  # whether the ground can take another layer
        for stratum in (stratum for stratum in plan.strata if stratum.visible):
            depth, moves = depths.of[stratum], stratum in depths.moving
            if is_open and stratum.layer.type == "tilelayer" and depth < 0 and not moves:
                gids = plan.gids(stratum.layer)
                if self._lies_flat(stratum, gids):
                    doors |= tile_lands(plan, stratum, gids) == DOOR
                    self._flat.append((gids * ~doors, stratum.tint))
                    self.props += self.props_of(stratum, self._tiles(stratum, gids * doors))
                    continue
            self.props += (props := self.props_of(stratum, self.placed(stratum)))
            if is_open and not self._flat and moves and depth < 0:
                self.ground_layer = depth + 1
            elif props:
                is_open = False

    def ground(self, background: colors.Rgb) -> StackedGround:
        plan, (width, height) = self._plan, self._plan.tile
        reels: list[Reel] = [[(np.zeros((height, width, 4), np.uint8), USUAL_MS)]]
        stacks, index = np.zeros((1, 1), np.int64), np.zeros(plan.shape, np.int64)
        for gids, tint in self._flat:
            used, places = np.unique(gids, return_inverse=True)
            pairs, index = np.unique(index * len(used) + places.reshape(plan.shape), return_inverse=True)
            self._allow(len(pairs) * width * height)
            index = index.reshape(plan.shape).astype(np.int64)
            stacks = np.column_stack([stacks[pairs // len(used)], len(reels) + pairs % len(used)])
            reels += [self._reel(gid, tint) if gid else reels[0] for gid in used.tolist()]
        size = (plan.shape[1] * plan.cell, plan.shape[0] * plan.cell)
        return StackedGround(reels, stacks, index, size, background)

    def _lies_flat(self, stratum: Stratum, gids: Ints) -> bool:
        plan, tiles = self._plan, self._plan.tiles
        shown = [step for gid in np.unique(gids[gids != 0]).tolist() for step, _ in tiles.steps(gid)]
        return not (plan.isometric or any(stratum.offset)) and all(
            tiles.picture(gid).shape[1::-1] == plan.tile and not any(tiles.find(gid)[0].offset)
            for gid in shown
        )
