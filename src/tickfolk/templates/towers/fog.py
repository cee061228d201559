"""The fog of war: a soft shade over what the realm does not see, and no raiders under it."""

import numpy as np
from PIL import Image, ImageFilter

from tickfolk import Pen, View
from tickfolk.templates.towers.building import TEAM

_COLOR, _DEPTH = (14, 16, 38), 150
_FINE = 4  # pixels of the picture along a cell
_LOOK_TICKS = 6  # between looks at the world
_FADE = 12  # of the depth, in a tick


class Fog:
    def __init__(self, view: View) -> None:
        self._view, self._world = view, view.world
        self.forget()

    def forget(self) -> None:
        """For a world that was restored."""
        self._looked = self._faded = self._world.tick
        self.seen = self._world.visible(TEAM, self._world.vars["sight"])
        self._shade = _DEPTH * ~self.seen
        self._picture = self._painted()

    def update(self, at_once: bool) -> None:
        """Call before each frame is drawn."""
        world = self._world
        if at_once or abs(world.tick - self._looked) >= _LOOK_TICKS:
            self.seen, self._looked = world.visible(TEAM, world.vars["sight"]), world.tick
        most, self._faded = _FADE * max(world.tick - self._faded, 1), world.tick
        change = (_DEPTH * ~self.seen - self._shade).clip(-most, most)
        if change.any():
            self._shade += change
            self._picture = self._painted()
        self._hide_raiders()

    def draw(self, pen: Pen) -> None:
        camera, grid = self._view.camera, self._world.space
        pen.image(*camera.to_screen(0, 0), grid.width * camera.zoom, grid.height * camera.zoom, self._picture)

    def _hide_raiders(self) -> None:
        raiders = self._view.sprites(self._world.actors(team="raiders"))
        columns, rows = (np.array([raiders.x, raiders.y]) // self._world.space.cell).astype(np.int64)
        raiders.visible = self.seen[rows.clip(0, len(self.seen) - 1), columns.clip(0, self.seen.shape[1] - 1)]

    def _painted(self) -> Image.Image:
        cells = Image.fromarray(self._shade.astype(np.uint8))
        fine = cells.resize((cells.width * _FINE, cells.height * _FINE), Image.Resampling.NEAREST)
        picture = Image.new("RGBA", fine.size, _COLOR)
        picture.putalpha(fine.filter(ImageFilter.GaussianBlur(_FINE * 0.7)))
        return picture
