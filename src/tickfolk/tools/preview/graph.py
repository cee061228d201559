"""What may follow what in a program, as the page draws it: a tree, in which no arrows cross."""

from __future__ import annotations

from typing import Any

from tickfolk.art.flow import Flow, Stack, Turn, Way
from tickfolk.art.look import Look
from tickfolk.art.program import Program

_MOST_OPENED = 200  # nodes, after which inner programs are left to their own cards


class Graph:
    """`nodes` has one for each program that can be reached, the start first.

    A node's `next` has an index for each pick, and its `inner` that of the program that it plays. The leaves
    are clips that a program plays in between, and "again" for a program that has its node already.
    """

    def __init__(self, look: Look, flow: Flow, start: Program) -> None:
        self.nodes: list[dict[str, Any]] = []
        self._look = look
        self._numbers: dict[Turn | Stack, int] = {}
        self._stacks: list[Stack] = []
        self._program((start,))
        for stack in self._stacks:  # it grows meanwhile
            node, program = self.nodes[self._numbers[stack]], stack[-1]
            if program.nested and len(self.nodes) < _MOST_OPENED:
                node["inner"] = self._program((*stack, look.programs[program.play]))
            node["next"] = [self._outcome(stack, way) for way in flow.picks[stack]]

    def node_of(self, turn: Turn) -> int:
        """The innermost node that stands for a turn."""
        places: list[Turn | Stack] = [turn, *(turn.stack[:depth] for depth in range(len(turn.stack), 0, -1))]
        return next(self._numbers[place] for place in places if place in self._numbers)

    def _outcome(self, stack: Stack, way: Way) -> int:
        if not isinstance(way.to, Turn):
            return self._add("again", way.to[-1].name, "its round ends")
        if way.to.clip is not None:
            name = self._look.clips[way.to.clip].name
            self._numbers[way.to] = self._add("clip", name, f"once, then {stack[-1].name}")
            return self._numbers[way.to]
        to = way.to.stack[: way.keep + 1]
        if to in self._numbers:
            return self._add("again", to[-1].name, "again" if to == stack else "go there")
        return self._program(to)

    def _program(self, stack: Stack) -> int:
        self._stacks.append(stack)
        self._numbers[stack] = self._add("program", stack[-1].name, _detail(stack[-1]))
        return self._numbers[stack]

    def _add(self, sort: str, name: str, detail: str) -> int:
        self.nodes.append({"sort": sort, "name": name, "detail": detail, "next": []})
        return len(self.nodes) - 1


def _detail(program: Program) -> str:
    played = f"program {program.play}" if program.nested else program.play
    if program.for_ms is not None:
        return f"{played}, {'-'.join(f'{ms / 1000:g}' for ms in dict.fromkeys(program.for_ms))} s"
    if program.nested:
        return f"{played}, one round"
    return f"{played}, " + ("once" if program.times in (None, 1) else f"{program.times} times")
