"""The Scene as games meet it: it also knows the stock looks."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from tickfolk.api.world import World as PublicWorld
from tickfolk.art import colors
from tickfolk.sim.handles.world import World
from tickfolk.view import scene
from tickfolk.view.camera import Camera


class Scene(scene.Scene):
    """A world with the looks that show it.

    `looks` maps a kind's name to a look, to several that its actors share out, or to None for no picture. A
    stock kind that it leaves out wears its stock look.

    `cosmetics` has the keys of a scene file's [cosmetics], and may hold looks.
    """

    world: PublicWorld

    def __init__(
        self,
        world: World,
        looks: Mapping[str, scene.Looks] | None = None,
        *,
        camera: Camera | None = None,
        team_colors: Mapping[str, colors.Color] | None = None,
        cosmetics: Mapping[str, Any] | None = None,
    ) -> None:
        from tickfolk.formats.catalog import usual_looks

        super().__init__(world, looks, camera=camera, team_colors=team_colors)
        self._usual_looks = usual_looks
        if cosmetics is not None:
            from tickfolk.formats.scenes.cosmetics import from_python

            self._cosmetics = from_python(cosmetics, world.tick_rate)
