"""INI files laid over each other, with the includes and inheritance of Ares and Phobos."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property

from tickfolk.core.errors import TickfolkError
from tickfolk.core.findings import Finding, Severity
from tickfolk.formats.cnc.ini_file import Block, Entry, IniFile, read_ini
from tickfolk.formats.cnc.section import Section
from tickfolk.formats.cnc.store import Store

ARES_INCLUDE = "#include"
PHOBOS_INCLUDE = "$Include"
PHOBOS_PARENTS = "$Inherits"

_MAX_INCLUDE_DEPTH = 64


def uses_extensions(file: IniFile) -> bool:
    """Whether a file is written for Ares or Phobos."""
    return any(
        block.parent or PHOBOS_PARENTS in block.entries or block.name in (ARES_INCLUDE, PHOBOS_INCLUDE)
        for block in file.blocks
    )


class Ini:
    """What the game holds after loading `hosts` in order. Later values win, key by key.

    With `extended`, includes are fetched from `store` and sections inherit. Where a file has both the Ares
    and the Phobos form of either, only that of Phobos counts. An include that cannot be followed is left out
    and kept in `faults`.
    """

    def __init__(self, hosts: list[IniFile], store: Store, extended: bool) -> None:
        self.files: list[IniFile] = []
        self.faults: list[Finding] = []
        self.orphans: set[Block] = set()  # whose Ares parent had not been read
        self.extended = extended
        self._store = store
        self._written: dict[str, Section] = {}
        self._inherited: dict[str, Section] = {}
        for host in hosts:
            self.files.append(host)
            if extended:
                directive = PHOBOS_INCLUDE if _includes(host, PHOBOS_INCLUDE) else ARES_INCLUDE
                self._include(host, directive, [host.file])
        blocks = [block for file in self.files for block in file.blocks]
        self.phobos_inheritance = extended and any(PHOBOS_PARENTS in block.entries for block in blocks)
        for block in blocks:
            entries = block.entries
            if block.parent and extended and not self.phobos_inheritance:
                if block.parent in self._written:
                    entries = self._written[block.parent].entries | entries
                else:
                    self.orphans.add(block)
            if entries:
                section = Section(block.name, block.file, block.line, entries)
                earlier = self._written.get(block.name)
                self._written[block.name] = earlier.under(section) if earlier else section

    def __iter__(self) -> Iterator[str]:
        return iter(self._written)

    def __contains__(self, name: str) -> bool:
        return name in self._written

    def __getitem__(self, name: str) -> Section:
        """The section of exactly that name, with all that it inherits; an empty one if there is none."""
        section = self._written.get(name) or Section(name)
        if not (self.phobos_inheritance and PHOBOS_PARENTS in section):
            return section
        if name not in self._inherited:
            entries: dict[str, Entry] = {}
            for ancestor in reversed(self._lineage(name)):
                entries |= ancestor.entries
            self._inherited[name] = Section(name, section.file, section.line, entries)
        return self._inherited[name]

    def spelling(self, name: str) -> str:
        """The name as a section has it, if one differs from it only in letter case; else as it is."""
        return name if name in self._written else self._folded.get(name.casefold(), name)

    @cached_property
    def _folded(self) -> dict[str, str]:
        return {name.casefold(): name for name in self._written}

    def _lineage(self, name: str) -> list[Section]:
        """A section and its ancestors, left to right and depth first, each once."""
        found: dict[str, Section] = {}
        waiting = [name]
        while waiting:
            name = waiting.pop()
            if name in self._written and name not in found:
                found[name] = self._written[name]
                waiting += reversed(found[name].names(PHOBOS_PARENTS))
        return list(found.values())

    def _include(self, host: IniFile, directive: str, chain: list[str]) -> None:
        for entry in _includes(host, directive):
            try:
                span = self._store.included(entry.value)
            except TickfolkError as error:
                self._fault(entry, "error", "include-outside", error.message)
                continue
            if span is None:
                message = f"There is no file {entry.value!r}, so the game skips it. Add it, or mend the name."
                self._fault(entry, "warning", "include-missing", message)
            elif span.label.lower() in map(str.lower, chain):
                circle = " includes ".join([*chain, span.label])
                message = f"The includes go in a circle: {circle}. Remove this line."
                self._fault(entry, "error", "include-circle", message)
            elif len(chain) > _MAX_INCLUDE_DEPTH:
                message = f"{entry.value!r} is over {_MAX_INCLUDE_DEPTH} includes deep. Include it sooner."
                self._fault(entry, "error", "include-circle", message)
            elif all(file.file.lower() != span.label.lower() for file in self.files):
                self.files.append(read_ini(span.read(), span.label))
                self._include(self.files[-1], directive, [*chain, span.label])

    def _fault(self, entry: Entry, severity: Severity, code: str, message: str) -> None:
        self.faults.append(Finding(entry.file, entry.line, severity, code, message))


def _includes(file: IniFile, directive: str) -> list[Entry]:
    return [entry for block in file.blocks if block.name == directive for entry in block.entries.values()]
