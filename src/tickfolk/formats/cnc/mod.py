"""A mod as the game would see it: its files, and its layers of rules and art."""

from __future__ import annotations

from dataclasses import dataclass
from os import PathLike
from pathlib import Path

from tickfolk.core.errors import TickfolkError
from tickfolk.core.findings import Finding
from tickfolk.formats.cnc.discovery import STOCK_NAMES, Hosts, Role, role_by_content
from tickfolk.formats.cnc.games import FS, YR, game_named
from tickfolk.formats.cnc.ini import Ini
from tickfolk.formats.cnc.ini_file import Entry, IniFile
from tickfolk.formats.cnc.mix import Span, looks_like_mix
from tickfolk.formats.cnc.section import Section
from tickfolk.formats.cnc.shp import SIGNATURE_BYTES, Shp, looks_like_shp, read_shp
from tickfolk.formats.cnc.store import Store, mod_folder, span_of

PathName = str | PathLike[str]


def sort_of(span: Span) -> str | None:
    """A file's sort: "shp", "mix", "rules" or "art". A damaged file is known by its name, to be refused."""
    name = span.path.name.lower()
    if looks_like_shp(span.read(0, SIGNATURE_BYTES)):
        return "shp"
    if name.endswith(".mix") or looks_like_mix(span):
        return "mix"
    if name.endswith(".shp"):
        return "shp"
    return STOCK_NAMES.get(name) or role_by_content(span)


@dataclass(frozen=True, slots=True)
class Layer:
    """One rules file, and all the art that is loaded by the time that it is read."""

    rules: Ini
    art: Ini


class Mod:
    """A folder, a MIX, an INI file that stands for its folder, or a lone SHP.

    `art` names the art INI; without it a lone SHP has none. `game` is "ts", "fs", "ra2" or "yr", and is
    detected by default. The files in `game_dir` lie beneath the mod's. `palette` replaces every palette.
    """

    def __init__(
        self,
        path: PathName,
        *,
        palette: PathName | None = None,
        art: PathName | None = None,
        game: str | None = None,
        game_dir: PathName | None = None,
    ) -> None:
        self.path = Path(path)
        self.palette = None if palette is None else span_of(Path(palette))
        self.lone: Span | None = None
        self._shps: dict[Span, Shp] = {}
        chosen: dict[Role, Span] = {}
        self.store = Store(self._root(chosen), _installed(game_dir))
        if art is not None:
            chosen["art"] = span_of(Path(art))
        hosts = Hosts(self.store, chosen)
        bare = self.lone is not None and art is None
        self.game = game_named(game) if game is not None else YR if bare else hosts.game()
        found = [(None, None)] if bare else hosts.layers(self.game)
        self.layers = [
            Layer(self._ini([rules]), self._ini([art_file for _, art_file in found[: number + 1]]))
            for number, (rules, _) in enumerate(found)
        ]
        self.art = self.layers[-1].art

    @property
    def inis(self) -> list[Ini]:
        """Every layer's rules, then all the art."""
        return [*(layer.rules for layer in self.layers), self.art]

    @property
    def faults(self) -> list[Finding]:
        """The includes that could not be followed."""
        return [fault for ini in self.inis for fault in ini.faults]

    def remarks(self) -> list[str]:
        """The notes that every look of this mod starts with."""
        return [f"An archive is left out. {error}" for error in self.store.damaged if not self.lone]

    def rules(self, name: str) -> Section:
        """A section of the rules, after all layers."""
        section = Section(name)
        for layer in self.layers:
            section = section.under(layer.rules[name])
        return section

    def listed(self, list_name: str) -> dict[str, Entry]:
        """The types that the layers list in a section, each once, spelt as it is first listed."""
        entries: dict[str, Entry] = {}
        for layer in self.layers:
            for entry in layer.rules[list_name].entries.values():
                entries.setdefault(entry.value.casefold(), entry)
        return {entry.value: entry for entry in entries.values()}

    def image(self, image: str) -> Span | None:
        """Where the SHP of an image name is, if it is present."""
        return self.store.find(f"{image}.shp")

    def shp(self, span: Span) -> Shp:
        """An SHP, read once."""
        if span not in self._shps:
            self._shps[span] = read_shp(span.read(), span.label)
        return self._shps[span]

    def _root(self, chosen: dict[Role, Span]) -> Path:
        if self.path.is_dir():
            return self.path
        span = span_of(self.path)
        sort = sort_of(span)
        if sort == "mix":
            return self.path
        if sort == "shp":
            self.lone = span
        elif self.path.name.lower() not in FS.layers[1]:
            chosen["rules" if sort == "rules" else "art"] = span
        return mod_folder(self.path)

    def _ini(self, files: list[IniFile | None]) -> Ini:
        return Ini([file for file in files if file], self.store, extended=self.game is YR)


def _installed(game_dir: PathName | None) -> Store | None:
    if game_dir is None:
        return None
    if not Path(game_dir).is_dir():
        raise TickfolkError("There is no such folder. Name the one that the game is installed in.", game_dir)
    return Store(Path(game_dir))
