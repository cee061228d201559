"""The four games: their files, their clocks, and the actions that their soldiers know."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace

from tickfolk.core.errors import TickfolkError, suggest

TICK_RATE = 15
TICKS_A_MINUTE = 60 * TICK_RATE
TICK_MS = 1000 / TICK_RATE
GAME_SPEED = 4  # of the settings 0 to 7, one at which normalising leaves delays of up to 4 ticks alone
REMOVED = "removed"  # an ending after which the soldier is gone

_SHORT_DELAYS = (
    (0, 0, 0, 0, 0, 0, 0, 0),
    (2, 2, 1, 1, 1, 1, 1, 1),
    (3, 3, 3, 2, 2, 2, 1, 1),
    (5, 4, 4, 3, 3, 2, 2, 1),
    (7, 6, 5, 4, 4, 4, 3, 2),
)


def normalise(delay_ticks: int, game_speed: int = GAME_SPEED) -> int:
    """What a normalised delay of 0 or more becomes at a game speed from 0 to 7."""
    if delay_ticks < len(_SHORT_DELAYS):
        return _SHORT_DELAYS[delay_ticks][game_speed]
    return len(_SHORT_DELAYS[0]) * delay_ticks // (game_speed + 1)


@dataclass(frozen=True, slots=True)
class ActionRule:
    """What the game fixes about an action. No INI key changes these."""

    delay_ticks: int  # for each frame; 0 never advances
    normalised: bool = False
    locked: bool = False  # only a forced start replaces it
    loops: bool = False  # it lasts for as long as its cause does
    then: str | None = None  # an action or REMOVED; with None the soldier walks, crawls, stands or lies
    played: bool = True  # False if the game never starts it


@dataclass(frozen=True, eq=False, slots=True)
class Game:
    """`layers` names the rules file and the art file of each layer, in the order read."""

    name: str
    title: str
    layers: tuple[tuple[str, str], ...]
    actions: Mapping[str, ActionRule]
    tile_px: tuple[int, int]
    second_generation: bool = False  # the engine of Red Alert 2

    def __repr__(self) -> str:
        return f"<Game {self.title!r}>"


_ONCE = ActionRule(1)
_LOOP = ActionRule(1, loops=True)
_LOCKED = ActionRule(1, locked=True)
_DEATH = ActionRule(1, locked=True, then=REMOVED)
_FIDGET = ActionRule(3, normalised=True)

_SHARED = {
    "Ready": ActionRule(0, loops=True),
    "Guard": ActionRule(0, loops=True),
    "Prone": ActionRule(6, loops=True),
    "Walk": ActionRule(3, loops=True),
    "FireUp": _ONCE,
    "Down": _LOCKED,
    "Crawl": _LOOP,
    "Up": _LOCKED,
    "FireProne": _ONCE,
    **dict.fromkeys(("Idle1", "Idle2"), ActionRule(1, normalised=True)),
    **dict.fromkeys(("Die1", "Die2", "Die3", "Die4", "Die5"), _DEATH),
    "Hover": _LOOP,
    "Fly": _LOOP,
    "Tumble": _ONCE,
    "FireFly": _ONCE,
}
_TS_ACTIONS = {
    **_SHARED,
    **{name: replace(_SHARED[name], played=False) for name in ("Guard", "Die3", "Die4", "Tumble")},
    "Struggle": ActionRule(3, locked=True, loops=True, then="Prone"),
}
_RA2_ACTIONS = {
    **_SHARED,
    **dict.fromkeys(("Idle1", "Idle2", "WetIdle1", "WetIdle2"), _FIDGET),
    "Hover": ActionRule(2, normalised=True, loops=True),
    "Tread": ActionRule(3, loops=True),
    "Swim": _LOOP,
    **dict.fromkeys(("WetDie1", "WetDie2"), _DEATH),
    "WetAttack": _ONCE,
    "Deploy": ActionRule(1, locked=True, then="Deployed"),
    "Deployed": ActionRule(1, loops=True, then="Deployed"),
    **dict.fromkeys(("DeployedFire", "DeployedIdle"), ActionRule(1, then="Deployed")),
    "Undeploy": ActionRule(1, locked=True, then="Ready"),
    "Cheer": _FIDGET,
    "Paradrop": ActionRule(1, loops=True, then="Paradrop"),
    "AirDeathStart": ActionRule(3, then="AirDeathFalling"),
    "AirDeathFalling": _LOOP,
    "AirDeathFinish": ActionRule(3, then=REMOVED),
    "Panic": ActionRule(4, loops=True),
}
_YR_ACTIONS = {
    **_RA2_ACTIONS,
    "Shovel": ActionRule(6),
    "Carry": ActionRule(3, loops=True),
    **dict.fromkeys(("SecondaryFire", "SecondaryProne"), _ONCE),
}

_BASE = ("rules.ini", "art.ini")
TS = Game("ts", "Tiberian Sun", (_BASE,), _TS_ACTIONS, (48, 24))
FS = Game("fs", "Firestorm", (_BASE, ("firestrm.ini", "artfs.ini")), _TS_ACTIONS, (48, 24))
RA2 = Game("ra2", "Red Alert 2", (_BASE,), _RA2_ACTIONS, (60, 30), second_generation=True)
YR = Game("yr", "Yuri's Revenge", (("rulesmd.ini", "artmd.ini"),), _YR_ACTIONS, (60, 30), True)
GAMES = (TS, FS, RA2, YR)


def game_named(name: object) -> Game:
    """A game by its short name or its title, in any case and with any punctuation."""
    for game in GAMES:
        if _letters(str(name)) in (game.name, _letters(game.title)):
            return game
    raise TickfolkError(f"There is no game {name!r}. {suggest(name, (game.name for game in GAMES))}")


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text.lower()))
