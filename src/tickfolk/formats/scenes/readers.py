"""Picks the reader for a scene. Tiled's is imported only for a Tiled map."""

from __future__ import annotations

from pathlib import Path

from tickfolk.core import inputs
from tickfolk.core.errors import TickfolkError, suggest
from tickfolk.core.findings import naming
from tickfolk.formats import tiled
from tickfolk.formats.files import beside, missing
from tickfolk.formats.scenes.level import blame
from tickfolk.formats.scenes.scene_file import FileReader, SceneReader, Written, read_written

VIEWS = ("side", "top-down")


def reader_of(path: Path, view: str | None = None) -> SceneReader:
    """The reader of a scene file or of a Tiled map. `view` takes the place of a map's own."""
    if view is not None and inputs.text(view, "view") not in VIEWS:
        raise TickfolkError(f"There is no view {view!r}. {suggest(view, VIEWS)}")
    if tiled.is_map(path):
        return _map_reader(path, None if view is None else view == "side", None)
    written = read_written(path)
    if view is not None:
        raise TickfolkError(
            "`view` is for Tiled maps. Leave it out: a scene file with a [terrain] is seen from the side.",
            path,
        )
    return reader_of_written(written)


def reader_of_written(written: Written) -> SceneReader:
    if written.file.terrain is None or (named := written.file.terrain.map) is None:
        return FileReader(written)
    with blame(written.report, ("terrain", "map"), "bad-map"):
        if not (map_path := beside(written.homes.near(named), named)).exists():
            raise TickfolkError(missing(map_path))
        if not tiled.is_map(map_path):
            raise TickfolkError(f"{named!r} is no Tiled map. Name one, or give a picture as `image`.")
        return _map_reader(map_path, True, written)


def _map_reader(path: Path, is_side: bool | None, over: Written | None) -> SceneReader:
    from tickfolk.formats.scenes.side_map import SideMapReader
    from tickfolk.formats.scenes.tiled_map import GridMapReader
    from tickfolk.formats.tiled.plan import Plan

    with naming(path):
        plan = Plan(path, is_side)
        return SideMapReader(plan, over) if plan.is_side else GridMapReader(plan)
