"""Writes the picks and scopes of a look's programs into the timelines."""

from __future__ import annotations

from collections.abc import Mapping
from itertools import accumulate

from tickfolk.art import constants as art
from tickfolk.art.flow import Flow, Stack, Turn
from tickfolk.art.program import Program
from tickfolk.art.timelines import Timelines
from tickfolk.core import constants as core
from tickfolk.core.columns import Names


def limits(for_ms: tuple[float, float]) -> tuple[int, int]:
    """A program's least and most time, in flicks. No time at all is one flick."""
    least, most = (max(1, round(ms * art.MILLISECOND)) for ms in for_ms)
    return least, most


def link(flow: Flow, nodes: Mapping[Turn, int], t: Timelines, names: Names) -> None:
    """`nodes` has the node of each turn."""
    picks = {place: t.picks.length + i for i, place in enumerate(flow.picks)}
    wary = [program for program in flow.starts if program.no_repeat and len(program.next) > 1]
    t.memories = max(t.memories, len(wary))
    for place, ways in flow.picks.items():
        stack = place.stack if isinstance(place, Turn) else place
        sums = list(accumulate(way.weight for way in ways))
        spread = core.LOW_31 - len(ways)  # each gets one more, so that none rounds down to nothing
        first = t.choices.append(
            len(ways),
            node=[nodes[way.to] if isinstance(way.to, Turn) else core.NONE for way in ways],
            pick=[core.NONE if isinstance(way.to, Turn) else picks[way.to] for way in ways],
            keep=[len(_scopes(stack[: way.keep])) for way in ways],
            bound=[round(part / sums[-1] * spread) + i for i, part in enumerate(sums, 1)],
        )
        remembers = stack is place and stack[-1] in wary
        t.picks.append(1, first=first, memory=wary.index(stack[-1]) if remembers else core.NONE)
    for turn, node in nodes.items():
        scopes = _scopes(turn.stack if turn.clip is None else turn.stack[:-1])
        t.nodes.arrays["pick"][node] = picks[turn.stack if turn.clip is None else turn]
        t.nodes.arrays["scopes"][node] = t.scopes.length
        t.nodes.arrays["depth"][node] = len(scopes)
        for depth, stack in enumerate(scopes, 1):
            least, most = _time_for_others(stack[-1])
            t.timers = max(t.timers, depth if most else 0)
            sound = stack[-1].sound
            start, stop = (
                names.number(f"{sound}:{end}") if sound else core.NONE for end in ("start", "stop")
            )
            t.scopes.append(1, start=start, stop=stop, least=least, most=most, pick=picks[stack])


def _time_for_others(program: Program) -> tuple[int, int]:
    return limits(program.for_ms) if program.nested and program.for_ms is not None else (0, 0)


def _scopes(stack: Stack) -> list[Stack]:
    return [
        stack[: i + 1] for i, program in enumerate(stack) if program.sound or _time_for_others(program)[1]
    ]
