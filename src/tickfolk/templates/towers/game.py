"""Towers. Its rules are in the scene and the kinds. This turns the mouse and the keys into building and orders."""

import numpy as np

import tickfolk as tf
from tickfolk.templates.towers import ground, hud
from tickfolk.templates.towers.building import BUILDINGS, NO_GOLD, NO_ROOM, Builder
from tickfolk.templates.towers.fog import Fog
from tickfolk.templates.towers.ground import Cell
from tickfolk.templates.towers.squad import SOLDIERS, picked, send, squad
from tickfolk.templates.widgets import GOLD, Rgb, Spot

_PAN_PIXELS = 12  # a frame
_NOTE_TICKS = 100


class Game(tf.Game):
    help = (
        "1-4: build   |   X: sell   |   drag: select   |   Q: select all   |   right-click: move, or cancel   |   "
        "A and a click: attack-move   |   Space: next wave   |   arrows: pan"
    )
    uses_right_button = True

    def enter(self, scene: tf.Scene) -> None:
        super().enter(scene)
        self.builder, self.fog = Builder(self.world), Fog(self.view)
        self.tool: str | None = None  # a building, "sell" or "attack"; with none, the mouse selects
        self._selected: list[int] = []
        self._pointer: Spot | None = None
        self._box_from: Spot | None = None  # in the world, so that it stays put as the camera moves
        self._stroke: Cell | None = None  # the last cell of a drag that builds or sells
        self._note: tuple[int, hud.Note] | None = None  # with the tick at which it was made
        self._clicked = False
        self._refusal: str | None = None  # of the building in hand, where the pointer is
        self._ghosts = {
            kind: self.view.animator.add(scene.looks_of(kind)[0], opacity=0.75, layer=3, visible=False)
            for kind in BUILDINGS
        }

    @property
    def selected(self) -> tf.Group:
        soldiers = squad(self.world)
        return soldiers[np.isin(soldiers.id, self._selected)]

    def on_input(self, controls: tf.Controls) -> None:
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
                self.order(self.selected, *ground.under(self.view, pointer), fighting=False)
            else:
                self._obey(hud.KEYS.get(key.strip("[]")))
        if self._stroke is not None:
            self._drag_to(ground.cell_under(self.view, pointer))
        if "mouse1" not in controls.held:
            if self._box_from is not None:
                kept = self._selected if controls.down("left shift", "right shift") else []
                self._selected = kept + picked(self.world, self.camera, self._box_from, pointer)
            self._box_from = self._stroke = None

    def build(self, kind: str, cell: Cell) -> str | None:
        """Returns the reason if it is refused."""
        refusal = self.builder.build(kind, cell)
        if refusal not in (None, NO_ROOM):
            self._say(*self.builder.middle(cell), refusal, hud.BAD)
        self._clicked = refusal is None
        return refusal

    def order(self, soldiers: tf.Group, x: float, y: float, fighting: bool) -> None:
        if len(soldiers):
            self._selected = soldiers.id.tolist()
            send(soldiers, x, y, fighting)
            self._say(x, y, *(("Attack", GOLD) if fighting else ("Move", hud.GOOD)))

    def after_restore(self) -> None:
        self._note = self._box_from = self._stroke = None
        self.fog.forget()

    def before_draw(self) -> None:
        self.fog.update(at_once=self._clicked)
        self._clicked = False
        for kind, ghost in self._ghosts.items():
            ghost.visible = False
            if kind == self.tool and self._pointer is not None and not hud.on_bar(self._pointer):
                cell = ground.cell_under(self.view, self._pointer)
                self._refusal = self.builder.refusal(kind, cell, self.fog.seen)
                ghost.x, ghost.y, ghost.z = ground.lifted(self.world.space, *self.builder.middle(cell))
                ghost.visible = self._refusal is None

    def draw(self, pen: tf.Pen) -> None:
        camera, pointer = self.camera, self._pointer
        self.fog.draw(pen)
        hud.draw_selected(pen, camera, self.selected)
        if pointer is not None and not hud.on_bar(pointer):
            self._draw_tool(pen, pointer)
        if self._note is not None and self.world.tick - self._note[0] < _NOTE_TICKS:
            hud.draw_note(pen, camera, self._note[1])
        hud.draw_bar(pen, camera.size, self.world, self.builder.offers, self.tool, pointer)

    def _draw_tool(self, pen: tf.Pen, pointer: Spot) -> None:
        camera, builder, cell = self.camera, self.builder, ground.cell_under(self.view, pointer)
        at = ground.lifted(self.world.space, *builder.middle(cell))
        if self.tool in BUILDINGS:
            refusal = self._refusal
            routes = builder.survey(None if refusal else cell)
            hud.draw_routes(pen, camera, self.world.space, routes)
            hud.draw_site(pen, camera, at, builder.offers[self.tool].reach, refusal)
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
            self.order(self.selected, *ground.under(self.view, pointer), fighting=True)
            self.tool = None
        else:
            cell = ground.cell_under(self.view, pointer)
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

    def _pan(self, across: int, down: int) -> None:
        camera, grid = self.camera, self.world.space
        if across or down:
            camera.x = min(max(camera.x + across * _PAN_PIXELS / camera.zoom, 0), grid.width)
            camera.y = min(max(camera.y + down * _PAN_PIXELS / camera.zoom, 0), grid.height)

    def _say(self, x: float, y: float, words: str, color: Rgb) -> None:
        self._note = self.world.tick, hud.Note(ground.lifted(self.world.space, x, y), words, color)
