"""The `towers` demo. Its rules are all in its scene and kinds: this only passes on the mouse and the keys."""

from __future__ import annotations

import math

import numpy as np

from tickfolk import Group, Scene
from tickfolk.tools.demos import towers_hud as hud
from tickfolk.tools.demos import towers_script as script
from tickfolk.tools.demos.hud import GOLD
from tickfolk.tools.demos.towers_building import BUILDINGS, NO_GOLD, NO_ROOM, Builder, Cell
from tickfolk.tools.demos.towers_fog import Fog
from tickfolk.tools.demos.towers_squad import SOLDIERS, send, squad
from tickfolk.tools.viewer.director import Director, InputState
from tickfolk.tools.viewer.overlay import Pen, Spot

_DRAG_PIXELS = 5  # a click that moves farther draws a box
_PICK_REACH = 20  # round a click, in the world's units
_PAN_PIXELS = 12  # a frame
_NOTE_TICKS = 100


class Towers(Director):
    help = (
        "1-4: build   |   X: sell   |   drag: select   |   Q: select all   |   right-click: move, or cancel   |   "
        "A and a click: attack-move   |   Space: next wave   |   arrows: pan"
    )
    seconds = 45
    takes_input = True
    takes_right_button = True
    waits = True
    plays_itself = False

    def __init__(self, scene: Scene) -> None:
        super().__init__(scene)
        self.builder, self.fog = Builder(self.world), Fog(self.view)
        self.tool: str | None = None  # a building, "sell" or "attack"; with none, the mouse selects
        self._icons = hud.icons()
        self._selected: list[int] = []
        self._pointer: Spot | None = None
        self._box_from: Spot | None = None  # in the world, so that it stays put as the camera moves
        self._stroke: Cell | None = None  # the last cell of a drag that builds or sells
        self._note: tuple[int, hud.Note] | None = None  # with the tick at which it was made
        self._clicked = False

    @property
    def selected(self) -> Group:
        soldiers = squad(self.world)
        return soldiers[np.isin(soldiers.id, self._selected)]

    def play(self, controls: InputState) -> None:
        self._pointer = pointer = controls.pointer
        self._pan(controls.axis("left", "right"), controls.axis("up", "down"))
        if self.world.vars["outcome"]:
            self.tool = self._box_from = None
            return
        for key in controls.pressed:
            if key == "mouse1" and hud.on_bar(pointer):
                self._obey(hud.button_at(pointer, self.camera.size))
            elif key == "mouse1":
                self._press(pointer)
            elif key == "mouse3" and self.tool is not None:
                self.tool = None
            elif key == "mouse3":
                self.order(self.selected, *self._ground(pointer), fighting=False)
            else:
                self._obey(hud.KEYS.get(key.strip("[]")))
        if self._stroke is not None:
            self._drag_to(self._cell(pointer))
        if "mouse1" not in controls.held:
            if self._box_from is not None:
                self._select(pointer, adding=controls.down("left shift", "right shift"))
            self._box_from = self._stroke = None

    def script(self) -> None:
        if self.world.vars["outcome"]:
            return
        wait = -self.world.tick % script.THINK_TICKS
        if wait == script.LOOK_TICKS:
            script.look_ahead(self.world, self.builder)
        elif wait == 0:
            script.think(self.world, self.builder, self)

    def build(self, kind: str, cell: Cell) -> str | None:
        """Returns the reason if it is refused."""
        refusal = self.builder.build(kind, cell)
        if refusal not in (None, NO_ROOM):
            self._say(*self.builder.middle(cell), refusal, hud.BAD)
        self._clicked = refusal is None
        return refusal

    def order(self, soldiers: Group, x: float, y: float, fighting: bool) -> None:
        if len(soldiers):
            self._selected = soldiers.id.tolist()
            send(soldiers, x, y, fighting)
            self._say(x, y, *(("Attack", GOLD) if fighting else ("Move", hud.GOOD)))

    def rewound(self) -> None:
        self._note = self._box_from = self._stroke = None
        self.fog.forget()

    def aim_camera(self) -> None:
        self.fog.update(at_once=self._clicked)
        self._clicked = False

    def draw(self, pen: Pen) -> None:
        camera, pointer = self.camera, self._pointer
        self.fog.draw(pen)
        hud.draw_selected(pen, camera, self.selected)
        if pointer is not None and not hud.on_bar(pointer):
            self._draw_tool(pen, pointer)
        if self._note is not None and self.world.tick - self._note[0] < _NOTE_TICKS:
            hud.draw_note(pen, camera, self._note[1])
        hud.draw_bar(pen, camera.size, self.world, self.builder.offers, self.tool, pointer)

    def _draw_tool(self, pen: Pen, pointer: Spot) -> None:
        camera, builder, cell = self.camera, self.builder, self._cell(pointer)
        at = (*builder.middle(cell), self._height(*builder.middle(cell)))
        if self.tool in BUILDINGS:
            refusal = builder.refusal(self.tool, cell, self.fog.seen)
            routes = builder.survey(None if refusal else cell)
            hud.draw_routes(pen, camera, routes, self._height)
            hud.draw_site(pen, camera, at, self._icons[self.tool], builder.offers[self.tool].reach, refusal)
            self._note = None if refusal else self._note
        elif self.tool == "attack":
            hud.draw_sights(pen, pointer)
        elif self._box_from is not None:
            hud.draw_box(pen, camera.to_screen(*self._box_from), pointer)
        else:
            hud.draw_pointed_at(pen, camera, at, builder.building_at(cell), selling=self.tool == "sell")

    def _obey(self, command: str | None) -> None:
        if command in SOLDIERS:
            (castle,) = self.world.actors("castle")
            castle.signal(f"hire_{command}")
            if self.world.vars["gold"] < self.world.vars[f"{command}_cost"]:
                self._say(castle.x, castle.y, NO_GOLD, hud.BAD)
        elif command == "wave":
            if self.world.tick:  # or else it is the "any key" that begins the game
                self.world.actors("warband").signal("hurry")
        elif command == "all":
            self.tool, self._selected = None, squad(self.world).id.tolist()
        elif command is not None:
            self.tool, self._box_from, self._stroke = None if self.tool == command else command, None, None
            if command == "attack" and not len(self.selected):
                self._selected = squad(self.world).id.tolist()

    def _press(self, pointer: Spot) -> None:
        if self.tool is None:
            self._box_from = self.camera.to_world(*pointer)
        elif self.tool == "attack":
            self.order(self.selected, *self._ground(pointer), fighting=True)
            self.tool = None
        else:
            cell = self._cell(pointer)
            self._use_tool(cell)
            self._stroke = cell if self.tool in ("wall_block", "sell") else None

    def _drag_to(self, goal: Cell) -> None:
        """Through every cell on the way, however fast the mouse went."""
        assert self._stroke is not None
        (column, row), across, down = self._stroke, goal[0] - self._stroke[0], goal[1] - self._stroke[1]
        steps = max(abs(across), abs(down))
        for step in range(1, steps + 1):
            self._use_tool((column + round(across * step / steps), row + round(down * step / steps)))
        self._stroke = None if self.tool is None else goal

    def _use_tool(self, cell: Cell) -> None:
        if self.tool == "sell":
            self.builder.sell(cell)
        elif self.tool in BUILDINGS:
            self.build(self.tool, cell)

    def _select(self, pointer: Spot, adding: bool) -> None:
        """By where their bodies show, which on a plateau is above their cells."""
        assert self._box_from is not None
        camera, soldiers = self.camera, squad(self.world)
        start = camera.to_screen(*self._box_from)
        spots = np.column_stack(camera.to_screen(soldiers.x, soldiers.y, soldiers.z + 10))
        if math.dist(start, pointer) > _DRAG_PIXELS:
            low, high = np.sort([start, pointer], axis=0) + np.array([[-8], [8]]) * camera.zoom
            picked = soldiers.id[((low <= spots) & (spots <= high)).all(axis=1)]
        else:
            away = np.hypot(*(spots - pointer).T)
            nearest = np.argsort(away)[:1]
            picked = soldiers.id[nearest[away[nearest] <= _PICK_REACH * camera.zoom]]
        self._selected = [*self._selected * adding, *picked.tolist()]

    def _pan(self, across: int, down: int) -> None:
        camera, grid = self.camera, self.world.space
        if across or down:
            camera.x = min(max(camera.x + across * _PAN_PIXELS / camera.zoom, 0), grid.width)
            camera.y = min(max(camera.y + down * _PAN_PIXELS / camera.zoom, 0), grid.height)

    def _say(self, x: float, y: float, words: str, color: hud.Color) -> None:
        self._note = self.world.tick, hud.Note((x, y, self._height(x, y)), words, color)

    def _height(self, x: float, y: float) -> float:
        grid = self.world.space
        column, row = int(x // grid.cell), int(y // grid.cell)
        inside = 0 <= column < grid.columns and 0 <= row < grid.rows
        return float(grid.heights[row, column] * grid.level) if inside else 0

    def _ground(self, pointer: Spot) -> Spot:
        """The point of the map that shows at a pixel. High ground shows above where it lies."""
        grid, (x, y) = self.world.space, self.camera.to_world(*pointer)
        y += self._height(x, y + self._height(x, y + grid.heights.max() * grid.level))
        return min(max(x, 0), grid.width - 1), min(max(y, 0), grid.height - 1)

    def _cell(self, pointer: Spot) -> Cell:
        x, y = self._ground(pointer)
        return int(x // self.world.space.cell), int(y // self.world.space.cell)
