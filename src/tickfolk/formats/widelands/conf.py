"""A `conf`: graphic programs over stills and MNG files, and the older sections beside them."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from os.path import isfile
from pathlib import Path

from tickfolk.art.look import Look, Named
from tickfolk.art.program import Program
from tickfolk.core.errors import TickfolkError, suggest
from tickfolk.core.limits import MAX_FRAMES, MAX_SECONDS
from tickfolk.formats.files import beside, sought
from tickfolk.formats.looks import program_checks
from tickfolk.formats.series import files_in
from tickfolk.formats.widelands import old_sections
from tickfolk.formats.widelands.gallery import DIRECTIONS, Fault, Gallery, Pair, numbered
from tickfolk.formats.widelands.sections import Entry, Section, read_sections

_PROGRAM_KEYS = ("graphic", "loop", "playfx", "nextstate", "norepeat")
_LOOP = re.compile(r"([0-9]{1,9})\s*x|([0-9]{1,9})(?:\s*-\s*([0-9]{1,9}))?\s*m?s", re.IGNORECASE)
_ACTIONS = ("idle", "walk", "walkload")
_MAX_MS = MAX_SECONDS * 1000
_USUAL_SLEEP_MS = 5000


class ConfReader:
    """Notes every fault that it can find before it refuses the file."""

    def __init__(self, gallery: Gallery) -> None:
        self._gallery = gallery
        self._sections = read_sections(gallery)
        self._top = self._sections.pop("")
        self._effects = self._sections.pop("idlefx", None)
        self._graphic = {key: s for key, s in self._sections.items() if s.get(*_PROGRAM_KEYS)}
        self._series: dict[str, str] = {}  # the older sections' names, by their lower case
        self._stills: set[str] = set()
        self._hotspots: dict[str, Pair] = {}
        self._programs: dict[str, Program] = {}
        self._actions: dict[str, str] = {}

    def look(self) -> Look:
        gallery = self._gallery
        if entry := self._top.get("ware_hotspot"):
            with self._blame(self._top):
                gallery.ware_hotspot = entry.pair()
        self._read_series()
        for section in self._graphic.values():
            with self._blame(section):
                self._programs[section.name] = self._program(section)
        for entry in self._top.all("graphic"):
            with self._blame(self._top):
                self._actions["idle"] = self._resolve(entry.value, entry.line, self._top)[0]
        for name in _ACTIONS:
            if name not in self._sections and name not in gallery.clips and any(self._files(name).values()):
                with self._blame(self._top):
                    self._resolve(name, 1, self._top)
        if self._effects:
            with self._blame(self._effects):
                self._read_effects(self._effects)
        gallery.stop_on_errors()
        self._review()
        name = gallery.file.stem if gallery.file.suffix else gallery.file.absolute().parent.name
        return gallery.look(name, self._programs.values(), self._actions)

    @contextmanager
    def _blame(self, section: Section) -> Iterator[None]:
        try:
            yield
        except TickfolkError as error:
            self._gallery.blame(section.line, f"[{section.name}]" if section.name else "At the top", error)

    def _read_series(self) -> None:
        groups: dict[str, dict[str, Section]] = {}
        for key, section in self._sections.items():
            usual = (beside(self._gallery.file, f"{section.name}{end}_??.png") for end in ("", "_ne"))
            if key in self._graphic and not section.get("pics", "dirpics"):
                continue
            if not section.get(*old_sections.KEYS) and (section.entries or not any(map(numbered, usual))):
                continue
            if not section.get("pics", "dirpics") and self._files(section.name)["mng"]:
                self._graphic[key] = section
                continue
            name, _, way = section.name.rpartition("_")
            family = name.casefold() in self._sections or f"{name}_ne".casefold() in self._sections
            name, way = (name, way) if way in DIRECTIONS and family else (section.name, "")
            groups.setdefault(self._series.setdefault(name.casefold(), name), {})[way] = section
            for entry in section.all("pics", "dirpics"):
                files = f"{name}.DIRECTION.mng" if entry.key == "dirpics" or way else f"{name}.mng"
                message = (
                    f"`{entry.key}` is deprecated. Use `graphic={name}` and {files}, as `convert` writes."
                )
                self._gallery.note(entry.line, "warning", "deprecated", message)
        for name, group in groups.items():
            with self._blame(next(iter(group.values()))):
                old_sections.add_series(self._gallery, name, group)

    def _program(self, section: Section) -> Program:
        graphic = section.get("graphic") or Entry("graphic", section.name, section.line)
        self._warn_of_unknown_keys(section)
        play, nested = self._resolve(graphic.value, graphic.line, section)
        hotspot = None
        if entry := section.get("hotspot"):
            if nested:
                message = f"{play!r} is a program, which has no hotspot. Put it beside the PNG or MNG."
                raise Fault.of("hotspot-on-program", message, entry.line)
            hotspot = None if entry.pair() == self._hotspots.get(play) else entry.pair()
        for_ms, times = self._loop(section.get("loop"), play, nested)
        successors: Counter[str] = Counter()
        for entry in section.all("nextstate"):
            for name in entry.value.replace(",", " ").split():
                known = self._graphic.get(name.casefold())
                successors[known.name if known else self._resolve(name, entry.line, self._top)[0]] += 1
        if successors and play in self._stills and not nested and for_ms is None:
            message = f"[{section.name}]: A still holds, so `nextstate` never comes. Add `loop=1000 s`."
            self._gallery.note(section.line, "warning", "never-ends", message)
        sound = None
        if entry := section.get("playfx"):
            path = re.sub(r"\s+[0-9]+$", "", entry.value)  # a priority may follow
            sound = self._gallery.sound(beside(self._gallery.file, path), entry.line) if path else None
        wary = (entry := section.get("norepeat")) is not None and entry.switch()
        return Program(section.name, play, for_ms, times, dict(successors), sound, wary, nested, hotspot)

    def _warn_of_unknown_keys(self, section: Section) -> None:
        known = (*_PROGRAM_KEYS, *old_sections.KEYS)
        for entry in section.entries:
            if entry.key not in known and not entry.key.isdigit():
                message = f"[{section.name}]: {entry.key or entry.value!r} has no effect. {suggest(entry.key, known)}"
                self._gallery.note(entry.line, "warning", "unknown-key", message)

    def _loop(self, entry: Entry | None, play: str, nested: bool) -> tuple[Pair | None, int | None]:
        if entry is None:
            return None, None
        found = _LOOP.fullmatch(entry.value)
        if not found or int(found[1] or 0) > MAX_FRAMES or max(int(n or 0) for n in found.groups()) > _MAX_MS:
            raise entry.wrong("times as `3 x`, or milliseconds up to a day as `2000 s` or `2000-5000 s`")
        if not found[1]:
            least, most = sorted((int(found[2]), int(found[3] or found[2])))
            return (least, most), None
        if nested or play in self._stills:
            sort = "program" if nested else "still"
            message = f"{play!r} is a {sort}, and only an animation has times. Give a time, as `loop=1000 s`."
            raise Fault.of(f"loop-on-{sort}", message, entry.line)
        return None, int(found[1])

    def _files(self, prefix: str) -> dict[str, dict[str, Path]]:
        """For each type, the files of a prefix by direction, or else the one with none."""
        found = {}
        for ending in ("mng", "png"):
            ways = {
                way: sought(self._gallery.file, f"{prefix}.{way}.{ending}") for way in (*DIRECTIONS, "n", "s")
            }
            plain = sought(self._gallery.file, f"{prefix}.{ending}")
            found[ending] = {way: path for way, path in ways.items() if isfile(path)} or (
                {"": plain} if isfile(plain) else {}
            )
        return found

    def _resolve(self, prefix: str, line: int, within: Section) -> tuple[str, bool]:
        """The clip or program that a prefix means, and whether it is a program."""
        gallery, key = self._gallery, prefix.casefold()
        files = self._files(prefix)
        program = self._graphic.get(key) if key != within.name.casefold() else None
        meanings = [f"the program [{prefix}]"] * (program is not None)
        meanings += [f"the {ending.upper()}" for ending, found in files.items() if found]
        if len(meanings) > 1:
            message = f"{prefix!r} could be {' or '.join(meanings)}; the first is taken. Rename the others."
            gallery.note(line, "warning", "ambiguous-graphic", message)
        if program is not None:
            return program.name, True
        if key in self._series:
            return self._series[key], False
        if not meanings:
            if key in self._graphic:
                message = f"It plays itself, and there is no {prefix}.mng or {prefix}.png. Add one."
                raise Fault.of("unknown-graphic", message, line)
            pictures = [path for path in files_in(gallery.file.parent) if path.suffix in (".png", ".mng")]
            advice = suggest(prefix, [*self._graphic, *(path.name.split(".")[0] for path in pictures)])
            raise Fault.of("unknown-graphic", f"{prefix!r} is neither a file nor a program. {advice}", line)
        name = next((known for known in gallery.clips if known.casefold() == key), prefix)
        if name not in gallery.clips:
            self._add_graphic(name, files["mng"] or files["png"], line, within)
        return name, False

    def _add_graphic(self, name: str, files: dict[str, Path], line: int, within: Section) -> None:
        ending = next(iter(files.values())).suffix.lower()
        if "" not in files and (absent := [way for way in DIRECTIONS if way not in files]):
            listed = ", ".join(f"{name}.{way}{ending}" for way in absent)
            raise Fault.of("missing-direction", f"A direction is missing. Add {listed}.", line)
        entry = within.get("hotspot")
        self._hotspots[name] = entry.pair() if entry else (0, 0)
        strips = {way: self._gallery.strip([path]) for way, path in files.items()}
        for strip in strips.values():
            strip.hotspot = self._hotspots[name]
        lengths = next(iter(strips.values())).film.lengths_ms
        if lengths is None:
            self._stills.add(name)
        self._gallery.add(name, strips, lengths or [0], old_sections.events_of(within, self._gallery))

    def _read_effects(self, effects: Section) -> None:
        if "idle" not in self._sections and "idle" not in self._gallery.clips:
            raise Fault.of("missing-key", "It needs an [idle] to show between its variants. Add one.")
        variants = old_sections.add_variants(self._gallery, effects, self._sections.get("idle"))
        sleep = entry.whole(_MAX_MS) if (entry := effects.get("sleep")) else _USUAL_SLEEP_MS
        nested = "idle" in self._graphic
        name = self._actions["idle"] = "idlefx" if nested else "idle"
        self._programs[name] = Program(
            name, "idle", (sleep, sleep), next=dict.fromkeys(variants, 1), nested=nested
        )

    def _review(self) -> None:
        """Work programs, and the actions that every worker has, are where the graphic programs start."""
        programs = Named(self._programs.items(), "")
        roots = {*_ACTIONS, *self._actions.values(), *(entry.value for entry in self._top.all("program"))}
        for section in self._sections.values():
            steps = [entry.value for entry in section.entries if entry.key.isdigit()]
            roots.update(re.findall(r"^(?:animation|animate|graphic)[\s=]+(\S+)", "\n".join(steps), re.M))
            roots.update([section.name] if steps else [])
        roots = {name.casefold() for name in roots}
        lines = {section.name: section.line for section in self._graphic.values()}
        for name, code, message in program_checks.faults(programs):
            self._gallery.note(lines.get(name, 0), "error", code, f"[{name}]: {message}")
        for name in program_checks.unreached(programs, lambda name: name.casefold() in roots):
            message = (
                f"[{name}]: Nothing leads here. Name it in a `nextstate`, or add `program={name}` at the top."
            )
            self._gallery.note(lines[name], "warning", "unreachable-program", message)
