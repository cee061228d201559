"""Terrains from pictures: by alpha, with black for air as in Worms Armageddon, or with a Hedgewars mask."""

from __future__ import annotations

from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np

from tickfolk.art.frame import Pixels
from tickfolk.core import inputs
from tickfolk.core.errors import TickfolkError, suggest
from tickfolk.core.pictures import pixels_of
from tickfolk.formats import stock
from tickfolk.formats.files import beside, missing, usable
from tickfolk.formats.images import read_film
from tickfolk.space.terrain.land import Flags
from tickfolk.space.terrain.terrain import ALPHA_THRESHOLD, Terrain

RULES = ("auto", "alpha", "black", "mask")
UNREADABLE = (".bit", ".lev")
_BLACK, _WHITE, _RED, _GREEN, _BLUE = 0, 0xFFFFFF, 0xFF, 0xFF00, 0xFF0000  # as 0xBBGGRR


def find_picture(name: str | Path, near: Path | None = None) -> Path:
    """A file, the map of a Hedgewars folder, or a stock picture."""
    path = usable(Path(name)) if near is None else beside(near, str(name))
    own = stock.STOCK / "maps" / f"{name}.png"
    if (
        isinstance(name, str)
        and name.replace(".", "_").isidentifier()
        and not path.exists()
        and usable(own).exists()
    ):
        return own
    if path.is_dir():
        path = beside(path / "map.png", "map.png")
    if path.suffix.lower() in UNREADABLE:
        raise TickfolkError(
            f"A {path.suffix} map is in a closed format. Open it in the game's map editor and export a PNG.",
            path,
        )
    if not path.exists() and not path.suffix:
        names = [picture.stem for picture in own.parent.glob("*.png")]
        raise TickfolkError(
            f"There is no stock map {str(name)!r}, and no such file. {suggest(str(name), names)}"
        )
    if not path.exists():
        raise TickfolkError(missing(path))
    return path


def read_terrain(
    source: Any, rule: str = "auto", mask: Any = None, alpha_threshold: int = ALPHA_THRESHOLD
) -> Terrain:
    if inputs.text(rule, "rule") not in RULES:
        raise TickfolkError(f"There is no rule {rule!r}. {suggest(str(rule), RULES)}")
    if mask is not None and rule not in ("auto", "mask"):
        raise TickfolkError(
            f"A mask decides what is land, so the rule {rule!r} cannot. Leave one of them out."
        )
    threshold = inputs.whole(alpha_threshold, "alpha_threshold", 1, 255)
    picture, path = _open(source)
    if mask is None and path is not None and rule in ("auto", "mask"):
        mask = _mask_beside(path)
    deciding, named = (picture, path) if mask is None else _open(mask)
    if deciding.shape != picture.shape:
        (tall, wide, _), (height, width, _) = deciding.shape, picture.shape
        raise TickfolkError(
            f"The mask is {wide} by {tall}. Make it {width} by {height}, as the map is.", named
        )
    solid = deciding[..., 3] >= threshold
    colors = np.ascontiguousarray(deciding).view("<u4")[..., 0] & _WHITE
    if mask is not None:
        rule = "mask"
    elif rule == "auto":
        rule = _detect(solid, colors, path)
    if rule == "black":
        solid &= colors != _BLACK
        picture[~solid] = 0
    terrain = Terrain(solid, solid & (colors == _RED) if rule == "mask" else None)
    terrain._picture = None if rule == "mask" and mask is None else picture
    return terrain


def _open(source: Any) -> tuple[Pixels, Path | None]:
    if not isinstance(source, str | PathLike):
        return pixels_of(source), None
    path = find_picture(source if isinstance(source, str) else Path(source))
    return read_film(path).pictures[0], path


def _mask_beside(path: Path) -> Path | None:
    """map.png has mask.png, and NAME_map.png has NAME_mask.png."""
    if path.stem.lower().rpartition("_")[2] != "map":
        return None
    mask = beside(path, f"{path.stem.removesuffix(path.stem[-3:])}mask{path.suffix}")
    return mask if mask.is_file() else None


def _detect(opaque: Flags, colors: np.typing.NDArray[np.uint32], path: Path | None) -> str:
    if opaque.all():
        if colors.all():
            raise TickfolkError(
                "The picture has no air. Make the air transparent or pure black, or set the rule to "
                '"alpha" for a map that is all land.',
                path,
            )
        return "black"
    plain, marked = (
        np.logical_or.reduce([colors == color for color in group])
        for group in ((_BLACK, _WHITE), (_RED, _GREEN, _BLUE))
    )
    called_so = path is not None and "mask" in path.stem.lower()
    return "mask" if (plain | marked | ~opaque).all() and (called_so or (plain & opaque).any()) else "alpha"
