"""What may follow what in a program, as the page draws it."""

from __future__ import annotations

from typing import Any

from tickfolk.art.look import Look
from tickfolk.art.program import Program


def graph_of(look: Look, start: Program) -> list[dict[str, Any]]:
    """A node for each program that can be reached, and for each clip that one of them plays in between.

    `column` counts the arrows from the start, and `next` pairs a node's index with its odds.
    """
    nodes: list[dict[str, Any]] = []
    numbers: dict[tuple[str, str | None], int] = {}

    def number(program: Program, clip: str | None, column: int) -> int:
        if (program.name, clip) not in numbers:
            numbers[program.name, clip] = len(nodes)
            detail = _detail(program) if clip is None else f"once, then {program.name}"
            words = {"name": clip or program.name, "detail": detail}
            nodes.append({"program": program.name, "clip": clip, "column": column, "next": [], **words})
        return numbers[program.name, clip]

    number(start, None, 0)
    for node in nodes:  # it grows meanwhile
        program, column = look.programs[node["program"]], node["column"] + 1
        weights = (program.next or {program.name: 1}) if node["clip"] is None else {}
        for name, weight in weights.items():
            owner, clip = (
                (look.programs[name], None) if name in look.programs else (program, look.clips[name].name)
            )
            node["next"].append([number(owner, clip, column), weight / sum(weights.values())])
    return nodes


def _detail(program: Program) -> str:
    if program.for_ms is not None:
        return f"{program.play}, {'-'.join(f'{ms / 1000:g}' for ms in dict.fromkeys(program.for_ms))} s"
    return f"{program.play}, {program.times} times" if (program.times or 1) > 1 else f"{program.play}, once"
