"""Every clip in every facing as one picture: a contact sheet, or an animation."""

from __future__ import annotations

import math
from bisect import bisect_right
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from tickfolk.art.look import Look
from tickfolk.core.errors import TickfolkError
from tickfolk.core.limits import MAX_PIXELS
from tickfolk.formats.files import written_whole
from tickfolk.tools.preview import palette
from tickfolk.tools.preview.runs import Player, Run
from tickfolk.view import constants as view
from tickfolk.view import pictures
from tickfolk.view.shelf_packer import ShelfPacker

_PAPER, _CELL, _WORDS, _FAINT = (27, 30, 38), (122, 138, 128), (236, 238, 244), (150, 158, 176)
_MARGIN, _TITLE, _CAPTION, _SIDE_LABEL = 12, 22, 14, 66
_NARROWEST = 30  # a cell has room for a frame number beneath it
_COMFORTABLE = 96  # small art is enlarged up to about this many pixels
_STEPS_ACROSS = 32
_SHORTEST_MS = 20  # browsers slow down a GIF's frames that are shorter
_LONGEST_MS = 8000
_REST_MS = 500  # before a clip that ends starts again
_LARGEST_WEBP = 16383
_MOST_PIXELS = 1 << 30  # of all frames, which are held until the file is written


class _Block:
    """One clip: its run, and a cell that holds any of its poses."""

    def __init__(self, name: str, run: Run, ends: bool, player: Player, zoom: int) -> None:
        self.name, self.run = name, run
        self.period_ms = run.length_ms + ends * _REST_MS
        self._starts = [step.start_ms for step in run.steps]
        self._poses, self._zoom = player.poses, zoom
        self._layers = {pose: list(self._layers_of(pose)) for step in run.steps for pose in step.poses}
        self.poses = list(self._layers)
        corners = [
            (x + dx, y + dy)
            for layers in self._layers.values()
            for image, x, y in layers
            for dx, dy in ((0, 0), image.size)
        ]
        xs, ys = zip(*corners, strict=True)
        self._size = max(max(xs) - min(xs) + 4, -(-_NARROWEST // zoom)), max(ys) - min(ys) + 4
        self._origin = (self._size[0] - max(xs) - min(xs)) // 2, 2 - min(ys)
        self.width, self.height = self._size[0] * zoom + 2, self._size[1] * zoom + _CAPTION
        self.cell = cache(self._cell)

    def _layers_of(self, pose: int) -> Iterator[tuple[Image.Image, int, int]]:
        for body in range(self._poses[pose].frame.shadow is None, 2):
            image, x, y = pictures.finished(
                self._poses, pictures.Style(2 * pose + body, 1, 1, 0, view.WHITE, 0)
            )
            yield image, math.floor(x + 0.5), math.floor(y + 0.5)

    def _cell(self, pose: int) -> Image.Image:
        cell = Image.new("RGB", self._size, _CELL)
        for image, x, y in self._layers[pose]:
            cell.paste(image, (self._origin[0] + x, self._origin[1] + y), image)
        return cell.resize((cell.width * self._zoom, cell.height * self._zoom), Image.Resampling.NEAREST)

    def number(self, pose: int) -> str:
        return f"{self._poses[pose].number}{'m' * self._poses[pose].mirrored}"

    def poses_at(self, ms: float) -> tuple[int, ...]:
        return self.run.steps[bisect_right(self._starts, ms % self.period_ms) - 1].poses


def _blocks(look: Look, zoom: int | None) -> list[_Block]:
    player = Player(look)
    side = max((max(frame.body.pixels.shape[:2]) for frame in look.frames), default=1)
    zoom = zoom or max(1, min(_COMFORTABLE // max(side, 1), 4))
    return [_Block(c.name, player.clip(c), c.passes > 0, player, zoom) for c in look.clips.values()]


@cache
def _font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(size)


def _paper(
    blocks: list[_Block], sizes: list[tuple[int, int]], out: Path
) -> tuple[Image.Image, list[tuple[int, int]]]:
    """A sheet with each block's title, and the corner of the room beneath that."""
    titles = [f"{b.name}   " + ("holds" if b.run.holds else f"{b.run.length_ms:.0f} ms") for b in blocks]
    rooms = [
        (max(width, int(_font(14).getlength(title))) + _MARGIN, height + _TITLE + _MARGIN)
        for (width, height), title in zip(sizes, titles, strict=True)
    ]
    packer = ShelfPacker(max([math.isqrt(2 * sum(w * h for w, h in rooms)), *(w for w, _ in rooms)]))
    corners = [packer.pack(*room) for room in rooms]
    size = packer.used + _MARGIN, packer.height + _MARGIN
    if size[0] * size[1] > MAX_PIXELS or (max(size) > _LARGEST_WEBP and out.suffix.lower() != ".png"):
        raise TickfolkError(
            f"It would be {size[0]:,} by {size[1]:,} pixels. Lower --zoom, or write a .html.", out
        )
    paper = Image.new("RGB", size, _PAPER)
    for (x, y), title in zip(corners, titles, strict=True):
        ImageDraw.Draw(paper).text((x + _MARGIN, y + _MARGIN), title, _WORDS, _font(14))
    return paper, [(x + _MARGIN, y + _MARGIN + _TITLE) for x, y in corners]


def write_sheet(look: Look, out: Path, zoom: int | None) -> None:
    """A row for each facing, and the file's own number beneath each frame; "m" marks a mirrored one."""
    blocks = _blocks(look, zoom)
    shapes = [
        (_SIDE_LABEL * (len(b.run.headings) > 1), -(-len(b.run.steps) // _STEPS_ACROSS)) for b in blocks
    ]
    sizes = [
        (indent + b.width * min(len(b.run.steps), _STEPS_ACROSS), b.height * lines * len(b.run.headings))
        for b, (indent, lines) in zip(blocks, shapes, strict=True)
    ]
    paper, corners = _paper(blocks, sizes, out)
    pen = ImageDraw.Draw(paper)
    for block, (indent, lines), (left, top) in zip(blocks, shapes, corners, strict=True):
        for facing, label in enumerate(block.run.labels):
            pen.text((left, top + (facing * lines + 0.3) * block.height), label, _FAINT, _font(11))
            for i, step in enumerate(block.run.steps):
                line, column = divmod(i, _STEPS_ACROSS)
                x, y = left + indent + column * block.width, top + (facing * lines + line) * block.height
                paper.paste(block.cell(step.poses[facing]), (x, y))
                pen.text(
                    (x, y + block.height - _CAPTION), block.number(step.poses[facing]), _FAINT, _font(10)
                )
    with written_whole(out) as file:
        paper.save(file, "png")


def write_animation(look: Look, out: Path, zoom: int | None) -> None:
    """It lasts as long as the longest clip, up to eight seconds; the others go round meanwhile."""
    blocks = _blocks(look, zoom)
    across = [min(len(block.run.headings), 8) for block in blocks]
    sizes = [
        (b.width * n, b.height * -(-len(b.run.headings) // n)) for b, n in zip(blocks, across, strict=True)
    ]
    paper, corners = _paper(blocks, sizes, out)
    spots = [
        [(left + i % n * block.width, top + i // n * block.height) for i in range(len(block.run.headings))]
        for block, n, (left, top) in zip(blocks, across, corners, strict=True)
    ]
    for block, places in zip(blocks, spots, strict=True):
        for (x, y), label in zip(places, block.run.labels, strict=True):
            ImageDraw.Draw(paper).text((x, y + block.height - _CAPTION), label, _FAINT, _font(10))
    length_ms = min(max((block.period_ms for block in blocks), default=0), _LONGEST_MS)
    moments: list[list[tuple[int, ...]]] = []
    durations: list[int] = []
    for ms in range(_SHORTEST_MS // 2, max(round(length_ms), _SHORTEST_MS), _SHORTEST_MS):
        if [moment := [block.poses_at(ms) for block in blocks]] != moments[-1:]:
            moments.append(moment)
            durations.append(0)
        durations[-1] += _SHORTEST_MS
    if len(moments) * paper.width * paper.height > _MOST_PIXELS:
        raise TickfolkError(
            f"{len(moments)} frames this large are too many. Lower --zoom, or write a .html.", out
        )

    cells = {(block, pose): block.cell(pose) for block in blocks for pose in block.poses}
    ending, settings = out.suffix.lower()[1:], {"lossless": True, "quality": 10, "method": 1}
    if ending == "gif":
        colors, settings = palette.of(list(cells.values()), _PAPER, _WORDS), {"optimize": False}
        paper = palette.indexed(paper, colors)
        cells = {key: palette.indexed(cell, colors) for key, cell in cells.items()}
    frames = []
    for moment in moments:
        for block, places, poses in zip(blocks, spots, moment, strict=True):
            for place, pose in zip(places, poses, strict=True):
                paper.paste(cells[block, pose], place)
        frames.append(paper.copy())
    with written_whole(out) as file:
        frames[0].save(
            file, ending, save_all=True, append_images=frames[1:], duration=durations, loop=0, **settings
        )
