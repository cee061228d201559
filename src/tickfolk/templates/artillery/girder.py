"""The girder, a weapon that adds land."""

import math

from tickfolk import Actor, Scene
from tickfolk.templates.artillery.weapons import GIRDER, MINE, middle
from tickfolk.templates.widgets import Spot

REACH = 150


class Girder:
    """It has a picture for each slant, which is also its shape."""

    def __init__(self, scene: Scene, slant: int = 0) -> None:
        look = scene.looks_of("girder")[0]
        picture = look.image(slant % len(look.frames))
        self._world, self.slant, self.picture = scene.world, slant, picture.crop(picture.getbbox())

    def corner(self, at: Spot) -> tuple[int, int]:
        return round(at[0]) - self.picture.width // 2, round(at[1]) - self.picture.height // 2

    def refusal(self, puffin: Actor, at: Spot) -> str | None:
        if math.dist(at, middle(puffin)) > REACH:
            return "Too far"
        left, top = self.corner(at)
        for body in (*self._world.actors("puffin"), *self._world.actors(MINE.kind)):
            x, y, width, height = body.box
            if self.picture.crop((x - left, y - top, x - left + width, y - top + height)).getbbox():
                return "In the way"
        return None

    def lay(self, puffin: Actor, at: Spot) -> None:
        """Nothing changes if it is refused. A puffin lays one in a turn, however often this is asked in a tick."""
        numbers = self._world.vars
        if numbers.get("girder_turn") != numbers["turn"] and self.refusal(puffin, at) is None:
            self._world.space.add(*self.corner(at), image=self.picture)
            numbers["girder_turn"] = numbers["turn"]
            puffin.signal(GIRDER.name)
