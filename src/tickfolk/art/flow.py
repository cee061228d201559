"""Unfolds programs, nested or not, into a flat graph: turns that each play one clip, and picks between them."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field

from tickfolk.art.program import Program
from tickfolk.core.errors import TickfolkError

MAX_DEPTH = 8
MAX_TURNS = 20_000

Stack = tuple[Program, ...]  # programs that are running, the outermost first


@dataclass(frozen=True, slots=True)
class Turn:
    """The last of `stack` plays its clip. Or, with a `clip`, it has ended and picked that to play once."""

    stack: Stack
    clip: str | None = None


@dataclass(frozen=True, slots=True)
class Way:
    """One outcome of a pick: a turn, or the end of a stack's last program, which then makes a pick of its own.

    The first `keep` programs of the present stack go on running.
    """

    to: Turn | Stack
    keep: int
    weight: float = 1


@dataclass(slots=True)
class Flow:
    """`picks` says what follows each turn with a clip of its own, and the end of each stack's last program."""

    programs: Mapping[str, Program]
    starts: dict[Program, Turn] = field(default_factory=dict)
    picks: dict[Turn | Stack, list[Way]] = field(default_factory=dict)
    turns: dict[Turn, None] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.starts = {program: self._entry((), program) for program in self.programs.values()}
        waiting: list[Turn | Stack] = [*self.starts.values()]
        while waiting:
            place = waiting.pop()
            if place in self.picks or place in self.turns:
                continue
            if isinstance(place, Turn):
                self.turns[place] = None
                waiting += [place.stack[:depth] for depth in range(1, len(place.stack) + 1)]
            if not isinstance(place, Turn) or place.clip is not None:
                self.picks[place] = self._ways(place)
                waiting += [way.to for way in self.picks[place]]
            if len(self.turns) > MAX_TURNS:
                raise TickfolkError(f"The programs unfold into over {MAX_TURNS:,} turns. Nest fewer of them.")

    def _entry(self, outer: Stack, program: Program) -> Turn:
        stack = (*outer, program)
        while stack[-1].nested:
            if len(stack) >= MAX_DEPTH:
                chain = " > ".join(inner.name for inner in stack)
                raise TickfolkError(f"Programs nest over {MAX_DEPTH} deep: {chain}. Make the chain shorter.")
            stack = (*stack, self.programs[stack[-1].play])
        return Turn(stack)

    def _ways(self, place: Turn | Stack) -> list[Way]:
        if isinstance(place, Turn):
            return [self._way(place.stack[:-1], place.stack[-1], 1)]
        outer, program = place[:-1], place[-1]
        if not program.next:
            return [self._round_over(outer, 1) if _is_one_round(outer) else self._way(outer, program, 1)]
        return [
            self._way(outer, self.programs[name], weight)
            if name in self.programs
            else Way(Turn(place, name), len(outer), weight)
            for name, weight in program.next.items()
        ]

    def _way(self, outer: Stack, program: Program, weight: float) -> Way:
        """Coming back to where a round began, or to a program that holds this one, ends that round."""
        if program in outer:
            return self._round_over(outer[: outer.index(program) + 1], weight)
        if outer and program is self.programs[outer[-1].play]:
            return self._round_over(outer, weight)
        return Way(self._entry(outer, program), len(outer), weight)

    def _round_over(self, stack: Stack, weight: float) -> Way:
        if _is_one_round(stack):
            return Way(stack, len(stack), weight)
        return Way(self._entry(stack, self.programs[stack[-1].play]), len(stack), weight)


def _is_one_round(stack: Stack) -> bool:
    return bool(stack) and stack[-1].for_ms is None
