"""The sprites of a scene's props, of which some hide when a door opens or a crater cuts them."""

from __future__ import annotations

import numpy as np

from tickfolk.art.animator import Animator
from tickfolk.art.sprite import Sprite, SpriteGroup
from tickfolk.core import constants as core
from tickfolk.core import inputs
from tickfolk.space import constants as space
from tickfolk.space.grid.heights import HeightField
from tickfolk.view.collage import Collage
from tickfolk.view.scene import Prop, Scene


class PropSprites:
    def __init__(self, scene: Scene, animator: Animator, heights: HeightField | None) -> None:
        self._scene, self._animator, self._heights = scene, animator, heights
        self._gates: list[tuple[Sprite, int, int]] = []
        self._pieces: dict[int, tuple[SpriteGroup, int]] = {}  # the sprites that show those of a Collage
        self._torn: frozenset[int] = frozenset()
        for prop in scene._props:
            self._add(prop)

    def follow(self) -> None:
        """Call it when the world has changed."""
        for gate, column, row in self._gates:
            if gate.alive:
                gate.visible = self._scene.world.is_shut(column, row)
        if self._pieces and isinstance(ground := self._scene._ground, Collage):
            self._hide(ground.torn())

    def _hide(self, torn: frozenset[int]) -> None:
        for piece in () if torn is self._torn else torn ^ self._torn:
            group, place = self._pieces[piece]
            if (sprite := group[place]).alive:
                sprite.visible = piece not in torn
        self._torn = torn

    def _add(self, prop: Prop) -> None:
        """A prop on a door shows only while that is shut."""
        grid = self._scene.world.space
        for play in dict.fromkeys(prop.plays):
            xs, ys = np.array([p for p, name in zip(prop.points, prop.plays, strict=True) if name == play]).T
            group = self._animator.add_many(
                prop.look,
                play,
                xs,
                ys,
                random_phase=not prop.fixed,
                layer=prop.layer,
                team_color=prop.team_color,
            )
            self._pieces |= {piece: (group, i) for i, piece in enumerate(prop.pieces) if piece is not None}
            for i, cell in enumerate(prop.doors):
                if cell is not None and grid.land[cell[::-1]] == space.DOOR:
                    self._gates.append((group[i], *cell))
            if prop.fixed:
                continue
            if self._heights is not None:
                floors = np.array(
                    list(map(self._heights.surface, *(inputs.many_to_fixed(p).tolist() for p in (xs, ys))))
                )
                arrays = self._animator._sprites.table.arrays
                arrays["z"][group._live()] = arrays["floor"][group._live()] = floors / core.ONE
            if self._scene.world._simulation.space.side_view:
                continue
            columns = (xs // grid.cell).astype(np.int64).clip(0, grid.columns - 1)
            rows = (ys // grid.cell).astype(np.int64).clip(0, grid.rows - 1)
            for i in np.flatnonzero(grid.land[rows, columns] == space.DOOR).tolist():
                self._gates.append((group[i], int(columns[i]), int(rows[i])))
