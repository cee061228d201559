"""The `infantry` demo: both sides keep sending men to the bridge and along the beach."""

from __future__ import annotations

from tickfolk import Controls, Scene
from tickfolk.tools.viewer.director import Director

# Each column of men: its team, and in cells, where it comes from and where it is sent.
_COLUMNS = (
    ("blue", (4, 11.5), (24, 10)),
    ("red", (28, 10.3), (9, 11.5)),
    ("blue", (10.5, 23.5), (24, 21.5)),
    ("red", (27, 21), (11, 23.5)),
)
_SQUAD = 8  # the most that a column has at once
_ORDER_TICKS = 12
_RELIEF_TICKS = 72
_FLAMER_ONE_IN = 3
_SPREAD = 64  # places, each way, in the two cells round a point
_CAUSES = {"1": "shot", "2": "blast", "3": "explode", "4": "burn", "5": "shock"}
_REACH_CELLS = 1.5


class Battle(Director):
    help = "at the pointer: 1 shoot   2 blast   3 explode   4 burn   5 shock   6 web"
    seconds = 14

    def __init__(self, scene: Scene) -> None:
        super().__init__(scene)
        self._squads = [
            [man for man in self.world.actors(team=team) if man.z == self._height(*start)]
            for team, start, _ in _COLUMNS
        ]

    def _height(self, column: float, row: float) -> float:
        return float(self.world.space.heights[int(row), int(column)] * self.world.space.level)

    def before_tick(self) -> None:
        for squad, (team, start, goal) in zip(self._squads, _COLUMNS, strict=True):
            if self.world.tick % _ORDER_TICKS:
                break
            squad[:] = [man for man in squad if man.alive]
            if self.world.tick % _RELIEF_TICKS == 0 and len(squad) < _SQUAD:
                kind = "soldier" if self._draw(_FLAMER_ONE_IN) else "flamer"
                squad.append(self.world.spawn(kind, *self._near(start), team=team))
            for man in squad:
                if man.target is not None:
                    man.release()
                elif man.velocity == (0, 0):
                    man.go_to(*self._near(goal))

    def _draw(self, bound: int) -> int:
        return int(self.world.random() * bound)

    def _near(self, cells: tuple[float, float]) -> tuple[float, float]:
        x, y = ((part - 1 + 2 * self._draw(_SPREAD) / _SPREAD) * self.world.space.cell for part in cells)
        return x, y

    def on_input(self, controls: Controls) -> None:
        reach = _REACH_CELLS * self.world.space.cell * self.camera.projection.scale_x * self.camera.zoom
        for key in controls.pressed:
            for man in (man for squad in self._squads for man in squad if man.alive):
                x, y = self.camera.to_screen(man.x, man.y, man.z)
                if (x - controls.pointer[0]) ** 2 + (y - controls.pointer[1]) ** 2 > reach**2:
                    continue
                if key in _CAUSES:
                    man.hurt(man.health, cause=_CAUSES[key])
                elif key == "6":
                    man.signal("web")
