"""Lines and sections that the game reads otherwise than they look."""

from __future__ import annotations

import re

from tickfolk.core.errors import suggest
from tickfolk.formats.cnc.checks.review import Review, some
from tickfolk.formats.cnc.ini import ARES_INCLUDE, PHOBOS_INCLUDE, PHOBOS_PARENTS, Ini
from tickfolk.formats.cnc.ini_file import LINE_BYTES, Block, Entry, IniFile, Oddity

_MISREAD_ENCODINGS = {
    "bom": "The file starts with a UTF-8 byte order mark, which hides the header on line 1 from the game.",
    "utf-16": "The file is in UTF-16, which the game cannot read.",
    "bare-cr": "The lines end in a carriage return alone, so the game sees the file as one line.",
}
_HARMLESS_TWIN = "Remove one, or a later edit may go to the one that the game does not read."
_MISTYPED_ENTRY = re.compile(r"[A-Za-z][\w.]*(\s*[-:+]\s*\S+|\s+-?\d[\d,. ]*\w*)")


def check_syntax(review: Review) -> None:
    """Faults in sections that are not of soldiers or animations are only notes."""
    review.findings += review.mod.faults
    for ini in review.mod.inis:
        for file in ini.files:
            _check_repeats(review, file)
            for oddity in file.oddities:
                _check_oddity(review, file, oddity)
            for block in file.blocks:
                _check_extensions(review, ini, block)


def _check_oddity(review: Review, file: IniFile, oddity: Oddity) -> None:
    quirk, line, section, text, earlier, value = oddity
    place = Entry("", file.file, line)
    if quirk in _MISREAD_ENCODINGS:
        cure = "Save it as ANSI or as UTF-8 without the mark, with Windows line endings."
        review.add("warning", "encoding", place, f"{_MISREAD_ENCODINGS[quirk]} {cure}")
    elif quirk == "code-page":
        message = f"The text is taken to be in {text}. If names look wrong, save the file as UTF-8 without the mark."
        review.add("note", "code-page", place, message)
    elif quirk == "long-line":
        message = f"The game reads only the first {LINE_BYTES} bytes of {text[:40]}=. Shorten the line."
        review.add("warning", "long-line", place, message)
    elif quirk == "open-header":
        fate = f"fall into [{section}]" if section else "are ignored"
        review.add(
            "warning", "open-header", place, f"{text} has no ']', so the keys below it {fate}. Add it."
        )
    elif quirk == "no-equals" and _MISTYPED_ENTRY.fullmatch(text):
        message = f"The game ignores {text!r} in [{section}], as it has no '='. Put one after the key."
        review.add(review.weight(section), "no-equals", place, message)
    elif earlier and earlier.value != value:
        message = (
            f"[{section}] has {text}={value} here and {text}={earlier.value} on line {earlier.line}, "
            "and the game may take either. Remove one."
        )
        review.add(review.weight(section, text), "duplicate-key", place, message)
    elif earlier and section in review.sequences:
        message = f"[{section}] has {text}={value} on line {earlier.line} too. {_HARMLESS_TWIN}"
        review.add("note", "duplicate-key", place, message)


def _check_repeats(review: Review, file: IniFile) -> None:
    """One finding for each name, at its second header."""
    by_name: dict[str, list[Block]] = {}
    for block in file.blocks:
        if block.entries:
            by_name.setdefault(block.name, []).append(block)
    for name, (first, *later) in by_name.items():
        if not later:
            continue
        place = Entry("", file.file, later[0].line)
        message = f"[{name}] is also on line {some(str(block.line) for block in (first, *later[1:]))}"
        if any(_values(block) != _values(first) for block in later):
            message += ". The game reads just one of them, and it may be any. Merge them."
            review.add(review.weight(name), "duplicate-section", place, message)
        elif review.weight(name) == "warning":
            review.add("note", "duplicate-section", place, f"{message}, just the same. {_HARMLESS_TWIN}")


def _values(block: Block) -> dict[str, str]:
    return {key: entry.value for key, entry in block.entries.items()}


def _check_extensions(review: Review, ini: Ini, block: Block) -> None:
    header = Entry("", block.file, block.line)
    inherits = block.entries.get(PHOBOS_PARENTS)
    includes = block.entries and block.name in (ARES_INCLUDE, PHOBOS_INCLUDE)
    if not ini.extended and (block.parent or inherits or includes):
        message = (
            f"{review.mod.game.title} has no includes or inheritance, so [{block.name}] gains nothing from "
            "this. Copy the keys in, or for Ares and Phobos pass --game yr."
        )
        review.add("warning", "ignored-extension", inherits or header, message)
    elif block.parent and ini.phobos_inheritance:
        message = f"{PHOBOS_PARENTS} turns [Child]:[Parent] off. Write {PHOBOS_PARENTS}={block.parent}."
        review.add("warning", "ignored-extension", header, message)
    elif block in ini.orphans:
        message = f"[{block.parent}] is not above this line, so [{block.name}] copies nothing. Move it up."
        review.add(review.weight(block.name), "absent-parent", header, message)
    elif inherits:
        for parent in ini[block.name].names(PHOBOS_PARENTS):
            if parent not in ini:
                advice = (
                    suggest(parent, ini) if ini.spelling(parent) != parent else "Add it, or remove the name."
                )
                message = f"There is no [{parent}] for [{block.name}] to inherit from. {advice}"
                review.add(review.weight(block.name), "absent-parent", inherits, message)
