"""From a type in the rules to its art section and its sequence, and whether its shots can leave."""

from __future__ import annotations

from difflib import get_close_matches

from tickfolk.formats.cnc.checks.frames import check_frames
from tickfolk.formats.cnc.checks.review import Review, file_name, some
from tickfolk.formats.cnc.checks.runs import check_sequence
from tickfolk.formats.cnc.checks.spelling import check_keys
from tickfolk.formats.cnc.ini import PHOBOS_PARENTS, Ini
from tickfolk.formats.cnc.ini_file import Entry
from tickfolk.formats.cnc.sequence import VALUE_CHARACTERS
from tickfolk.formats.cnc.soldier import INFANTRY_LIST, SHOT_KEYS, Soldier, named_types, soldiers

_ART_KEYS = frozenset(("Sequence", "Crawls", "PrimaryFireFLH", "SecondaryFireFLH", *SHOT_KEYS.values()))
_RULES_KEYS = frozenset(
    ("Image", "JumpJet", "Primary", "Secondary", "Strength", "Speed", "Fearless", "Doggie", "NotHuman")
)
_LIKENESS = 0.88  # names that merely share "Sequence" come close to this
_OTHER_WEAPON_KEYS = ("Elite", "ElitePrimary", "EliteSecondary", "Weapon1")


def check_soldiers(review: Review) -> None:
    """Where the rules are whole, art that no type uses is passed over, as the game does."""
    mod = review.mod
    listed, named = mod.listed(INFANTRY_LIST), named_types(mod)
    whole = bool(listed) and all(layer.rules.files for layer in mod.layers)
    review.study(INFANTRY_LIST)
    everyone = soldiers(mod).values()
    review.drawn = {soldier.sequence for soldier in everyone if review.has_own(soldier.image)}
    _check_unused(review, {soldier.sequence for soldier in everyone})
    if not whole:  # a slip in this key would hide the soldier from everything below
        for name in mod.art:
            if any(key.lower() == "sequence" for key in mod.art[name].entries):
                check_keys(review, mod.art[name], _ART_KEYS)
    for soldier in everyone:
        if whole and not soldier.listed:
            if review.has_own(soldier.image):
                message = (
                    f"No type in [{INFANTRY_LIST}] uses [{soldier.name}], so the game never shows it. "
                    "List it, or name it in a type's Image=."
                )
                review.add("note", "unused-art", soldier.art.place(""), message)
            continue
        check_keys(review, soldier.rules, _RULES_KEYS)
        check_keys(review, soldier.art, _ART_KEYS)
        if soldier.listed and not soldier.rules:
            if mod.layers[0].rules.files:
                _no_rules(review, soldier, listed.get(soldier.name), named.get(soldier.name.casefold()))
        elif soldier.sequence and soldier.sequence in mod.art:
            _check_whole(review, soldier)
        elif mod.layers[0].art.files:
            _no_sequence(review, soldier)


def _sequences(art: Ini) -> list[str]:
    return [name for name in art if "Ready" in art[name] or "Walk" in art[name]]


def _check_unused(review: Review, used: set[str | None]) -> None:
    """One note for all, since the stock art has some. A parent or an earlier layer's sequence is in use."""
    mod = review.mod
    used = used | {layer.art[name].text("Sequence") for layer in mod.layers for name in layer.art}
    for block in (block for file in mod.art.files for block in file.blocks):
        used.update((block.parent, *mod.art[block.name].names(PHOBOS_PARENTS)))
    if mod.layers[0].art.files and (unused := [name for name in _sequences(mod.art) if name not in used]):
        message = f"No Sequence= names {some(unused)}, so edits there change nothing. Use or remove them."
        review.add("note", "unused-art", mod.art[unused[0]].place(""), message)


def _unbuildable(soldier: Soldier) -> bool:
    """Such a type is often a mere holder of a weapon, and never appears."""
    return soldier.rules.integer("TechLevel") < 0


def _fate(soldier: Soldier) -> str:
    if soldier.game.second_generation:
        return "he stands on frame 0 for ever"
    return "the game crashes as soon as one appears"


def _other_case(ini: Ini, name: str) -> str | None:
    spelt = ini.spelling(name)
    return f"Letter case matters: the section is [{spelt}]. Spell both alike." if spelt != name else None


def _no_rules(review: Review, soldier: Soldier, listing: Entry | None, naming: Entry | None) -> None:
    """A type that is merely listed harms nobody until a map places it."""
    other_case = _other_case(review.mod.layers[0].rules, soldier.name)
    message = f"The rules have no [{soldier.name}], so it has no Sequence= and {_fate(soldier)}. " + (
        other_case or "Add the section, or remove the name."
    )
    if place := naming or listing:
        review.add("error" if naming or other_case else "warning", "no-sequence", place, message)


def _no_sequence(review: Review, soldier: Soldier) -> None:
    art, name = review.mod.art, soldier.art.name
    if soldier.sequence:
        place = soldier.art.place("Sequence")
        advice = _other_case(art, soldier.sequence)
        if len(place.value) > VALUE_CHARACTERS:
            advice = f"The game reads only {VALUE_CHARACTERS} characters of the name. Shorten it."
        if not advice:
            near = get_close_matches(soldier.sequence, _sequences(art), n=1, cutoff=_LIKENESS)
            advice = f"Did you mean [{near[0]}]?" if near else "Add the section, or name another."
        message = f"There is no [{soldier.sequence}], so [{name}] stands on frame 0 for ever. {advice}"
        review.add("error", "absent-sequence", place, message)
    elif soldier.art:
        message = f"[{name}] has no Sequence=, so {_fate(soldier)}. Add one."
        review.add("error", "no-sequence", soldier.art.place("Sequence"), message)
    else:
        advice = _other_case(art, name) or "Add the section, or name another with Image=."
        message = (
            f"The art has no [{name}], so {soldier.name} has no Sequence= and {_fate(soldier)}. {advice}"
        )
        harmless = soldier.game.second_generation and _unbuildable(soldier)
        review.add("warning" if harmless else "error", "no-sequence", soldier.rules.place("Image"), message)


def _check_whole(review: Review, soldier: Soldier) -> None:
    check_sequence(review, soldier)
    if shp := review.image(soldier.image):
        check_frames(review, soldier, shp)
    _check_shots(review, soldier)
    _check_layers(review, soldier)
    wanted = soldier.art.text("Image", soldier.image)
    if wanted.lower() != soldier.image.lower():
        message = (
            f"Image= does nothing in a soldier's art section: the game draws {soldier.image.lower()}.shp. "
            f"Put Image={wanted} in the rules instead."
        )
        known = review.mod.layers[0].rules.files or not soldier.game.second_generation  # Phobos can allow it
        review.add("warning" if known else "note", "ignored-image", soldier.art.place("Image"), message)


def _check_layers(review: Review, soldier: Soldier) -> None:
    mod = review.mod
    for layer in mod.layers[1:]:
        if not soldier.listed or not layer.rules.files or soldier.name in layer.rules:
            continue
        for name in (soldier.art.name, soldier.sequence or ""):
            earlier, later = mod.layers[0].art[name], layer.art[name]
            for key in (key for key in later.entries if later.text(key) != earlier.text(key)):
                message = (
                    f"{file_name(layer.rules.files[0].file)} has no [{soldier.name}], so the game does not "
                    "read his art again and misses this change. Add the section, with any one key."
                )
                review.add("warning", "layer-not-read", later.place(key), message)
                break


def _check_shots(review: Review, soldier: Soldier) -> None:
    weapons = (soldier.primary, soldier.secondary, *map(soldier.rules.first_name, _OTHER_WEAPON_KEYS))
    if soldier.rules and not any(weapons):
        return
    for name in _firing_actions(soldier):
        action, key = soldier.actions[name], SHOT_KEYS[name]
        stage, count = action.shot_stage or 0, action.run.count
        if 0 <= stage <= max(count, 0) or (not soldier.rules and count <= 1):  # likely a civilian's stand-in
            continue
        disarmed = soldier.primary and name in ("FireUp", "FireFly") and not _unbuildable(soldier)
        message = (
            f"{key}={stage} in [{soldier.art.name}] lies outside {name}={action.run} of "
            f"[{soldier.sequence}], so the shot does not leave in that run. "
            f"Give 0 to {max(count, 0)}, or lengthen the run."
        )
        review.add("error" if disarmed else "warning", "shot-never-leaves", soldier.art.place(key), message)


def _firing_actions(soldier: Soldier) -> list[str]:
    """The runs that he is known to fire in."""
    counts = {name: action.run.count for name, action in soldier.actions.items()}
    flies = soldier.jump_jet if soldier.rules else bool(counts["FireFly"])
    crawls = soldier.crawls or not soldier.game.second_generation
    lies_down = counts["Down"] and crawls and not (soldier.fearless or flies)
    used = {
        "FireFly" if flies else "FireUp": True,
        "FireProne": lies_down and counts["FireProne"],
        "SecondaryFire": counts.get("SecondaryFire"),
        "SecondaryProne": lies_down and counts.get("SecondaryProne"),
    }
    return [name for name, is_used in used.items() if is_used]
