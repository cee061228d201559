"""The pictures of a Tiled map's layers, and where they go."""

from __future__ import annotations

import math
from collections.abc import Container, Sequence
from dataclasses import replace

import numpy as np
from PIL import Image

from tickfolk.art.constants import MAX_LAYER
from tickfolk.art.frame import Frame, Patch, Pixels
from tickfolk.art.look import Look, plain_look
from tickfolk.core.errors import TickfolkError
from tickfolk.core.inputs import Ints
from tickfolk.core.limits import MAX_PIXELS, MAX_SPRITES
from tickfolk.core.pictures import check_size
from tickfolk.formats.film import USUAL_MS
from tickfolk.formats.tiled.depths import Depths
from tickfolk.formats.tiled.overlaps import in_turn, sorting_ys
from tickfolk.formats.tiled.plan import Plan, Stratum, Tint
from tickfolk.formats.tiled.records import ACROSS, DOWN, Layer
from tickfolk.formats.tiled.walls import DOOR, door_of, tile_lands
from tickfolk.view.picture_look import picture_look
from tickfolk.view.scene import Prop
from tickfolk.view.stacked_ground import Reel

Spot = tuple[float, float]
Placed = list[tuple[Look, Spot, tuple[int, int] | None]]  # the last is the cell of a door


class Placing:
    """`skipped` has the ids of the objects that actors take the place of.

    A subclass makes `props`, and a ground for `ground_layer`. `repeat` is for the scene's.
    """

    def __init__(self, plan: Plan, depths: Depths, skipped: Container[int]) -> None:
        self._plan, self.depths, self._skipped = plan, depths, skipped
        self._looks: dict[object, Look] = {}
        self._pixels = self._sprites = 0
        self.props: list[Prop] = []
        self.ground_layer = -MAX_LAYER
        self.repeat: dict[int, tuple[float, float]] = {}

    def placed(self, stratum: Stratum) -> Placed:
        """In the order in which Tiled paints them."""
        layer = stratum.layer
        if layer.type == "tilelayer":
            return self._tiles(stratum, self._plan.gids(layer))
        return self._image(stratum, layer) if layer.type == "imagelayer" else self._objects(stratum)

    def props_of(self, stratum: Stratum, placed: Placed, pieces: Sequence[int | None] = ()) -> list[Prop]:
        """Sprites that overlap as they would if painted in the order of `placed`. `pieces` is for a Prop's."""
        if not placed:
            return []
        plan, edges = self._plan, {look: _edges(look) for look in {each[0] for each in placed}}
        xs, ys = plan.on_screen(*np.array([each[1] for each in placed]).T)
        boxes = np.array([edges[each[0]] for each in placed]) + np.column_stack([xs, ys, xs, ys])
        sorted_at = sorting_ys(boxes, ys)
        batches: dict[tuple[int, Look, float], list[int]] = {}
        for i, (turn, drop) in enumerate(
            zip(in_turn(boxes, sorted_at), (sorted_at - ys).tolist(), strict=True)
        ):
            batches.setdefault((turn, placed[i][0], drop), []).append(i)
        props, depth = [], self.depths.of[stratum]
        for (_, look, drop), batch in sorted(batches.items(), key=lambda item: item[0][0]):
            across, down = plan.shift(0, drop)
            spots = [(placed[i][1][0] + across, placed[i][1][1] + down) for i in batch]
            shows = [pieces[i] for i in batch] if pieces else ()
            look = self._raised(look, drop)
            doors = [placed[i][2] for i in batch]
            props.append(Prop(look, spots, ["default"] * len(spots), depth, None, True, shows, doors))
        return props

    def _raised(self, look: Look, by: float) -> Look:
        """The same pictures, shown in the same place from a spot that is lower by so many pixels."""
        if by and (look, by) not in self._looks:
            frames = [replace(f, hotspot=(f.hotspot[0], f.hotspot[1] + by)) for f in look.frames]
            self._looks[look, by] = plain_look(look.name, frames, look.clips["default"].lengths_ms)
        return self._looks[look, by] if by else look

    def _allow(self, pixels: int) -> None:
        self._pixels += pixels
        if self._pixels > MAX_PIXELS:
            raise TickfolkError(f"Its pictures pass {MAX_PIXELS:,} pixels. Use fewer or smaller ones.")

    def _reel(self, gid: int, tint: Tint) -> Reel:
        tiles = self._plan.tiles
        return [(self._tinted(tiles.picture(shown), tint), ms) for shown, ms in tiles.steps(gid)]

    def _tinted(self, pixels: Pixels, tint: Tint) -> Pixels:
        self._allow(pixels.size // 4)
        return pixels if min(tint) == 1 else np.rint(pixels * np.array(tint)).astype(np.uint8)

    def _tiles(self, stratum: Stratum, gids: Ints) -> Placed:
        """A tile stands on its cell's bottom left corner; on an isometric map, that of the box round the cell."""
        plan = self._plan
        across, down = plan.shift(*stratum.offset)
        self._sprites += int(np.count_nonzero(gids))
        if self._sprites > MAX_SPRITES:
            raise TickfolkError(f"Over {MAX_SPRITES:,} of its tiles need a sprite each. Split the map.")
        rows, columns = np.nonzero(gids)
        if plan.isometric:
            order = np.lexsort((columns, rows + columns))
        else:
            way = plan.map.render_order
            order = np.lexsort((-columns if "left" in way else columns, -rows if "up" in way else rows))
        rows, columns, looks = rows[order], columns[order], {}
        for gid in np.unique(shown := gids[rows, columns]).tolist():
            size = plan.tile if plan.tiles.find(gid)[0].tile_render_size == "grid" else None
            looks[gid] = self._look(gid, stratum.tint, size, (0, 1), 0, plan.tile[0] / 2 * plan.isometric)
        xs, ys = (columns + plan.isometric) * plan.cell + across, (rows + 1) * plan.pitch[1] + down
        doors: list[tuple[int, int] | None] = [None] * len(shown)
        for i in () if plan.is_side else np.flatnonzero(tile_lands(plan, stratum, shown) == DOOR):
            doors[i] = int(columns[i]), int(rows[i])
        spots = zip(xs.tolist(), ys.tolist(), strict=True)
        return list(zip(map(looks.__getitem__, shown.tolist()), spots, doors, strict=True))

    def _objects(self, stratum: Stratum) -> Placed:
        plan, placed = self._plan, []
        for thing in stratum.layer.objects:
            if thing.shape == "text" and thing.visible:
                plan.notes.append(f"The text of object {thing.id} is not drawn.")
            if thing.shape == "tile" and thing.visible and thing.id not in self._skipped:
                width, height = (max(round(abs(side)), 1) for side in (thing.width, thing.height))
                (x, y), gid = plan.anchor(thing.gid), thing.gid
                if thing.width < 0:  # which mirrors it about its position
                    x, gid = 1 - x, gid ^ ACROSS
                if thing.height < 0:
                    y, gid = 1 - y, gid ^ DOWN
                tint = (*stratum.tint[:3], stratum.tint[3] * min(max(thing.opacity, 0), 1))
                look = self._look(gid, tint, (width, height), (x, y), thing.rotation, 0)
                door = None if plan.is_side else door_of(plan, stratum, thing)
                placed.append((look, plan.place(stratum, thing.x, thing.y), door))
        if stratum.layer.draw_order != "index":
            placed.sort(key=lambda each: plan.on_screen(*each[1])[1])
        return placed

    def _image(self, stratum: Stratum, layer: Layer) -> Placed:
        plan = self._plan
        if (image := plan.tiles.image(layer.picture)) is None:
            return []
        left = plan.map.height * plan.tile[0] / 2 * plan.isometric
        repeats = (layer.repeat_x, layer.repeat_y) if stratum in self.depths.moving else (False, False)
        look, period = picture_look(
            layer.name, [self._tinted(image, stratum.tint)], [USUAL_MS], (left, 0), repeats
        )
        if any(repeats):
            self.repeat[self.depths.of[stratum]] = period
        return [(look, plan.place(stratum, 0, 0), None)]

    def _look(
        self, gid: int, tint: Tint, size: tuple[int, int] | None, anchor: Spot, turn: float, inset: float
    ) -> Look:
        key = (gid, tint, size, anchor, turn, inset)
        if key not in self._looks:
            tileset, tile = self._plan.tiles.find(gid)
            across, down = tileset.offset
            if size and tileset.fill_mode != "stretch":
                self._plan.notes.append(
                    f"Tiles of {tileset.name!r} are stretched, and do not keep their shape."
                )
            frames, reel = [], self._reel(gid, tint)
            for pixels, _ in reel:
                width, height = size or pixels.shape[1::-1]
                check_size(width, height)
                self._allow((width + height) ** 2 // 2 if turn else width * height)
                x = anchor[0] * width + inset - across * width / pixels.shape[1]
                y = anchor[1] * height - down * height / len(pixels)
                scaled = Image.fromarray(pixels).resize((width, height), Image.Resampling.NEAREST)
                frames.append(_frame(np.asarray(scaled), (x, y), turn))
            self._looks[key] = plain_look(f"{tileset.name} {tile.id}", frames, [ms for _, ms in reel])
        return self._looks[key]


def _frame(pixels: Pixels, hotspot: Spot, turn: float) -> Frame:
    """Turned clockwise about the hotspot."""
    if turn % 360:
        x, y = hotspot[0] - pixels.shape[1] / 2, hotspot[1] - len(pixels) / 2
        cos, sin = math.cos(math.radians(turn)), math.sin(math.radians(turn))
        pixels = np.asarray(Image.fromarray(pixels).rotate(-turn, expand=True))
        hotspot = round(pixels.shape[1] / 2 + x * cos - y * sin), round(len(pixels) / 2 + x * sin + y * cos)
    return Frame((pixels.shape[1], len(pixels)), Patch.trimmed(pixels), hotspot)


def _edges(look: Look) -> tuple[float, float, float, float]:
    """The left, top, right and bottom of all that it paints, from its hotspot."""
    corners = np.array([(f.body.x - f.hotspot[0], f.body.y - f.hotspot[1]) for f in look.frames])
    ends = corners + [frame.body.pixels.shape[1::-1] for frame in look.frames]
    return (*corners.min(axis=0).tolist(), *ends.max(axis=0).tolist())
