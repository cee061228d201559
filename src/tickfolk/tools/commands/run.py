"""`tickfolk run`: says what it takes a source for, and shows a character pack as a game would use it."""

from __future__ import annotations

import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from tickfolk.art.clip import Clip
from tickfolk.art.frame import Pixels
from tickfolk.art.look import Look
from tickfolk.core.errors import TickfolkError
from tickfolk.formats import catalog, images, lpc, stock
from tickfolk.formats.folder_looks import SeveralLooks
from tickfolk.formats.imported import listed
from tickfolk.formats.looks import strips
from tickfolk.tools.demos import animals
from tickfolk.tools.demos.launcher import open_show
from tickfolk.tools.viewer.director import Director
from tickfolk.view.clip_resolver import clip_name_for
from tickfolk.view.scene import Scene

_USUAL_CELL = (32, 32)
_LARGEST_FIGURE = 64  # pixels, at which the wanderers are still apart


class _Shrunk(Director):
    """Wanderers in a look that was drawn for a larger world."""

    def __init__(self, scene: Scene, scale: float) -> None:
        super().__init__(scene)
        self._scale = scale

    def aim_camera(self) -> None:
        for actor in self.world.actors():
            if sprite := self.view.sprite(actor):
                sprite.scale = self._scale


def opener(
    source: str, name: str | None, seed: int | None, options: dict[str, Any]
) -> tuple[Callable[[], Director], tuple[str, ...]]:
    """A way to open the source, and the names by which a replay opens it again. Guesses are printed as notes."""
    path, scale = Path(source), 1.0
    is_stock = source in (*stock.stock_names("scene"), *stock.stock_names("look"))
    is_terrain = not is_stock and not options and name is None and animals.is_map(path)
    if is_terrain and path.is_file() and images.is_picture(path):
        picture = images.read_film(path).pictures[0]
        if lpc.fits(picture):
            name, is_terrain = path.stem, False
        else:
            _note(_as_terrain(path, picture))
    if not (is_stock or is_terrain):
        name, look = _pack(path, name, options)
        options = options | _mirroring(look) if look else options
        scale = _scale_of(look) if look else 1

    def open_source() -> Director:
        director = open_show(source, name, seed, options)
        return director if scale == 1 else _Shrunk(director.scene, scale)

    return open_source, (source, name) if name else (source,)


def _note(text: str) -> None:
    print(f"note: {text}", file=sys.stderr)


def _as_terrain(path: Path, picture: Pixels) -> str:
    wide, tall = strips.likely_cell(path.stem, picture) or _USUAL_CELL
    return (
        f"{path.name!r} is wide, so it is taken for a terrain. If it is a sheet of frames, give their size to see it "
        f"as a look, as in --cell {wide}x{tall}; or name its folder."
    )


def _pack(path: Path, name: str | None, options: dict[str, Any]) -> tuple[str | None, Look | None]:
    """The name to use, and the look with mirroring, if the source is art that takes that option."""
    try:
        return name, catalog.load_look(path, name, None, **options, mirror=True)
    except SeveralLooks as error:
        first, *others = error.names
        _note(f"Showing {first!r}. To see another, add its name: {listed(map(repr, others))}.")
        return _pack(path, first, options)
    except TickfolkError:  # it is something else, or opening it will say what is wrong
        return name, None


def _mirroring(look: Look) -> dict[str, bool]:
    walk = look.find(clip_name_for(look, "walk") or "")
    if not (isinstance(walk, Clip) and any(track.mirrored for track in walk.tracks)):
        return {}
    _note(
        "It is mirrored where a side is not drawn, taking one facing to look right. In a game, give mirror=True."
    )
    return {"mirror": True}


def _scale_of(look: Look) -> float:
    figure = look.find(clip_name_for(look, "walk") or "")
    if not isinstance(figure, Clip):
        return 1
    side: int = max(max(look.frames[number].body.pixels.shape[:2]) for number in figure.frames())
    if (times := -(-side // _LARGEST_FIGURE)) <= 1:
        return 1
    _note(f"It is drawn at 1/{times} of its size, to fit the field.")
    return 1 / times
