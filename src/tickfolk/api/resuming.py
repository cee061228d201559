"""`World.resume`: a world goes on from a save, whose rules may be older."""

from __future__ import annotations

from collections.abc import Iterable
from os import PathLike

from tickfolk.api.live_rules import kinds_of, numbers_in_use
from tickfolk.core.errors import TickfolkError
from tickfolk.sim.handles.world import World
from tickfolk.sim.schema.kind import Kind, family_of


def resume(world: World, saved: World, path: str | PathLike[str], update_kinds: bool) -> list[str]:
    """New rules come with the scene's zones and variables that the save lacks, as they may read those."""
    state, own = saved.snapshot(), list(world.kinds.values())
    zones, variables = dict(world.zones), dict(world.vars)
    try:
        world.restore(state)
    except TickfolkError:
        raise TickfolkError(
            "This save is of another level. Load the scene that it was made in.", path
        ) from None
    names = {kind.name for kind in own}
    differing = {kind.name for kind in _kinds_at_work(world) if kind.name in names and kind not in own}
    if update_kinds:
        for name in [name for name in zones if name not in world.zones]:
            world.zones[name] = zones[name]
        for name in [name for name in variables if name not in world.vars]:
            world.vars[name] = variables[name]
        world.update_kinds(*(kind for kind in own if kind.name in differing))
        known = world.kinds
        for kind in own:
            if kind.name not in known:
                world.spawn_many(kind, [], [])  # so that it is among `world.kinds`
    _adopt_sources(world, own)
    return sorted(differing)


def _kinds_at_work(world: World) -> list[Kind]:
    """Those that it has now, and all that these can shoot and spawn."""
    kinds = kinds_of(world)
    return family_of(*(kinds[number] for number in numbers_in_use(world)))


def _adopt_sources(world: World, kinds: Iterable[Kind]) -> None:
    """Let the kinds that came from a save name the files of their equals. This changes no state."""
    sources = {kind: kind._source for kind in kinds}
    entered = (entry for entry in world._simulation.compiler.entries if isinstance(entry, Kind))
    for kind in family_of(*kinds_of(world), *entered):
        kind._source = sources.get(kind, kind._source)
