"""Paints a scene through its camera: its layers move by their parallax, and its sky and ground lie among them."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np

from tickfolk.art import constants as art
from tickfolk.art.animator import Animator
from tickfolk.art.attributes import layer_of
from tickfolk.core import inputs
from tickfolk.core.errors import TickfolkError
from tickfolk.core.limits import MAX_COORDINATE
from tickfolk.view import constants as view
from tickfolk.view.camera import Matrix
from tickfolk.view.cosmetics import AMOUNT, FIGURES
from tickfolk.view.painter import Painter
from tickfolk.view.plane import Sheet
from tickfolk.view.scene import MOST_PARALLAX, Scene


class ScenePainter(Painter):
    """`follow` brings the sprites up to date, and returns the milliseconds that have been shown."""

    def __init__(self, scene: Scene, animator: Animator, follow: Callable[[], int]) -> None:
        super().__init__(animator)
        self._scene, self._follow = scene, follow
        self._sheets = {"sky": Sheet(True), "ground": Sheet(False), "both": Sheet(True)}
        self._ms = 0
        self._is_warm = False
        self._learn_looks()

    def prepare(
        self, width: int, height: int, lowest: int = -art.MAX_LAYER, highest: int = art.MAX_LAYER
    ) -> None:
        self._ms = self._follow()
        self.lay_out(width, height, lowest, highest)

    def lay_out(
        self, width: int, height: int, lowest: int = -art.MAX_LAYER, highest: int = art.MAX_LAYER
    ) -> None:
        """The same with the sprites as they are."""
        self._scene.camera.size = width, height
        self.matrix = self._scene.camera._matrix()
        self._shift_layers(width, height)
        self._layers = range(lowest, highest + 1)
        super().prepare(width, height, lowest, highest)

    def sheets(self, others: Sequence[int] = ()) -> list[tuple[int, Sheet]]:
        scene, ground = self._scene, self._scene._ground
        if ground is None:
            return []
        ground.set_time(self._ms)
        laid = [
            (layer, name, (plane, self._matrix_of(layer)))
            for name, plane in (("sky", ground.sky), ("ground", ground))
            if (layer := layer_of(getattr(scene, f"{name}_layer"), f"The scene's {name}_layer"))
            in self._layers
        ]
        laid.sort(key=lambda each: each[0])
        keys = [(layer + view.LAYER_ZERO) << view.LAYER_SHIFT for layer, _, _ in laid]
        groups = [(key, name, [plane]) for key, (_, name, plane) in zip(keys, laid, strict=True)]
        if [name for _, name, _ in laid] == ["sky", "ground"]:
            first, second = self.places(keys)
            if first == second and not any(keys[0] <= key < keys[1] for key in others):
                groups = [(keys[0], "both", [plane for _, _, plane in laid])]
        for _, name, planes in groups:
            self._sheets[name].show(planes, *scene.camera.size)
        return [(key, self._sheets[name]) for key, name, _ in groups]

    def warm_up(self) -> None:
        if self._is_warm:
            return
        self._is_warm = True
        for reaction in self._scene._cosmetics.events.values():
            if reaction.number is not None:
                label = reaction.number.label
                self.animator._library.letters(label.text.replace(AMOUNT, FIGURES), label.size, label.font)
        if self._scene._ground is not None:
            self._scene._ground.warm_up()

    def to_world(self, x: float, y: float, size: tuple[int, int]) -> tuple[float, float]:
        self._scene.camera.size = size
        return self._scene.camera.to_world(x, y)

    def _learn_looks(self) -> None:
        """Those that the world may come to show, so that none is loaded or packed in play."""
        scene = self._scene
        kinds = dict.fromkeys([*scene.world._simulation.compiler.kind_names, *scene.looks])
        for look in [*(look for kind in kinds for look in scene.looks_of(kind)), *scene._cosmetics.looks()]:
            self.animator._library.node(look, None)

    def _shift_layers(self, width: int, height: int) -> None:
        """A layer lines up with the world while the scene's origin of parallax is in the middle of the screen."""
        scene, table = self._scene, self.items.layers.arrays
        if not (scene.parallax or scene.repeat or table["moves"].any()):
            return
        for column in table.values():
            column.fill(0)
        x, y = self.matrix.apply(*scene._parallax_origin)
        for row, (across, down) in _rows(scene.parallax, "parallax", -MOST_PARALLAX, MOST_PARALLAX):
            table["moves"][row] = True
            table["shift_x"][row] = math.floor((1 - across) * (width // 2 - x) + 0.5)
            table["shift_y"][row] = math.floor((1 - down) * (height // 2 - y) + 0.5)
        for row, sides in _rows(scene.repeat, "repeat", 0, MAX_COORDINATE):
            table["moves"][row] = True
            table["repeat_x"][row], table["repeat_y"][row] = (side * self.matrix.zoom for side in sides)

    def _matrix_of(self, layer: int) -> Matrix:
        x, y = (float(self.items.layers.arrays[n][layer + view.LAYER_ZERO]) for n in ("shift_x", "shift_y"))
        return self.matrix._replace(x0=self.matrix.x0 + x, y0=self.matrix.y0 + y) if x or y else self.matrix


def _rows(given: Any, name: str, low: float, high: float) -> list[tuple[int, tuple[float, float]]]:
    if not isinstance(given, Mapping):
        raise TickfolkError(f"The scene's {name} is {given!r}. Give a dict from layers to (x, y).")
    return [
        (
            layer_of(layer, f"A layer of the scene's {name}") + view.LAYER_ZERO,
            inputs.pair(
                value if np.iterable(value) else (value, value), f"the {name} of layer {layer}", low, high
            ),
        )
        for layer, value in given.items()
    ]
