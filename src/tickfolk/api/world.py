"""The World and the Scene as games meet them: they also know stock names and files."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, TypeVar

from tickfolk.api.recording import Recording
from tickfolk.art import colors
from tickfolk.core.errors import TickfolkError
from tickfolk.formats.files import as_path, read_bytes, written_whole
from tickfolk.sim import world
from tickfolk.sim.kind import Kind
from tickfolk.sim.machine import Snapshot
from tickfolk.sim.trail import Step
from tickfolk.view import scene
from tickfolk.view.camera import Camera

if TYPE_CHECKING:
    from tickfolk.formats.saves.codec import Contents

W = TypeVar("W", bound="World")


class World(world.World):
    """Actors in a space, advancing in whole ticks. A kind is a `Kind`, a stock kind's name, or a file's path.

    Equal kinds, space, seed and commands give the same state and events on any machine.
    """

    def record(self) -> Recording:
        """Log every command and tick from now on."""
        return Recording(self)

    def save(self, path: str | PathLike[str]) -> None:
        """Write the space, the kinds and the state, and no art. The file is complete, or is left as it was."""
        self._write(path, self.snapshot())

    @classmethod
    def load(cls, path: str | PathLike[str]) -> Self:
        """A new world from a save, or at the start of a replay."""
        return cls._read(path)[0]

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickled, (type(self), self._bytes(self.snapshot()))

    def _copy(self, state: Snapshot | None = None) -> Self:
        """By way of a save's bytes, so that nothing is shared."""
        return _unpickled(type(self), self._bytes(state or self.snapshot()))

    def _bytes(
        self, state: Snapshot, steps: Sequence[Step] | None = None, scene: Sequence[str] = ()
    ) -> bytes:
        from tickfolk.formats.saves import codec

        return codec.encode(self._machine, state, steps, scene)

    def _write(
        self,
        path: str | PathLike[str],
        state: Snapshot,
        steps: Sequence[Step] | None = None,
        scene: Sequence[str] = (),
    ) -> None:
        with written_whole(as_path(path)) as file:
            file.write(self._bytes(state, steps, scene))

    @classmethod
    def _read(cls, path: str | PathLike[str]) -> tuple[Self, Contents]:
        from tickfolk.formats.saves import codec

        data = read_bytes(as_path(path))
        try:
            return codec.decode(data, cls)
        except TickfolkError as error:
            raise TickfolkError(error.message, path) from None

    @staticmethod
    def _kind(kind: Any) -> Kind:
        if not isinstance(kind, str | PathLike):
            return world.World._kind(kind)
        from tickfolk.formats.kind_file import load_kind

        return load_kind(kind if isinstance(kind, str) else Path(kind))


def _unpickled(world_type: type[W], data: bytes) -> W:
    from tickfolk.formats.saves import codec

    return codec.decode(data, world_type)[0]


class Scene(scene.Scene):
    """A world with the looks that show it.

    `looks` maps a kind's name to a look, to several that its actors share out, or to None for no picture. A
    stock kind that it leaves out wears its stock look.
    """

    def __init__(
        self,
        world: world.World,
        looks: Mapping[str, scene.Looks] | None = None,
        *,
        camera: Camera | None = None,
        team_colors: Mapping[str, colors.Color] | None = None,
    ) -> None:
        from tickfolk.formats.catalog import usual_looks

        super().__init__(world, looks, camera=camera, team_colors=team_colors)
        self._usual_looks = usual_looks
