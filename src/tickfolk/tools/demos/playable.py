"""Lets a person play any scene that has an actor who can be steered."""

from __future__ import annotations

import math

from tickfolk.core import rng
from tickfolk.sim.handles.actor import Actor
from tickfolk.sim.handles.world import World
from tickfolk.sim.schema.moves import Steer
from tickfolk.tools.viewer.director import Director, InputState
from tickfolk.tools.viewer.overlay import INK, Pen, Spot
from tickfolk.view.scene import Scene

_HEALTHY, _HURT = (110, 206, 96), (232, 72, 64)
_BEHIND_ZOOM = 1.5


def steerable(world: World) -> Actor | None:
    """The first actor whose kind has the `steer` move."""
    for compiled in world._simulation.compiler.kinds:
        steers = any(isinstance(state, Steer) for state in compiled.kind._definition.states.values())
        if steers and len(actors := world.actors(compiled.kind.name)):
            return actors[0]
    return None


class Playable(Director):
    help = "WASD move   mouse aim   click fire   C camera"
    takes_input = True
    plays_itself = False

    def __init__(self, scene: Scene) -> None:
        super().__init__(scene)
        player = steerable(self.world)
        assert player is not None
        self.player = player
        self._full_health = player.health
        # Where the mouse lay when the keys last aimed; until it moves, they do.
        self._pointer: Spot | None = None
        self._usual_camera: tuple[float, float, float, Actor | None] | None = None

    def play(self, controls: InputState) -> None:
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
        way = math.atan2(down, across) - math.radians(self.camera._turn())
        move = (math.cos(way), math.sin(way)) if across or down else (0, 0)
        self.player.control(
            move, turn=turn, tilt=tilt, aim=None if self._pointer else aim, fire=fire, use=use
        )

    def aim_camera(self) -> None:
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
        health = 0 if self.player.gone else self.player.health
        share = min(health / self._full_health, 1)
        pen.box(12, 6, 204, 14, INK)
        pen.box(14, 8, 200 * share, 10, _HEALTHY if share > 0.3 else _HURT)
        pen.text((224, 13), f"{health:.0f}", anchor=(0, 0.5))


class Roaming(Playable):
    """With nobody playing, the player runs from one spot to another."""

    plays_itself = True

    def script(self) -> None:
        if self.player.alive and self.world.tick % (3 * self.world.tick_rate) == 0:
            grid, stream = self.world.space, rng.stream(self.world.seed, self.world.tick)
            rows, columns = (~grid.blocked).nonzero()
            cell = rng.below(stream, len(rows))
            self.player.go_to((columns[cell] + 0.5) * grid.cell, (rows[cell] + 0.5) * grid.cell)
