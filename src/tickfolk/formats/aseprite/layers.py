"""Merges the layers of each frame of an Aseprite file."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from tickfolk.art.frame import Patch, Pixels
from tickfolk.core.errors import TickfolkError
from tickfolk.formats.aseprite import blending
from tickfolk.formats.aseprite.cels import Cels
from tickfolk.formats.aseprite.chunks import Document, Layer

_NOTHING = Patch(np.zeros((0, 0, 4), np.uint8))


class _Sheet(NamedTuple):
    """A cel or a merged group, ready to be laid on what is beneath."""

    order: tuple[int, int]
    patch: Patch
    blend: int
    opacity: int


class _Deferred(Patch):
    """A patch whose fields are filled when one of them is first read."""

    __slots__ = ("_make",)

    @classmethod
    def of(cls, make: Callable[[], Patch]) -> Patch:
        patch = cls.__new__(cls)
        object.__setattr__(patch, "_make", make)
        return patch

    def __getattr__(self, name: str) -> Any:
        if name not in Patch.__slots__:
            raise AttributeError(name)
        made = self._make()
        for field in Patch.__slots__:
            object.__setattr__(self, field, getattr(made, field))
        object.__setattr__(self, "_make", lambda: made)  # which lets go of the cels
        return getattr(made, name)


def flattened(document: Document) -> list[Patch]:
    """The picture of each frame. All are checked now, but each is merged only when it is first wanted."""
    painter = _Painter(document)
    return [_Deferred.of(partial(painter.frame, frame)) for frame in range(len(document.cels))]


class _Painter:
    def __init__(self, document: Document) -> None:
        self._document = document
        self._cels = Cels(document)
        self._homes: list[int | None] = []  # of each layer: the nearest isolated group around it
        for layer in document.layers:
            if layer.shown and layer.blend >= len(blending.MODES):
                raise TickfolkError(
                    f"The layer {layer.name!r} has the unknown blend mode {layer.blend}. Merge it down, or hide it."
                )
            around = layer.parent
            self._homes.append(
                around if around is None or document.layers[around].isolated else self._homes[around]
            )
        self._groups = [i for i, layer in enumerate(document.layers) if layer.isolated][::-1]

    def frame(self, frame: int) -> Patch:
        layers = self._document.layers
        stacks: dict[int | None, list[_Sheet]] = {}
        for index, cel in self._document.cels[frame].items():
            patch = self._clipped(self._cels.pixels(index, cel, self._document.palettes[frame]), cel.x, cel.y)
            opacity = blending.times(cel.opacity, layers[index].opacity)
            if opacity and patch.pixels.size:
                sheet = _Sheet((index + cel.z_index, cel.z_index), patch, self._blend(layers[index]), opacity)
                stacks.setdefault(self._homes[index], []).append(sheet)
        for index in self._groups:  # the innermost come first
            if index in stacks:
                group = layers[index]
                sheet = _Sheet((index, 0), _merged(stacks[index]), self._blend(group), group.opacity)
                stacks.setdefault(self._homes[index], []).append(sheet)
        if None not in stacks:
            return _NOTHING
        merged = _merged(stacks[None])
        return Patch.trimmed(merged.pixels, merged.x, merged.y)

    def _blend(self, layer: Layer) -> int:
        grey = self._document.depth == 2
        return blending.NORMAL if grey and layer.blend in blending.NEED_COLOR else layer.blend

    def _clipped(self, pixels: Pixels, x: int, y: int) -> Patch:
        width, height = self._document.size
        inside = pixels[max(-y, 0) : max(height - y, 0), max(-x, 0) : max(width - x, 0)]
        return Patch(inside, max(x, 0), max(y, 0))


def _merged(sheets: list[_Sheet]) -> Patch:
    if len(sheets) == 1 and sheets[0].opacity == blending.FULL:
        return sheets[0].patch
    sheets.sort(key=lambda sheet: sheet.order)
    patches = [sheet.patch for sheet in sheets]
    left, top = min(p.x for p in patches), min(p.y for p in patches)
    right, bottom = max(p.x + p.pixels.shape[1] for p in patches), max(p.y + len(p.pixels) for p in patches)
    canvas = np.zeros((bottom - top, right - left, 4), np.uint8)
    for number, (_, patch, blend, opacity) in enumerate(sheets):
        x, y, (height, width, _) = patch.x - left, patch.y - top, patch.pixels.shape
        under = canvas[y : y + height, x : x + width]
        if number == 0 and opacity == blending.FULL:
            under[:] = patch.pixels
        else:
            blending.lay(under, patch.pixels, blend, opacity)
    return Patch(canvas, left, top)
