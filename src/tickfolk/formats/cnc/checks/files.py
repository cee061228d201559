"""Damaged files, and a summary of the files that are not there."""

from __future__ import annotations

from tickfolk.core.errors import TickfolkError
from tickfolk.formats.cnc.checks.review import Review, some
from tickfolk.formats.cnc.ini_file import Entry
from tickfolk.formats.cnc.mix import DamagedArchive
from tickfolk.formats.cnc.palette import ANIMATION_PALETTE, UNIT_PALETTE, read_palette


def check_files(review: Review) -> None:
    """The archives, the palettes in use, and where no INI names any SHP, all of those."""
    mod = review.mod
    for error in mod.store.damaged if not mod.lone else ():
        if isinstance(error, DamagedArchive):
            review.damaged(error)
        else:
            review.add("warning", "unread-archive", Entry("", error.file or "", 0), error.message)
    if mod.lone:
        review.shp(mod.lone)
    elif not mod.art.files:
        for span in filter(None, map(mod.store.own, mod.store.names(".shp"))):
            review.shp(span)
    palettes = [mod.palette] if mod.palette else map(mod.store.find, (UNIT_PALETTE, ANIMATION_PALETTE))
    for span in filter(None, palettes):
        try:
            read_palette(span.read(), span.label)
        except TickfolkError as error:
            review.damaged(error)


def summarise(review: Review) -> None:
    """One note for all that could not be checked, as a mod seldom holds the stock game's files."""
    mod = review.mod
    if mod.lone or not any(ini.files for ini in mod.inis):
        return
    absent = []
    for layer, (rules_name, art_name) in zip(mod.layers, mod.game.layers, strict=True):
        if not layer.rules.files:
            absent.append(rules_name)
        if not layer.art.files:
            absent.append(art_name)
    if review.absent:
        absent.append(f"{len(review.absent)} SHP{'s' * (len(review.absent) > 1)} ({some(review.absent)})")
    if absent:
        cure = (
            "Add whichever the mod uses." if mod.store.beneath else "Name the installed game with --game-dir."
        )
        message = f"Read as {mod.game.title}. Not here, so not checked: {', '.join(absent)}. {cure}"
        review.add("note", "not-checked", Entry("", str(mod.path), 0), message)
