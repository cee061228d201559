"""Recordings, and the check that a game of your own is deterministic."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from os import PathLike
from typing import TYPE_CHECKING

from tickfolk.core import inputs
from tickfolk.core.errors import TickfolkError
from tickfolk.core.events import Events
from tickfolk.sim import differences
from tickfolk.sim.commands import Command
from tickfolk.sim.differences import Difference
from tickfolk.sim.trail import Trail
from tickfolk.sim.world import Event

if TYPE_CHECKING:
    from tickfolk.api.world import World


class Recording:
    """A state, and every command and tick since. Made by `World.record`, or by `load`.

    Restoring a snapshot taken during the recording rewinds the recording with it. Any other restore ends it.
    """

    def __init__(self, world: World) -> None:
        _require_world(world)
        self._world = world
        self._trail = world._machine.trail = Trail()
        self._start = world.snapshot()
        self._scene: Sequence[str] = ()
        self._other_rules: int | None = None

    @property
    def ticks(self) -> int:
        """How many it holds."""
        return sum(isinstance(step, bytes) for step in self._trail.steps())

    def stop(self) -> None:
        """Log no more. A new `record` on the same world does so too."""
        if self._world._machine.trail is self._trail:
            self._world._machine.trail = None

    def start(self) -> World:
        """A new world, as it was when the recording began."""
        return self._world._copy(self._start)

    def replay(self, world: World) -> Iterator[Events[Event]]:
        """Put a world of the same level back to the start, and play it again, yielding each tick's events."""
        _require_world(world)
        self.stop()
        world.restore(self._start)
        return (events for events, _ in self._play(world))

    def verify(self) -> Difference | None:
        """Play it in a new world. Returns where that first differs from what was recorded, if it does."""
        world = self.start()
        found = (
            differences.from_fingerprint(world._machine, events._rows(), expected)
            for events, expected in self._play(world)
        )
        return next(filter(None, found), None)

    def save(self, path: str | PathLike[str]) -> None:
        """Write it as a replay file, which holds no art. The file is complete, or is left as it was."""
        self._world._write(path, self._start, self._trail.steps(), self._scene)

    @classmethod
    def load(cls, path: str | PathLike[str]) -> Recording:
        from tickfolk.api.world import World
        from tickfolk.formats.saves.envelope import RULES

        world, contents = World._read(path)
        if contents.steps is None:
            raise TickfolkError(
                "This is a save, with no recording in it. Open it with World.load or --load.", path
            )
        recording = cls(world)
        recording.stop()
        for step in contents.steps:
            recording._trail.add(step)
        recording._scene = contents.scene
        recording._other_rules = None if contents.rules == RULES else contents.rules
        return recording

    def _play(self, world: World) -> Iterator[tuple[Events[Event], bytes]]:
        from tickfolk.formats.saves.codec import as_damage

        for step in self._trail.steps():
            with as_damage():
                if isinstance(step, Command):
                    world._machine.repeat(step)
                    continue
                events = world.step()
            version = world._machine.version
            yield events, step
            if world._machine.version != version:
                raise TickfolkError(
                    "The world was changed in the middle of a replay. Start the replay again."
                )


def check_determinism(world: World, update: Callable[[World], object], ticks: int) -> Difference | None:
    """Run a game for some ticks, making each three times: as it comes, after a rewind, and after a save and load.

    `update` gives a tick's commands to the world that it is handed, and does not step it. It must depend only on
    that world, so the first difference shows state that the game keeps elsewhere. `world` is left untouched.
    """
    _require_world(world)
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
            if found := differences.between(played._machine, events, other._machine, other_events):
                return found._replace(detail=how)
    return None


def _require_world(world: object) -> None:
    if not hasattr(world, "_bytes"):
        raise TickfolkError(f"The world is {world!r}. Give a World.")


def _tick(world: World, update: Callable[[World], object]) -> bytes:
    tick = world.tick
    update(world)
    if world.tick != tick:
        raise TickfolkError("`update` stepped the world. Let it only give commands.")
    return world.step()._rows()
