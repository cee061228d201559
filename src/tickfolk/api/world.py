"""The World and the Scene as games meet them: they also know stock names and files."""

from __future__ import annotations

from collections.abc import Mapping
from os import PathLike
from pathlib import Path
from typing import Any

from tickfolk.art import colors
from tickfolk.sim import world
from tickfolk.sim.kind import Kind
from tickfolk.view import scene
from tickfolk.view.camera import Camera


class World(world.World):
    """Actors in a space, advancing in whole ticks. A kind is a `Kind`, a stock kind's name, or a file's path.

    Equal kinds, space, seed and commands give the same state and events on any machine.
    """

    @staticmethod
    def _kind(kind: Any) -> Kind:
        if not isinstance(kind, str | PathLike):
            return world.World._kind(kind)
        from tickfolk.formats.kind_file import load_kind

        return load_kind(kind if isinstance(kind, str) else Path(kind))


class Scene(scene.Scene):
    """A world with the looks that show it.

    `looks` maps a kind's name to a look, to several that its actors share out, or to None for no picture. A
    stock kind that it leaves out wears its stock look.
    """

    def __init__(
        self,
        world: world.World,
        looks: Mapping[str, scene.Looks] | None = None,
        *,
        camera: Camera | None = None,
        team_colors: Mapping[str, colors.Color] | None = None,
    ) -> None:
        from tickfolk.formats.catalog import usual_looks

        super().__init__(world, looks, camera=camera, team_colors=team_colors)
        self._usual_looks = usual_looks
