"""The `hunters` demo: winning and losing, what is drawn over the maze, and a scripted player."""

from __future__ import annotations

import math

import numpy as np

from tickfolk import Actor, Controls, Event, Events, Navigator, Pen, Scene
from tickfolk.templates.widgets import draw_outcome
from tickfolk.tools.demos.playable import Playable

_ROUTES = [(255, 110, 90), (255, 190, 70), (220, 130, 255), (110, 220, 255)]
_NODE, _TARGET_NODE = (88, 80, 72), (255, 240, 120)
_DOOR = 3  # its code in `grid.land`
_GUN_PATIENCE = 5  # seconds that the scripted player waits at the gun with nothing to shoot
_TAP_TICKS = 8  # between his shots
_DODGE_TICKS = 22  # between his changes of direction


class Hunters(Playable):
    help = "WASD move   mouse aim   click fire   C camera   G gates"
    seconds = 30
    waits = True

    def __init__(self, scene: Scene) -> None:
        super().__init__(scene)
        self.hunters = self.world.actors("hunter")
        self.turret = self.world.actors("turret")[0]
        self.outcome: str | None = None
        self._colors = dict(zip(self.hunters, _ROUTES, strict=True))
        self._navigator = Navigator(self.world.space, waypoints=self.world.waypoints)
        self._gates = np.argwhere(self.world.space.land == _DOOR)[:, ::-1].tolist()
        self._rest_heading = self.turret.heading

    def after_tick(self, events: Events[Event]) -> None:
        if self.outcome is None and (outcome := self._judge()):
            self.outcome = outcome
            if not self.player.gone:
                self.player.do({"event": outcome})  # for the scene's sound

    def _judge(self) -> str | None:
        return "lose" if not self.player.alive else None if len(self.hunters) else "win"

    def after_restore(self) -> None:
        self.outcome = self._judge()
        for gate in self._gates:
            (self._navigator.shut if self.world.is_shut(*gate) else self._navigator.open)(*gate)

    def on_input(self, controls: Controls) -> None:
        super().on_input(controls)
        if "g" in controls.pressed:
            for gate in self._gates:
                shut = self.world.is_shut(*gate)
                for level in (self.world, self._navigator):
                    (level.open if shut else level.shut)(*gate)

    def script(self) -> None:
        """Make for the cannon and hold it while hunters come; then go after the rest, sidestepping their shots."""
        player, tick = self.player, self.world.tick
        if self.outcome is not None:
            player.control()
            return
        hunters = self.world.near(player.x, player.y, 10_000, "hunter")
        seen = next((h for h in hunters if self._navigator.sees((player.x, player.y), (h.x, h.y))), None)
        if player.action == "sit":
            self._work_the_gun(seen)
        elif seen is not None:
            aim = _bearing(player, seen)
            side = math.radians(aim + (90 if tick // _DODGE_TICKS % 2 else -90))
            sidestep = (round(math.cos(side), 2), round(math.sin(side), 2))
            player.control(sidestep, aim=aim, fire=tick % _TAP_TICKS == 0)
        else:
            player.control()
            goal = hunters[0] if "gun until" in player.vars else self.turret
            player.go_to(goal.x, goal.y)

    def _work_the_gun(self, seen: Actor | None) -> None:
        tick = self.world.tick
        if "gun until" not in self.player.vars:
            self.player.vars["gun until"] = tick + _GUN_PATIENCE * self.world.tick_rate
        if seen is None:
            self.player.control(use=tick > self.player.vars["gun until"])
            return
        aim = _bearing(self.turret, seen)
        aimed = _apart(aim, self.turret.heading) < 1
        self.player.control(
            aim=aim, fire=aimed and tick % _TAP_TICKS == 0, use=_apart(aim, self._rest_heading) > 30
        )

    def draw(self, pen: Pen) -> None:
        to_screen = self.camera.to_screen
        nodes = self.world.waypoints.points if self.world.waypoints else np.zeros((0, 2))
        for node in nodes:
            pen.circle(to_screen(*node), 2, _NODE, 0)
        target = self._navigator.target_node((self.player.x, self.player.y)) if self.player.alive else None
        if target is not None:
            pen.circle(to_screen(*nodes[target]), 9, _TARGET_NODE, 2)
        for hunter in self.hunters:
            color = self._colors[hunter]
            x, y = to_screen(hunter.x, hunter.y)
            if len(route := hunter.route):
                pen.line([(x, y), *(to_screen(*point) for point in route)], color, 2)
        super().draw(pen)
        width, _ = self.camera.size
        pen.text(
            (width - 12, 13), f"{len(self.hunters)} of {len(self._colors)} hunters left", anchor=(1, 0.5)
        )
        if self.player.action == "sit":
            self._draw_sights(pen)
        if self.outcome is not None:
            words = "The keep is yours!" if self.outcome == "win" else "The hunters got you."
            fallen = f"{len(self._colors) - len(self.hunters)} of {len(self._colors)} hunters down"
            draw_outcome(
                pen, self.camera.size, words, _TARGET_NODE, fallen, to_screen(self.player.x, self.player.y)
            )

    def _draw_sights(self, pen: Pen) -> None:
        gun = self.turret
        dx, dy = math.cos(math.radians(gun.heading)), math.sin(math.radians(gun.heading))
        for reach in range(48, 240, 24):
            height = gun.z + 10 + reach * math.tan(math.radians(gun.tilt))
            if height > 0:
                pen.circle(
                    self.camera.to_screen(gun.x + dx * reach, gun.y + dy * reach, height), 2, _TARGET_NODE, 0
                )
        words = f"Cannon: mouse or arrows aim, click fires, Space leaves.   Tilt {gun.tilt:.0f}"
        pen.text((self.camera.size[0] / 2, 13), words, anchor=(0.5, 0.5))


def _bearing(start: Actor, end: Actor) -> float:
    """Rounded, so that the script does not depend on the last bit of a machine's arc tangent."""
    return round(math.degrees(math.atan2(end.y - start.y, end.x - start.x)), 2)


def _apart(heading: float, other: float) -> float:
    return abs((heading - other + 180) % 360 - 180)
