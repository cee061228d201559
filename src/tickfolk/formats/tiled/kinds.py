"""Which objects of a Tiled map are spawn points, and of what kinds.

A game has its own classes, names and properties, so one that names no kind refuses nothing.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path

from tickfolk.core.errors import TickfolkError, nearest
from tickfolk.core.findings import Report
from tickfolk.formats import stock
from tickfolk.formats.files import beside
from tickfolk.formats.kind_file import load_kind
from tickfolk.formats.tiled.game_data import note_own
from tickfolk.formats.tiled.plan import Plan
from tickfolk.formats.tiled.properties import folded
from tickfolk.formats.tiled.records import LINES, MapObject
from tickfolk.sim.compile.moves import check_suits
from tickfolk.sim.compile.validate import build_kind
from tickfolk.sim.schema.kind import Kind
from tickfolk.sim.schema.moves import Steer
from tickfolk.space.grid.grid import USUAL_CELL

# Stock kinds that a class does not spawn. They work only in their own demo, and maps use these words for much else.
_OF_GAMES = {
    *("survivor", "night", "monster", "bat", "boar", "ghoul", "slime", "slimelet", "lich", "hex_orb", "puff"),
    *("pellet", "arrow", "blade", "aura", "missile", "grenade", "blast", "gem", "ruby", "heart"),
    *("warband", "raider", "creep", "troll", "cave_bat", "castle", "musketeer", "ballista"),
    *("building", "wall_block", "arrow_tower", "cannon_tower", "frost_tower"),
    *("quarrel", "cannonball", "shellburst", "icicle", "musket_ball", "ballista_bolt"),
    *("scamp", "pillbug", "spitbloom", "spit_seed", "prowler"),
    *("doubloon", "hoist", "springcap", "waypost", "summit_flag"),
    *("puffin", "umpire", "tin_hat", "feather", "bazooka_shell", "shell_smoke"),
    *("hand_grenade", "buckshot", "land_mine"),
}
_SLIP = 2  # letters more or fewer, so that a `potion` is not taken for a misspelt `explosion`
_PLAYER = re.compile(r"(start|spawn)?player(start|spawn)?(point|pos|position)?")
_START = re.compile(r"(hero|start|starting|spawn)+(point|pos|position)?")


class Kinds:
    """`of` has the kind's name for each spawn point. `guessed` is the player, if only a likely word marks him.

    Kind files are looked for beside each of `paths`.
    """

    def __init__(self, plan: Plan, paths: Sequence[Path]) -> None:
        self._plan, self._paths = plan, paths
        self._stock = stock.stock_names("kind")
        self.loaded = cache(self._load)
        self._file, self._advice = cache(self._find), cache(self._advise)
        self._by_class = cache(self._of_class)
        things = [thing for _, thing in plan.objects()]
        self.of = {thing: name for thing in things if (name := self._kind(thing)) and self._suits(name)}
        self.guessed = self._guess_player([thing for thing in things if thing not in self.of])
        if self.guessed:
            self.of[self.guessed] = "player"
        self._note_names([thing for thing in things if thing not in self.of])

    def fitted_player(self, has_walls: bool) -> dict[str, Kind]:
        """The stock player for a Grid whose cells are narrower than he is, if he was guessed. Any other gets a note."""
        cell, file = self._plan.cell, self._file("player") if "player" in self.of.values() else None
        if not (file and stock.STOCK in file.parents):
            return {}
        if (width := 2 * load_kind(file)._definition.radius) > cell:
            if self.guessed:
                keys = {"extends": "player", "cell": USUAL_CELL}
                return {"player": build_kind(keys, "player", Report(), load_kind)}
            if has_walls:
                self._plan.notes.append(
                    f"The stock player is {width:g} wide, and cannot pass a gap of one tile. To scale him to the "
                    f'tiles, put a player.kind.toml beside the map with `extends = "player"` and `cell = {USUAL_CELL}`.'
                )
        return {}

    def _kind(self, thing: MapObject) -> str | None:
        word, properties = self._plan.described(thing)
        if (given := folded(properties).get("kind", "")) != "":
            if self._file(str(given)):
                return str(given)
            note_own(self._plan, f"object {thing.id}", "kind", given, self._advice(str(given)))
        if word.casefold() != "spawn":
            return self._by_class(word)
        name = thing.name.casefold() if thing.name.casefold() in self._stock else thing.name or "player"
        return name if self._file(name) else None

    def _of_class(self, word: str) -> str | None:
        if word.replace("-", "_").isidentifier():
            with suppress(TickfolkError):
                if any(beside(path, f"{word}.kind.toml").is_file() for path in self._paths):
                    return word
        name = word.casefold()
        return name if name in self._stock and name not in _OF_GAMES else None

    def _find(self, name: str) -> Path | None:
        """The game's own comes before one in stock."""
        files = []
        for path in self._paths:
            with suppress(TickfolkError):
                files.append(stock.find("kind", name, path))
        files.sort(key=lambda file: stock.STOCK in file.parents)
        return next((file for file in files if file.is_file() and file.suffix.lower() == ".toml"), None)

    def _load(self, name: str) -> Kind | None:
        """None for a file with faults, which the scene reports."""
        with suppress(TickfolkError):
            return load_kind(self._file(name) or name)
        return None

    def _suits(self, name: str) -> bool:
        """A farm that is seen from above has its sheep, and ours are for the side view."""
        try:
            if (kind := self.loaded(name)) and name in self._stock:
                check_suits(kind, self._plan.is_side)
        except TickfolkError as error:
            self._plan.notes.append(f"No {name!r} is spawned. {error.message}")
            return False
        return True

    def _guess_player(self, others: list[MapObject]) -> MapObject | None:
        """Not if the map has someone to steer, or a scene file that may spawn him."""
        kinds = filter(None, map(self.loaded, set(self.of.values())))
        steers = any(isinstance(state, Steer) for kind in kinds for state in kind._definition.states.values())
        if steers or "player" in self.of.values() or len(self._paths) > 1:
            return None
        for pattern in (_PLAYER, _START):
            for thing in (thing for thing in others if thing.shape not in (*LINES, "text")):
                word = self._plan.described(thing)[0]
                is_spawn = word.casefold() == "spawn"
                if pattern is _PLAYER:
                    marks = [thing.name, word]
                else:  # an area of such a name may be a zone, a tile a button, and a class the game's own
                    is_point = not (thing.width or thing.height)
                    marks = [thing.name] if is_spawn or (is_point and not word and not self.of) else []
                for mark in (
                    mark for mark in marks if pattern.fullmatch(re.sub(r"[\W\d_]", "", mark.casefold()))
                ):
                    self._plan.notes.append(
                        f"Object {thing.id}, {mark!r}, is taken for the player. "
                        "Give it the class `player` to say so, or another name if it is not."
                    )
                    return thing
        return None

    def _note_names(self, others: list[MapObject]) -> None:
        named: dict[str, None] = {}
        for thing in others:
            word = self._plan.described(thing)[0]
            if word.casefold() == "spawn" and not self._file(thing.name or "player"):
                self._plan.notes.append(
                    f"Objects of the class `spawn` that are named {thing.name!r} spawn nothing. "
                    + self._advice(thing.name)
                )
            elif not word and thing.shape not in LINES and self._by_class(thing.name):
                named[thing.name] = None
        if named:
            self._plan.notes.append(
                f"Objects that are only named {', '.join(map(repr, named))} spawn nothing. "
                "For an actor, give that word as the class."
            )

    def _advise(self, name: str) -> str:
        own = [
            file.name.removesuffix(".kind.toml") for p in self._paths for file in p.parent.glob("*.kind.toml")
        ]
        near = nearest(
            name, [known for known in (*own, *self._stock) if abs(len(known) - len(name)) <= _SLIP]
        )
        return "No kind has that name. " + (
            f"Did you mean {near!r}?" if near else "For an actor, put a NAME.kind.toml beside the map."
        )
