"""The looks in a mod, by name."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import PurePath

from tickfolk.art.look import Look, plain_look
from tickfolk.core.errors import TickfolkError, suggest
from tickfolk.formats.cnc.animation import Animation, animations
from tickfolk.formats.cnc.animation_look import animation_look
from tickfolk.formats.cnc.burning_look import burning_look
from tickfolk.formats.cnc.games import TICK_MS
from tickfolk.formats.cnc.mix import Span
from tickfolk.formats.cnc.mod import Mod
from tickfolk.formats.cnc.palette import ANIMATION_PALETTE, UNIT_PALETTE, has_house_ramp
from tickfolk.formats.cnc.pictures import Style, find_palette, frames_of
from tickfolk.formats.cnc.soldier import Soldier, soldiers
from tickfolk.formats.cnc.soldier_look import soldier_look


@dataclass(frozen=True, slots=True)
class Item:
    """Something that has a look: a type, or with `type` None a bare SHP. `span` is None if that is absent."""

    name: str
    type: Soldier | Animation | None
    image: str
    span: Span | None


class Catalogue:
    """A lone SHP is the picture of the types that name it, or else of whichever type is asked for."""

    def __init__(self, mod: Mod) -> None:
        self._mod = mod
        types: list[Soldier | Animation] = [*soldiers(mod).values(), *animations(mod).values()]
        if mod.lone:
            stem = mod.lone.path.stem
            self.items = [Item(t.name, t, t.image, mod.lone) for t in types] or [
                Item(stem, None, stem, mod.lone)
            ]
            self.offered = [item for item in self.items if item.image.lower() == stem.lower()] or self.items
        else:
            self.items = [Item(t.name, t, t.image, mod.image(t.image)) for t in types]
            self.offered = [item for item in self.items if item.span]
            stems = [PurePath(name).stem for name in mod.store.names(".shp")]
            bare = [Item(stem, None, stem, mod.image(stem)) for stem in stems]
            self.offered = self.offered or [item for item in bare if item.span]

    def choose(self, name: str | None) -> Item:
        """The item of a name or an image name, in any case. With None, the only one on offer."""
        offered = [item.name for item in self.offered]
        if name is None and len(offered) == 1:
            return self.offered[0]
        if name is not None:
            known = [(item.name, item) for item in self.items]
            known += [(item.image, item) for item in self.items]
            fitting = [(key, item) for key, item in known if key.casefold() == name.casefold()]
            if fitting:  # one that can be loaded goes first, then one in the same letter case
                return min(fitting, key=lambda pair: (pair[1].span is None, pair[0] != name))[1]
            if span := self._mod.image(name):
                return Item(name, None, name, span)
        if self._mod.store.damaged and (name is not None or not offered):
            raise self._mod.store.damaged[0]
        if not offered:
            raise TickfolkError(
                "There is no SHP here for any soldier or animation. Put the art beside the INI files, or "
                "name the installed game with --game-dir.",
                self._mod.path,
            )
        if name is None:
            raise TickfolkError(
                f"There are {len(offered)} looks here. {suggest('', offered)}", self._mod.path
            )
        raise TickfolkError(f"There is no look {name!r}. {suggest(name, offered)}", self._mod.path)

    def absent(self, item: Item) -> TickfolkError:
        """Why an item has no SHP."""
        return self._mod.store.damaged[0] if self._mod.store.damaged else _absent(self._mod, item)

    def look(self, item: Item) -> Look:
        """An item's look."""
        mod = self._mod
        if item.span is None:
            raise self.absent(item)
        if item.type is None:
            return _bare_look(mod, item.name, item.span)
        shp = mod.shp(item.span)
        if isinstance(item.type, Soldier):
            return soldier_look(mod, item.type, shp)
        return (animation_look if item.type.running_frames is None else burning_look)(mod, item.type, shp)


def _absent(mod: Mod, item: Item) -> TickfolkError:
    return TickfolkError(
        f"{item.name} needs {item.image.lower()}.shp, which is not here. Add it, or if it is the stock "
        "game's, name the installed game with --game-dir.",
        mod.path,
    )


def _bare_look(mod: Mod, name: str, span: Span) -> Look:
    """Nothing in an SHP tells its palette, its speed or whether it has shadows, so every frame just plays."""
    shp = mod.shp(span)
    notes = mod.remarks()
    if mod.lone and mod.art.files:
        notes.append(
            "The art has no section with a Sequence= or the keys of an animation, so it is not used."
        )
    fitting = [f"{name}.pal", UNIT_PALETTE, ANIMATION_PALETTE, *mod.store.names(".pal")]
    guess = next(filter(mod.store.find, fitting), None)
    if guess and not mod.palette:
        notes.append(f"The palette {guess} is a guess. Name another with --palette.")
    colours = find_palette(mod, [guess or UNIT_PALETTE], notes)
    frames = frames_of(shp, Style(colours, team=has_house_ramp(colours)))
    return plain_look(name, frames, [TICK_MS] * len(frames), notes)
