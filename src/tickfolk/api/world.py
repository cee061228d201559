"""The World as games meet it, which also knows stock names and files; and its recordings."""

from __future__ import annotations

import copyreg
from collections.abc import Iterator, Sequence
from contextlib import nullcontext, suppress
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, TypeVar

from tickfolk.core import inputs
from tickfolk.core.errors import TickfolkError
from tickfolk.core.events import NO_EVENTS, Events
from tickfolk.formats.files import as_path, read_bytes, written_whole
from tickfolk.formats.saves.envelope import RULES
from tickfolk.sim import differences
from tickfolk.sim.command_log import Command, CommandLog
from tickfolk.sim.differences import Difference
from tickfolk.sim.handles import world
from tickfolk.sim.handles.world import Event
from tickfolk.sim.schema.kind import Kind
from tickfolk.sim.simulation import Overrun, Simulation, Snapshot

if TYPE_CHECKING:
    from tickfolk.formats.saves.codec import Replay

W = TypeVar("W", bound="World")
_STOCK_KINDS: dict[str, Kind] = {}  # by name, which spares each spawn a look at the disk


class World(world.World):
    """Actors in a space, advancing in whole ticks. A kind is a `Kind`, a stock kind's name, or a file's path.

    Equal kinds, space, seed and commands give the same state and events on any machine.
    """

    def record(self) -> Recording:
        """Log every command and tick from now on."""
        return Recording(self)

    def save(self, path: str | PathLike[str]) -> None:
        """Write the space, the kinds and the state, and no art. The file is complete, or is left as it was.

        Another thread may step the world meanwhile: the file holds a whole tick.
        """
        _write(path, _encoded(self._simulation))

    @classmethod
    def load(cls, path: str | PathLike[str]) -> Self:
        """A new world from a save, or at the start of a replay."""
        return _around(cls, _read(path, with_replay=False)[0])

    def resume(self, path: str | PathLike[str], *, update_kinds: bool = False) -> list[str]:
        """Go on from a save of this level. Returns the names of the kinds whose rules in it are not this world's.

        The save's rules are kept, unless `update_kinds`: then its actors get this world's, and it gets those of this
        world's zones and variables that it lacks.
        """
        from tickfolk.api.resuming import resume

        return resume(self, World.load(path), path, inputs.flag(update_kinds, "update_kinds"))

    def __copy__(self) -> Self:
        """Even a shallow copy has a simulation of its own."""
        other = type(self).__new__(type(self))
        vars(other).update(vars(self), _simulation=_decoded(_encoded(self._simulation)))
        return other

    def _copy(self, state: Snapshot | None = None) -> Self:
        """As a save and a load would make it, so that nothing is shared."""
        return _unpickled(type(self), _encoded(self._simulation, state))

    @staticmethod
    def _kind(kind: Any) -> Kind:
        if isinstance(kind, Kind):
            return kind
        if not isinstance(kind, str | PathLike):
            return world.World._kind(kind)
        if type(kind) is str and kind in _STOCK_KINDS:
            return _STOCK_KINDS[kind]
        from tickfolk.formats.kind_file import file_of, load_kind

        found = load_kind(kind if isinstance(kind, str) else Path(kind))
        if type(kind) is str and kind.isidentifier() and file_of(found) is None:
            _STOCK_KINDS[kind] = found
        return found


class Recording:
    """A state, and every command and tick since. Made by `World.record`, or by `load`.

    Restoring a snapshot taken during the recording rewinds the recording with it. Any other restore ends it.
    """

    def __init__(self, world: World) -> None:
        require_world(world)
        self._world = world
        self._log = world._simulation.log = CommandLog()
        self._start = world.snapshot()
        self._scene: Sequence[str] = ()
        self._rules = RULES
        self._file: str | PathLike[str] | None = None

    @property
    def ticks(self) -> int:
        """How many it holds."""
        return sum(isinstance(step, bytes) for step in self._log.steps())

    def stop(self) -> None:
        """Log no more. A new `record` on the same world does so too."""
        if self._world._simulation.log is self._log:
            self._world._simulation.log = None

    def start(self) -> World:
        """A new world, as it was when the recording began."""
        return self._world._copy(self._start)

    def replay(self, world: World) -> Iterator[Events[Event]]:
        """Put a world of the same level back to the start, and play it again, yielding each tick's events."""
        require_world(world)
        self.stop()
        world.restore(self._start)
        return (events for events, _ in self._play(world))

    def verify(self) -> Difference | None:
        """Play it in a new world. Returns where that first differs from what was recorded, if it does.

        One that was made under other rules cannot be compared. It differs at its start, in the field "the rules".
        """
        if self._rules != RULES:
            detail = f"it was made under version {self._rules} of the rules, and these are {RULES}"
            return Difference(self._start.tick, None, ("the rules",), detail)
        world = _unpickled(World, _encoded(self._world._simulation, self._start))  # no subclass may meddle
        found = (
            differences.from_fingerprint(world._simulation, events._rows(), expected)
            for events, expected in self._play(world)
        )
        return next(filter(None, found), None)

    def save(self, path: str | PathLike[str]) -> None:
        """Write it as a replay file, which holds no art. The file is complete, or is left as it was."""
        from tickfolk.formats.saves.codec import Replay

        replay = Replay(self._log.steps(), self._scene, self._rules)
        _write(path, _encoded(self._world._simulation, self._start, replay))

    @classmethod
    def load(cls, path: str | PathLike[str]) -> Recording:
        """Read a replay file. One of other rules is played once here, to find whom its commands meant."""
        simulation, replay = _read(path, with_replay=True)
        if replay is None:
            raise TickfolkError(
                "This is a save, with no recording in it. Open it with World.load or --load.", path
            )
        recording = cls(_around(World, simulation))
        recording.stop()
        for step in replay.steps:
            recording._log.add(step)
        recording._scene, recording._rules, recording._file = replay.scene, replay.rules, path
        return recording

    def _play(self, world: World) -> Iterator[tuple[Events[Event], bytes]]:
        from tickfolk.formats.saves.codec import as_damage

        for step in self._log.steps():
            with as_damage(self._file) if self._file else nullcontext():
                if isinstance(step, Command):
                    world._simulation.repeat(step)
                    continue
                events = NO_EVENTS
                with suppress(Overrun):
                    events = world.step()
            version = world._simulation.version
            yield events, step
            if world._simulation.version != version:
                raise TickfolkError(
                    "The world was changed in the middle of a replay. Start the replay again."
                )


def require_world(given: object) -> None:
    if not isinstance(given, World):
        raise TickfolkError(f"The world is {given!r}. Give a World.")


def _around(world_type: type[W], s: Simulation) -> W:
    """A world in this simulation's state. A subclass's own `__init__` is run, and handles that it keeps work."""
    if world_type.__init__ is World.__init__:
        made = world_type.__new__(world_type)
        made._simulation = s
    else:
        made = world_type(s.space.public, s.tick_rate, waypoints=s.waypoints)
        made.restore(s.snapshot())
    return made


def _encoded(s: Simulation, state: Snapshot | None = None, replay: Replay | None = None) -> bytes:
    from tickfolk.formats.saves import codec

    return codec.encode(s, state or s.snapshot(), replay)


def _decoded(data: bytes) -> Simulation:
    """Pickles name this function."""
    from tickfolk.formats.saves import codec

    return codec.decode(data)[0]


def _unpickled(world_type: type[W], data: bytes) -> W:
    """Pickles of earlier releases name this function."""
    return _around(world_type, _decoded(data))


def _write(path: str | PathLike[str], data: bytes) -> None:
    with written_whole(as_path(path)) as file:
        file.write(data)


def _read(path: str | PathLike[str], with_replay: bool) -> tuple[Simulation, Replay | None]:
    from tickfolk.formats.saves import codec

    data = read_bytes(as_path(path))
    try:
        return codec.decode(data, with_replay)
    except TickfolkError as error:
        raise TickfolkError(error.message, path) from None


Simulation.find_kind = staticmethod(World._kind)
# A world and its handles are pickled and deep-copied round one simulation, which goes as a save's bytes.
copyreg.pickle(Simulation, lambda s: (_decoded, (_encoded(s),)))
