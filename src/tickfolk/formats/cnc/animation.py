"""Animation types and burning men as plain data."""

from __future__ import annotations

from dataclasses import dataclass, field

from tickfolk.core.limits import MAX_PICTURE_SIDE
from tickfolk.formats.cnc.games import TICKS_A_MINUTE
from tickfolk.formats.cnc.mod import Mod
from tickfolk.formats.cnc.section import Section
from tickfolk.formats.cnc.sequence import BLOCKS

ANIMATION_LIST = "Animations"
ENDLESS = 255  # as a number of passes

_NOT_SET = -1
# Keys that mark an art section as an animation, where no rules list it.
_TELLTALES = frozenset(
    (
        *("IsFlamingGuy", "Rate", "RandomRate", "Normalized", "Start", "End", "LoopStart", "LoopEnd"),
        *("LoopCount", "Next", "PingPong", "Reverse", "Report", "Translucent", "Translucency", "TrailerAnim"),
    )
)


@dataclass(frozen=True, slots=True)
class Animation:
    """An animation type. The frame drawn is `start` plus the stage."""

    name: str
    image: str  # names the SHP
    delay_ticks: tuple[int, int]  # least and most; each instance draws one, and 0 never advances
    normalised: bool
    start: int
    end: int | None  # a number of stages; see `stages`
    loop_start: int  # a frame number
    loop_end: int | None  # the frame after the loop; None is as `stages`
    passes: int  # 1 to ENDLESS
    pause_ticks: tuple[int, ...]  # least and most, hidden between passes
    next: str | None
    reverse: bool
    pingpong: bool
    report: str | None  # the sound at its start
    fades: bool
    translucency: int  # per cent
    trailer: str | None
    trailer_ticks: int
    damage: float  # for each stage
    y_offset_px: int
    unit_palette: bool
    shadows: bool
    running_frames: int | None  # None unless it is a burning man
    art: Section = field(compare=False, repr=False)

    def stages(self, frames: int) -> int:
        """`End=`, or its default for an SHP of that many frames."""
        if self.end is not None:
            return self.end
        return frames // 2 if self.shadows else frames


@dataclass(frozen=True, slots=True)
class BurningMan:
    """The numbers of an `IsFlamingGuy` section. Those that depend on an absent SHP are None."""

    name: str
    running_frames: int  # R: in each of the 8 blocks
    frames: int | None  # N: in the SHP, shadows included
    start: int
    end: int | None  # as written

    @property
    def death_stages(self) -> range | None:
        """Each shows for one tick. The stage straight after the run never shows."""
        if self.frames is None:
            return None
        first = BLOCKS * self.running_frames + 1
        whole = range(first, self.frames // 2)
        return whole if self.end is None else whole[: max(self.end - first, 1)]


def animations(mod: Mod) -> dict[str, Animation]:
    """The types that the rules list, then every other art section with the keys of an animation."""
    names = dict.fromkeys(mod.listed(ANIMATION_LIST))
    for name in mod.art:
        keys = mod.art[name].entries.keys()
        if "Sequence" not in keys and not _TELLTALES.isdisjoint(keys):
            names[name] = None
    return {name: animation(mod, name) for name in names}


def animation(mod: Mod, name: str) -> Animation:
    """The type of exactly that name. Without an art section it has the defaults."""
    art = mod.art[name]
    translucency = art.integer("Translucency")
    return Animation(
        name=name,
        image=art.text("Image", name),
        delay_ticks=_delays(art),
        normalised=art.switch("Normalized"),
        start=art.integer("Start"),
        end=_limit(mod, art, "End"),
        loop_start=art.integer("LoopStart"),
        loop_end=_limit(mod, art, "LoopEnd"),
        passes=max(1, art.integer("LoopCount") & ENDLESS),
        pause_ticks=art.integers("RandomLoopDelay", 2),
        next=art.first_name("Next"),
        reverse=art.switch("Reverse"),
        pingpong=art.switch("PingPong"),
        report=art.first_name("Report"),
        fades=art.switch("Translucent"),
        translucency=translucency if translucency in (25, 50, 75) else 0,
        trailer=art.first_name("TrailerAnim"),
        trailer_ticks=art.integer("TrailerSeperation"),
        damage=art.number("Damage"),
        y_offset_px=max(-MAX_PICTURE_SIDE, min(art.integer("YDrawOffset"), MAX_PICTURE_SIDE)),
        unit_palette=art.switch("AltPalette"),
        shadows=mod.game.second_generation and art.switch("Shadow"),
        running_frames=art.integer("RunningFrames") if art.switch("IsFlamingGuy") else None,
        art=art,
    )


def burning_man(anim: Animation, frames: int | None) -> BurningMan:
    """The numbers of a burning man whose SHP has that many frames."""
    return BurningMan(anim.name, anim.running_frames or 0, frames, anim.start, anim.end)


def burning_men(mod: Mod) -> dict[str, BurningMan]:
    """Every `IsFlamingGuy` section."""
    found = {}
    for anim in animations(mod).values():
        if anim.running_frames is not None:
            span = mod.lone or mod.image(anim.image)
            found[anim.name] = burning_man(anim, len(mod.shp(span)) if span else None)
    return found


def _delay(rate: int) -> int:
    return TICKS_A_MINUTE // rate if rate > 0 else 0


def _delays(art: Section) -> tuple[int, int]:
    least, most = map(_delay, art.integers("RandomRate", 2))
    if most:
        return min(least, most), most
    rate = art.integer("Rate", _NOT_SET)
    delay = 1 if rate == _NOT_SET else _delay(rate)
    return delay, delay


def _limit(mod: Mod, art: Section, key: str) -> int | None:
    value = art.integer(key, _NOT_SET)
    return None if value == _NOT_SET or (value == 0 and not mod.game.second_generation) else value
