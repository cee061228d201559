"""The rules that hold for all of a mod's soldiers."""

from __future__ import annotations

from dataclasses import dataclass

from tickfolk.core.limits import MAX_SECONDS
from tickfolk.formats.cnc.games import TICKS_A_MINUTE
from tickfolk.formats.cnc.mod import Mod

_IDLE_MINUTES = 0.083
_SECTIONS = ("General", "AudioVisual", "CombatDamage", "SpecialWeapons")  # the games differ on which has what


@dataclass(frozen=True, slots=True)
class Settings:
    """The names are those of animations."""

    idle_ticks: tuple[int, int]  # least and most between a standing soldier's idle draws
    dead_bodies: tuple[str, ...]
    explosion: str | None
    burning_man: str | None
    webbed: str | None
    splash: str | None


def settings(mod: Mod) -> Settings:
    """A mod's settings; without rules, the game's defaults."""
    rules = mod.rules(_SECTIONS[0])
    for name in _SECTIONS[1:]:
        rules = rules.under(mod.rules(name))
    minutes = mod.rules("AudioVisual").number("IdleActionFrequency", _IDLE_MINUTES)
    minutes = min(max(minutes, 0), MAX_SECONDS / 60)
    return Settings(
        idle_ticks=(int(TICKS_A_MINUTE // 2 * minutes), int(2 * TICKS_A_MINUTE * minutes)),
        dead_bodies=rules.names("DeadBodies"),
        explosion=rules.first_name("InfantryExplode"),
        burning_man=rules.first_name("FlamingInfantry"),
        webbed=rules.first_name("WebbedInfantry"),
        splash=rules.first_name("SplashList"),
    )
