"""Infantry types as plain data, merged over a mod's layers as the game merges them."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field

from tickfolk.formats.cnc.games import ActionRule, Game
from tickfolk.formats.cnc.ini_file import Entry
from tickfolk.formats.cnc.mod import Layer, Mod
from tickfolk.formats.cnc.section import Section
from tickfolk.formats.cnc.sequence import VALUE_CHARACTERS, Run, sounds_of

INFANTRY_LIST = "InfantryTypes"
# Each firing action, and the art key that gives the stage of its shot.
SHOT_KEYS = {
    "FireUp": "FireUp",
    "FireFly": "FireUp",
    "FireProne": "FireProne",
    "SecondaryFire": "SecondaryFire",
    "SecondaryProne": "SecondaryProne",
}
_NAMING_KEYS = (
    *("Crew", "Pilot", "Technician", "Engineer", "Paratrooper", "Disguise"),
    *("AlliedCrew", "SovietCrew", "ThirdCrew", "AlliedDisguise", "SovietDisguise", "ThirdDisguise"),
    *("AmerParaDropInf", "AllyParaDropInf", "SovParaDropInf", "YuriParaDropInf"),
)


@dataclass(frozen=True, slots=True)
class Action:
    """One action of one soldier. With a count of 0 it never starts."""

    name: str
    rule: ActionRule
    run: Run
    sounds: tuple[tuple[int, str], ...] = ()  # stage and name
    shot_stage: int | None = None  # of a firing action; it may equal the count
    written: tuple[Entry, ...] = field(default=(), compare=False)  # the entries merged into `run`, in order


@dataclass(frozen=True, slots=True)
class Weapon:
    """A weapon, with the death that its warhead gives a soldier."""

    name: str
    damage: int
    reload_ticks: int
    range_cells: float
    inf_death: int


@dataclass(frozen=True, slots=True)
class Soldier:
    """An infantry type. A number that the rules do not give is None."""

    name: str
    game: Game
    listed: bool  # False for an art section that no type in the rules uses
    image: str  # names the SHP
    sequence: str | None
    actions: Mapping[str, Action]  # all that the game knows
    crawls: bool
    primary_flh: tuple[int, ...]  # where a shot starts: leptons forward, sideways and up
    secondary_flh: tuple[int, ...]
    strength: int | None
    speed: int | None  # as written
    sight_cells: int | None
    primary: Weapon | None
    secondary: Weapon | None
    jump_jet: bool
    fearless: bool
    doggie: bool
    cyborg: bool
    not_human: bool
    death_anims: tuple[str, ...]
    rules: Section = field(compare=False, repr=False)  # for the keys that are not spelt out above
    art: Section = field(compare=False, repr=False)
    runs: Section = field(compare=False, repr=False)  # his sequence, as the last layer read had it


def named_types(mod: Mod) -> dict[str, Entry]:
    """The types that `Crew=` and its like bring into being, listed or not, by their names in lower case."""
    general = mod.rules("General")
    return {
        name.casefold(): general.place(key)._replace(value=name)
        for key in _NAMING_KEYS
        for name in general.names(key)
    }


def soldiers(mod: Mod) -> dict[str, Soldier]:
    """The types that the rules list or name, then every other art section with a `Sequence=`."""
    names = {name.casefold(): name for name in mod.listed(INFANTRY_LIST)}
    for folded, entry in named_types(mod).items():
        names.setdefault(folded, entry.value)
    found = {name: _soldier(mod, name, listed=True) for name in names.values()}
    used = {soldier.art.name for soldier in found.values()}
    for name in mod.art:
        if name not in found and name not in used and "Sequence" in mod.art[name]:
            found[name] = _soldier(mod, name, listed=False)
    return found


def _layers_read(mod: Mod, name: str, listed: bool) -> list[Layer]:
    """A layer counts if its rules hold the type's section. Rules that are absent are taken to hold it."""
    if not listed:
        return mod.layers
    holding = [layer for layer in mod.layers if name in layer.rules]
    return holding and [layer for layer in mod.layers if layer in holding or not layer.rules.files]


def _soldier(mod: Mod, name: str, listed: bool) -> Soldier:
    rules, art, runs = Section(name), Section(name), Section(name)
    written: dict[str, list[Entry]] = {}
    for layer in _layers_read(mod, name, listed):
        rules = rules.under(layer.rules[name])
        own_art = layer.art[rules.text("Image", name) if listed else name]
        art = art.under(own_art) if art else own_art
        if "Sequence" in own_art:
            runs = layer.art[own_art.text("Sequence")[:VALUE_CHARACTERS]]
        for key, entry in runs.entries.items():
            if entry not in written.setdefault(key, [])[-1:]:
                written[key].append(entry)
    image = rules.text("Image", name) if listed else name
    if "Image" in art and mod.rules("General").switch("ArtImageSwap"):
        image = art.text("Image", image)
    return Soldier(
        name=name,
        game=mod.game,
        listed=listed,
        image=image,
        sequence=art.text("Sequence")[:VALUE_CHARACTERS] or None,
        actions={key: _action(mod.game, key, written.get(key, []), art, runs) for key in mod.game.actions},
        crawls=art.switch("Crawls", default=True),
        primary_flh=art.integers("PrimaryFireFLH", 3),
        secondary_flh=art.integers("SecondaryFireFLH", 3),
        strength=_given(rules, "Strength"),
        speed=_given(rules, "Speed"),
        sight_cells=_given(rules, "Sight"),
        primary=_weapon(mod, rules.first_name("Primary")),
        secondary=_weapon(mod, rules.first_name("Secondary")),
        jump_jet=rules.switch("JumpJet"),
        fearless=rules.switch("Fearless"),
        doggie=rules.switch("Doggie"),
        cyborg=rules.switch("Cyborg"),
        not_human=rules.switch("NotHuman"),
        death_anims=rules.names("DeathAnims"),
        rules=rules,
        art=art,
        runs=runs,
    )


def _action(game: Game, name: str, written: list[Entry], art: Section, runs: Section) -> Action:
    run = Run()
    for entry in written:
        run = run.under(entry.value)
    sounds = runs.text(f"{name}Sounds") if game.second_generation else ""
    shot_stage = art.integer(SHOT_KEYS[name]) if name in SHOT_KEYS else None
    return Action(name, game.actions[name], run, sounds_of(sounds) if sounds else (), shot_stage, (*written,))


def _given(section: Section, key: str) -> int | None:
    return section.integer(key) if key in section else None


def _weapon(mod: Mod, name: str | None) -> Weapon | None:
    if name is None:
        return None
    weapon = mod.rules(name)
    inf_death = mod.rules(weapon.text("Warhead")).integer("InfDeath")
    return Weapon(name, weapon.integer("Damage"), weapon.integer("ROF"), weapon.number("Range"), inf_death)
