"""Finds the pictures of an atlas, and cuts its regions from them. Every format of atlas is lowered to these."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path, PureWindowsPath
from typing import NamedTuple

import numpy as np
from PIL import Image

from tickfolk.art.frame import Frame, Patch, Pixels
from tickfolk.core.errors import TickfolkError
from tickfolk.core.limits import MAX_COORDINATE, MAX_FRAMES, MAX_PIXELS
from tickfolk.core.pictures import check_size, rgba
from tickfolk.formats.files import beside
from tickfolk.formats.images import read_film
from tickfolk.formats.imported import plain_frame
from tickfolk.formats.watching import note


class Region(NamedTuple):
    name: str
    box: tuple[int, int, int, int]  # left, top, width and height, as it lies on the sheet
    turns: int  # quarter turns counter-clockwise that set it upright
    offset: tuple[int, int]  # of the upright pixels on the untrimmed canvas
    canvas: tuple[int, int]
    hotspot: tuple[float, float] | None = None
    line: int | None = None


class Sheet(NamedTuple):
    """One page of an atlas. `image` and `size` are as the file states them."""

    image: str
    regions: list[Region]
    size: tuple[int, int] | None = None
    premultiplied: bool = False


def coordinate(text: str) -> float | None:
    """The number that an atlas writes, or None if it is no number or is too large."""
    try:
        return number if abs(number := float(text)) <= MAX_COORDINATE else None
    except ValueError:
        return None


class Cutter:
    """Collects the frames of all the pages, within the limits of one look."""

    def __init__(self) -> None:
        self.frames: list[Frame] = []
        self.notes: list[str] = []
        self._pixels = 0

    def cut(self, path: Path, sheet: Sheet, alone: bool) -> None:
        """`path` is the atlas. Its only page is `alone`, and may then be named as the atlas is."""
        picture = self._picture(path, sheet, alone)
        if sheet.premultiplied:
            picture = rgba(Image.frombytes("RGBa", picture.shape[1::-1], picture.tobytes()))
        bodies: dict[object, Patch] = {}  # Adobe Animate lists a held pose once for each frame
        for region in sheet.regions:
            try:
                self.frames.append(self._frame(picture, region, bodies))
            except TickfolkError as error:
                raise TickfolkError(error.message, path, region.line) from None

    def _picture(self, path: Path, sheet: Sheet, alone: bool) -> Pixels:
        """The first file that fits; failing that, the first that is there."""
        given = PureWindowsPath(sheet.image)
        names = [given.name, sheet.image] if given.drive or given.root else [sheet.image, given.name]
        names += [path.stem + ending for ending in (".png", ".webp")] * alone
        found = []
        for file in dict.fromkeys(beside(path, name) for name in names if name):
            if _is_file(file):
                picture = read_film(file).pictures[0]
                found.append((not _fits(picture, sheet), file, picture))
                if not found[-1][0]:
                    break
        if not found:
            wanted = given.name or f"{path.stem}.png"
            raise TickfolkError(f"Its sheet is missing. Put {wanted!r} beside it.", path)
        misfit, file, picture = min(found, key=lambda one: one[0])
        if sheet.image and file != beside(path, sheet.image):
            self.notes.append(f"It names the sheet {sheet.image!r}, but {file.name!r} beside it is used.")
        if misfit and sheet.size:
            self.notes.append(
                f"{file.name!r} is {picture.shape[1]} by {len(picture)}, not {sheet.size[0]} by {sheet.size[1]} as "
                "stated, so frames may be cut wrongly. Export both again."
            )
        return picture

    def _frame(self, picture: Pixels, region: Region, bodies: dict[object, Patch]) -> Frame:
        x, y, width, height = region.box
        check_size(*region.canvas)
        self._pixels += width * height
        if self._pixels > MAX_PIXELS or len(self.frames) >= MAX_FRAMES:
            raise TickfolkError(f"It passes {MAX_FRAMES:,} frames or {MAX_PIXELS:,} pixels. Split it.")
        if not _lies_on(picture, region):
            raise TickfolkError(
                f"The frame {region.name!r} is {width} by {height} at ({x}, {y}), outside the sheet's "
                f"{picture.shape[1]} by {len(picture)} pixels. Export both files again."
            )
        if (key := (region.box, region.turns, region.offset)) not in bodies:
            upright = np.rot90(picture[y : y + height, x : x + width], region.turns)
            bodies[key] = Patch.trimmed(upright, *region.offset)
        frame = plain_frame((max(region.canvas[0], 1), max(region.canvas[1], 1)), bodies[key])
        return replace(frame, hotspot=region.hotspot or frame.hotspot)


def _lies_on(picture: Pixels, region: Region) -> bool:
    x, y, width, height = region.box
    return min(region.box) >= 0 and x + width <= picture.shape[1] and y + height <= len(picture)


def _fits(picture: Pixels, sheet: Sheet) -> bool:
    """It has the stated size, perhaps padded to a power of two since. With none stated, it holds every region."""
    if sheet.size is None:
        return all(_lies_on(picture, region) for region in sheet.regions)
    stated = zip(sheet.size, picture.shape[1::-1], strict=True)
    return all(side in (wanted, 1 << (wanted - 1).bit_length()) for wanted, side in stated)


def _is_file(path: Path) -> bool:
    note(path)
    try:
        return path.is_file()
    except OSError:  # a path from another machine may be too long here, or forbidden
        return False
