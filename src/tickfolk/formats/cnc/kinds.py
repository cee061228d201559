"""The half of a mod that changes the game: soldiers, burning men and the animations they leave, as kinds."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from tickfolk.core.errors import TickfolkError, suggest
from tickfolk.core.findings import Report
from tickfolk.core.limits import MAX_SECONDS
from tickfolk.formats import kind_file, stock
from tickfolk.formats.cnc.animation import Animation, animation, burning_man
from tickfolk.formats.cnc.catalogue import Catalogue, Item
from tickfolk.formats.cnc.drill import soldier_keys, ticks
from tickfolk.formats.cnc.games import TICK_RATE
from tickfolk.formats.cnc.general import settings
from tickfolk.formats.cnc.mod import Mod
from tickfolk.formats.cnc.playback import play
from tickfolk.formats.cnc.soldier import Soldier
from tickfolk.formats.toml import read_toml
from tickfolk.sim.compile.validate import build_kind
from tickfolk.sim.schema.kind import Kind

_ENDLESS_TICKS = 10 * TICK_RATE  # for which an animation that never ends is shown


class Kinds:
    """Makes a mod's kinds. Where an animation's SHP is absent, a stock kind stands in if there is one.

    `made` holds each with the item that gives its look.
    """

    def __init__(self, mod: Mod) -> None:
        self.mod = mod
        self.catalogue = Catalogue(mod)
        self.settings = settings(mod)
        self.made: dict[str, tuple[Kind, Item]] = {}

    def choose(self, name: str | None) -> Item:
        """A type by name. Unlike a look, it needs no SHP."""
        typed = [item.name for item in self.catalogue.items if item.type]
        try:
            item = self.catalogue.choose(name)
        except TickfolkError:
            if self.mod.store.damaged:
                raise
            if not typed:
                raise TickfolkError(
                    "There is no soldier or animation here. Give his art section a Sequence=, in that "
                    "letter case.",
                    self.mod.path,
                ) from None
            if name is None and len(typed) == 1:
                return self.catalogue.choose(typed[0])
            problem = "Name a type." if name is None else f"There is no type {name!r}."
            raise TickfolkError(f"{problem} {suggest(name or '', typed)}", self.mod.path) from None
        if item.type is None:
            raise TickfolkError(
                f"{item.name} is only an SHP, and has no rules. Name its art INI.", self.mod.path
            )
        return item

    def kind(self, item: Item, *, jump_jet: bool = False) -> Kind:
        """With `jump_jet`, a soldier flies whatever his rules say."""
        if isinstance(item.type, Soldier):
            soldier = replace(item.type, jump_jet=True) if jump_jet else item.type
            keys = soldier_keys(_stock_keys("soldier"), soldier, self.mod, self.settings, self._remains)
        else:
            assert item.type is not None
            burns = item.type.running_frames is not None
            keys = (self._burning_keys if burns else self._animation_keys)(item.type, item)
        _, file, line = item.type.art.place("Sequence")
        kind = build_kind(keys, item.name, Report(file or str(self.mod.path), lambda _: line), self._find)
        self.made[item.name] = kind, item
        return kind

    def _find(self, name: str) -> Kind:
        return self.made[name][0] if name in self.made else kind_file.load_kind(name)

    def _remains(self, name: str | None, stand_in: str | None, runs: bool = True) -> list[str]:
        """The name of the kind that plays an animation, if any can. A burning man does only if he `runs`."""
        anim = animation(self.mod, self.mod.art.spelling(name)) if name else None
        span = anim and self.mod.image(anim.image)
        if anim and span and (anim.running_frames is None or (runs and anim.running_frames > 0)):
            if anim.name not in self.made:
                self.kind(Item(anim.name, anim, anim.image, span))
            return [anim.name]
        return [stand_in] if stand_in else []

    def _burning_keys(self, anim: Animation, item: Item) -> dict[str, Any]:
        keys = _stock_keys("burning_man")
        states = keys["states"]
        [states["run"]["splash"]] = self._remains(self.settings.splash, "splash", runs=False)
        stages = burning_man(anim, len(self.mod.shp(item.span)) if item.span else None).death_stages
        if stages:
            states["die"]["when"] = [{"after": ticks(len(stages)), "remove": True}]
        elif stages is not None:
            states["run"]["when"] = [{"arrived": True, "remove": True}]
            del states["die"]
        return keys

    def _animation_keys(self, anim: Animation, item: Item) -> dict[str, Any]:
        def follow(name: str) -> tuple[Animation, int] | None:
            successor = animation(self.mod, self.mod.art.spelling(name))
            span = self.mod.image(successor.image)
            return (successor, len(self.mod.shp(span))) if span else None

        if item.span is None:
            raise self.catalogue.absent(item)
        playback = play((anim, len(self.mod.shp(item.span))), follow)
        length = min(sum(step.ticks for step in playback.once), MAX_SECONDS * TICK_RATE)
        keys = _stock_keys("spark")
        keys["states"]["play"]["when"][0]["after"] = ticks(length + _ENDLESS_TICKS * bool(playback.loop))
        return keys


def _stock_keys(name: str) -> dict[str, Any]:
    keys: dict[str, Any] = read_toml(stock.find("kind", name))[0]
    return keys
