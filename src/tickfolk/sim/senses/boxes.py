"""The nodes of the spatial index lie in blocks of FAN_OUT, field by field, so that a block is tested at once."""

from __future__ import annotations

from tickfolk.core import constants as core
from tickfolk.core.columns import Narrow, Narrows
from tickfolk.core.kernels import nogil, vectorized
from tickfolk.sim import constants as sim


@nogil
def place(node: int) -> int:
    """Of its first field."""
    return (node & -sim.FAN_OUT) * sim.NODE_WIDTH + (node & sim.FAN_OUT - 1)


@nogil
def coarse(position: int) -> int:
    return min(max(position >> sim.COARSE, -(core.LOW_31 >> 1)), core.LOW_31 >> 1)


@vectorized
def sift(
    nodes: Narrows,
    lists: Narrows,
    first: int,
    end: int,
    to: int,
    left: Narrow,
    top: Narrow,
    right: Narrow,
    bottom: Narrow,
    traits: Narrow,
) -> int:
    """Of the children of some listed nodes, lists from `to` on those that overlap a box and have some traits.

    Returns where that list ends. It may write up to FAN_OUT places further.
    """
    for i in range(first, end):
        children = nodes[place(lists[i]) + sim.FIRST]
        for lane in range(sim.FAN_OUT):  # with no branch, which would be mispredicted
            at = children * sim.NODE_WIDTH + lane
            across = (nodes[at + sim.LEFT] <= right) & (nodes[at + sim.RIGHT] >= left)
            down = (nodes[at + sim.TOP] <= bottom) & (nodes[at + sim.BOTTOM] >= top)
            lists[to] = children + lane
            to += across & down & (nodes[at + sim.TRAITS] & traits == traits)
    return to
