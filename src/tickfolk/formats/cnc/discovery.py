"""Telling which files of a folder are its rules and art, and which game they are for."""

from __future__ import annotations

import re
from typing import Literal

from tickfolk.formats.cnc.games import FS, GAMES, RA2, TS, YR, Game
from tickfolk.formats.cnc.ini import uses_extensions
from tickfolk.formats.cnc.ini_file import IniFile, read_ini
from tickfolk.formats.cnc.mix import Span
from tickfolk.formats.cnc.store import Store

Role = Literal["rules", "art"]
ROLES: tuple[Role, ...] = ("rules", "art")
STOCK_NAMES = {
    name: role for game in GAMES for layer in game.layers for name, role in zip(layer, ROLES, strict=True)
}

_MAX_SNIFFED_BYTES = 1 << 24
_RULES_SIGN = re.compile(rb"\[(InfantryTypes|Animations)\]")
# The names are as in the games, with a capital: the lower-case keys of other INI-like files do not match.
_ART_SIGN = re.compile(
    rb"[\r\n][ \t]*(Sequence|IsFlamingGuy|LoopStart|LoopEnd|LoopCount)[ \t]*=[ \t]*[-\w]"
    rb"|[\r\n][ \t]*(?i:Ready|Walk)[ \t]*=[ \t\x22]*\d+,[ \t]*\d+,"
)
_ONLY_TS = TS.actions.keys() - YR.actions.keys()
_NOT_TS = YR.actions.keys() - TS.actions.keys()
_ONLY_YR = YR.actions.keys() - RA2.actions.keys()


def role_by_content(span: Span) -> Role | None:
    """Whether a file of any name holds rules or art."""
    text = span.read(0, _MAX_SNIFFED_BYTES).replace(b"\0", b"")  # which also undoes UTF-16
    if b"[" not in text:
        return None
    return "rules" if _RULES_SIGN.search(text) else "art" if _ART_SIGN.search(text) else None


class Hosts:
    """The rules and art files of a mod, before any includes. Each is read once.

    `chosen` holds the files that the user named, which stand in for those of the first layer.
    """

    def __init__(self, store: Store, chosen: dict[Role, Span]) -> None:
        self._store = store
        self._chosen = chosen
        self._read: dict[Span, IniFile] = {}

    def layers(self, game: Game) -> list[tuple[IniFile | None, IniFile | None]]:
        """The rules and art of each of a game's layers, where they are present."""
        (rules, art), *later = game.layers
        spans = [(self._first(rules, "rules"), self._first(art, "art"))]
        spans += [(self._store.find(rules), self._store.find(art)) for rules, art in later]
        return [(self._file(rules), self._file(art)) for rules, art in spans]

    def game(self) -> Game:
        """The game, going by the names of the mod's own files, and where those leave doubt, by content."""
        chosen = {span.path.name.lower() for span in self._chosen.values()}
        present = {name for name in STOCK_NAMES if self._store.own(name)} | chosen
        if (chosen & STOCK_NAMES.keys() or present) & set(YR.layers[0]):
            return YR
        if present & set(FS.layers[1]):
            return FS
        own = [self._file(self._own(name, role)) for name, role in zip(TS.layers[0], ROLES, strict=True)]
        game = _game_by_content(*own)
        beneath = self._store.beneath
        if beneath and not any(own) and beneath.find(YR.layers[0][1]):
            return YR
        if beneath and not any(own):
            game = _game_by_content(*self.layers(TS)[0])
        return FS if game is TS and self._store.find(FS.layers[1][0]) else game

    def _first(self, name: str, role: Role) -> Span | None:
        return self._own(name, role) or self._store.find(name)

    def _own(self, name: str, role: Role) -> Span | None:
        return self._chosen.get(role) or self._store.own(name) or self._named_otherwise(role)

    def _named_otherwise(self, role: Role) -> Span | None:
        first_layers = [game.layers[0][ROLES.index(role)] for game in GAMES]
        if stock := next(filter(None, map(self._store.own, first_layers)), None):
            return stock
        others = (self._store.own(name) for name in self._store.names(".ini") if name not in STOCK_NAMES)
        fitting = [span for span in others if span and role_by_content(span) == role]
        return max(fitting, key=lambda span: span.size, default=None)

    def _file(self, span: Span | None) -> IniFile | None:
        if span and span not in self._read:
            self._read[span] = read_ini(span.read(), span.label)
        return self._read[span] if span else None


def _game_by_content(rules: IniFile | None, art: IniFile | None) -> Game:
    sections = {block.name for block in rules.blocks} if rules else set()
    if "Houses" in sections and "Countries" not in sections:
        return TS
    if any(uses_extensions(file) for file in (rules, art) if file):
        return YR
    runs = [
        b.entries.keys() for b in (art.blocks if art else ()) if "Ready" in b.entries or "Walk" in b.entries
    ]
    if "Countries" in sections:
        return YR if "YuriCountry" in sections or any(keys & _ONLY_YR for keys in runs) else RA2
    votes = sum(bool(keys & _NOT_TS) - bool(keys & _ONLY_TS) for keys in runs)
    return YR if votes > 0 else TS
