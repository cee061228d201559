"""What may follow what in a program, as the page draws it: a tree, in which no arrows cross."""

from __future__ import annotations

from typing import Any

from tickfolk.art.look import Look
from tickfolk.art.program import Program


def graph_of(look: Look, start: Program) -> list[dict[str, Any]]:
    """A node for each program that can be reached, the start first; `next` pairs a node's index with its odds.

    The leaves are clips that a program plays in between, and "again" for a program that has its node already.
    """
    nodes = [_node("program", start, start.name, _detail(start))]
    met = {start}
    for node in nodes:  # it grows meanwhile
        program = look.programs[node["program"]]
        weights = (program.next or {program.name: 1}) if node["sort"] == "program" else {}
        for name, weight in weights.items():
            node["next"].append([len(nodes), weight / sum(weights.values())])
            if name not in look.programs:
                nodes.append(_node("clip", program, look.clips[name].name, f"once, then {program.name}"))
            elif (other := look.programs[name]) in met:
                nodes.append(_node("again", other, other.name, "again" if other is program else "go there"))
            else:
                met.add(other)
                nodes.append(_node("program", other, other.name, _detail(other)))
    return nodes


def _node(sort: str, program: Program, name: str, detail: str) -> dict[str, Any]:
    return {"sort": sort, "program": program.name, "name": name, "detail": detail, "next": []}


def _detail(program: Program) -> str:
    if program.for_ms is not None:
        return f"{program.play}, {'-'.join(f'{ms / 1000:g}' for ms in dict.fromkeys(program.for_ms))} s"
    return f"{program.play}, " + ("once" if program.times in (None, 1) else f"{program.times} times")
