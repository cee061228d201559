"""The kernel that decides, for a sprite in a program, what comes next and for how long."""

from __future__ import annotations

from typing import Any

import numpy as np

from tickfolk.art.sprites import Sprites
from tickfolk.core import constants as core


class Chooser:
    """Keeps what only some programs need, so that it takes no room until a look with one of those is played.

    `last` is [slot, memory]: the choice that a pick last made, from 1. `left` is [slot, scope]: the time that
    a scope has beyond the present node.
    """

    def __init__(self, sprites: Sprites) -> None:
        self.sprites = sprites
        self.timelines = sprites.timelines
        self.rows = self.memories = self.timers = 0
        self.last = np.zeros((0, 0), "B").data
        self.left = np.zeros((0, 0), "q").data

    def forget(self, slot: int) -> None:
        """The sprite begins afresh."""
        timelines = self.timelines
        if slot >= self.rows or timelines.memories > self.memories or timelines.timers > self.timers:
            self.grow()
        for memory in range(self.memories):
            self.last[slot, memory] = 0

    def grow(self) -> None:
        self.rows = self.sprites.table.capacity
        self.memories = self.timelines.memories
        self.timers = self.timelines.timers
        self.last = _widened(self.last, self.rows, self.memories, "B")
        self.left = _widened(self.left, self.rows, self.timers, "q")

    def choose(self, slot: int) -> int:
        """The choice that follows the sprite's node. The outermost scope whose time is up has the say."""
        timelines = self.timelines
        node = self.sprites.node[slot]
        pick = timelines.node_pick[node]
        for level in range(timelines.node_depth[node] - 1, -1, -1):
            scope = timelines.node_scopes[node] + level
            if timelines.scope_most[scope] != 0 and self.left[slot, level] == 0:
                pick = timelines.scope_pick[scope]
        choice = self.draw(slot, pick)
        while timelines.choice_node[choice] == core.NONE:
            choice = self.draw(slot, timelines.choice_pick[choice])
        return choice

    def draw(self, slot: int, pick: int) -> int:
        """One of a pick's choices, by weight. The share of one that may not repeat is cut out of the draw."""
        timelines = self.timelines
        first = timelines.pick_first[pick]
        memory = timelines.pick_memory[pick]
        low = barred = 0
        if memory != core.NONE and self.last[slot, memory] != 0:
            before = first + self.last[slot, memory] - 1
            low = timelines.choice_bound[before - 1] if before > first else 0
            barred = timelines.choice_bound[before] - low
        drawn = self.sprites.draw(slot, core.LOW_31 - barred)
        if drawn >= low:
            drawn += barred
        choice = first
        while drawn >= timelines.choice_bound[choice]:
            choice += 1
        if memory != core.NONE:
            self.last[slot, memory] = choice - first + 1
        return choice

    def allow(self, slot: int, keep: int) -> int:
        """The time for the node just entered, which is taken from its scopes. Those after `keep` are new."""
        timelines = self.timelines
        node = self.sprites.node[slot]
        first = timelines.node_scopes[node]
        time = self.between(slot, timelines.node_least[node], timelines.node_most[node])
        for level in range(timelines.node_depth[node]):
            most = timelines.scope_most[first + level]
            if most != 0:
                if level >= keep:
                    self.left[slot, level] = self.between(slot, timelines.scope_least[first + level], most)
                time = min(time, self.left[slot, level])
        for level in range(timelines.node_depth[node]):
            if timelines.scope_most[first + level] != 0:
                self.left[slot, level] -= time
        return time

    def between(self, slot: int, least: int, most: int) -> int:
        return least + self.sprites.draw(slot, most - least + 1) if most > least else least


def _widened(old: Any, rows: int, columns: int, code: str) -> memoryview[int]:
    new = np.zeros((rows, columns), code)
    kept = np.asarray(old)
    new[: kept.shape[0], : kept.shape[1]] = kept
    return new.data
