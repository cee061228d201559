"""The odds of a program's picks, from the flow that an Animator plays."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from tickfolk.art.flow import Flow, Stack, Turn
from tickfolk.art.program import Program

Place = Turn | Stack


def odds_of(flow: Flow, program: Program) -> dict[str, Any]:
    """The share of each name in `next`: at the `first` pick, in the `long_run`, and `after` each name.

    `after` is empty unless a pick bars itself. `long_run` is None if the program may be left for good.
    """
    ways = flow.picks[(program,)]
    weights = {name: way.weight for name, way in zip(program.next, ways, strict=False)}
    first = _shares(weights)
    if not (program.no_repeat and len(weights) > 1):
        return {"first": first, "long_run": first, "after": {}}
    others = {last: weights | {last: 0} for last in weights}
    # The picks are a reversible Markov chain, which is at a name as often as its weight times that of the rest.
    visits = {name: first[name] * sum(others[name].values()) for name in weights}
    return {
        "first": first,
        "long_run": _shares(visits) if _always_returns(flow, program) else None,
        "after": {last: _shares(left) for last, left in others.items()},
    }


def cases(odds: dict[str, Any]) -> list[tuple[str, list[str]]]:
    """When the odds hold, and each name's in words. The one to show by default comes first."""
    named = [("in the long run", odds["long_run"])] if odds["long_run"] is not None else []
    if odds["after"]:
        named += [("at first", odds["first"]), *((f"after {n}", row) for n, row in odds["after"].items())]
    return [(when, [_percent(share) for share in shares.values()]) for when, shares in named]


def _percent(share: float) -> str:
    return ">99.9%" if 0.999 < share < 1 else "<0.1%" if 0 < share < 0.001 else f"{round(100 * share, 1):g}%"


def _shares(weights: dict[str, float]) -> dict[str, float]:
    total = sum(weights.values())
    return {name: weight / total for name, weight in weights.items()}


def _always_returns(flow: Flow, program: Program) -> bool:
    def following(place: Place) -> list[Place]:
        if not isinstance(place, Turn):
            return [way.to for way in flow.picks[place]]
        holders = [place.stack[:depth] for depth in range(1, len(place.stack))]
        timed = [stack for stack in holders if stack[-1].for_ms is not None]  # each may cut the turn off
        return [*timed, *([way.to for way in flow.picks[place]] if place.clip else [place.stack])]

    reached = _reached([flow.starts[program]], following)
    leading: dict[Place, list[Place]] = {place: [] for place in reached}
    for place in reached:
        for to in following(place):
            leading[to].append(place)
    own: list[Place] = [place for place in reached if not isinstance(place, Turn) and place[-1] is program]
    return _reached(own, leading.__getitem__) == reached


def _reached(starts: list[Place], following: Callable[[Place], list[Place]]) -> set[Place]:
    waiting, found = list(starts), set(starts)
    while waiting:
        new = set(following(waiting.pop())) - found
        found |= new
        waiting += new
    return found
