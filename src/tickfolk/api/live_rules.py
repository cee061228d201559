"""Keeps a world's kinds as their files were last saved, for a Reloader."""

from __future__ import annotations

import operator
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from tickfolk.core.errors import TickfolkError
from tickfolk.formats import watching
from tickfolk.formats.kind_file import file_of, read_kind
from tickfolk.sim.compile.moves import check_suits
from tickfolk.sim.handles.world import World
from tickfolk.sim.schema.kind import Kind, family_of, place_of, records_of
from tickfolk.sim.simulation import Overrun
from tickfolk.view.view import View


@dataclass(slots=True)
class Watched:
    """`kind` is the last good one of the file, and `reads` are those of the last try, good or not."""

    path: Path
    kind: Kind
    reads: watching.Reads
    error: TickfolkError | None = None


def kinds_of(world: World) -> list[Kind]:
    """All that it has ever had, in the order of their numbers. Replaced versions are among them."""
    return [compiled.kind for compiled in world._simulation.compiler.kinds]


def numbers_in_use(world: World) -> list[int]:
    """The kinds of its actors and corpses, and those of `world.kinds`, as places in `kinds_of`."""
    columns = world._simulation.columns
    numbers: list[int] = np.flatnonzero(np.bincount(columns["kind"][columns["serial"] != 0])).tolist()
    return sorted({*numbers, *(compiled.number for compiled in world._simulation.compiler.latest.values())})


class LiveRules:
    """Loading a file and updating the world are apart, since old rules can come back at any time."""

    def __init__(self, source: View | World) -> None:
        self._scene = source.scene if isinstance(source, View) else None
        self._world = source.world if isinstance(source, View) else source
        self._watched: dict[tuple[Path, str], Watched] = {}
        self._seen: list[Kind] = []  # the world's kinds, at the last look
        # By a kind's number, what its family should become.
        self._overdue: dict[int, list[Kind]] | None = None

    @property
    def errors(self) -> list[TickfolkError]:
        """A fault in a file also stops those that use it, whose errors only repeat it."""
        found = {str(one.error): one.error for one in self._watched.values() if one.error}
        return [error for text, error in found.items() if not any(o != text and o in text for o in found)]

    def stale(self, is_due: bool) -> list[Watched]:
        """Those whose files have changed. A kind that is new to the world makes it due, as that may be the newest."""
        kinds = kinds_of(self._world)
        if len(kinds) != len(self._seen) or any(map(operator.is_not, kinds, self._seen)):
            self._seen, self._overdue, is_due = kinds, None, True
            for kind in family_of(*kinds):
                if file := file_of(kind):
                    self._watched.setdefault((file.path, kind.name), Watched(file.path, kind, file.reads))
        if not is_due:
            return []
        changed = {reads for reads in {one.reads for one in self._watched.values()} if reads.changed()}
        return [one for one in self._watched.values() if one.reads in changed]

    def refresh(self, stale: list[Watched]) -> list[Kind | TickfolkError]:
        """Load those again, then give one command for all actors whose rules are not the newest."""
        news: list[Kind | TickfolkError] = []
        due: list[Kind] = []
        for one in stale:
            old, was_broken, self._overdue = one.kind, one.error is not None, None
            self._load(one)
            if is_relinked := _links(one.kind) != _links(old):
                due.append(one.kind)
            if one.error is None and (was_broken or is_relinked or not _is_same(one.kind, old)):
                news.append(one.kind)
        if stale:
            news += [error for error in self.errors if any(error is one.error for one in stale)]
        if self._overdue is None:
            found = (self._newer(family_of(kind)) for kind in self._seen)
            self._overdue = {number: newer for number, newer in enumerate(found) if newer}
        if self._overdue:
            due += [kind for number in numbers_in_use(self._world) for kind in self._overdue.get(number, ())]
        if due:
            due += self._newer(family_of(*due))  # the last good version of a broken file may spawn old ones
            try:
                self._world.update_kinds(*dict.fromkeys(due))
            except Overrun as error:
                news.append(error)
        return news

    def _load(self, one: Watched) -> None:
        with watching.noting() as reads:
            try:
                kind = read_kind(one.path)[0]
                self._check(kind, one)
            except TickfolkError as error:
                one.reads, one.error = reads, error
            else:
                one.kind, one.reads, one.error = kind, reads, None

    def _check(self, kind: Kind, one: Watched) -> None:
        """Refuse now what the world or the view would refuse later."""
        if kind.name != one.kind.name:
            raise TickfolkError(
                f"The kind {one.kind.name!r} is now named {kind.name!r}, and actors cannot change their kind. "
                "Put the name back, or start the game again.",
                one.path,
            )
        check_suits(kind, self._world._simulation.space.side_view)
        if self._scene is not None:
            for member in family_of(kind):
                self._scene.looks_of(member.name)

    def _newer(self, kinds: list[Kind]) -> list[Kind]:
        """The last good version of each that is not that."""
        pairs = ((kind, self._watched.get((path, kind.name))) for kind in kinds if (path := _path(kind)))
        return [one.kind for kind, one in pairs if one and not _is_same(kind, one.kind)]


def _is_same(kind: Kind, other: Kind) -> bool:
    """In its own rules, and in the lines at which `why` finds them."""
    if kind._source is other._source:
        return True
    return kind._own_digest == other._own_digest and _lines(kind) == _lines(other)


def _lines(kind: Kind) -> list[int | None]:
    return [place_of(kind, keys)[1] for keys, _ in records_of(kind._definition)]


def _links(kind: Kind) -> dict[str, Path | None]:
    """A new file can take the place of a stock kind, with no change in the one that names it."""
    return {called: _path(other) for called, other in kind._uses.items()}


def _path(kind: Kind) -> Path | None:
    return file.path if (file := file_of(kind)) else None
