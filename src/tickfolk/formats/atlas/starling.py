"""The XML atlas of Starling and Sparrow, which Kenney's packs, Adobe Animate and TexturePacker also write."""

from __future__ import annotations

import re
from pathlib import Path
from typing import TYPE_CHECKING

from tickfolk.core.errors import TickfolkError
from tickfolk.formats import series
from tickfolk.formats.atlas import runs
from tickfolk.formats.atlas.sheets import Region, Sheet, coordinate
from tickfolk.formats.files import decode, read_bytes
from tickfolk.formats.imported import Imported
from tickfolk.formats.xml import read_xml

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element

_SNIFFED_BYTES = 1 << 14
_ROOT = re.compile(r"<TextureAtlas\b")


def claims(path: Path) -> bool:
    head = decode(read_bytes(path, _SNIFFED_BYTES)) if path.is_file() else ""
    return head.lstrip().startswith("<") and bool(_ROOT.search(head))


def read(path: Path) -> Imported:
    """Animate gives a pivot to the first frame of a run alone, so it holds for the later ones."""
    root = read_xml(path)
    if root.find("sprite") is not None:
        raise TickfolkError(
            "TexturePacker's generic XML is unsupported. Export it as Sparrow / Starling, or as JSON.", path
        )
    regions = []
    pivots: dict[str, tuple[float, float] | None] = {}
    for element in root.iterfind(".//{*}SubTexture"):
        region = _region(element, path)
        run = series.unnumbered(runs.stem_of(region.name))
        pivots[run] = region.hotspot or pivots.get(run)
        regions.append(region._replace(hotspot=pivots[run]))
    return runs.imported(path, [Sheet(root.get("imagePath", ""), regions)])


def _region(element: Element, path: Path) -> Region:
    """A rotated one lies turned clockwise, and `width` and `height` are those on the sheet."""
    name = element.get("name", "")

    def number(key: str, usual: str = "") -> float:
        if (found := coordinate(text := element.get(key) or usual)) is None:
            what = f"{key}={text[:20]!r}" if text else f"no {key}"
            raise TickfolkError(f"The SubTexture {name!r} has {what}. Give a number of pixels.", path)
        return found

    x, y, width, height = (round(number(key)) for key in ("x", "y", "width", "height"))
    left, top, wide, tall = (round(number(f"frame{key}", "0")) for key in ("X", "Y", "Width", "Height"))
    rotated = element.get("rotated", "").strip().lower() in ("true", "1")
    if wide <= 0 or tall <= 0:
        left, top, wide, tall = (0, 0, height, width) if rotated else (0, 0, width, height)
    has_pivot = element.get("pivotX") or element.get("pivotY")
    pivot = (number("pivotX", "0"), number("pivotY", "0")) if has_pivot else None
    return Region(name, (x, y, width, height), int(rotated), (-left, -top), (wide, tall), pivot)
