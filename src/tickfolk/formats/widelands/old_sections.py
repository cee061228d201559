"""The sections of a `conf` that name a series of PNG files: `pics`, `dirpics` and [idlefx]."""

from __future__ import annotations

import re
from collections.abc import Mapping
from pathlib import Path

import numpy as np

from tickfolk.formats.files import beside
from tickfolk.formats.widelands.gallery import DIRECTIONS, Fault, Gallery, Strip, frame_ms, numbered
from tickfolk.formats.widelands.sections import Entry, Section

KEYS = ("pics", "dirpics", "hotspot", "fps", "playercolor", "sfx", "sfx_frame", "sfx_name", "packed")
_KEYED_COLORS = 4
_MAX_FPS = 1000


def events_of(section: Section, gallery: Gallery) -> dict[str, tuple[int, ...]]:
    """The sounds on frames."""
    given = [(entry, *entry.value.partition(" ")[::2]) for entry in section.all("sfx")]
    pairs = zip(section.all("sfx_frame"), section.all("sfx_name"), strict=False)
    events: dict[str, tuple[int, ...]] = {}
    for entry, frame, sound in given + [(frame, frame.value, name.value) for frame, name in pairs]:
        if not re.fullmatch("[0-9]{1,5}", frame) or not sound:
            raise entry.wrong("a frame's number and a sound, such as `3 chop`")
        name = gallery.sound(beside(gallery.file, sound.strip()), entry.line)
        events[name] = (*events.get(name, ()), int(frame))
    return events


def add_series(gallery: Gallery, name: str, sections: Mapping[str, Section]) -> None:
    """`sections` has the section under "", and any that replace it under their directions."""
    whole = sections.get("")
    directed = any(sections) or (whole is not None and _is_directed(whole, gallery))
    strips = {}
    for way in DIRECTIONS if directed else ("",):
        section = sections.get(way, whole)
        if section is None:
            raise Fault.of("missing-direction", f"There is no direction {way}. Add [{name}_{way}].")
        entry = section.get("dirpics" if way and section is whole else "pics")
        if entry is None:
            stem = f"{name}_{way}" if way else name
            tries = [f"{stem}_??.png", f"{stem}.png"]
            entry = Entry(
                "", next((t for t in tries if numbered(beside(gallery.file, t))), tries[0]), section.line
            )
        elif entry.key == "dirpics" and "!!" not in entry.value:
            raise entry.wrong("a pattern with !! for the direction, such as walk_!!_??.png")
        strips[way] = _strip(
            gallery, section, beside(gallery.file, entry.value.replace("!!", way)), entry.line
        )
    _add(gallery, name, strips, whole or next(iter(sections.values())))


def add_variants(gallery: Gallery, effects: Section, idle: Section | None) -> list[str]:
    """A clip for each variant of [idlefx]. What the section leaves out is as in [idle]."""
    entry = effects.get("", "pics")
    counter = entry and re.search(r"\?+(?=[^?]+\?)", entry.value)
    if entry is None or not counter:
        message = "Give a pattern with two counters, such as idle_??_??.png."
        raise Fault.of("bad-value", message, entry and entry.line)
    inherited = idle.all("hotspot", "fps") if idle else []
    section = Section(effects.name, effects.line, [*inherited, *effects.entries])
    names: list[str] = []
    while True:
        number = f"{len(names):0{len(counter[0])}}"
        pattern = beside(gallery.file, entry.value[: counter.start()] + number + entry.value[counter.end() :])
        if names and not numbered(pattern):
            return names
        names.append(f"idlefx_{number}")
        _add(gallery, names[-1], {"": _strip(gallery, section, pattern, entry.line)}, section)


def _is_directed(section: Section, gallery: Gallery) -> bool:
    if section.get("pics", "dirpics"):
        return section.get("dirpics") is not None
    return any(numbered(beside(gallery.file, f"{section.name}_{way}_??.png")) for way in DIRECTIONS)


def _add(gallery: Gallery, name: str, strips: Mapping[str, Strip], section: Section) -> None:
    fps = section.get("fps")
    count = len(next(iter(strips.values())).film.pictures)
    gallery.add(
        name, strips, [frame_ms(fps.whole(_MAX_FPS) if fps else 0)] * count, events_of(section, gallery)
    )


def _strip(gallery: Gallery, section: Section, pattern: Path, line: int) -> Strip:
    if (packed := section.get("packed")) and packed.switch():
        raise Fault.of(
            "unsupported", "A packed atlas is not read. Save a PNG file for each frame.", packed.line
        )
    colored, hotspot = section.get("playercolor"), section.get("hotspot")
    keyed = [
        [entry.whole(255) for part in "rgb" if (entry := section.get(f"plrclr{i}_{part}"))]
        for i in range(_KEYED_COLORS)
    ]
    keyed = [color for color in keyed if len(color) == 3]
    strip = gallery.strip(
        gallery.series(pattern, line), False if keyed else colored.switch() if colored else None
    )
    if keyed:
        hits = [(picture[:, :, None, :3] == keyed).all(axis=3).any(axis=2) for picture in strip.film.pictures]
        strip.masks = [np.dstack([hit.astype(np.uint8) * 255] * 4) for hit in hits]
    strip.hotspot = hotspot.pair() if hotspot else (0, 0)
    return strip
