"""A list of effects that can outlive its kind, or have none."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property

from tickfolk.sim.schema.digests import digest_of
from tickfolk.sim.schema.effects import ScriptKeys, nested
from tickfolk.sim.schema.kind import Kind


class Script:
    """A status's `do`, or what the game gave to `Actor.do`. `find` gives the kinds that it spawns."""

    def __init__(self, keys: ScriptKeys, find: Callable[[str], Kind]) -> None:
        self.keys = keys
        self.uses = {effect.spawn: find(effect.spawn) for _, effect in nested((), keys.do) if effect.spawn}

    @cached_property
    def key(self) -> int:
        """What a status holds in its place. It depends on the content alone, and is never 0."""
        digest = digest_of(self.keys, {name: kind._digest for name, kind in self.uses.items()})
        return int.from_bytes(digest[:8]) >> 2 | 1
