"""Lets a person play any scene that has an actor who can be steered."""

from __future__ import annotations

import math
from functools import lru_cache
from typing import Any

from tickfolk import Actor, Controls, Kind, Pen, Scene, World
from tickfolk.templates.platformer.game import Game
from tickfolk.templates.widgets import GREEN, RED, Spot, draw_meter
from tickfolk.tools.viewer.director import Director

_BEHIND_ZOOM = 1.5


@lru_cache(1024)
def states_with(kind: Kind, move: str) -> list[dict[str, Any]]:
    return [state for state in kind.to_dict().get("states", {}).values() if state["move"] == move]


def steerable(world: World) -> Actor | None:
    """The first actor whose kind has the `steer` move."""
    for name, kind in world.kinds.items():
        if states_with(kind, "steer") and len(actors := world.actors(name)):
            return actors[0]
    return None


class Playable(Director):
    help = "WASD move   mouse aim   click fire   C camera"
    takes_input = True
    scripted = False

    def __init__(self, scene: Scene) -> None:
        super().__init__(scene)
        player = steerable(self.world)
        assert player is not None
        self.player = player
        self._full_health = player.health
        # Where the mouse lay when the keys last aimed; until it moves, they do.
        self._pointer: Spot | None = None
        self._usual_camera: tuple[float, float, float, Actor | None] | None = None

    def on_input(self, controls: Controls) -> None:
        if "c" in controls.pressed:
            self._switch_camera()
        if not self.player.alive:
            return
        across, down = controls.axis("a", "d"), controls.axis("w", "s")
        turn, tilt = controls.axis("left", "right"), controls.axis("down", "up")
        fire, use = controls.down("mouse1", "left ctrl", "right ctrl"), controls.down("space")
        if self._usual_camera is not None:
            self.player.control(forward=-down, turn=turn or across, tilt=tilt, fire=fire, use=use)
            return
        x, y = self.camera.to_world(*controls.pointer)
        aim = math.degrees(math.atan2(y - self.player.y, x - self.player.x))
        self._pointer = controls.pointer if turn or controls.pointer == self._pointer else None
        way = math.atan2(down, across) - math.radians(self.camera.projection.turn - self.camera.rotation)
        move = (math.cos(way), math.sin(way)) if across or down else (0, 0)
        self.player.control(
            move, turn=turn, tilt=tilt, aim=None if self._pointer else aim, fire=fire, use=use
        )

    def before_draw(self) -> None:
        if self._usual_camera is not None and not self.player.gone:
            self.camera.rotation = self.player.heading + 90 + self.camera.projection.turn

    def _switch_camera(self) -> None:
        """Between the scene's camera and one that follows the player and turns with him."""
        camera = self.camera
        if self._usual_camera is None:
            self._usual_camera = (camera.x, camera.y, camera.zoom, camera.follow)
            camera.follow, camera.zoom = self.player, _BEHIND_ZOOM
        else:
            camera.x, camera.y, camera.zoom, camera.follow = self._usual_camera
            camera.rotation, self._usual_camera = 0, None

    def draw(self, pen: Pen) -> None:
        _draw_health(pen, self.player, self._full_health)


class SidePlayable(Director, Game):
    """The platformer's keys and camera, for any scene that is seen from the side."""

    help = "arrows or WASD run and climb   Space jump   down and Space drop through   X fire"
    takes_input = True
    scripted = False

    def __init__(self, scene: Scene) -> None:
        player = steerable(scene.world)
        assert player is not None
        self.hero_kind, followed = player.kind, scene.camera.follow
        super().__init__(scene)
        self._leads_camera = followed in (None, player)  # unless the scene has it follow another
        self.camera.follow = None if self._leads_camera else followed

    def find_hero(self) -> None:
        if self.hero.gone:
            self.hero = steerable(self.world) or self.hero

    def before_draw(self) -> None:
        if self._leads_camera and not self.hero.gone:
            self.follower.follow(self.hero)

    def draw(self, pen: Pen) -> None:
        _draw_health(pen, self.hero, self.full_health)


def _draw_health(pen: Pen, player: Actor, full: float) -> None:
    health = 0 if player.gone else player.health
    draw_meter(pen, (12, 6), (204, 14), health / full, GREEN if health > 0.3 * full else RED)
    pen.text((224, 13), f"{health:.0f}", anchor=(0, 0.5))


class Roaming(Playable):
    """With nobody playing, the player runs from one spot to another."""

    scripted = True

    def script(self) -> None:
        if self.player.alive and self.world.tick % (3 * self.world.tick_rate) == 0:
            grid = self.world.space
            rows, columns = (~grid.blocked).nonzero()
            cell = int(self.world.random() * len(rows))
            self.player.go_to((columns[cell] + 0.5) * grid.cell, (rows[cell] + 0.5) * grid.cell)
