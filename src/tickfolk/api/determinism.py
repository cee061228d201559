"""The check that a game of your own is deterministic."""

from __future__ import annotations

from collections.abc import Callable

from tickfolk.api.world import World, require_world
from tickfolk.core import inputs
from tickfolk.core.errors import TickfolkError
from tickfolk.sim import differences
from tickfolk.sim.differences import Difference


def check_determinism(world: World, update: Callable[[World], object], ticks: int) -> Difference | None:
    """Run a game for some ticks, making each three times: as it comes, after a rewind, and after a save and load.

    `update` gives a tick's commands to the world that it is handed, and does not step it. It must depend only on
    that world, so the first difference shows state that the game keeps elsewhere. `world` is left untouched.
    """
    require_world(world)
    if not callable(update):
        raise TickfolkError(f"update is {update!r}. Give a function that takes the world.")
    played = world._copy()
    rewound = world._copy()
    for _ in range(inputs.whole(ticks, "ticks", 0, 1 << 48)):
        before, reloaded = played.snapshot(), played._copy()
        for _ in range(2):  # so that its caches have seen the future
            _tick(rewound, lambda _: None)
        rewound.restore(before)
        events = _tick(played, update)
        for other, how in ((rewound, "after a rewind"), (reloaded, "after a save and load")):
            other_events = _tick(other, update)
            if found := differences.between(played._simulation, events, other._simulation, other_events):
                return found._replace(detail=how)
    return None


def _tick(world: World, update: Callable[[World], object]) -> bytes:
    tick = world.tick
    update(world)
    if world.tick != tick:
        raise TickfolkError("`update` stepped the world. Let it only give commands.")
    return world.step()._rows()
