"""Checks on the graph of a look's programs, such as zero-time loops and unreachable nodes, for any format."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from graphlib import CycleError, TopologicalSorter

from tickfolk.art.flow import Flow, Stack, Turn
from tickfolk.art.program import Program
from tickfolk.core.errors import TickfolkError

MAX_WARY_CHOICES = 255  # the last pick is kept in a byte

Fault = tuple[str, str, str]  # a program's name, a code and a message


def faults(programs: Mapping[str, Program]) -> Iterator[Fault]:
    """Every name in the programs must be known to exist."""
    for program in programs.values():
        if program.no_repeat and len(program.next) > MAX_WARY_CHOICES:
            yield program.name, "bad-value", f"Never repeating works for up to {MAX_WARY_CHOICES} choices."
    inner = {p.name: [programs[p.play].name] for p in programs.values() if p.nested}
    try:
        TopologicalSorter(inner).prepare()
    except CycleError as error:
        circle = error.args[1][::-1]
        message = f"Programs play each other in a circle: {' > '.join(circle)}. Let one of them play a clip."
        yield circle[0], "program-circle", message
        return
    try:
        TopologicalSorter(_instant_ways(Flow(programs))).prepare()
    except CycleError as error:
        names = list(dict.fromkeys(place[-1].name for place in reversed(error.args[1])))
        message = f"{' > '.join([*names, names[0]])} goes round in no time. Give one of them a time above 0."
        yield names[0], "instant-circle", message
    except TickfolkError as error:
        yield next(iter(inner or programs)), "too-deep", error.message


def unreached(programs: Mapping[str, Program], is_root: Callable[[str], bool]) -> list[str]:
    """The programs that no root leads to."""
    reached = [program for name, program in programs.items() if is_root(name)]
    seen = set(reached)
    for program in reached:
        names: Iterable[str] = [*program.next, *([program.play] if program.nested else [])]
        new = {programs[name] for name in names if name in programs} - seen
        reached += new
        seen |= new
    return [name for name, program in programs.items() if program not in seen]


def _instant_ways(flow: Flow) -> dict[Stack, list[Stack]]:
    """From the end of each program, the ends that can be reached with no time passing."""
    graph: dict[Stack, list[Stack]] = {}
    for place, ways in flow.picks.items():
        if isinstance(place, Turn):
            continue
        graph[place] = []
        for way in ways:
            if not isinstance(way.to, Turn):
                graph[place].append(way.to)
            elif way.to.clip is None:
                stack = way.to.stack
                graph[place] += [
                    stack[: i + 1] for i in range(way.keep, len(stack)) if _is_instant(stack[i])
                ][:1]
    return graph


def _is_instant(program: Program) -> bool:
    return program.times == 0 or (program.for_ms is not None and program.for_ms[1] == 0)
