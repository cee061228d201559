"""Mods of Tiberian Sun, Firestorm, Red Alert 2 and Yuri's Revenge: their looks, their rules and their faults.

`names`, `load`, `load_kind` and `check` take a path and the options of `Mod`. `soldiers`, `animations`,
`burning_men` and `settings` take a `Mod` and give its rules as plain data.
"""

from __future__ import annotations

from pathlib import Path
from typing import TypedDict, Unpack

from tickfolk.art.look import Look
from tickfolk.core import inputs
from tickfolk.core.errors import TickfolkError
from tickfolk.core.findings import Finding
from tickfolk.formats.cnc.animation import Animation, BurningMan, animations, burning_men
from tickfolk.formats.cnc.catalogue import Catalogue
from tickfolk.formats.cnc.checks import check_mod
from tickfolk.formats.cnc.general import Settings, settings
from tickfolk.formats.cnc.kinds import Kinds
from tickfolk.formats.cnc.mix import DamagedArchive
from tickfolk.formats.cnc.mod import Mod, PathName, sort_of
from tickfolk.formats.cnc.soldier import Soldier, soldiers
from tickfolk.formats.cnc.store import loose_files, span_of
from tickfolk.sim.schema.kind import Kind

__all__ = [
    "Animation",
    "BurningMan",
    "Mod",
    "Options",
    "Settings",
    "Soldier",
    "animations",
    "burning_men",
    "check",
    "claims",
    "load",
    "load_kind",
    "names",
    "settings",
    "soldiers",
    "titles",
]

_ENDINGS = (".ini", ".shp", ".mix")


class Options(TypedDict, total=False):
    """How to open a mod; see `Mod`."""

    palette: PathName | None
    art: PathName | None
    game: str | None
    game_dir: PathName | None


def claims(path: Path) -> bool:
    """Whether this is an SHP, a MIX, an art or rules INI, or a folder that holds one."""
    try:
        if path.is_dir():
            return any(claims(file) for name, file in loose_files(path).items() if name.endswith(_ENDINGS))
        return sort_of(span_of(path)) is not None
    except (TickfolkError, OSError):
        return False


def names(path: PathName, **options: Unpack[Options]) -> list[str]:
    """The soldiers and animations whose SHP is present; if there are none, the SHPs themselves."""
    mod = _sound_mod(path, options)
    offered = [item.name for item in Catalogue(mod).offered]
    if mod.store.damaged and not offered:
        raise mod.store.damaged[0]
    return offered


def titles(path: PathName, **options: Unpack[Options]) -> dict[str, str]:
    """The `Name=` of each soldier that has one."""
    found = soldiers(Mod(path, **options)).values()
    return {soldier.name: title for soldier in found if (title := soldier.rules.text("Name"))}


def load(path: PathName, name: str | None = None, **options: Unpack[Options]) -> Look:
    """The look of a type, an art section or an SHP, named in any case. None will do if there is only one."""
    catalogue = Catalogue(_sound_mod(path, options))
    return catalogue.look(catalogue.choose(None if name is None else inputs.text(name, "The look's name")))


def kinds(path: PathName, **options: Unpack[Options]) -> Kinds:
    """What makes a mod's kinds and their looks."""
    return Kinds(_sound_mod(path, options))


def load_kind(path: PathName, name: str | None = None, **options: Unpack[Options]) -> Kind:
    """The rules of a soldier, a burning man or an animation, named as for `load`."""
    maker = kinds(path, **options)
    return maker.kind(maker.choose(None if name is None else inputs.text(name, "The kind's name")))


def check(path: PathName, **options: Unpack[Options]) -> list[Finding]:
    """What will crash the game or look wrong, by file and line. A damaged file is a finding too."""
    try:
        mod = Mod(path, **options)
    except DamagedArchive as error:
        return [Finding(error.file or str(path), 0, "error", "damaged-file", error.message)]
    return check_mod(mod)


def _sound_mod(path: PathName, options: Options) -> Mod:
    mod = Mod(path, **options)
    for fault in mod.faults:
        if fault.severity == "error":
            raise TickfolkError(fault.message, fault.file, fault.line)
    return mod
