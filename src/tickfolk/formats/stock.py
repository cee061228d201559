"""The kinds, looks, grounds, maps, sounds and scenes that ship with tickfolk."""

from __future__ import annotations

from pathlib import Path

from tickfolk.core.errors import TickfolkError, suggest
from tickfolk.formats.files import beside, missing, usable

STOCK = Path(__file__).parent.parent / "stock"
PLACES = {
    "kind": ("kinds", ".kind.toml"),
    "look": ("looks", ".look.toml"),
    "ground": ("ground", ".ground.toml"),
    "map": ("maps", ".txt"),
    "sound": ("sounds", ".wav"),
    "scene": ("scenes", ".scene.toml"),
}


def stock_names(sort: str) -> list[str]:
    folder, ending = PLACES[sort]
    return sorted(path.name.removesuffix(ending) for path in (STOCK / folder).glob(f"*{ending}"))


def ending_of(sort: str) -> str:
    return PLACES[sort][1]


def find(sort: str, name: str | Path, near: Path | None = None) -> Path:
    """What a name stands for, in a file `near` or in a call.

    A bare word is NAME with the sort's ending beside that file, or else a stock name. Anything else is a path, which
    in a file may leave that ending out.
    """
    folder, ending = PLACES[sort]
    path = usable(Path(name)) if near is None else beside(near, str(name))
    if isinstance(name, Path) or not name.replace("-", "_").isidentifier():
        whole = Path(f"{path}{ending}")
        return (
            whole if isinstance(name, str) and near and not path.exists() and usable(whole).exists() else path
        )
    own = near and beside(near, name + ending)
    for candidate in (own, STOCK / folder / (name + ending), path):
        if candidate and usable(candidate).exists() and candidate != near:
            return candidate
    if own and own == near:
        raise TickfolkError(f"{name!r} is this very file. Name another {sort}.")
    neighbours = (
        sorted(file.name.removesuffix(ending) for file in near.parent.glob(f"*{ending}")) if near else []
    )
    advice = suggest(name, [*neighbours, *stock_names(sort)])
    raise TickfolkError(f"There is no stock {sort} {name!r}, and no such file. {advice}")


def existing(sort: str, name: str | Path, near: Path | None = None) -> Path:
    """As `find`, for what must be one file."""
    path = find(sort, name, near)
    if not path.exists():
        raise TickfolkError(missing(path))
    return path
